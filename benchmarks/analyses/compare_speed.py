"""`compare` on the 100 English novels against faststylometry's Burrows's Delta, as whole processes.

The peer is given its quickest route to the same job: the corpus is read and tokenized once and
serves as both sides, with 1,000 words. `check`, `breaks` and `--help` are timed in the same run.
"""

import sys
from functools import partial
from pathlib import Path

from benchmarks.processes import TEXTCODE, Timing, empty_cache, medians, once, timed
from benchmarks.protocols import data

PEER = """
import copy, pathlib, sys
from faststylometry import Corpus, calculate_burrows_delta, tokenise_remove_pronouns_en
corpus = Corpus()
for path in sorted(pathlib.Path(sys.argv[1]).glob("*.txt")):
    corpus.add_book(path.stem, path.stem, path.read_text("utf-8", errors="replace"))
corpus.tokenise(tokenise_remove_pronouns_en)
print(calculate_burrows_delta(corpus, copy.copy(corpus), vocab_size=1000))
"""


def after_adding_one(novels: Path) -> Timing:
    *others, last = sorted(novels.glob("*.txt"))
    with empty_cache():
        timed(*TEXTCODE, "compare", *others)
        return timed(*TEXTCODE, "compare", *others, last)


def main() -> None:
    novels = data("english-novels")
    compare = (*TEXTCODE, "compare", novels)
    runs = {
        "burrows": partial(once, *compare, "--measure", "burrows", "--words", 1000),
        "default": partial(once, *compare),
        "default, one novel added": partial(after_adding_one, novels),
        "default, warm cache": partial(once, *compare, cold=False),
        "check": partial(once, *TEXTCODE, "check", novels),
        "breaks": partial(once, *TEXTCODE, "breaks", novels),
        "--help": partial(once, *TEXTCODE, "--help"),
    }
    medians(runs, 1)  # Compiles the kernels.
    rows = medians({"faststylometry": partial(timed, sys.executable, "-c", PEER, novels)} | runs, 3)
    print(f"{'median of 3':28}{'seconds':>8}{'MiB':>7}{'speed-up':>10}")
    for name, (seconds, mebibytes, _) in rows.items():
        ratio = rows["faststylometry"].seconds / seconds
        is_peer = name.startswith(("burrows", "default"))
        print(f"{name:28}{seconds:8.2f}{mebibytes:7.0f}", f"{ratio:8.1f}x" * is_peer)


if __name__ == "__main__":
    main()
