"""Which words to divide: those that a user typed, or the commonest."""

from collections.abc import Collection, Sequence

from textcode.plugin import TextcodeError, caution, nearest_names

from .choosing import LEAST_PER_SENSE
from .running_text import RunningText

LEAST_OCCURRENCES = 20


def words_to_divide(
    text: RunningText, typed: Sequence[str], senses: int | None, candidates: int
) -> list[str]:
    if typed:
        return roots_of(text, typed, senses)
    least = _needed(senses)
    if words := _words(text, least)[:candidates]:
        return words
    raise TextcodeError(
        f"No word occurs {least} times, which is the least that can be divided into senses",
        "Give more text.",
    )


def roots_of(
    text: RunningText, typed: Sequence[str], senses: int | None, known: Collection[str] = ()
) -> list[str]:
    """The roots of typed words. One whose senses are `known` need only occur once."""
    roots, refusals = [], []
    for word in typed:
        root = text.corpus.tokenizer.root(word)
        if refusal := _refusal(text, word, root, 1 if root in known else _needed(senses)):
            refusals.append(refusal)
        elif root not in roots:
            roots.append(root)
    if not roots:
        raise TextcodeError(" ".join(refusals))
    caution(*refusals)
    return roots


def _needed(senses: int | None) -> int:
    return max(LEAST_OCCURRENCES, LEAST_PER_SENSE * (senses or 0))


def _words(text: RunningText, least: int) -> list[str]:
    return [item for item in text.most_frequent(least) if item[0].isalpha()]


def _refusal(text: RunningText, word: str, root: str, needed: int) -> str | None:
    if root[:1].isdecimal() and not text.corpus.tokenizer.pretokenized:
        return f"{word!r} is a number, and all numbers are read alike. Give a word."
    count = text.count(root)
    if count >= needed:
        return None
    parts = text.corpus.of([word], text.corpus.tokenizer).words
    if not count and len(ids := parts[0]) > 1 and "'" not in word:
        pieces = ", ".join(parts.spellings(parts.vocabulary[each] for each in ids))
        return f"{word!r} is read as {len(ids)} words ({pieces}). Give one of them."
    others = [each for each in _words(text, needed if count else 1) if each != root]
    times = "once" if count == 1 else f"{count} times"
    need = f", and {needed} occurrences are needed to divide it" if count else ""
    spellings = nearest_names(root, others)
    if count and not spellings.startswith("Did"):
        spellings = "Give more text."
    return f"{word!r} occurs {times} in these texts{need}. {spellings}"
