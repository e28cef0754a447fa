"""Ward's linkage. SciPy's takes a quarter of a second to import, and holds the GIL."""

import numpy as np

from textcode.plugin import Matrix
from textcode.plugin.kernels import kernel


@kernel
def merge_nearest(squares: Matrix, sizes: Matrix, chain: Matrix, merges: Matrix) -> None:
    """Join reciprocal nearest neighbours, found along a chain, until one cluster is left.

    `squares` has the squared distances and `sizes` ones; both are used up. Each row of `merges`
    gets a text of either cluster, and their squared distance.
    """
    length = 0
    for merge in merges:
        if not length:
            chain[0] = len(sizes) - 1  # A cluster lives on under its last text.
            length = 1
        while length < 3 or chain[length - 1] != chain[length - 3]:
            one = chain[length - 1]
            # A tie goes to the link before, so that the chain cannot go round.
            other = chain[max(length - 2, 0)]
            least = np.inf if other == one else squares[one, other]
            for each in range(len(sizes)):
                if squares[one, each] < least and sizes[each] > 0 and each != one:
                    other = each
                    least = squares[one, each]
            chain[length] = other
            length += 1
        gone, kept = chain[length - 2 : length].min(), chain[length - 2 : length].max()
        least = squares[gone, kept]
        length -= 3
        merge[0] = gone
        merge[1] = kept
        merge[2] = least
        for each in range(len(sizes)):
            size = sizes[each]
            if size > 0:  # Lance and Williams's update
                squares[kept, each] = squares[each, kept] = (
                    (size + sizes[gone]) * squares[gone, each]
                    + (size + sizes[kept]) * squares[kept, each]
                    - size * least
                ) / (size + sizes[gone] + sizes[kept])
        sizes[kept] += sizes[gone]
        sizes[gone] = 0


@kernel
def number_merges(merges: Matrix, nodes: Matrix, sizes: Matrix) -> None:
    """Turn sorted merges into SciPy's linkage. `nodes` counts from 0, and `sizes` is ones."""
    for number in range(len(merges)):
        left, right, new = int(merges[number, 0]), int(merges[number, 1]), len(merges) + 1 + number
        while nodes[left] != left:
            left = nodes[left]
        while nodes[right] != right:
            right = nodes[right]
        nodes[left] = nodes[right] = new
        sizes[new] = merges[number, 3] = sizes[left] + sizes[right]
        merges[number, 0], merges[number, 1] = min(left, right), max(left, right)
