"""A model file is one `.npz`: a JSON header called `textcode`, then numbered arrays."""

from __future__ import annotations

import json
import zipfile
import zlib
from pathlib import Path
from typing import Any

import numpy as np

import textcode
from textcode.errors import TextcodeError, UsageError
from textcode.plugin.component import Component
from textcode.plugin.declarations import KINDS
from textcode.plugin.model import Model, Trained
from textcode.plugin.tokenizer import Tokenizer
from textcode.registry import find, plugin_name
from textcode.session import current
from textcode.storage.files import output_file
from textcode.storage.state import put_together, take_apart

FORMAT_VERSION = 1
HEADER = "textcode"
# A zip file names its first member at this offset, so even a truncated model is recognised.
_FIRST_NAME = 30
_DAMAGE = (
    *(zipfile.BadZipFile, zlib.error, EOFError, OSError, NotImplementedError, RuntimeError),
    *(ValueError, TypeError, LookupError, AttributeError, MemoryError),
)


def is_model_file(path: Path) -> bool:
    if not path.is_file():
        return False
    try:
        with path.open("rb") as file:
            head = file.read(64)
    except OSError:
        return False
    ours = head[_FIRST_NAME:].startswith(f"{HEADER}.npy".encode())
    return ours or path.suffix.lower() in (".npz", ".model")


def save_model(trained: Trained, path: Path) -> None:
    header, arrays = take_apart(
        {
            "format": FORMAT_VERSION,
            "textcode": textcode.__version__,
            "model": trained.model.description(),
            "tokenizer": trained.tokenizer.description(),
            "plugins": {
                f"{each.kind} {each.name}": plugin_name(type(each))
                for each in _with_parts(trained.model, trained.tokenizer)
            },
            "training": dict(trained.training),
            "state": trained.state,
        }
    )
    members: dict[str, Any] = {HEADER: np.frombuffer(header, np.uint8)}
    members |= {str(number): array for number, array in enumerate(arrays)}
    with output_file(path) as file:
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


def load_model(path: Path) -> Trained:
    if not path.is_file():
        raise TextcodeError(f"There is no model file {path}", "Make one with `textcode train`.")
    current().inputs.add(path)
    try:
        with path.open("rb") as file, np.load(file, allow_pickle=False) as archive:
            outline = archive[HEADER].tobytes()
            _check_version(json.loads(outline), path)
            header = put_together(outline, lambda number: archive[str(number)])
        model = _component(header["model"], header["plugins"], path)
        tokenizer = _component(header["tokenizer"], header["plugins"], path)
        if not isinstance(model, Model) or not isinstance(tokenizer, Tokenizer):
            raise TypeError("the header names no model")
        return model.assemble(header["state"], tokenizer, header["training"])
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
    try:
        declaration = find((KINDS[value["kind"]],), value["name"])
    except UsageError as error:
        raise TextcodeError(
            f"{path} needs the {label} from the plugin {plugins[label]}, which is not loaded",
            "Install that plugin, or name its file with --plugin.",
        ) from error
    options = {name: _component(each, plugins, path) for name, each in value["options"].items()}
    return declaration(**options)
