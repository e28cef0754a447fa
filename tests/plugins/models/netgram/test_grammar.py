"""The grammar features and method, and the classes features."""

import random

import numpy as np
import pytest

import textcode
from textcode.plugin import (
    Classifier,
    Fold,
    TextcodeError,
    UsageError,
    check_component,
    features_named,
    find,
)
from textcode_plugins.models.netgram.grammar import discriminant, residuals
from textcode_plugins.models.netgram.grammar.contexts import Networks

ENGLISH = ("and", "but", "he", "she", "N", "V", " ", " .")
CHINESE = ("而", "但", "他", "她", "書", "讀", "", "。")


def written(author, number, words=ENGLISH, sentences=60):
    """Every author has the same words as often. Only which follows which tells them apart."""
    *links, he, she, noun, verb, space, stop = words
    chance, lines = random.Random(f"{author}{number}"), []
    for _ in range(sentences):
        link = chance.randrange(2)
        keeps_habit = chance.random() < 0.9
        subject = (he, she)[link ^ keeps_habit ^ (author == "Ann")]
        lines.append(space.join([noun, verb, links[link], subject, verb]) + stop)
    return space.join(lines)


def dispute(words=ENGLISH):
    known = {author: [written(author, n, words) for n in range(4)] for author in ("Ann", "Bob")}
    asked = {f"{by}{n}": written(by, n, words, 20) for by in known for n in range(10, 15)}
    return textcode.load_corpus(known), textcode.load_corpus(asked)


def grammar(**options):
    return find((Classifier,), "grammar")(**options)


def test_the_components_conform():
    for component in (grammar(), features_named("grammar"), features_named("classes")):
        check_component(component)


@pytest.mark.parametrize("words", [ENGLISH, CHINESE])
@pytest.mark.parametrize("options", [{}, {"elman": False, "ngram": 2}, {"ngram": 5}])
def test_it_hears_which_word_follows_which(words, options):
    known, asked = dispute(words)
    method = grammar(**options)
    assert method.scores(method.fit(known), asked).argmax(axis=1).tolist() == [0] * 5 + [1] * 5


def test_a_tag_is_not_the_letter():
    texts = textcode.load_corpus({"a": "N n V , the N v " * 50, "b": "the n N V v , " * 50})
    features = features_named("grammar")
    assert {"[N]", "[n]", "[V]", "[v]"} <= set(features.names(features.fit(texts)))


def test_both_scripts_of_chinese_get_one_profile():
    known, _ = dispute(CHINESE)
    text, features = known[0].string(), features_named("grammar")
    both = textcode.load_corpus({"a": text, "b": text.replace("書", "书").replace("讀", "读")})
    first, second = features.count(features.fit(known), both).dense()
    assert first == pytest.approx(second)


def test_clues_name_the_habit_and_point_at_it():
    known, asked = dispute()
    method = grammar()
    (clues,) = method.clues(method.fit(known), asked.select([0]), [(0, 1)], 2)
    for_ann = [clue for clue in clues if clue.weight > 0]
    assert {"".join(filter(str.isalpha, c.feature)) for c in for_ann} == {"andhe", "butshe"}
    for clue in for_ann:
        pair = clue.feature.replace("[", "").replace("]", "")
        assert asked[0].string()[asked[0].offsets()[clue.piece] :].startswith(pair)
        assert clue.rate == pytest.approx(10 * asked[0].string().count(pair))
        assert clue.author_rates[0] > 3 * clue.author_rates[1]


def test_residuals_match_plain_numpy_and_the_networks_guesses():
    known, _ = dispute()
    features = features_named("grammar")
    state = features.fit(known)
    stream = features.categories(state, known)[0]
    (passage,) = residuals.Profiler(state).passages(stream)
    came = np.eye(len(state["names"]) + 1)[stream][:, 1:]
    guessed = passage.contexts @ state["guesses"].T
    np.testing.assert_allclose(passage.residuals, (came - guessed).T @ passage.contexts, atol=0.01)
    assert np.mean(guessed.argmax(axis=1) + 1 == stream) > 0.7


