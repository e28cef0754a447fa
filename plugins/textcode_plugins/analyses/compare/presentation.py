"""A comparison as a Result."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

from textcode.plugin import Chart, HeatMap, Result, Scatter, Table, Tree, caution
from textcode_plugins.analyses.compare.comparison import MOST_PAIRS, Comparison
from textcode_plugins.analyses.compare.groups import members

LARGEST_TERMINAL_TREE = 120


def present(comparison: Comparison) -> Result:
    texts, against = comparison.texts, comparison.against
    tables: dict[str, Table | Callable[[], Table]] = {"nearest": _nearest(comparison)}
    charts: dict[str, Chart | Callable[[], Chart]] = {}
    show = ["nearest"]
    if comparison.is_large:
        caution(f"With over {MOST_PAIRS:,} pairs, only each text's nearest is given.")
    else:
        tables["distances"] = partial(_distances, comparison)
        tables["groups"] = partial(_groups, comparison)
        if against is None:
            charts = {"tree": partial(_tree, comparison), "map": partial(_map, comparison)}
            show += ["chart:tree"] if 2 < len(texts) <= LARGEST_TERMINAL_TREE else []
        charts["distances"] = partial(_heat_map, comparison)
    agreeing, judged = _agreement(comparison)
    summary = {
        "texts": len(texts),
        "words": comparison.found["words"].sum(),
        "authors": len(texts.authors),
        "author_source": texts.author_source,
        "against": None if against is None else len(against),
        "measure": comparison.measure.name,
        "nearest_has_same_author": agreeing / judged if judged else None,
    }
    answer = _answer(comparison, agreeing, judged)
    return Result(answer, summary, tables, charts, method=_method(comparison), show=show)


def _agreement(comparison: Comparison) -> tuple[int, int]:
    """Of the texts whose author has another book to be near: how many are, and how many in all."""
    reference = comparison.reference
    books: dict[str | None, set[str]] = {}
    for text in reference:
        books.setdefault(text.author, set()).add(text.book)
    own = 1 if comparison.against is None else 0
    verdicts = [
        reference[nearest].author == text.author
        for text, nearest in zip(comparison.texts, comparison.found["elsewhere"], strict=True)
        if text.author and len(books.get(text.author, ())) > own
    ]
    return (sum(verdicts), len(verdicts)) if len(reference.authors) > 1 else (0, 0)


def _answer(comparison: Comparison, agreeing: int, judged: int) -> str:
    texts, found = comparison.texts, comparison.found
    if judged > 1:
        split = comparison.against is None and any(text.number for text in texts)
        counted = "texts" if judged == len(texts) else "texts whose author has other work here"
        return (
            f"For {agreeing:,} of {judged:,} {counted}, the nearest in style"
            f"{' in another book' if split else ''} has the same author "
            f"(taken from {texts.author_source})."
        )
    closest = int(found["distance"].argmin())
    ours, theirs = texts.names[closest], comparison.reference.names[found["nearest"][closest]]
    distance = f"{found['distance'][closest]:.3f}"
    if comparison.pairs == 1:
        return (
            f"{ours} and {theirs} are {distance} apart; only more texts can show if that is near."
        )
    if len(texts) == 1:
        return f"{ours} is nearest in style to {theirs}, at a distance of {distance}."
    return f"Of {len(texts):,} texts, the most alike in style are {ours} and {theirs} ({distance})."


def _method(comparison: Comparison) -> str:
    measure = comparison.measure
    options = measure.description()["options"]
    settings = "".join(f", {name} {value}" for name, value in options.items() if value)
    method = f"Texts were compared with the {measure.name} measure{settings}. {measure.summary()}"
    if comparison.against is not None:
        return f"{method} All statistics came from the reference texts alone."
    return (
        f"{method} Groups were joined by Ward's method. A group's support is the share of "
        "resamplings of the texts in which exactly that group forms again."
    )


def _nearest(comparison: Comparison) -> Table:
    texts, found = comparison.texts, comparison.found
    nearest = [comparison.reference[index] for index in found["nearest"]]
    columns = {
        "text": texts.names,
        "author": [text.author for text in texts],
        "nearest": [text.name for text in nearest],
        "nearest_author": [text.author for text in nearest],
        "distance": found["distance"],
    }
    # A name that starts with its author's needs no second column in a narrow terminal.
    evident = all((text.author or "") in text.name for text in (*texts, *nearest))
    return Table(columns, show=("text", "nearest", "distance") if evident else ())


def _distances(comparison: Comparison) -> Table:
    matrix = comparison.found["distances"]
    ours, theirs = (np.array(c.names, object) for c in (comparison.texts, comparison.reference))
    ranks: dict[str, Any] = {}
    if comparison.against is None:
        a, b = np.triu_indices(len(matrix), 1)
    else:
        a, rank = np.divmod(np.arange(matrix.size), matrix.shape[1])
        b, ranks = matrix.argsort(axis=1, kind="stable").ravel(), {"rank": rank + 1}
    return Table({"a": ours[a], "b": theirs[b], "distance": matrix[a, b], **ranks})


def _groups(comparison: Comparison) -> Table:
    rows = []
    if comparison.against is None and len(comparison.texts) > 2:
        names, tree = comparison.texts.names, comparison.tree
        merges = zip(members(tree["linkage"]), tree["support"], tree["linkage"][:, 2], strict=True)
        rows = [([names[i] for i in group], share, len(group), at) for group, share, at in merges]
    # The last merge holds every text, and so always forms.
    rows = sorted(rows[:-1], key=lambda row: -row[1])
    return Table.of_rows(("texts", "support", "size", "distance"), rows, formats={"support": ".0%"})


def _authors(comparison: Comparison) -> list[str | None]:
    texts = comparison.texts
    by_book = not texts.authors and any(text.number for text in texts)
    return [text.book if by_book else text.author for text in texts]


def _tree(comparison: Comparison) -> Tree:
    tree = comparison.tree
    return Tree(
        "Groups by style",
        comparison.texts.names,
        tree["linkage"],
        tree["support"],
        _authors(comparison),
        caption=f"Numbers give the percentage of {tree['resamplings']} resamplings in which a "
        "group forms again. Do not rely on one under 70.",
    )


def _map(comparison: Comparison) -> Scatter:
    from scipy.linalg import eigh

    squares = comparison.found["distances"].astype(np.float64) ** 2
    centred = squares - squares.mean(axis=0) - squares.mean(axis=1)[:, None] + squares.mean()
    count = len(squares)
    values, axes = eigh(-centred / 2, subset_by_index=(count - 2, count - 1))
    # An axis's sign is arbitrary; fixing it keeps the map from flipping between machines.
    axes *= np.sign(axes[np.abs(axes).argmax(axis=0), [0, 1]])
    y, x = (axes * np.sqrt(values.clip(0))).T
    shares = values.clip(0) / (np.trace(-centred / 2) or 1)
    return Scatter(
        "Map of the texts",
        x,
        y,
        comparison.texts.names,
        _authors(comparison),
        x_label=f"first axis ({shares[1]:.0%} of the variance)",
        y_label=f"second axis ({shares[0]:.0%})",
        caption="Classical scaling of the distances. Two axes show only part of them.",
    )


def _heat_map(comparison: Comparison) -> HeatMap:
    values = comparison.found["distances"]
    rows, columns = comparison.texts.names, comparison.reference.names
    if comparison.against is None:
        order = _tree(comparison).leaves()
        rows = columns = [rows[index] for index in order]
        values = values[np.ix_(order, order)]
        np.fill_diagonal(values, np.nan)
    return HeatMap(
        "Distances between the texts",
        rows,
        columns,
        values,
        value_label=f"{comparison.measure.name} distance",
        dark_low=True,
        caption="Darker cells are more alike in style.",
    )
