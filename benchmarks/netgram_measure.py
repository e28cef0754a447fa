"""Held-out-book accuracy of the netgram measure, alone and added to the default measure.

python benchmarks/netgram_measure.py [CORPUS...]
"""

import sys

import numpy as np

import textcode
from protocols import DRAWS, held_out_books, passages
from textcode.plugin import Corpus, Measure, find

WEIGHTS = (0.1, 0.25, 0.5)


def accuracies(name):
    known, books = held_out_books(name)
    questioned = [passage for draw in range(DRAWS) for passage in passages(books, 1000, draw)]
    tokenizer = textcode.load_corpus({known[0].name: known[0].text}).tokenizer
    reference, texts = (
        Corpus.of([t.text for t in side], tokenizer) for side in (known, questioned)
    )
    distances = {
        measure: find((Measure,), measure)().distances(texts, reference)
        for measure in ("burrows", "cosine-delta", "netgram", "codes")
    }
    # On one scale, so that a weight means the same whatever the spread of each measure.
    codes, netgram = (distances[each] / distances[each].std() for each in ("codes", "netgram"))
    distances |= {f"codes + {weight} netgram": codes + weight * netgram for weight in WEIGHTS}
    authors, truth = (np.array([text.author for text in side]) for side in (known, questioned))
    return {label: np.mean(authors[each.argmin(1)] == truth) for label, each in distances.items()}


if __name__ == "__main__":
    for corpus in sys.argv[1:] or ("english-novels", "french-novels"):
        print(f"{corpus}, passages of 1,000 words, {DRAWS} draws")
        for label, accuracy in accuracies(corpus).items():
            print(f"  {label:22} {accuracy:.1%}")
