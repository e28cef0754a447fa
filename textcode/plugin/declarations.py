"""What a class must declare to be a component."""

from __future__ import annotations

import inspect
import re

from textcode.plugin.options import REQUIRED, parameters
from textcode.registry import kind_of

# Every command has these, for running and for output.
RESERVED_OPTIONS = frozenset(
    {"seed", "jobs", "scheduler", "no_cache", "plugin", "help"}
    | {"format", "table", "output", "chart", "no_caption", "quiet", "debug"}
)


def fault_in(declared: type) -> str | None:
    """Why a subclass of one of the kinds cannot be used, if it cannot."""
    name = getattr(declared, "name", None)
    if not isinstance(name, str) or not re.fullmatch(r"\w[\w.-]*", name):
        return 'it needs a name without spaces, such as name = "my-method"'
    if inspect.isabstract(declared):
        return f"it does not define {', '.join(sorted(vars(declared)['__abstractmethods__']))}"
    fields = getattr(declared, "__dataclass_fields__", {})
    annotated = inspect.get_annotations(declared).items()
    lost = any("Annotated[" in str(hint) and field not in fields for field, hint in annotated)
    if lost or declared.__hash__ is None:
        return "it must be decorated with @dataclass(frozen=True)"
    try:
        options = parameters(declared)
    except (TypeError, NameError) as error:
        return str(error)
    for option in options:
        if option.name in RESERVED_OPTIONS:
            return f"its option {option.name!r} is one that every command has already"
        if option.name == "name" or (option.name == "kind" and kind_of(declared) != "analysis"):
            return f"its option {option.name!r} would hide the component's own {option.name}"
        if kind_of(declared) == "reader" and option.default is REQUIRED:
            return f"its option {option.name!r} needs a default, as every command builds it"
    return None
