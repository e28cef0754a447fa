"""Options are declared once, as annotated dataclass fields; this reads and checks them."""

from __future__ import annotations

import dataclasses
import math
import numbers
import os
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin, get_type_hints

from textcode.errors import UsageError, nearest_names
from textcode.registry import find

REQUIRED: Any = dataclasses.MISSING


@dataclass(frozen=True)
class Option:
    """Marks a field as `--an-option`: `words: Annotated[int, Option("How many.", min=1)] = 100`."""

    help: str
    min: float | None = None
    max: float | None = None
    metavar: str | None = None
    # For a field that holds a component: leave it its defaults, and offer none of its options.
    defaults_only: bool = dataclasses.field(default=False, kw_only=True)


@dataclass(frozen=True)
class Argument(Option):
    """Marks a field as positional. With `many`, a corpus or source takes several paths."""

    many: bool = False


def named(*names: str) -> Any:
    """The default of a field that holds components: `measure: ... = named("codes")`."""
    return names[0] if len(names) == 1 else names


@dataclass(frozen=True)
class Parameter:
    """One declared field, taken apart."""

    name: str
    option: Option
    # What one value may be: plain types, `Literal`s, Corpus, Source or kinds of component.
    types: tuple[Any, ...]
    default: Any = REQUIRED
    optional: bool = False
    repeated: bool = False

    @property
    def positional(self) -> bool:
        return isinstance(self.option, Argument)

    @property
    def flag(self) -> str:
        """The parameter as a user of the command line knows it."""
        if self.positional:
            return self.option.metavar or ("PATH" if self.name == "paths" else self.name.upper())
        return "--" + self.name.replace("_", "-")

    @property
    def kinds(self) -> tuple[Any, ...]:
        """The kinds of component that the value names, if it names one."""
        return tuple(each for each in self.types if hasattr(each, "kind"))

    @property
    def choices(self) -> tuple[Any, ...]:
        literals = (each for each in self.types if get_origin(each) is Literal)
        return tuple(choice for literal in literals for choice in get_args(literal))

    def values(self, value: Any) -> tuple[Any, ...]:
        """A value as the items in it: none, one, or several for a repeatable option."""
        if value is None:
            return ()
        several = isinstance(value, Iterable) and not isinstance(value, str | Mapping)
        return tuple(value) if self.repeated and several else (value,)

    def checked(self, value: Any) -> Any:
        """The value in its declared type, or a UsageError that says what is allowed."""
        if self.repeated and not (value is None and self.optional):
            return tuple(self._one(each) for each in self.values(value))
        return None if value is None and self.optional else self._one(value)

    def stand_in(self, value: Any) -> Any:
        """The component for a value that is no name, as a model's file is; or else the value."""
        return next(filter(None, (kind.standing_for(value) for kind in self.kinds)), value)

    def _one(self, value: Any) -> Any:
        for choice in self.choices:
            if isinstance(value, str | int) and str(value) == str(choice):
                return choice
        value = self.stand_in(value)
        if self.kinds and isinstance(value, str):
            return find(self.kinds, value)()
        if isinstance(value, numbers.Real) and not isinstance(value, bool):
            if int in self.types and isinstance(value, numbers.Integral):
                return self._in_range(int(value))
            if float in self.types:
                return self._in_range(float(value))
        # The command line passes text, so that components may share a name but not a type.
        for number in (int, float):
            if number in self.types and isinstance(value, str):
                with suppress(ValueError):
                    return self._in_range(number(value))
        if Path in self.types and isinstance(value, str | os.PathLike):
            return Path(value).expanduser()
        classes = tuple(each for each in self.types if isinstance(each, type) and each is not int)
        if isinstance(value, classes):
            return value
        names = {int: "a whole number", float: "a number", str: "text", bool: "True or False"}
        wanted = [names.get(each, f"a {each.__name__}") for each in self.types if _is_class(each)]
        words = [str(choice) for choice in self.choices]
        remedy = (
            f"Give {' or '.join(words + wanted)}." if wanted else nearest_names(str(value), words)
        )
        raise UsageError(f"{self.flag} cannot be {value!r}", remedy)

    def _in_range(self, value: float) -> float:
        low, high = self.option.min, self.option.max
        if not math.isfinite(value):
            raise UsageError(f"{self.flag} cannot be {value}", "Give a finite number.")
        if low is not None and value < low:
            raise UsageError(f"{self.flag} cannot be {value}", f"Give at least {low:,}.")
        if high is not None and value > high:
            raise UsageError(f"{self.flag} cannot be {value}", f"Give at most {high:,}.")
        return value


def _is_class(annotation: Any) -> bool:
    return isinstance(annotation, type)


def _alternatives(annotation: Any) -> tuple[Any, ...]:
    return get_args(annotation) if get_origin(annotation) in (Union, UnionType) else (annotation,)


def _parameters(declaration: type) -> tuple[Parameter, ...]:
    """The options of a dataclass, in the order declared."""
    fields = dataclasses.fields(declaration) if dataclasses.is_dataclass(declaration) else ()
    inherited: dict[Any, Parameter] = {}
    for base in filter(dataclasses.is_dataclass, declaration.__bases__):
        inherited.update(zip(dataclasses.fields(base), parameters(base), strict=True))
    # Working out annotations is slow, and every command starts by reading every declaration.
    own = [field for field in fields if field not in inherited]
    hints = get_type_hints(declaration, include_extras=True) if own else {}
    return tuple(
        inherited.get(field) or _parameter(declaration, field, hints[field.name])
        for field in fields
    )


parameters: Callable[[type], tuple[Parameter, ...]] = cache(_parameters)


def _parameter(declaration: type, field: dataclasses.Field[Any], hint: Any) -> Parameter:
    annotation, *marks = get_args(hint) if get_origin(hint) is Annotated else (hint,)
    option = next((mark for mark in marks if isinstance(mark, Option)), None)
    if option is None:
        raise TypeError(
            f'{declaration.__name__}.{field.name} must be declared Annotated[type, Option("help")]'
        )
    types = tuple(each for each in _alternatives(annotation) if each is not NoneType)
    repeated = get_origin(types[0]) is tuple
    return Parameter(
        field.name,
        option,
        _alternatives(get_args(types[0])[0]) if repeated else types,
        field.default_factory() if callable(field.default_factory) else field.default,
        optional=NoneType in _alternatives(annotation),
        repeated=repeated,
    )


class Options:
    """A frozen dataclass whose fields are checked against their declarations when it is made."""

    def __post_init__(self) -> None:
        for parameter in parameters(type(self)):
            value = parameter.checked(getattr(self, parameter.name))
            object.__setattr__(self, parameter.name, value)
