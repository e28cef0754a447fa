"""Samples of the Brown Corpus, as word/tag text, for the NETgram benchmarks."""

import random
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.protocols import data

TEST_SENTENCES = 5000
_FOLDER = TemporaryDirectory()


@cache
def brown_sentences() -> list[str]:
    files = sorted(data("brown").glob("c[a-r][0-9][0-9]"))
    return [
        line.strip() for file in files for line in file.read_text().splitlines() if line.strip()
    ]


def brown_sample(size: int | None, seed: int) -> tuple[Path, Path]:
    """Random sentences to train on (None takes all that are left), and 5,000 others to test on."""
    shuffled = random.Random(seed).sample(brown_sentences(), len(brown_sentences()))
    test, rest = shuffled[:TEST_SENTENCES], shuffled[TEST_SENTENCES:]
    return as_file(f"train-{size}-{seed}", rest[:size]), as_file(f"test-{seed}", test)


def as_file(name: str, sentences: list[str]) -> Path:
    """Only a file is looked at for tags."""
    path = Path(_FOLDER.name, f"{name}.pos")
    path.write_text("\n".join(sentences))
    return path
