"""Joins the words that a printer broke at the ends of lines, in every format.

No dictionary is used. The rest of the text shows whether `vio-lent` or `well-known` is one word;
where it has neither form, a logistic model weighs what it shows about the two parts.
"""

import re
from collections import Counter
from collections.abc import Iterator
from math import log
from operator import mul
from typing import NamedTuple

# For readers whose format says that a word runs on. A compound may still break at its own hyphen.
RUNS_ON = "¬\n"

_LETTER = r"(?:[^\W\d_\u3040-\u9fff]|[\u0300-\u036f\u0591-\u05bd\u0900-\u0d63\ue000-\uefff])"
_WORD = re.compile(rf"{_LETTER}++")
_LINE_END = r"[^\S\n]*+\n(?:[^\S\n]*+\n){0,3}+[^\S\n]*+"
# By sign, which is far quicker to look for than a pattern. Polish and Portuguese repeat a
# compound's hyphen on the next line, and OCR of black letter gives `=`.
_BREAKS = {
    sign: re.compile(rf"{sign}(?<={_LETTER}.)(?:{_LINE_END}(-?){more})(?={_LETTER})")
    for sign, more in {**dict.fromkeys("-‐=⸗\xad", ""), "¬": "| "}.items()
}
_PRINTERS_SIGNS = "¬⸗\xad"
# With a space, it is a typist's dash, which ends lines as a compound's hyphen does.
_INNER_HYPHEN = re.compile(rf"-(?<={_LETTER}-)(?= ?({_LETTER}++))")
_TAIL = re.compile(r"(\S*)[^\S\n]*")
_SPACE = re.compile(r"\s")
_CK = "ck"  # German once broke Zucker as Zuk-ker.
# Parts that seldom break off but at a real hyphen, in English, French, Portuguese and Russian.
_OPENS_COMPOUND = re.compile(
    "well|self|half|ill|(?:twen|thir|for|fif|six|seven|eigh|nine)ty"
    "|peut|vingt|dix|demi|là|lui|moi|eux|celui|celles?|ceux|quelques|кое"
)
_CLOSES_COMPOUND = re.compile("ils?|elles?|je|[nv]ous|[mt]oi|lui|là|mêmes?|lhes?|нибудь|либо")
# After these, a hyphen stands for the end of the next word: Haupt- und Nebensatz.
_CONJUNCTIONS = frozenset(("und", "oder", "bzw", "sowie", "och", "og", "eller", "lub", "oraz"))
# A text with fewer breaks than one in this many characters was not hyphenated by a printer.
_RARE = 50_000
_SPARSE = 2500  # Printers break a word in every 200 to 1,000 characters.
_SAMPLE = 200_000
_LONGEST_PART = 60
# For the log-odds of a compound, as `python -m benchmarks.readers.hyphens --fit` gives them.
_WEIGHTS = (-2.9, 1.0, 0.2, 1.8, 2.0, -1.4, 1.2, 3.3, 5.3, 0.7, -0.4, -1.2, -1.6)


class Break(NamedTuple):
    start: int  # of the sign
    stop: int  # where the second part starts
    sign: str
    first: str
    second: str
    repeated: bool  # The next line starts with a hyphen too.


def rejoin(text: str) -> str:
    """The text with its broken words whole. Every offset beyond them, and every line, stays."""
    breaks = sorted(find_breaks(text))
    if len(breaks) * _RARE < len(text) or _only_compounds(text, breaks):
        breaks = [each for each in breaks if each.sign in _PRINTERS_SIGNS]
    if not breaks:
        return text
    usage = Usage(text, breaks)
    joints = [(each, joint) for each in breaks if (joint := usage.joint(each)) is not None]
    pieces, done, index = [], 0, 0
    while index < len(joints):
        start = joints[index][0].start - len(joints[index][0].first)
        word, at = "", start
        # A long word, or a chain of compounds, may run over several lines.
        while index < len(joints) and not _SPACE.search(text, at, joints[index][0].start):
            each, joint = joints[index]
            word += text[at : each.start]
            word = word[:-1] + "c" if joint == _CK else word + joint
            at, index = each.stop, index + 1
        tail = _TAIL.match(text, at)
        assert tail
        word, lines = word + tail[1], "\n" * text.count("\n", start, at)
        # The word goes to its first line, unless its last would be left empty and end a paragraph.
        sinks = text.startswith("\n", tail.end()) and text[start - 1 : start] == " "
        spaces = " " * (tail.end() - start - len(word) - len(lines))
        pieces += [text[done:start], spaces + lines + word if sinks else word + spaces + lines]
        done = tail.end()
    return "".join([*pieces, text[done:]])


