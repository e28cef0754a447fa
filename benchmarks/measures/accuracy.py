"""How often the nearest known text under each measure is by the right author.

With --parts, the codes measure is run with one of its parts switched off at a time.
"""

import sys
from contextlib import nullcontext
from unittest.mock import patch

import numpy as np

import textcode
from benchmarks.protocols import DRAWS, data, held_out_books, passages
from textcode.plugin import Measure, features_named, find
from textcode_plugins.models.elman.codes import fitting, profiles

CLASSIC = ("burrows", "eder", "argamon", "minmax", "simple")
SECOND_HAND, NEARBY_CHAPTERS = 81, 5


def measure(name, **options):
    return find((Measure,), name)(**options)


def contenders():
    """A label, a measure, and a change to make while it runs."""
    codes, same = measure("codes"), nullcontext()
    yield "codes", codes, same
    if "--parts" in sys.argv:
        words, pairs = features_named("words", ngram=1), features_named("words", ngram=2)
        yield "words alone", measure("codes", features=[words]), same
        yield "words and pairs", measure("codes", features=[words, pairs]), same
        yield "no cap", codes, patch.object(profiles, "LIMIT", 100)
        yield "variation left in", codes, patch.object(fitting, "DIRECTIONS", 0)
        yield "no punctuation", measure("codes", punctuation=False), same
        return
    yield "netgram", measure("netgram"), same
    yield "cosine-delta, 2,000", measure("cosine-delta", words=2000), same
    for name in ("cosine-delta", *CLASSIC):
        yield name, measure(name), same


def load(texts, tokenizer="auto"):
    """A corpus, and the author of each of its texts."""
    corpus = textcode.load_corpus({each.name: each.text for each in texts}, tokenizer=tokenizer)
    authors = {each.name: each.author for each in texts}
    return corpus, np.array([authors[name] for name in corpus.names])


def novels(corpus, lengths):
    known, books = held_out_books(corpus)
    drawn = [[each for n in range(DRAWS) for each in passages(books, size, n)] for size in lengths]
    known = load(known)
    return known, [load(texts, known[0].tokenizer) for texts in drawn]


def federalist():
    papers = textcode.load_corpus(data("federalist"))
    signed = papers.with_texts(p for p in papers if p.author in ("Hamilton", "Jay", "Madison"))
    return signed, np.array([paper.author for paper in signed]), 0


def red_chamber():
    chapters = textcode.load_corpus(data("chinese-novels/red-chamber.txt")).chapters()
    return chapters, np.array([each.number >= SECOND_HAND for each in chapters]), NEARBY_CHAPTERS


def agreement(measure, texts, authors, nearby):
    """Each text against all the others, but for those `nearby` in the order of the texts."""
    state, rows = measure.fit(texts)
    distances, places = measure.between(state, rows, rows), np.arange(len(texts))
    distances[abs(places[:, None] - places) <= nearby] = np.inf
    return (authors[distances.argmin(axis=1)] == authors).mean()


def accuracies(measure, known, questioned):
    reference, authors = known
    state, theirs = measure.fit(reference)
    for texts, truth in questioned:
        nearest = measure.between(state, measure.profiles(state, texts), theirs).argmin(axis=1)
        yield (authors[nearest] == truth).mean()


def main():
    lengths = (1000,) if "--parts" in sys.argv else (250, 1000, 5000)
    trials = [novels(corpus, lengths) for corpus in ("english-novels", "french-novels")]
    others = [federalist(), red_chamber()]
    heads = [f"{language} {size}" for language in ("en", "fr") for size in lengths] + [
        "Fed.",
        "Red Ch.",
    ]
    print(f"{'% right':<20}" + "".join(f"{head:>8}" for head in heads))
    for label, contender, change in contenders():
        with change:
            row = [share for each in trials for share in accuracies(contender, *each)]
            row += [agreement(contender, *each) for each in others]
        print(f"{label:<20}" + "".join(f"{100 * share:>8.1f}" for share in row), flush=True)


if __name__ == "__main__":
    main()
