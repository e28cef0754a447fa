import itertools

import numpy as np
import pytest

import textcode
from textcode_plugins.analyses.breaks.null import Null
from textcode_plugins.analyses.breaks.strength import NARROW, WIDE, Profile

VOCABULARY = np.array(
    ["".join(each) for each in itertools.product("bdfgklmnprst", "aeiou", "lmnrs")]
)


def prose(author, words, seed=0):
    """Words drawn from Zipf's law, bent by an author's habits."""
    habits = np.random.default_rng(author).lognormal(0, 0.5, len(VOCABULARY))
    shares = habits / np.arange(5, len(VOCABULARY) + 5)
    chance = np.random.default_rng([author, seed])
    return " ".join(chance.choice(VOCABULARY, words, p=shares / shares.sum())) + ".\n"


def novel(authors, lengths=(600,)):
    chapters = enumerate(zip(authors, itertools.cycle(lengths)), 1)
    return "".join(f"\nCHAPTER {n}\n\n{prose(who, words, n)}" for n, (who, words) in chapters)


def breaks(text, **options):
    return list(textcode.breaks({"book": text}, **options).tables["breaks"])


def test_one_author_has_no_break():
    result = textcode.breaks({"book": prose(1, 40_000)})
    assert "no break" in result.answer
    assert list(result.tables["breaks"]) == []
    assert result.tables["profile"]["after"] == list(range(4, 37))


def test_a_change_of_author_is_placed_by_chapter_word_and_line(cli, tmp_path):
    text = novel([1] * 24 + [2] * 18)
    (tmp_path / "book.txt").write_text(text)
    (found,) = cli("breaks", tmp_path, "--format", "json").json["tables"]["breaks"]
    assert (found["text"], found["after"], found["unit"]) == ("book", 24, "chapter")
    assert found["p_value"] <= 0.01
    assert found["words_before"] == 24 * 601
    assert text.splitlines()[found["line"] - 1] == found["next"] == "CHAPTER 25"
    assert "after chapter 24 of 42" in cli("breaks", tmp_path).out


def test_split_chooses_the_unit():
    text = novel([1] * 10 + [2] * 10, [900, 1100])
    found = [breaks(text, split=split)[0] for split in (None, "chapters", 250)]
    assert [(each["unit"], each["after"]) for each in found] == [
        ("passage", 20),
        ("chapter", 10),
        ("passage", 40),
    ]


@pytest.mark.parametrize("stretches", [(30, 10, 30), (30, 30, 30), (40, 16, 9), (6, 30)])
def test_every_seam_is_listed_once(stretches):
    text = "".join(prose(1 + n % 2, 500 * length, n) for n, length in enumerate(stretches))
    found = sorted(each["after"] for each in breaks(text, split=500))
    assert found == list(itertools.accumulate(stretches[:-1]))


def test_a_total_change_of_vocabulary_does_not_hide_itself():
    text = prose(1, 30_000) + prose(1, 30_000, 1).replace(" ", "x ")
    assert [each["after"] for each in breaks(text)] == [30]


def test_a_run_of_short_chapters_is_no_break():
    assert breaks(novel([1] * 50, [300] * 25 + [3000] * 25), split="chapters") == []


def test_a_text_that_repeats_itself_has_no_break():
    assert breaks(prose(1, 250) * 40) == []


def test_the_words_that_change_are_named_with_their_rates():
    before, after = prose(1, 15_000), prose(2, 15_000)
    text = before.replace("bal ", "whilst ") + after.replace("bal ", "while ")
    result = textcode.breaks({"book": text})
    (found,) = result.tables["breaks"]
    assert "while" in found["rising"]
    assert "whilst" in found["falling"]
    (marker,) = (row for row in result.tables["markers"] if row["word"] == "while")
    assert marker["rate_before"] == 0
    assert marker["rate_after"] == pytest.approx(after.count("bal ") / 15, rel=0.1)


def test_other_texts_and_threads_change_nothing():
    text = prose(1, 9000) + prose(2, 6000)
    together = textcode.breaks({"another": prose(3, 5000), "book": text}, jobs=2).tables["breaks"]
    (alone,) = breaks(text, jobs=1)
    assert list(together) == [{**alone, "strength": pytest.approx(alone["strength"], abs=0.002)}]


