"""Findings as a Result: the answer in words, the tables and the cautions."""

from functools import partial

import numpy as np

from textcode.plugin import Result, Table, listed
from textcode_plugins.analyses.breaks.findings import Break, Finding, Unjudged
from textcode_plugins.analyses.breaks.null import LEAST_P
from textcode_plugins.analyses.breaks.pictures import charts
from textcode_plugins.analyses.breaks.strength import LEAST_SIDE, NARROW, WIDE

# Under this, a second author is missed more than one time in ten.
RELIABLE_WORDS = 40_000
SHOWN_MARKERS = 5

METHOD = (
    "Each text was cut into chapters or passages, described by the z-scored square roots of the "
    "counts of {features}, weighted by frequency, less the main directions in "
    f"which neighbouring units differ. Within {WIDE} units on either side of a cut, the mean "
    "cosine of pairs that straddle it was subtracted from that of equally distant pairs that do "
    "not, and divided by the scatter of the text's cosines. Insertions were sought as two such "
    f"changes close together, each seen within {NARROW} units. A p-value is the share of "
    "single-author texts of like size that reach such a strength at any cut, estimated from 75 "
    f"French novels and never given below {LEAST_P}. The {LEAST_SIDE - 1} cuts nearest each end "
    "were not tested. The method is textcode's own design."
)


def present(outcomes: list[Finding | Unjudged], alpha: float, usual: bool) -> Result:
    findings = [each for each in outcomes if isinstance(each, Finding)]
    ranked = sorted(findings, key=lambda each: -each.strengths.max() / each.threshold)
    breaks = [(finding, each) for finding in ranked for each in finding.breaks]
    broken = sum(bool(each.breaks) for each in findings)
    summary = {
        "texts": len(outcomes),
        "judged": len(findings),
        "texts_with_a_break": broken,
        "breaks": len(breaks),
        "alpha": alpha,
    }
    return Result(
        _answer(ranked, broken),
        summary,
        {
            "breaks": _breaks(breaks),
            "profile": partial(_profile, findings),
            "markers": _markers(breaks),
            "texts": _texts(outcomes),
        },
        charts(ranked, alpha),
        _cautions(findings, broken, alpha),
        method=METHOD.format(
            features="its 1,000 commonest words" if usual else "the chosen features"
        ),
        show=["breaks", "chart:profile"],
        highlights={
            "Breaks": f"{len(breaks):,}",
            "Texts with one": f"{broken:,} of {len(ranked):,}",
        },
    )


def _answer(ranked: list[Finding], broken: int) -> str:
    top = ranked[0]
    kind = top.kind
    if not broken:
        if len(ranked) > 1:
            return f"None of the {len(ranked):,} texts has a break in style."
        return (
            f"{top.name} has no break in style in its {top.units:,} {kind}s "
            f"(the least p-value is {top.p_values.min():.2g})."
        )
    strongest = top.breaks[0]
    where = f"after {kind} {strongest.after:,} of {top.units:,}"
    if kind == "passage":
        where += f", near word {round(strongest.words_before, -1):,}"
    elif kind != "chapter":
        where += f", where {strongest.next} begins"
    where += f" (p {'≤' if strongest.p_value <= LEAST_P else '='} {strongest.p_value:.2g})"
    if len(ranked) > 1:
        return (
            f"The style changes in {broken:,} of {len(ranked):,} texts, "
            f"most clearly in {top.name}, {where}."
        )
    times = "" if len(top.breaks) == 1 else f" in {len(top.breaks)} places, most sharply"
    return f"The style of {top.name} changes{times} {where}."


def _cautions(findings: list[Finding], broken: int, alpha: float) -> list[str]:
    cautions = []
    if broken:
        cautions.append(
            "A break is a change of style, and no proof of a second author: a new narrator or "
            "subject can make one. See whether the words that change are habits or names."
        )
    if broken and len(findings) * alpha >= 0.5:
        cautions.append(
            f"If each of these {len(findings):,} texts had one author, about "
            f"{max(1, round(len(findings) * alpha)):,} would still show a break."
        )
    short = [f.name for f in findings if not f.breaks and f.words < RELIABLE_WORDS]
    if short:
        cautions.append(
            f"Under {RELIABLE_WORDS:,} words a change of author is often missed, so finding none "
            f"says little: {listed(short, 3)}."
        )
    return cautions


def _breaks(breaks: list[tuple[Finding, Break]]) -> Table:
    rows = [
        (
            finding.name,
            found.after,
            found.strength,
            found.p_value,
            finding.kind,
            found.words_before,
            found.line,
            found.next,
            [word for word, *_ in found.rising[:SHOWN_MARKERS]],
            [word for word, *_ in found.falling[:SHOWN_MARKERS]],
        )
        for finding, found in breaks
    ]
    main, words = ("text", "after", "strength", "p_value"), ("rising", "falling")
    names = (*main, "unit", "words_before", "line", "next", *words)
    return Table.of_rows(names, rows, show=main + words, formats={"strength": ".2f"})


def _profile(findings: list[Finding]) -> Table:
    return Table(
        {
            "text": [each.name for each in findings for _ in each.afters],
            "after": np.concatenate([each.afters for each in findings]),
            "strength": np.concatenate([each.strengths for each in findings]),
            "p_value": np.concatenate([each.p_values for each in findings]),
        },
        title="The strength of every cut",
    )


def _markers(breaks: list[tuple[Finding, Break]]) -> Table:
    rows = [
        (finding.name, found.after, *marker)
        for finding, found in breaks
        for marker in (*found.rising, *found.falling)
    ]
    return Table.of_rows(
        ("text", "after", "word", "rate_before", "rate_after", "t"),
        rows,
        title="Words that change most, with their rates per 1,000",
        formats={"rate_before": ".2f", "rate_after": ".2f", "t": ".1f"},
    )


def _texts(outcomes: list[Finding | Unjudged]) -> Table:
    rows = [
        (each.name, each.words, None, None, None, None, each.reason)
        if isinstance(each, Unjudged)
        else (
            each.name,
            each.words,
            each.units,
            each.kind,
            len(each.breaks),
            each.p_values.min(),
            None,
        )
        for each in outcomes
    ]
    return Table.of_rows(("text", "words", "units", "unit", "breaks", "p_value", "note"), rows)
