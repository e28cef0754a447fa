"""Burrows's Delta on character 4-grams of the English novels, beside scikit-learn and SciPy."""

import sys
from functools import partial

from benchmarks.processes import TEXTCODE, medians, once, timed
from benchmarks.protocols import data

PEER = """
import pathlib, sys
from scipy.spatial.distance import pdist
from scipy.stats import zscore
from sklearn.feature_extraction.text import CountVectorizer

paths = sorted(pathlib.Path(sys.argv[1]).glob("*.txt"))
texts = [path.read_text("utf-8", "replace") for path in paths]
counter = CountVectorizer(analyzer="char", ngram_range=(4, 4), max_features=1000)
counts = counter.fit_transform(texts)
shares = counts.toarray() / [[len(text)] for text in texts]
print(pdist(zscore(shares, ddof=1), "cityblock").min() / 1000)
"""


def main():
    novels = data("english-novels")
    options = "--measure", "burrows", "--features", "characters", "--format", "csv"
    ours = medians({"ours": partial(once, *TEXTCODE, "compare", novels, *options)})["ours"].seconds
    theirs = timed(sys.executable, "-c", PEER, novels).seconds
    print(f"textcode {ours:.1f} s, scikit-learn {theirs:.1f} s: {theirs / ours:.1f} times as fast")


if __name__ == "__main__":
    main()
