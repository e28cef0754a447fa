"""Analyses answer a question. Each becomes a command and a Python function."""

from __future__ import annotations

from abc import abstractmethod
from typing import ClassVar

from textcode.plugin.component import Component
from textcode.results.result import Result


class Analysis(Component):
    """A question about texts. Corpus and Source fields arrive loaded; `run` never prints."""

    kind = "analysis"
    # The heading under which `textcode --help` lists the command.
    topic: ClassVar[str] = "Other questions"
    # Commands that run as typed, one to a line, for the command's `--help`.
    example: ClassVar[str] = ""
    # Whether passages may share words. If not, each is cut short where the next one begins.
    takes_overlap: ClassVar[bool] = False

    @abstractmethod
    def run(self) -> Result:
        """The answer."""
