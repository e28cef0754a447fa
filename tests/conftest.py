import json
import os
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import pytest
from hypothesis import settings

from textcode.cli.app import root_command
from textcode.registry import registry

settings.register_profile("quick", derandomize=True, deadline=None, database=None, max_examples=50)
settings.load_profile("quick")


@pytest.fixture(scope="session", autouse=True)
def _own_cache(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("TEXTCODE_CACHE", str(tmp_path_factory.mktemp("cache")))
        patch.setenv("COLUMNS", "80")
        yield


@pytest.fixture(autouse=True)
def _own_plugins(monkeypatch):
    """A plugin that a test loads is gone for the next."""
    monkeypatch.setattr(registry(), "plugins", dict(registry().plugins))
    monkeypatch.setattr(registry(), "faults", dict(registry().faults))


@pytest.fixture
def empty_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("TEXTCODE_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache"


@pytest.fixture
def links(tmp_path_factory):
    """Skips a test of symbolic links where none can be made, as for most accounts on Windows."""
    link = tmp_path_factory.mktemp("links") / "link"
    with suppress(OSError):
        link.symlink_to(__file__)
    if not link.is_symlink():
        pytest.skip("symbolic links cannot be made here")


@pytest.fixture(scope="session")
def worker_processes():
    """Under Wine, joblib's workers hang on any work, and Dask hangs as it connects."""
    if os.name == "nt" and "WINEPREFIX" in os.environ:
        pytest.skip("worker processes hang under Wine")


@pytest.fixture(scope="session")
def data():
    """The folder of real corpora."""
    if not os.environ.get("TEXTCODE_DATA"):
        pytest.skip("TEXTCODE_DATA is not set")
    return Path(os.environ["TEXTCODE_DATA"]).resolve()


@dataclass
class Outcome:
    status: int
    out: str
    err: str

    @property
    def json(self):
        assert self.status == 0, self.err
        return json.loads(self.out)


@pytest.fixture
def cli(capsys):
    """Runs the command line in this process: `cli("compare", "@sample").out`."""

    def run(*arguments):
        with pytest.raises(SystemExit) as ended:
            root_command()([str(each) for each in arguments], prog_name="textcode")
        return Outcome(ended.value.code or 0, *capsys.readouterr())

    return run
