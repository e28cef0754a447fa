"""From a corpus to a trained model's state, and to its scores."""

from __future__ import annotations

from dataclasses import replace
from typing import Any

import numpy as np

from textcode.plugin import Corpus, State, TextcodeError, caution, listed, seed

from .lexicon import Lexicon
from .network import Network, Shape
from .ngrams import BLANK, Floats, Integers, Ngrams, hold_out, sentence_numbers
from .optimizers import DCP, BackPropagation
from .scoring import Predictor, score
from .sentences import (
    Sentences,
    is_tagged,
    pieces_of,
    plain_streams,
    plain_words,
    read_plain,
    read_tagged,
    with_blank,
)
from .settings import Settings
from .statistical import Counts, KneserNey
from .training import hidden_units, train_by_adam, train_by_descent
from .word_classes import WordPairs, induce_classes

TEST_SHARE = 0.1
UNKNOWN_SHARE = 0.3
LEAST_SENTENCES, LEAST_WORDS = 10, 100
PAPER_HIDDEN = 16


def read(model: Settings, corpus: Corpus, holding_out: bool = False) -> Sentences:
    tagged = model.classes is None and is_tagged(corpus)
    sentences = (
        read_tagged(corpus).sample(model.max_words)
        if tagged
        else read_plain(corpus, model.max_words)
    )
    # The paper's optimizers need no sentences to validate on, and it trains on just one.
    if holding_out or model.method == "adam" or not tagged:
        require_enough(sentences.count, sentences.length)
    return sentences


def require_enough(sentences: int, words: int) -> None:
    if sentences < LEAST_SENTENCES or words < LEAST_WORDS:
        raise TextcodeError(
            f"Too little text for NETgram, which needs {LEAST_SENTENCES} sentences and "
            f"{LEAST_WORDS} words and got {sentences:,} and {words:,}",
            "Give more; a thousand sentences are enough for good results.",
        )


def learn(model: Settings, sentences: Sentences) -> State:
    lexicon, stream = categorize(sentences, model.classes)
    adam = model.method == "adam"
    sized = adam and model.preset != "paper"
    hidden = model.hidden or (hidden_units(sentences.length) if sized else PAPER_HIDDEN)
    outputs: Any = "softmax" if adam else "sigmoid"
    shape = Shape(len(lexicon.names), hidden, model.order, model.architecture, outputs)
    rng = np.random.default_rng(seed())
    if adam:
        stages = list(train_by_adam(stream, shape, rng, model.epochs))
    else:
        stages = list(train_by_descent(stream, shape, _descent(model), rng, model.epochs))
    return {
        "lexicon": lexicon.state(),
        "tagged": sentences.tags is not None,
        "sampled_from": sentences.sampled_from,
        "shape": {name: getattr(shape, name) for name in shape.__dataclass_fields__},
        "weights": stages[-1].network.vector,
        "features": micro_features(stages[0].network, Ngrams.of(stream, 2, shape.categories)),
        "optimizer": model.method,
        "epochs": [stage.epochs for stage in stages],
        "scores": [],
    }


def _descent(model: Settings) -> BackPropagation:
    optimizer = DCP if model.method == "dcp" else BackPropagation()
    momenta = optimizer.momenta if model.momentum is None else (model.momentum,)
    return replace(optimizer, step=model.step or optimizer.step, momenta=momenta)


def micro_features(bigram: Network, ngrams: Ngrams) -> dict[str, Floats]:
    """MF1 when each category is the input, and the mean of MF2 when it is the one to come.

    A category that was never in that place has a vector of zeros.
    """
    activity = bigram.activity(ngrams.contexts)
    mf1 = np.zeros((ngrams.categories, bigram.shape.hidden), np.float32)
    mf1[ngrams.contexts[:, 0]] = activity.mf1[0][0]
    before = ngrams.dense(np.arange(len(ngrams.contexts))).T
    mf2 = before @ activity.mf2[0] / np.maximum(before.sum(1, keepdims=True), 1)
    return {"mf1": mf1, "mf2": mf2}


