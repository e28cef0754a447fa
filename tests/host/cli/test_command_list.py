"""`--help` lists the commands that are installed now."""

import os
import subprocess
import sys

import pytest

PLUGIN = '''
from textcode.plugin import Analysis, hookimpl

class Rhymes(Analysis):
    """Which lines rhyme?"""
    name = "rhymes"

    def run(self): ...

@hookimpl
def textcode_components():
    return [Rhymes]
'''


@pytest.fixture
def site(tmp_path):
    (tmp_path / "site").mkdir()
    return tmp_path / "site"


@pytest.fixture
def helped(site, empty_cache):
    def run():
        return subprocess.run(
            [sys.executable, "-B", "-m", "textcode", "--help"],
            env=os.environ | {"PYTHONPATH": str(site)},
            capture_output=True,
            text=True,
            check=True,
        )

    return run


def install(site):
    (about := site / "rhymes-1.0.dist-info").mkdir()
    (about / "METADATA").write_text("Name: rhymes\nVersion: 1.0\n")
    (about / "entry_points.txt").write_text("[textcode]\nrhymes = rhymes\n")
    (site / "rhymes.py").write_text(PLUGIN)


def test_the_commonest_questions_come_first(cli):
    commands = cli("--help").out.partition("Style and authorship:")[2].splitlines()[1:4]
    assert [line.split()[0] for line in commands] == ["compare", "attribute", "verify"]


def test_help_follows_a_plugin_that_is_installed_edited_and_broken(helped, site):
    assert "rhyme" not in helped().stdout
    install(site)
    assert "Which lines rhyme?" in helped().stdout
    (site / "rhymes.py").write_text(PLUGIN.replace("lines", "words"))
    assert "Which words rhyme?" in helped().stdout
    (site / "rhymes.py").write_text("import no_such_module")
    for run in helped(), helped():
        assert "rhyme" not in run.stdout
        assert "The plugin rhymes was not loaded" in run.stderr
