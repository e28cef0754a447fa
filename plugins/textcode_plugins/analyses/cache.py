"""The `cache` command."""

from collections import Counter
from dataclasses import dataclass
from typing import Annotated

from textcode.plugin import (
    Analysis,
    Option,
    Result,
    Table,
    cache_entries,
    cache_folder,
    cache_limit,
    trim_cache,
)

_MIB = 1 << 20


@dataclass(frozen=True)
class Cache(Analysis):
    """What is stored to make the next run quicker?

    TEXTCODE_CACHE moves the folder, and TEXTCODE_CACHE_MIB sets its limit.
    """

    name = "cache"
    topic = "This installation"
    example = "textcode cache"

    clear: Annotated[bool, Option("Delete every entry.")] = False

    def run(self) -> Result:
        before = len(cache_entries()) if self.clear else 0
        if self.clear:
            trim_cache(0)
        entries: Counter[str] = Counter()
        sizes: Counter[str] = Counter()
        for path, status in cache_entries():
            kind = path.name.lstrip(".").partition("-")[0]
            entries[kind] += 1
            sizes[kind] += status.st_size
        summary = {
            "folder": str(cache_folder()),
            "entries": entries.total(),
            "bytes": sizes.total(),
            "limit_bytes": cache_limit(),
        }
        answer = (
            f"The cache in {cache_folder()} has {entries.total():,} entries, "
            f"which take {sizes.total() / _MIB:,.1f} of at most {cache_limit() // _MIB:,} MiB."
        )
        if self.clear:
            answer = f"Deleted {before - entries.total():,} entries. {answer}"
        rows = [(kind, entries[kind], size) for kind, size in sizes.most_common()]
        return Result(
            answer, summary, {"entries": Table.of_rows(("kind", "entries", "bytes"), rows)}
        )
