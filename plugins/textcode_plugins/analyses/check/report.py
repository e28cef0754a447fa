"""Gathers the findings of `check` into its result."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from textcode.plugin import (
    Analysis,
    Corpus,
    Result,
    Shingles,
    State,
    Table,
    Text,
    cached,
    listed,
    overlaps_among,
)
from textcode_plugins.analyses.check.authors import author_findings
from textcode_plugins.analyses.check.contents import (
    inspect_texts,
    language_findings,
    overlap_findings,
)
from textcode_plugins.analyses.check.findings import REMEDIES, Finding


def report(corpus: Corpus, check: Analysis) -> Result:
    found = cached(("check", check), lambda: _look_inside(corpus), seeded=False)
    findings = [
        *(Finding(*each) for each in (*corpus.skipped, *found["findings"])),
        *author_findings(corpus),
        *_omission_findings(corpus),
    ]
    findings.sort(key=lambda finding: (list(REMEDIES).index(finding.problem), finding.text))
    problems = Counter(finding.problem for finding in findings)
    texts: dict[str, Any] = {
        "text": corpus.names,
        "author": [text.author for text in corpus],
        "words": corpus.words.lengths,
        "language": found["languages"],
        "encoding": [text.encoding for text in corpus],
        "chapters": found["chapters"],
    }
    tables = {
        "texts": Table(texts, title="What was read", limit=12),
        "left_out": Table.of_rows(
            ("text", "reason", "share", "guessed"),
            sorted(
                ((book, *each) for book, text in _books(corpus).items() for each in text.left_out),
                key=lambda row: -row[2],
            ),
            title="What was left out",
            limit=8,
            formats={"share": ".1%"},
        ),
        "findings": Table.of_rows(
            (*Finding._fields, "remedy"),
            [(*finding, REMEDIES[finding.problem]) for finding in findings],
            title="Findings",
            show=Finding._fields,
        ),
        "remedies": Table.of_rows(
            ("problem", "findings", "remedy"),
            [(problem, count, REMEDIES[problem]) for problem, count in problems.items()],
            title="What to do",
            show=("problem", "remedy"),
        ),
    }
    summary = {
        "texts": len(corpus),
        "authors": len(corpus.authors),
        "words": corpus.words.lengths.sum(),
        "findings": len(findings),
        "author_source": corpus.author_source,
    }
    answer = _answer(corpus, problems)
    return Result(answer, summary, tables, show=[name for name in tables if len(tables[name])])


def _books(corpus: Corpus) -> dict[str, Text]:
    return {text.book: text for text in corpus}


def _omission_findings(corpus: Corpus) -> Iterator[Finding]:
    for book, text in _books(corpus).items():
        if parts := [f"{each.share:.0%} as {each.reason}" for each in text.doubtful_omissions]:
            yield Finding(book, "much left out", f"A guess left out {listed(parts)}.")


def _look_inside(corpus: Corpus) -> State:
    shingles = Shingles(corpus)
    inspections = inspect_texts(corpus, shingles)
    languages = [each.language for each in inspections]
    findings = [
        *(finding for each in inspections for finding in each.findings),
        *language_findings(corpus, languages),
        *overlap_findings(corpus, overlaps_among([each.sketch for each in inspections], shingles)),
    ]
    return {
        "languages": languages,
        "chapters": [each.chapters for each in inspections],
        "findings": [list(finding) for finding in findings],
    }


def _answer(corpus: Corpus, problems: Counter[str]) -> str:
    def counted(count: int, noun: str) -> str:
        return f"{count:,} {noun}{'s' * (count != 1)}"

    read = f"{counted(len(corpus), 'text')} of {counted(int(corpus.words.lengths.sum()), 'word')}"
    verdict = f"Nothing is amiss in {read}."
    if problems:
        verdict = f"{counted(problems.total(), 'finding')} in {read}: {listed(list(problems))}."
    if not corpus.authors:
        return f"{verdict} No authors are named."
    return f"{verdict} Authors ({len(corpus.authors):,}) come from {corpus.author_source}."
