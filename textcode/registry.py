"""Finds plugins through pluggy, and looks components up by kind and name."""

from __future__ import annotations

import inspect
import os
import sys
import traceback
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Sequence
from contextlib import redirect_stdout
from dataclasses import dataclass, field
from functools import cache, partial
from importlib import invalidate_caches
from importlib.metadata import EntryPoint, entry_points
from itertools import chain
from pathlib import Path
from types import ModuleType
from typing import Any, ClassVar, TypeVar

import pluggy

from textcode.errors import TextcodeError, UsageError, nearest_names
from textcode.imported_code import fingerprint, imported_code, is_installed

API_VERSION = 1
BUILT_IN = "textcode"
_HOOK = "textcode_components"
_added_folders: list[str] = []
# The fingerprint of each module that a one-file plugin has imported.
_imported: dict[str, str] = {}


class Registered(ABC):
    """What the registry knows of a component. The rest is above it, since options name others."""

    kind: ClassVar[str]
    name: ClassVar[str]

    @classmethod
    def summary(cls) -> str:
        """The docstring's first paragraph."""
        return " ".join(inspect.cleandoc(cls.__doc__ or "").partition("\n\n")[0].split())

    @classmethod
    @abstractmethod
    def _fault(cls) -> str | None:
        """What is wrong with the class's declaration, if anything."""


Kind = TypeVar("Kind", bound=Registered)


def kind_of(declared: type) -> str:
    """A component's kind, even if it is an analysis with an option of its own called `kind`."""
    return next((vars(each)["kind"] for each in declared.__mro__[::-1] if "kind" in vars(each)), "")


def declaration_fault(declared: object) -> str | None:
    """Why this cannot be used as a component, if it cannot."""
    if not isinstance(declared, type):
        return "the hook must return classes, and this is an instance or another value"
    if not issubclass(declared, Registered) or not kind_of(declared):
        return "it is a subclass of none of the kinds of component, such as Reader or Measure"
    return declared._fault()


class _Hooks:
    @pluggy.HookspecMarker("textcode")
    def textcode_components(self) -> Iterable[type[Registered]]:  # type: ignore[empty-body]
        """The component classes that a plugin offers."""


@dataclass(frozen=True)
class Plugin:
    name: str
    version: str
    # The module that has the hook.
    module: str
    # Set for a one-file plugin.
    file: Path | None = None
    # The modules that it imports and that are not installed, such as those beside it.
    imports: tuple[str, ...] = ()


class _UnfitError(Exception):
    """A plugin that imports, but does not speak this host's protocol."""


@dataclass
class Registry:
    plugins: dict[type[Registered], Plugin] = field(default_factory=dict)
    # For each plugin tried, a sentence on each thing that could not be loaded.
    faults: dict[Plugin, list[str]] = field(default_factory=dict)

    @property
    def problems(self) -> list[str]:
        return [fault for faults in self.faults.values() for fault in faults]

    def load(self, plugin: Plugin, importer: Callable[[], object]) -> None:
        """Add a plugin's components. Whatever is wrong with it is noted, and stops nothing else."""
        faults = self.faults[plugin] = []
        try:
            with redirect_stdout(sys.stderr):  # A stray print must not spoil JSON or CSV.
                offered = _offered(importer())
        except (Exception, SystemExit) as error:
            cause = str(error) if isinstance(error, _UnfitError) else described(error)
            if found := _culprit(error, {plugin.module.partition(".")[0]: plugin}):
                cause += f" ({found[1]})"
            part = f" ({plugin.module})" if plugin.name == BUILT_IN else ""
            faults.append(f"The plugin {plugin.name}{part} was not loaded: {cause}.")
            return
        for each in offered:
            if fault := declaration_fault(each) or self._clash(each):
                label = getattr(each, "__name__", type(each).__name__)
                faults.append(f"{label} of the plugin {plugin.name} was not loaded: {fault}.")
            else:
                self.plugins.setdefault(each, plugin)

    def _clash(self, new: type[Registered]) -> str | None:
        for old, owner in self.plugins.items():
            if old.name == new.name and old is not new:
                kinds = {kind_of(old), kind_of(new)}
                # --method takes a measure or a classifier, so the two share their names.
                if len(kinds) == 1 or kinds == {"measure", "classifier"}:
                    return f"the {kind_of(old)} name {new.name!r} is already in use by {owner.name}"
        return None

    def remove(self, plugin: Plugin) -> None:
        del self.faults[plugin]
        self.plugins = {each: owner for each, owner in self.plugins.items() if owner != plugin}


def _offered(module: object) -> list[Any]:
    wanted = getattr(module, "TEXTCODE_API", API_VERSION)
    if wanted != API_VERSION:
        raise _UnfitError(
            f"it wants version {wanted!r} of the plugin API, and this textcode has {API_VERSION}"
        )
    manager = pluggy.PluginManager("textcode")
    manager.add_hookspecs(_Hooks)
    manager.register(module)
    marked = [name for name in dir(module) if manager.parse_hookimpl_opts(module, name) is not None]
    if misspelt := [name for name in marked if name != _HOOK]:
        raise _UnfitError(f"its hook is spelt {misspelt[0]}, and must be {_HOOK}")
    if not marked:
        raise _UnfitError(f"it has no function {_HOOK} marked @hookimpl")
    returned = manager.hook.textcode_components()
    if not returned or not isinstance(returned[0], Iterable):
        raise _UnfitError(f"{_HOOK} must return a list of classes")
    return list(returned[0])


def described(error: BaseException) -> str:
    """An exception on one line."""
    return " ".join(f"{type(error).__name__}: {error}".split()).rstrip(".: ")


