"""Each text's nearest neighbour, found a square of the distance matrix at a time."""

from collections.abc import Callable
from functools import partial
from itertools import pairwise, product

import numpy as np

from textcode.plugin import Corpus, Matrix, State, TextcodeError, caution, parallel_rounds

_SIDE = 2048
_SQUARES_AT_ONCE = 64

# Gives the distances from some rows to some columns, in an array that may be changed.
Distances = Callable[[slice, slice], Matrix]
# What is sought, for which texts, and the nearest to each with its distance.
_Candidates = tuple[str, slice, Matrix, Matrix]


def find_nearest(distances: Distances, shape: tuple[int, int], books: Matrix | None) -> State:
    """Each row's `nearest` column, its `distance`, and the nearest `elsewhere` than in its book.

    With `books`, rows and columns are the same texts, and each pair is measured only once.
    """
    rows, columns = ([slice(n, min(n + _SIDE, end)) for n in range(0, end, _SIDE)] for end in shape)
    squares = [
        each for each in product(rows, columns) if books is None or each[0].start <= each[1].start
    ]
    in_parts = books is not None and len(np.unique(books)) < len(books)
    kinds = ("nearest", "elsewhere") if in_parts else ("nearest",)
    places = {kind: np.zeros(shape[0], np.int64) for kind in kinds}
    least = {kind: np.full(shape[0], np.inf) for kind in kinds}
    search = partial(_search, distances, books, kinds)
    # A text meets its candidates in their order, so a tie goes to the first.
    for candidates in parallel_rounds(search, squares, _SQUARES_AT_ONCE, "Comparing"):
        for kind, texts, found, distance in candidates:
            nearer = distance < least[kind][texts]
            places[kind][texts][nearer] = found[nearer]
            least[kind][texts][nearer] = distance[nearer]
    nearest = places["nearest"]
    return {"nearest": nearest, "elsewhere": places[kinds[-1]], "distance": least["nearest"]}


def without_overlap(distances: Distances, passages: Corpus) -> Distances:
    """The same, but that passages with words in common are never each other's nearest."""
    shared = overlapping(passages)
    return lambda rows, columns: np.where(shared(rows, columns), np.inf, distances(rows, columns))


def overlapping(passages: Corpus) -> Callable[[slice, slice], Matrix]:
    """Tells which of some rows and columns have words in common, and cautions that any do."""
    works = np.cumsum([0, *(not a.runs_into(b) for a, b in pairwise(passages))])
    starts, stops = np.array([(each.start, each.stop) for each in passages]).T + (works << 40)
    if ((starts < stops[0]) & (stops > starts[-1])).any():
        raise TextcodeError(
            "A passage overlaps all the others, and so has none to be compared with",
            "Give a smaller --split or --overlap, or add texts.",
        )
    caution(
        "Overlapping passages are alike because they share words, so they cluster in trees and "
        "maps. A passage's nearest is sought only among those that share none."
    )

    def shared(rows: slice, columns: slice) -> Matrix:
        both: Matrix = (starts[rows, None] < stops[columns]) & (starts[columns] < stops[rows, None])
        return both

    return shared


def _search(
    distances: Distances, books: Matrix | None, kinds: tuple[str, ...], place: tuple[slice, slice]
) -> list[_Candidates]:
    rows, columns = place
    candidates = []
    square = distances(rows, columns)
    sides = [(square, rows, columns)]
    if books is not None and rows == columns:
        np.fill_diagonal(square, np.inf)
    elif books is not None:
        sides.append((square.T, columns, rows))
    for kind in kinds:
        if books is not None and kind == "elsewhere":
            square[books[rows, None] == books[columns]] = np.inf
        for values, texts, others in sides:
            found = values.argmin(axis=1)
            least = values[np.arange(len(found)), found]
            candidates.append((kind, texts, found + others.start, least))
    return candidates
