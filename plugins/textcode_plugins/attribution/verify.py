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
from textcode_plugins.attribution.attribute import Known, Overlap, Questioned, Split
from textcode_plugins.attribution.attribute.rounding import VerdictTable
from textcode_plugins.attribution.attributor import (
    ABSENT,
    DEFAULT_METHOD,
    Absent,
    Background,
    Method,
    attributor_for,
)

if TYPE_CHECKING:
    from textcode_plugins.attribution.attributor.judgement import Judgement

# The least |log10 LR| for each word.
SCALE = ((3, "very strong"), (2, "strong"), (1, "moderate"), (0.5, "weak"))
INCONCLUSIVE = "inconclusive"
_CHARTED = 40


@dataclass(frozen=True)
class Verify(Analysis):
    """Did this author write this?

    Gives a likelihood ratio: how many times likelier the text's style is if the author wrote it
    than if another writer of such texts did. Give texts by such writers as --background, or among
    the known. With no --author, every known author is tried in turn.
    """

    name = "verify"
    topic = "Style and authorship"
    takes_overlap = True
    example = "textcode verify @sample/known @sample/questioned --author Gossip"

    known: Known
    questioned: Questioned
    author: Annotated[str | None, Option("The author in question.")] = None
    method: Method = named(DEFAULT_METHOD)
    absent: Absent = ABSENT
    split: Split = None
    overlap: Overlap = 0
    background: Background = None

    def run(self) -> Result:
        from textcode_plugins.attribution.attribute.testimony import witnesses
        from textcode_plugins.attribution.attributor.calibration import MOST_LOG10_RATIO
        from textcode_plugins.attribution.attributor.trained import reliability

        if self.known.saved is None and self.known.corpus.authors:
            self._chosen(self.known.corpus.authors)
        model = attributor_for(self.method, self.known, self.questioned)
        attributor = model.of(self.known, self.background, one_author=True)
        chosen = self._chosen(attributor.authors)
        texts = self.questioned.read_with(attributor.tokenizer)
        judgement = attributor.judge(texts.split(self.split, self.overlap), self.absent)
        ratios = _log10_ratios(judgement).clip(-MOST_LOG10_RATIO, MOST_LOG10_RATIO)
        bounds = [MOST_LOG10_RATIO * (note not in ("known", "foreign")) for note in judgement.notes]
        order = np.lexsort((-judgement.scores[:, chosen], -ratios[:, chosen]))
        rows = [
            (name, attributor.authors[author], ratio, verbal(ratio), 0 - bound, bound, note)
            for name, own, authors, bound, note in zip(
                judgement.texts.names, ratios, chosen[order], bounds, judgement.notes, strict=True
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
            {
                "verdicts": verdicts,
                "witnesses": lambda: witnesses(attributor, judgement),
                "reliability": reliability(judgement.findings[0].records),
            },
            {"ratios": lambda: _chart(verdicts)},
            method=f"The {attributor.method.name} method and its witnesses compared each text with "
            f"{len(attributor.state['books']):,} known and background authors. A calibration "
            "fitted on simulated disputes gave the likelihood ratio of each author against another "
            "writer of the same kind of text.",
            highlights={
                "Highest log10 ratio": verdicts.cell("log10_lr", max(verdicts["log10_lr"])),
                "Texts": f"{len(judgement.texts):,}",
                "Other writers": f"{len(attributor.state['books']) - 1:,}",
            },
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


def _log10_ratios(judgement: Judgement) -> Matrix:
    """With less than the usual --absent, the likeliest known rival takes a stranger's place."""
    among, open_share = judgement.among.clip(1e-12), min(1, judgement.absent / ABSENT)
    if open_share == 1 or among.shape[1] < 2:
        return judgement.log10_ratios
    second, first = np.sort(among, axis=1).T[-2:, :, None]
    rivals = np.where(among == first, second, first) / among
    ratios: Matrix = -np.log10(open_share * 10**-judgement.log10_ratios + (1 - open_share) * rivals)
    return ratios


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
            f"There is {first['verdict']} the claim that {claim}.\nIts style is about {times} "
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
