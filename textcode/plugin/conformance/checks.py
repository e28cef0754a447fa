"""What each kind of component must do."""

from __future__ import annotations

import io
import json
from collections.abc import Callable, Mapping
from contextlib import redirect_stdout
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np

from textcode.api import load_corpus, run_analysis
from textcode.binding import takes_texts
from textcode.corpus.corpus import Corpus
from textcode.execution import one_blas_thread
from textcode.plugin.analysis import Analysis
from textcode.plugin.classifier import Classifier
from textcode.plugin.conformance.promises import (
    answered_or_refused,
    repeatable,
    require,
    state_key,
    stored,
)
from textcode.plugin.features import Features
from textcode.plugin.measure import Matrix, Measure, ProfileMeasure
from textcode.plugin.model import HasVectors, Model, Predicts, Trained, load_model
from textcode.plugin.options import REQUIRED, parameters
from textcode.plugin.reader import Document, Reader
from textcode.plugin.tokenizer import Tokenizer
from textcode.registry import declaration_fault, kind_of, registry
from textcode.results import report
from textcode.results.data_formats import csv_chunks, json_chunks
from textcode.results.result import Result
from textcode.session import Session, using
from textcode.storage.keys import digest

_WORDS = ("The", "children's", "running", "I", "1865", "naïve", "l'été", "Straße", "λόγος", "說")
# Profiles may be float32, and sums may be taken in any order.
_close = partial(np.allclose, rtol=1e-4, atol=1e-5)


def check(component: Any, sample: bytes | None, options: Mapping[str, Any]) -> None:
    declared: Any = component if isinstance(component, type) else type(component)
    try:
        fault = declaration_fault(declared)
        require(not fault, str(fault))
        generated = (declared.__doc__ or "").startswith(f"{declared.__name__}(")
        require(declared.summary() and not generated, "it needs a docstring, which is its help")
        if component is not declared:
            options = {**vars(component), **options}
        with (
            using(Session(use_cache=False)),
            one_blas_thread(),
            redirect_stdout(io.StringIO()) as printed,
        ):
            if issubclass(declared, Analysis):
                _analysis(declared, options)
            elif issubclass(declared, Reader):
                _reader(declared(**options), sample)
            else:
                _ON_CORPUS[kind_of(declared)](declared(**options), _sample())
        require(not printed.getvalue(), "it must not print; use caution() or progress()")
    except AssertionError as error:
        raise AssertionError(f"{declared.__name__} does not conform: {error}") from error


def _sample() -> Corpus:
    return load_corpus("@sample", no_cache=True)


def _hard_texts(corpus: Corpus) -> dict[str, Corpus]:
    return {
        what: Corpus.of([text], corpus.tokenizer)
        for what, text in [("an empty text", ""), ("a text of one unknown word", "Zyzzyva")]
    }