@cache
def registry() -> Registry:
    """The plugins of this process: those installed, and any files loaded since."""
    found = Registry()
    # Reading a package's metadata is slow, and one package may have several entry points.
    metadata: Callable[[Any], Any] = cache(lambda package: package.metadata if package else {})
    points: list[tuple[Plugin, EntryPoint]] = []
    for point in entry_points(group="textcode"):
        about = metadata(point.dist)
        plugin = Plugin(about.get("Name", point.name), about.get("Version", ""), point.module)
        points.append((plugin, point))
    # Built-ins first, so that no plugin takes their names, and then in an order that never varies.
    points.sort(key=lambda pair: (pair[0].name != BUILT_IN, pair[0].name))
    # One at a time, since pluggy's own loader stops at the first plugin that fails.
    for plugin, point in points:
        found.load(plugin, point.load)
    return found


def load_file(path: str | os.PathLike[str]) -> Plugin:
    """Load a one-file plugin, in place of any earlier version of the same file."""
    file = Path(path).expanduser()
    if file.suffix.lower() != ".py":
        raise UsageError(
            f"--plugin takes a .py file, and not {path}", "Install a package with pip instead."
        )
    try:
        source = file.read_bytes()
    except OSError as error:
        raise TextcodeError(
            f"Cannot read the plugin {path}: {error.strerror}", "Check the path."
        ) from error
    file, found = file.resolve(), registry()
    _search_in(str(file.parent))
    own = {
        n: files for n, files in imported_code([file]).items() if not all(map(is_installed, files))
    }
    # With the code in the module's name, an edited plugin shares nothing cached with the old one.
    version = fingerprint([file, *chain.from_iterable(own.values())])[:16]
    plugin = Plugin(Path(path).name, version, f"_textcode_plugin_{version}", file, tuple(own))
    if plugin not in found.plugins.values():
        for earlier in [each for each in found.faults if each.file == file]:
            found.remove(earlier)
        _forget_outdated({name: fingerprint(files) for name, files in own.items()})
        found.load(plugin, partial(_run_module, plugin, source))
    return plugin


def _search_in(folder: str) -> None:
    """A plugin's folder comes after the libraries, which it must not hide, and before others'."""
    if folder in _added_folders or folder not in sys.path:
        _added_folders[:] = dict.fromkeys([folder, *_added_folders])
        sys.path[:] = [each for each in sys.path if each not in _added_folders] + _added_folders
    invalidate_caches()


def _forget_outdated(modules: dict[str, str]) -> None:
    """What a plugin imports may have been edited, or be a namesake of another plugin's module."""
    known = modules.keys() & _imported.keys()
    if any(modules[name] != _imported[name] for name in known):
        for name in [name for name in sys.modules if name.partition(".")[0] in known]:
            del sys.modules[name]
    _imported.update(modules)


def _run_module(plugin: Plugin, source: bytes) -> ModuleType:
    module = sys.modules[plugin.module] = ModuleType(plugin.module)
    module.__file__ = str(plugin.file)
    # Python would trust its bytecode after an edit within the second that keeps the file's size.
    usual, sys.dont_write_bytecode = sys.dont_write_bytecode, True
    try:
        exec(compile(source, module.__file__, "exec", dont_inherit=True), vars(module))
    finally:
        sys.dont_write_bytecode = usual
    return module


def components(kind: type[Kind]) -> list[type[Kind]]:
    """Every component of a kind."""
    return [each for each in registry().plugins if issubclass(each, kind)]


def find(kinds: Sequence[type[Kind]], name: str) -> type[Kind]:
    """The component with this name, among those of these kinds."""
    known = {each.name: each for kind in reversed(kinds) for each in components(kind)}
    if name not in known:
        wanted = " or ".join(kind.kind for kind in kinds).replace("analysis", "command")
        # The name may belong to a plugin that is broken.
        remedy = " ".join([nearest_names(name, known), *registry().problems])
        raise UsageError(f"There is no {wanted} {name!r}", remedy)
    return known[name]


def plugin_name(component: type[Registered]) -> str:
    plugin = registry().plugins.get(component)
    return plugin.name if plugin else component.__module__


def plugin_version(component: type[Registered]) -> str:
    plugin = registry().plugins.get(component)
    return plugin.version if plugin else ""


def _culprit(error: BaseException, packages: dict[str, Plugin]) -> tuple[Plugin, str] | None:
    """The innermost line of a traceback that lies in one of these packages, and whose it is."""
    for frame, line in reversed(list(traceback.walk_tb(error.__traceback__))):
        if owner := packages.get(frame.f_globals.get("__name__", "").partition(".")[0]):
            return owner, f"{Path(frame.f_code.co_filename).name}, line {line}"
    return None


def blame(error: BaseException, in_use: Iterable[Registered]) -> TextcodeError | None:
    """An unforeseen error in words that name the outside plugin behind it, if there is one."""
    outside = {each: owner for each, owner in registry().plugins.items() if owner.name != BUILT_IN}
    packages = {
        module.partition(".")[0]: owner
        for each, owner in outside.items()
        for module in (owner.module, each.__module__)
        if not module.startswith(("textcode.", "textcode_plugins."))
    }
    remedy = "Tell the plugin's author; --debug shows the traceback."
    if found := _culprit(error, packages):
        plugin, place = found
        return TextcodeError(
            f"The plugin {plugin.name} failed: {described(error)} ({place})", remedy
        )
    # The host may have tripped over something that a plugin returned.
    for each in in_use:
        if owner := outside.get(type(each)):
            return TextcodeError(
                f"The {each.name} {kind_of(type(each))} of the plugin {owner.name} was in use "
                f"when this failed: {described(error)}",
                remedy,
            )
    return None
