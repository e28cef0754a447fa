"""`textcode corpora`: what the catalogue offers."""

from dataclasses import dataclass

from textcode.plugin import Analysis, Result, Table, catalogue, download_folder

_COLUMNS = ("name", "title", "language", "source", "terms", "status", "bytes", "url", "file")


@dataclass(frozen=True)
class Corpora(Analysis):
    """Which corpora can I name with @?

    Each is downloaded when it is first used. TEXTCODE_CORPORA moves the folder that keeps them,
    and TEXTCODE_MIRROR gives another address to download them from.
    """

    name = "corpora"
    topic = "This installation"
    example = "textcode corpora\ntextcode corpora --format csv"

    def run(self) -> Result:
        listings = catalogue().values()
        rows = []
        for each in listings:
            status = "bundled" if not each.url else "here" if each.file.exists() else "online"
            described = (each.title, each.language, each.source, each.terms)
            place = (each.size, each.address, str(each.file))
            rows.append((f"@{each.name}", *described, status, *place))
        parts = [f"@{each.name}/{part}" for each in listings for part in each.parts]
        here = sum(each.file.exists() for each in listings)
        table = Table.of_rows(_COLUMNS, rows, show=("name", "source", "terms", "status"))
        return Result(
            f"The catalogue has {len(rows)} corpora, {here} of them on this computer. "
            f"Parts have their own names: {', '.join(parts)}.",
            {"corpora": len(rows), "parts": parts, "folder": str(download_folder())},
            {"corpora": table},
        )
