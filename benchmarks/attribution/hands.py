"""`hands` on works whose hands are known. Give corpora, and `one-book` for one known book each.

The constants were chosen on english-novels, so french-novels is the test.
"""

import sys
from itertools import pairwise

import numpy as np

import textcode
from benchmarks.attribution import joint_works
from benchmarks.attribution.joint_works import STRANGER
from benchmarks.protocols import data

DRAWS = {"turns": 50, "one_hand": 50, "stranger": 30, "guest": 15}
BANDS = (0, 0.5, 0.8, 0.9, 1.01)


def outcome(library, work):
    """For each word: its true author, the one given, and the probability of its stretch."""
    known = library.select(sorted(library.names.index(book.name) for book in work.known))
    stretches = textcode.hands(known, {"work": work.text}, jobs=1).tables["stretches"]
    given, stated = (
        np.repeat(stretches[key], stretches["words"]) for key in ("author", "probability")
    )
    pieces = textcode.load_corpus({f"{n:02}": each.text for n, each in enumerate(work.pieces)})
    # Reading may drop a few words, such as a caption, from the work and not from its pieces.
    truth = np.repeat([piece.author for piece in work.pieces], pieces.words.lengths)
    return truth[np.arange(len(given)) * len(truth) // len(given)], given, stated


def report(outcomes):
    def line(label, shares):
        print(f"{label:62}{np.mean(shares):6.1%}  (median {np.median(shares):.1%})")

    line(
        "turns: words given to the right author", [np.mean(t == g) for t, g, _ in outcomes["turns"]]
    )
    books = outcomes["one_hand"]
    line(
        "one hand: no stretch given to the other", [set(g) <= {t[0], STRANGER} for t, g, _ in books]
    )
    line("one hand: whole, and the right author", [np.all(t == g) for t, g, _ in books])
    for kind, label in ("stranger", "no candidate"), ("guest", "the guest"):
        inserted = [np.mean((t == g)[t != t[0]]) for t, g, _ in outcomes[kind]]
        line(f"{kind}: inserted words given to {label}", inserted)
        line(
            f"{kind}: the host's words kept",
            [np.mean((t == g)[t == t[0]]) for t, g, _ in outcomes[kind]],
        )
    print("joint works, by a stretch's probability: share of words, stated, right")
    joint = [each for kind, own in outcomes.items() if kind != "one_hand" for each in own]
    truth, given, stated = map(np.concatenate, zip(*joint, strict=True))
    for low, high in pairwise(BANDS):
        if (within := (low <= stated) & (stated < high)).any():
            figures = within.mean(), stated[within].mean(), (truth == given)[within].mean()
            print(f"  from {low:4.0%}" + "".join(f"{each:8.1%}" for each in figures))


def main():
    books = 1 if "one-book" in sys.argv else 2
    named = [name for name in sys.argv[1:] if name != "one-book"]
    for corpus in named or ("english-novels", "french-novels"):
        print(corpus)
        library = textcode.load_corpus(data(corpus))
        report(
            {
                kind: [
                    outcome(library, getattr(joint_works, kind)(corpus, n, books))
                    for n in range(draws)
                ]
                for kind, draws in DRAWS.items()
            }
        )


if __name__ == "__main__":
    main()
