"""Manhattan distances, vectorized. SciPy's loop is scalar, and reads a row again for each pair."""

from textcode.methods.linear_algebra import Matrix
from textcode.plugin.kernels import kernel

# This many of their rows stay in the processor's cache while all of ours pass by.
_TILE = 32


@kernel(fastmath=True, _nrt=False)
def add_differences(ours: Matrix, theirs: Matrix, out: Matrix) -> None:
    """Fill `out`, which starts as zeros. Two rows meet two at a time, to halve the loads."""
    for tile in range(0, len(theirs), _TILE):
        for i in range(0, len(ours), 2):
            for j in range(tile, min(tile + _TILE, len(theirs)), 2):
                k, m = min(i + 1, len(ours) - 1), min(j + 1, len(theirs) - 1)
                a, b, x, y = ours[i], ours[k], theirs[j], theirs[m]
                ax = ay = bx = by = out[i, j]
                for word in range(len(a)):
                    ax += abs(a[word] - x[word])
                    ay += abs(a[word] - y[word])
                    bx += abs(b[word] - x[word])
                    by += abs(b[word] - y[word])
                out[i, j], out[i, m], out[k, j], out[k, m] = ax, ay, bx, by
