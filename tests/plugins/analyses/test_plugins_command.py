import runpy
import shlex
import sys
import tomllib

import pytest

from textcode.plugin import kind_of, registry


def test_the_listing_can_keep_one_kind(cli):
    rows = cli("plugins", "--kind", "measure", "--format", "json").json["tables"]["components"]
    assert {row["kind"] for row in rows} == {"measure"}
    assert "burrows" in {row["name"] for row in rows}
    assert all(row["summary"] and row["plugin"] == "textcode" for row in rows)


@pytest.mark.parametrize("kind", sorted(set(map(kind_of, registry().plugins))))
def test_a_new_plugin_passes_its_test_and_does_what_its_readme_says(
    cli, kind, tmp_path, monkeypatch
):
    monkeypatch.chdir(tmp_path)
    assert cli("plugins", "new", f"My_{kind}", "--kind", kind).status == 0
    folder = tmp_path / f"My_{kind}"
    project = tomllib.loads((folder / "pyproject.toml").read_text())["project"]
    (module,) = project["entry-points"]["textcode"].values()
    monkeypatch.syspath_prepend(folder / "src")
    runpy.run_path(next(folder.glob("tests/test_*.py")))["test_conforms"]()

    (tmp_path / "film.srt").write_text("1\n00:00:01,000 --> 00:00:03,000\nIt rained.\n")
    usage = shlex.split((folder / "README.md").read_text().splitlines()[-2])
    outcome = cli(*usage[1:], "--plugin", sys.modules.pop(module).__file__, "--format", "json")
    assert any(outcome.json["tables"].values())
    if kind == "reader":
        assert outcome.json["summary"]["tokens"] == 4  # it rain Ved </s>


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["new"], "a name and a kind"),
        (["new", "mine"], "a name and a kind"),
        (["new", "mine", "--kind", "mesure"], "Did you mean measure?"),
        (["new", "2 fast", "--kind", "measure"], "start with a letter"),
        (["new", "burrows", "--kind", "measure"], "already in use"),
        (["new", "plugins", "--kind", "measure"], "already in use"),
        (["new", "there", "--kind", "measure"], "exists"),
    ],
)
def test_a_refusal_writes_nothing(cli, arguments, cause, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "there").mkdir()
    outcome = cli("plugins", *arguments)
    assert outcome.status
    assert cause in outcome.err
    assert list(tmp_path.rglob("*")) == [tmp_path / "there"]
