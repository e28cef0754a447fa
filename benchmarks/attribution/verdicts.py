"""How often verdicts are given and are right, by a calibration fitted without the tested corpus.

Give the first words of any of the cases' names in `disputes.CASES`. With none, all are run.
"""

import sys
from typing import NamedTuple

import numpy as np
from sklearn.metrics import f1_score, roc_auc_score

from benchmarks.attribution import disputes, hearings
from benchmarks.attribution.calibration import fitted_without
from textcode_plugins.attribution.attribute.verdicts import ENOUGH
from textcode_plugins.attribution.attributor import ABSENT
from textcode_plugins.attribution.attributor.calibration import sigmoid


class Answers(NamedTuple):
    """For each text. An author is -1 for a stranger."""

    truth: np.ndarray
    first: np.ndarray
    probability: np.ndarray
    someone_else: np.ndarray
    attributed: np.ndarray


def odds(case):
    calibration, count = fitted_without(case.corpora), len(case.candidates)
    parts = zip(*(calibration.odds(each, count) for each in case.hearings), strict=True)
    return [np.concatenate(each) for each in parts]


def answers(case):
    (among, presence, _), count = odds(case), len(case.candidates)
    first = np.concatenate([each.scores[:, :count].argmax(axis=1) for each in case.hearings])
    present = sigmoid(presence + np.log((1 - ABSENT) / ABSENT))
    probability = among[np.arange(len(first)), first] * present
    truth = np.where(case.truths < count, case.truths, -1)
    return Answers(truth, first, probability, 1 - present, case.sound & (probability >= ENOUGH))


def shares(cases, weight_of_known=1):
    all_ = Answers(*map(np.concatenate, zip(*map(answers, cases), strict=True)))
    is_known, right = all_.truth >= 0, all_.truth == all_.first
    weights, is_sure = np.where(is_known, weight_of_known, 1), all_.probability >= 0.9
    figures = {
        "first": (right, is_known),
        "rightly attributed": (right & all_.attributed, is_known),
        "strangers withheld": (~all_.attributed, ~is_known),
        "verdicts right": (right, all_.attributed),
        "right at 90%": (right, is_sure),
    }
    return ", ".join(
        f"{name} {np.average(values[among], weights=weights[among]):.1%}"
        for name, (values, among) in figures.items()
        if among.any()
    )


def macro_f1(cases):
    scores = []
    for truth, first, probability, someone_else, _ in map(answers, cases):
        is_known, named = truth >= 0, np.where(someone_else > probability, -1, first)
        options = {"average": "macro", "labels": np.unique(truth[is_known])}
        closed = f1_score(truth[is_known], first[is_known], **options)
        scores.append([closed, f1_score(truth, named, **options)])
    return "macro-F1 closed {:.3f}, open {:.3f}; ".format(*np.mean(scores, axis=0)) + shares(cases)


def verification(cases):
    ratios, same = [], []
    for case in cases:
        claims = case.claims[:, : len(case.candidates)]
        ratios += odds(case)[2][claims].tolist()
        same += (case.truths[:, None] == np.arange(claims.shape[1]))[claims].tolist()
    ratios, same = np.array(ratios), np.array(same)
    area, silent = roc_auc_score(same, ratios), np.mean(ratios == 0)
    c_at_1 = np.mean((ratios != 0) & ((ratios > 0) == same)) * (1 + silent)
    costs = np.log2(1 + 10.0 ** np.where(same, -ratios, ratios))
    cllr = (costs[same].mean() + costs[~same].mean()) / 2
    return f"AUC {area:.3f}, times c@1 {area * c_at_1:.3f}, Cllr {cllr:.3f}"


def each_text(cases):
    (case,) = cases
    found, names = answers(case), [*case.candidates, "a stranger"]
    rows = zip(found.truth, found.first, found.probability, odds(case)[2], strict=True)
    return "".join(
        f"\n  by {names[truth]}: {names[first]} {probability:.0%}, log10 ratio {ratios[first]:+.1f}"
        for truth, first, probability, ratios in rows
    )


REPORTS = {
    "beat": lambda cases: shares(cases, weight_of_known=2),
    "pan19": macro_f1,
    **dict.fromkeys(("pan14", "masked"), verification),
    **dict.fromkeys(("federalist", "henry-viii", "oz", "caesar"), each_text),
}


def main():
    for name, cases in disputes.CASES.items():
        if name.startswith(tuple(sys.argv[1:]) or ""):
            report = REPORTS.get(name.split()[0], shares)
            print(f"{name}: {report(hearings.kept(name, cases))}", flush=True)


if __name__ == "__main__":
    main()
