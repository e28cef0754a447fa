"""`attribute`, calibration included, against the SVM script, as whole processes.

Give any of: novels (the held-out-book problem), items (50 x 50 short texts), federalist.
"""

import sys
import tempfile
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

from benchmarks.processes import TEXTCODE, medians, once, timed
from benchmarks.protocols import Text, held_out_book, novels

SVM = (sys.executable, Path(__file__).with_name("svm.py"))


def items():
    sides = [], []
    long = [book for book in novels("english-novels") if len(book.text) > 350_000]
    for number, book in enumerate(long[:50]):
        words = book.text.split()
        for item in range(100):
            start = item * (len(words) - 500) // 100
            text = " ".join(words[start : start + 500])
            sides[item % 2].append(Text(f"Book{number}_{item}", "", text))
    return sides


def federalist():
    papers = novels("federalist")
    known = [text for text in papers if text.author in ("Hamilton", "Jay", "Madison")]
    return known, [text for text in papers if text.author == "Disputed"]


def write(problem, folders):
    problems = {"novels": lambda: held_out_book("english-novels"), "items": items}
    for folder, texts in zip(folders, problems.get(problem, federalist)(), strict=True):
        folder.mkdir()
        for text in texts:
            (folder / f"{text.name}.txt").write_text(text.text, "utf-8")


def main():
    timed(*TEXTCODE, "attribute", "@sample", "@sample", "--no-cache")  # Compiles the kernels.
    print(f"{'':12}{'SVM, s':>8}{'MiB':>7}{'textcode, s':>13}{'MiB':>7}{'speed-up':>10}")
    for problem in sys.argv[1:] or ("novels", "items", "federalist"):
        with tempfile.TemporaryDirectory() as scratch, ProcessPoolExecutor(1) as apart:
            folders = Path(scratch, "known"), Path(scratch, "questioned")
            # In another process, or this one's memory would count towards its children's.
            apart.submit(write, problem, folders).result()
            commands = {"peer": SVM, "ours": (*TEXTCODE, "attribute")}
            runs = {name: partial(once, *each, *folders) for name, each in commands.items()}
            peer, ours = medians(runs).values()
        print(
            f"{problem:12}{peer.seconds:8.2f}{peer.mebibytes:7.0f}{ours.seconds:13.2f}"
            f"{ours.mebibytes:7.0f}{peer.seconds / ours.seconds:9.1f}x"
        )


if __name__ == "__main__":
    main()
