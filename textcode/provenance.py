"""What it takes to repeat a result: versions, options, the seed and a hash of each input."""

from __future__ import annotations

import hashlib
import platform
import shlex
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

import numpy as np

from textcode.binding import Binding, RunOptions, offered_options
from textcode.plugin.analysis import Analysis
from textcode.plugin.component import Component, listed_settings, plain
from textcode.plugin.model import Model, SavedModel, Trained
from textcode.plugin.options import parameters
from textcode.plugin.source import Source
from textcode.registry import registry
from textcode.session import current
from textcode.version import VERSION


def provenance(analysis: Analysis, binding: Binding) -> dict[str, Any]:
    options = analysis.description()["options"]
    options |= {name: plain(each) for name, each in current().substitutes.items()}
    if binding.corpora:
        reading = binding.reading
        options |= {
            each.name: plain(getattr(reading, each.name)) for each in parameters(type(reading))
        }
        options["tokenizer"] = binding.corpora[0].tokenizer.description()
        for reader in binding.readers:
            options |= reader.description()["options"]
    texts = [each for corpus in binding.corpora for each in corpus.inputs()]
    in_corpora = {file for corpus in binding.corpora for file in corpus.files}
    others = sorted(current().inputs - in_corpora)
    if binding.corpora and binding.reading.metadata:
        others.append(binding.reading.metadata)
    return {
        "command": shlex.join(["textcode", *_arguments(type(analysis), binding.given)]),
        "versions": {
            **{plugin.name: plugin.version for plugin in registry().plugins.values()},
            "textcode": VERSION,
            "python": platform.python_version(),
            "numpy": np.__version__,
        },
        "options": options,
        "seed": binding.running.seed,
        "inputs": texts + [{"path": str(path), "sha256": _sha256(path)} for path in others],
    }


def settings(analysis: Analysis, binding: Binding) -> str:
    """The options that shaped a result, for a caption. No folder is named, as figures travel."""
    options = {each.name: getattr(analysis, each.name) for each in parameters(type(analysis))}
    options |= current().substitutes
    if saved := [e.saved for e in options.values() if isinstance(e, Source) and e.saved]:
        # A saved model overrules the options that would have chosen what to train.
        options = {name: each for name, each in options.items() if not _is_component(each)}
        options["model"] = saved[0].model
    if binding.corpora:
        reading = {name: getattr(binding.reading, name) for name in ("split", "overlap", "by")}
        options |= {name: each for name, each in reading.items() if name not in options}
    options.pop("save", None)
    return listed_settings(options | {"seed": binding.running.seed})


def _is_component(value: Any) -> bool:
    return isinstance(value[0] if isinstance(value, tuple) and value else value, Component)


def _sha256(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def _arguments(analysis: type[Analysis], given: Mapping[str, Any]) -> Iterator[str]:
    """The command line that asks the same, without the options that change nothing."""
    yield analysis.name
    idle = {each.name for each in parameters(RunOptions)} - {"seed", "plugin"}
    for name, offered in offered_options(analysis).items():
        parameter, value = offered.parameter, given.get(name)
        if value is None or name in idle or str(value) == str(parameter.default):
            continue
        if isinstance(value, bool):
            yield parameter.flag if value else f"--no-{parameter.flag[2:]}"
            continue
        for each in value if isinstance(value, list | tuple) else [value]:
            for word in _words(each):
                yield from [word] if parameter.positional else [parameter.flag, word]
            if isinstance(each, Component):
                for own in parameters(type(each)):
                    if (setting := getattr(each, own.name)) != own.checked(own.default):
                        yield from (own.flag, *_words(setting))


def _words(value: Any) -> list[str]:
    if isinstance(value, SavedModel | Trained):
        return [str(Model.standing_for(value) or value)]
    if isinstance(value, Component) or (isinstance(value, type) and issubclass(value, Component)):
        return [value.name]
    if isinstance(value, Mapping):
        return ["(strings in memory)"]
    return list(getattr(value, "paths", [str(value)]))
