"""The grammar method beside its untrained control, and on verification beside LambdaG.

python -m benchmarks.models.netgram.grammar [novels] [pan] [tags] [--alone]

`pan` is PAN 2014's training problems. `tags` is like problems made of Reuters articles, with
their content words replaced by tags. --alone leaves out LambdaG, which takes most of the time.
"""

import random
import re
import sys
import time
from collections import Counter
from functools import cache
from typing import NamedTuple

import numpy as np
from sklearn.metrics import roc_auc_score

import textcode
from benchmarks.attribution.accuracy import corpora
from benchmarks.protocols import DRAWS, Text, data, held_out_books, passages
from textcode.plugin import Classifier, find

BACKGROUND = 20
# The default of the R package idiolect, by one of LambdaG's authors.
REFERENCES = 30
UNMASKED = 200
_TOKEN = re.compile(r"[^\W\d_]+|\S")
_TAGS = {"nn": "N", "np": "P", "vb": "V", "jj": "J", "rb": "B"}


class Problem(NamedTuple):
    known: tuple[str, ...]
    questioned: str
    same: bool


def grammar(**options):
    return find((Classifier,), "grammar")(**options)


def pan_problems(folder):
    def read(path):
        return path.read_text("utf-8-sig").strip()

    answers = map(str.split, read(folder / "truth.txt").splitlines())
    return [
        Problem(
            tuple(map(read, sorted((folder / name).glob("known*.txt")))),
            read(folder / name / "unknown.txt"),
            answer == "Y",
        )
        for name, answer in answers
    ]


@cache
def _brown_tags():
    counts = Counter()
    for path in sorted(data("brown").glob("c[a-r]0[0-9]")):
        counts.update(token.lower().rpartition("/")[::2] for token in path.read_text().split())
    return {word: _TAGS.get(tag[:2], word) for (word, tag), _ in reversed(counts.most_common())}


def tagged(text):
    """The first 400 tokens, with each content word as its commonest tag in the Brown Corpus."""
    tags = _brown_tags()
    return " ".join(
        tags.get(token.lower(), "P" if token.istitle() else "N") if token.isalpha() else token
        for token in _TOKEN.findall(text)[:400]
    )


def tag_problems():
    """Ten problems for each journalist, who is known by four articles of an earlier time."""
    chance, problems = random.Random(0), []
    known, later = (
        [sorted(each.iterdir()) for each in sorted(data(f"reuters/{part}").iterdir())]
        for part in ("train", "test")
    )
    for author, articles in enumerate(known):
        for number in range(10):
            other = chance.choice([each for each in range(len(known)) if each != author])
            paths = [*articles[4 * number :][:4], chance.choice(later[(author, other)[number % 2]])]
            *own, questioned = (tagged(path.read_text("utf-8")) for path in paths)
            problems.append(Problem(tuple(own), questioned, number % 2 == 0))
    return problems


def background(problems, number):
    """The known texts of other problems that share no text with this one."""
    own = {*problems[number].known, problems[number].questioned}
    others = sorted({tuple(sorted(each.known)) for each in problems if own.isdisjoint(each.known)})
    return random.Random(number).sample(others, min(BACKGROUND, len(others)))


def by_grammar(problem, others, **options):
    """The known author's score, as a z-score among those of the background."""
    method = grammar(**options)
    writers = {f"{n:02}": list(texts) for n, texts in enumerate([problem.known, *others])}
    known = textcode.load_corpus(writers, no_cache=True)
    questioned = textcode.load_corpus(
        {"text": problem.questioned}, tokenizer=known.tokenizer, no_cache=True
    )
    author, *rest = method.scores(method.fit(known), questioned)[0]
    return (author - np.mean(rest)) / np.std(rest)


def by_lambdag(problem, others):
    """Order 4, with all but the commonest words masked, and divided by the root of the length."""
    from lambdag import LambdaGMethod

    texts = ["\n".join(problem.known), problem.questioned, *map("\n".join, others)]
    # Tags are told from words by their case.
    keeps_case = " N " in problem.questioned
    tokens = [_TOKEN.findall(text if keeps_case else text.lower()) for text in texts]
    counts = Counter(token for text in tokens[2:] for token in text if token.isalpha())
    kept = {word for word, _ in counts.most_common(UNMASKED)}
    known, questioned, *rest = (
        " ".join(each if each in kept or not each.isalpha() else "*" for each in text)
        for text in tokens
    )
    method = LambdaGMethod("tokens", 4, "kneser_ney", False, True, REFERENCES, random_seed=0)
    case = known, "known", questioned, "questioned"
    return method.lambdag([case], {"background": rest})[0] / len(tokens[1]) ** 0.5


def verification(sets):
    methods = {
        "grammar": by_grammar,
        "untrained": lambda *case: by_grammar(*case, updates=0),
        **({} if "--alone" in sys.argv else {"LambdaG": by_lambdag}),
    }
    print(f"{'AUC, CPU seconds':<18}" + "".join(f"{name:>16}" for name in methods))
    rows = []
    for name, problems in sets.items():
        cases = [(each, background(problems, number)) for number, each in enumerate(problems)]
        rows.append([])
        for method in methods.values():
            start = time.process_time()
            scores = [method(*case) for case in cases]
            area = roc_auc_score([each.same for each in problems], scores)
            rows[-1].append((area, time.process_time() - start))
        _print(name, rows[-1])
    _print("mean", np.mean(rows, axis=0))


def _print(label, row):
    print(f"{label:<18}" + "".join(f"{area:>9.3f}{spent:>7.1f}" for area, spent in row), flush=True)


def novels(corpus, **options):
    known, books = held_out_books(corpus)
    drawn: list[Text] = [text for draw in range(DRAWS) for text in passages(books, 1000, draw)]
    reference, questioned = corpora(known, drawn)
    method = grammar(**options)
    scores = method.scores(method.fit(reference), questioned.read_with(reference.tokenizer))
    return np.mean(np.array(reference.authors)[scores.argmax(axis=1)] == [t.author for t in drawn])


def main():
    parts = [each for each in sys.argv[1:] if each != "--alone"] or ["novels", "pan", "tags"]
    for corpus in ("english-novels", "french-novels") if "novels" in parts else ():
        print(f"{corpus}: {novels(corpus):.1%}, untrained {novels(corpus, updates=0):.1%}")
    if "pan" in parts:
        verification({each.name: pan_problems(each) for each in sorted(data("pan14").iterdir())})
    if "tags" in parts:
        verification({"tags": tag_problems()})


if __name__ == "__main__":
    main()
