"""The kinds of component, and what a class must declare to be one."""

from __future__ import annotations

import inspect
import re
from typing import Any

from textcode.plugin.analysis import Analysis
from textcode.plugin.classifier import Classifier
from textcode.plugin.measure import Measure
from textcode.plugin.model import Model
from textcode.plugin.options import REQUIRED, parameters
from textcode.plugin.reader import Reader
from textcode.plugin.tokenizer import Tokenizer

KINDS: dict[str, Any] = {
    each.kind: each for each in (Reader, Tokenizer, Model, Measure, Classifier, Analysis)
}
# Every command has these, for running and for output.
RESERVED_OPTIONS = frozenset(
    {"seed", "jobs", "scheduler", "no_cache", "plugin", "help"}
    | {"format", "table", "output", "chart", "quiet", "debug"}
)


def kind_of(declared: type) -> str:
    """A component's kind, even if it is an analysis with an option of its own called `kind`."""
    return next(name for name, kind in KINDS.items() if issubclass(declared, kind))


def declaration_fault(declared: Any) -> str | None:
    """Why this cannot be used as a component, if it cannot."""
    if not isinstance(declared, type):
        return "the hook must return classes, and this is an instance or another value"
    if not issubclass(declared, tuple(KINDS.values())):
        return f"it is a subclass of none of {', '.join(k.__name__ for k in KINDS.values())}"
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
        if option.name == "name" or (option.name == "kind" and not issubclass(declared, Analysis)):
            return f"its option {option.name!r} would hide the component's own {option.name}"
        if issubclass(declared, Reader) and option.default is REQUIRED:
            return f"its option {option.name!r} needs a default, as every command builds it"
    return None
