"""A reader for textcode. To start with, it reads SubRip subtitles."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from textcode.plugin import Document, Reader, TextcodeError

CUE = re.compile(r"^\d+\n[\d:,]+ --> .*$", re.MULTILINE)


@dataclass(frozen=True)
class Example(Reader):
    """Subtitles in UTF-8, without their numbers and times."""

    name = "NAME"
    extensions = (".srt",)

    def read(self, data: bytes, name: str) -> Iterable[Document]:
        try:
            lines = data.decode("utf-8-sig").splitlines()
        except UnicodeDecodeError as error:
            raise TextcodeError(f"{name} is not UTF-8", "Save it as UTF-8.") from error
        # A cue leaves its line end behind, so that line numbers stay those of the file.
        return [Document(CUE.sub("\n", "\n".join(lines)))]
