"""Held-out-book accuracy of the netgram measure, beside its untrained control.

python -m benchmarks.models.netgram.measure [CORPUS...]
"""

import sys

from benchmarks.measures.accuracy import accuracies, measure, novels

if __name__ == "__main__":
    for corpus in sys.argv[1:] or ("english-novels", "french-novels"):
        trial = novels(corpus, [1000])
        (trained,), (untrained,) = (
            accuracies(measure("netgram", updates=updates), *trial) for updates in (None, 0)
        )
        print(f"{corpus}, passages of 1,000 words: {trained:.1%}, untrained {untrained:.1%}")
