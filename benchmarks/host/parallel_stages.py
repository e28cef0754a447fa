"""The stages that run in parallel, on one thread and on two, with the 100 English novels."""

import time
from collections.abc import Callable

import numpy as np

import textcode
from benchmarks.protocols import data
from textcode.execution import one_blas_thread
from textcode.plugin import Measure, find, parallel_map
from textcode.session import Session, using
from textcode_plugins.analyses.compare.groups import supported_tree


def seconds(stage: Callable[[int], object], jobs: int) -> float:
    with using(Session(jobs=jobs, use_cache=False)), one_blas_thread():
        start = time.perf_counter()
        stage(jobs)
        return time.perf_counter() - start


def main() -> None:
    folder = data("english-novels")
    corpus = textcode.load_corpus(folder, no_cache=True)
    codes = find([Measure], "codes")()
    state, rows = codes.fit(corpus)
    distances = codes.between(state, rows, rows)
    square = np.random.default_rng(0).random((700, 700))
    stages = {
        # What this machine gives to work that shares nothing.
        "matrix products": lambda jobs: parallel_map(lambda _: square @ square, range(40)),
        "reading": lambda jobs: textcode.load_corpus(folder, no_cache=True, jobs=jobs),
        "codes profiles": lambda jobs: codes.profiles(state, corpus),
        "group support": lambda jobs: supported_tree(distances, corpus, codes, (state, rows)),
        "Elman training": lambda jobs: textcode.train("elman", corpus, no_cache=True, jobs=jobs),
        "evaluation": lambda jobs: textcode.evaluate(corpus, no_cache=True, jobs=jobs),
    }
    print(f"{'median of 3, seconds':20}{'one':>7}{'two':>7}{'speed-up':>10}")
    for name, stage in stages.items():
        one, two = np.median([[seconds(stage, jobs) for jobs in (1, 2)] for _ in range(3)], axis=0)
        print(f"{name:20}{one:7.2f}{two:7.2f}{one / two:9.2f}x", flush=True)


if __name__ == "__main__":
    main()
