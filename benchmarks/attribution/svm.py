"""The peer in attribution: a linear SVM on tf-idf word 1-2-grams, as a user would script it.

python svm.py KNOWN QUESTIONED, with known files named Author_Title.txt.
"""

import re
import sys
from pathlib import Path

from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.pipeline import make_pipeline
from sklearn.svm import LinearSVC

PIECE = 1000
WORD = r"[^\W\d_]+"


def train(known):
    """From pairs of author and text. Long texts are cut into pieces."""
    pieces, authors = [], []
    for author, text in known:
        words = re.findall(WORD, text)
        starts = range(0, max(1, len(words) - PIECE + 1), PIECE)
        pieces += [" ".join(words[start : start + PIECE]) for start in starts]
        authors += [author] * len(starts)
    features = TfidfVectorizer(
        token_pattern=WORD, ngram_range=(1, 2), min_df=2, max_features=50_000, sublinear_tf=True
    )
    svm = LinearSVC(class_weight="balanced", random_state=0)
    return make_pipeline(features, svm).fit(pieces, authors)


if __name__ == "__main__":
    known, questioned = (sorted(Path(folder).glob("*.txt")) for folder in sys.argv[1:])
    model = train((path.stem.split("_")[0], path.read_text("utf-8")) for path in known)
    print(*model.predict([path.read_text("utf-8") for path in questioned]), sep="\n")
