"""The ways in which texts vary within themselves: dialogue or narration, tense, who is on stage.

They are no mark of an author, yet they decide most of the distance between two passages.
"""

import numpy as np

from textcode.plugin import Matrix, parallel_map

ITERATIONS = 2
_BLOCKS = 4


def main_directions(deviations: Matrix, rank: int, seed: int) -> Matrix:
    """Orthonormal rows that span about the first `rank` principal axes, by subspace iteration."""
    directions = np.zeros((rank, deviations.shape[1]), np.float32)
    if not rank:
        return directions
    # Sums of random rows already lean towards the main axes, and cost no product.
    for turn, row in enumerate(np.random.default_rng(seed).permutation(len(deviations))):
        directions[turn % rank] += deviations[row]
    blocks = np.array_split(deviations, _BLOCKS)
    for _ in range(ITERATIONS):
        directions = _multiply(blocks, _orthonormal(directions))
    return _orthonormal(directions)


def _multiply(blocks: list[Matrix], directions: Matrix) -> Matrix:
    product: Matrix = np.sum(parallel_map(lambda block: directions @ block.T @ block, blocks), 0)
    return product


def _orthonormal(rows: Matrix) -> Matrix:
    """Rows with the same span. Texts that repeat themselves may span fewer."""
    exact = rows.astype(np.float64)
    squares, axes = np.linalg.eigh(exact @ exact.T)
    spanned = squares > 1e-10 * squares.max(initial=0)
    return np.asarray((axes[:, spanned] / np.sqrt(squares[spanned])).T @ exact, np.float32)
