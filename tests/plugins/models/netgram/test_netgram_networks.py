"""The networks, optimizers and statistical models, against plain references."""

from collections import Counter
from itertools import islice

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from textcode_plugins.models.netgram.network import Network, Shape
from textcode_plugins.models.netgram.ngrams import Ngrams
from textcode_plugins.models.netgram.optimizers import DCP, BackPropagation
from textcode_plugins.models.netgram.scoring import score
from textcode_plugins.models.netgram.statistical import Counts, KneserNey
from textcode_plugins.models.netgram.training import train_by_adam, train_by_descent

SENTENCES = st.lists(st.lists(st.integers(1, 4), min_size=1, max_size=7), min_size=1, max_size=9)
ARCHITECTURES = ("model1", "model2")


def stream_of(sentences):
    return np.array([category for sentence in sentences for category in (0, *sentence)])


def plain_ngrams(sentences, order):
    """Counts of (context, nearest first; successor)."""
    padded = ([0] * (order - 1) + sentence for sentence in sentences)
    return Counter(
        (tuple(words[at - order + 1 : at][::-1]), words[at])
        for words in padded
        for at in range(order - 1, len(words))
    )


def random_network(shape):
    return Network(shape, np.random.default_rng(0).normal(0, 0.7, shape.distinct_parameters))


@pytest.mark.parametrize(
    ("order", "architecture", "published", "distinct"),
    [(2, "model1", 3225, 3225), (3, "model1", 5193, 3481), (3, "model2", 4649, 4649)],
)
def test_table_5_1(order, architecture, published, distinct):
    network = Network(Shape(89, 16, order, architecture))
    assert (network.parameters, len(network.vector)) == (published, distinct)


@given(SENTENCES, st.integers(2, 6))
def test_ngrams_are_counted_within_sentences(sentences, order):
    ngrams = Ngrams.of(stream_of(sentences), order, 5)
    table = ngrams.after(ngrams.contexts)
    cells = {
        (tuple(ngrams.contexts[row].tolist()), successor): table[row, successor]
        for row, successor in np.argwhere(table)
    }
    assert cells == plain_ngrams(sentences, order)


@given(SENTENCES, st.lists(st.integers(0, 4), min_size=3, max_size=3))
def test_kneser_ney_matches_its_formula(sentences, context):
    def probability(counts, context, word):
        lower = 1 / 4
        if context:
            shorter = Counter((before[:-1], after) for before, after in counts)
            lower = probability(shorter, context[:-1], word)
        seen = {after: n for (before, after), n in counts.items() if before == context}
        once, twice = (max(1, list(counts.values()).count(n)) for n in (1, 2))
        discount = once / (once + 2 * twice)
        mass = max(seen.get(word, 0) - discount, 0) + discount * len(seen) * lower
        return mass / sum(seen.values()) if seen else lower

    shares = KneserNey(Ngrams.of(stream_of(sentences), 4, 5)).predict(np.array([context]))[0]
    expected = [probability(plain_ngrams(sentences, 4), tuple(context), w) for w in range(1, 5)]
    assert shares == pytest.approx([0, *expected], abs=1e-6)
    assert shares.sum() == pytest.approx(1)


def test_counts_share_tied_ranks_and_miss_what_they_never_saw():
    counts = Counts(Ngrams.of(stream_of([[1, 2], [1, 3]]), 2, 5))
    seen = score(counts, Ngrams.of(stream_of([[1, 2]]), 2, 5))
    assert (seen.perplexity, seen.hit_rates) == (pytest.approx(2**0.5), [0.75, 1, 1, 1, 1])
    assert score(counts, Ngrams.of(stream_of([[1, 4]]), 2, 5)) == (None, [0.5] * 5)


