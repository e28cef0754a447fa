"""textcode's measures and attribution as scikit-learn estimators."""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Annotated, Any, Self, SupportsIndex

import numpy as np
from sklearn.base import BaseEstimator, ClassifierMixin, TransformerMixin
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_consistent_length, check_is_fitted, validate_data

from textcode.api import load_corpus, running
from textcode.binding import Binding
from textcode.corpus.corpus import Corpus
from textcode.corpus.text import Text
from textcode.errors import TextcodeError, UsageError
from textcode.plugin.classifier import Classifier
from textcode.plugin.feature_sets import ChoosesFeatures
from textcode.plugin.features import Features
from textcode.plugin.measure import Matrix, Measure, ProfileMeasure
from textcode.plugin.model import Model
from textcode.plugin.options import Option, Options, parameters
from textcode.plugin.tokenizer import Tokenizer
from textcode.registry import find, load_file, registry
from textcode.session import Session

# Each is a text itself, the Path of a file that holds one, or a text of a loaded corpus.
Samples = Iterable[str | os.PathLike[str] | Text]
Kinds = str | Features | Sequence[str | Features]
File = str | os.PathLike[str]


class _InvalidError(TextcodeError, ValueError):
    """scikit-learn's users expect a ValueError."""


@dataclass(frozen=True)
class _Measuring(Options):
    measure: Annotated[Measure, Option("The measure whose profiles are the features.")]


class _OnTexts(BaseEstimator):  # type: ignore[misc]
    options: Mapping[str, Any] | None
    seed: int

    def _keep(self, arguments: Mapping[str, Any]) -> None:
        """scikit-learn wants each argument kept as it came, under its own name."""
        self.__dict__.update((name, arguments[name]) for name in self._get_param_names())

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.string, tags.input_tags.two_d_array = True, False
        return tags

    def __reduce_ex__(self, protocol: SupportsIndex) -> Any:
        """The processes of `n_jobs` need the one-file plugins that this one has loaded."""
        files = [plugin.file for plugin in registry().faults if plugin.file]
        return _with_plugins, (type(self), files), self.__getstate__()

    def _bound(self, declaration: type, **given: Any) -> Any:
        chosen = {each.name: getattr(self, each.name) for each in parameters(ChoosesFeatures)}
        return Binding(declaration, {**chosen, **(self.options or {}), **given}).bound()

    def _running(self) -> AbstractContextManager[None]:
        # A search over folds and settings would fill the cache with what is never used again.
        return running(Session(seed=self.seed, use_cache=False))


def _with_plugins(estimator: type, files: Iterable[Path]) -> Any:
    for file in filter(Path.is_file, files):
        load_file(file)
    return object.__new__(estimator)


class StyleFeatures(TransformerMixin, _OnTexts):  # type: ignore[misc]
    """Turns texts into a measure's profiles: by default, z-scores of the commonest words.

    The options that choose features are those of `compare`. `options` has any others.
    """

    def __init__(
        self,
        measure: str | ProfileMeasure = "cosine-delta",
        *,
        features: Kinds | None = None,
        ngram: int | None = None,
        words: int | None = None,
        start_at: int | None = None,
        culling: float | None = None,
        punctuation: bool | None = None,
        word_list: File | None = None,
        skip_words: File | None = None,
        options: Mapping[str, Any] | None = None,
        tokenizer: str | Tokenizer = "auto",
        seed: int = 0,
    ) -> None:
        self._keep(locals())

    def fit(self, X: Samples, y: object = None) -> Self:
        """Learn the word list and the other statistics from these texts alone."""
        self.fit_transform(X)
        return self

    def fit_transform(self, X: Samples, y: object = None) -> Matrix:
        measure = self._bound(_Measuring, measure=self.measure).measure
        if not isinstance(measure, ProfileMeasure):
            raise UsageError(f"The {measure.name} measure gives no features", "Choose another.")
        texts = _corpus(X, self.tokenizer)
        with self._running():
            self.state_, profiles = measure.fit(texts)
        self.measure_, self.tokenizer_, self.width_ = measure, texts.tokenizer, profiles.shape[1]
        return profiles

    def transform(self, X: Samples) -> Matrix:
        """A row of features for each text."""
        check_is_fitted(self)
        with self._running():
            return self.measure_.profiles(self.state_, _corpus(X, self.tokenizer_))

    def get_feature_names_out(self, input_features: object = None) -> Matrix:
        """Each column's word or other feature; numbered names if the measure cannot say."""
        check_is_fitted(self)
        words = self.measure_.feature_names(self.state_) or self.state_.get("words")
        if not isinstance(words, Sequence) or len(words) != self.width_:
            words = [f"{self.measure_.name}{number}" for number in range(self.width_)]
        return np.array(list(words), object)


