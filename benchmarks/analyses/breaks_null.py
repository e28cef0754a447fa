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
from textcode_plugins.analyses.breaks.findings import LEAST_UNITS, LEAST_WORDS
from textcode_plugins.analyses.breaks.null import LEAST_P
from textcode_plugins.analyses.breaks.strength import Profile
from textcode_plugins.analyses.breaks.styles import styles
from textcode_plugins.analyses.breaks.units import count_common_words

EXCERPTS = 80
P_VALUES = (0.9, 0.7, 0.5, 0.3, 0.2, 0.1, 0.05, 0.02, 0.01)


def samples(corpus):
    """Texts by one author, each as its kind, its word ids and the lengths of its units."""
    chance = np.random.default_rng(0)
    for index, ids in enumerate(corpus.words):
        yield "whole, by passages", ids[: len(ids) // 1000 * 1000], np.full(len(ids) // 1000, 1000)
        chapters = [part for part in corpus.select([index]).chapters().words if len(part)]
        if len(chapters) >= LEAST_UNITS:
            yield "whole, by chapters", np.concatenate(chapters), np.array([*map(len, chapters)])
        for _ in range(EXCERPTS):
            size = int(np.exp(chance.uniform(np.log(100), np.log(6000))))
            units = int(np.exp(chance.uniform(np.log(LEAST_UNITS), np.log(250))))
            if LEAST_WORDS <= size * units < len(ids) - 2 * MARGIN:
                start = chance.integers(MARGIN, len(ids) - MARGIN - size * units)
                kind = f"excerpts of {'under' if size * units < 20_000 else 'over'} 20,000 words"
                yield kind, ids[start : start + size * units], np.full(units, size)


def main():
    kinds, units, peaks = [], [], []
    for kind, ids, lengths in samples(textcode.load_corpus(data("french-novels"))):
        counts = count_common_words(ids, lengths)[1]
        kinds.append(kind)
        units.append([len(lengths)])
        peaks.append(Profile(styles(counts, lengths)).strengths.max())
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
