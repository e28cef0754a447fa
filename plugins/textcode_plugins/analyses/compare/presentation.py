"""A comparison as a Result."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

from textcode.plugin import Chart, ProfileMeasure, Result, Table, caution
from textcode_plugins.analyses.compare import pictures
from textcode_plugins.analyses.compare.comparison import MOST_PAIRS, Comparison
from textcode_plugins.analyses.compare.trees import members

LARGEST_TERMINAL_TREE = 120


def present(comparison: Comparison) -> Result:
    texts, against = comparison.texts, comparison.against
    tables: dict[str, Callable[[Comparison], Table]] = {"nearest": _nearest}
    charts: dict[str, Callable[[Comparison], Chart]] = {}
    show = ["nearest"]
    if comparison.is_large:
        caution(f"With over {MOST_PAIRS:,} pairs, only each text's nearest is given.")
    else:
        tables |= {"distances": _distances, "groups": _groups}
        charts = {"tree": pictures.tree} if against is None else {"distances": pictures.heat_map}
        show += (
            ["chart:tree"] if against is None and 2 < len(texts) <= LARGEST_TERMINAL_TREE else []
        )
        if comparison.can_place:
            tables["map"], charts["map"] = _places, pictures.scaling
        charts["distances"] = pictures.heat_map
        if comparison.can_place and isinstance(comparison.measure, ProfileMeasure):
            tables |= {"pca": _scores, "loadings": _loadings, "variance": _variance}
            charts["pca"] = pictures.biplot
        if comparison.lengths:
            tables["network"], charts["network"] = _edges, pictures.network
    agreeing, judged = _agreement(comparison)
    summary = {
        "texts": len(texts),
        "words": None if texts.is_table else comparison.found["words"].sum(),
        "authors": len(texts.authors),
        "author_source": texts.author_source,
        "against": None if against is None else len(against),
        "measure": comparison.measure.name,
        "nearest_has_same_author": agreeing / judged if judged else None,
    }
    highlights = {"Texts": f"{len(texts):,}", "Measure": comparison.measure.name}
    if judged:
        highlights["Nearest text has the same author"] = f"{agreeing / judged:.0%}"
    return Result(
        _answer(comparison, agreeing, judged),
        summary,
        {name: partial(build, comparison) for name, build in tables.items()},
        {name: partial(build, comparison) for name, build in charts.items()},
        method=_method(comparison),
        show=show,
        highlights=highlights,
    )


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
    if lengths := comparison.lengths:
        return (
            f"{method} It was repeated on lists of {lengths[0]:,} to {lengths[-1]:,} features in "
            f"steps of {lengths.step:,}, with a tree by Ward's method each time. The consensus "
            "has the groups that formed in over half of the runs. In Eder's network, each run lets "
            "a text give weights of 3, 2 and 1 to its three nearest."
        )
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
    return Table(
        columns, "The nearest in style", ("text", "nearest", "distance") if evident else ()
    )


def _distances(comparison: Comparison) -> Table:
    matrix = comparison.found["distances"]
    ours, theirs = (np.array(c.names, object) for c in (comparison.texts, comparison.reference))
    ranks: dict[str, Any] = {}
    if comparison.against is None:
        a, b = np.triu_indices(len(matrix), 1)
    else:
        a, rank = np.divmod(np.arange(matrix.size), matrix.shape[1])
        b, ranks = matrix.argsort(axis=1, kind="stable").ravel(), {"rank": rank + 1}
    return Table({"a": ours[a], "b": theirs[b], "distance": matrix[a, b], **ranks}, "Distances")


def _groups(comparison: Comparison) -> Table:
    rows = []
    if comparison.against is None and len(comparison.texts) > 2:
        names, tree = comparison.texts.names, comparison.tree
        merges = zip(members(tree["linkage"]), tree["support"], tree["distance"], strict=True)
        rows = [([names[i] for i in group], share, len(group), at) for group, share, at in merges]
    # The last merge holds every text, and so always forms. One with no support is part of a fork.
    rows = sorted((row for row in rows[:-1] if row[1] >= 0), key=lambda row: -row[1])
    names = ["texts", "support", "size", "distance"]
    return Table.of_rows(names, rows, title="Groups and their support", formats={"support": ".0%"})


def _places(comparison: Comparison) -> Table:
    x, y = comparison.scaling.points.T
    return Table({"text": comparison.placed, "x": x, "y": y}, "Places on the map")


def _scores(comparison: Comparison) -> Table:
    first, second = comparison.components[0].points.T
    return Table({"text": comparison.placed, "pc1": first, "pc2": second}, "Principal components")


def _loadings(comparison: Comparison) -> Table:
    _, names, loadings = comparison.components
    columns = {"feature": names, "pc1": loadings[:, 0], "pc2": loadings[:, 1]}
    return Table(columns, "Each feature's loading on the components")


def _variance(comparison: Comparison) -> Table:
    columns = {"component": ["pc1", "pc2"], "share": comparison.components[0].shares}
    return Table(columns, "The variance in each component", formats={"share": ".2%"})


def _edges(comparison: Comparison) -> Table:
    names, (source, target, weight) = (
        np.array(comparison.placed, object),
        comparison.tree["edges"].T,
    )
    columns = {"source": names[source], "target": names[target], "weight": weight}
    return Table(columns, "Edges of the consensus network")
