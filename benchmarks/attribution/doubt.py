"""Whether `attribute` and `verify` are right about their own doubt, with some authors absent.

Give any of: english-novels, french-novels, pan; and any of --method=NAME, --length=WORDS.
The peers name an author for every text, so they withhold no stranger's passage.
"""

import argparse
import random

import numpy as np

import textcode
from benchmarks.attribution.accuracy import corpora, pan_problem
from benchmarks.protocols import DRAWS, absent_authors, data


def problems(corpus, length):
    if corpus != "pan":
        yield from (absent_authors(corpus, length, draw) for draw in range(DRAWS))
        return
    for known, questioned in map(pan_problem, sorted(data("pan18").glob("problem*"))):
        authors = sorted({text.author for text in known})
        absent = random.Random(0).sample(authors, len(authors) // 3)
        yield [text for text in known if text.author not in absent], questioned


def cllr(log10_ratios, same):
    """The cost of likelihood ratios, in bits: 0 is perfect, and 1 is what silence costs."""
    costs = np.log2(1 + 10.0 ** np.where(same, -log10_ratios, log10_ratios))
    return (costs[same].mean() + costs[~same].mean()) / 2


def figures(trials, method):
    verdicts, ratios = [], []
    for known, questioned in trials:
        sides, candidates = corpora(known, questioned), {text.author for text in known}
        for row in textcode.attribute(*sides, method=method).tables["verdicts"]:
            truth = questioned[int(row["text"])].author
            verdicts.append(
                (row["verdict"], row["probability"], row["author"] == truth, truth in candidates)
            )
        for row in textcode.verify(*sides, method=method).tables["verdicts"]:
            ratios.append((row["log10_lr"], row["author"] == questioned[int(row["text"])].author))
    verdict, probability, right, present = map(np.array, zip(*verdicts, strict=True))
    attributed, none = verdict == "attributed", verdict == "none of these"
    shares = {
        "absent authors' texts not attributed": ~attributed[~present],
        "  given to none of these": none[~present],
        "known authors' texts attributed": attributed[present],
        "  rightly": right[present & attributed],
        "known authors' texts given to none": none[present],
        "right, of all that were attributed": right[attributed],
        "right, of those given 90% or more": right[probability >= 0.9],
        "right, of those given 70 to 90%": right[(probability >= 0.7) & (probability < 0.9)],
        "right, of those given 50 to 70%": right[(probability >= 0.5) & (probability < 0.7)],
    }
    column = {label: f"{each.mean():.1%}" if len(each) else "" for label, each in shares.items()}
    return column | {"Cllr of verify": f"{cllr(*map(np.array, zip(*ratios, strict=True))):.3f}"}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", nargs="*", default=["english-novels", "french-novels", "pan"])
    parser.add_argument("--method", default="ridge")
    parser.add_argument("--length", type=int, default=1000)
    given = parser.parse_args()
    columns = [figures(problems(corpus, given.length), given.method) for corpus in given.corpora]
    print(" " * 38 + "".join(f"{corpus:>16}" for corpus in given.corpora))
    for label in columns[0]:
        print(f"{label:<38}" + "".join(f"{column[label]:>16}" for column in columns))


if __name__ == "__main__":
    main()
