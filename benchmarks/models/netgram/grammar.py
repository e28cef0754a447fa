"""The grammar method beside its untrained control, and on verification beside LambdaG.

python -m benchmarks.models.netgram.grammar [novels] [pan] [tags] [--references N]

`pan` is PAN 2014's training problems. `tags` is like problems made of Reuters articles, with
their content words replaced by tags.
Problems go in groups, whose known texts are each other's background, so that one fit of grammar
serves a group. LambdaG's time grows with the number of its reference models.
"""

import argparse
import random
import re
import time
from collections import Counter
from functools import cache, partial
from typing import NamedTuple

import numpy as np
from sklearn.metrics import roc_auc_score

import textcode
from benchmarks.attribution.accuracy import corpora
from benchmarks.protocols import DRAWS, Text, data, held_out_books, passages
from textcode.plugin import Classifier, find

BACKGROUND = 20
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


def groups(problems):
    """Problems that share no text, each group with known texts enough to fill the background."""
    shuffled, found = random.Random(0).sample(problems, len(problems)), []

    def fits(known, used, texts):
        return len(known) <= BACKGROUND and used.isdisjoint(texts)

    for problem in shuffled:
        texts = {*problem.known, problem.questioned}
        group = next((each for each in found if fits(*each[1:], texts)), None)
        if group is None:
            found.append(group := ([], [], set()))
        group[0].append(problem)
        group[1].append(problem.known)
        group[2].update(texts)
    for _, known, used in found:
        for problem in shuffled:
            if fits(known, used, problem.known):
                known.append(problem.known)
                used.update(problem.known)
    return [group[:2] for group in found]


def by_grammar(problems, writers, **options):
    """Each claimed author's z-score among the others."""
    method = grammar(**options)
    known = textcode.load_corpus({f"{n:02}": list(w) for n, w in enumerate(writers)}, no_cache=True)
    asked = {f"{number:02}": each.questioned for number, each in enumerate(problems)}
    asked = textcode.load_corpus(asked, tokenizer=known.tokenizer, no_cache=True)
    return _z_scores(method.scores(method.fit(known), asked))


def _z_scores(scores):
    others = [np.delete(row, number) for number, row in enumerate(scores)]
    return (scores.diagonal() - np.mean(others, axis=1)) / np.std(others, axis=1)


def by_lambdag(problem, others, references):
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
    method = LambdaGMethod("tokens", 4, "kneser_ney", False, True, references, random_seed=0)
    case = known, "known", questioned, "questioned"
    return method.lambdag([case], {"background": rest})[0] / len(tokens[1]) ** 0.5


def verification(sets, references):
    def lambdag(problems, writers):
        rests = ([*writers[:number], *writers[number + 1 :]] for number in range(len(problems)))
        return [by_lambdag(*case, references) for case in zip(problems, rests, strict=True)]

    methods = {
        "grammar": by_grammar,
        "untrained": partial(by_grammar, updates=0),
        **({"LambdaG": lambdag} if references else {}),
    }
    print(f"{'AUC, CPU seconds':<32}" + "".join(f"{name:>16}" for name in methods))
    rows = []
    for name, problems in sets.items():
        cases = groups(problems)
        truth = [problem.same for own, _ in cases for problem in own]
        rows.append([])
        for method in methods.values():
            start = time.process_time()
            scores = np.concatenate([method(*case) for case in cases])
            rows[-1].append((roc_auc_score(truth, scores), time.process_time() - start))
        _print(f"{name}, {len(problems)} in {len(cases)} groups", rows[-1])
    _print("mean", np.mean(rows, axis=0))


def _print(label, row):
    print(f"{label:<32}" + "".join(f"{area:>9.3f}{spent:>7.1f}" for area, spent in row), flush=True)


def novels(corpus, **options):
    known, books = held_out_books(corpus)
    drawn: list[Text] = [text for draw in range(DRAWS) for text in passages(books, 1000, draw)]
    reference, questioned = corpora(known, drawn)
    method = grammar(**options)
    scores = method.scores(method.fit(reference), questioned.read_with(reference.tokenizer))
    return np.mean(np.array(reference.authors)[scores.argmax(axis=1)] == [t.author for t in drawn])


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", default=["novels", "pan", "tags"])
    parser.add_argument("--references", type=int, default=5, help="LambdaG's; 0 leaves it out.")
    given = parser.parse_args()
    for corpus in ("english-novels", "french-novels") if "novels" in given.parts else ():
        shares = (novels(corpus, **options) for options in ({}, {"elman": False}, {"updates": 0}))
        print("{}: {:.1%}, NETgram alone {:.1%}, untrained {:.1%}".format(corpus, *shares))
    if "pan" in given.parts:
        sets = {each.name: pan_problems(each) for each in sorted(data("pan14").iterdir())}
        verification(sets, given.references)
    if "tags" in given.parts:
        verification({"tags": tag_problems()}, given.references)


if __name__ == "__main__":
    main()
