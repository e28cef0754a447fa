"""Runs an analysis. The command line and the Python functions both end here."""

from __future__ import annotations

import inspect
import os
import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any

from textcode.binding import Binding
from textcode.corpus.corpus import Corpus
from textcode.corpus.labels import report_unmatched
from textcode.corpus.loading import ReadingOptions
from textcode.errors import TextcodeError, UsageError
from textcode.execution import connected, one_blas_thread
from textcode.plugin.analysis import Analysis
from textcode.plugin.component import Component
from textcode.plugin.model import SavedModel, Trained
from textcode.provenance import provenance, settings
from textcode.registry import blame, find, load_file, registry
from textcode.results.result import Result
from textcode.session import Reporter, Session, available_cores, caution, current, using
from textcode.signatures import docstring, signature
from textcode.storage.files import check_output


@contextmanager
def running(
    session: Session, in_use: Sequence[Component] = (), scheduler: Any = None
) -> Iterator[None]:
    """Work under a session's settings, with a fault in a plugin reported as that plugin's."""
    try:
        with (
            connected(scheduler) as client,
            using(replace(session, client=client)),
            one_blas_thread(),
        ):
            if client:
                _send_plugin_files()
            yield
    except TextcodeError:
        raise
    except MemoryError as error:
        raise TextcodeError(
            "There is not enough memory for this", "Give fewer texts or ask for fewer words."
        ) from error
    except (Exception, SystemExit) as error:
        if blamed := blame(error, in_use):
            raise blamed from error
        raise


def _send_plugin_files() -> None:
    """Workers cannot import a one-file plugin, so its code travels with the work."""
    import cloudpickle

    for plugin in registry().plugins.values():
        for name in (plugin.module, *plugin.imports) if plugin.file else ():
            if name in sys.modules:
                cloudpickle.register_pickle_by_value(sys.modules[name])


def _prepared(declaration: type, given: Mapping[str, Any]) -> tuple[Binding, Session]:
    binding = Binding(declaration, given)
    options = binding.running
    session = Session(options.seed, options.jobs or available_cores(), not options.no_cache)
    for path in options.plugin:
        load_file(path)
        session.inputs.add(path)
    return binding, session


def run_analysis(
    declaration: type[Analysis],
    given: Mapping[str, Any],
    reporter: Reporter | None = None,
    table: str | None = None,
    outputs: Sequence[Path] = (),
) -> Result:
    binding, session = _prepared(declaration, given)
    session = replace(
        session, given=frozenset(binding.given), table=table, reporter=reporter or Reporter()
    )
    with running(session, binding.chosen, binding.running.scheduler):
        caution(*registry().problems)
        analysis = binding.bound()
        binding.chosen.insert(0, analysis)
        with using(replace(current(), inputs=session.inputs | binding.files)):
            for path in outputs:  # Before the work, so that a slip costs no time.
                check_output(path)
        result = analysis.run()
        if not isinstance(result, Result):
            raise TypeError(f"run() must return a Result, not {type(result).__name__}")
        result.provenance = provenance(analysis, binding)
        result.question = declaration.summary()
        result.settings = result.settings or settings(analysis, binding)
        caution(*result.cautions)
    session.inputs.update(binding.files)
    # The same list, so that a table built later can still add a caution.
    result.cautions = session.cautions
    result.resumed = lambda: running(session, binding.chosen)
    return result


def run(analysis: str | type[Analysis], /, *arguments: Any, **options: Any) -> Result:
    """Run an analysis by its command's name, or by its class, which need not be in a plugin."""
    declaration = find((Analysis,), analysis) if isinstance(analysis, str) else analysis
    declared = signature(declaration).parameters.values()
    names = [each.name for each in declared if each.kind is each.POSITIONAL_OR_KEYWORD]
    if len(arguments) > len(names):
        raise UsageError(
            f"{declaration.name} takes only ({', '.join(names)}) by position",
            "Give several paths or words as one list, and options by name.",
        )
    positional = dict(zip(names, arguments, strict=False))
    if twice := positional.keys() & options.keys():
        raise UsageError(f"{min(twice)} is given twice", "Give it by position or by name.")
    return run_analysis(declaration, positional | options)


def function_for(name: str) -> Callable[..., Result]:
    """The Python function of an analysis, with the command's arguments and options."""
    declaration = find((Analysis,), name)

    def function(*arguments: Any, **options: Any) -> Result:
        # By name, since a one-file plugin may have been edited and loaded again.
        return run(name, *arguments, **options)

    function.__module__ = "textcode"
    function.__name__ = function.__qualname__ = name.replace("-", "_")
    function.__doc__ = docstring(declaration, inspect.getdoc(declaration))
    function.__signature__ = signature(declaration)  # type: ignore[attr-defined]
    return function


def load_corpus(texts: Any, **options: Any) -> Corpus:
    """Read texts once, to give to several analyses. It takes the commands' reading options."""
    binding, session = _prepared(ReadingOptions, options)
    with running(session, binding.chosen, binding.running.scheduler):
        _ = binding.reading, binding.readers
        binding.refuse_unused()
        corpus = binding.corpus(texts)
        report_unmatched([corpus])
    return replace(corpus, cautions=tuple(session.cautions))


def load_model(path: str | os.PathLike[str]) -> Trained:
    """Open a model saved by `train` or `attribute`."""
    with running(Session()):
        return SavedModel(Path(path).expanduser()).trained


def load_plugin(path: str | os.PathLike[str]) -> None:
    """Load a one-file plugin for the rest of this process, or say why it cannot be loaded."""
    plugin = load_file(path)
    if faults := registry().faults[plugin]:
        raise TextcodeError(" ".join(faults))
