"""Finding the senses of *line*, as a whole process, beside k-means on skip-gram vectors."""

import sys
import tempfile
from functools import partial
from pathlib import Path

from benchmarks.models.elman.sense_protocols import as_paragraphs, senseval
from benchmarks.processes import TEXTCODE, medians, once

PEER = """
import re, sys
from gensim.models import Word2Vec
from sklearn.cluster import KMeans
paragraphs = [re.findall(r"\\w+", each) for each in open(sys.argv[1]).read().split("\\n\\n")]
vectors = Word2Vec(paragraphs, sg=1, window=10, epochs=20, workers=2).wv
KMeans(6, n_init=10).fit([vectors.get_mean_vector(each) for each in paragraphs])
"""


def main():
    with tempfile.TemporaryDirectory() as folder:
        text = Path(folder, "line.txt")
        text.write_text(as_paragraphs(senseval("line")), "utf-8")
        command = (*TEXTCODE, "senses", text, "--word", "line", "--senses", 6)
        rows = medians(
            {
                "textcode, empty cache": partial(once, *command),
                "textcode, again": partial(once, *command, cold=False),
                "gensim and scikit-learn": partial(once, sys.executable, "-c", PEER, text),
            }
        )
    print(f"{'':26}seconds  of CPU    MiB")
    for name, each in rows.items():
        print(f"{name:26}{each.seconds:7.2f}{each.cpu_seconds:8.2f}{each.mebibytes:7.0f}")


if __name__ == "__main__":
    main()
