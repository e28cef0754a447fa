"""Words and their n-grams."""

from dataclasses import dataclass

from textcode.plugin import Corpus, FeatureTable, NgramFeatures, State, TextcodeError, listed


@dataclass(frozen=True)
class Words(NgramFeatures):
    """Whole words in lower case, or characters in Chinese."""

    name = "words"

    @property
    def noun(self) -> str:
        return {1: "word", 2: "word pair"}.get(self.order, "phrase")

    def fit(self, reference: Corpus) -> State:
        return super().fit(reference) | {"from_table": reference.is_table}

    def count(self, state: State, texts: Corpus) -> FeatureTable:
        if texts.is_table and self.order == 1 and not (self.punctuation or self.capitals):
            return FeatureTable(texts.words.counts(self._words(state)), texts.words.lengths)
        if state.get("from_table"):
            self._require_plain_words(state, texts)
        return super().count(state, texts)

    def _words(self, state: State) -> list[str]:
        return [state["alphabet"][place] for place in state["grams"][:, 0].tolist()]

    def _require_plain_words(self, state: State, texts: Corpus) -> None:
        """A table's "He" or "of the" would count as absent from every text."""
        words = self._words(state)
        read = Corpus.of(words, texts.tokenizer).words
        pairs = zip(words, read, strict=True)
        if odd := [word for word, ids in pairs if [read.vocabulary[n] for n in ids] != [word]]:
            raise TextcodeError(
                f"The table has features that textcode does not count as words: {listed(odd, 3)}",
                "Give every text as a row of the table, or make it with `textcode frequencies`.",
            )
