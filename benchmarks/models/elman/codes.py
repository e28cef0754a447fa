"""Held-out-book accuracy of the codes measure, with trained codes and with untrained ones."""

import numpy as np

from benchmarks.measures.accuracy import accuracies, measure, novels
from textcode.session import Session, using

SEEDS = 3


def accuracy(trial, seed, **options):
    with using(Session(seed=seed)):
        return 100 * next(accuracies(measure("codes", **options), *trial))


if __name__ == "__main__":
    print(f"% right of passages of 1,000 words, for each of {SEEDS} seeds and on average")
    for corpus in ("english-novels", "french-novels"):
        trial = novels(corpus, [1000])
        for label, untrained in (("trained", False), ("untrained", True)):
            row = [accuracy(trial, seed, untrained=untrained) for seed in range(SEEDS)]
            cells = "".join(f"{each:7.1f}" for each in (*row, np.mean(row)))
            print(f"{corpus:<16}{label:<10}{cells}", flush=True)