def test_no_context_knows_its_own_word():
    known, _ = dispute()
    networks = Networks(features_named("grammar", elman=True).fit(known))
    first, second = (np.hstack(networks.units(np.array([1, 2, word, 3, 4]))) for word in (1, 5))
    assert first[2] == pytest.approx(second[2])
    assert first[3] != pytest.approx(second[3])


def test_a_fold_learns_nothing_from_the_authors_of_held_out_texts(monkeypatch):
    monkeypatch.setattr(discriminant, "MOST_ROWS", 4)
    hands = {"Ann": ("Ann", "Bob", "Bob", "Bob"), "Bob": ("Bob", "Ann", "Ann", "Ann")}
    texts = {
        name: [written(by, name + str(n)) for n, by in enumerate(hands[name])] for name in hands
    }
    known, asked = textcode.load_corpus(texts), dispute()[1]
    ((_, scores),) = grammar().fit_folds(known, asked, [Fold([0, 4], range(10))])
    assert scores.argmax(axis=1).tolist() == [0] * 5 + [1] * 5


def test_skipped_words_have_no_column(tmp_path):
    (tmp_path / "skip.txt").write_text("SHE\n")
    features = features_named("grammar", skip_words=tmp_path / "skip.txt", punctuation=False)
    names = features.names(features.fit(dispute()[0]))
    assert "[he]" in names
    assert not {"[she]", "[.]"} & set(names)


@pytest.mark.parametrize("text", ["one", "a b", "x " * 50, "... !"])
def test_odd_texts_get_finite_scores(text):
    odd = textcode.load_corpus({"a": [f"{text} z"], "b": ["two words"]})
    method = grammar()
    for known in (odd, dispute()[0]):
        assert np.isfinite(method.scores(method.fit(known), odd)).all()


def test_what_cannot_work_is_refused_with_what_can():
    with pytest.raises(UsageError, match="--method ridge --features words"):
        textcode.attribute(
            "@sample/known", "@sample/questioned", method="grammar", features="words"
        )
    with pytest.raises(UsageError, match="--ngram 2"):
        features_named("grammar", ngram=1)


def test_a_saved_attributor_gives_the_same_evidence(tmp_path):
    known, asked = dispute()
    textcode.train("attributor", known, method="grammar", save=tmp_path / "saved.npz")
    fresh = textcode.attribute(known, asked, method="grammar").tables["evidence"]
    assert list(textcode.attribute(tmp_path / "saved.npz", asked).tables["evidence"]) == list(fresh)


def test_classes_are_the_files_tags(tmp_path):
    (tmp_path / "a.pos").write_text("the/D dog/N ran/V ./.\n" * 3)
    (tmp_path / "b.pos").write_text("dogs/N ran/V ./.\n" * 2)
    table = textcode.frequencies(tmp_path, features="classes", ngram=1)
    assert table.tables["frequencies"][0] == pytest.approx(
        {"text": "a", "N": 100 / 3, "V": 100 / 3, "D": 100 / 3}
    )
    features, known = features_named("classes"), textcode.load_corpus(tmp_path)
    with pytest.raises(TextcodeError, match="--classes"):
        features.count(features.fit(known), textcode.load_corpus({"plain": "No tags."}))


def test_classes_are_induced_from_plain_text():
    features = features_named("classes", classes=5, ngram=1, punctuation=True)
    found = {frozenset(name.split("/")) for name in features.names(features.fit(dispute()[0]))}
    assert {frozenset({"and", "but"}), frozenset({"he", "she"})} <= found


@pytest.mark.parametrize("kind", ["characters", "words", "usage"])
def test_the_netgram_measure_takes_other_features(kind):
    result = textcode.compare("@sample", measure="netgram", features=kind)
    assert np.mean([r["author"] == r["nearest_author"] for r in result.tables["nearest"]]) > 0.5
