import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

import textcode
from textcode.registry import registry

MEASURE = '''\
from dataclasses import dataclass
from typing import Annotated
import numpy as np
from textcode.plugin import Measure, Option, cached, hookimpl

@dataclass(frozen=True)
class Length(Measure):
    """The difference in length."""
    name = "length"
    scale: Annotated[float, Option("A factor.")] = 1

    def distances(self, texts, reference):
        def build():
            gaps = np.abs(texts.words.lengths[:, None] - reference.words.lengths)
            return {"gaps": gaps * self.scale * 1}
        return cached(("gaps", self, texts, reference), build)["gaps"]

@hookimpl
def textcode_components():
    return [Length]
'''
ELSEWHERE = """
import os
from textcode.plugin import Analysis, Result, hookimpl, parallel_map

class Where(Analysis):
    name = "where"

    def process(self, _):
        return os.getpid()

    def run(self):
        return Result("Here.", {"process": parallel_map(self.process, [0], portable=True)[0]})

@hookimpl
def textcode_components():
    return [Where]
"""
QUICK = ("compare", "@sample", "--table", "distances", "--format", "json")
EXAMPLE = Path(__file__).parents[2] / "examples" / "textcode-early-print"


@pytest.fixture
def plugin(tmp_path):
    def write(old="", new=""):
        assert old in MEASURE
        (tmp_path / "mine.py").write_text(MEASURE.replace(old, new) if old else MEASURE)
        return tmp_path / "mine.py"

    return write


def farthest(outcome):
    return max(row["distance"] for row in outcome.json["tables"]["distances"])


def test_a_file_is_loaded_wherever_on_the_line_it_is_named(cli, plugin):
    path, chosen = plugin(), ("--measure", "length")
    before = cli("--plugin", path, *QUICK, *chosen)
    after = cli(*QUICK, *chosen, "--scale", "2.5", f"--plugin={path}")
    assert farthest(after) == 2.5 * farthest(before) > 0
    assert "--plugin" in before.json["provenance"]["command"]
    assert "mine.py" in before.json["provenance"]["versions"]
    assert sorted(each.name for each in path.parent.iterdir()) == ["mine.py"]


def test_an_edited_plugin_never_gets_the_old_results(cli, plugin):
    first = cli(*QUICK, "--measure", "length", "--plugin", plugin())
    second = cli(*QUICK, "--measure", "length", "--plugin", plugin("scale * 1", "scale * 3"))
    assert farthest(second) == 3 * farthest(first)
    assert second.json["cautions"] == first.json["cautions"]


def test_an_option_may_share_a_name_and_not_a_type(cli, plugin):
    path = plugin("scale", "words")
    assert cli(*QUICK, "--measure", "length", "--words", "0.5", "--plugin", path).status == 0
    assert "whole number" in cli(*QUICK, "--measure", "burrows", "--words", "0.5").err


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("import numpy as np", "import nonesuch", "No module named 'nonesuch' (mine.py, line 3)"),
        ("import numpy as np", "import sys; sys.exit(3)", "SystemExit: 3"),
        ("import numpy as np", "def (", "SyntaxError"),
        ("def textcode_components", "def textcode_component", "spelt textcode_component,"),
        ("@hookimpl", "", "no function textcode_components"),
        ("@hookimpl", "TEXTCODE_API = 2\n@hookimpl", "wants version 2 of the plugin API"),
        ("return [Length]", "return Length", "must return a list"),
        ("return [Length]", "return [Length()]", "must return classes"),
        ("return [Length]", "return [int]", "subclass of none"),
        ('"length"', '"burrows"', "'burrows' is already in use by textcode"),
        ('name = "length"', "", "needs a name"),
        ("def distances", "def distance", "does not define distances"),
        ("@dataclass(frozen=True)", "", "@dataclass(frozen=True)"),
        ("(frozen=True)", "", "@dataclass(frozen=True)"),
        ('Annotated[float, Option("A factor.")]', "float", "must be declared Annotated"),
        ("scale", "seed", "'seed' is one that every command has"),
    ],
)
def test_a_broken_plugin_is_named_and_stops_nothing(cli, plugin, old, new, cause):
    outcome = cli("plugins", "--plugin", plugin(old, new), "--format", "json")
    (caution,) = [each for each in outcome.json["cautions"] if "mine.py" in each]
    assert cause in caution
    assert caution in outcome.err
    assert {row["plugin"] for row in outcome.json["tables"]["components"]} == {"textcode"}
    with pytest.raises(textcode.TextcodeError, match=r"mine\.py"):
        textcode.load_plugin(plugin(old, new))


def test_asking_for_a_broken_plugins_measure_gives_the_cause(cli, plugin):
    outcome = cli(*QUICK, "--measure", "length", "--plugin", plugin("numpy", "nonesuch"))
    assert outcome.status == 2
    assert "nonesuch" in outcome.err