def test_outputs_follow_figures_3_2_and_3_3():
    def f(net):
        return 1 / (1 + np.exp(-net))

    last, middle, first = 1, 2, 3
    chained = random_network(Shape(5, 3, 3, "model1"))
    w = chained.weights
    earlier = f(f(w["w1"][middle] + w["b1"]) @ w["w2"] + w["b2"])
    mf2 = f(f(w["w1"][last] + w["b1"]) @ w["w2"] + earlier @ w["w4"] + w["b2"])
    outputs = chained.activity(np.array([[last, middle]])).outputs[0]
    assert outputs == pytest.approx(f(mf2 @ w["w3"] + w["b3"]))

    widened = random_network(Shape(5, 3, 4, "model2"))
    w = widened.weights
    near = f(w["w1"][last] + w["w1'"][middle] + w["b1"])
    far = f(w["w1.1"][middle] + w["w1'.1"][first] + w["b1.1"])
    mf2 = f(near @ w["w2"] + far @ w["w2.1"] + w["b2"])
    outputs = widened.activity(np.array([[last, middle, first]])).outputs[0]
    assert outputs == pytest.approx(f(mf2 @ w["w3"] + w["b3"]))


@pytest.mark.parametrize("outputs", ["sigmoid", "softmax"])
@pytest.mark.parametrize("architecture", ARCHITECTURES)
@pytest.mark.parametrize("order", [2, 3, 5])
def test_gradient_matches_a_numerical_one(order, architecture, outputs):
    network = random_network(Shape(4, 3, order, architecture, outputs))
    (block,) = Ngrams.of(stream_of([[1, 2, 3, 1, 1, 2], [1, 2, 2], [3]]), order, 4).blocks()
    numerical = [
        np.subtract(
            *(Network(network.shape, network.vector + s * nudge).error(*block) for s in (1, -1))
        )
        / 2e-5
        for nudge in 1e-5 * np.eye(len(network.vector))
    ]
    assert network.gradient(*block) == pytest.approx(numerical, abs=1e-5)


@pytest.mark.parametrize("architecture", ARCHITECTURES)
def test_each_order_starts_with_the_outputs_of_the_one_below(architecture):
    network = Network.random(Shape(5, 4, 2, architecture), np.random.default_rng(0))
    contexts = np.random.default_rng(1).integers(0, 5, (20, 5))
    expected = network.predict(contexts)
    for _ in range(4):
        network = network.expanded()
        assert network.predict(contexts) == pytest.approx(expected, abs=1e-6)


def test_fixed_back_propagation_is_equation_2():
    network = random_network(Shape(4, 3))
    patterns = list(Ngrams.of(stream_of([[1, 2, 3, 1]]), 2, 4).blocks())
    plain, change = Network(network.shape, network.vector.copy()), 0
    for _ in islice(BackPropagation(0.4, momenta=(0.9,)).iterate(network, patterns), 4):
        change = 0.4 * -plain.gradient(*patterns[0]) + 0.9 * change
        plain.vector += change
        assert network.vector == pytest.approx(plain.vector)


def test_dcp_outruns_every_fixed_case():
    patterns = list(Ngrams.of(stream_of([[1, 2, 3, 1, 4, 5, 2, 6, 7]]), 2, 30).blocks())

    def error(optimizer):
        network = Network.random(Shape(30), np.random.default_rng(0))
        return list(islice(optimizer.iterate(network, patterns), 150))[-1]

    fixed = [BackPropagation(step, momenta=(kept,)) for step in (0.1, 0.4) for kept in (0, 0.9)]
    assert error(DCP) < min(map(error, fixed))


def test_the_bigram_learns_the_distribution_of_the_next_category():
    stream = stream_of([[1, 2]] * 3 + [[1, 3]])
    (stage,) = train_by_descent(stream, Shape(4), DCP, np.random.default_rng(0), 600)
    outputs = stage.network.activity(np.array([[1]])).outputs[0]
    assert outputs == pytest.approx([0, 0, 0.75, 0.25], abs=0.03)


@pytest.mark.parametrize("architecture", ARCHITECTURES)
def test_only_order_4_sees_three_words_back(architecture):
    stream = stream_of([[1, 3, 4, 5], [2, 3, 4, 6]] * 500)
    shape = Shape(7, 16, 4, architecture, "softmax")
    stages = train_by_adam(stream, shape, np.random.default_rng(0))
    chances = [stage.network.predict(np.array([[4, 3, 1]]))[0, 5] for stage in stages]
    assert chances[:2] == pytest.approx([0.5, 0.5], abs=0.1)
    assert chances[2] > 0.8
