"""The stages that run in parallel, on one thread and on two, with the 100 English novels."""

import time
from collections.abc import Callable

import textcode
from protocols import data
from textcode.execution import one_blas_thread
from textcode.plugin import Measure, find
from textcode.session import Session, using
from textcode_plugins.analyses.compare.groups import supported_tree


def seconds(stage: Callable[[int], object], jobs: int) -> float:
    times = []
    for _ in range(3):
        with using(Session(jobs=jobs, use_cache=False)), one_blas_thread():
            start = time.perf_counter()
            stage(jobs)
            times.append(time.perf_counter() - start)
    return min(times)


def main() -> None:
    folder = data("english-novels")
    corpus = textcode.load_corpus(folder, no_cache=True)
    codes = find([Measure], "codes")()
    state, rows = codes.fit(corpus)
    distances = codes.between(state, rows, rows)
    stages = {
        "reading": lambda jobs: textcode.load_corpus(folder, no_cache=True, jobs=jobs),
        "codes profiles": lambda jobs: codes.profiles(state, corpus),
        "group support": lambda jobs: supported_tree(distances, corpus, codes, (state, rows)),
        "Elman training": lambda jobs: textcode.train("elman", corpus, no_cache=True, jobs=jobs),
        "evaluation": lambda jobs: textcode.evaluate(corpus, no_cache=True, jobs=jobs),
    }
    print(f"{'best of 3, seconds':20}{'one':>7}{'two':>7}{'speed-up':>10}")
    for name, stage in stages.items():
        one, two = seconds(stage, 1), seconds(stage, 2)
        print(f"{name:20}{one:7.2f}{two:7.2f}{one / two:9.2f}x", flush=True)


if __name__ == "__main__":
    main()
