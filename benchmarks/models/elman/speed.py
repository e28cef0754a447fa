"""Speed of Elman training: one step against a NumPy loop, and a whole run against word2vec."""

import tempfile
import time
from pathlib import Path

import numpy as np
from gensim.models import Word2Vec

import textcode
from benchmarks.protocols import data
from tests.plugins.models.elman import elman_reference
from textcode_plugins.models.elman.autoencoder import Autoencoder

THREADS, EPOCHS, DIMENSIONS, NOVELS = 2, 10, 16, 6


def seconds(work, repeats=3):
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return min(times)


def report(name, peer, theirs, ours):
    print(f"{name:<24}{ours * 1e6:>9.3f}  {peer:<28}{theirs * 1e6:>8.3f}{theirs / ours:>7.1f}×")


def step():
    stream = textcode.load_corpus(data("peter-pan.txt")).tokens[0]
    autoencoder = Autoencoder.random(stream.max() + 1, 15, 30, two_way=False)
    network, codes = autoencoder.networks[0], autoencoder.codes
    weights = network.to_hidden.astype(float), network.to_output.astype(float)
    loop = seconds(lambda: elman_reference.learn(*weights, codes, stream, 0.1))
    kernel = seconds(lambda: network.learn(codes, stream, np.array([[0, len(stream)]]), 0.1), 20)
    report("step at 15/30", "NumPy loop", loop / len(stream), kernel / len(stream))


def whole_run():
    """Both start from tokenized text, and both count their vocabulary and keep every word."""
    corpus = textcode.load_corpus(sorted(data("english-novels").glob("*.txt"))[:NOVELS])
    tokens = corpus.tokens
    steps = EPOCHS * tokens.lengths.sum()
    options = {"dimensions": DIMENSIONS, "epochs": EPOCHS, "jobs": THREADS, "no_cache": True}
    ours = seconds(lambda: textcode.train("elman", corpus, **options), 2)
    with tempfile.TemporaryDirectory() as folder:
        file, spelled = Path(folder, "tokens.txt"), np.array(tokens.vocabulary, object)
        file.write_text("".join(" ".join(spelled[ids]) for ids in tokens).replace("</s>", "</s>\n"))
        options = {"vector_size": DIMENSIONS, "epochs": EPOCHS, "workers": THREADS, "min_count": 1}
        for peer, sample in (("word2vec, every word", 0), ("word2vec, subsampling", 1e-3)):
            theirs = seconds(
                lambda s=sample: Word2Vec(corpus_file=str(file), sample=s, **options), 1
            )
            report("train elman, two-way", peer, theirs / steps, ours / steps)


if __name__ == "__main__":
    print(f"{'µs per word and epoch':<24}{'textcode':>9}  {'peer':<28}{'its time':>8}{'ratio':>8}")
    step()
    whole_run()
