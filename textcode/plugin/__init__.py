"""All that a plugin imports. `textcode.plugin.kernels` is apart, because it imports numba."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from textcode.plugin.public import *  # noqa: F403


def __getattr__(name: str) -> Any:
    # Deferred, because the host's own modules import the kinds from this package.
    public = import_module("textcode.plugin.public")
    if name != "__all__" and name not in public.__all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(public, name)
