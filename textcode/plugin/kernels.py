"""Compiles numba kernels, with a disk cache that cannot go stale or stop a run.

Importing this module imports numba, so import a module of kernels only where it is used.
"""

from __future__ import annotations

import hashlib
import inspect
from collections.abc import Callable, Iterator
from contextlib import suppress
from enum import Enum, EnumMeta
from functools import cache
from pathlib import Path
from types import CodeType, FunctionType, ModuleType
from typing import Any, TypeVar, cast, overload

import numba
import numpy as np
from numba.core.caching import FunctionCache
from numba.core.runtime import rtsys

from textcode.session import current

Function = TypeVar("Function", bound=Callable[..., Any])
_PLAIN = (int, float, complex, str, bytes, np.generic, np.dtype, Enum, type)
_LIBRARIES = ("math", "numba", "numpy", "llvmlite")


@overload
def kernel(function: Function, /) -> Function: ...
@overload
def kernel(**options: Any) -> Callable[[Function], Function]: ...
def kernel(function: Any = None, /, **options: Any) -> Any:
    """`numba.njit` with the GIL released, NumPy's division rules and a safe disk cache."""

    def compile_lazily(python: Function) -> Function:
        dispatcher = numba.njit(**{"nogil": True, "error_model": "numpy", **options})(python)
        # With no writable folder numba raises, and the kernel is compiled on every run.
        with suppress(RuntimeError):
            dispatcher._cache = _KernelCache(python)
        return cast(Function, dispatcher)

    return compile_lazily(function) if function else compile_lazily


class _KernelCache(FunctionCache):  # type: ignore[misc]
    def _index_key(self, signature: Any, codegen: Any) -> Any:
        # numba watches only the kernel's own file, not the kernels and constants that it imports.
        sources = sorted(set(_dependencies(self._py_func, set())))
        return (*super()._index_key(signature, codegen), tuple(sources))

    def load_overload(self, signature: Any, context: Any) -> Any:
        # numba would first import all that compiling needs, SciPy included, which takes 0.2 s.
        # Compiled code needs only the runtime and the symbols that `hashing` registers.
        import numba.cpython.hashing  # noqa: F401

        rtsys.initialize(context)
        try:
            compiled = self._load_overload(signature, context)
        except Exception:  # A truncated index fails in whichever way unpickling does.
            compiled = None
            with suppress(OSError):
                self.flush()
        if compiled is None:
            current().reporter.notice("Compiling for this processor; later runs start at once.")
        return compiled

    def save_overload(self, signature: Any, compiled: Any) -> None:
        with suppress(OSError):
            super().save_overload(signature, compiled)


def _dependencies(function: Any, seen: set[Any]) -> Iterator[str]:
    """A digest of each file that defines a kernel or one that it calls, and of their constants."""
    seen.add(function)
    yield _file_digest(function.__code__.co_filename)
    names = sorted(set(_names(function.__code__)))
    scopes = [function.__globals__]
    for scope in scopes:
        for name in filter(scope.__contains__, names):
            used = scope[name]
            python = inspect.unwrap(used) if callable(used) else used
            if isinstance(used, ModuleType):  # as in `limits.LONGEST`
                library = used.__name__.partition(".")[0] in _LIBRARIES
                if not library and not any(vars(used) is each for each in scopes):
                    scopes.append(vars(used))
            elif isinstance(python, FunctionType):
                if python not in seen:
                    yield from _dependencies(python, seen)
            else:
                yield f"{name} {_frozen(used)}"


def _frozen(constant: Any) -> str:
    """A global's value, which numba builds into the compiled code."""
    if isinstance(constant, np.ndarray):
        return f"{constant.dtype}{constant.shape}{hashlib.sha256(constant.tobytes()).hexdigest()}"
    if isinstance(constant, tuple):
        return repr([_frozen(each) for each in constant])
    if isinstance(constant, EnumMeta):
        return repr(list(constant))
    return repr(constant) if isinstance(constant, _PLAIN) else ""


def _names(code: CodeType) -> Iterator[str]:
    yield from code.co_names
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _names(constant)


@cache
def _file_digest(path: str) -> str:
    file = Path(path)
    return hashlib.sha256(file.read_bytes()).hexdigest() if file.is_file() else ""
