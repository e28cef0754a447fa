"""How a method offers the choice of features, and counts several kinds side by side."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import Annotated, Any, TypeVar

import numpy as np

from textcode.corpus.corpus import Corpus
from textcode.corpus.editions import Trait
from textcode.errors import TextcodeError, UsageError
from textcode.execution import parallel_map
from textcode.methods.feature_table import FeatureTable
from textcode.methods.linear_algebra import Matrix
from textcode.plugin.component import plain
from textcode.plugin.features import Features, Selection
from textcode.plugin.measure import Measure
from textcode.plugin.options import Option, parameters
from textcode.registry import find
from textcode.session import caution, current
from textcode.storage.state import State

Method = TypeVar("Method")
# A table lists the names in a held-out book too, whose z-scores of hundreds would drown its style.
# Leaving each text out of three tables, 176 of 186 were then right, against 172 with no culling.
_TABLE_CULLING = 80


def features_named(name: str, /, **options: Any) -> Features:
    """Another plugin's features, such as `features_named("words", ngram=2)`."""
    return find((Features,), name)(**options)


def method_for_tables(
    method: Method, option: str, *corpora: Corpus | None, held_out: bool = True
) -> Method | Measure:
    """A command's method or, if a frequency table meets its default one, a Delta.

    `held_out` says that some texts are measured against others, which alone give the z-scores.
    """
    if option in current().given or not any(each and each.is_table for each in corpora):
        return method
    shared = (each.name for each in parameters(ChoosesFeatures) if hasattr(method, each.name))
    options, culled = {name: getattr(method, name) for name in shared}, ""
    if held_out and options.get("culling") is None and not options.get("word_list"):
        options["culling"], culled = _TABLE_CULLING, f", with --culling {_TABLE_CULLING}"
    caution(f"A frequency table has no running text, so the cosine-delta measure was used{culled}.")
    delta = find((Measure,), "cosine-delta")(**options)
    current().substitutes[option] = delta
    return delta


@dataclass(frozen=True, kw_only=True)
class ChoosesFeatures(Selection):
    """Derive a measure, classifier or analysis from this too, to give it the feature options."""

    features: Annotated[tuple[Features, ...], Option("What to count; repeatable.")] = ()

    @property
    def keeps_own_features(self) -> bool:
        """Whether the user left the kinds to the method. `--ngram` alone asks for one kind."""
        return not self.features and self.ngram is None

    @property
    def traits_read(self) -> tuple[Trait, ...]:
        """What an edition may lack that the chosen features would count, if they are not cased."""
        return ("accents", "punctuation") if self.punctuation else ("accents",)

    def chosen(self, *usual: Features, **defaults: Any) -> list[Features]:
        """The user's features, or else the `usual` ones, which are words if none are given.

        The user's options come first, then a kind's own, then `defaults`.
        """
        usual = usual or (features_named("words"),)
        kinds = usual if self.keeps_own_features else self.features or usual[:1]
        given = {each.name: getattr(self, each.name) for each in parameters(Selection)}
        given = {name: value for name, value in given.items() if value is not None}
        chosen = []
        for kind in kinds:
            options = {n: value for n, value in defaults.items() if getattr(kind, n, 0) is None}
            # A method's usual number of words must not cut the user's own list short.
            if self.word_list:
                options.pop("words", None)
            chosen.append(replace(kind, **options | given))
        return list(dict.fromkeys(chosen))

    def fitted_features(self, state: State) -> FeatureSet:
        """The set whose `state()` this is."""
        return FeatureSet.restore(state, self.features)

    def require_counts(self, method: str, instead: str) -> None:
        """Refuse features whose values are no counts, for a method that needs counts."""
        for kind in self.features:
            if not kind.counted:
                raise UsageError(
                    f"{method} needs counts, and the {kind.name} features can be negative",
                    f"Use {instead}.",
                )


