#!/bin/sh
# Which texts by different authors are closest in style? Usage: sh closest_pairs.sh [PATH]
set -eu

result=$(textcode compare "${1:-@sample}" --format json)

printf '%s' "$result" | python3 -c '
import json, sys

tables = json.load(sys.stdin)["tables"]
author = {row["text"]: row["author"] or row["text"] for row in tables["nearest"]}
pairs = [row for row in tables["distances"] if author[row["a"]] != author[row["b"]]]
for row in sorted(pairs, key=lambda row: row["distance"])[:5]:
    print("{distance:.3f}\t{a}\t{b}".format_map(row))
'
