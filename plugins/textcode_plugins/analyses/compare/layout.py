"""Places for the nodes of a network."""

import numpy as np

from textcode.plugin import Matrix

# Pairs of nodes times steps. A large network gets fewer steps, and leans more on where it began.
_WORK, _FEWEST_STEPS, _MOST_STEPS = 200_000_000, 30, 400
# Holds the parts of a network together where no edge does.
_GRAVITY = 1.0


def force_layout(edges: Matrix, start: Matrix) -> Matrix:
    """Fruchterman and Reingold's layout: nodes repel each other, and edges pull by their weight."""
    count = len(start)
    # As complex numbers. The spiral parts any two that start in one place.
    places = start @ [1, 1j]
    places = places / (np.abs(places).max() or 1) + 0.01 * np.exp(2.4j * np.arange(count))
    places = (places * np.sqrt(count)).astype(np.complex64)
    source, target = edges[:, :2].T
    pull = edges[:, 2] / edges[:, 2].max()
    steps = int(np.clip(_WORK // count**2, _FEWEST_STEPS, _MOST_STEPS))
    for reach in np.geomspace(np.sqrt(count) / 4, 0.01, steps):
        apart = places[:, None] - places
        forces = (apart / (apart.real**2 + apart.imag**2 + 1e-6)).sum(axis=1) - _GRAVITY * places
        along = apart[source, target]
        along *= 4 * pull * np.abs(along)
        np.subtract.at(forces, source, along)
        np.add.at(forces, target, along)
        places += forces * np.minimum(1, reach / (np.abs(forces) + 1e-9))
    return np.column_stack([places.real, places.imag])
