"""The NETgram paper's tables and figures, with --preset paper on the Brown Corpus.

python -m benchmarks.models.netgram.paper [parameters] [hit-rates] [groups] [untrained] [dcp]
"""

import sys
import tempfile
from dataclasses import replace
from itertools import islice

import numpy as np

import textcode
from benchmarks.models.netgram.brown_protocols import as_file, brown_sample, brown_sentences
from textcode_plugins.models.netgram.network import Network, Shape
from textcode_plugins.models.netgram.ngrams import Ngrams
from textcode_plugins.models.netgram.optimizers import DCP, BackPropagation
from textcode_plugins.models.netgram.sentences import read_tagged

NETWORKS = ((2, "model2"), (3, "model1"), (3, "model2"))
GROUPS = {
    "HAVE": "HV HVD HVZ",
    "BE": "BED BEDZ BER BEZ",
    "subject": "PPS PPSS WPS",
    "pre-noun": "AT DT JJ JJT OD NN$ NP$ PP$",
}
THRESHOLDS = np.arange(995, 895, -5) / 1000
CASES = {
    "1 DCP": (DCP, "35"),
    "2 step 0.1, momentum 0.9": (BackPropagation(0.1), "153"),
    "3 step 0.4, momentum 0.9": (BackPropagation(0.4), ">200"),
    "4 step 0.4, no momentum": (BackPropagation(0.4, momenta=(0,)), "178"),
    "5 step 0.1, no momentum": (BackPropagation(0.1, momenta=(0,)), ">200"),
    "6 DCP, no momentum": (replace(DCP, momenta=(0,)), ">200"),
}
PATIENCE = 2000


def train(size, seed, order, architecture="model2", **options):
    texts, test = brown_sample(size, seed)
    options |= {"preset": "paper", "order": order, "architecture": architecture, "seed": seed}
    return textcode.train("netgram", texts, test=test, **options)


def parameters():
    print("Table 5-1           parameters  distinct")
    for order, architecture in NETWORKS:
        row = train(64, 0, order, architecture, epochs=1).tables["scores"][0]
        print(
            f"order {order} {architecture} {row['parameters']:15,} {row['distinct_parameters']:9,}"
        )


def hit_rates(seeds=3):
    print(f"Figs. 5-1 and 5-3: top 1 to 5 in percent, mean of {seeds} samples")
    for size in (512, 1024):
        rates = {}
        for order, architecture in NETWORKS:
            for seed in range(seeds):
                for row in train(size, seed, order, architecture).tables["scores"]:
                    name = {"netgram": architecture if order > 2 else "basic"}.get(row["model"])
                    key = rates.setdefault((order, name or row["model"]), {})
                    key.setdefault(row["data"], []).append([row[f"top{n}"] for n in range(1, 6)])
        for (order, name), sides in sorted(rates.items()):
            cells = (
                f"{data} " + " ".join(f"{100 * rate:.1f}" for rate in np.mean(values, axis=0))
                for data, values in sides.items()
            )
            print(f"{size:5} order {order} {name:10}", *cells, sep="  ")


def recovered(model, threshold):
    """For each group, whether it lies in one cluster that has no member of another group."""
    table = textcode.cluster(model, threshold=threshold).tables["clusters"]
    cluster = dict(zip(table["item"], table["cluster"], strict=True))
    found = [{cluster[tag] for tag in tags.split()} for tags in GROUPS.values()]
    return [len(own) == 1 and sum(bool(own & other) for other in found) == 1 for own in found]


def groups(seeds=10, sizes=(1024, None), **options):
    for size in sizes:
        outcomes = []
        for seed in range(seeds):
            with tempfile.TemporaryDirectory() as folder:
                train(size, seed, 2, save=f"{folder}/bigram.npz", **options)
                model = textcode.load_model(f"{folder}/bigram.npz")
            outcomes.append([recovered(model, threshold) for threshold in THRESHOLDS])
        outcomes = np.array(outcomes)
        print(f"Fig. 5-2 from {size or 'all'} sentences: seeds of {seeds} that recover each group")
        print("threshold", *(f"{name:>9}" for name in (*GROUPS, "all four")))
        both = np.dstack([outcomes, outcomes.all(2)])
        for name, counts in (
            *zip(THRESHOLDS, both.sum(0), strict=True),
            ("any", both.any(1).sum(0)),
        ):
            print(f"{name:<9}", *(f"{count:9}" for count in counts))


def untrained():
    """The control for Figs. 5-1 to 5-3: one step too small to move the weights."""
    options = {"epochs": 1, "step": 1e-6}
    row = train(1024, 0, 3, **options).tables["scores"][3]
    print(f"Untrained, {row['data']} data:", *(f"{row[f'top{n}']:.1%}" for n in range(1, 6)))
    groups(sizes=(1024,), **options)


def iterations(optimizer, patterns, seed, at_half):
    network = Network.random(Shape(89), np.random.default_rng(seed))
    if at_half:
        network.weights["b3"][:] = 0
    errors = islice(optimizer.iterate(network, patterns), PATIENCE)
    return next((count for count, error in enumerate(errors, 1) if error < 0.4), np.inf)


def dcp(seeds=20):
    sentence = read_tagged(textcode.load_corpus(as_file("first", brown_sentences()[:1])))
    patterns = list(Ngrams.of(sentence.tags, 2, 89).blocks())
    print(f"Table 6-1: iterations to Ep < 0.4 on {sentence.length} words, median of {seeds} seeds")
    print(f"{'case':26} {'paper':>6} {'here':>6}  with outputs starting at a half")
    for name, (optimizer, published) in CASES.items():
        medians = (
            np.median([iterations(optimizer, patterns, seed, at_half) for seed in range(seeds)])
            for at_half in (False, True)
        )
        cells = (f"{each:6.0f}" if np.isfinite(each) else f" >{PATIENCE}" for each in medians)
        print(f"{name:26} {published:>6}", *cells)


if __name__ == "__main__":
    parts = {"parameters": parameters, "hit-rates": hit_rates, "groups": groups}
    parts |= {"untrained": untrained, "dcp": dcp}
    for part in sys.argv[1:] or parts:
        parts[part]()
