"""Every link in the manual leads somewhere, and every command on the bundled sample runs."""

import re
import shlex
from pathlib import Path

import pytest

from textcode.plugin import public

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def prose(page):
    return re.sub(r"^```.*?^```", "", page.read_text("utf-8"), flags=re.MULTILINE | re.DOTALL)


def anchors(page):
    headings = re.findall(r"^#+ (.*)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def commands(page):
    """The lines that need nothing but the sample and the models that earlier lines save."""
    blocks = re.findall(r"^```sh\n(.*?)^```", page.read_text("utf-8"), re.MULTILINE | re.DOTALL)
    lines = [line for block in blocks for line in block.splitlines()]
    usable = [line for line in lines if re.match(r"textcode (?!.*(--plugin|@(?!sample)))", line)]
    saved = [name for line in usable if "@" in line for name in re.findall(r"--save (\S+)", line)]
    return [line for line in usable if any(name in line for name in ["@sample", *saved])]


def test_links_lead_somewhere():
    broken = []
    for page in PAGES:
        for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose(page)):
            target = page.parent / path if path else page
            if not target.exists() or (anchor and anchor not in anchors(target)):
                broken.append(f"{page.name}: {path}#{anchor}")
    assert broken == []


def test_every_public_plugin_name_is_documented():
    pages = [page.read_text("utf-8") for page in PAGES if page.stem.startswith("plugin")]
    code = " ".join(re.findall("`+([^`]+)`+", " ".join(pages)))
    assert set(public.__all__) - set(re.findall(r"\w+", code)) == set()


@pytest.mark.parametrize("page", list(filter(commands, PAGES)), ids=lambda page: page.stem)
def test_commands_run(page, cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for line in commands(page):
        run = cli(*shlex.split(line, comments=True)[1:])
        assert run.status == 0, f"{line}: {run.err}"
