"""No slip of the hand costs a user a file."""

import shutil
from pathlib import Path

import pytest

import textcode
from textcode.corpus.catalogue import bundled_folder

MODEL = Path(__file__).parent / "released" / "1" / "elman.npz"
PAGE = "<html><body><p>The ferry was late, and the clock was slow.</p></body></html>"


@pytest.fixture(autouse=True)
def study(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copytree(bundled_folder() / "sample", "c")
    shutil.copy(MODEL, "model.npz")
    for name in ("c/labels.csv", "c/.drafts/notes.csv", "labels.csv", "elsewhere/old.csv"):
        Path(name).parent.mkdir(exist_ok=True)
        Path(name).write_text("file,author\nGossip_Clock,Ann\n")
    for name in ("c/scan.png", "c/README.html", "c/broken.pdf", "thesis.npz"):
        Path(name).write_text("Mine.")
    Path("pages").mkdir()
    for name in "abc":
        Path(f"pages/{name}.html").write_text(PAGE)


def contents():
    return {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}


@pytest.mark.parametrize(
    "command",
    [
        "train elman --save c/Gossip_Clock.txt c/Gossip_Ferry.txt c/Gossip_Lighthouse.txt",
        "train netgram @sample --save thesis.npz",
        "attribute @sample/known @sample/questioned --save c/Gossip_Clock.txt",
        "export c/Gossip_Clock.txt c/Gossip_Ferry.txt",
        "export @sample model.npz",
        "export model.npz model.npz",
        "check c --output c/labels.csv",
        "check c --output elsewhere/../c/labels.csv",
        "check c --output c/.drafts/notes.csv",
        "check c --output c/README.html",
        "check c --output c/broken.pdf",
        "check c --output new.json --output c/scan.png",
        "check c/* --output c/labels.csv",
        "check @sample --metadata labels.csv --output labels.csv",
        "check --output pages/a.html pages/b.html pages/c.html",
        "compare @sample --against c --output c/labels.csv",
    ],
)
def test_a_users_file_is_not_replaced(cli, command):
    before = contents()
    outcome = cli(*command.split())
    assert (outcome.status, "will not be overwritten" in outcome.err) == (1, True)
    assert contents() == before


def test_nor_through_a_link(cli, links):
    Path("link").symlink_to("c", target_is_directory=True)
    Path("c/outer.csv").symlink_to(Path("elsewhere/old.csv").absolute())
    Path("alias.csv").symlink_to("c/.drafts/notes.csv")
    for given, output in (
        ("c", "link/README.html"),
        ("link", "c/README.html"),
        ("c", "elsewhere/old.csv"),
        ("c", "alias.csv"),
    ):
        assert "among the inputs" in cli("check", given, "--output", output).err


def test_nor_from_python():
    result = textcode.check(
        textcode.load_corpus("pages").joined(textcode.load_corpus(Path("c").iterdir()))
    )
    with pytest.raises(textcode.TextcodeError, match="among the inputs"):
        result.save("c/labels.csv")
    with pytest.raises(textcode.TextcodeError, match="not a textcode model"):
        textcode.load_model("model.npz").save("c/Gossip_Clock.txt")


@pytest.mark.parametrize("extension", ["csv", "json", "html", "xlsx", "svg", "pdf"])
def test_a_command_can_be_repeated_on_its_own_output(cli, extension):
    command = ["compare", "c", "--measure", "burrows", "--output", f"c/out.{extension}"]
    assert cli(*command).status == 0
    first = Path(command[-1]).read_bytes()
    assert cli(*command, "--words", 20, "--format", "json").json["summary"]["texts"] == 12
    assert Path(command[-1]).read_bytes() != first


def test_a_report_is_known_after_copying_and_an_edited_table_is_the_users(cli):
    assert cli("check", "c", "--output", "out.html", "--output", "c/out.csv").status == 0
    shutil.copyfile("out.html", "c/out.html")
    assert cli("check", "c", "--output", "c/out.html").status == 0
    table = Path("c/out.csv")
    table.write_text(table.read_text().replace(",Gossip,", ",Ann,"))
    assert "among the inputs" in cli("check", "c", "--output", table).err


def test_what_is_no_loss_is_replaced(cli):
    Path("empty").touch()
    textcode.load_model("model.npz").save("empty")
    textcode.load_model("model.npz").save("empty")
    for _ in range(2):
        assert cli("export", "empty", "c/codes").status == 0
    assert cli("check", "c", "--output", "elsewhere/old.csv").status == 0
