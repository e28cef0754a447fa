"""Fits the null of `breaks` to single-author novels, and writes it into the package.

The French novels are used because they change scene more sharply than the English ones.
The sample is each novel whole, by passages and by chapters, and random excerpts of many sizes.
"""

import json
from importlib.resources import files

import numpy as np
from sklearn.linear_model import QuantileRegressor

import textcode
from benchmarks.protocols import MARGIN, data
from textcode.plugin import consecutive_spans, features_named
from textcode_plugins.analyses.breaks import LEAST_OCCURRENCES, WORDS
from textcode_plugins.analyses.breaks.findings import LEAST_UNITS, LEAST_WORDS
from textcode_plugins.analyses.breaks.null import LEAST_P
from textcode_plugins.analyses.breaks.strength import Profile
from textcode_plugins.analyses.breaks.styles import styles
from textcode_plugins.analyses.breaks.units import Counted, Units

EXCERPTS = 80
P_VALUES = (0.9, 0.7, 0.5, 0.3, 0.2, 0.1, 0.05, 0.02, 0.01)


def samples(corpus):
    """Texts by one author, each as its kind and its units."""
    chance = np.random.default_rng(0)
    for index, words in enumerate(corpus.words.lengths.tolist()):
        book = corpus.select([index])
        yield "whole, by passages", book.excerpts(consecutive_spans([words], 1000, whole=True))
        chapters = book.chapters()
        chapters = chapters.select(np.flatnonzero(chapters.words.lengths))
        if len(chapters) >= LEAST_UNITS:
            yield "whole, by chapters", chapters
        for _ in range(EXCERPTS):
            size = int(np.exp(chance.uniform(np.log(100), np.log(6000))))
            units = int(np.exp(chance.uniform(np.log(LEAST_UNITS), np.log(250))))
            if LEAST_WORDS <= size * units < words - 2 * MARGIN:
                start = chance.integers(MARGIN, words - MARGIN - size * units)
                kind = f"excerpts of {'under' if size * units < 20_000 else 'over'} 20,000 words"
                spans = consecutive_spans([size * units], size) + np.array([0, start, start])
                yield kind, book.excerpts(spans)


def main():
    kinds, units, peaks = [], [], []
    words = features_named("words", words=WORDS, min_count=LEAST_OCCURRENCES)
    for kind, parts in samples(textcode.load_corpus(data("french-novels"))):
        counted, lengths = Counted.of([words], Units(kind, np.empty(0), parts)), parts.words.lengths
        kinds.append(kind)
        units.append([len(lengths)])
        peaks.append(Profile(styles(counted.counts, lengths, counted.is_count)).strengths.max())
    kinds = np.array(kinds)

    # The scale is fitted in the tail, where the decisions are made.
    line = QuantileRegressor(quantile=0.95, alpha=0).fit(np.log(units), peaks)
    ratios = peaks / line.predict(np.log(units))
    quantiles = np.quantile(ratios, 1 - np.array(P_VALUES))
    # Past the last quantile the tail is taken to be exponential.
    excess = ratios[ratios > 1].mean() - 1
    quantiles = [0, *quantiles, quantiles[-1] + excess * np.log(P_VALUES[-1] / LEAST_P)]
    fit = {
        "base": round(line.intercept_, 4),
        "growth": round(line.coef_[0], 4),
        "p_values": [1, *P_VALUES, LEAST_P],
        "quantiles": np.round(quantiles, 4).tolist(),
    }
    null = files("textcode_plugins.analyses.breaks") / "null.json"
    lines = ",\n".join(f'  "{name}": {json.dumps(values)}' for name, values in fit.items())
    null.write_text(f"{{\n{lines}\n}}\n")

    print(f"{'sample':34}{'texts':>6}{'with p ≤ 0.05':>15}")
    for kind in sorted(set(kinds)):
        print(f"{kind:34}{(kinds == kind).sum():6}{(ratios[kinds == kind] >= 1).mean():15.1%}")


if __name__ == "__main__":
    main()
