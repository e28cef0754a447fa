"""Whether richness drifts with length: each novel's first 5,000 words against its first 50,000."""

import numpy as np

import textcode
from benchmarks.protocols import data

SHORT, LONG = 5_000, 50_000


def main() -> None:
    for name in "english-novels", "french-novels":
        corpus = textcode.load_corpus(data(name))
        novels = np.flatnonzero(corpus.words.lengths >= LONG).tolist()
        short, long = (
            textcode.describe(corpus.excerpts((n, 0, size) for n in novels)).tables["texts"].columns
            for size in (SHORT, LONG)
        )
        print(f"{name}: mean signed difference in {len(novels)} novels")
        for table in short, long:
            table["types / words"] = table["types"] / table["words"]
        for measure in "mattr", "yules_k", "mtld", "types / words":
            print(f"  {measure:14}{np.mean(long[measure] / short[measure] - 1):+7.1%}")


if __name__ == "__main__":
    main()
