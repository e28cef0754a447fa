"""Held-out-book accuracy of the netgram measure, alone and added to the default measure.

python -m benchmarks.models.netgram.measure [CORPUS...]
"""

import sys

import numpy as np

from benchmarks.measures.accuracy import novels
from benchmarks.protocols import DRAWS
from textcode.plugin import Measure, find

WEIGHTS = (0.1, 0.25, 0.5)


def accuracies(name):
    (reference, authors), [(texts, truth)] = novels(name, [1000])
    distances = {
        measure: find((Measure,), measure)().distances(texts, reference)
        for measure in ("burrows", "cosine-delta", "netgram", "codes")
    }
    # On one scale, so that a weight means the same whatever the spread of each measure.
    codes, netgram = (distances[each] / distances[each].std() for each in ("codes", "netgram"))
    distances |= {f"codes + {weight} netgram": codes + weight * netgram for weight in WEIGHTS}
    return {label: np.mean(authors[each.argmin(1)] == truth) for label, each in distances.items()}


if __name__ == "__main__":
    for corpus in sys.argv[1:] or ("english-novels", "french-novels"):
        print(f"{corpus}, passages of 1,000 words, {DRAWS} draws")
        for label, accuracy in accuracies(corpus).items():
            print(f"  {label:22} {accuracy:.1%}")
