"""Checks that a component keeps the promises of its kind. Plugins run it in their own tests."""

from __future__ import annotations

from typing import Any

from textcode.plugin.component import Component


def check_component(
    component: type[Component] | Component, /, *, sample: bytes | None = None, **options: Any
) -> None:
    """Raise an AssertionError that says which promise the component breaks, if it breaks one.

    The component runs on the bundled sample, without the cache, with its defaults or `options`.
    An analysis gets the sample for each argument that takes texts, unless `options` has it.
    A reader needs `sample`, the bytes of a file in its format.
    """
    from textcode.plugin.conformance.checks import check

    check(component, sample, options)
