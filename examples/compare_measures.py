"""Which measure best finds each text's author? Usage: python compare_measures.py [PATH]"""

import sys

import textcode

corpus = textcode.load_corpus(sys.argv[1] if len(sys.argv) > 1 else "@sample")

print(f"{'measure':14} {'words':>5}  nearest text has the same author")
for measure in ("burrows", "cosine-delta", "minmax"):
    for words in (50, 500):
        nearest = textcode.compare(corpus, measure=measure, words=words).tables["nearest"]
        known = [row for row in nearest if row["author"]]
        same = sum(row["author"] == row["nearest_author"] for row in known)
        print(f"{measure:14} {words:5}  {same} of {len(known)}")
