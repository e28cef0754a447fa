"""The experiments of "Autoencoder for words". With a folder as argument, also draws the figures."""

import sys
from pathlib import Path

import numpy as np

import textcode
from benchmarks.protocols import data
from textcode.plugin import Lines, Measure, Model, Result, Series, find

EPOCHS = 200
PUBLISHED = {"tokens": 54_999, "sentences": 3_101, "roots": 3_805}
# As in the First Folio, which lacks Pericles. The other plays are comedies.
HISTORIES = (
    "1henryiv 2henryiv 1henryvi 2henryvi 3henryvi henryv henryviii john richardii richardiii"
)
TRAGEDIES = (
    "cleopatra coriolanus cymbeline hamlet julius_caesar lear macbeth othello romeo_juliet timon "
    "titus troilus_cressida"
)
GENRES = dict.fromkeys(HISTORIES.split(), "history") | dict.fromkeys(TRAGEDIES.split(), "tragedy")


def draw(name, chart):
    if len(sys.argv) > 1:
        Result(chart.title, charts={name: chart}).save(Path(sys.argv[1], f"{name}.png"))


def error_curves(book):
    """Fig. 2. Returns the run at k = 10."""
    runs = {
        k: textcode.train("elman", book, preset="paper", epochs=EPOCHS, renew_every=k)
        for k in (0, 10, 20, 50)
    }
    print(f"\nError after {EPOCHS} epochs")
    series = []
    for k, run in runs.items():
        epochs = run.tables["epochs"]
        series.append(Series(f"k = {k or '∞'}", epochs["epoch"], epochs["error"]))
        print(f"  {series[-1].name:<8}{run.summary['error']:.3f}")
    title = "Error on Peter Pan, with codes renewed every k epochs"
    labels = {"x_label": "epoch", "y_label": "mean squared error"}
    draw("renewal-errors", Lines(title, series, **labels, caption="Model: elman (preset: paper)."))
    return runs[10]


def collapse(book, published):
    runs = {"paper": published, "default": textcode.train("elman", book)}
    print("\npreset   pass   error  entropy   rank")
    for preset, run in runs.items():
        passes = list(run.tables["passes"])
        for row in (*(passes[number - 1] for number in (1, 2, 3, 5, 10)), passes[-1]):
            print("{:<8}{:>5}{:>8.3f}{:>9.1f}{:>7.1f}".format(preset, *row.values()))
    series = [
        Series(preset, run.tables["passes"]["pass"], run.tables["passes"]["effective_rank"])
        for preset, run in runs.items()
    ]
    title = "The published codes collapse; whitened codes do not"
    labels = {"x_label": "pass", "y_label": "effective rank"}
    draw("collapse", Lines(title, series, **labels, caption="The Elman presets on Peter Pan."))
    for preset, options in (("paper", {"epochs": EPOCHS}), ("default", {})):
        for word in ("he", "said", "little"):
            near = textcode.neighbors(book, [word], preset=preset, top=6, **options)
            rows = near.tables["neighbors"]
            print(f"  {preset:<8}{word}: {', '.join(rows['neighbor'])}", end=" ")
            print(f"(least cosine {rows['similarity'][-1]:.3f})")


def mean_code_distances(plays, **options):
    """One minus the cosine between the plays' mean codes, less the mean of them all."""
    model = find((Model,), "elman")(**options).fitted(plays)
    codes = model.vectors().matrix
    means = np.array([codes[play].mean(axis=0, dtype=float) for play in model.encode(plays)])
    means -= means.mean(axis=0)
    means /= np.linalg.norm(means, axis=1, keepdims=True)
    return 1 - means @ means.T


def shakespeare():
    plays = textcode.load_corpus(data("shakespeare"))
    genres = np.array([GENRES.get(name, "comedy") for name in plays.names])
    methods = {
        f"mean code, {each}": mean_code_distances(plays, preset=each)
        for each in ("paper", "default")
    }
    methods["mean code, untrained"] = mean_code_distances(plays, epochs=1, renew_every=0)
    for name in ("cosine-delta", "codes"):
        measure = find((Measure,), name)()
        methods[name] = measure.distances(plays, plays).copy()
    print(f"\nOf {len(plays)} plays: nearest in the same genre; mean average precision by genre")
    for name, distances in methods.items():
        np.fill_diagonal(distances, np.inf)
        order = distances.argsort(axis=1)[:, :-1]
        same = genres[order] == genres[:, None]
        precision = same.cumsum(axis=1) / np.arange(1, len(plays))
        average = ((precision * same).sum(axis=1) / same.sum(axis=1)).mean()
        nearest = ", ".join(plays.names[play] for play in order[plays.names.index("1henryvi"), :4])
        print(f"  {name:<20}{same[:, 0].sum():>3}{average:>6.2f}  1henryvi: {nearest}")
    print(f"  {'chance':<20}{same.mean() * len(plays):>3.0f}")


def red_chamber():
    """`breaks` by the codes alone, on a book by two hands and on one by one."""
    print("\nThe strongest break by --features usage")
    for name in ("red-chamber", "three-kingdoms"):
        for untrained in (False, True):
            book = data(f"chinese-novels/{name}.txt")
            result = textcode.breaks(book, features=["usage"], untrained=untrained)
            print(f"  {name}, {'untrained' if untrained else 'trained'}: {result.answer}")


if __name__ == "__main__":
    book = textcode.load_corpus(data("peter-pan.txt"))
    counts = textcode.train("elman", book, preset="paper", epochs=1).summary
    print("Peter Pan     paper     ours")
    for name, theirs in PUBLISHED.items():
        print(f"{name:<10}{theirs:>9,}{counts[name]:>9,}{counts[name] / theirs - 1:>+8.1%}")
    collapse(book, error_curves(book))
    shakespeare()
    red_chamber()