def _reader(reader: Reader, sample: bytes | None) -> None:
    require(
        all(each == each.lower() and each[:1] in ("", ".") for each in reader.extensions),
        'extensions must be a tuple of lower-case endings with their dots, such as (".srt",)',
    )
    if sample is None:
        raise TypeError("give a reader the bytes of a file: check_component(MyReader, sample=...)")
    name = "sample" + next(iter(reader.extensions), "")
    documents = repeatable("its documents", lambda: list(reader.read(sample, name)), repr)
    require(all(isinstance(each, Document) for each in documents), "read must give Documents")
    require(any(each.text.strip() for each in documents), "it found no text in the sample")
    names = {each.name for each in documents}
    require(len(names) == len(documents), "the documents of one file need different names")
    for document in documents:
        require("\r" not in document.text, "a document's lines must end in LF alone")
        offsets = [0, *(each.offset for each in reader.chapters(document)), len(document.text)]
        require(offsets == sorted(offsets), "chapters must be in order, and inside the text")
    damaged = {
        "an empty file": b"",
        "a binary file": bytes(range(256)),
        "a truncated file": sample[: len(sample) // 2],
    }
    for what, data in damaged.items():
        with answered_or_refused(what):
            reader.recognizes(name, data)
            list(reader.read(data, name))


def _tokenizer(tokenizer: Tokenizer, corpus: Corpus) -> None:
    for word in (*_WORDS, *corpus.words.most_frequent(500)):
        folded = tokenizer.fold(word)
        require(isinstance(folded, str), "fold must return a string")
        require(tokenizer.fold(folded) == folded, f"folding {word!r} twice must change no more")
        tokens = tokenizer.tokens(folded)
        require(not isinstance(tokens, str), "tokens must return a sequence, such as (word,)")
        require(
            all(isinstance(each, str) and each.split() == [each] for each in tokens),
            f"a token must be a string, not empty and without spaces; {word!r} gave {tokens!r}",
        )
    for counts in ({}, {"the": 2, "cat": 1}):
        require(isinstance(tokenizer.choose(counts), Tokenizer), "choose must return a tokenizer")

    def tokens_of(*strings: str) -> list[list[str]]:
        stream = Corpus.of(strings, tokenizer).tokens
        return [[stream.vocabulary[each] for each in ids] for ids in stream]

    repeatable("its tokens", lambda: tokens_of(corpus[0].string(), ""))


def _rows(what: str, of: Callable[[Corpus], Matrix], corpus: Corpus, columns: int) -> Matrix:
    """The matrix with a row for each text, in which a row depends on that text alone."""

    def checked(texts: Corpus) -> Matrix:
        matrix, shape = of(texts), (len(texts), columns)
        require(
            isinstance(matrix, np.ndarray) and matrix.shape == shape,
            f"{what} must be an array of shape {shape}, and was {np.shape(matrix)}",
        )
        require(np.isfinite(matrix).all(), f"{what} must be finite")
        return matrix

    matrix = repeatable(what, lambda: checked(corpus))
    alone = checked(Corpus.of([corpus[-1].string()], corpus.tokenizer))
    require(
        _close(alone[0], matrix[-1]),
        f"a text's {what} must not depend on the texts beside it, or on the ids of its words",
    )
    for hard, texts in _hard_texts(corpus).items():
        with answered_or_refused(hard):
            require(np.isfinite(of(texts)).all(), f"{what} of {hard} must be finite, or refused")
    return matrix


def _features(features: Features, corpus: Corpus) -> None:
    state = repeatable("its state", lambda: features.fit(corpus), state_key)
    names = features.names(stored(state))
    require(len(set(names)) == len(names) > 0, "each feature needs a name of its own")
    counts = _rows("counts", lambda texts: features.count(state, texts).dense(), corpus, len(names))
    again = features.count(stored(state), corpus)
    require(_close(again.dense(), counts), "a saved state must give the same counts")
    require(np.shape(again.lengths) == (len(corpus),), "each text needs one length")
    require(not features.counted or counts.min() >= 0, "set counted = False for negative values")
    (pieces,) = features.locate(state, corpus, [(0, int(counts[0].argmax()))])
    require(all(0 <= each < len(corpus[0].ids) for each in pieces), "locate must give pieces")


def _measure(measure: Measure, corpus: Corpus) -> None:
    matrix = _rows("distances", lambda texts: measure.distances(texts, corpus), corpus, len(corpus))
    require(_close(matrix, matrix.T), "distances must be symmetric")
    require(_close(matrix.diagonal(), 0), "a text's distance from itself must be 0")
    require(matrix.min() > -1e-5, "distances must not be negative")
    require(matrix.max() > 0, "different texts must not all be at distance 0")
    if isinstance(measure, ProfileMeasure):
        state, profiles = measure.fit(corpus)
        loaded = stored(state)
        again = measure.between(loaded, measure.profiles(loaded, corpus), profiles)
        require(_close(again, matrix), "a saved state must give the same distances")


def _classifier(classifier: Classifier, corpus: Corpus) -> None:
    state = repeatable("its state", lambda: classifier.fit(corpus), state_key)
    scores = _rows("scores", partial(classifier.scores, state), corpus, len(corpus.authors))
    again = classifier.scores(stored(state), corpus)
    require(_close(again, scores), "a saved state must give the same scores")
    right = [
        corpus.authors[row.argmax()] == t.author for row, t in zip(scores, corpus, strict=True)
    ]
    require(np.mean(right) > 0.5, "the author of a known text should usually score highest")


def _model(model: Model, corpus: Corpus) -> None:
    state = repeatable("its state", lambda: model.train(corpus), state_key)
    trained = model.adopt(state, corpus)
    loaded = model.adopt(stored(state), corpus)
    if type(model) in registry().plugins:  # A file names its model, which must then be found.
        with TemporaryDirectory() as folder:
            trained.save(Path(folder, "model.npz"))
            loaded = load_model(Path(folder, "model.npz"))
    require(_behaviour(loaded) == _behaviour(trained), "saving and loading must change nothing")
    for what, texts in _hard_texts(corpus).items():
        with answered_or_refused(f"training on {what}"):
            model.restore(model.train(texts))


def _behaviour(trained: Trained) -> str:
    seen: list[Any] = [_rendered(trained.describe())]
    if isinstance(trained, HasVectors):
        vectors = trained.vectors()
        sizes = {len(set(vectors.items)), len(vectors.matrix), len(vectors.counts)}
        require(sizes == {len(vectors.items)}, "each distinct item needs one vector and one count")
        require(np.isfinite(vectors.matrix).all(), "vectors must be finite")
        seen += [list(vectors.items), vectors.matrix]
    if isinstance(trained, Predicts):
        predictions = list(trained.predict("he said"))
        shares = [share for _, share in predictions]
        require(shares == sorted(shares, reverse=True), "predictions must come likeliest first")
        require(0 <= sum(shares) < 1.001, "probabilities must not add up to more than 1")
        seen.append(predictions)
    return digest(seen)


def _analysis(analysis: type[Analysis], options: Mapping[str, Any]) -> None:
    needed = [each.name for each in parameters(analysis) if each.default is REQUIRED]
    texts = [
        each.name for each in parameters(analysis) if takes_texts(each) and each.name in needed
    ]

    def run(given: Mapping[str, Any], jobs: int = 1) -> Result:
        return run_analysis(analysis, {"no_cache": True, "jobs": jobs, **given})

    given = {**dict.fromkeys(texts, "@sample"), **options}
    result = run(given)
    require(result.answer.strip(), "its result needs an answer, in one sentence")
    require(
        _rendered(result) == _rendered(run(given, jobs=2)),
        "its result must be the same on every run and for any --jobs; take randomness from seed()",
    )
    for shown in result.show:
        known = shown in result.tables or shown.removeprefix("chart:") in result.charts
        require(known, f"show names {shown!r}, which is neither a table nor a chart")
    require(report.render(result) and list(csv_chunks(result)), "its result must be printable")
    for name in texts:
        with answered_or_refused("a single text of one word"):
            _rendered(run({**given, name: {"tiny": "Zyzzyva"}}))


def _rendered(result: Result) -> Any:
    return json.loads("".join(json_chunks(result)))


_ON_CORPUS: dict[str, Callable[[Any, Corpus], None]] = {
    "tokenizer": _tokenizer,
    "features": _features,
    "measure": _measure,
    "classifier": _classifier,
    "model": _model,
}
