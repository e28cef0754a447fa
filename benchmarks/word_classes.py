"""45 word classes from untagged, lower-cased text, beside k-means on word2vec.

Each class takes its commonest tag, and the score is the share of running words then tagged rightly.

python benchmarks/word_classes.py
"""

from collections import Counter

from gensim.models import Word2Vec
from sklearn.cluster import KMeans

import textcode
from protocols import data

CLASSES = 45
CORPORA = {
    "Brown": ("brown", "c[a-r][0-9][0-9]"),
    "English EWT": ("ud", "en_ewt*.conllu"),
    "Chinese GSD": ("ud", "zh_gsd*.conllu"),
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


def agreement(classes, words, tags):
    pairs = Counter(zip(map(classes.__getitem__, words), tags, strict=True))
    best = {group: count for (group, _), count in reversed(pairs.most_common())}
    return sum(best.values()) / len(words)


if __name__ == "__main__":
    print(f"{'':12} {'words':>10}  textcode  word2vec")
    for name, (folder, pattern) in CORPORA.items():
        corpus = textcode.load_corpus(sorted(data(folder).glob(pattern)), tag_column="xpos")
        documents = [text.document() for text in corpus]
        text = "\n".join(document.text for document in documents).lower()
        words, tags = text.split(), [tag for each in documents for tag in each.tags.split()]
        scores = (f"{agreement(method(text), words, tags):9.1%}" for method in (ours, word2vec))
        print(f"{name:12} {len(words):10,}", *scores)