def test_using_a_broken_plugins_option_gives_the_cause(cli, plugin):
    outcome = cli(*QUICK, "--scale", "2", "--plugin", plugin("@dataclass(frozen=True)", ""))
    assert outcome.status == 2
    assert "must be decorated" in outcome.err


def test_a_missing_plugin_file_is_an_error(cli, tmp_path):
    outcome = cli("plugins", "--plugin", tmp_path / "absent.py")
    assert (outcome.status, outcome.out, outcome.err.count("\n")) == (1, "", 1)
    assert "absent.py" in outcome.err


@pytest.mark.parametrize(
    ("old", "new"),
    [("scale * 1", "scale * (1 / 0)"), ("self.scale * 1}", "self.scale, 'unstorable': object()}")],
)
def test_an_error_names_its_plugin(cli, plugin, old, new):
    path = plugin(old, new)
    outcome = cli(*QUICK, "--measure", "length", "--plugin", path)
    assert (outcome.status, outcome.err.count("\n")) == (1, 1)
    assert "mine.py" in outcome.err
    with pytest.raises(textcode.TextcodeError, match=r"mine\.py"):
        textcode.compare("@sample", measure="length", plugin=path)


def test_a_stray_print_does_not_spoil_json(cli, plugin):
    path = plugin("def build():", "print('working')\n        def build():")
    path.write_text(path.read_text() + "print('imported')")
    outcome = cli(*QUICK, "--measure", "length", "--plugin", path)
    assert farthest(outcome) > 0
    assert {"imported", "working"} <= set(outcome.err.split())


def test_a_model_file_names_the_plugin_that_it_needs(cli, tmp_path):
    cli("plugins", "new", tmp_path / "next", "--kind", "model")
    source = (tmp_path / "next/src/textcode_next/__init__.py").rename(tmp_path / "follow.py")
    saved = tmp_path / "model.npz"
    assert cli("train", "next", "@sample", "--save", saved, "--plugin", source).status == 0
    registry().remove(next(each for each in registry().faults if each.file))
    refused = cli("info", saved)
    assert refused.status == 1
    assert "follow.py" in refused.err
    assert cli("neighbors", saved, "said", "--plugin", source).status == 0


def test_a_one_file_plugin_travels_to_a_clusters_workers(tmp_path, worker_processes):
    distributed = pytest.importorskip("distributed")
    (tmp_path / "where.py").write_text(ELSEWHERE)
    textcode.load_plugin(tmp_path / "where.py")
    with (
        distributed.LocalCluster(n_workers=1, host="127.0.0.1", dashboard_address=None) as cluster,
        distributed.Client(cluster) as client,
    ):
        assert textcode.run("where", scheduler=client).summary["process"] != os.getpid()


def install(folder, name, module, version="1.0"):
    """What pip leaves behind for a package with an entry point."""
    about = folder / f"{name}.dist-info"
    about.mkdir(exist_ok=True)
    (about / "METADATA").write_text(f"Metadata-Version: 2.1\nName: {name}\nVersion: {version}\n")
    (about / "entry_points.txt").write_text(f"[textcode]\n{name} = {module}\n")


def installed(arguments, cwd, *path):
    run = subprocess.run(
        [sys.executable, "-m", "textcode", *arguments, "--format", "json"],
        cwd=cwd,
        env={**os.environ, "PYTHONPATH": os.pathsep.join([*map(str, path), *sys.path[1:]])},
        capture_output=True,
        check=True,
    )
    return json.loads(run.stdout)


def test_entry_points_load_one_at_a_time(tmp_path):
    install(tmp_path, "broken", "nonesuch")
    install(tmp_path, "early", "textcode_early_print")
    result = installed(["plugins"], tmp_path.parent, tmp_path, EXAMPLE / "src")
    theirs = {row["name"] for row in result["tables"]["components"] if row["plugin"] == "early"}
    assert theirs == {"early-modern", "trigrams", "richness"}
    assert any("broken" in each and "nonesuch" in each for each in result["cautions"])


def test_a_new_version_never_gets_the_old_ones_results(tmp_path, plugin):
    """Its Python is the same here: only a data file and the version number change."""
    plugin("scale * 1", "scale * int(open(__file__ + '.data').read())")
    distances = []
    for version in "12":
        (tmp_path / "mine.py.data").write_text(version)
        install(tmp_path, "mine", "mine", version)
        result = installed([*QUICK, "--measure", "length"], tmp_path.parent, tmp_path)
        distances.append(max(row["distance"] for row in result["tables"]["distances"]))
    assert distances[1] == 2 * distances[0] > 0


def test_nothing_is_loaded_from_the_working_folder(tmp_path, plugin):
    plugin()
    install(tmp_path, "mine", "mine")
    assert installed(["plugins"], tmp_path)["summary"]["plugins"] == ["textcode"]
