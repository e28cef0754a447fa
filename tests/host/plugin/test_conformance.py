import io
import itertools
import zipfile

import numpy as np
import pytest

from textcode.plugin import (
    Analysis,
    Document,
    Reader,
    Result,
    Tokenizer,
    check_component,
    kind_of,
    registry,
)
from textcode_plugins.analyses.plugins.templates import classifier, measure, model

BUILT_IN = [each for each, plugin in registry().plugins.items() if plugin.name == "textcode"]


def zipped(members):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return buffer.getvalue()


PAGE = "<html><body><h1>Chapter 1</h1><p>It was raining.</p></body></html>"
OPENDOCUMENT = "urn:oasis:names:tc:opendocument:xmlns"
SAMPLES = {
    "text": b"CHAPTER I\r\n\r\nIt was raining.\r\n\r\nCHAPTER II\r\n\r\nIt stopped.\r\n",
    "markdown": b"# One\r\n\r\nIt was *raining*.\r\n",
    "rtf": rb"{\rtf1\ansi It was raining.\par}",
    "html": PAGE.encode(),
    "tei": b'<TEI xmlns="http://www.tei-c.org/ns/1.0"><text><body><p>Rain.</p></body></text></TEI>',
    "table": b"author,text\nA,It was raining all day.\nB,It stopped at last.\n",
    "tagged": b"It/pps was/bedz raining/vbg ./.\n" * 5,
    "conllu": b"1\tRain\train\tNOUN\tNN\t_\t0\troot\t_\t_\n\n",
    "federalist": b"".join(
        b"FEDERALIST No. %d\n\nHAMILTON\n\nTo the People of the State of New York:\n\n"
        b"It was raining.\n\nPUBLIUS\n\n" % number
        for number in range(1, 86)
    ),
    "docx": zipped(
        {
            "word/document.xml": '<document xmlns="http://schemas.openxmlformats.org/'
            'wordprocessingml/2006/main"><body><p><r><t>Rain.</t></r></p></body></document>'
        }
    ),
    "odt": zipped(
        {
            "content.xml": f'<document-content xmlns="{OPENDOCUMENT}:office:1.0"><body><text>'
            f'<p xmlns="{OPENDOCUMENT}:text:1.0">Rain.</p></text></body></document-content>'
        }
    ),
    "epub": zipped(
        {
            "META-INF/container.xml": '<container><rootfile full-path="book.opf"/></container>',
            "book.opf": '<package><manifest><item id="a" href="a.html" media-type="application/'
            'xhtml+xml"/></manifest><spine><itemref idref="a"/></spine></package>',
            "a.html": PAGE,
        }
    ),
    "pdf": b"%PDF-1.4\n1 0 obj<</Type/Catalog/Pages 2 0 R>>endobj\n"
    b"2 0 obj<</Type/Pages/Kids[3 0 R]/Count 1>>endobj\n"
    b"3 0 obj<</Type/Page/Parent 2 0 R/MediaBox[0 0 600 600]/Contents 4 0 R/Resources<</Font"
    b"<</F<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>>>>>>>endobj\n"
    b"4 0 obj<<>>stream\nBT /F 12 Tf 50 300 Td (It was raining on the river all day.) Tj ET\n"
    b"endstream endobj\ntrailer<</Root 1 0 R>>",
}


@pytest.fixture(scope="module")
def arguments(tmp_path_factory):
    """What some analyses need besides the sample."""
    import textcode

    folder = tmp_path_factory.mktemp("conformance")
    textcode.train("elman", "@sample", save=folder / "model.npz")
    return {
        "breaks": {"join": True, "split": 250},
        "concordance": {"query": ["the light"]},
        "contrast": {},
        "export": {"file": folder / "codes.vec"},
        "info": {"model": folder / "model.npz"},
        "neighbors": {"words": ["he"]},
        "predict": {"text": "he said"},
        "search": {"query": ["the light"]},
        "train": {"model": "elman"},
    }


@pytest.mark.parametrize("component", BUILT_IN, ids=lambda each: f"{kind_of(each)}-{each.name}")
def test_every_built_in_conforms(component, arguments):
    if issubclass(component, Reader):
        check_component(component, sample=SAMPLES[component.name])
    elif issubclass(component, Analysis):
        check_component(component, **arguments.get(component.name, {}))
    else:
        check_component(component)


def test_every_built_in_was_loaded():
    assert registry().problems == []


COUNTER = itertools.count()
Hellinger, Bayes, Followers = measure.Example, classifier.Example, model.Example


def between(change):
    return {"between": lambda *given: change(Hellinger.between(*given))}


@pytest.mark.parametrize(
    ("base", "members", "complaint"),
    [
        (Hellinger, {"__doc__": ""}, "docstring"),
        (Hellinger, between(lambda d: d * np.nan), "finite"),
        (Hellinger, between(lambda d: d[:, :1]), "shape"),
        (Hellinger, between(lambda d: d + 1), "from itself"),
        (Hellinger, between(lambda d: -d), "negative"),
        (Hellinger, between(lambda d: d * 0), "all be at distance 0"),
        (Hellinger, between(lambda d: d * np.arange(1, 13)), "symmetric"),
        (Hellinger, between(lambda d: d * len(d)), "texts beside it"),
        (Hellinger, between(lambda d: d * next(COUNTER)), "same on every run"),
        (Hellinger, between(lambda d: print(d) or d), "must not print"),
        (
            Hellinger,
            {
                "profiles": lambda _, s, t: (
                    t.words.counts(s["words"]) * (1 / int(t.words.lengths[0]) > 0)
                )
            },
            "an empty text must give an answer or a TextcodeError",
        ),
        (Bayes, {"scores": lambda *given: -Bayes.scores(*given)}, "score highest"),
        (Bayes, {"fit": lambda *given: {"set": {1}}}, "cannot be saved"),
        (Followers, {"train": lambda *given: {"n": next(COUNTER)}}, "same on every run"),
        (Tokenizer, {"tokens": lambda _, word: word}, "must return a sequence"),
        (Tokenizer, {"tokens": lambda _, word: [word, ""]}, "not empty"),
        (Tokenizer, {"fold": lambda _, word: word + "x"}, "twice"),
        (Reader, {"read": lambda _, data, name: [Document(data.decode())]}, "a binary file"),
        (Reader, {"read": lambda *_: [Document("a\r\nb")]}, "LF"),
        (Reader, {"read": lambda *_: [], "extensions": ".srt"}, "extensions"),
        (Analysis, {"run": lambda _: Result(f"{next(COUNTER)}.")}, "same on every run"),
        (Analysis, {"run": lambda _: Result("Yes.", show=["absent"])}, "neither a table"),
    ],
)
def test_a_broken_promise_is_named(base, members, complaint):
    broken = type("Broken", (base,), {"name": "broken", "__doc__": "Broken.", **members})
    with pytest.raises(AssertionError, match=f"Broken does not conform: .*{complaint}"):
        check_component(broken, sample=b"Rain.")
