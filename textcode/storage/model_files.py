"""A model file is one `.npz`: a JSON header called `textcode`, then numbered arrays."""

from __future__ import annotations

import json
import zipfile
import zlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import numpy as np

from textcode.errors import TextcodeError, UsageError
from textcode.plugin.component import Component
from textcode.registry import components, kind_of, plugin_name
from textcode.session import current
from textcode.storage.files import FileFormat, output_file
from textcode.storage.state import State, put_together, take_apart
from textcode.version import VERSION

FORMAT_VERSION = 2
HEADER = "textcode"
# A zip file names its first member at offset 30, so even a truncated model is recognised.
MODEL_FILE = FileFormat("a textcode model", rb".{30}textcode\.npy")
_DAMAGE = (
    *(zipfile.BadZipFile, zlib.error, EOFError, OSError, NotImplementedError, RuntimeError),
    *(ValueError, TypeError, LookupError, AttributeError, MemoryError),
)


def is_model_file(path: Path) -> bool:
    return path.is_file() and (MODEL_FILE.fits(path) or path.suffix.lower() in (".npz", ".model"))


def write_model(
    path: Path, model: Component, tokenizer: Component, training: Mapping[str, Any], state: State
) -> None:
    header, arrays = take_apart(
        {
            "format": FORMAT_VERSION,
            "textcode": VERSION,
            "model": model.description(),
            "tokenizer": tokenizer.description(),
            "plugins": {
                f"{each.kind} {each.name}": plugin_name(type(each))
                for each in _with_parts(model, tokenizer)
            },
            "training": dict(training),
            "state": state,
        }
    )
    members: dict[str, Any] = {HEADER: np.frombuffer(header, np.uint8)}
    members |= {str(number): array for number, array in enumerate(arrays)}
    with output_file(path, MODEL_FILE) as file:
        np.savez(file, **members)


def _with_parts(*values: Any) -> list[Component]:
    """The components among `values`, and those that their options hold."""
    found: list[Component] = []
    for value in values:
        if isinstance(value, Component):
            found += [value, *_with_parts(*vars(value).values())]
        elif isinstance(value, tuple):
            found += _with_parts(*value)
    return found


@contextmanager
def read_model(path: Path) -> Iterator[State]:
    """The header, with its arrays and components. What trips over them shows the file damaged."""
    if not path.is_file():
        raise TextcodeError(f"There is no model file {path}", "Make one with `textcode train`.")
    current().inputs.add(path)
    try:
        with path.open("rb") as file, np.load(file, allow_pickle=False) as archive:
            outline = archive[HEADER].tobytes()
            _check_version(json.loads(outline), path)
            header = put_together(outline, lambda number: archive[str(number)])
        for part in ("model", "tokenizer"):
            header[part] = _component(header[part], header["plugins"], path)
        yield header
    except (*_DAMAGE, UsageError) as error:
        raise TextcodeError(
            f"{path} is damaged, or is not a textcode model",
            "Copy it again, or train it again with `textcode train`.",
        ) from error


def _check_version(header: dict[str, Any], path: Path) -> None:
    if header["format"] > FORMAT_VERSION:
        raise TextcodeError(
            f"{path} was saved by a newer textcode ({header.get('textcode')}, "
            f"format {header['format']})",
            "Upgrade textcode to open it.",
        )


def _component(value: Any, plugins: dict[str, str], path: Path) -> Any:
    """The component that a description names; any other option value is passed through."""
    if isinstance(value, list):
        return [_component(each, plugins, path) for each in value]
    if not isinstance(value, dict):
        return value
    label = f"{value['kind']} {value['name']}"
    known = {f"{kind_of(each)} {each.name}": each for each in components(Component)}
    if label not in known:
        raise TextcodeError(
            f"{path} needs the {label} from the plugin {plugins[label]}, which is not loaded",
            "Install that plugin, or name its file with --plugin.",
        )
    options = {name: _component(each, plugins, path) for name, each in value["options"].items()}
    return known[label](**{**known[label].former_options, **options})
