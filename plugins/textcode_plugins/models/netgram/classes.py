"""The `classes` features."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from textcode.plugin import (
    Corpus,
    Layer,
    Matrix,
    NgramFeatures,
    Ngrams,
    State,
    TextcodeError,
    UsageError,
    cached,
    is_word,
    listed,
)

from .settings import ClassCount

SAMPLED_WORDS = 1_000_000
# Chosen on the English novels.
MOST_CLASSES = 128


@dataclass(frozen=True)
class Classes(NgramFeatures):
    """Sequences of the files' tags or, if any text has none, of word classes that NETgram induces.

    An induced class is named by its commonest words, as in the/a/his.
    """

    name = "classes"
    usual_ngram = 2

    classes: ClassCount = None

    @property
    def noun(self) -> str:
        return "word class" if self.order == 1 else "class sequence"

    def fit(self, reference: Corpus) -> State:
        if self.classes or not all(text.tagged for text in reference):
            return super().fit(reference)
        if self.word_list or self.skip_words:
            raise UsageError(
                "Tags are counted without their words, so no list of words applies to them",
                "Give --classes N, to induce word classes and ignore the tags.",
            )
        return self._tags.fit(_tags_of(reference)) | {"tagged": True}

    def ngrams(self, state: State, texts: Corpus) -> Ngrams:
        if state.get("tagged"):
            return self._tags.ngrams(state, _tags_of(texts))
        return super().ngrams(state, texts)

    def locate(
        self, state: State, texts: Corpus, wanted: Sequence[tuple[int, int]]
    ) -> list[Matrix]:
        if state.get("tagged"):  # Tags do not pair up with the pieces of the text.
            return [np.empty(0, np.int32) for _ in wanted]
        return super().locate(state, texts, wanted)

    def learn(self, reference: Corpus) -> State:
        from .learning import categorize, require_enough
        from .sentences import read_plain

        def induce() -> State:
            sentences = read_plain(reference, SAMPLED_WORDS)
            require_enough(sentences.count, sentences.length)
            suited = min(suited_classes(reference), len(sentences.words) // 2)
            return categorize(sentences, self.classes or max(2, suited))[0].state()

        return cached(("lexicon", type(self)(self.classes), reference), induce, seeded=False)

    def spell(self, learnt: State, words: Sequence[str]) -> Layer:
        from .lexicon import Lexicon

        lexicon = Lexicon(**learnt)
        classes = lexicon.categories([word.lower() for word in words] if self.capitals else words)
        names = [name.replace(" ", "/") for name in lexicon.names]
        return Layer(names, np.arange(len(words) + 1, dtype=np.int32), classes.astype(np.int32))

    @property
    def _tags(self) -> _Tags:
        shared = ("words", "start_at", "culling", "punctuation", "min_count")
        return _Tags(ngram=self.order, **{name: getattr(self, name) for name in shared})


@dataclass(frozen=True)
class _Tags(NgramFeatures):
    def symbols(self, word: str) -> Sequence[str]:
        return (word,) if self.punctuation or (is_word(word) and word != "PUNCT") else ()


def suited_classes(reference: Corpus) -> int:
    marks = reference.marks
    suited = min(np.sqrt(marks.lengths.sum()) / 3, np.count_nonzero(marks.totals) / 2)
    return int(np.clip(suited, 2, MOST_CLASSES))


def _tags_of(texts: Corpus) -> Corpus:
    if untagged := [text.name for text in texts if not text.tagged]:
        raise TextcodeError(
            f"The reference texts were counted by their tags, and {listed(untagged, 3)} has none",
            "Tag every text, or give --classes N to ignore the tags.",
        )
    pair = texts.tagged()
    return pair[1] if pair else texts