@dataclass(frozen=True, eq=False)
class FeatureSet:
    """Kinds of feature, each with its state. Their columns stand side by side, in order."""

    kinds: Sequence[Features]
    states: Sequence[State]

    @classmethod
    def fit(
        cls, kinds: Sequence[Features], reference: Corpus, sample: Corpus | None = None
    ) -> FeatureSet:
        """Each kind fitted to the reference texts.

        Sequences are sought in a `sample` of them, if one is given, but culling needs whole texts.
        """

        def fit(kind: Features) -> State:
            return kind.fit(
                reference if sample is None or kind.culling or kind.ngram == 1 else sample
            )

        fitted = cls(kinds, parallel_map(fit, kinds))
        if not fitted.width:
            raise _nothing_left(kinds[0])
        return fitted

    @classmethod
    def restore(cls, state: State, given: Sequence[Features] = ()) -> FeatureSet:
        """`given` are the kinds that the user chose, which need not be in any plugin."""
        own = {kind.name: kind for kind in given}
        kinds = [
            replace(own.get(each["name"]) or features_named(each["name"]), **each["options"])
            for each in state["kinds"]
        ]
        return cls(kinds, [each["state"] for each in state["kinds"]])

    def state(self) -> State:
        pairs = zip(self.kinds, self.states, strict=True)
        return {"kinds": [{"name": k.name, "options": _options(k), "state": s} for k, s in pairs]}

    @cached_property
    def widths(self) -> list[int]:
        """How many columns each kind has."""
        pairs = zip(self.kinds, self.states, strict=True)
        return [kind.width(state) for kind, state in pairs]

    @property
    def width(self) -> int:
        return sum(self.widths)

    @cached_property
    def families(self) -> Matrix:
        """For each column, the number of its kind."""
        return np.repeat(np.arange(len(self.kinds)), self.widths)

    @cached_property
    def labels(self) -> list[str]:
        """Each column's name within its kind."""
        pairs = zip(self.kinds, self.states, strict=True)
        return [name for kind, state in pairs for name in kind.names(state)]

    @cached_property
    def names(self) -> list[str]:
        """`labels`, each different: one that an earlier kind has too is led by its own kind."""
        names: dict[str, None] = {}
        for family, label in zip(self.families.tolist(), self.labels, strict=True):
            name = label
            while name in names:
                name = f"{self.kinds[family].name}:{name}"
            names[name] = None
        return list(names)

    def commonest(self, words: int) -> Matrix | None:
        """Whether each column is among the first `words` of its kind; None if fewer were fitted.

        A kind that is no list of counts keeps the share of its columns that the first kind does.
        """
        first = self.kinds[0]
        if not first.counted or any((kind.words or 0) < words for kind in self.kinds):
            return None
        share = words / max(self.widths[0], 1)
        pairs = zip(self.kinds, self.widths, strict=True)
        return np.hstack([np.arange(n) < (words if k.counted else share * n) for k, n in pairs])

    def tables(self, texts: Corpus) -> list[FeatureTable]:
        """A table for each kind."""
        pairs = list(zip(self.kinds, self.states, strict=True))
        # Long texts are shared out within each kind.
        if len(texts.words.batches) > 1:
            return [_count(texts, pair) for pair in pairs]
        return parallel_map(partial(_count, texts), pairs)

    def counts(self, texts: Corpus, out: Matrix | None = None) -> Matrix:
        """All the counts in one float32 array, which is `out` if that is given as zeros."""
        counts = np.zeros((len(texts), self.width), np.float32) if out is None else out
        start = 0
        for table in self.tables(texts):
            table.dense(counts[:, start : (start := start + table.width)])
        return counts

    def frequencies(self, texts: Corpus) -> Matrix:
        """All the counts, each as a share of its own kind's total in the text."""
        shares = [table.frequencies() for table in self.tables(texts)]
        return shares[0] if len(shares) == 1 else np.hstack(shares)

    def locate(self, texts: Corpus, wanted: Sequence[tuple[int, int]]) -> list[Matrix]:
        """For each text and column, the pieces at which it occurs. Keep a text's together."""
        found: dict[int, Matrix] = {}
        families = self.families[[column for _, column in wanted]]
        for family in np.unique(families).tolist():
            places, first = np.flatnonzero(families == family).tolist(), sum(self.widths[:family])
            own = [(wanted[place][0], wanted[place][1] - first) for place in places]
            located = self.kinds[family].locate(self.states[family], texts, own)
            found.update(zip(places, located, strict=True))
        return [found[place] for place in range(len(wanted))]


def _count(texts: Corpus, task: tuple[Features, State]) -> FeatureTable:
    return task[0].count(task[1], texts)


def _options(kind: Features) -> Mapping[str, Any]:
    values = {each.name: getattr(kind, each.name) for each in parameters(type(kind))}
    return {name: plain(value) for name, value in values.items() if not hasattr(value, "kind")}


def _nothing_left(kind: Features) -> TextcodeError:
    if kind.culling:
        return TextcodeError(
            f"No {kind.noun} occurs in {kind.culling:g}% of the texts", "Lower --culling."
        )
    if (kind.start_at or 1) > 1:
        return TextcodeError(
            f"The texts have fewer than {kind.start_at:,} different features", "Lower --start-at."
        )
    return TextcodeError(
        f"The texts have no {kind.noun} to count", "Give longer texts, or choose other features."
    )
