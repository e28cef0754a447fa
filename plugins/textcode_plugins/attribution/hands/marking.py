"""A divided work as running text, with what weighs most in each stretch marked."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

import numpy as np

from textcode.plugin import Clue, Shade, ShadedText, Text
from textcode_plugins.attribution.attribute.rounding import short_of
from textcode_plugins.attribution.attribute.verdicts import ENOUGH
from textcode_plugins.attribution.attributor.trained import TrainedAttributor
from textcode_plugins.attribution.hands.division import Division
from textcode_plugins.attribution.hands.stretches import described

# Clues asked for on each side, and the share of a stretch's pieces that each side may mark.
CLUES, MOST_MARKED, MOST_MARKED_AGAINST = 24, 0.06, 0.02


def shaded_text(attributor: TrainedAttributor, work: Division) -> ShadedText:
    authors, windows = [*attributor.authors, None], work.windows
    parts, stretches = windows.parts(work.firsts, work.stops), list(described(work))
    # The two likeliest candidates, of whom the first is the stretch's author if it has one.
    means = work.means[:, :-1] + np.eye(len(authors))[work.authors[work.firsts], :-1]
    pairs = [(int(row[0]), int(row[:2][-1])) for row in np.argsort(-means, axis=1)]
    has_rivals = len(attributor.authors) > 1
    clues = attributor.clues(parts, pairs, CLUES) if has_rivals else [[] for _ in pairs]
    divisions, shades = windows.divisions, []
    places = windows.work[0].offsets()[divisions.pieces].tolist()
    for part, each, pair, own in zip(parts, stretches, pairs, clues, strict=True):
        (start, stop), author = part.span(), authors[each.author]
        marks, notes = [], []
        for favours, side in zip((True, False), pair, strict=True) if author else ():
            found = list(_marked(part, own, favours))
            marks += [(a - start, b - start, favours) for _, spans in found for a, b in spans]
            if features := " · ".join(feature for feature, _ in found):
                notes.append(f"For {authors[side]}: {features}")
        shades.append(
            Shade(
                author,
                f"{short_of(each.probability, (ENOUGH, 1), 0.01):.0%}; "
                f"lines {each.first_line} to {each.last_line}, {each.words:,} words",
                notes,
                part.string(),
                marks,
                {
                    place - start: f"{divisions.noun.capitalize()} {name}"
                    if name[0].isdigit()
                    else name
                    for place, name in zip(places, divisions.names, strict=True)
                    if start <= place < stop
                },
                each.probability < ENOUGH,
            )
        )
    return ShadedText(work.name, shades)


def _marked(
    text: Text, clues: Sequence[Clue], favours: bool
) -> Iterator[tuple[str, list[tuple[int, int]]]]:
    """The weightiest features that the text has, each with the characters where it stands."""
    offsets, string = text.offsets(), text.document().text
    room = (MOST_MARKED if favours else MOST_MARKED_AGAINST) * len(offsets)
    for clue in sorted(clues, key=lambda clue: -abs(clue.weight)):
        # A clue may also weigh by being rarer than usual, which no mark can show.
        is_frequent = clue.rate > clue.author_rates.mean()
        if clue.piece is None or (clue.weight > 0) != favours or not is_frequent:
            continue
        firsts = np.array([clue.piece]) if clue.pieces is None else clue.pieces
        lasts = np.minimum(firsts + len(clue.feature.split()), len(offsets) - 1)
        if (size := np.sum(lasts - firsts)) <= room:
            room -= size
            spans = zip(offsets[firsts].tolist(), offsets[lasts].tolist(), strict=True)
            yield clue.feature, [(a, a + len(_bare(string[a:b], clue.feature))) for a, b in spans]


def _bare(written: str, feature: str) -> str:
    """A piece runs on over the space after it, and a word's over a full stop too."""
    return written.rstrip() if feature.endswith(".") else written.rstrip().removesuffix(".")