def _only_compounds(text: str, breaks: list[Break]) -> bool:
    """A quick look at a long text with few breaks. Most broken words would also stand whole."""
    if not breaks or len(text) < max(_SAMPLE, _SPARSE * len(breaks)):
        return False
    probes, start = (
        breaks[:: len(breaks) // 16 + 1],
        max(0, breaks[len(breaks) // 2].start - _SAMPLE),
    )
    sample = text[start : start + _SAMPLE]
    return 5 * sum(each.first + each.second in sample for each in probes) <= len(probes)


def find_breaks(text: str) -> Iterator[Break]:
    for sign, pattern in _BREAKS.items():
        for found in pattern.finditer(text) if sign in text else ():
            start, stop = found.span()
            second = _WORD.match(text, stop, stop + _LONGEST_PART)
            assert second
            yield Break(start, stop, sign, _word_before(text, start), second[0], bool(found[1]))


def _word_before(text: str, stop: int) -> str:
    backwards = _WORD.match(text[max(0, stop - _LONGEST_PART) : stop][::-1])
    return backwards[0][::-1] if backwards else ""


class Usage:
    """How a text writes its words where no line ends."""

    def __init__(self, text: str, breaks: list[Break]) -> None:
        self._compounds = Counter(
            (_word_before(text, found.start()).lower(), found[1].lower())
            for found in _INNER_HYPHEN.finditer(text)
        )
        self._firsts = {first for first, _ in self._compounds}
        self._seconds = {second for _, second in self._compounds}
        start = max(0, min(breaks[0].start - _SAMPLE // 2, len(text) - _SAMPLE))
        self._words: Counter[str] = Counter()
        for token, count in Counter(text[start : start + _SAMPLE].lower().split()).items():
            for word in (token,) if token.isalpha() else _WORD.findall(token):
                self._words[word] += count
        sampled = [each for each in breaks if start <= each.start < start + _SAMPLE]
        for part in (part.lower() for each in sampled for part in (each.first, each.second)):
            self._words[part] -= 1
            if self._words[part] <= 0:
                del self._words[part]
        self._spellings = f" {' '.join(self._words)} "
        whole = sum((each.first + each.second).lower() in self._words for each in breaks)
        # Many editions end lines at the hyphens of compounds, and break no word.
        self._breaks_words = 5 * whole > len(breaks) or 5 * len(breaks) > self._compounds.total()
        self._habits = (
            # Compounds break at their hyphens in proportion to their number.
            min(log((self._compounds.total() + 1) / len(breaks)), 3),
            log((whole + 0.5) / (len(breaks) + 1)),
        )

    def joint(self, found: Break) -> str | None:
        """What stands between the parts when they are put on one line; None to leave them apart."""
        joint = self.attested(found)
        if joint is None:
            joint = "-" if sum(map(mul, _WEIGHTS, self.features(found))) > 0 else ""
        return None if joint == " " or (joint, found.sign) == ("-", "=") else joint

    def attested(self, found: Break) -> str | None:
        """What the sign, the letter case or the same word elsewhere puts between the parts."""
        first, second = found.first.lower(), found.second.lower()
        solid, hyphenated = self._words[first + second], self._compounds[first, second]
        capital = found.second[0].isupper() and not (found.first + found.second).isupper()
        if found.sign == "\xad":
            return ""
        if capital and found.first.islower() and not hyphenated:
            return " " if found.sign == "-" else "-"  # Often a dash before a new sentence.
        if solid > hyphenated and not found.repeated:
            return ""
        if first[-1] == second[0] == "k" and f"{first[:-1]}c{second}" in self._words:
            return _CK
        if second in _CONJUNCTIONS or (found.sign == "=" and min(len(first), len(second)) < 2):
            return " "
        usual = self._breaks_words or found.sign in _PRINTERS_SIGNS
        return "-" if hyphenated or capital or found.repeated or not usual else None

    def features(self, found: Break) -> tuple[float, ...]:
        """What the text shows about two parts that it has neither joined nor hyphenated."""
        first, second, spellings = found.first.lower(), found.second.lower(), self._spellings
        words = [part in self._words and len(part) > 2 for part in (first, second)]
        return (
            1,
            *self._habits,
            *words,
            all(words),
            first in self._firsts and len(first) > 2,
            second in self._seconds,
            bool(_OPENS_COMPOUND.fullmatch(first) or _CLOSES_COMPOUND.fullmatch(second)),
            min(len(first), 4) - 3,
            log(1 + spellings.count(f"{second} ") - (second in self._words)),
            first[-2:] + second[:2] in spellings,
            f" {first}{second[:2]}" in spellings,
        )
