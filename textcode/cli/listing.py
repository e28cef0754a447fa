"""The commands as `textcode --help` lists them, kept so that it need not import every plugin."""

import hashlib
import json
import os
import sys
import zlib
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from textcode.storage.cache_folder import cache_folder, make_private


class Listed(NamedTuple):
    name: str
    topic: str
    summary: str


def listed_commands() -> list[Listed]:
    if "textcode.registry" in sys.modules:  # Loaded already, perhaps with a one-file plugin.
        return _from_plugins()
    installation = hashlib.sha256(ascii([__file__, sys.path]).encode()).hexdigest()
    path = cache_folder() / f"commands-{installation}.entry"
    # Compressed for the sake of zlib's checksum.
    with suppress(OSError, zlib.error):
        stamps, rows = json.loads(zlib.decompress(path.read_bytes()))
        if _stamps(stamps) == stamps:
            return [Listed(*row) for row in rows]
    commands = _from_plugins()
    with suppress(OSError):
        _keep(commands, path)
    return commands


def _from_plugins() -> list[Listed]:
    from textcode.plugin import Analysis, components

    return [Listed(each.name, each.topic, each.summary()) for each in components(Analysis)]


def _keep(commands: list[Listed], path: Path) -> None:
    from textcode.registry import registry
    from textcode.storage.files import atomically

    if registry().problems:  # A broken plugin must be named every time.
        return
    modules = [plugin.module for plugin in registry().faults]
    modules += [component.__module__ for component in registry().plugins]
    packages = {"textcode", *(module.partition(".")[0] for module in modules)}
    files = [
        getattr(module, "__file__", None) or ""
        for name, module in sys.modules.items()
        if name.partition(".")[0] in packages
    ]
    # Installing or removing a package changes its folder on the path.
    stamps = _stamps([*sys.path, *files])
    make_private(path.parent)
    with atomically(path, durable=False) as file:
        file.write(zlib.compress(json.dumps([stamps, commands]).encode()))


def _stamps(paths: Iterable[str]) -> dict[str, list[int]]:
    stamps: dict[str, list[int]] = {path: [] for path in paths}
    for path, stamp in stamps.items():
        with suppress(OSError):
            status = os.stat(path)  # noqa: PTH116
            stamp += status.st_mtime_ns, status.st_ctime_ns, status.st_size
    return stamps
