"""Times whole processes, start-up included, and reads their peak memory. Needs a POSIX system."""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

TEXTCODE = (sys.executable, "-m", "textcode")


class Timing(NamedTuple):
    seconds: float
    mebibytes: float
    cpu_seconds: float


def timed(*command: object) -> Timing:
    """Run a command to its end. A child's peak is never below its parent's, so stay small."""
    with tempfile.TemporaryFile() as errors:
        start = time.perf_counter()
        child = subprocess.Popen(list(map(str, command)), stdout=subprocess.DEVNULL, stderr=errors)
        _, status, usage = os.wait4(child.pid, 0)
        seconds = time.perf_counter() - start
        child.returncode = os.waitstatus_to_exitcode(status)
        if child.returncode:
            errors.seek(0)
            raise RuntimeError(errors.read().decode()[-300:].strip())
    unit = 1 << 20 if sys.platform == "darwin" else 1 << 10
    return Timing(seconds, usage.ru_maxrss / unit, usage.ru_utime + usage.ru_stime)


@contextmanager
def empty_cache() -> Iterator[None]:
    """Commands started inside the block share a new cache."""
    with tempfile.TemporaryDirectory() as folder:
        os.environ["TEXTCODE_CACHE"] = folder
        yield


def once(*command: object, cold: bool = True) -> Timing:
    """A run with an empty cache if `cold`, else with the one that the same command has filled."""
    with empty_cache():
        first = timed(*command)
        return first if cold else timed(*command)


def medians(rows: dict[str, Callable[[], Timing]], rounds: int = 3) -> dict[str, Timing]:
    """The median run of each. They take turns, so that a slow spell of the machine hits all."""
    runs = zip(*([run() for run in rows.values()] for _ in range(rounds)), strict=True)
    return {name: sorted(each)[rounds // 2] for name, each in zip(rows, runs, strict=True)}