class AuthorClassifier(ClassifierMixin, _OnTexts):  # type: ignore[misc]
    """`textcode attribute` for texts whose author is one of the known.

    `method` is a classifier or a measure, by default that of `attribute`; the options that choose
    features are that command's too, and `options` has any others of the method.
    """

    def __init__(
        self,
        method: str | Classifier | ProfileMeasure | None = None,
        *,
        features: Kinds | None = None,
        ngram: int | None = None,
        words: int | None = None,
        start_at: int | None = None,
        culling: float | None = None,
        punctuation: bool | None = None,
        word_list: File | None = None,
        skip_words: File | None = None,
        options: Mapping[str, Any] | None = None,
        tokenizer: str | Tokenizer = "auto",
        seed: int = 0,
    ) -> None:
        self._keep(locals())

    def fit(self, X: Samples, y: Any) -> Self:
        """Learn the author `y[i]` of each text, and calibrate on held-out texts."""
        model = self._bound(find((Model,), "attributor"), method=self.method)
        y = self._authors(y)
        texts, classes = _corpus(X, self.tokenizer), np.unique(y)
        check_consistent_length(texts.texts, y)
        labelled = zip(texts, y, strict=True)
        known = texts.with_texts(replace(text, author=str(label)) for text, label in labelled)
        with self._running():
            self.attributor_ = model.fitted(known)
        self.classes_ = classes
        # Authors are sorted as strings, in which 10 comes before 2.
        self.columns_ = [known.authors.index(str(label)) for label in classes]
        return self

    def _authors(self, y: Any) -> Matrix:
        # As an array of strings, a missing value would become an author called "nan".
        for number, label in enumerate(() if y is None else np.ravel(np.asarray(y, object))):
            if label is None or str(label) in ("", "<NA>") or label != label:
                raise _InvalidError(f"y[{number}] is {label!r}, and no author", "Remove that text.")
        authors: Matrix = validate_data(self, y=y)
        check_classification_targets(authors)
        if len(np.unique(authors)) < 2:
            raise _InvalidError("y has only one class", "Give at least two authors.")
        return authors

    def predict(self, X: Samples) -> Matrix:
        """The best candidate for each text."""
        columns = self.predict_proba(X).argmax(axis=1)
        best: Matrix = self.classes_[columns]
        return best

    def predict_proba(self, X: Samples) -> Matrix:
        """Calibrated probabilities, in the order of `classes_`."""
        check_is_fitted(self)
        with self._running():
            texts = _corpus(X, self.attributor_.tokenizer)
            probabilities: Matrix = self.attributor_.probabilities(texts)[:, self.columns_]
        return probabilities


def _corpus(samples: Samples, tokenizer: str | Tokenizer) -> Corpus:
    """The samples in the order given, each read as the same text in a file would be."""
    if isinstance(samples, str | Mapping) or getattr(samples, "ndim", 1) != 1:
        raise UsageError("X must be a list of texts", "Give a list, or one column of a table.")
    named = {f"X[{number}]": each for number, each in enumerate(samples)}
    strings = {name: _string(each) for name, each in named.items()}
    corpus = load_corpus(strings, tokenizer=tokenizer, no_cache=True)
    texts = {text.name: text for text in corpus}
    if missing := [name for name in named if name not in texts]:
        raise _InvalidError(f"{missing[0]} holds no readable text", "Remove it from X and y.")
    # Passages keep their book, so that calibration holds them out together.
    return corpus.with_texts(
        replace(texts[name], book=each.book) if isinstance(each, Text) else texts[name]
        for name, each in named.items()
    )


def _string(sample: str | os.PathLike[str] | Text) -> str:
    if isinstance(sample, os.PathLike):
        return "\n\n".join(text.string() for text in load_corpus(sample, no_cache=True))
    return sample.string() if isinstance(sample, Text) else sample
