import pickle

from lxml import html

from textcode.plugin import Result, Shade, ShadedText
from textcode.results import report
from textcode.results.report import running_text


def page_of(*shades):
    result = Result("Answer.", shaded=lambda: [ShadedText("<play>", shades)])
    return html.fromstring(report.render(result)), result


def written(stretch):
    return "".join(block.text_content() for block in stretch.findall("div"))


def test_the_text_is_whole_marked_and_stays_text():
    text = "<b>Ye</b> & you\n\n" + "one more line\n" * 3000 + "</details>\x1b the end"
    marks = [(12, 15, False), (3, 5, True), (4, 9, True)]
    first = Shade("<A>", "lines 1 to 9", ["<note>"], text, marks, {17: "<Act 2>"})
    page, _ = page_of(first, Shade(None, "the rest", [], "Other words", doubtful=True))
    own, other = page.find_class("stretch")
    assert written(own) == text.replace("\x1b", "")
    assert [own.findtext(tag) for tag in ("div/mark", "div/u", "h4")] == ["Ye", "you", "<Act 2>"]
    assert len(own.findall("div")) > 3
    assert own.find("summary").text_content() == "<A>, lines 1 to 9"
    assert other.find("summary").text_content() == "someone else, the rest"
    assert "doubtful" in other.classes


def test_only_a_report_that_holds_text_says_so():
    page, result = page_of(Shade("A", "", [], "Some words"))
    assert result.cautions == [report.HOLDS_TEXT]
    assert page.text_content().count("holds the text itself") == 1
    plain = Result("Answer.")
    assert "holds the text" not in report.render(plain)
    assert plain.cautions == []


def test_past_the_limit_long_stretches_lose_their_middles(monkeypatch):
    monkeypatch.setattr(running_text, "MOST_CHARACTERS", 60_000)
    long = "Start. " + "word " * 50_000 + "End."
    page, _ = page_of(Shade("A", "", [], long), Shade("B", "", [], "short " * 2000))
    cut, whole = page.find_class("stretch")
    assert written(whole) == "short " * 2000
    assert written(cut).startswith("Start.")
    assert written(cut).endswith("End.")
    assert f"{len(long) - len(written(cut)):,} characters are left out" in cut.text_content()


def test_the_text_travels_with_a_pickled_result():
    _, result = page_of(Shade("A", "", [], "Some words"))
    assert "Some words" in report.render(pickle.loads(pickle.dumps(result)))