def categorize(sentences: Sentences, classes: int | None) -> tuple[Lexicon, Integers]:
    if sentences.tags is not None:
        return Lexicon.of(sentences.tag_names, sentences, sentences.tags), sentences.tags
    suited = int(np.clip(np.sqrt(sentences.length) / 6, 8, 64))
    count = classes or max(2, min(suited, len(sentences.words) // 2))
    stream = _word_classes(WordPairs([sentences.stream], sentences.words), count).astype(np.int16)[
        sentences.stream
    ]
    lexicon = Lexicon.of([""] * (count + 1), sentences, stream)
    names = [" ".join(lexicon.examples(category)) for category in range(1, count + 1)]
    return replace(lexicon, names=with_blank(names)), stream


def _word_classes(pairs: WordPairs, count: int) -> Integers:
    require_enough(int(pairs.counts[BLANK]), int(pairs.counts[1:].sum()))
    if (different := len(pairs.counts) - 1) < count:
        raise TextcodeError(
            f"{count:,} classes need as many different words, and the text has {different:,}",
            "Give more text, or ask for fewer.",
        )
    return induce_classes(pairs, count)


def classify_words(corpus: Corpus, count: int) -> State:
    """Word classes. Tags play no part in them, and only say how good they are."""
    tagged = read_tagged(corpus) if is_tagged(corpus) else None
    if tagged is None:
        source = pieces_of(corpus)
        words = plain_words(source)
        pairs = WordPairs(plain_streams(corpus, source.renumbering(words)), words)
        shown = source.spellings(words)
    else:
        pairs = WordPairs([tagged.stream], tagged.words)
        shown = [tagged.spellings.get(word, word) for word in tagged.words]
    classes, agreement = _word_classes(pairs, count), None
    if tagged is not None and tagged.tags is not None:
        table = np.zeros((count + 1, len(tagged.tag_names)), np.int64)
        np.add.at(table, (classes[tagged.stream], tagged.tags), 1)
        agreement = float(table[1:].max(1).sum() / tagged.length)
    return {
        "words": shown[1:],
        "counts": pairs.counts[1:],
        "classes": classes[1:],
        "agreement": agreement,
    }


def learn_and_score(model: Settings, corpus: Corpus, test: Corpus | None) -> State:
    """Train, and score all three models. Test sentences have no part even in the word classes."""
    training = read(model, corpus, holding_out=test is None)
    if test is None:
        held = hold_out(training.stream, TEST_SHARE, np.random.default_rng([seed(), 1]))
        training, testing = training.only(~held), training.only(held)
    elif training.tags is None:
        testing = read_plain(test, model.max_words)
    else:
        testing = _with_known_tags(read_tagged(test), list(training.tag_names))
    if test is not None and {text.origin.sha256 for text in corpus if text.is_whole} & {
        text.origin.sha256 for text in test
    }:
        caution("Some test texts are also training texts, so the test scores are too good.")
    state = learn(model, training)
    if training.tags is None:
        _doubt_unknown_words(training, testing)
    lexicon, network = (
        Lexicon(**state["lexicon"]),
        Network(Shape(**state["shape"]), state["weights"]),
    )
    tables = {
        data: Ngrams.of(_categories(sentences, lexicon), model.order, len(lexicon.names))
        for data, sentences in (("train", training), ("test", testing))
    }
    models: dict[str, Predictor] = {
        "netgram": network,
        "counts": Counts(tables["train"]),
        "kneser-ney": KneserNey(tables["train"]),
    }
    state["scores"] = [
        {
            "model": name,
            "data": data,
            "parameters": each.parameters,
            "distinct_parameters": each.distinct_parameters,
            **score(each, ngrams)._asdict(),
        }
        for data, ngrams in tables.items()
        for name, each in models.items()
    ]
    state["test"] = {"sentences": testing.count, "words": testing.length, "held_out": test is None}
    return state


def _doubt_unknown_words(training: Sentences, testing: Sentences) -> None:
    unknown = set(testing.words).difference(training.words)
    share = np.array([word in unknown for word in testing.words])[testing.stream].mean()
    if share > UNKNOWN_SHARE:
        caution(
            f"{share:.0%} of the test words are new to the model. Their classes are guessed from "
            "the spelling, so the test scores say little."
        )


def _categories(sentences: Sentences, lexicon: Lexicon) -> Integers:
    if sentences.tags is not None:
        return sentences.tags
    return np.concatenate([[BLANK], lexicon.categories(sentences.words[1:])])[sentences.stream]


def _with_known_tags(test: Sentences, names: list[str]) -> Sentences:
    """Test sentences under the training tags, less those that have a tag outside them."""
    assert test.tags is not None
    numbers = [BLANK, *(names.index(tag) if tag in names else -1 for tag in test.tag_names[1:])]
    tags, sentences = np.array(numbers)[test.tags], sentence_numbers(test.stream)
    lost = np.unique(sentences[tags < 0])
    unknown = listed([test.tag_names[tag] for tag in np.unique(test.tags[tags < 0])])
    if 2 * len(lost) > test.count:
        raise TextcodeError(
            f"The test texts have tags that the training texts lack: {unknown}",
            "Give both in one tag set, or use --classes to do without tags.",
        )
    if len(lost):
        caution(
            f"{len(lost):,} of {test.count:,} test sentences were left out, for tags that the "
            f"training texts lack: {unknown}."
        )
    return replace(test, tags=tags, tag_names=names).only(~np.isin(sentences, lost))
