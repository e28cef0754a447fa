"""Mean reciprocal rank of `search` beside BM25: python -m benchmarks.analyses.search

Novels are cut into passages of about 200 words. From each of 1,000 passages, one sentence of 12
words or more is taken out and used as the query. A passage below the top ten scores nothing.
"""

import random
import re

import bm25s
import numpy as np

import textcode
from benchmarks.models.elman.controls import UNTRAINED, elman_model
from benchmarks.protocols import data, novels

SENTENCE = re.compile(r"[^.!?。．！？]+[.!?。．！？]+[\"”’」』»]*")
WORD = re.compile(r"[\u3400-\u9fff]|[^\W\d_\u3400-\u9fff]+")
QUERIES = 1000
VARIANTS = {
    "default": {},
    "shuffled": {"in_books": False},
    "elman": {"training": {}},
    "untrained": {"training": UNTRAINED},
}


def passages_and_queries(books: list[str], seed: int = 0):
    """Passages as (book, text), and queries as (passage, sentence)."""
    passages = []
    for number, book in enumerate(books):
        sentences, words = [], 0
        for sentence in SENTENCE.findall(
            re.sub(r"(?<=[\u3000-\uffff])\s+(?=[\u3000-\uffff])", "", book)
        ):
            sentences.append(" ".join(sentence.split()))
            words += len(WORD.findall(sentence))
            if words >= 190:
                passages.append((number, sentences))
                sentences, words = [], 0
    chance, queries = random.Random(seed), []
    for place in chance.sample(range(len(passages)), len(passages)):
        sentences = passages[place][1]
        long = [n for n, each in enumerate(sentences) if len(WORD.findall(each)) >= 12]
        if long and len(sentences) > 1 and len(queries) < QUERIES:
            queries.append((place, sentences.pop(chance.choice(long))))
    return [(book, " ".join(sentences)) for book, sentences in passages], queries


def textcode_ranks(passages, queries, in_books: bool = True, training: dict | None = None):
    """A book is one text with a paragraph for each passage, or the passages are shuffled texts.

    With `training`, the vectors are the codes of an Elman model trained with those options.
    """
    texts, places = {}, {}
    shuffled = random.Random(0).sample(range(len(passages)), len(passages))
    for place, (book, passage) in enumerate(passages):
        name = str(book if in_books else shuffled[place])
        paragraphs = texts.setdefault(name, [])
        places[name, 2 * len(paragraphs) + 1] = place
        paragraphs.append(passage)
    texts = {name: "\n\n".join(paragraphs) for name, paragraphs in sorted(texts.items())}
    corpus = textcode.load_corpus(texts)
    model = None if training is None else elman_model(corpus, **training)
    result = textcode.search(corpus, query=[sentence for _, sentence in queries], model=model)
    found = {}
    for row in result.tables["passages"]:
        found.setdefault(row["query"], []).append(places[row["text"], row["line"]])
    return [found.get(sentence, []) for _, sentence in queries]


def bm25_ranks(passages, queries, language: str):
    def tokens(texts):
        if language == "zh":  # characters and their pairs, as search engines index Chinese
            characters = [WORD.findall(text) for text in texts]
            return [each + list(map(str.__add__, each, each[1:])) for each in characters]
        return bm25s.tokenize(texts, stopwords=language, return_ids=False, show_progress=False)

    index = bm25s.BM25()
    index.index(tokens([text for _, text in passages]), show_progress=False)
    return index.retrieve(tokens([q for _, q in queries]), k=10, show_progress=False)[0].tolist()


def mean_reciprocal_rank(ranks, queries) -> float:
    pairs = zip(ranks, queries, strict=True)
    return np.mean([1 / (found.index(own) + 1) if own in found else 0 for found, (own, _) in pairs])


def main():
    """The weights were chosen on every tenth English novel from the second, none of these."""
    chinese = ("red-chamber", "three-kingdoms", "journey-to-the-west")
    corpora = {
        "en": [book.text for book in novels("english-novels")[6::10]],
        "fr": [book.text for book in novels("french-novels")[::8]],
        "zh": [data(f"chinese-novels/{name}.txt").read_text("utf-8") for name in chinese],
    }
    print(f"language  passages{'BM25':>11}", *(f"{name:>10}" for name in VARIANTS))
    for language, books in corpora.items():
        passages, queries = passages_and_queries(books)
        ranks = [bm25_ranks(passages, queries, language)]
        ranks += [textcode_ranks(passages, queries, **options) for options in VARIANTS.values()]
        scores = (f"{mean_reciprocal_rank(each, queries):10.3f}" for each in ranks)
        print(f"{language:8}{len(passages):10,}", *scores, flush=True)


if __name__ == "__main__":
    main()
