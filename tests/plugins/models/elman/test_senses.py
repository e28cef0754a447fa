import random
from collections import Counter

import numpy as np
import pytest

import textcode
from textcode.errors import TextcodeError

TOPICS = {
    "river": [
        "river",
        "water",
        "boat",
        "reed",
        "mud",
        "fish",
        "stream",
        "shore",
        "swan",
        "current",
        "willow",
        "ferry",
    ],
    "money": [
        "money",
        "loan",
        "cheque",
        "clerk",
        "gold",
        "coin",
        "vault",
        "debt",
        "profit",
        "ledger",
        "cashier",
        "fund",
    ],
    "garden": [
        "rose",
        "hedge",
        "lawn",
        "spade",
        "seed",
        "tulip",
        "apple",
        "path",
        "gate",
        "weed",
        "bloom",
        "soil",
    ],
    "music": [
        "song",
        "harp",
        "tune",
        "drum",
        "choir",
        "flute",
        "chord",
        "note",
        "fiddle",
        "dance",
        "ballad",
        "horn",
    ],
}
COMMON = ["the", "a", "of", "and", "by", "with", "in", "on", "was", "near"]


def paragraph(chance, topic, word):
    words = [chance.choice(TOPICS[topic] if n % 2 else COMMON) for n in range(30)]
    words[15] = word or words[15]
    return " ".join(words) + "."


def story(seed, river, money, other=120):
    """The text, and the topic of each line that has "bank". "shed" is only in gardens."""
    chance = random.Random(seed)
    plan = [("river", "bank")] * river + [("money", "banks")] * money + [("garden", "shed")] * 30
    plan += [(chance.choice(list(TOPICS)), None) for _ in range(other)]
    chance.shuffle(plan)
    truth = {2 * n + 1: topic for n, (topic, word) in enumerate(plan) if word in ("bank", "banks")}
    return "\n\n".join(paragraph(chance, *each) for each in plan), truth


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    path = tmp_path_factory.mktemp("stories")
    (path / "Angler_Tale.txt").write_text(story(1, river=54, money=6)[0])
    (path / "Banker_Tale.txt").write_text(story(2, river=16, money=24)[0])
    return path


@pytest.fixture(scope="module")
def model(folder, tmp_path_factory):
    path = tmp_path_factory.mktemp("model") / "senses.npz"
    textcode.train("senses", folder, word=["bank", "shed"], save=path)
    return path


def senses_by_topic(rows, truth):
    return Counter((truth[row["line"]], row["sense"]) for row in rows)


def test_the_number_of_senses_comes_from_the_data(cli, folder):
    result = cli("senses", folder, "--word", "Banks", "--word", "shed", "--format", "json").json
    rows = result["tables"]["senses"]
    assert [(row["word"], row["sense"], row["share"]) for row in rows] == [
        ("bank", 1, 0.7),
        ("bank", 2, 0.3),
        ("shed", 1, 1.0),
    ]
    for row, topic in zip(rows, ("river", "money", "garden"), strict=True):
        assert set(row["neighbors"].split(", ")) <= set(TOPICS[topic])
        assert row["collocates"].split(", ")[0] in TOPICS[topic]
    assert "[banks]" in rows[1]["example"]


def test_every_occurrence_is_listed_at_its_line(folder):
    rows = list(textcode.senses(folder, word="bank").tables["occurrences"])
    own = [row for row in rows if row["text"] == "Banker_Tale"]
    assert len(rows) == 100
    assert senses_by_topic(own, story(2, 16, 24)[1]) == {("river", 1): 16, ("money", 2): 24}


def test_authors_are_compared(folder):
    result = textcode.senses(folder, word="bank")
    shares = {(row["group"], row["sense"]): row["share"] for row in result.tables["usage"]}
    assert shares == {
        ("Angler", 1): 0.9,
        ("Angler", 2): 0.1,
        ("Banker", 1): 0.4,
        ("Banker", 2): 0.6,
    }
    first = result.tables["differences"][0]
    assert (first["most"], first["least"]) == ("Angler", "Banker")
    # χ² is 28.57 on one degree of freedom, among 100 occurrences.
    assert first["cramers_v"] == pytest.approx(np.sqrt(27.571 / 100), abs=1e-3)


