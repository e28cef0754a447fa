"""`--consensus 100:1000:100` on the 100 English novels against one Delta, as whole processes."""

import sys
from functools import partial

from benchmarks.processes import TEXTCODE, medians, once
from benchmarks.protocols import data


def main(rounds: int) -> None:
    compare = (*TEXTCODE, "compare", data("english-novels"))
    delta, consensus = ("--measure", "burrows"), ("--consensus", "100:1000:100")
    runs = {
        "one Delta": partial(once, *compare, *delta),
        "one Delta, no tree": partial(once, *compare, *delta, "--table", "nearest"),
        "consensus of Deltas": partial(once, *compare, *delta, *consensus),
        "consensus of codes": partial(once, *compare, *consensus),
    }
    runs["consensus of codes"]()  # Compiles the kernels.
    rows = medians(runs, rounds)
    print(f"{'empty cache':22}{'seconds':>8}{'ratio':>7}{'of CPU':>8}{'ratio':>7}")
    for name, (seconds, _, cpu) in rows.items():
        one = rows["one Delta"]
        print(f"{name:22}{seconds:8.2f}{seconds / one.seconds:7.2f}", end="")
        print(f"{cpu:8.2f}{cpu / one.cpu_seconds:7.2f}")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 5)
