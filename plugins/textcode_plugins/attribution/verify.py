"""The `verify` command."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, Annotated

import numpy as np

from textcode.plugin import (
    Analysis,
    Bars,
    Matrix,
    Option,
    Result,
    Table,
    UsageError,
    named,
    nearest_names,
)
from textcode_plugins.attribution.attribute import Known, Questioned, Split
from textcode_plugins.attribution.attribute.rounding import VerdictTable
from textcode_plugins.attribution.attributor import ABSENT, Absent, Attributor, Method

if TYPE_CHECKING:
    from textcode_plugins.attribution.attributor.trained import Judgement, TrainedAttributor

# The least |log10 LR| for each word.
SCALE = ((3, "very strong"), (2, "strong"), (1, "moderate"), (0.5, "weak"))
INCONCLUSIVE = "inconclusive"
_MOST_IN_DOUBT = {"unlike": 0.4, "untested": 0.9}
_CHARTED = 40


@dataclass(frozen=True)
class Verify(Analysis):
    """Did this author write this?

    Gives a likelihood ratio: how many times likelier the text's style is if the author wrote it
    than if someone else did, with the other known authors as the population. With no --author,
    every known author is tried in turn.
    """

    name = "verify"
    topic = "Style and authorship"
    example = "textcode verify @sample/known @sample/questioned --author Gossip"

    known: Known
    questioned: Questioned
    author: Annotated[str | None, Option("The author in question.")] = None
    method: Method = named("ridge")
    absent: Absent = ABSENT
    split: Split = None

    def run(self) -> Result:
        if self.known.saved is None and self.known.corpus.authors:
            self._chosen(self.known.corpus.authors)
        attributor = Attributor(self.method).of(self.known)
        chosen = self._chosen(attributor.authors)
        texts = self.questioned.read_with(attributor.tokenizer)
        judgement = attributor.judge(texts.split(self.split) if self.split else texts, self.absent)
        ratios, lowest, highest = _log10_ratios(attributor, judgement, self.absent)
        order = np.argsort(-judgement.scores[:, chosen], axis=1, kind="stable")
        rows = [
            (name, attributor.authors[author], ratio, verbal(ratio), low, high, note)
            for name, own, authors, low, high, note in zip(
                *(judgement.texts.names, ratios, chosen[order]),
                *(lowest, highest, judgement.notes),
                strict=True,
            )
            for author, ratio in zip(authors, own[authors].tolist(), strict=True)
        ]
        verdicts = VerdictTable.of_rows(
            ("text", "author", "log10_lr", "verdict", "lowest", "highest", "note"),
            rows,
            show=("text", "author", "log10_lr", "verdict"),
            formats=dict.fromkeys(("log10_lr", "lowest", "highest"), "+.1f"),
            thresholds={"log10_lr": [least for least, _ in SCALE]},
            step=0.1,
        )
        return Result(
            _answer(verdicts, len(judgement.texts), len(chosen)),
            {"method": attributor.method.name, "authors": len(attributor.authors)},
            {"verdicts": verdicts, "reliability": attributor.reliability()},
            {"ratios": lambda: _chart(verdicts)},
            method=f"Scores from the {attributor.method.name} method were calibrated on passages "
            "of like length from held-out books and authors. Each likelihood ratio sets one author "
            f"against the other {len(attributor.authors) - 1} and against strangers like them, and "
            "is bounded by the number of those trials.",
        )

    def _chosen(self, authors: list[str]) -> Matrix:
        if self.author is None:
            return np.arange(len(authors))
        alike = [name for name in authors if name.casefold() == self.author.strip().casefold()]
        if self.author not in authors and len(alike) != 1:
            raise UsageError(
                f"{self.author!r} is not a known author", nearest_names(self.author, authors)
            )
        return np.array([authors.index(self.author if self.author in authors else alike[0])])


def verbal(log10_lr: float) -> str:
    strength = next((word for least, word in SCALE if abs(log10_lr) >= least), None)
    if strength is None:
        return INCONCLUSIVE
    return f"{strength} evidence {'for' if log10_lr > 0 else 'against'}"


def _log10_ratios(
    attributor: TrainedAttributor, judgement: Judgement, absent: float
) -> tuple[Matrix, Matrix, Matrix]:
    """Posterior odds over prior odds, with the least and the most that the trials can support."""
    count = len(attributor.authors)
    tested = [attributor.at_length(length) for length in judgement.texts.words.lengths]
    # Doubt about the nearest author leaves the evidence against the others standing.
    telling = judgement.sound | np.array([note in _MOST_IN_DOUBT for note in judgement.notes])
    trials = np.array([each.trials if each else 0 for each in tested]) * telling
    books = np.array([each.books if each else 0 for each in tested]) * telling
    most = [_MOST_IN_DOUBT.get(note or "", np.inf) for note in judgement.notes]
    # Each held-out book tried its own author once, and each of the others once.
    lowest, highest = 0 - np.log10(1 + trials), np.minimum(np.log10(1 + books * (count - 1)), most)
    chances = np.clip(judgement.probabilities, 1e-12, 1 - 1e-12)
    prior = min((1 - absent) / count, 1 - 1e-12)
    ratios = np.log10(chances / (1 - chances)) - np.log10(prior / (1 - prior))
    return np.clip(ratios, lowest[:, None], highest[:, None]), lowest, highest


def _answer(verdicts: Table, texts: int, authors: int) -> str:
    first = verdicts[0]
    if texts == 1:
        ratio, claim = first["log10_lr"], f"{first['author']} wrote {first['text']}"
        if ratio < SCALE[-1][0] and authors > 1:
            return f"There is no evidence that any known author wrote {first['text']}."
        if first["verdict"] == INCONCLUSIVE:
            return f"The evidence on whether {claim} is inconclusive."
        times = f"{float(f'{10 ** abs(ratio):.2g}'):,g}"
        return (
            f"There is {first['verdict']} the claim that {claim}: its style is about {times} "
            f"times likelier if {'so' if ratio > 0 else 'not'}."
        )
    best = np.array(verdicts["log10_lr"]).reshape(texts, authors).max(axis=1)
    favour, against = (int(np.sum(side >= SCALE[-1][0])) for side in (best, -best))
    whom, whole = (first["author"],) * 2 if authors == 1 else ("a known author", "them all")
    return (
        f"Of {texts:,} texts, the evidence is for {whom} in {favour:,}, against {whole} in "
        f"{against:,} and inconclusive in {texts - favour - against:,}."
    )


def _chart(verdicts: Table) -> Bars:
    ratios = np.array(verdicts["log10_lr"])
    rows = [
        verdicts[row] for row in np.sort(np.argsort(-ratios, kind="stable")[:_CHARTED]).tolist()
    ]
    return Bars(
        "The weight of evidence",
        [f"{row['text']}: {row['author']}" for row in rows],
        [row["log10_lr"] for row in rows],
        [row["verdict"] for row in rows],
        value_label="log10 likelihood ratio",
        caption="At +1 the style is ten times likelier if this author wrote the text; at −1, ten "
        "times likelier if not."
        + (f" These are the {_CHARTED} highest." if len(verdicts) > _CHARTED else ""),
    )
