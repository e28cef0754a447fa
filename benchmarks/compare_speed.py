"""`compare` on the 100 English novels against faststylometry's Burrows's Delta, as whole processes.

The peer is given its quickest route to the same job: the corpus is read and tokenized once and
serves as both sides, with 1,000 words.
"""

import sys

from processes import TEXTCODE, median, timed
from protocols import data

PEER = """
import copy, pathlib, sys
from faststylometry import Corpus, calculate_burrows_delta, tokenise_remove_pronouns_en
corpus = Corpus()
for path in sorted(pathlib.Path(sys.argv[1]).glob("*.txt")):
    corpus.add_book(path.stem, path.stem, path.read_text("utf-8", errors="replace"))
corpus.tokenise(tokenise_remove_pronouns_en)
print(calculate_burrows_delta(corpus, copy.copy(corpus), vocab_size=1000))
"""


def main() -> None:
    novels = data("english-novels")
    compare = (*TEXTCODE, "compare", novels)
    burrows = (*compare, "--measure", "burrows", "--words", 1000)
    timed(*TEXTCODE, "compare", "@sample", "--no-cache")  # Compiles the kernels.
    peer = median(sys.executable, "-c", PEER, novels)
    rows = {
        "faststylometry": peer,
        "burrows, empty cache": median(*burrows),
        "default, empty cache": median(*compare),
        "default, empty cache, --jobs 1": median(*compare, "--jobs", 1),
        "default, warm cache": median(*compare, cold=False),
    }
    print(f"{'median of 3':32}{'seconds':>8}{'MiB':>7}{'speed-up':>10}")
    for name, (seconds, mebibytes, _) in rows.items():
        print(f"{name:32}{seconds:8.2f}{mebibytes:7.0f}{peer.seconds / seconds:9.1f}x")
    print(f"{'--help, median of 9':32}{median(*TEXTCODE, '--help', runs=9).seconds:8.2f}")


if __name__ == "__main__":
    main()