def test_the_survey_finds_the_polysemous_word(folder):
    words = textcode.senses(folder).tables["words"]
    divided = {row["word"] for row in words if row["senses"] > 1}
    assert "bank" in divided
    assert not divided & {"shed", "river", "loan", "rose", "harp"}


def test_a_forced_number_is_kept_and_doubted(folder):
    result = textcode.senses(folder, word="shed", senses=3)
    assert result.tables["senses"]["sense"] == [1, 2, 3]
    assert any("do not bear out" in each for each in result.cautions)
    assert len(textcode.senses(folder, word="bank", senses=1).tables["senses"]) == 1


def test_the_map_sets_the_senses_apart(folder):
    chart = textcode.senses(folder, word="bank").charts["map"]
    first = np.array([group.startswith("1") for group in chart.groups])
    assert np.asarray(chart.x)[first].min() > np.asarray(chart.x)[~first].max()


def test_only_the_seed_changes_a_result(cli, folder):
    command = ("senses", folder, "--word", "shed", "--senses", 2, "--format", "csv", "--no-cache")
    assert cli(*command, "--jobs", 1).out == cli(*command, "--word", "shed", "--jobs", 3).out
    assert cli(*command).out != cli(*command, "--seed", 5).out


def test_wrapping_does_not_change_the_senses():
    text = story(3, 30, 30)[0]
    forms = (text, text.replace(" the ", "\nthe "), text.replace("\n\n", "\n"))
    found = [textcode.senses({"a": form}, word="bank").tables["occurrences"] for form in forms]
    assert found[0]["confidence"] == found[1]["confidence"] == found[2]["confidence"]
    assert found[0]["sense"] == found[1]["sense"] == found[2]["sense"]


@pytest.mark.parametrize(
    ("word", "message"),
    [
        ("bnak", "'bnak' occurs 0 times in these texts. Did you mean bank"),
        ("river bank", "read as 2 words (river, bank)"),
        ("", "occurs 0 times"),
    ],
)
def test_an_absent_word_is_refused(cli, folder, word, message):
    outcome = cli("senses", folder, "--word", word)
    assert outcome.status == 1
    assert message in " ".join(outcome.err.split())


def test_a_rare_word_is_named_with_its_count(folder):
    text = story(1, 30, 30)[0] + "\n\nA tank, a tank and a tank."
    with pytest.raises(TextcodeError, match=r"'tank' occurs 3 times.* 20 .*Did you mean bank"):
        textcode.senses({"a": text}, word="tank")
    result = textcode.senses({"a": text}, word=["tank", "bank"])
    assert set(result.tables["senses"]["word"]) == {"bank"}
    assert any("'tank' occurs 3 times" in each for each in result.cautions)


def test_too_little_text_is_refused():
    with pytest.raises(TextcodeError, match="No word occurs 20 times"):
        textcode.senses({"a": "The river ran by the bank."})


@pytest.mark.parametrize("text", ["ho " * 40, "ho hum. " * 40, "ho\n\n" * 40])
def test_a_text_without_variety_has_one_sense(text):
    assert textcode.senses({"a": text}, word="ho").tables["senses"]["share"] == [1.0]


def test_chinese_characters_keep_their_script():
    chance = random.Random(0)
    topics = {
        "長": "高短寸尺繩橋河路",
        "长": "兄弟父母子孫姪叔",
        "的": "花草樹葉果根",
        "了": "琴鼓歌曲舞笛",
    }
    lines = [
        "".join(chance.choices(near, k=12)) + word + "".join(chance.choices(near, k=12)) + "。"
        for word, near in chance.choices(list(topics.items()), (3, 2, 3, 3), k=300)
    ]
    rows = list(textcode.senses({"a": "\n\n".join(lines)}, word="长").tables["senses"])
    assert [row["word"] for row in rows] == ["長", "長"]
    assert "[長]" in rows[0]["example"]
    assert "[长]" in rows[1]["example"]
    assert set(rows[1]["neighbors"].split(", ")) <= set(topics["长"])


