"""Looks inside each text, and between texts, for what would mislead an analysis."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from textcode.plugin import (
    Corpus,
    Languages,
    Overlap,
    Shingles,
    Sketch,
    garbled,
    longest_repeat,
    parallel_map,
)
from textcode_plugins.analyses.check.damage import OcrNoise, unlike_language
from textcode_plugins.analyses.check.findings import Finding

_FEWEST_WORDS = 500
_FOREIGN_SHARE = 0.1
_OCR_SHARE = 0.008
# With one word in ten changed, six in ten runs of five words survive.
_CONTAINED = 0.5
# Editions are of about one length, and may differ in every fifth word.
_EDITION = 0.3


class Inspection(NamedTuple):
    language: str | None
    chapters: int
    findings: list[Finding]
    sketch: Sketch


def inspect_texts(corpus: Corpus, shingles: Shingles) -> list[Inspection]:
    languages, noise = Languages(corpus.words.vocabulary), OcrNoise(corpus)

    def inspect(index: int) -> Inspection:
        text, ids = corpus[index], corpus.words[index]
        details = {}
        if len(ids) < _FEWEST_WORDS:
            details["very short"] = f"It has {len(ids)} words, under {_FEWEST_WORDS}."
        shares = languages.shares(ids)
        if sum(list(shares.values())[1:]) >= _FOREIGN_SHARE:
            parts = [f"{share:.0%} {language}" for language, share in shares.items()]
            details["mixed languages"] = f"It is {' and '.join(parts[:3])}."
        spoilt, context = garbled(text.string())
        if not shares and (flaw := unlike_language(text.string())):
            details["no language"] = f"It does not read as any language: {flaw}."
        if spoilt:
            details["garbled"] = f"Characters are spoilt in {spoilt:,} places, first in: {context}"
        share, examples = noise.measure(index)
        if share >= _OCR_SHARE and share * len(ids) >= 8:
            details["OCR noise"] = f"{share:.0%} of its words look misread: {', '.join(examples)}"
        hashes = shingles.of(ids)
        start, length = longest_repeat(hashes)
        if length:
            offset = text.offsets()[corpus.words.located(index)[1][start : start + 1]]
            line = int(text.lines(offset)[0])
            details["repeated passage"] = f"{length:,} words from line {line:,} occur earlier too."
        findings = [Finding(text.name, *pair) for pair in details.items()]
        return Inspection(
            next(iter(shares), None), len(text.chapters()), findings, Sketch.of(hashes)
        )

    return parallel_map(inspect, range(len(corpus)), "Checking")


def language_findings(corpus: Corpus, languages: Sequence[str | None]) -> Iterator[Finding]:
    for usual, _ in Counter(filter(None, languages)).most_common(1):
        for name, language in zip(corpus.names, languages, strict=True):
            if language not in (None, usual):
                yield Finding(
                    name, "mixed languages", f"It is in {language}, among texts in {usual}."
                )


def overlap_findings(corpus: Corpus, overlaps: Sequence[Overlap]) -> Iterator[Finding]:
    """For each copy, the one text that accounts for most of it."""
    lengths, names = corpus.words.lengths, corpus.names
    best: dict[int, tuple[float, Finding]] = {}
    for a, b, of_a, of_b, exact in overlaps:
        if exact:
            problem, detail = "duplicate", f"It has the same words as {names[a]}."
        elif min(of_a, of_b) >= _EDITION and 0.8 < lengths[a] / lengths[b] < 1.25:
            problem, detail = (
                "near duplicate",
                f"It shares {of_b:.0%} of its phrases with {names[a]}.",
            )
        else:
            a, b, of_b = (b, a, of_a) if of_a > of_b else (a, b, of_b)
            problem = "contained" if of_b >= _CONTAINED else "shared passage"
            detail = f"{of_b:.0%} of it is also in {names[a]}."
        if b not in best or of_b + exact > best[b][0]:
            best[b] = of_b + exact, Finding(names[b], problem, detail)
    return (finding for _, finding in best.values())
