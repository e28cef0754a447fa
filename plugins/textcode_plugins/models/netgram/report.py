"""What `train netgram` and `info` show."""

from __future__ import annotations

from functools import partial
from typing import Any, Protocol

import numpy as np

from textcode.plugin import Lines, Result, Series, State, Table, Vectors

from .lexicon import Lexicon
from .network import Network
from .ngrams import BLANK
from .scoring import CANDIDATES

_TOPS = [f"top{candidates}" for candidates in range(1, CANDIDATES + 1)]
_OPTIMIZERS = {
    "adam": "textcode's rectified units, softmax outputs, dropout, Adam and early stopping",
    "dcp": "sigmoid units, squared error and the paper's dynamic control of step and momentum",
    "backprop": "sigmoid units, squared error and a fixed step and momentum",
}


class Grammar(Protocol):
    """What is reported of a trained NETgram."""

    state: State
    lexicon: Lexicon
    network: Network

    def vectors(self) -> Vectors: ...

    def doubts(self) -> list[str]: ...


def describe(grammar: Grammar) -> Result:
    state, shape, totals = grammar.state, grammar.network.shape, grammar.lexicon.totals
    summary = {
        "categories": shape.categories,
        "tagged": state["tagged"],
        "sentences": totals[BLANK],
        "tokens": totals[1:].sum(),
        "sampled_from": state["sampled_from"],
        "order": shape.order,
        "architecture": shape.architecture,
        "optimizer": state["optimizer"],
        "hidden": shape.hidden,
        "parameters": shape.parameters,
        "distinct_parameters": shape.distinct_parameters,
        "epochs": state["epochs"],
    }
    tables: dict[str, Any] = {"categories": partial(_categories, grammar)}
    tables["words"] = partial(_words, grammar)
    kind = "tags" if state["tagged"] else "induced word classes"
    learnt = f"{np.count_nonzero(totals[1:])} {kind} from {summary['tokens']:,} words"
    if state["sampled_from"]:
        learnt += f" (a sample of the {state['sampled_from']:,})"
    method = (
        f"A NETgram (Nakamura and Shikano, 1988) of order {shape.order} was trained in stages on "
        f"{kind}, with {_OPTIMIZERS[state['optimizer']]}."
    )
    if not state["scores"]:
        answer = f"NETgram learnt the order of {learnt}."
        return Result(answer, summary, tables, None, grammar.doubts(), method=method)
    summary |= {f"test_{name}": value for name, value in state["test"].items()}
    test = {row["model"]: row for row in state["scores"] if row["data"] == "test"}
    where = "held-out" if state["test"]["held_out"] else "test"
    return Result(
        f"Having learnt {learnt}, NETgram names the next one for "
        f"{test['netgram']['hit_rates'][0]:.1%} of {state['test']['words']:,} {where} words, with "
        f"a perplexity of {test['netgram']['perplexity']:.2f} against Kneser-Ney's "
        f"{test['kneser-ney']['perplexity']:.2f}.",
        summary,
        {"scores": _scores(state["scores"]), **tables},
        {"hit-rates": _hit_rates(state["scores"])},
        grammar.doubts(),
        method=f"{method} It is compared with plain counts and interpolated Kneser-Ney smoothing.",
        show=["scores", "chart:hit-rates"],
    )


def _scores(scores: list[dict[str, Any]]) -> Table:
    columns = ["model", "data", "parameters", "distinct_parameters", "perplexity"]
    return Table.of_rows(
        [*columns, *_TOPS],
        [[*(row[name] for name in columns), *row["hit_rates"]] for row in scores],
        show=["model", "data", "parameters", "perplexity", "top1", "top5"],
        formats={"perplexity": ".2f", **dict.fromkeys(_TOPS, ".1%")},
    )


def _hit_rates(scores: list[dict[str, Any]]) -> Lines:
    candidates = np.arange(1, CANDIDATES + 1)
    return Lines(
        "Hit rates",
        [
            Series(f"{row['model']}, {row['data']}", candidates, 100 * np.array(row["hit_rates"]))
            for row in sorted(scores, key=lambda row: row["data"])
        ],
        x_label="candidates",
        y_label="hit rate (%)",
        caption="How often the true category is among a model's first few guesses.",
    )


def _categories(grammar: Grammar) -> Table:
    vectors, lexicon = grammar.vectors(), grammar.lexicon
    notes = [
        vectors.notes.get(name) or " ".join(lexicon.examples(lexicon.names.index(name), 10))
        for name in vectors.items
    ]
    return Table({"category": vectors.items, "count": vectors.counts, "description": notes})


def _words(grammar: Grammar) -> Table:
    lexicon = grammar.lexicon
    entries = lexicon.entry_words != BLANK
    return Table(
        {
            "word": lexicon.shown(lexicon.entry_words[entries]),
            "category": np.array(lexicon.names)[lexicon.entry_categories[entries]],
            "count": lexicon.entry_counts[entries],
        }
    )