def test_a_saved_model_gives_its_senses_to_a_new_text(model):
    text, truth = story(9, river=2, money=5, other=5)
    rows = textcode.senses({"new": text}, word="bank", model=model).tables["occurrences"]
    assert senses_by_topic(rows, truth) == {("river", 1): 2, ("money", 2): 5}


def test_a_saved_model_fixes_the_number_of_senses(cli, folder, model):
    assert cli("senses", folder, "--model", model, "--senses", 3).status == 2


def test_each_occurrence_reads_its_own_code(folder, model):
    trained = textcode.load_model(model)
    vectors = trained.vectors()
    read = Counter(np.concatenate(list(trained.encode(textcode.load_corpus(folder)))).tolist())
    counts = {vectors.items[row]: count for row, count in read.items()}
    assert (counts["bank#1"], counts["bank#2"], counts["shed"]) == (70, 30, 60)
    assert counts == dict(zip(vectors.items, vectors.counts, strict=True))


def test_the_codes_of_senses_have_their_own_neighbours(model):
    rows = textcode.neighbors(model, "bank").tables["neighbors"]
    nearest = {row["word"]: row["neighbor"] for row in rows if row["rank"] == 1}
    assert nearest["bank#1"] in TOPICS["river"]
    assert nearest["bank#2"] in TOPICS["money"]


def test_other_commands_take_the_model(cli, folder, model, tmp_path):
    clusters = cli("cluster", model, "--clusters", 6, "--format", "json").json["tables"]["clusters"]
    cluster_of = {row["item"]: row["cluster"] for row in clusters}
    assert cluster_of["bank#1"] != cluster_of["bank#2"]
    assert cli("export", model, tmp_path / "codes.txt").status == 0
    assert "\nbank#2 " in (tmp_path / "codes.txt").read_text()
    compared = cli("compare", folder, "--split", 2000, "--model", model, "--format", "json").json
    assert all(row["distance"] > 0 for row in compared["tables"]["distances"])


def test_senses_lower_the_held_out_error(folder, model):
    test = textcode.load_corpus({"new": story(9, 100, 100, other=0)[0]})
    single = textcode.train("elman", folder, test=test).summary["test_error"]
    assert textcode.load_model(model).error_on(test) < single


def test_dao_means_both_say_and_know(data):
    book = data / "chinese-novels/red-chamber.txt"
    rows = textcode.senses(book, word="道", senses=2).tables["senses"]
    assert rows[0]["collocates"].startswith("笑")
    assert any(row["collocates"].startswith("知") for row in rows[1:])


@pytest.fixture(scope="module")
def constructions():
    """Each line has "watch" as a noun, or on every third line as a verb."""
    pick = random.Random(0).choice
    nouns, verbs = ["dog", "cat", "bird", "horse"], ["see", "take", "keep", "find"]
    lines = [
        f"{pick(['We', 'They'])} {pick(['will', 'can'])} {'watch' if n % 3 == 0 else pick(verbs)} "
        f"the {'watch' if n % 3 == 1 else pick(nouns)} {pick(['now', 'here'])}."
        for n in range(900)
    ]
    return {"lines": "\n".join(lines)}


def senses_by_construction(result):
    return {(row["line"] % 3, row["sense"]) for row in result.tables["occurrences"]}


def test_the_networks_predictions_tell_constructions_apart(constructions):
    result = textcode.senses(constructions, word="watch", model="elman")
    assert senses_by_construction(result) in ({(1, 1), (2, 2)}, {(1, 2), (2, 1)})
    assert "networks predicted" in result.method
    assert any("drop --model" in each for each in result.cautions)


def test_senses_from_predictions_are_saved_and_given_to_a_new_text(constructions, tmp_path):
    path = tmp_path / "senses.npz"
    textcode.train("senses", constructions, word="watch", contexts="predictions", save=path)
    known = textcode.senses(constructions, word="watch", model=path)
    new = {"new": "They can watch the unicorn now.\nWe will find the watch here."}
    found = senses_by_construction(textcode.senses(new, word="watch", model=path))
    assert found == senses_by_construction(known)
    assert len({sense for _, sense in found}) == 2


def test_a_model_without_an_elman_network_is_refused(cli, folder):
    outcome = cli("senses", folder, "--model", "netgram")
    assert (outcome.status, "cannot tell senses apart" in outcome.err) == (2, True)
