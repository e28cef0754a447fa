"""Typer only splits the command line. Checking values is left to the options' declarations."""

from typing import Any


class _AsTyped:
    def coerce(self, value: Any, **_: Any) -> Any:
        return value


def unvalidated(parameters: list[Any]) -> list[Any]:
    """Spare parameters typer's validation, which would import pydantic only to pass strings on.

    A typer that has no such step ignores this.
    """
    for parameter in parameters:
        parameter.get_runtime_param = _AsTyped
    return parameters
