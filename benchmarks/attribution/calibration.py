"""Refits the calibration that `attribute` and `verify` ship, and with --write replaces it.

The first run hears every simulated case, which takes a quarter of an hour on one core.
"""

import argparse
import json
from functools import cache
from pathlib import Path

import numpy as np

from benchmarks.attribution import fitting, hearings, simulation
from textcode_plugins.attribution.attributor import calibration

CASES, CONTROLS = 640, 75
# Inputs that describe the case, and inputs of which more can only speak for the author.
CIRCUMSTANCES = [
    *("length", "authors", "alone", "pair", "few works", "no second work", "few views", "no views"),
    *("method record", "method accuracy", "all record", "all isolation", "all works", "all field"),
]
EVIDENCE = [
    *(f"method {name}" for name in ("gap", "lead", "z")),
    *(f"all {name}" for name in ("score", "margin", "z", "cosine", "nearer")),
    *(f"all {name}" for name in ("near", "near as works", "near as authors")),
]


def _heard(draw, number):
    return hearings.kept(f"{draw.__name__} {number}", lambda: [draw(number)])[0]


@cache
def simulated():
    """Each case's corpora and trials."""
    counts = {simulation.case: CASES, simulation.control: CONTROLS}
    heard = (_heard(draw, number) for draw, count in counts.items() for number in range(count))
    return [(case.corpora, fitting.trials(case, CIRCUMSTANCES + EVIDENCE)) for case in heard]


@cache
def fitted_without(corpora=frozenset()):
    cases = [trials for used, trials in simulated() if not used & corpora]
    return fitting.fit(cases, CIRCUMSTANCES + EVIDENCE, EVIDENCE)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--write", action="store_true")
    fit = fitted_without() if (writing := parser.parse_args().write) else None
    print(f"{len(simulated())} cases")
    if writing:
        plain = {
            name: value if name == "names" else np.round(np.float64(value), 4).tolist()
            for name, value in vars(fit).items()
        }
        lines = (f"  {json.dumps(name)}: {json.dumps(value)}" for name, value in plain.items())
        path = Path(calibration.__file__).with_suffix(".json")
        path.write_text("{\n" + ",\n".join(lines) + "\n}\n", "utf-8")


if __name__ == "__main__":
    main()
