"""`--help` keeps its list of commands, and never shows a stale one."""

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
            [sys.executable, "-B", "-X", "importtime", "-m", "textcode", "--help"],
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


def test_a_later_help_is_the_same_and_loads_no_plugin(helped):
    # The checkout is on the path, and other tests may add a folder to it between two runs.
    first, *later = (helped() for _ in range(4))
    assert {run.stdout for run in later} == {first.stdout}
    assert "numpy" in first.stderr
    assert any("numpy" not in run.stderr for run in later)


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


def test_a_damaged_list_is_rebuilt(helped, empty_cache):
    whole = helped().stdout
    (entry,) = empty_cache.iterdir()
    entry.write_bytes(entry.read_bytes()[:-9])
    assert helped().stdout == whole
