"""The results of `cluster`."""

from collections.abc import Mapping, Sequence
from functools import partial
from textwrap import shorten

import numpy as np

from textcode.plugin import (
    Bars,
    Matrix,
    Result,
    State,
    Table,
    TextcodeError,
    Tree,
    Vectors,
    seed,
)

from .grouping import by_weight, cosine_tree, cut, partition

LEAVES_DRAWN = 100
EXAMPLES = 10
LABEL_WIDTH = 44
_TREE_METHOD = "Vectors were joined by average linkage on their cosines"


def of_tree(vectors: Vectors, threshold: float | None, most: int) -> Result:
    total = _at_least(vectors, 2)
    items, counts = vectors.items[:most], vectors.counts[:most]
    tree = cosine_tree(vectors.matrix[:most])
    if threshold is None:  # about four items to a group
        threshold = float(np.floor(1000 * (1 - tree[3 * (len(tree) - 1) // 4, 2])) / 1000)
    groups = by_weight(cut(tree, int(np.sum(1 - tree[:, 2] >= threshold - 1e-9))), counts)
    sizes = np.bincount(groups)[1:]
    joined, alone = int(np.sum(sizes > 1)), int(np.sum(sizes == 1))
    which = f"the {len(items):,} commonest of {total:,}" if most < total else f"the {total:,}"
    return Result(
        f"At a cosine of {threshold:g}, {which} items form {joined:,} group{'s' * (joined != 1)}, "
        f"with {alone:,} left alone.",
        {"items": len(items), "clusters": len(sizes), "threshold": threshold},
        _tables(items, counts, groups, vectors.notes),
        {"tree": partial(_tree, vectors, groups)},
        method=f"{_TREE_METHOD}, down to {threshold:g}.",
        show=["groups", *["chart:tree"] * (len(items) <= LEAVES_DRAWN)],
    )


def of_partition(vectors: Vectors, count: int) -> Result:
    total = _at_least(vectors, count)
    if total <= LEAVES_DRAWN:
        groups = cut(cosine_tree(vectors.matrix), total - count)
        method = f"{_TREE_METHOD}, until {count} groups were left."
    else:
        groups = partition(vectors.matrix, np.sqrt(vectors.counts + 1e-3), count, seed())
        method = "Vectors were grouped by k-means on the cosine, weighted by √frequency."
    groups = by_weight(groups, vectors.counts)
    return Result(
        f"The model's {total:,} items fall into {count:,} clusters.",
        {"items": total, "clusters": count},
        _tables(vectors.items, vectors.counts, groups, vectors.notes),
        {"tree": partial(_tree, vectors, groups)},
        method=method,
        show=["groups"],
    )


def of_word_classes(found: State) -> Result:
    words, counts, groups = found["words"], found["counts"], found["classes"]
    summary = {"items": len(words), "clusters": groups.max(), "tokens": counts.sum()}
    answer = f"{len(words):,} different words fall into {groups.max():,} classes"
    if found["agreement"] is not None:
        summary["tag_agreement"] = found["agreement"]
        answer += f", whose commonest tags are right for {found['agreement']:.1%} of the text"
    tables = _tables(words, counts, groups, {})
    labels = [" ".join(examples.split()[:4]) for examples in tables["groups"]["commonest"]]
    sizes = Bars(
        "Word classes",
        labels,
        tables["groups"]["count"],
        value_label="running words",
        caption="Each bar is a class, named by its commonest words.",
    )
    return Result(
        f"{answer}.",
        summary,
        tables,
        {"sizes": sizes},
        method="Word classes were induced by the exchange algorithm with a prior from word "
        "endings, in textcode's form, which finds fine classes first and then merges them.",
        show=["groups"],
    )


def _at_least(vectors: Vectors, count: int) -> int:
    if len(vectors.items) < count:
        raise TextcodeError(
            f"The model has only {len(vectors.items):,} items, too few for {count:,} clusters",
            "Ask for fewer, or give the texts themselves to have their words sorted.",
        )
    return len(vectors.items)


def _tables(
    items: Sequence[str], counts: Matrix, groups: Matrix, notes: Mapping[str, str]
) -> dict[str, Table]:
    order, sizes = np.argsort(groups, kind="stable"), np.bincount(groups)[1:]
    listed = list(map(items.__getitem__, order.tolist()))
    columns = {"item": listed, "cluster": groups[order], "count": counts[order]}
    if notes:
        columns["description"] = list(map(notes.get, listed))
    spans = zip(np.cumsum(sizes) - sizes, np.minimum(sizes, EXAMPLES), strict=True)
    gap = " | " if " " in "".join(items) else "  "  # commas are items too
    summary = {
        "cluster": np.arange(1, len(sizes) + 1),
        "items": sizes,
        "count": np.bincount(groups, counts)[1:].astype(np.int64),
        "commonest": [gap.join(listed[start : start + size]) for start, size in spans],
    }
    return {"clusters": Table(columns), "groups": Table(summary, limit=50)}


def _label(item: str, note: str) -> str:
    """An item with as many whole words of its note as fit."""
    return shorten(f"{item} {note}", LABEL_WIDTH, placeholder="") if note else item


def _tree(vectors: Vectors, groups: Matrix) -> Tree:
    drawn, sizes = groups[:LEAVES_DRAWN], np.bincount(groups)
    items = vectors.items[: len(drawn)]
    return Tree(
        "What behaves alike" + f": the {len(drawn)} commonest" * (len(drawn) < len(groups)),
        [_label(item, vectors.notes.get(item, "")) for item in items],
        cosine_tree(vectors.matrix[: len(drawn)]),
        groups=[f"cluster {group}" if sizes[group] > 1 else None for group in drawn],
        height_label="1 − cosine",
        caption="Items that join early are used alike.",
    )
