"""Reading and Burrows's Delta on corpora unlike English novels, as whole processes, empty cache.

accented: the French novels, with endings that give them 920,000 distinct words. greek: the same
novels spelt in polytonic Greek letters. short: the English novels cut into 30,000 files. Name
corpora to time only those; `--build FOLDER` only writes them.
"""

import random
import re
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from benchmarks.analyses.compare_speed import PEER
from benchmarks.processes import TEXTCODE, medians, once, timed
from benchmarks.protocols import data, novels

ENDINGS = [a + b for a in ("", "ów", "ię", "ał", "ęt", "yś", "ąc", "eń") for b in "aeiouyąę"]
GREEK = str.maketrans("abcdefghijklmnopqrstuvxyzéèàêç", "αβκδεφγἠιἰχλμνοπθρστυῶξὺζέὲὰῆψ")
READ = "import sys, textcode; textcode.load_corpus(sys.argv[1], jobs=int(sys.argv[2])).words.totals"


def accented() -> Iterator[tuple[str, str]]:
    chance = random.Random(0)
    weights = [rank**-0.3 for rank in range(1, len(ENDINGS) + 1)]
    for book in novels("french-novels"):
        parts = re.split(r"(?<=[^\W\d_]{4})(?![^\W\d_])", book.text)
        endings = chance.choices(ENDINGS, weights, k=len(parts))
        yield book.name, "".join(part + end for part, end in zip(parts, endings, strict=True))


def greek() -> Iterator[tuple[str, str]]:
    return ((book.name, book.text.translate(GREEK)) for book in novels("french-novels"))


def short() -> Iterator[tuple[str, str]]:
    for book in novels("english-novels"):
        size = min(2000, len(book.text) // 300)
        yield from ((f"{book.name}-{n}x", book.text[n * size :][:size]) for n in range(300))


BUILT = {"accented": accented, "greek": greek, "short": short}
GIVEN = {"english": "english-novels", "chinese": "chinese-novels"}


def build(folder: Path, names: list[str]) -> None:
    for name in BUILT.keys() & names:
        (folder / name).mkdir(parents=True)
        for title, text in BUILT[name]():
            (folder / name / f"{title}.txt").write_text(text, "utf-8")


def report(name: str, corpus: Path) -> None:
    runs = {
        f"reading, {jobs} core": partial(once, sys.executable, "-c", READ, corpus, jobs)
        for jobs in (1, 2)
    }
    if name in ("english", "accented"):
        delta = ("compare", corpus, "--measure", "burrows", "--words", 1000)
        runs["faststylometry"] = partial(timed, sys.executable, "-c", PEER, corpus)
        runs["Delta"] = partial(once, *TEXTCODE, *delta)
        runs["default compare"] = partial(once, *TEXTCODE, "compare", corpus)
    rows = medians(runs)
    for label, (seconds, mebibytes, cpu) in rows.items():
        print(f"{name:9}{label:18}{seconds:8.2f}{cpu:8.2f}{mebibytes:7.0f}")
    for slow, quick in zip(list(rows)[::2], list(rows)[1::2], strict=False):
        ratio = rows[slow].seconds / rows[quick].seconds
        print(f"{name:9}{slow} / {quick}: {ratio:.2f}", flush=True)


def main() -> None:
    names = [each for each in sys.argv[1:] if each in BUILT | GIVEN] or [*GIVEN, *BUILT]
    if "--build" in sys.argv:
        build(Path(sys.argv[sys.argv.index("--build") + 1]), names)
        return
    with tempfile.TemporaryDirectory() as folder:
        # In another process, since a child's peak memory is never below its parent's.
        subprocess.run([sys.executable, "-m", __spec__.name, "--build", folder, *names], check=True)
        once(*TEXTCODE, "compare", "@sample", "--measure", "burrows")  # Compiles the kernels.
        print(f"{'median of 3':27}{'seconds':>8}{'CPU':>8}{'MiB':>7}")
        for name in names:
            report(name, data(GIVEN[name]) if name in GIVEN else Path(folder, name))


if __name__ == "__main__":
    main()
