"""`concordance` on the 100 English novels: its counts against regular expressions, and its time
for a rare word against NLTK's `Text.concordance` and grep, as whole processes.

NLTK gets its quickest tokenizer, a regular expression.
"""

import re
import sys
from functools import partial

import textcode
from benchmarks.processes import TEXTCODE, empty_cache, medians, timed
from benchmarks.protocols import data

RARE = "harpoon"
PATTERNS = {
    RARE: RARE,
    "upon": "upon",
    "the": "the",
    "don't": "don['’]t",
    "in spite of": r"in[\s_*]+spite[\s_*]+of",
    "*ness": r"[^\W\d_]*ness",
    "wom?n": r"wom[^\W\d_]n",
}
PEER = """
import pathlib, sys, nltk
files = sorted(pathlib.Path(sys.argv[1]).glob("*.txt"))
words = [w for f in files for w in nltk.wordpunct_tokenize(f.read_text("utf-8", errors="replace"))]
nltk.Text(words).concordance(sys.argv[2])
"""


def counts() -> None:
    corpus = textcode.load_corpus(data("english-novels"))
    strings = [text.string().lower() for text in corpus]
    for query, pattern in PATTERNS.items():
        whole = re.compile(rf"(?<![^\W\d_]){pattern}(?![^\W\d_])")
        theirs = [len(whole.findall(string)) for string in strings]
        ours = textcode.concordance(corpus, query=query).tables["texts"]["count"]
        print(f"{query:14}{sum(ours):9,}{sum(theirs):9,}  equal in every novel: {ours == theirs}")


def speed(rounds: int) -> None:
    novels = data("english-novels")
    runs = {
        "textcode, warm": partial(timed, *TEXTCODE, "concordance", novels, "--query", RARE),
        "NLTK": partial(timed, sys.executable, "-c", PEER, novels, RARE),
        "grep": partial(timed, "grep", "-rniw", RARE, novels),
    }
    with empty_cache():
        runs["textcode, warm"]()
        for name, timing in medians(runs, rounds).items():
            print(f"{name:16}{timing.seconds:7.2f} s{timing.cpu_seconds:7.2f} s of CPU")


if __name__ == "__main__":
    speed(int(sys.argv[1]) if sys.argv[1:] else 3)
    counts()
