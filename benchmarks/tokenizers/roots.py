"""How often the english tokenizer finds a word's root, beside simplemma, and how quickly.

Scored on the words of UD English EWT that end in s, ed or ing and are not auxiliaries, pronouns,
determiners, proper nouns or particles. The rules were tuned on the dev file; quote the test.
"""

import re
import time
from collections.abc import Callable
from functools import partial

import simplemma

from benchmarks.protocols import data
from textcode_plugins.tokenizers.suffixes import split_suffix

LEFT_OUT = {"AUX", "PRON", "DET", "PROPN", "PART"}


def words_and_lemmas(part: str) -> list[tuple[str, str]]:
    lines = (data("ud") / f"en_ewt-ud-{part}.conllu").read_text(encoding="utf-8").splitlines()
    rows = [line.split("\t") for line in lines]
    return [
        (row[1].lower(), row[2].lower())
        for row in rows
        if row[0].isdigit()
        and row[1].lower().endswith(("s", "ed", "ing"))
        and row[3] not in LEFT_OUT
    ]


def distinct_words() -> set[str]:
    pieces: set[str] = set()
    for path in data("english-novels").glob("*.txt"):
        pieces.update(path.read_text(encoding="utf-8", errors="replace").lower().split())
    return set(re.findall(r"[a-z]+(?:'[a-z]+)*", " ".join(pieces)))


def main() -> None:
    methods: dict[str, Callable[[str], str]] = {
        "textcode": lambda word: split_suffix(word)[0],
        "simplemma": partial(simplemma.lemmatize, lang="en"),
    }
    vocabulary = distinct_words()
    parts = [words_and_lemmas("dev"), words_and_lemmas("test")]
    print(f"{'':10} {'dev':>6} {'test':>6}  seconds for {len(vocabulary):,} distinct words")
    for name, root in methods.items():
        start = time.process_time()
        for word in vocabulary:
            root(word)
        seconds = time.process_time() - start
        dev, test = (sum(root(w).lower() == lemma for w, lemma in p) / len(p) for p in parts)
        print(f"{name:10} {dev:6.1%} {test:6.1%}  {seconds:.2f}")


if __name__ == "__main__":
    main()
