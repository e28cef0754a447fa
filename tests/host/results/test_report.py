import hashlib
import json
import os
import shutil
import subprocess
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from lxml import html

from textcode.plugin import Bars, HeatMap, Result, Table, TextcodeError
from textcode.results import report

BROWSER = next(filter(None, map(shutil.which, ["chromium", "chromium-browser", "chrome"])), None)
HOSTILE = ["<script>document.title='run'</script>", '"><img src=/leak>', "</svg></table>{{ 7*7 }}"]

# Clicks the report's headings as a reader would, and writes down what happens.
READER = """<!DOCTYPE html><meta charset="utf-8"><link rel="icon" href="data:,">
<pre></pre><iframe src="report.html" width="400" onload="read(this.contentDocument)"></iframe>
<script>
function read(page) {
  const table = page.querySelector("table");
  const sorted = (column) => {
    table.querySelectorAll("th button")[column].click();
    return Array.from(table.tBodies[0].rows, (row) => row.cells[column].textContent);
  };
  document.querySelector("pre").textContent = JSON.stringify({
    title: page.title,
    answer: page.querySelector(".answer").innerText,
    charts: Array.from(page.querySelectorAll("svg"), (svg) => svg.clientHeight > 50),
    fits: page.documentElement.scrollWidth <= 400,
    up: sorted(1),
    down: sorted(1),
    names: sorted(0),
  });
}
</script>"""


def hostile_result():
    text = " ".join(HOSTILE)
    table = Table(
        {"text": ["c10", "c9", "b", "a"], "words": [1200, None, -5, 90], text: [*HOSTILE, text]},
        title=text,
    )
    charts = {
        text: Bars(text, HOSTILE, [1, 2, 3], HOSTILE, value_label=text, caption=text),
        "cells": HeatMap(text, HOSTILE, ["a"], [[1], [2], [3]]),
    }
    return Result(text, {text: {text: [text]}}, {text: table}, charts, [text], method=text)


def test_a_report_has_all_that_is_needed_to_cite_and_repeat_it(cli, tmp_path):
    texts = tmp_path / "texts"
    texts.mkdir()
    for name, text in {"a": "the cat sat", "b": "the dog sat sat", "c": "a cat the the"}.items():
        (texts / f"{name}.txt").write_text(text)
    options = ("--measure", "burrows", "--seed", 7, "--format", "json")
    result = cli("compare", texts, *options, "--output", tmp_path / "report.html").json
    page = html.parse(tmp_path / "report.html").getroot()
    assert page.findtext(".//h1") == "Which texts are alike in style?"
    assert page.find_class("answer")[0].text == result["summary"]["answer"]
    assert [each.text for each in page.iter("li")] == result["cautions"] != []
    assert len(page.findall(".//svg")) == 4
    assert len(page.findall(".//table")) == len(list(filter(None, result["tables"].values())))
    assert page.findtext(".//pre") == result["provenance"]["command"]
    for fact in "burrows measure", "seed 7", "numpy", hashlib.sha256(b"the cat sat").hexdigest():
        assert fact in page.text_content()
    ids = page.xpath("//@id")
    assert len(ids) == len(set(ids))
    links = page.xpath("//@*[name()='src' or name()='href' or name()='xlink:href']")
    assert all(link.startswith(("#", "data:")) for link in links)


@pytest.mark.parametrize(("write", "scripts"), [(report.render, 1), (report.fragment, 0)])
def test_users_text_never_becomes_markup(write, scripts):
    page = html.fromstring(write(hostile_result()))
    assert len(page.findall(".//script")) == scripts
    assert page.findall(".//img") == []
    assert set(HOSTILE) <= {cell.text for cell in page.iter("td")}


def test_a_wide_table_is_cut_and_words_keep_their_underscores():
    table = Table({f"_{n}": [n] for n in range(40)}, verbatim=True)
    page = html.fromstring(report.render(Result("Answer.", tables={"wide": table})))
    assert page.findtext(".//th/button") == "_0"
    assert "26 more columns" in page.text_content()
    assert "<td" in table._repr_html_()


def test_a_long_table_is_cut_and_a_refused_one_is_explained():
    def refused():
        raise TextcodeError("Too many pairs")

    tables = {"long": Table({"n": range(Table.report_limit + 1)}), "pairs": refused}
    page = html.fromstring(report.render(Result("Answer.", tables=tables)))
    assert len(page.findall(".//td")) == Table.report_limit
    assert "The first 5,000 of 5,001 rows" in page.text_content()
    assert "Too many pairs" in page.findtext(".//li")


@pytest.mark.skipif(BROWSER is None, reason="Chromium is not installed")
def test_in_a_browser_it_sorts_runs_no_users_text_and_loads_nothing(tmp_path):
    hostile_result().save(tmp_path / "report.html")
    (tmp_path / "reader.html").write_text(READER)
    requests = []

    class Handler(SimpleHTTPRequestHandler):
        def log_message(self, *_):
            requests.append(self.path)

    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Handler, directory=tmp_path)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        command = [
            BROWSER,
            *("--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync"),
            *("--disable-background-networking", "--disable-component-update"),
            *(["--no-sandbox"] if hasattr(os, "geteuid") and os.geteuid() == 0 else []),
            f"--user-data-dir={tmp_path / 'profile'}",
            *("--dump-dom", f"http://127.0.0.1:{server.server_port}/reader.html"),
        ]
        try:
            shown = subprocess.run(command, capture_output=True, check=True, timeout=120).stdout
        finally:
            server.shutdown()

    seen = json.loads(html.fromstring(shown).findtext(".//pre"))
    assert seen.pop("title").startswith("textcode: <script>")
    assert seen == {
        "answer": " ".join(HOSTILE),
        "charts": [True, True],
        "fits": True,
        "up": ["-5", "90", "1,200", ""],
        "down": ["1,200", "90", "-5", ""],
        "names": ["a", "b", "c9", "c10"],
    }
    assert requests == ["/reader.html", "/report.html"]
