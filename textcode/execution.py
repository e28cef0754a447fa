"""The one place that runs work in parallel: on local threads, or on a Dask cluster."""

from __future__ import annotations

import threading
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, nullcontext
from dataclasses import replace
from functools import partial
from typing import Any, TypeVar

from textcode.errors import TextcodeError, UsageError
from textcode.session import Session, caution, current, progress, using

Item = TypeVar("Item")
Value = TypeVar("Value")
# What a batch of items gave, and the cautions that it raised.
Outcome = tuple[list[Any], list[str]]

BATCHES_PER_WORKER = 32
CONNECT_SECONDS = 5
WORKER_SECONDS = 30


def parallel_map(
    function: Callable[[Item], Value],
    items: Iterable[Item],
    label: str | None = None,
    *,
    portable: bool = False,
) -> list[Value]:
    """Apply `function` to each item on `--jobs` threads, and return the values in order.

    With a `label`, slow work shows a progress bar. `portable` work goes to the cluster when
    there is one: it must return its result rather than change anything in place, and large
    shared data belongs in the function (a `functools.partial`), which is sent only once.
    """
    work = list(items)
    session = current()
    remote = portable and session.client is not None and bool(work)
    workers = _cluster_threads(session.client) if remote else session.jobs
    size = max(1, len(work) // (workers * BATCHES_PER_WORKER))
    batches = [work[start : start + size] for start in range(0, len(work), size)]
    values: list[Value] = []
    with progress(label, len(work)) if label else nullcontext(_unseen) as advance:
        for batch, cautions in (_on_cluster if remote else _on_threads)(function, batches, session):
            values += batch
            caution(*cautions)
            advance(len(batch))
    return values


def parallel_rounds(
    function: Callable[[Item], Value],
    items: Sequence[Item],
    size: int,
    label: str | None = None,
    *,
    portable: bool = False,
) -> Iterator[Value]:
    """`parallel_map` on `size` items at a time, for values too large to hold all at once."""
    with progress(label, len(items)) if label else nullcontext(_unseen) as advance:
        for first in range(0, len(items), size):
            some = items[first : first + size]
            yield from parallel_map(function, some, portable=portable)
            advance(len(some))


def _unseen(steps: int) -> None:
    """Stands in for the progress bar of unlabelled work."""


def _run_batch(function: Callable[[Any], Any], batch: Sequence[Any], session: Session) -> Outcome:
    with using(replace(session, cautions=[])) as own:
        return [function(item) for item in batch], own.cautions


def _on_threads(
    function: Callable[[Any], Any], batches: list[list[Any]], session: Session
) -> Iterator[Outcome]:
    if session.jobs == 1 or len(batches) < 2:
        yield from (_run_batch(function, batch, session) for batch in batches)
        return
    from concurrent.futures import ThreadPoolExecutor

    share = max(1, session.jobs // len(batches))
    inner = replace(session, jobs=share, client=None, abandoned=threading.Event())
    pool = ThreadPoolExecutor(session.jobs)
    try:
        yield from pool.map(partial(_run_batch, function, session=inner), batches)
    finally:
        inner.abandoned.set()
        pool.shutdown(wait=False, cancel_futures=True)


def _on_cluster(
    function: Callable[[Any], Any], batches: list[list[Any]], session: Session
) -> Iterator[Outcome]:
    import warnings
    from concurrent.futures import CancelledError

    import cloudpickle
    from distributed import KilledWorker

    client = session.client
    run = partial(_run_on_worker, seed=session.seed, use_cache=session.use_cache)
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Sending large graph")
        # Submitted rather than scattered: the scheduler keeps it, so a dead worker loses nothing.
        shared = client.submit(cloudpickle.loads, cloudpickle.dumps(function), pure=False)
        futures = [
            client.submit(run, shared, cloudpickle.dumps(batch), pure=False) for batch in batches
        ]
    try:
        for future in futures:
            yield future.result()
    except (KilledWorker, CancelledError, ImportError) as error:
        raise TextcodeError(
            f"The cluster could not finish the work ({type(error).__name__}: {error})",
            "Check that its workers have textcode, the same plugins and enough memory.",
        ) from error
    finally:
        if client.status == "running":
            client.cancel(futures)


def _run_on_worker(
    function: Callable[[Any], Any], batch: bytes, seed: int, use_cache: bool
) -> Outcome:
    import cloudpickle

    with one_blas_thread():
        session = Session(seed=seed, jobs=1, use_cache=use_cache)
        return _run_batch(function, cloudpickle.loads(batch), session)


def _cluster_threads(client: Any) -> int:
    try:
        client.wait_for_workers(1, timeout=WORKER_SECONDS)
    except TimeoutError as error:
        raise TextcodeError(
            "The Dask scheduler has no workers", "Start one with `dask worker ADDRESS`."
        ) from error
    return int(sum(client.nthreads().values())) or 1


@contextmanager
def connected(scheduler: Any) -> Iterator[Any]:
    """A Dask client for an address or a cluster, closed afterwards; or the client or None given."""
    if scheduler is None or hasattr(scheduler, "nthreads"):
        yield scheduler
        return
    if not isinstance(address := getattr(scheduler, "scheduler_address", scheduler), str):
        raise UsageError(
            f"scheduler cannot be {scheduler!r}", "Give an address, or a Dask client or cluster."
        )
    try:
        from distributed import Client
    except ImportError as error:
        raise TextcodeError(
            "--scheduler needs Dask", 'In the textcode folder, run `pip install ".[cluster]"`.'
        ) from error
    try:
        client = Client(scheduler, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise TextcodeError(
            f"No Dask scheduler answers at {address}",
            "Start one with `dask scheduler` and give the address that it prints.",
        ) from error
    with client:
        yield client


@contextmanager
def one_blas_thread() -> Iterator[None]:
    """Threaded BLAS rounds differently on each core count, and would compete with `--jobs`."""
    import numpy  # noqa: F401 (only a loaded BLAS can be limited)
    from threadpoolctl import threadpool_limits

    with threadpool_limits(1, "blas"):
        yield