def test_join_reads_files_as_the_parts_of_one_work(cli, tmp_path):
    for number in range(1, 21):
        (tmp_path / f"letter{number}.txt").write_text(prose(1 + (number > 12), 400, number))
    (found,) = cli("breaks", tmp_path, "--join", "--format", "json").json["tables"]["breaks"]
    assert (found["after"], found["next"]) == (12, "letter13")


@pytest.mark.parametrize(
    ("text", "options", "reason"),
    [
        (prose(1, 800), [], "under 3,000 words"),
        (prose(1, 5000), ["--split", 1000], "under 12 passages"),
        (prose(1, 5000), ["--split", 10], "under 100 words"),
        ("la " * 5000, [], "recurring words"),
    ],
    ids=["words", "units", "size", "vocabulary"],
)
def test_a_text_that_cannot_be_judged_is_refused(cli, tmp_path, text, options, reason):
    (tmp_path / "note.txt").write_text(text)
    outcome = cli("breaks", tmp_path, *options)
    assert outcome.status == 1
    assert reason in outcome.err
    assert "note" in outcome.err


def test_a_short_text_among_others_is_named_and_not_counted():
    result = textcode.breaks({"note": prose(1, 50), "book": prose(1, 30_000)})
    assert (result.summary["texts"], result.summary["judged"]) == (2, 1)
    assert any("Too short" in each and "note" in each for each in result.cautions)


def test_the_map_is_coloured_by_the_breaks():
    result = textcode.breaks({"book": novel([1] * 20 + [2] * 24)})
    assert list(result.charts) == ["profile", "map", "markers"]
    assert result.charts["profile"].series[0].marks == [20]
    chart = result.charts["map"]
    assert chart.groups == ["chapters 1–20"] * 20 + ["chapters 21–44"] * 24
    assert chart.x[:20].max() < chart.x[20:].min()


def plain_strength(cosines, cut, window):
    units = len(cosines)
    start, stop = max(cut - window, 0), min(cut + window, units)
    gaps, weights = [], []
    for lag in range(1, window):
        firsts = range(start, stop - lag)
        across = [cosines[i, i + lag] for i in firsts if i < cut <= i + lag]
        before = [cosines[i, i + lag] for i in firsts if i + lag < cut]
        after = [cosines[i, i + lag] for i in firsts if i >= cut]
        if before and after:
            gaps.append((np.mean(before) + np.mean(after)) / 2 - np.mean(across))
            weights.append(1 / (0.25 / len(before) + 0.25 / len(after) + 1 / len(across)))
    diagonals = [np.diagonal(cosines, lag) for lag in range(1, NARROW)]
    scatter = np.median(np.concatenate([abs(each - np.median(each)) for each in diagonals]))
    shorter, longer = sorted([cut - start, stop - cut])
    scale = np.sqrt(shorter / NARROW) * (shorter / longer) ** 0.1 / scatter
    return np.average(gaps, weights=weights) * scale


@pytest.mark.parametrize("units", [12, 15, 31, 70])
def test_strengths_match_a_plain_loop(units):
    vectors = np.random.default_rng(units).normal(size=(units, 30))
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
    profile = Profile(vectors)
    wide, narrow = (
        np.array([plain_strength(vectors @ vectors.T, cut, window) for cut in profile.cuts])
        for window in (WIDE, NARROW)
    )
    peaks = [i for i, value in enumerate(narrow) if value == narrow[max(i - 2, 0) : i + 3].max()]
    for one, other in itertools.permutations(peaks, 2):
        if 8 <= abs(one - other) <= WIDE:
            wide[one] = max(wide[one], 1.2 * min(narrow[one], narrow[other]))
    np.testing.assert_allclose(profile.strengths, wide, atol=1e-9)


def test_a_threshold_has_its_p_value_and_rises_with_the_number_of_cuts():
    for alpha in 0.001, 0.03, 0.5:
        assert Null(80).p_values(Null(80).threshold(alpha)) == pytest.approx(alpha)
    assert Null(12).threshold(0.05) < Null(80).threshold(0.05)


def test_the_chinese_novels(data):
    result = textcode.breaks(data / "chinese-novels")
    found = {(row["text"], row["unit"], row["after"]) for row in result.tables["breaks"]}
    assert found == {("red-chamber", "chapter", 80), ("red-chamber-simplified", "chapter", 80)}


def test_false_alarms_are_rare_on_novels_that_the_null_never_saw(data):
    summary = textcode.breaks(data / "english-novels", split=1000).summary
    assert summary["judged"] == 100
    assert summary["texts_with_a_break"] <= 5
