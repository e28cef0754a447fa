"""What a result holds, which is all that a renderer knows of it."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, nullcontext
from functools import partial
from typing import Any, Generic, TypeVar

from textcode.errors import UsageError, nearest_names
from textcode.results.charts import Chart
from textcode.results.shading import ShadedText
from textcode.results.table import Table, plain_data

Part = TypeVar("Part")


class Parts(Mapping[str, Part], Generic[Part]):
    """Tables or charts by name. One given as a function is built when it is first asked for."""

    def __init__(self, parts: Mapping[str, Part | Callable[[], Part]], owner: Contents) -> None:
        self._parts: dict[str, Any] = dict(parts)
        self._owner = owner

    def __getitem__(self, name: str) -> Part:
        if callable(self._parts[name]):
            with self._owner.resumed():
                self._parts[name] = self._parts[name]()
        part: Part = self._parts[name]
        return part

    def __contains__(self, name: object) -> bool:
        return name in self._parts

    def __iter__(self) -> Iterator[str]:
        return iter(self._parts)

    def __len__(self) -> int:
        return len(self._parts)

    def __repr__(self) -> str:
        return f"<{', '.join(self)}>"

    def choose(self, name: str | None, kind: str) -> str:
        """The name that a user gave, checked; by default, the first."""
        if not self:
            raise UsageError(f"This result has no {kind}", "Ask for JSON instead.")
        if name is not None and name not in self:
            raise UsageError(f"This result has no {kind} {name!r}", nearest_names(name, self))
        return name or next(iter(self))


class Contents:
    """An answer in one plain sentence, with the figures, tables and charts behind it.

    The first table and the first chart are the main ones. `show` lists what a terminal gets, in
    order: a table's name, or "chart:" and a chart's name; by default, the main table. `method`
    is a paragraph that can be cited. `highlights` are the few figures that open a report, each
    under a label and written out for a reader. `settings` ends every figure's caption.
    `shaded` gives running text, which only the HTML report asks for.

    The host fills in `question`, `provenance`, the run's cautions and, if empty, `settings`.
    """

    def __init__(
        self,
        answer: str,
        summary: Mapping[str, Any] | None = None,
        tables: Mapping[str, Table | Callable[[], Table]] | None = None,
        charts: Mapping[str, Chart | Callable[[], Chart]] | None = None,
        cautions: Sequence[str] = (),
        *,
        method: str = "",
        show: Sequence[str] | None = None,
        highlights: Mapping[str, str] | None = None,
        settings: str = "",
        shaded: Callable[[], Sequence[ShadedText]] = tuple,
    ) -> None:
        self.answer = answer
        self.summary: dict[str, Any] = plain_data(summary or {})
        self.tables: Parts[Table] = Parts(tables or {}, self)
        self.charts: Parts[Chart] = Parts(charts or {}, self)
        self.cautions = list(cautions)
        self.method = method
        self.show = list(self.tables)[:1] if show is None else list(show)
        self.highlights = dict(highlights or {})
        self.settings = settings
        self.shaded = shaded
        self.question = ""
        self.provenance: dict[str, Any] = {}
        # Puts back the run's seed and settings, for parts that are built after it has ended.
        self.resumed: Callable[[], AbstractContextManager[Any]] = nullcontext

    def caption(self, chart: Chart) -> str:
        """How to read a chart, and what it was made with."""
        return f"{chart.caption} {self.settings}".strip()

    def __getstate__(self) -> dict[str, Any]:
        """Every part is built, since the run that could build it later does not travel."""
        built = {"tables": Parts(dict(self.tables), self), "charts": Parts(dict(self.charts), self)}
        with self.resumed():
            shaded = partial(tuple, self.shaded())
        return {**vars(self), **built, "shaded": shaded, "resumed": nullcontext}
