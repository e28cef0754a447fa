"""How many line-end hyphens are read rightly: joined if a printer's, kept if a compound's.

Excerpts are wrapped at 40 to 72 columns, with words broken by LibreOffice's patterns in none, a
few or many of the lines. `--fit` gives the weights in readers/hyphens.py, from the English and
French novels; the other languages, from PAN 2018, are the test.
"""

import json
import random
import re
import sys
from collections.abc import Iterator

import numpy as np
import pyphen

from benchmarks.protocols import data, novels
from textcode_plugins.readers.hyphens import Usage, find_breaks

PATTERNS = {"en": "en_US", "fr": "fr", "pl": "pl", "it": "it", "sp": "es"}
LENGTHS = (50, 300, 2000, 12_000, 30_000)


def hyphenated(text: str, language: str, eagerness: float, chance: random.Random) -> str:
    """The text in lines, with a soft hyphen where a word is broken."""
    syllables, width = pyphen.Pyphen(lang=PATTERNS[language]), chance.randint(40, 72)
    lines = [""]
    for word in text.split():
        room = width - len(lines[-1])
        if len(word) <= room:
            lines[-1] += f"{word} "
            continue
        cuts = [(m.end(), "") for m in re.finditer(r"(?<=\w)-(?=\w)", word)]
        if chance.random() < eagerness:
            runs = re.finditer(r"[^\W\d_]+", word)
            cuts += [(m.start() + at, "\xad") for m in runs for at in syllables.positions(m[0])]
        at, sign = max((cut for cut in cuts if cut[0] < room), default=(0, ""))
        lines[-1] += word[:at] + sign
        lines.append(f"{word[at:]} ")
    return "\n".join(line.rstrip(" ") for line in lines)


def sources() -> dict[str, list[str]]:
    found = {
        language: [book.text for book in novels(f"{name}-novels")]
        for language, name in (("en", "english"), ("fr", "french"))
    }
    listing = next(data("pan18").rglob("collection-info.json"))
    for problem in json.loads(listing.read_text()):
        if problem["language"] not in ("en", "fr"):
            files = sorted((listing.parent / problem["problem-name"]).glob("candidate*/*.txt"))
            found.setdefault(problem["language"], []).append(" ".join(f.read_text() for f in files))
    return found


def cases(books: list[str], language: str, words: int, draws: int) -> Iterator[tuple]:
    """Each break with its text's usage, whether it is a compound's, and whether any word broke."""
    chance = random.Random(words)
    for draw in range(draws):
        book, eagerness = chance.choice(books), (0, 0.1, 0.4, 1)[draw % 4]
        start = chance.randrange(max(1, len(book) - 6 * words))
        truth = hyphenated(book[start : start + 6 * words], language, eagerness, chance)
        text = truth.replace("\xad", "-")
        breaks = sorted(find_breaks(text))
        usage = breaks and Usage(text, breaks)
        yield from ((usage, each, truth[each.start] == "-", eagerness > 0) for each in breaks)


def fit() -> None:
    from sklearn.linear_model import LogisticRegression

    rows = [
        (usage.features(each), compound)
        for language, books in list(sources().items())[:2]
        for words in LENGTHS
        for usage, each, compound, _ in cases(books, language, words, max(20, 300_000 // words))
        if usage.attested(each) is None
    ]
    model = LogisticRegression(fit_intercept=False, max_iter=1000).fit(*zip(*rows, strict=True))
    print(np.round(model.coef_[0], 1).tolist())


def main() -> None:
    print("language   words  broken words joined  compounds kept  kept, if no word is broken")
    for language, books in sources().items():
        for words in (2000, 30_000):
            rows = np.array(
                [
                    (compound, printed, (usage.joint(each) != "") == compound)
                    for usage, each, compound, printed in cases(
                        books, language, words, 240_000 // words
                    )
                ]
            )
            compound, printed, right = rows.T
            groups = (~compound, compound & printed, ~printed)
            shares = (f"{right[g].sum():>8,} of {g.sum():<6,}" for g in groups)
            print(f"{language:8}{words:8,}", *shares)


if __name__ == "__main__":
    fit() if "--fit" in sys.argv else main()
