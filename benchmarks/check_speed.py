"""`check` against the default `compare` on the 100 English novels, as whole processes."""

from processes import TEXTCODE, empty_cache, timed
from protocols import data


def main() -> None:
    novels = data("english-novels")
    print(f"{'command':8} {'cache':6} {'seconds':>8} {'CPU s':>6} {'MiB':>5}")
    for command in ("check", "compare"):
        with empty_cache():
            timed(*TEXTCODE, command, "@sample")  # Compiles the kernels, if need be.
            for cache in ("empty", "filled"):
                seconds, memory, cpu = timed(*TEXTCODE, command, novels)
                print(f"{command:8} {cache:6} {seconds:8.2f} {cpu:6.2f} {memory:5.0f}")


if __name__ == "__main__":
    main()
