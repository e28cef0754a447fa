"""What `--split` and `--overlap` may be."""

from typing import Literal, TypeAlias

from textcode.errors import UsageError

Unit: TypeAlias = Literal["chapters", "scenes"] | int
UNITS = "chapters|scenes|N"
# No word stands in more passages than this, which bounds the memory that they take.
MOST_USES = 50


def check_overlap(unit: Unit | None, overlap: int) -> None:
    if not overlap:
        return
    if unit is None or isinstance(unit, str):
        raise UsageError(
            "--overlap needs passages of a fixed length",
            f"Give --split {2 * overlap} --overlap {overlap}, or leave --overlap out.",
        )
    if not 0 < overlap <= (most := unit * (MOST_USES - 1) // MOST_USES):
        raise UsageError(
            f"Passages of {unit:,} words can share at most {most:,}, not {overlap:,}",
            f"Give --overlap {unit // 2}, or a larger --split.",
        )
