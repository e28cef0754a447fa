"""Runs the code in the pages for plugin authors and scripters, and the example scripts."""

import os
import re
import runpy
import shlex
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path
from types import ModuleType

import pytest

ROOT = Path(__file__).parent.parent
PAGES = ("plugins", "plugin-kinds", "plugin-api", "python", "from-stylo", "install", "tokens")


def blocks(page):
    text = (ROOT / "docs" / f"{page}.md").read_text(encoding="utf-8")
    return re.findall(r"^```(\w+)\n(.*?)^```", text, re.MULTILINE | re.DOTALL)


@pytest.mark.parametrize("page", PAGES)
def test_a_pages_code_runs(page, cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(tmp_path)
    script = ModuleType("page")
    monkeypatch.setitem(sys.modules, "page", script)
    assert blocks(page)
    for language, code in blocks(page):
        if file := re.match(r"# (\w+\.py)\n", code):
            Path(file[1]).write_text(code, encoding="utf-8")
        elif language == "python":
            exec(compile(code, f"{page}.md", "exec"), vars(script))
        elif language == "toml":
            assert tomllib.loads(code)
        else:
            for line in code.splitlines():
                outcome = cli(*shlex.split(line.removeprefix("textcode ")))
                assert outcome.status == 0, f"{line}: {outcome.err}"
                assert "was not loaded" not in outcome.err


def test_a_useful_measure_takes_under_20_lines():
    assert len([line for line in blocks("plugins")[0][1].splitlines() if line]) < 20


def test_the_python_example(capsys, monkeypatch):
    monkeypatch.setattr(sys, "argv", ["compare_measures.py"])
    runpy.run_path(ROOT / "examples" / "compare_measures.py")
    assert re.search(r"burrows +500 +12 of 12", capsys.readouterr().out)


@pytest.mark.skipif(not shutil.which("sh"), reason="needs a shell")
def test_the_shell_example():
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    printed = subprocess.check_output(
        ["sh", ROOT / "examples" / "closest_pairs.sh"], env=os.environ | {"PATH": path}, text=True
    )
    rows = [line.split("\t") for line in printed.splitlines()]
    assert len(rows) == 5
    assert all(a.partition("_")[0] != b.partition("_")[0] for _, a, b in rows)
    assert sorted(rows) == rows


def test_the_example_plugin_passes_its_own_tests():
    folder = ROOT / "examples" / "textcode-early-print"
    command = [sys.executable, "-m", "pytest", "-p", "no:cacheprovider"]
    run = subprocess.run(command, cwd=folder, capture_output=True, text=True)
    assert run.returncode == 0, run.stdout
