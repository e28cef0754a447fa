"""A query on the indexed 100 novels, as a whole process, beside loading and querying bm25s.

Both print ten passages. bm25s gets the same passages, and maps its index and texts into memory.
"""

import sys
import tempfile
from functools import partial

from benchmarks.processes import TEXTCODE, empty_cache, medians, timed
from benchmarks.protocols import data

QUERIES = ("shipwreck", "the death of a child in the night")
BUILD = """
import sys, pathlib, bm25s
files = sorted(pathlib.Path(sys.argv[1]).iterdir())
books = (file.read_text("utf-8", "replace").split() for file in files)
passages = [" ".join(words[at : at + 170]) for words in books for at in range(0, len(words), 170)]
index = bm25s.BM25()
index.index(bm25s.tokenize(passages, show_progress=False), show_progress=False)
index.save(sys.argv[2], corpus=passages)
"""
ASK = """
import sys, bm25s
index = bm25s.BM25.load(sys.argv[1], load_corpus=True, mmap=True)
print(index.retrieve(bm25s.tokenize(sys.argv[2], show_progress=False), k=10, show_progress=False))
"""


def main():
    folder = data("english-novels")
    with empty_cache(), tempfile.TemporaryDirectory() as saved:
        ours = (*TEXTCODE, "search", folder, "--query")
        rows = {
            "indexing": (timed(*ours, "sea"), timed(sys.executable, "-c", BUILD, folder, saved))
        }
        for query in QUERIES:
            commands = {"ours": (*ours, query), "peer": (sys.executable, "-c", ASK, saved, query)}
            runs = {name: partial(timed, *each) for name, each in commands.items()}
            rows[query] = list(medians(runs, 9).values())
    print(f"{'seconds (of CPU)':36}{'textcode':>14}{'bm25s':>14}  times as fast")
    for name, pair in rows.items():
        cells = "".join(f"{f'{t.seconds:.2f} ({t.cpu_seconds:.2f})':>14}" for t in pair)
        print(f"{name:36}{cells}{pair[1].seconds / pair[0].seconds:7.2f}")


if __name__ == "__main__":
    main()
