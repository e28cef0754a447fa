import os
import subprocess
import sys
from copy import deepcopy

import elman_reference
import numpy as np
import pytest

from textcode_plugins.models.elman.autoencoder import Autoencoder
from textcode_plugins.models.elman.renewal import effective_rank, residual_entropy
from textcode_plugins.models.elman.schedule import Schedule

ITEMS = 40
STREAM = np.random.default_rng(0).integers(0, ITEMS, 300).astype(np.int32)
SIZES = [(15, 30), (16, 16), (2, 1), (17, 33), (32, 47)]


def weights(network):
    return network.to_hidden.astype(float), network.to_output.astype(float)


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize("direction", [0, 1])
def test_learning_matches_a_numpy_loop(size, direction):
    autoencoder = Autoencoder.random(ITEMS, *size)
    network, codes = autoencoder.networks[direction], autoencoder.codes
    expected, spans = weights(network), np.array([[100, 300], [5, 6], [7, 7], [0, 100]])
    parts = [STREAM[100:], STREAM[:100]]
    parts = [part[::-1] for part in parts] if network.backward else parts
    outputs = np.vstack([elman_reference.learn(*expected, codes, part, 0.5) for part in parts])
    targets = np.concatenate([part[1:] for part in parts])
    sums = np.zeros(codes.shape)
    np.add.at(sums, targets, outputs)

    epoch = network.learn(codes, STREAM, spans, 0.5)

    np.testing.assert_allclose(network.to_hidden, expected[0], atol=1e-4)
    np.testing.assert_allclose(network.to_output, expected[1], atol=1e-4)
    np.testing.assert_allclose(epoch.predicted, sums, atol=1e-4)
    np.testing.assert_allclose(epoch.residuals, codes[targets] - outputs, atol=1e-5)
    assert epoch.error == pytest.approx(np.square(codes[targets] - outputs).sum(1).mean(), 1e-4)


def test_a_step_follows_the_numerical_gradient():
    autoencoder = Autoencoder.random(3, 4, 5, two_way=False)
    network, codes, stream = autoencoder.networks[0], autoencoder.codes, np.int32([0, 1, 2])
    first = deepcopy(network)
    first.learn(codes, stream, np.array([[0, 2]]), 1)
    context = elman_reference.phi(np.r_[codes[0], np.zeros(5), 1] @ network.to_hidden)
    network.learn(codes, stream, np.array([[0, 3]]), 1)
    before = weights(first)

    def loss():
        hidden = elman_reference.phi(np.r_[codes[1], context, 1] @ before[0])
        return np.square(elman_reference.phi(np.r_[hidden, 1] @ before[1]) - codes[2]).sum() / 2

    for matrix, after in zip(before, weights(network), strict=True):
        for place in np.ndindex(matrix.shape):
            start = loss()
            matrix[place] += 1e-6
            gradient = (loss() - start) / 1e-6
            matrix[place] -= 1e-6
            assert after[place] - matrix[place] == pytest.approx(-gradient, abs=2e-6)


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize("gain", [1, 8])
def test_predictions_match_a_numpy_loop_even_when_saturated(size, gain):
    autoencoder = Autoencoder.random(ITEMS, *size)
    for network in autoencoder.networks:
        network.to_hidden[: size[0]] *= gain
        network.to_output *= 4
    predicted = autoencoder.predict(STREAM, np.array([0, 120, 300]))
    codes = np.vstack([autoencoder.codes, np.zeros(size[0])])
    for direction, step in enumerate((1, -1)):
        # A text's first word is predicted from a blank code, with a blank context before it.
        network = autoencoder.networks[direction]
        context, code = np.zeros(size[1]), codes[-1]
        for word, ours in zip(STREAM[120:][::step], predicted[120:][::step], strict=True):
            context = elman_reference.phi(np.r_[code, context, 1] @ network.to_hidden)
            expected = elman_reference.phi(np.r_[context, 1] @ network.to_output)
            np.testing.assert_allclose(ours[direction], expected, atol=3e-4)
            code = codes[word]


def test_the_published_renewal_is_equations_1_to_3():
    autoencoder = Autoencoder.random(ITEMS, 15, 30, two_way=False)
    expected, codes = weights(autoencoder.networks[0]), autoencoder.codes
    for _ in range(2):
        epochs = [elman_reference.learn(*expected, codes, STREAM, 0.1) for _ in range(3)]
        outputs = np.mean(epochs, axis=0)
        raw = np.array([outputs[STREAM[1:] == word].mean(axis=0) for word in range(ITEMS)])
        centred = raw - raw.mean(axis=0)
        codes = centred / np.linalg.norm(centred, axis=1, keepdims=True)

    schedule = Schedule(6, 3, 0.1, 0.1, whiten=False, shuffle=False)
    assert [len(each.errors) for each in autoencoder.train(STREAM, schedule)] == [3, 3]
    np.testing.assert_allclose(autoencoder.codes, codes, atol=1e-3)


def test_the_last_epoch_reaches_words_that_the_samples_missed():
    stream = np.append(np.tile(STREAM, 30), [ITEMS, 0]).astype(np.int32)
    autoencoder = Autoencoder.random(ITEMS + 2, 4, 4)
    start, training = autoencoder.codes, autoencoder.train(stream, Schedule(2, sample=600))
    next(training)
    assert (autoencoder.codes[ITEMS] == start[ITEMS]).all()
    next(training)
    assert (autoencoder.codes != start).any(axis=1).tolist() == [True] * (ITEMS + 1) + [False]


@pytest.mark.parametrize("item", [-1, ITEMS])
def test_an_item_with_no_code_never_reaches_the_kernel(item):
    with pytest.raises(ValueError, match="no code"):
        Autoencoder.random(ITEMS, 4, 4).predict(np.array([0, item]))


def test_rank_and_entropy_of_known_distributions():
    normal = np.random.default_rng(0).standard_normal((20_000, 6))
    assert effective_rank(normal * [1, 1, 1, 0, 0, 0] + 5) == pytest.approx(3, abs=0.01)
    bits = 3 * np.log2(2 * np.pi * np.e * 0.25)
    assert residual_entropy(normal / 2 + 1) == pytest.approx(bits, abs=0.05)


def test_the_kernel_is_right_on_a_processor_with_no_wide_vectors(tmp_path):
    script = (
        "import runpy, sys;"
        "runpy.run_path(sys.argv[1])['test_learning_matches_a_numpy_loop']((15, 30), 1)"
    )
    plain = {
        "NUMBA_CPU_NAME": "generic",
        "NUMBA_CPU_FEATURES": "",
        "NUMBA_CACHE_DIR": str(tmp_path),
    }
    environment = os.environ | plain | {"PYTHONPATH": os.pathsep.join(sys.path)}
    subprocess.run([sys.executable, "-c", script, __file__], env=environment, check=True)
