"""A terminal that is not UTF-8 gets what it can show, and is told what it has missed."""

import codecs
import io
import sys

cautions: set[str] = set()


def _replace(error: UnicodeError) -> tuple[str | bytes, int]:
    cautions.add(
        f"Characters that {sys.stdout.encoding} lacks are shown as ?. "
        "Set PYTHONIOENCODING=utf-8, or use --format csv or --output."
    )
    return codecs.replace_errors(error)


def replace_what_stdout_lacks() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        codecs.register_error("textcode.replace", _replace)
        sys.stdout.reconfigure(errors="textcode.replace")
