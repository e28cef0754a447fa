import inspect
import pickle
import pydoc
import subprocess
import sys

import pytest

import textcode
from textcode.plugin import Analysis, components
from textcode.stub import STUB, forget_other_plugins, stub


def test_the_stub_is_current():
    forget_other_plugins()
    assert STUB.read_text(encoding="utf-8") == stub(), "Run `python -m textcode.stub`."


@pytest.mark.parametrize("analysis", components(Analysis), ids=lambda each: each.name)
def test_every_command_is_a_documented_function(analysis):
    function = getattr(textcode, analysis.name)
    assert analysis.name in dir(textcode)
    assert pickle.loads(pickle.dumps(function)) is function
    assert function.__doc__.startswith(analysis.summary()[:20])
    assert all(
        f"    {name}: " in function.__doc__ for name in inspect.signature(function).parameters
    )


def test_help_shows_types_and_defaults():
    assert "measure: str | Measure = 'codes'" in pydoc.render_doc(textcode.compare)


def test_a_function_gives_what_its_command_gives_and_prints_nothing(cli, capsys):
    result = textcode.compare("@sample", measure="eder", words=80, culling=25.0, seed=3)
    tables = {name: list(table) for name, table in result.tables.items()}
    assert capsys.readouterr() == ("", "")
    options = "--measure eder --words 80 --culling 25.0 --seed 3 --format json"
    printed = cli("compare", "@sample", *options.split()).json
    assert (tables, result.provenance) == (printed["tables"], printed["provenance"])


def test_paths_strings_and_a_loaded_corpus_agree():
    corpus = textcode.load_corpus("@sample")
    strings = {text.name: text.string() for text in corpus}
    first, *others = (
        textcode.compare(texts, measure="burrows").tables["distances"]["distance"]
        for texts in ("@sample", corpus, strings)
    )
    assert others == [first, first]


@pytest.mark.parametrize(
    ("arguments", "options", "cause"),
    [
        ([], {}, "PATH is missing"),
        (["absent"], {}, "absent"),
        (["a.txt", "b.txt"], {}, "as one list"),
        (["@sample"], {"paths": "@sample"}, "twice"),
        (["@sample"], {"mesure": "eder"}, "Did you mean measure"),
        (["@sample"], {"measure": "burows"}, "Did you mean burrows"),
        (["@sample"], {"output": "a.json"}, r"save\(path\)"),
        (["@sample"], {"words": 0}, "at least 1"),
        (["@sample"], {"words": 2.5}, "whole number"),
        (["@sample"], {"measure": "eder", "classes": 9}, "not an option of the eder measure"),
    ],
)
def test_a_slip_raises_textcode_error(arguments, options, cause):
    with pytest.raises(textcode.TextcodeError, match=cause):
        textcode.compare(*arguments, **options)


def test_what_is_nearly_a_corpus_gets_its_remedy():
    import pandas as pd

    corpus, table = textcode.load_corpus("@sample"), pd.DataFrame({"text": ["One.", "Two."]})
    for given, remedy in ((corpus[:3], "select"), ([corpus] * 2, "joined"), (table, "dict")):
        with pytest.raises(textcode.UsageError, match=remedy):
            textcode.compare(given)


def test_results_and_tables_display_in_a_notebook():
    result = textcode.compare("@sample", measure="burrows")
    assert "Gossip_Ferry" in result._repr_html_()
    assert "<table" in result.tables["nearest"]._repr_html_()


def test_importing_costs_nothing():
    code = "import sys, textcode; sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
