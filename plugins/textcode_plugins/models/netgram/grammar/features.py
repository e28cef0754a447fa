"""The `grammar` features. The work is in `residuals`, imported on first use."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import Annotated, cast

from textcode.plugin import (
    Corpus,
    Features,
    FeatureTable,
    NgramFeatures,
    Option,
    State,
    UsageError,
    features_named,
)

from ..categories import Categories
from ..settings import Updates

# Chosen on the English novels and PAN 2014.
WORDS, ENDINGS, WINDOW = 500, 20, 3
_EVERY_SYMBOL = 1 << 20

WithElman = Annotated[bool, Option("Add what the Elman networks expect to each word's context.")]


@dataclass(frozen=True)
class Residuals(Features):
    """How much more each common word is used, in each kind of context, than NETgram expects.

    --words is how many words stay unmasked, and --ngram how wide the window around each is.
    """

    name = "grammar"
    counted = False

    updates: Updates = None
    elman: WithElman = False

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.ngram == 1:
            raise UsageError(
                "grammar reads each word in a context, which --ngram 1 leaves out",
                "Give --ngram 2 or more, or use --features words.",
            )

    @property
    def noun(self) -> str:
        return "word in context"

    def masked(self, capitals: bool) -> NgramFeatures:
        """The features whose symbols are the network's categories."""
        kind = features_named("masked", unmasked=self.words or WORDS, endings=ENDINGS)
        chosen = {name: getattr(self, name) for name in _PASSED_ON}
        chosen |= {"ngram": 1, "words": _EVERY_SYMBOL, "punctuation": self.punctuation is not False}
        return replace(cast(NgramFeatures, kind), capitals=capitals, **chosen)

    def fit(self, reference: Corpus) -> State:
        from .training import learn

        capitals = _has_capitals(reference)
        masked = self.masked(capitals)
        symbols = masked.fit(reference)
        state = {"capitals": capitals, "symbols": symbols}
        categories, names = self.categories(state, reference), masked.names(symbols)
        return state | learn(categories, names, self.ngram or WINDOW, self.updates, self.elman)

    def categories(self, state: State, texts: Corpus) -> Categories:
        """Each text as places in the state's `names`, counted from 1."""
        symbols = state["symbols"]
        return Categories(self.masked(state["capitals"]).ngrams(symbols, texts), symbols["grams"])

    def count(self, state: State, texts: Corpus) -> FeatureTable:
        from .residuals import Profiler

        return Profiler(state).table(self.categories(state, texts))

    def names(self, state: State) -> list[str]:
        words = ["", *state["names"]]
        contexts = [
            f" {number}: {words[before]} _ {words[after]}".rstrip()
            for number, (before, after) in enumerate(state["typical"].tolist(), 1)
        ]
        return [f"[{word}]{context}" for word in words[1:] for context in ("", *contexts)]

    def width(self, state: State) -> int:
        return len(state["names"]) * (len(state["typical"]) + 1)


_PASSED_ON = ("start_at", "culling", "word_list", "skip_words")


def _has_capitals(texts: Corpus) -> bool:
    """Words that keep their case also keep their script, and Chinese needs that folded."""
    commonest = texts.pieces.most_frequent(100)
    return 5 * sum(each.lower() != each.upper() for each in commonest) > len(commonest)
