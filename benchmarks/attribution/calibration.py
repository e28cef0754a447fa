"""Refits the calibration of `attribute` and `verify`, and scores it on corpora left out of the fit.

--write replaces the shipped one. The first run hears every simulated case, which takes a quarter
of an hour on one core.
"""

import argparse
import json
from dataclasses import replace
from functools import cache
from pathlib import Path

import numpy as np

from benchmarks.attribution import fitting, hearings, simulation
from textcode_plugins.attribution.attributor import calibration
from textcode_plugins.attribution.witnesses.panel import VIEWS

COUNTS = {simulation.case: 540, simulation.control: 75, simulation.shared_subject: 30}
SCORED = ("english-novels", "french-novels", "reuters", "pan")


def _heard(draw, number):
    return hearings.kept(f"{draw.__name__} {number}", lambda: [draw(number)])[0]


def _without(case, views):
    heard = [
        replace(each, views={name: said for name, said in each.views.items() if name not in views})
        for each in case.hearings
    ]
    return replace(case, hearings=heard)


@cache
def simulated(unheard=()):
    """Each case's corpora and trials."""
    heard = (_heard(draw, number) for draw, count in COUNTS.items() for number in range(count))
    return [(case.corpora, fitting.trials(_without(case, unheard))) for case in heard]


def fitted_without(corpora, unheard=()):
    return _fitted(corpora & frozenset().union(*(used for used, _ in simulated(unheard))), unheard)


@cache
def _fitted(corpora, unheard):
    return fitting.fit([trials for used, trials in simulated(unheard) if not used & corpora])


def write():
    plain = {
        name: value if name == "names" else np.round(np.float64(value), 4).tolist()
        for name, value in vars(fitted_without(frozenset())).items()
    }
    lines = (f"  {json.dumps(name)}: {json.dumps(value)}" for name, value in plain.items())
    path = Path(calibration.__file__).with_suffix(".json")
    path.write_text("{\n" + ",\n".join(lines) + "\n}\n", "utf-8")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--write", action="store_true")
    parser.add_argument(
        "--without", nargs="*", default=[], choices=VIEWS, help="views to leave out"
    )
    given = parser.parse_args()
    if given.write:
        return write()
    for corpus in SCORED:
        own = [trials for used, trials in simulated(tuple(given.without)) if used == {corpus}]
        loss = fitting.log_loss(fitted_without(frozenset([corpus]), tuple(given.without)), own)
        print(f"{corpus}: log loss {loss:.3f} on {len(own)} cases", flush=True)


if __name__ == "__main__":
    main()
