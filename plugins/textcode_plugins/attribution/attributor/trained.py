"""A trained attributor, and its judgement of questioned texts."""

from __future__ import annotations

import os
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, partial

import numpy as np

from textcode.plugin import (
    TRAITS,
    Classifier,
    Clue,
    Corpus,
    Matrix,
    Measure,
    Result,
    State,
    Table,
    TextcodeError,
    Trained,
    Trait,
    absent_traits,
    cached,
    caution,
    lacked_traits,
    listed,
    say_left_out,
    trait_counts,
)
from textcode_plugins.attribution.attributor import screening, stability
from textcode_plugins.attribution.attributor.calibration import Calibration, Odds
from textcode_plugins.attribution.attributor.hearing import SHORTEST, Hearing, hear, mean_scores
from textcode_plugins.attribution.attributor.judgement import Finding, Judgement, Reliability
from textcode_plugins.attribution.attributor.training import is_joint, lead_of, learn_edition
from textcode_plugins.attribution.held_out import HeldOutScores
from textcode_plugins.attribution.nearest import is_storable
from textcode_plugins.attribution.witnesses import panel
from textcode_plugins.attribution.works import Works, author_numbers

# The notes that withhold a verdict, and the caution for each.
NOTES = {
    "known": "Also among the known texts, where it would only be matched with itself: {}. "
    "Take it out of KNOWN, or use `textcode evaluate`.",
    "foreign": "In another language than the known texts, or garbled, so its style cannot be "
    "judged: {}.",
    "short": f"Too short for a verdict, which needs {SHORTEST} words: {{}}.",
}
Edition = frozenset[Trait]


@dataclass(frozen=True)
class Sitting:
    """Some of the questioned texts, read in one edition, and what was learnt of that edition."""

    rows: list[int]
    texts: Corpus
    learnt: State
    # For each text, what it has or lacks unlike the known texts.
    lacked: list[Edition]


