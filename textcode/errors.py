"""What went wrong, and what to do about it."""

from collections.abc import Iterable, Sequence


class TextcodeError(Exception):
    """The input allows no answer. `problem` names the cause and `remedy` says what to do."""

    exit_status = 1

    def __init__(self, problem: str, remedy: str = "") -> None:
        super().__init__(problem, remedy)
        self.problem = problem
        self.remedy = remedy

    def __str__(self) -> str:
        if not self.remedy:
            return self.problem
        stop = "" if self.problem.endswith((".", "?", "!")) else "."
        return f"{self.problem}{stop} {self.remedy}"


class UsageError(TextcodeError):
    """The request is wrong whatever the input: an unknown name, or an option out of range."""

    exit_status = 2


def nearest_names(name: str, known: Iterable[str]) -> str:
    """A remedy for an unknown name: the nearest spellings, or all the names if they are few."""
    from difflib import get_close_matches

    names = list(known)
    by_lower_case = {each.lower(): each for each in reversed(names)}
    if close := get_close_matches(name.lower(), by_lower_case, n=4):
        return f"Did you mean {', '.join(by_lower_case[each] for each in close)}?"
    return f"Choose from {', '.join(names)}." if 0 < len(names) <= 15 else "Check the spelling."


def listed(names: Sequence[str], most: int = 5) -> str:
    """Names for a message: `a, b and 7 more`."""
    shown = [*names[:most], f"{len(names) - most:,} more"] if len(names) > most + 1 else names
    return " and ".join(filter(None, [", ".join(shown[:-1]), *shown[-1:]]))
