"""Each text's sentence lengths, word lengths and richness."""

import numpy as np

from textcode.plugin import Corpus, Matrix, State, cached, parallel_map

# The last class of word length holds all longer words too.
LONGEST_WORD = 15
RICHNESS = ("mattr", "yules_k", "mtld")
_SUMS = ("words", "letters", "types", "sentences", "sentence_squares")


def measured(corpus: Corpus, window: int) -> State:
    """For each text its sums, its richness, and its `word_lengths` as counts from one letter up."""

    def build() -> State:
        letters = np.fromiter(map(len, corpus.words.vocabulary), np.int32)
        rows = np.array(
            parallel_map(
                lambda index: _row(corpus, index, letters, window), range(len(corpus)), "Measuring"
            )
        )
        sums, rich, lengths = np.hsplit(rows, [len(_SUMS), len(_SUMS) + len(RICHNESS)])
        return {
            **dict(zip(_SUMS, sums.T.astype(np.int64), strict=True)),
            **dict(zip(RICHNESS, rich.T, strict=True)),
            "word_lengths": lengths.astype(np.int64),
        }

    return cached(("describe", corpus, window), build, seeded=False)


def _row(corpus: Corpus, index: int, letters: Matrix, window: int) -> Matrix:
    from textcode_plugins.analyses.describe.richness import richness

    words, word_pieces = corpus.words.located(index)
    tokens, token_pieces = corpus.tokens.located(index)
    ends = word_pieces.searchsorted(token_pieces[tokens == corpus.tokens.end], "right")
    # A number that stands alone, as in a list, is no sentence.
    sentences = np.diff(np.unique(np.append(0, ends)))
    # Numbered afresh, a short text costs nothing for the size of the corpus's vocabulary.
    is_short = len(words) < len(letters) // 50
    own = np.unique(words, return_inverse=True)[1].astype(np.int32) if is_short else words
    counts, lengths = np.bincount(own), letters[words]
    sums = [len(words), lengths.sum(), np.count_nonzero(counts), len(sentences)]
    classes = np.bincount(np.minimum(lengths, LONGEST_WORD), minlength=LONGEST_WORD + 1)[1:]
    rich = np.array(richness(own, len(counts), window))
    return np.hstack([np.array(sums), sentences @ sentences, rich, classes])
