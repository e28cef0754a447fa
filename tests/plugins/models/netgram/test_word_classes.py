import numpy as np
import pytest

from textcode_plugins.models.netgram import word_classes
from textcode_plugins.models.netgram.lexicon import ENDING_LENGTHS, ending


def plain_exchange(stream, words, classes):
    """One pass that works out the whole likelihood afresh for every trial move."""

    def n_log_n(counts):
        return sum(n * np.log(n) for n in np.ravel(counts) if n)

    def merit(word, choice):
        trial = classes.copy()
        trial[word] = choice
        pairs = np.zeros((total, total))
        np.add.at(pairs, (trial[stream], np.roll(trial[stream], -1)), 1)
        others = [each for each in range(1, len(words)) if each != word]
        prior = (sum(classes[each] == choice for each in others) + 1) / len(words)
        for n in ENDING_LENGTHS:
            alike = [each for each in others if ending(words[each], n) == ending(words[word], n)]
            inside = sum(classes[each] == choice for each in alike)
            prior = (inside + word_classes.SMOOTHING * prior) / (
                len(alike) + word_classes.SMOOTHING
            )
        fit = n_log_n(pairs) - (2 + word_classes.EVENNESS) * n_log_n(pairs.sum(1))
        return fit + word_classes.SPELLING * np.log(prior)

    classes, total = classes.copy(), classes.max() + 1
    for word in range(1, len(words)):
        if np.sum(classes == classes[word]) > 1:
            classes[word] = max(range(1, total), key=lambda choice: merit(word, choice))
    return classes


@pytest.mark.parametrize("seed", range(6))
def test_exchange_matches_a_plain_reference(seed):
    rng = np.random.default_rng(seed)
    words = ["", *("".join(rng.choice(list("abc"), rng.integers(2, 7))) for _ in range(20))]
    stream = np.concatenate([np.arange(21), rng.zipf(1.3, 300) % 21])
    classes = np.concatenate([[0], np.arange(20) % 4 + 1])
    expected = plain_exchange(stream, words, classes)
    assert (expected != classes).any()
    word_classes.WordPairs([stream], words).exchange(classes)
    assert classes.tolist() == expected.tolist()


@pytest.mark.parametrize("wanted", [2, 7, 11, 12])
def test_there_are_just_as_many_classes_as_wanted(wanted):
    stream = np.concatenate([np.arange(13), np.random.default_rng(0).integers(0, 13, 200)])
    classes = word_classes.induce_classes(
        word_classes.WordPairs([stream], ["", *"abcdefghijkl"]), wanted
    )
    assert classes[0] == 0
    assert set(classes[1:]) == set(range(1, wanted + 1))


@pytest.mark.parametrize("batch", [1, 7, 1000])
def test_pairs_are_counted_alike_in_any_batches(monkeypatch, batch):
    monkeypatch.setattr(word_classes, "PAIRS_AT_ONCE", batch)
    rng = np.random.default_rng(batch)
    streams = [np.append(0, rng.integers(0, 6, size)) for size in (3, 40, 0, 25)]
    joined, expected = np.concatenate(streams), np.zeros((6, 6), int)
    np.add.at(expected, (joined, np.roll(joined, -1)), 1)
    pairs = word_classes.WordPairs(streams, ["", *"abcde"])
    assert pairs.class_pairs(np.arange(6)).tolist() == expected.tolist()
