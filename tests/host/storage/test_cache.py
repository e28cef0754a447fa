import errno
import json
import os
import shutil
import subprocess
import sys

import numpy as np
import pytest

import textcode
from textcode.corpus.catalogue import bundled_folder
from textcode.plugin import cache_entries, cached, caution
from textcode.session import Session, using
from textcode.storage import cache
from textcode_plugins.readers.text import PlainText

COMPARE = [sys.executable, "-m", "textcode", "compare", "@sample", "--format", "json"]


def tables(**options):
    result = textcode.compare("@sample", **options)
    return {name: list(table) for name, table in result.tables.items()}


def test_an_entry_comes_back_whole_with_its_cautions(empty_cache):
    def build():
        caution("Take care.")
        return {"a": [np.arange(6.0).reshape(2, 3).T, np.array(3), np.zeros((0, 2))], "b": ["說"]}

    first = cached(("test",), build)
    with using(Session()) as session:
        again = cached(("test",), pytest.fail)
    np.testing.assert_equal(again, first)
    assert session.cautions == ["Take care."]


def test_another_seed_or_option_gets_its_own_result(empty_cache):
    results = [tables(), tables(seed=1), tables(words=50)]
    assert results[1] != results[0] != results[2]
    assert results[1:] == [tables(seed=1, no_cache=True), tables(words=50, no_cache=True)]


def test_after_adding_a_text_only_that_file_is_read(empty_cache, tmp_path, monkeypatch):
    folder = shutil.copytree(bundled_folder() / "sample", tmp_path / "texts")
    textcode.compare(folder)
    (folder / "Gossip_New.txt").write_text("He said a little, and then a little more.")
    read, names = PlainText.read, []
    monkeypatch.setattr(PlainText, "read", lambda *given: names.append(given[2]) or read(*given))
    assert textcode.compare(folder).summary["texts"] == 13
    assert names == [str(folder / "Gossip_New.txt")]


def test_no_cache_writes_nothing(empty_cache):
    tables(no_cache=True)
    assert not empty_cache.exists()


DAMAGE = {
    "emptied": lambda data, other: b"",
    "truncated": lambda data, other: data[: len(data) // 2],
    "flipped": lambda data, other: data[:-3] + bytes([data[-3] ^ 1]) + data[-2:],
    "header size": lambda data, other: data[:4] + b"\x01" + data[5:],
    "swapped": lambda data, other: other,
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_damaged_entries_are_rebuilt(empty_cache, damage):
    sound = tables()
    contents = {path: path.read_bytes() for path in empty_cache.iterdir()}
    others = list(contents.values())
    for (path, data), other in zip(contents.items(), [*others[1:], others[0]], strict=True):
        path.write_bytes(DAMAGE[damage](data, other))
    assert tables() == sound
    assert {path: path.read_bytes() for path in empty_cache.iterdir()} == contents


def test_a_full_disk_costs_only_the_cache(empty_cache, monkeypatch):
    def full(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    sound = tables(no_cache=True)
    monkeypatch.setattr(os, "replace", full)
    assert tables() == sound
    assert list(empty_cache.iterdir()) == []


def test_two_runs_share_a_cache(empty_cache):
    runs = [subprocess.Popen(COMPARE, stdout=subprocess.PIPE) for _ in range(2)]
    printed = [json.loads(run.communicate()[0])["tables"] for run in runs]
    assert printed[0] == printed[1] == tables(no_cache=True) == tables()


def test_the_least_recently_used_entries_go_first(empty_cache, monkeypatch):
    monkeypatch.setenv("TEXTCODE_CACHE_MIB", "1")
    built = []

    def fetch(number):
        cached(("test", number), lambda: built.append(number) or {"a": np.zeros(20_000)})

    for number in range(12):
        for path, status in cache_entries():  # File times are coarser than this loop.
            os.utime(path, (status.st_mtime - 10,) * 2)
        fetch(0)
        fetch(number)
    assert built == list(range(12))
    assert 0 < sum(status.st_size for _, status in cache_entries()) <= cache.cache_limit()


def test_clearing_spares_other_files(empty_cache, cli):
    tables()
    (empty_cache / "thesis.txt").write_text("Mine.")
    assert cli("cache", "--format", "json").json["summary"]["entries"] > 12
    assert cli("cache", "--clear", "--format", "json").json["summary"]["entries"] == 0
    assert [path.name for path in empty_cache.iterdir()] == ["thesis.txt"]


@pytest.mark.skipif(os.name != "posix", reason="Windows has no such modes")
def test_entries_are_private_in_a_folder_that_others_share(empty_cache):
    empty_cache.mkdir(mode=0o777)
    (old := empty_cache / f"text-{'0' * 64}.entry").write_bytes(b"Left by an earlier release.")
    old.chmod(0o644)
    usual = os.umask(0)
    try:
        textcode.check("@sample")
    finally:
        os.umask(usual)
    assert {status.st_mode & 0o777 for _, status in cache_entries()} == {0o600}
    assert len(cache_entries()) > 12


def test_a_caution_names_the_file_given_and_not_its_twin(empty_cache, tmp_path, monkeypatch):
    read = PlainText.read
    monkeypatch.setattr(PlainText, "read", lambda *given: caution(given[2]) or read(*given))
    for folder in (tmp_path / "private", tmp_path / "shared"):
        folder.mkdir()
        (folder / "letter.txt").write_text("The ferry was late.")
        assert textcode.load_corpus(folder).cautions == (str(folder / "letter.txt"),)
