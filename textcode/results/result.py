"""What every analysis returns."""

from __future__ import annotations

import os
from pathlib import Path

from textcode.results.contents import Contents


class Result(Contents):
    """An answer with its `summary`, `tables` and `charts`, which can save and display itself."""

    def save(
        self,
        path: str | os.PathLike[str],
        *,
        table: str | None = None,
        chart: str | None = None,
        caption: bool = True,
    ) -> None:
        """Write `.json`, `.csv`, `.xlsx`, `.html`, `.png`, `.svg` or `.pdf`, by the extension.

        With `caption=False` a figure has neither title nor caption.
        """
        from textcode.results.saving import save

        with self.resumed():
            save(self, Path(path).expanduser(), table, chart, caption)

    def __repr__(self) -> str:
        return f"<Result: {self.answer} Tables: {', '.join(self.tables) or 'none'}>"

    def _repr_html_(self) -> str:
        from textcode.results.report import fragment

        return fragment(self)
