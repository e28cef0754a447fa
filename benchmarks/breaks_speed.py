"""`breaks` beside the default `compare` on the 100 English novels, as whole processes."""

from processes import TEXTCODE, median, timed
from protocols import data


def main():
    novels = data("english-novels")
    # Kernels are compiled once per installation, which is no part of either figure.
    timed(*TEXTCODE, "compare", "@sample")
    timed(*TEXTCODE, "breaks", "@sample", "--join", "--split", 250)
    print(f"{'command':10}{'cache':8}{'seconds':>9}{'CPU seconds':>13}{'MiB':>7}")
    for cache in "empty", "filled":
        for command in "breaks", "compare":
            run = median(*TEXTCODE, command, novels, cold=cache == "empty")
            print(
                f"{command:10}{cache:8}{run.seconds:9.2f}{run.cpu_seconds:13.2f}{run.mebibytes:7.0f}"
            )


if __name__ == "__main__":
    main()
