"""Whether usage profiles or sense shares find breaks better than word counts, or add to them.

One multi-code model is trained on half of the English novels, which are then cut into passages
of 1,000 tokens. Each set of features gets the threshold that 5% of single-author excerpts pass.
"""

import tempfile
from pathlib import Path

import numpy as np

import textcode
from benchmarks.protocols import data
from textcode_plugins.analyses.breaks.strength import Profile
from textcode_plugins.analyses.breaks.styles import styles
from textcode_plugins.analyses.breaks.units import count_common_words

SIZE, USAGE_WORDS, TRIALS = 1000, 50, 200


def as_styles(excess):
    scores = (excess - excess.mean(axis=0)) / excess.std(axis=0).clip(1e-6)
    return scores / np.linalg.norm(scores, axis=1, keepdims=True)


def features(passages, codes, word_of):
    """Each kind of feature for a text, given as passages by the model's rows."""
    rows, lengths = passages.ravel(), np.full(len(passages), SIZE)
    words, units = word_of[rows], np.arange(len(rows)) // SIZE
    counted = styles(count_common_words(words, lengths)[1], lengths)

    # Usage: the codes on each side of a common word, less their mean over the text.
    usage = []
    for word in np.argsort(-np.bincount(words))[:USAGE_WORDS]:
        places = np.flatnonzero(words[1:-1] == word) + 1
        beside = np.hstack([codes[rows[places - 1]], codes[rows[places + 1]]])
        usage.append(np.eye(len(passages))[units[places]].T @ (beside - beside.mean(axis=0)))
    usage = as_styles(np.hstack(usage))

    # Sense shares: each sense's count, less its usual share of the word's count.
    divided = np.flatnonzero(np.bincount(word_of)[word_of] > 1)
    counts = np.array([np.bincount(part, minlength=len(codes))[divided] for part in passages])
    of_word = counts @ (word_of[divided, None] == word_of[divided]).astype(float)
    senses = as_styles(counts - of_word * counts.sum(axis=0) / of_word.sum(axis=0).clip(1))
    return {
        "word counts": counted,
        "usage": usage,
        "sense shares": senses,
        "word counts + usage": np.hstack([counted * 0.8**0.5, usage * 0.2**0.5]),
        "word counts + sense shares": np.hstack([counted * 0.9**0.5, senses * 0.1**0.5]),
    }


def main():
    corpus = textcode.load_corpus(sorted(data("english-novels").glob("*.txt"))[::2])
    with tempfile.TemporaryDirectory() as folder:
        textcode.train("senses", corpus, save=Path(folder, "senses.npz"))
        model = textcode.load_model(Path(folder, "senses.npz"))
    codes, word_of = model.state["codes"], np.unique(model.state["tokens"], return_inverse=True)[1]
    known = (rows[rows >= 0] for rows in model.encode(corpus))
    books = [rows[: len(rows) // SIZE * SIZE].reshape(-1, SIZE)[1:] for rows in known]
    long = [index for index, book in enumerate(books) if len(book) > 80]
    chance, peaks = np.random.default_rng(0), {}
    for _ in range(TRIALS):
        host = chance.choice(long)
        guest = chance.choice([i for i in long if corpus[i].author != corpus[host].author])
        a, b = (books[i][chance.integers(len(books[i]) - 80) :][:80] for i in (host, guest))
        for trial, parts in enumerate([[a], [a[:50], b[:30]], [a[:40], b[:10], a[40:70]]]):
            for name, vectors in features(np.vstack(parts), codes, word_of).items():
                profile = Profile(vectors)
                seam = np.isin(profile.cuts, [*range(47, 54), *range(37, 44 if trial == 2 else 0)])
                strength = profile.strengths[seam if trial else slice(None)].max()
                peaks.setdefault(name, ([], [], []))[trial].append(strength)
    print(f"{'features':30}{'seam found':>12}{'insertion found':>18}")
    for name, (single, *spliced) in peaks.items():
        seams, insertions = (np.array(spliced) > np.quantile(single, 0.95)).mean(axis=1)
        print(f"{name:30}{seams:12.0%}{insertions:18.0%}")


if __name__ == "__main__":
    main()
