"""The default NETgram's test perplexity beside interpolated Kneser-Ney's.

python -m benchmarks.models.netgram.perplexity
"""

import numpy as np

import textcode
from benchmarks.models.netgram.brown_protocols import brown_sample
from benchmarks.protocols import data


def show(label, order, runs):
    results = [textcode.train("netgram", texts, order=order, **options) for texts, options in runs]
    tests = [[row for row in each.tables["scores"] if row["data"] == "test"] for each in results]
    ours, theirs = (
        np.array([row["perplexity"] for rows in tests for row in rows if row["model"] == model])
        for model in ("netgram", "kneser-ney")
    )
    lower = 100 * (1 - ours / theirs)
    cells = f"{order:5} {ours.mean():8.2f} {theirs.mean():11.2f} {lower.mean():5.1f}%"
    spread = f" ({lower.min():.1f} to {lower.max():.1f})" if len(runs) > 1 else ""
    print(f"{label:34} {cells}{spread}")


def brown(size, seeds):
    samples = ((*brown_sample(size, seed), seed) for seed in range(seeds))
    return [(texts, {"test": test, "seed": seed}) for texts, test, seed in samples]


if __name__ == "__main__":
    print(f"{'':34} order  netgram  kneser-ney  lower")
    english = {"test": data("ud/en_ewt-ud-test.conllu"), "tag_column": "xpos"}
    for order in (3, 4):
        show("Brown, 1,024 sentences, 5 samples", order, brown(1024, 5))
        show("English EWT, Penn tags", order, [(data("ud/en_ewt-ud-dev.conllu"), english)])
        show("Chinese GSD, universal tags", order, [(data("ud/zh_gsd-ud-dev.conllu"), {})])
        show("Peter Pan, induced classes", order, [(data("peter-pan.txt"), {})])
    show("All of Brown", 4, brown(None, 1))
