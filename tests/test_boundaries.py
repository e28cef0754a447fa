import ast
import subprocess
import sys
from graphlib import TopologicalSorter
from importlib.util import resolve_name
from pathlib import Path

import pytest

import textcode
import textcode_plugins
from textcode.plugin import public, registry

HOST = Path(textcode.__file__).parent
PLUGINS = Path(textcode_plugins.__file__).parent


def module_of(file):
    top = HOST if file.is_relative_to(HOST) else PLUGINS
    return ".".join(file.relative_to(top.parent).with_suffix("").parts).removesuffix(".__init__")


def imports(folder):
    """Each (file, module, name or None) imported anywhere under a folder, even in a function."""
    found = []
    for file in sorted(folder.rglob("*.py")):
        for node in ast.walk(ast.parse(file.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Import):
                found += [(file, each.name, None) for each in node.names]
            elif isinstance(node, ast.ImportFrom):
                written = "." * node.level + (node.module or "")
                module = resolve_name(written, module_of(file.with_name("__init__.py")))
                found += [(file, module, each.name) for each in node.names]
    assert found
    return found


@pytest.fixture(scope="module")
def graph():
    """For each of our modules, those of ours that it imports."""
    graph = {module_of(file): set() for top in (HOST, PLUGINS) for file in top.rglob("*.py")}
    for file, module, name in imports(HOST) + imports(PLUGINS):
        imported = f"{module}.{name}" if f"{module}.{name}" in graph else module
        graph[module_of(file)] |= {imported} & graph.keys()
    return graph


def package(module):
    return module.partition(".")[0]


def test_the_host_never_imports_the_plugins():
    assert [
        file for file, module, _ in imports(HOST) if package(module) == "textcode_plugins"
    ] == []


def test_plugins_import_only_the_public_names():
    allowed = {("textcode.plugin", name) for name in public.__all__}
    allowed.add(("textcode.plugin.kernels", "kernel"))
    used = [each for each in imports(PLUGINS) if package(each[1]) == "textcode"]
    assert [each for each in used if each[1:] not in allowed] == []


def test_no_imports_form_a_circle(graph):
    assert len(list(TopologicalSorter(graph).static_order())) == len(graph)


def test_no_plugin_imports_another(graph):
    entry_points = [plugin.module for plugin in registry().faults if plugin.name == "textcode"]

    def plugin_of(module):
        return next((each for each in entry_points if f"{module}.".startswith(f"{each}.")), None)

    crossings = [
        f"{module} imports {other}"
        for module, imported in graph.items()
        for other in imported
        if package(other) == "textcode_plugins" and plugin_of(other) != plugin_of(module)
    ]
    assert crossings == []


@pytest.mark.parametrize("network", ["elman", "netgram"])
def test_burrows_runs_with_a_networks_plugin_broken(cli, network):
    broken = f"textcode_plugins.models.{network}"
    script = f"import sys; sys.modules[{broken!r}] = None; from textcode.cli import main; main()"
    for command in (
        "compare @sample --measure burrows --format csv",
        "attribute @sample/known @sample/questioned --method burrows --format csv",
    ):
        run = subprocess.run([sys.executable, "-c", script, *command.split()], capture_output=True)
        assert run.stdout.decode() == cli(*command.split()).out != ""
        faults = [line for line in run.stderr.decode().splitlines() if "was not loaded" in line]
        assert [broken in line for line in faults] == [True]


def test_only_the_command_line_and_the_renderers_draw():
    drawing = {
        file.relative_to(folder).parts[0] if folder is HOST else file
        for folder in (HOST, PLUGINS)
        for file, module, _ in imports(folder)
        if package(module) in ("typer", "rich", "matplotlib")
    }
    assert drawing == {"cli", "results"}


def test_only_one_module_runs_work_in_parallel():
    parallel = {
        file.name
        for file, module, _ in imports(HOST) + imports(PLUGINS)
        if package(module) in ("concurrent", "multiprocessing", "distributed", "dask", "joblib")
    }
    assert parallel == {"execution.py"}


@pytest.mark.parametrize("arguments", [["--help"], ["compare", "--help"], ["train", "elman", "-h"]])
def test_help_imports_nothing_heavy(arguments):
    run = subprocess.run(
        [sys.executable, "-X", "importtime", "-m", "textcode", *arguments],
        capture_output=True,
        text=True,
        check=True,
    )
    loaded = {package(line.rpartition("|")[2].strip()) for line in run.stderr.splitlines()}
    assert "typer" in loaded
    heavy = {"numba", "scipy", "sklearn", "matplotlib", "lxml", "pandas", "requests", "pydantic"}
    assert not loaded & heavy
