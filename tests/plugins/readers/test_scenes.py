import pytest

import textcode

SPEECH = "So shaken as we are, so wan with care.\nAct fairly.\nScene I never saw.\n" * 6


def play(*headings):
    return "A Play\n\n" + "".join(f"{heading}\n\n{SPEECH}\n" for heading in headings)


def scenes_of(tmp_path, text, name="play.txt"):
    (tmp_path / name).write_text(text, "utf-8")
    return textcode.load_corpus(tmp_path / name, split="scenes")


def titles(corpus):
    return " ".join(name.removeprefix("play#") for name in corpus.names)


@pytest.mark.parametrize(
    "headings",
    [
        ("ACT I\n\nSCENE I. A palace.", "SCENE II:", "ACT II\n\nSCENE I. The same."),
        ("Act 1, Scene 1", "Act 1, Scene 2", "Act 2, Scene 1"),
        ("ACT I. SCENE I.", "_Scene ii._", "ACT II. SCENE I."),
        ("Actus Primus. Scoena Prima.", "Scena Secunda.", "Actus Secundus. Scena Prima."),
        ("ACTE PREMIER\n\nSCÈNE PREMIÈRE. Alceste", "Scène II", "ACTE II\n\nSCÈNE PREMIÈRE"),
        ("Erster Aufzug\n\nErster Auftritt", "Zweiter Auftritt", "Zweiter Aufzug\n\n1. Auftritt"),
        ("第一幕\n\n第一场 宫中", "第二场 街上", "第二幕\n\n第一场"),
    ],
)
def test_headings_in_plain_text(tmp_path, headings):
    scenes = scenes_of(tmp_path, play(*headings))
    assert titles(scenes) == "1.1 1.2 2.1"
    assert [text.string().count("shaken") for text in scenes] == [6, 6, 6]
    assert scenes[1].labels["scene"] == "1.2"


def test_contents_are_passed_over_and_no_speech_is_lost(tmp_path):
    contents = "PROLOGUE\nACT I\nScene I.\nScene II.\nACT II\nScene I.\nEPILOGUE\n\n"
    headings = "PROLOGUE", "ACT I\n\nSCENE I.", "SCENE I.", "ACT II", "SCENE I.", "EPILOGUE"
    scenes = scenes_of(tmp_path, contents + play(*headings))
    assert titles(scenes) == "Prologue 1.1 1.2 2.0 2.1 Epilogue"


def test_acts_without_scenes_and_plays_in_one_file(tmp_path):
    scenes = scenes_of(tmp_path, play("FIRST ACT", "SECOND ACT") * 2)
    assert titles(scenes) == "1 2 1 (2) 2 (2)"


def test_tei_goes_by_the_headings_before_the_attributes(tmp_path):
    def division(kind, number, head, inner="<sp><speaker>A</speaker><l>Say it.</l></sp>"):
        return f'<div type="{kind}" n="{number}"><head>{head}</head>{inner}</div>'

    body = (
        division("acte", 1, "PROLOGUE")
        + division("acte", 2, "ACTE I", division("scene", 1, "") + division("scene", 2, "Un bois"))
        + division("act", 3, "ACTE II", division("scene", 1, "SCÈNE I."))
        + division("epilogue", "EPI", "")
    )
    scenes = scenes_of(tmp_path, f"<TEI><text><body>{body}</body></text></TEI>", "play.xml")
    assert titles(scenes) == "Prologue 1.1 1.2 2.1 Epilogue"
    assert scenes.words.lengths.tolist() == [2] * 5


def test_a_web_page_is_read_like_plain_text(tmp_path):
    page = "".join(f"<h2>{h}</h2><p>{SPEECH}</p>" for h in ("ACT I, SCENE 1", "SCENE 2"))
    assert titles(scenes_of(tmp_path, f"<html><body>{page}", "play.html")) == "1.1 1.2"


def test_a_text_without_scenes_stays_whole(tmp_path):
    scenes = scenes_of(tmp_path, play("PROLOGUE", "CHAPTER I", "EPILOGUE"))
    assert scenes.names == ["play"]
    assert "No scenes were found in play" in scenes.cautions[0]


def test_both_editions_of_macbeth_have_the_same_scenes(data):
    tei, plain = (
        [text.labels["scene"] for text in textcode.load_corpus(data / name, split="scenes")]
        for name in ("formats/macbeth.tei.xml", "shakespeare/macbeth.txt")
    )
    assert tei == plain
    assert (len(tei), tei[0], tei[-1]) == (28, "1.1", "5.8")
