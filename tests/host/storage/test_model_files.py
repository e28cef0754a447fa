import errno
import json
import os
import subprocess
import sys

import numpy as np
import pytest

import textcode


@pytest.fixture
def saved(tmp_path):
    path = tmp_path / "sample.codes"
    textcode.train("elman", "@sample", save=path)
    return path


def rewrite_header(path, change):
    with np.load(path, allow_pickle=False) as archive:
        members = dict(archive)
    header = json.loads(members["textcode"].tobytes())
    change(header)
    members["textcode"] = np.frombuffer(json.dumps(header).encode(), np.uint8)
    with path.open("wb") as file:
        np.savez(file, **members)


def test_a_saved_model_answers_as_its_texts_do(saved, cli):
    assert [path.name for path in saved.parent.iterdir()] == [saved.name]
    from_file, from_texts = (textcode.neighbors(each, "he") for each in (saved, "@sample"))
    assert list(from_file.tables["neighbors"]) == list(from_texts.tables["neighbors"])
    facts = cli("info", saved, "--format", "json").json
    assert (facts["summary"]["model"], facts["summary"]["tokenizer"]) == ("elman", "english")
    assert len(facts["tables"]["inputs"]) == 12


@pytest.mark.parametrize("keep", [0.01, 0.5, 0.999, None])
def test_a_damaged_model_is_named(saved, cli, keep):
    data = bytearray(saved.read_bytes())
    data[len(data) // 2] ^= 1
    saved.write_bytes(data[: int(keep * len(data))] if keep else data)
    run = cli("neighbors", saved, "he")
    assert run.status == 1
    assert run.err.startswith(f"Error: {saved} is damaged")


def test_a_model_from_a_newer_version_says_so(saved):
    rewrite_header(saved, lambda header: header.update(format=99))
    with pytest.raises(textcode.TextcodeError, match="newer textcode"):
        textcode.load_model(saved)


def test_a_model_that_needs_a_missing_plugin_names_it(saved):
    def change(header):
        header["tokenizer"]["name"] = "latin"
        header["plugins"]["tokenizer latin"] = "textcode-latin"

    rewrite_header(saved, change)
    with pytest.raises(textcode.TextcodeError, match="textcode-latin"):
        textcode.load_model(saved)


@pytest.mark.parametrize(
    ("fault", "raised"),
    [
        (OSError(errno.ENOSPC, "No space left"), textcode.TextcodeError),
        (KeyboardInterrupt(), KeyboardInterrupt),
    ],
)
def test_a_failed_save_leaves_the_old_model_and_no_draft(saved, monkeypatch, fault, raised):
    def fail(_):
        raise fault

    before = saved.read_bytes()
    monkeypatch.setattr(os, "fsync", fail)
    with pytest.raises(raised):
        textcode.train("elman", "@sample", save=saved, seed=1)
    assert {path: path.read_bytes() for path in saved.parent.iterdir()} == {saved: before}


def test_a_kill_in_the_middle_of_a_save_leaves_the_old_model(saved):
    before = saved.read_bytes()
    script = (
        "import os, sys, numpy, textcode\n"
        "numpy.savez = lambda file, **_: (file.write(b'half'), file.flush(), os._exit(9))\n"
        "textcode.load_model(sys.argv[1]).save(sys.argv[1])"
    )
    assert subprocess.run([sys.executable, "-c", script, saved]).returncode == 9
    assert saved.read_bytes() == before
