"""An edit to any code that a plugin uses gets the new result."""

import subprocess
import sys

import pytest

import textcode

PLUGIN = """
from textcode.plugin import Component, Measure, hookimpl, cached, Analysis, Result
import {module}

class Ask(Analysis):
    name = "{name}"

    def run(self):
        return Result("", cached(("ask", self), lambda: {{"value": {module}.value()}}))

@hookimpl
def textcode_components():
    return [Ask]
"""


def write_plugin(folder, name, value):
    folder.mkdir(exist_ok=True)
    (folder / "plugin.py").write_text(PLUGIN.format(name=name, module="beside"))
    (folder / "beside.py").write_text("def value():\n    from deeper import N\n    return N")
    (folder / "deeper.py").write_text(
        "from importlib import import_module\nN = import_module('last').N"
    )
    (folder / "last.py").write_text(f"N = {value}")
    return folder / "plugin.py"


def python(*arguments, folder):
    run = subprocess.run([sys.executable, *arguments], cwd=folder, capture_output=True, text=True)
    assert run.returncode == 0, run.stderr
    return run.stdout


def test_in_another_process(tmp_path):
    for value in (1, 22):
        plugin = write_plugin(tmp_path / "own", "ask", value)
        command = ["-m", "textcode", "ask", "--plugin", plugin, "--format", "csv"]
        assert f"value,{value}" in python(*command, folder=tmp_path)


def test_in_the_same_process(tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "path", list(sys.path))
    for folder, value in (("one", 1), ("one", 22), ("two", 333)):
        textcode.load_plugin(write_plugin(tmp_path / folder, folder, value))
        assert textcode.run(folder).summary == {"value": value}


@pytest.mark.parametrize(
    ("imports", "used"), [("from limits import TOP", "TOP[0]"), ("import limits", "limits.TOP[0]")]
)
def test_a_kernel_follows_an_imported_constant(tmp_path, imports, used):
    source = f"from textcode.plugin.kernels import kernel\n{imports}\n"
    (tmp_path / "loops.py").write_text(f"{source}@kernel\ndef top():\n    return {used}")
    script = "import loops; print(loops.top(), len(loops.top.stats.cache_hits))"
    for value, loaded in ((1, 0), (1, 1), (22, 0)):
        (tmp_path / "limits.py").write_text(f"TOP = ({value}, 0)")
        assert python("-c", script, folder=tmp_path).split() == [str(value), str(loaded)]
