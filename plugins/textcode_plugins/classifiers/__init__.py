"""The built-in classifiers."""

import importlib
import inspect
import pkgutil
import sys

from textcode.plugin import Component, hookimpl


@hookimpl
def textcode_components() -> list[type[Component]]:
    found: dict[type[Component], None] = {}
    for each in pkgutil.iter_modules(__path__):
        try:
            module = importlib.import_module(f"{__name__}.{each.name}")
        except Exception as error:
            print(f"{each.name} does not import: {error!r}", file=sys.stderr)
            continue
        for value in vars(module).values():
            if inspect.isclass(value) and issubclass(value, Component) and "name" in vars(value):
                if value.__module__.startswith(__name__):
                    found[value] = None
    return list(found)
