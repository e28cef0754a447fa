import ast
import subprocess
import sys
from pathlib import Path

import pytest

import textcode
import textcode_plugins
from textcode.plugin import public

HOST = Path(textcode.__file__).parent
PLUGINS = Path(textcode_plugins.__file__).parent


def imports(folder):
    """Each (file, module, name or None) imported anywhere under a folder."""
    found = []
    for file in sorted(folder.rglob("*.py")):
        for node in ast.walk(ast.parse(file.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Import):
                found += [(file, each.name, None) for each in node.names]
            elif isinstance(node, ast.ImportFrom) and not node.level:
                found += [(file, node.module, each.name) for each in node.names]
    assert found
    return found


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


@pytest.mark.parametrize("arguments", [["--help"], ["compare", "--help"]])
def test_help_imports_nothing_heavy(arguments):
    run = subprocess.run(
        [sys.executable, "-X", "importtime", "-m", "textcode", *arguments],
        capture_output=True,
        text=True,
        check=True,
    )
    loaded = {package(line.rpartition("|")[2].strip()) for line in run.stderr.splitlines()}
    assert "typer" in loaded
    assert not loaded & {"numba", "scipy", "sklearn", "matplotlib", "lxml", "pandas", "requests"}
