"""The `contrast` command."""

from dataclasses import dataclass
from pathlib import PurePath
from typing import Annotated, Any

import numpy as np

from textcode.plugin import (
    Analysis,
    Argument,
    Bars,
    ChoosesFeatures,
    Corpus,
    FeatureSet,
    Matrix,
    Option,
    Result,
    Table,
    TextcodeError,
    caution,
    consecutive_spans,
    like_with_like,
    listed,
)

LENGTHS = (1000, 500, 250, 100, 50, 20)
FEW_SLICES = 5
LEAST_COUNT = 3
# The log likelihood that chance exceeds once in a thousand times.
KEY = 10.83
# Of each kind. Rarer features than these could be neither markers nor keywords.
MOST_FEATURES = 100_000
_SHOWN = 8


@dataclass(frozen=True)
class Contrast(ChoosesFeatures, Analysis):
    """Which words set these apart?

    Craig's Zeta finds words that one set of texts uses steadily and the other avoids.
    Log-likelihood keyness finds words whose overall rates differ.
    """

    name = "contrast"
    topic = "Style and authorship"
    example = "textcode contrast @sample/gossip @sample/essayist"

    first: Annotated[Corpus, Argument("One set of texts.")]
    second: Annotated[Corpus, Argument("The set to contrast it with.")]
    length: Annotated[
        int | None,
        Option("Words in each of Zeta's slices: 1,000, or fewer if the texts are short.", min=2),
    ] = None
    threshold: Annotated[float, Option("List words whose Zeta is further from 0.", 0, 1)] = 0.1

    def run(self) -> Result:
        self.require_counts("contrast", "--features words, characters or masked")
        kinds = self.chosen(words=MOST_FEATURES)
        both = like_with_like(self.first.joined(self.second), self.traits_read)
        sides = [
            both.select(range(len(self.first))),
            both.select(range(len(self.first), len(both))),
        ]
        names = _names(self.first, self.second)
        length = self.length or _length(sides)
        _check(sides, names, length)
        features = FeatureSet.fit(kinds, both)
        (ours, our_slices, our_counts, our_sliced), (theirs, their_slices, their_counts, sliced) = (
            _slices(features, side, length) for side in sides
        )
        counts = np.array([our_counts, their_counts])
        sizes = np.array([[side.words.lengths.sum()] for side in sides])
        rates = 1000 * counts / sizes
        # From whole numbers, so that equal scores are equal to the last bit.
        zeta = (ours * their_slices - theirs * our_slices) / (our_slices * their_slices)
        keyness, sliced = log_likelihood(counts, sizes), sliced + our_sliced
        vocabulary = features.names

        def table(ids: list[int], lead: Matrix, **display: Any) -> Table:
            columns = {
                "word": [vocabulary[word] for word in ids],
                "zeta": zeta[ids],
                "log_likelihood": keyness[ids],
                "favours": [names[int(lead[word] < 0)] for word in ids],
                "first_rate": rates[0, ids],
                "second_rate": rates[1, ids],
                "first_share": ours[ids] / our_slices,
                "second_share": theirs[ids] / their_slices,
            }
            formats = {"zeta": "+.2f", "log_likelihood": ",.1f"}
            formats |= {"first_rate": ".2f", "second_rate": ".2f"}
            return Table(columns, show=list(columns)[:6], formats=formats, **display)

        marked = np.flatnonzero((np.abs(zeta) > self.threshold) & (sliced >= LEAST_COUNT)).tolist()
        marked.sort(key=lambda w: (zeta[w] < 0, -abs(zeta[w]), -sliced[w], vocabulary[w]))
        keys = sorted(
            np.flatnonzero(keyness > KEY).tolist(), key=lambda w: (-keyness[w], vocabulary[w])
        )
        preferred, avoided = ([w for w in marked if sign * zeta[w] > 0] for sign in (1, -1))
        title = f"Rates are per 1,000 words of {names[0]} (first) and {names[1]} (second)"
        charted = table([*preferred[: 2 * _SHOWN], *avoided[: 2 * _SHOWN][::-1]], zeta)
        claims = [
            f"{name} prefers {listed([f'“{word}”' for word in table(ids[:3], zeta)['word']])}"
            for name, ids in zip(names, (preferred, avoided), strict=True)
            if ids
        ]
        return Result(
            f"{'; '.join(claims)}."
            if claims
            else f"No word sets {names[0]} apart from {names[1]}.",
            {
                "first": names[0],
                "second": names[1],
                "length": length,
                "first_slices": our_slices,
                "second_slices": their_slices,
                "markers": len(marked),
            },
            {
                "markers": table(marked, zeta, title=title),
                "strongest": table([*preferred[:_SHOWN], *avoided[:_SHOWN]], zeta, title=title),
                "keywords": table(keys, rates[0] - rates[1], title=title),
            },
            {
                "markers": Bars(
                    f"Words that set {names[0]} apart from {names[1]}",
                    *(charted[column] for column in ("word", "zeta", "favours")),
                    value_label="Craig's Zeta",
                    caption=f"At +1 a word is in every slice of {names[0]} and none of {names[1]}; "
                    f"at −1, the reverse. A slice has {length:,} words.",
                )
            },
            method=f"Each text was cut into slices of {length:,} words, and its remainder dropped. "
            f"Craig's Zeta is the share of the {our_slices:,} slices of {names[0]} that hold a "
            f"word, less its share of the {their_slices:,} of {names[1]}. Keyness is the log "
            "likelihood of the word's counts in the whole texts.",
            show=["strongest"] if marked else [],
            highlights={
                "Markers": f"{len(marked):,}",
                "Slices": f"{our_slices:,} and {their_slices:,}",
                "Words in a slice": f"{length:,}",
            },
        )


