"""What each witness and each Delta said, and how the method did on held-out books."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from textcode.plugin import Table
from textcode_plugins.attribution.attributor.judgement import Judgement
from textcode_plugins.attribution.attributor.trained import TrainedAttributor
from textcode_plugins.attribution.witnesses.panel import WORDS


def witnesses(attributor: TrainedAttributor, judgement: Judgement) -> Table:
    """Each witness's first author. One that abstained has no row."""
    background = [f"{name} (background)" for name in attributor.state["background"]]
    authors, rows = attributor.authors + background, []
    for name, (finding, row) in zip(judgement.texts.names, judgement.places(), strict=True):
        hearing = finding.hearing
        said = {attributor.lead_name: hearing.lead}
        said |= {witness: each for witness, each in hearing.views.items() if witness not in said}
        for witness, testimony in said.items():
            if hearing.respelt[row] and witness != WORDS:
                continue
            if testimony.scores is not None:
                scores = testimony.scores[row]
            elif testimony.likeness is not None:
                # With nobody to compare, a view says only how near the text lies.
                distances = testimony.likeness["distances"][row]
                scores = -1000 * distances / testimony.likeness["sampling"].clip(1e-12)
            else:
                continue
            rows.append((name, witness, authors[int(np.argmax(scores))], float(scores.max())))
    return Table.of_rows(
        ("text", "witness", "author", "score"),
        rows,
        title="Whom each witness puts first",
        formats={"score": ".2f"},
    )


def agreement(judgement: Judgement, best: Sequence[int]) -> list[float | None]:
    """For each text, the share of the Deltas that put the same author first."""
    shares: list[float | None] = [None] * len(best)
    for finding in judgement.findings:
        if finding.opinions:
            concur = np.array(list(finding.opinions.values())) == np.take(best, finding.rows)
            for row, share in zip(finding.rows, concur.mean(axis=0).tolist(), strict=True):
                shares[row] = share
    return shares


def stability(authors: Sequence[str], judgement: Judgement, best: Sequence[int]) -> Table:
    rows = [
        (name, method, words, authors[chosen[row]], bool(chosen[row] == first))
        for name, (finding, row), first in zip(
            judgement.texts.names, judgement.places(), best, strict=True
        )
        for (method, words), chosen in finding.opinions.items()
    ]
    title = "The nearest author by other methods and numbers of frequent words"
    return Table.of_rows(("text", "method", "words", "author", "agrees"), rows, title=title)