class TrainedAttributor(Trained):
    # With the known texts at hand, an edition is learnt only when a questioned text needs it.
    known: Corpus | None = None
    notes = NOTES

    def __init__(self, method: Classifier | Measure, state: State) -> None:
        self.method, self.state = method, state
        self.authors: list[str] = state["authors"]

    def judge(self, questioned: Corpus, absent: float, cautious: bool = True) -> Judgement:
        """`absent` is the prior chance that a text's author is none of the known."""
        texts, notes, warnings = self.screened(questioned, cautious)
        findings = []
        for sitting in self.sittings(texts):
            hearing, count = self.hear(sitting), len(self.authors)
            opinions = stability.opinions(sitting.learnt["deltas"], sitting.texts, count)
            odds, records = self.weigh(sitting, hearing, notes), self.records(sitting.learnt)
            findings.append(Finding(sitting.rows, hearing, odds, records, opinions))
            if cautious:
                _say_left_out(sitting, notes, len(texts))
        judgement = Judgement.of(texts, notes, absent, findings)
        if cautious:
            caution(*warnings, *self._doubts(judgement))
        return judgement

    @property
    def lead_name(self) -> str:
        """What the method is called among the witnesses."""
        return (
            lead_of(self.method).name if isinstance(self.method, Classifier) else self.method.name
        )

    def screened(
        self, questioned: Corpus, cautious: bool = False
    ) -> tuple[Corpus, list[str | None], list[str]]:
        """The texts without their quotations, what is wrong with each, and cautions about that."""
        texts = _with_words(questioned.read_with(self.tokenizer), cautious)
        screen, warnings = self.state["screen"], []
        originals, quotations = screening.borrowings(screen, texts)
        shorter = screening.without_quotations(texts, quotations)
        if quotations and shorter.words.lengths.all():
            texts, names = shorter, [texts.names[index] for index in quotations]
            warnings.append(
                f"Passages quoted from known texts were left out of {listed(names, 3)}."
            )
        found = {
            "known": np.array([original is not None for original in originals]),
            "foreign": screening.foreign(screen, texts),
            "short": texts.words.lengths < SHORTEST,
        }
        notes = [next((key for key in found if found[key][n]), None) for n in range(len(texts))]
        if copies := [
            name if original == name else f"{name} (in {original})"
            for name, original in zip(texts.names, originals, strict=True)
            if original is not None
        ]:
            warnings.append(NOTES["known"].format(listed(copies, 3)))
        return texts, notes, warnings

    def hear(self, sitting: Sitting) -> Hearing:
        return hear(self.method, self.state, sitting.learnt, sitting.texts)

    def weigh(self, sitting: Sitting, hearing: Hearing, notes: list[str | None]) -> Odds:
        return Calibration.shipped().odds(hearing, len(self.authors))

    def scores(self, texts: Corpus) -> Matrix:
        """Uncalibrated scores for passages of one work: the candidates', then the background's.

        The default method answers with `ridge`, or with plain words if spellings differ.
        """
        texts, count = texts.read_with(self.tokenizer), len(self.state["books"])
        edition = self._edition_for(self._lacked(texts, pooled=True)[0])
        texts, learnt = texts.without(edition), self._learnt(edition)
        if learnt["classifier"] is None:
            return np.zeros((len(texts), 1))
        longest = int(texts.words.lengths.max())
        scores = mean_scores(lead_of(self.method), learnt["classifier"], texts, count, longest)
        first, *rivals = np.argsort(-scores.mean(axis=0))[:3]
        pairs = np.full(len(rivals), first), np.array(rivals)
        if is_joint(self.method) and panel.respelt(learnt["views"], *pairs).any():
            # An edition moves all of a work's scores alike, so their ups and downs still count.
            plain, swings = panel.plain_scores(learnt["views"], texts), scores - scores.mean(axis=0)
            scores = plain + swings * (plain - plain.mean(axis=0)).std() / (swings.std() or 1)
        return scores

    def probabilities(self, texts: Corpus) -> Matrix:
        """The chance of each of `authors` for each text, given that it is one of them."""
        texts = texts.read_with(self.tokenizer)
        chances = np.full((len(texts), len(self.authors)), 1 / len(self.authors))
        if len(worded := np.flatnonzero(texts.words.lengths)):
            for sitting in self.sittings(texts.select(worded.tolist())):
                odds = self.weigh(sitting, self.hear(sitting), [None] * len(texts))
                chances[worded[sitting.rows]] = odds.among
        return chances

    @cached_property
    def _usual(self) -> Edition:
        """What is left out for every text, as some or all of the known texts lack it."""
        counts = self.state["traits"]
        return frozenset() if counts is None else absent_traits(counts)

    @cached_property
    def _editions(self) -> list[Edition]:
        """Each is learnt apart, so they are few: a text is read in the fullest that it can be."""
        if self.state["traits"] is None:
            return [self._usual]
        return list(dict.fromkeys([self._usual, self._usual | {"accents"}, frozenset(TRAITS)]))

    def _edition_for(self, lacked: Edition) -> Edition:
        return next(each for each in self._editions if lacked <= each)

    def _lacked(self, texts: Corpus, pooled: bool = False) -> list[Edition]:
        if self.state["traits"] is None or texts.is_table:
            return [frozenset()] * len(texts)
        counts = trait_counts(texts)
        return lacked_traits(self.state["traits"], counts.sum(0)[None] if pooled else counts)

    def sittings(self, texts: Corpus) -> Iterator[Sitting]:
        """The texts, in groups that can be compared with the known ones in the same way."""
        lacked = self._lacked(texts)
        editions = list(map(self._edition_for, lacked))
        for edition in self._editions:
            if rows := [row for row, own in enumerate(editions) if own == edition]:
                some = texts if len(rows) == len(texts) else texts.select(rows)
                traits = [lacked[row] for row in rows]
                yield Sitting(rows, some.without(edition), self._learnt(edition), traits)

    def _learnt(self, edition: Edition) -> State:
        learnt: State = self.state["editions"]
        name = " ".join(sorted(edition))
        if name not in learnt:
            assert self.known is not None
            known = self.known.without(edition)
            works = Works(known, author_numbers(known), **self.state["works"])
            key = "attributor edition", self.method, self.known, name
            learn = partial(learn_edition, self.method, works)
            learnt[name] = cached(key, learn) if is_storable(self.method) else learn()
        edition_state: State = learnt[name]
        return edition_state

    def complete(self) -> State:
        """The state with every edition learnt, so that it can do without the known texts."""
        for edition in self._editions:
            self._learnt(edition)
        return self.state

    def save(self, path: str | os.PathLike[str]) -> None:
        self.complete()
        super().save(path)

    def _doubts(self, judgement: Judgement) -> Iterator[str]:
        names = judgement.texts.names
        if len(self.state["books"]) == 1:
            yield (
                f"{self.authors[0]} is the only known author, which allows weak evidence at best. "
                "Give --background: texts by other writers of the same time and genre."
            )
        flags = [finding.hearing.respelt[row] for finding, row in judgement.places()]
        if respelt := [names[row] for row in np.flatnonzero(flags)]:
            yield (
                "The likeliest authors' texts differ in spelling, as old and modern editions do, "
                f"so only the plain words that they share were compared for {listed(respelt, 3)}."
            )
        for kind, message in self.notes.items():
            noted = [
                name for name, note in zip(names, judgement.notes, strict=True) if note == kind
            ]
            if noted and kind != "known":
                yield message.format(listed(noted, 3))

    def clues(self, texts: Corpus, pairs: Sequence[tuple[int, int]], most: int) -> list[list[Clue]]:
        found: list[list[Clue]] = [[] for _ in pairs]
        for sitting in self.sittings(texts):
            own_pairs, learnt = [pairs[row] for row in sitting.rows], sitting.learnt
            asked = sitting.texts, own_pairs, most
            own = lead_of(self.method).clues(learnt["classifier"], *asked)
            own = stability.clues(learnt["deltas"], *asked) if own is None else own
            respelt = panel.respelt(learnt["views"], *np.array(own_pairs).T)
            if is_joint(self.method) and respelt.any():
                shared = stability.restricted(learnt["deltas"], panel.plain_words(learnt["views"]))
                plain = stability.clues(shared, *asked)
                own = [plain[n] if respelt[n] else own[n] for n in range(len(own))]
            for row, clues in zip(sitting.rows, own, strict=True):
                found[row] = clues
        return found

    def records(self, learnt: State) -> list[Reliability]:
        if learnt["held_out"] is None or learnt["by_halves"]:
            return []
        record = HeldOutScores(**learnt["held_out"])
        by_length = {
            n: record.where(record.lengths == n) for n in np.unique(record.lengths).tolist()
        }
        return [
            Reliability(n, float(np.mean(own.guesses == own.authors)), len(np.unique(own.books)))
            for n, own in by_length.items()
        ]

    def describe(self) -> Result:
        counts = {key: self.state[key][: len(self.authors)] for key in ("books", "words")}
        authors = Table({"author": self.authors, **counts}, title="Known authors")
        records = self.records(self._learnt(self._usual))
        return Result(
            f"This {self.method.name} attributor knows {listed(self.authors, 3)}.",
            {"authors": len(self.authors), "method": self.method.name},
            {"authors": authors, "reliability": reliability(records)},
            show=["authors", "reliability"] if records else None,
        )


def reliability(records: Sequence[Reliability]) -> Table:
    return Table.of_rows(
        Reliability._fields,
        records,
        title="Passages of held-out known books given to the right author",
        formats={"accuracy": ".1%"},
    )


def _say_left_out(sitting: Sitting, notes: list[str | None], count: int) -> None:
    names = defaultdict(list)
    for name, row, traits in zip(sitting.texts.names, sitting.rows, sitting.lacked, strict=True):
        if notes[row] != "foreign":
            names[traits].append(name)
    for traits, own in names.items():
        say_left_out(traits, own if len(own) < count else ())


def _with_words(texts: Corpus, cautious: bool) -> Corpus:
    lengths = texts.words.lengths
    if not lengths.any():
        raise TextcodeError("The questioned texts hold no words", "Give a text with words in it.")
    if lengths.all():
        return texts
    if cautious:
        empty = [texts.names[index] for index in np.flatnonzero(lengths == 0)]
        caution(f"No words, so no answer: {listed(empty)}.")
    return texts.select(np.flatnonzero(lengths).tolist())
