"""Project Gutenberg's one-file edition of The Federalist, which the catalogue offers."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from textcode.plugin import Document, Reader, TextcodeError
from textcode_plugins.readers.decoding import decode

# The edition's bylines give these to Madison, which is the very question at issue.
_DISPUTED = frozenset((*range(49, 59), 62, 63))
_PAPER = (
    r"(?ms)^FEDERALIST No\. (\d+)$.*?^(HAMILTON|MADISON|JAY)(, with \w+)?$"
    r".*?^To the People of the State of New York[:.]\s+(.*?)\s*"
    r"(?=^PUBLIUS|^FEDERALIST No|^End of the Project Gutenberg)"
)


@dataclass(frozen=True)
class Federalist(Reader):
    """The 85 papers of @federalist, without bylines, signatures and notes."""

    name = "federalist"

    def read(self, data: bytes, name: str) -> Iterable[Document]:
        text, _ = decode(data, name)
        papers = re.findall(_PAPER, text)
        if not papers:
            raise TextcodeError(f"{name} holds no Federalist papers.", "Use @federalist.")
        for number, byline, joint, body in papers:
            author = (
                "Disputed" if int(number) in _DISPUTED else "Joint" if joint else byline.title()
            )
            yield Document(body, f"{author}_{int(number):02}", {"author": author})
