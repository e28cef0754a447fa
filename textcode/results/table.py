"""A table of a result: named columns that iterate as dicts."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from textcode.errors import TextcodeError

_ROWS_AT_ONCE = 65536


def plain_data(value: Any) -> Any:
    """A value as JSON holds it: no NumPy types, and None for NaN."""
    if isinstance(value, np.ndarray | np.generic):
        value = value.tolist()
    if isinstance(value, float):
        return value if math.isfinite(value) else None
    if isinstance(value, Mapping):
        return {str(key): plain_data(each) for key, each in value.items()}
    if isinstance(value, list | tuple):
        return [plain_data(each) for each in value]
    return value


@dataclass(frozen=True, eq=False)
class Table:
    """Columns of equal length, as lists or arrays. The other fields only affect the display."""

    columns: Mapping[str, Any]
    title: str = ""
    # The columns that fit a terminal; by default, all.
    show: Sequence[str] = ()
    # How many rows a terminal gets unless `--table` asks for this table.
    limit: int = 20
    # A format specification for a column's numbers, such as ".1%".
    formats: Mapping[str, str] = field(default_factory=dict)
    # In a concordance, the column to line up. Those beside it are cut to fit, and never wrap.
    keyword: str = ""
    # Whether the columns are named after users' words, whose underscores are no spaces.
    verbatim: bool = False
    # How many rows an HTML report gets.
    report_limit: int = 5000

    def __post_init__(self) -> None:
        if len({len(column) for column in self.columns.values()}) > 1:
            raise ValueError(f"the columns {', '.join(self.columns)} differ in length")

    @classmethod
    def of_rows(cls, names: Sequence[str], rows: Iterable[Sequence[Any]], **display: Any) -> Table:
        columns = list(zip(*rows, strict=True)) or [()] * len(names)
        return cls(dict(zip(names, columns, strict=True)), **display)

    def __len__(self) -> int:
        return len(next(iter(self.columns.values()), ()))

    def rows(self, start: int = 0, stop: int | None = None) -> Iterator[tuple[Any, ...]]:
        """The rows as tuples of plain values."""
        stop = len(self) if stop is None else min(stop, len(self))
        for first in range(start, stop, _ROWS_AT_ONCE):
            span = slice(first, min(first + _ROWS_AT_ONCE, stop))
            yield from zip(*(_plain(column[span]) for column in self.columns.values()), strict=True)

    def __iter__(self) -> Iterator[dict[str, Any]]:
        return (dict(zip(self.columns, row, strict=True)) for row in self.rows())

    def __getitem__(self, key: int | slice | str) -> Any:
        """A row by its number, a list of rows by a slice, or a column by its name."""
        if isinstance(key, str):
            return _plain(self.columns[key])
        if isinstance(key, slice):
            return [self[index] for index in range(len(self))[key]]
        return {name: plain_data(column[key]) for name, column in self.columns.items()}

    def __repr__(self) -> str:
        return f"<Table of {len(self):,} rows: {', '.join(self.columns)}>"

    def cell(self, column: str, value: Any) -> str:
        """A value as people read it."""
        if value is None:
            return ""
        if isinstance(value, bool):
            return "yes" if value else "no"
        if isinstance(value, list):
            return ", ".join(self.cell(column, each) for each in value)
        if isinstance(value, int | float):
            usual = "," if isinstance(value, int) else ".3f" if abs(value) < 1000 else ",.0f"
            return format(value, self.formats.get(column, usual))
        return str(value)

    def heading(self, column: str) -> str:
        return column if self.verbatim else column.replace("_", " ")

    def context(self) -> tuple[str, ...]:
        """The columns before and after the keyword, if there is one."""
        if not self.keyword:
            return ()
        names = list(self.columns)
        return names[names.index(self.keyword) - 1], names[names.index(self.keyword) + 1]

    def to_pandas(self) -> Any:
        """The table as a DataFrame."""
        try:
            import pandas
        except ImportError as error:
            raise TextcodeError("pandas is not installed", "Run `pip install pandas`.") from error
        return pandas.DataFrame({name: self[name] for name in self.columns})

    def _repr_html_(self) -> str:
        from textcode.results.markup import shown_table, template

        return template("table.html").render(table=shown_table("table", self, self.limit))


def _plain(column: Any) -> list[Any]:
    if isinstance(column, np.ndarray):
        if column.dtype.kind in "biuU" or (column.dtype.kind == "f" and np.isfinite(column).all()):
            return list(column.tolist())
        column = column.tolist()
    return [each if type(each) in (str, int) else plain_data(each) for each in column]
