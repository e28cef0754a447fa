"""45 word classes from untagged, lower-cased text, beside k-means on word2vec.

Each class takes its commonest tag, and the score is the share of running words then tagged rightly.

python -m benchmarks.models.netgram.word_classes
"""

from collections import Counter

from gensim.models import Word2Vec
from sklearn.cluster import KMeans

import textcode
from benchmarks.protocols import data

CLASSES = 45
BROWN = sorted(data("brown").glob("c[a-r][0-9][0-9]"))
CORPORA = {
    "Brown": BROWN,
    "untuned half": BROWN[::2],
    "English EWT": sorted(data("ud").glob("en_ewt*.conllu")),
    "Chinese GSD": [data("ud/zh_gsd-ud-dev.conllu")],
}


def ours(text):
    result = textcode.cluster({"text": text}, clusters=CLASSES, tokenizer="whitespace")
    return {row["item"]: row["cluster"] for row in result.tables["clusters"]}


def word2vec(text):
    """A window of one word suits grammar best."""
    sentences = [line.split() for line in text.splitlines()]
    epochs = max(5, 2_000_000 // len(text.split()))
    vectors = Word2Vec(sentences, window=1, min_count=1, workers=1, epochs=epochs).wv
    weights = [vectors.get_vecattr(word, "count") for word in vectors.index_to_key]
    means = KMeans(CLASSES, random_state=0).fit(vectors.get_normed_vectors(), sample_weight=weights)
    return dict(zip(vectors.index_to_key, means.labels_, strict=True))


def spelled_out(stream):
    """A stream as text, a sentence to a line."""
    items = [*stream.vocabulary]
    items[stream.end] = "\n"
    return " ".join(items[each] for ids in stream for each in ids.tolist())


def agreement(classes, words, tags):
    pairs = Counter(zip(map(classes.__getitem__, words), tags, strict=True))
    best = {group: count for (group, _), count in reversed(pairs.most_common())}
    return sum(best.values()) / len(words)


if __name__ == "__main__":
    print(f"{'':12} {'words':>10}  textcode  word2vec")
    for name, files in CORPORA.items():
        sides = textcode.load_corpus(files, tag_column="xpos").tagged()
        text, tags = (spelled_out(side.tokens) for side in sides)
        text, tags = text.lower(), tags.split()
        words = text.split()
        scores = (f"{agreement(method(text), words, tags):9.1%}" for method in (ours, word2vec))
        print(f"{name:12} {len(words):10,}", *scores)
