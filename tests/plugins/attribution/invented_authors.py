"""Texts by invented authors, each with habits of their own, on subjects that change by book."""

from itertools import product

import numpy as np

WORDS = ["".join(parts) for parts in product("bdklmnrst", "aeiou", "lmnrs", ["", "a", "en"])]
HAN = [chr(code) for code in range(0x4E00, 0x4E00 + len(WORDS))]
NAMES = ["Ash", "Birch", "Cedar", "Elm", "Fir", "Hazel", "Larch", "Oak", "Pine", "Yew"]


def write(author, book, words=1200, habit=0.45, subject=4, han=False):
    """`habit` is how far authors differ, and `subject` how much a book favours its own words."""
    number = NAMES.index(author)
    own, chance = np.random.default_rng([number]), np.random.default_rng([number, book, 1])
    weights = np.exp(habit * own.normal(size=len(WORDS))) / np.arange(2, len(WORDS) + 2)
    weights[chance.integers(100, len(WORDS), 8)] *= subject
    drawn = chance.choice(HAN if han else WORDS, words, p=weights / weights.sum()).tolist()
    sentences = np.split(drawn, np.flatnonzero(chance.random(words - 1) < 0.08) + 1)
    if han:
        return "\n".join("".join(each) + "。" for each in sentences)
    return "\n".join(" ".join(each).capitalize() + "." for each in sentences)


def shelf(authors=8, books=4, **manner):
    return {
        name: [write(name, book, **manner) for book in range(books)] for name in NAMES[:authors]
    }


def save(folder, texts):
    """Files for {author: [text]} or {name: text}."""
    folder.mkdir()
    for name, each in texts.items():
        named = (
            {name: each}
            if isinstance(each, str)
            else {f"{name}_{WORDS[7 * n].title()}": t for n, t in enumerate(each)}
        )
        for stem, text in named.items():
            (folder / f"{stem}.txt").write_text(text, encoding="utf-8")
    return folder
