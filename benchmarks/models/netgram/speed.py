"""Default trigram training on 1,024 Brown sentences, beside scikit-learn's MLPClassifier.

Both start from the same categories in memory and have two hidden layers of 64. The peer stops
when it reaches textcode's test perplexity; if it never does, it is charged only up to its best
epoch. Its scoring is not timed. The last line adds start-up: the whole `textcode train` command,
reading and scoring included, against the peer's import and training alone.

python -m benchmarks.models.netgram.speed
"""

import sys
import tempfile
import time
from functools import partial
from pathlib import Path

import numpy as np
from sklearn.neural_network import MLPClassifier

import textcode
from benchmarks.models.netgram.brown_protocols import brown_sample
from benchmarks.processes import TEXTCODE, medians, once
from textcode_plugins.models.netgram.network import Shape
from textcode_plugins.models.netgram.ngrams import Ngrams, contexts_of
from textcode_plugins.models.netgram.scoring import score
from textcode_plugins.models.netgram.sentences import read_tagged
from textcode_plugins.models.netgram.training import hidden_units, train_by_adam

CATEGORIES, PEER_EPOCHS = 89, 60


def ours(train, test):
    start = time.perf_counter()
    shape = Shape(CATEGORIES, hidden_units(len(train)), 3, outputs="softmax")
    *_, last = train_by_adam(train, shape, np.random.default_rng(0))
    seconds = time.perf_counter() - start
    return seconds, score(last.network, Ngrams.of(test, 3, CATEGORIES)).perplexity


def one_hot(stream):
    contexts, successors = contexts_of(stream, 3)
    return np.eye(CATEGORIES, dtype=np.float32)[contexts].reshape(len(contexts), -1), successors


def peer(train, test, target):
    (inputs, successors), (questions, answers) = one_hot(train), one_hot(test)
    settings = {"alpha": 0.1, "learning_rate_init": 0.003}  # the best of those tried
    network = MLPClassifier((hidden_units(len(train)),) * 2, random_state=0, **settings)
    seconds, best = 0.0, (0.0, np.inf)
    for _ in range(PEER_EPOCHS):
        start = time.perf_counter()
        network.partial_fit(inputs, successors, classes=np.arange(CATEGORIES))
        seconds += time.perf_counter() - start
        given = network.predict_proba(questions)[np.arange(len(answers)), answers]
        if (perplexity := float(np.exp(-np.log(given).mean()))) < best[1]:
            best = seconds, perplexity
        if perplexity <= target:
            break
    return best


if __name__ == "__main__":
    texts, tests = brown_sample(1024, 0)
    train, test = (read_tagged(textcode.load_corpus(each)).tags for each in (texts, tests))
    seconds, perplexity = sorted(ours(train, test) for _ in range(3))[1]
    their_seconds, their_perplexity = peer(train, test, perplexity)
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder, "train.txt")).write_text(texts.read_text())
        runs = {
            "ours": partial(once, *TEXTCODE, "train", "netgram", path, "--test", path),
            "peer": partial(once, sys.executable, "-c", "import sklearn.neural_network"),
        }
        whole, importing = (each.seconds for each in medians(runs).values())
    print(f"{'':16} {'textcode':>9} {'MLPClassifier':>14}")
    print(f"{'test perplexity':16} {perplexity:9.2f} {their_perplexity:14.2f}")
    for label, own, theirs in (
        ("training", seconds, their_seconds),
        ("with start-up", whole, importing + their_seconds),
    ):
        print(f"{label:16} {own:8.2f}s {theirs:13.2f}s  {theirs / own:.1f}×")
