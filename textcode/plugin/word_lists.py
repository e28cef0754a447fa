"""The words that `--word-list` and `--skip-words` name."""

from pathlib import Path

import numpy as np

from textcode.corpus.corpus import Corpus
from textcode.corpus.editions import is_word
from textcode.errors import TextcodeError, listed
from textcode.methods.languages import Languages
from textcode.methods.pronouns import PRONOUNS
from textcode.plugin.reader import Reader
from textcode.registry import find
from textcode.session import current

_SAMPLED_WORDS = 3000


def words_of(source: Path | str, texts: Corpus) -> list[str]:
    """The words of a file, or the pronouns of the texts' language, folded as the texts are."""
    lines = _lines(source) if isinstance(source, Path) else _pronouns(texts).split()
    if texts.is_table:
        return list(dict.fromkeys(map(texts.tokenizer.fold, lines)))
    typed = Corpus.of(lines, texts.tokenizer).without(texts.left_out).marks
    words: list[str] = []
    for ids in typed:
        items = [typed.vocabulary[each] for each in ids]
        # A line is a mark only if it has no word: "the, of" names no comma.
        words += list(filter(is_word, items)) or items
    return list(dict.fromkeys(words))


def _lines(path: Path) -> list[str]:
    try:
        data = path.read_bytes()
    except OSError as error:
        raise TextcodeError(
            f"Cannot read the word list {path}: {error.strerror}",
            "Give a file with one word to a line.",
        ) from error
    current().inputs.add(path)
    text = "\n".join(each.text for each in find((Reader,), "text")().read(data, str(path)))
    # stylo's own lists open with lines of comment.
    return [line for line in map(str.strip, text.splitlines()) if line and line[0] != "#"]


def _pronouns(texts: Corpus) -> str:
    words = texts.words.most_frequent(500)
    totals = texts.words.totals[texts.words.lookup(words)]
    times = (_SAMPLED_WORDS * totals / max(totals.sum(), 1)).round().astype(int)
    # The common words in their proportions, shuffled, read as a text of the language does.
    ids = np.random.default_rng(0).permutation(np.repeat(np.arange(len(words)), times))
    shares = Languages([word.lower() for word in words]).shares(ids)
    language = next(iter(shares), "this language")
    if language not in PRONOUNS:
        raise TextcodeError(
            f"There is no list of pronouns for {language}, "
            f"only for {listed(sorted(PRONOUNS), len(PRONOUNS))}",
            "Give --skip-words a file with one word to a line.",
        )
    return PRONOUNS[language]
