"""N-grams of a text whose subject has been masked."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import repeat
from operator import itemgetter
from typing import Annotated

import numpy as np

from textcode.plugin import Corpus, Layer, NgramFeatures, Option, State, is_word

ANY_WORD = "*"
_ENDING = 2
_RANKED, _MOST_MARKS = 20_000, 100


@dataclass(frozen=True)
class Masked(NgramFeatures):
    """Sequences in which the most widespread words stand, and the rest are `*` or `*ly`.

    With --capitals the rest are `Word` or `word`. --word-list names the words that stand.
    """

    name = "masked"
    usual_ngram = 2

    unmasked: Annotated[int, Option("How many words and marks stay readable.", min=0)] = 150
    endings: Annotated[int, Option("How many endings tell masked words apart.", min=0)] = 12

    @property
    def noun(self) -> str:
        return "pattern" if self.unmasked or self.word_list else "shape"

    def only_words(self, reference: Corpus) -> None:
        return None

    def learn(self, reference: Corpus) -> State:
        stream = self.stream(reference)
        items = stream.most_frequent(_RANKED)
        ids = stream.lookup(items)
        order = np.argsort(-stream.spread[ids], kind="stable").tolist()
        ranked, totals = [items[each] for each in order], stream.totals[ids[order]].tolist()
        readable = self.listed_words(reference) or ranked[: self.unmasked]
        marks = [item for item in ranked if not (item[0].isalnum() or is_word(item))]
        standing = dict.fromkeys([*readable, *marks[:_MOST_MARKS]])
        endings: Counter[str] = Counter()
        for word, total in zip(ranked, totals, strict=True) if self.endings else ():
            if word not in standing:
                endings[word[-_ENDING:]] += total
        commonest = [ending for ending, _ in endings.most_common(self.endings)]
        return {"readable": list(standing), "endings": commonest}

    def spell(self, learnt: State, words: Sequence[str]) -> Layer:
        masks = [ANY_WORD, "Word", "word", "0", *(ANY_WORD + each for each in learnt["endings"])]
        readable = {word: number for number, word in enumerate(learnt["readable"], len(masks))}
        endings = {ending: number for number, ending in enumerate(learnt["endings"], 4)}
        ids = np.fromiter(map(readable.get, words, repeat(0)), np.int32, len(words))
        if endings:
            lasts = map(itemgetter(slice(-_ENDING, None)), words)
            ids = np.where(ids, ids, np.fromiter(map(endings.get, lasts, repeat(0)), np.int32))
        if self.capitals:
            initials = list(map(itemgetter(0), words))
            shapes = {initial: _shape(initial) for initial in set(initials)}
            ids = np.where(ids, ids, np.fromiter(map(shapes.get, initials), np.int32))
        starts = np.arange(len(words) + 1, dtype=np.int32)
        return Layer([*masks, *readable], starts, ids)


def _shape(initial: str) -> int:
    """A word's place among the masks."""
    if initial.isalpha():
        return 1 if initial.isupper() else 2
    return 3 if initial.isdecimal() else 0
