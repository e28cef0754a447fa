"""The `netgram` model. The work is in `learning`, imported on first use."""

from __future__ import annotations

from dataclasses import dataclass, replace

from textcode.plugin import Corpus, Model, Result, State, Trained, cached

from .settings import Settings


@dataclass(frozen=True)
class Netgram(Settings):
    """Grammar, learnt by networks that predict the next word's category.

    Categories are the tags of word/tag or CoNLL-U files. For plain text in any language they are
    word classes induced from the text itself. The network is scored beside plain counts and
    Kneser-Ney smoothing, on the --test texts or else on a tenth of the sentences, held out.
    """

    name = "netgram"
    example = (
        "textcode train netgram @sample --save grammar.npz\n"
        "textcode train netgram @sample --preset paper --order 2"
    )

    def train(self, corpus: Corpus) -> State:
        from .learning import learn, read

        return learn(self, read(self, corpus))

    def restore(self, state: State) -> Trained:
        from .trained import Grammar

        return Grammar(state)

    def report(self, corpus: Corpus, test: Corpus | None) -> tuple[Trained, Result]:
        from .learning import learn_and_score

        state = cached(("scores", self, corpus, test), lambda: learn_and_score(self, corpus, test))
        trained = self.adopt(state, corpus)
        return trained, trained.describe()

    def for_vectors(self) -> Model:
        """Micro features are the bigram network's, so the later stages can be spared."""
        return replace(self, order=2)

    def word_classes(self, corpus: Corpus, count: int) -> State:
        """What `cluster --clusters` shows: `words`, their `counts` and `classes`, `agreement`."""
        from .learning import classify_words

        return cached(
            ("classes", type(self)(), corpus, count),
            lambda: classify_words(corpus, count),
            seeded=False,
        )
