"""Runs an analysis. The command line and the Python functions both end here."""

from __future__ import annotations

import inspect
import os
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any

from textcode.binding import Binding, Running, offered_options
from textcode.corpus.corpus import Corpus
from textcode.corpus.loading import Reading
from textcode.errors import TextcodeError
from textcode.execution import connected, one_blas_thread
from textcode.plugin.analysis import Analysis
from textcode.plugin.model import Trained
from textcode.plugin.options import REQUIRED
from textcode.provenance import provenance
from textcode.registry import find, registry
from textcode.results.result import Result
from textcode.session import Reporter, Session, available_cores, caution, using
from textcode.storage import model_files


@contextmanager
def _running(session: Session, scheduler: Any) -> Iterator[None]:
    try:
        with connected(scheduler) as client, using(replace(session, client=client)):
            with one_blas_thread():
                yield
    except MemoryError as error:
        raise TextcodeError(
            "There is not enough memory for this", "Give fewer texts or ask for fewer words."
        ) from error


def _session(running: Running, reporter: Reporter | None = None) -> Session:
    jobs = running.jobs or available_cores()
    return Session(running.seed, jobs, not running.no_cache, reporter=reporter or Reporter())


def run_analysis(
    declaration: type[Analysis],
    given: Mapping[str, Any],
    reporter: Reporter | None = None,
    table: str | None = None,
) -> Result:
    binding = Binding(declaration, given)
    session = replace(_session(binding.running, reporter), table=table)
    with _running(session, binding.running.scheduler):
        caution(*registry().problems)
        analysis = binding.bound()
        result: Result = analysis.run()
        result.provenance = provenance(analysis, binding)
        caution(*result.cautions)
    # The same list, so that a table built later can still add a caution.
    result.cautions = session.cautions
    result.resumed = lambda: _running(session, None)
    return result


def function_for(name: str) -> Callable[..., Result]:
    """The Python function of an analysis, with the command's arguments and options."""
    declaration = find((Analysis,), name)
    offered = [each.parameter for each in offered_options(declaration).values()]
    kinds = inspect.Parameter
    signature = inspect.Signature(
        [
            inspect.Parameter(
                each.name,
                kinds.POSITIONAL_OR_KEYWORD if each.positional else kinds.KEYWORD_ONLY,
                default=kinds.empty if each.default is REQUIRED else each.default,
            )
            for each in sorted(offered, key=lambda each: not each.positional)
        ],
        return_annotation=Result,
    )

    def function(*arguments: Any, **options: Any) -> Result:
        return run_analysis(
            declaration, {**signature.bind_partial(*arguments).arguments, **options}
        )

    function.__name__ = function.__qualname__ = name.replace("-", "_")
    function.__doc__ = inspect.getdoc(declaration)
    function.__signature__ = signature  # type: ignore[attr-defined]
    return function


def load_corpus(texts: Any, **options: Any) -> Corpus:
    """Read texts once, to give to several analyses. It takes the commands' reading options."""
    binding = Binding(Reading, options)
    _ = binding.reading, binding.readers
    binding.refuse_unused()
    with _running(_session(binding.running), binding.running.scheduler):
        return binding.corpus(texts)


def load_model(path: str | os.PathLike[str]) -> Trained:
    """Open a saved model."""
    return model_files.load_model(Path(path).expanduser())
