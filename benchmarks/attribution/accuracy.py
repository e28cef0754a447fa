"""How often `attribute` puts the right author first, beside Cosine Delta and a word SVM.

Give any of: english-novels, french-novels, pan, short, federalist. With none, all are run.
"""

import sys
from collections import defaultdict

import numpy as np
from sklearn.metrics import f1_score

import textcode
from benchmarks.attribution import sources, svm
from benchmarks.protocols import DRAWS, Text, held_out_books, novels, passages

METHODS = ("witnesses", "cosine-delta", "svm")
LENGTHS = (250, 500, 1000, 5000)


def corpora(known, questioned):
    """Both sides as `attribute` takes them, with nothing in a name that tells the author."""
    written = defaultdict(list)
    for text in known:
        written[text.author].append(text.text)
    asked = {f"{number:06}": text.text for number, text in enumerate(questioned)}
    return textcode.load_corpus(dict(written)), textcode.load_corpus(asked)


def guesses(known, questioned):
    """For each method, the author that it names for each questioned text."""
    sides = corpora(known, questioned)
    peer = svm.train((text.author, text.text) for text in known)
    return [
        textcode.attribute(*sides).tables["verdicts"]["author"],
        textcode.attribute(*sides, method="cosine-delta", words=2000).tables["verdicts"]["author"],
        peer.predict([text.text for text in questioned]),
    ]


def right(known, questioned):
    return np.array(guesses(known, questioned)) == [text.author for text in questioned]


def held_out(corpus):
    known, books = held_out_books(corpus)
    drawn = [text for size in LENGTHS for n in range(DRAWS) for text in passages(books, size, n)]
    shares = right(known, drawn).reshape(len(METHODS), len(LENGTHS), -1).mean(axis=2)
    return {f"{corpus}, {size:,} words": row for size, row in zip(LENGTHS, shares.T, strict=True)}


def pan():
    scores = []
    for known, questioned in sources.fanfiction("pan18"):
        truth = [text.author for text in questioned]
        scores.append([f1_score(truth, g, average="macro") for g in guesses(known, questioned)])
    return {"PAN 2018, macro-F1": np.mean(scores, axis=0)}


def short():
    """Fifty classes of fifty short texts, in which the subject helps, as it does in news."""
    books = [*novels("french-novels")[::3], *novels("french-novels")[1::3]]
    sides = [], []
    for book in books:
        words = book.text.split()
        for number, start in enumerate(np.linspace(300, len(words) - 600, 100).astype(int)):
            item = Text(book.name, book.name, " ".join(words[start : start + 200]))
            sides[number >= 50].append(item)
    return {"50 novels x 50 items of 200 words": right(*sides).mean(axis=1)}


def federalist():
    papers = novels("federalist")
    known = [text for text in papers if text.author in ("Hamilton", "Jay", "Madison")]
    disputed = [Text(t.name, "Madison", t.text) for t in papers if t.author == "Disputed"]
    return {"disputed Federalist papers": right(known, disputed).mean(axis=1)}


def main():
    trials = {"pan": pan, "short": short, "federalist": federalist}
    print(f"{'% right':<36}" + "".join(f"{method:>14}" for method in METHODS))
    for name in sys.argv[1:] or ["english-novels", "french-novels", *trials]:
        for label, row in (trials[name]() if name in trials else held_out(name)).items():
            print(f"{label:<36}" + "".join(f"{100 * share:>14.1f}" for share in row), flush=True)


if __name__ == "__main__":
    main()