def log_likelihood(counts: Matrix, sizes: Matrix) -> Matrix:
    """2 Σ O ln(O / E) over the two sets (rows), for each word (column)."""
    expected = sizes / sizes.sum() * counts.sum(axis=0)
    ratios = np.divide(counts, expected, out=np.ones(counts.shape), where=counts > 0)
    keyness: Matrix = 2 * (counts * np.log(ratios)).sum(axis=0)
    return keyness


def _slices(features: FeatureSet, side: Corpus, length: int) -> tuple[Matrix, int, Matrix, Matrix]:
    """How many slices hold each feature, and how many there are; then its count in all the texts,
    and in those that fill a slice."""
    slices = side.excerpts(consecutive_spans(side.words.lengths, length, whole=True))
    holding = np.concatenate([table.document_frequencies() for table in features.tables(slices)])
    tables, is_sliced = features.tables(side), side.words.lengths >= length
    totals, sliced = (
        np.concatenate([table.totals(rows) for table in tables]) for rows in (None, is_sliced)
    )
    return holding, len(slices), totals, sliced


def _length(sides: list[Corpus]) -> int:
    """The longest slice that keeps half of each side's words, in several slices."""
    for length in LENGTHS:
        sizes = [(side.words.lengths // length, side.words.lengths) for side in sides]
        if all(n.sum() >= max(FEW_SLICES, words.sum() / length / 2) for n, words in sizes):
            return length
    return LENGTHS[-1]


def _check(sides: list[Corpus], names: list[str], length: int) -> None:
    for side, name in zip(sides, names, strict=True):
        count, longest = (side.words.lengths // length).sum(), side.words.lengths.max(initial=0)
        if not count:
            raise TextcodeError(
                f"No text of {name} fills a slice of {length:,} words; the longest has {longest:,}",
                "Give longer texts, or a smaller --length.",
            )
        if count < FEW_SLICES:
            caution(f"{name} fills only {count} of Zeta's slices, so most markers are chance.")
    if short := [s.names[i] for s in sides for i in np.flatnonzero(s.words.lengths < length)]:
        caution(f"Shorter than a slice of {length:,} words, so left out of Zeta: {listed(short)}.")
    ours, theirs = ({(t.origin.sha256, t.position, t.start): t.name for t in s} for s in sides)
    if shared := [name for key, name in ours.items() if key in theirs]:
        caution(f"On both sides, which weakens every contrast: {listed(shared)}.")


def _names(first: Corpus, second: Corpus) -> list[str]:
    """What to call the two sides: by author, by text or by path, whichever tells them apart."""
    for naming in (
        lambda side: side[0].author if len({text.author for text in side}) == 1 else None,
        lambda side: side[0].book if len({text.book for text in side}) == 1 else None,
        lambda side: PurePath(side.paths[0]).name if len(side.paths) == 1 else None,
    ):
        names = [naming(first), naming(second)]
        if all(names) and names[0] != names[1]:
            return list(map(str, names))
    return ["the first set", "the second set"]
