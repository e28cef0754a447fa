# Written by `python -m textcode.stub` from the components' declarations; do not edit.
# ruff: noqa
# fmt: off
"""Stylometry and text analysis. Every command is a function here: `textcode.compare("novels/")`."""

from collections.abc import Sequence
from os import PathLike
from typing import Literal

from textcode.errors import TextcodeError as TextcodeError, UsageError as UsageError
from textcode.plugin import Classifier, Features, Measure, Model, Reader, Tokenizer, Trained
from textcode.signatures import Texts
from textcode.estimators import AuthorClassifier as AuthorClassifier
from textcode.corpus.corpus import Corpus as Corpus
from textcode.results.result import Result as Result
from textcode.estimators import StyleFeatures as StyleFeatures
from textcode.results.table import Table as Table
from textcode.api import load_model as load_model
from textcode.api import load_plugin as load_plugin
from textcode.api import run as run

__version__: str

def load_corpus(
    texts: Texts,
    *,
    tokenizer: str | Tokenizer = "auto",
    metadata: str | PathLike[str] | None = None,
    by: str | None = None,
    split: Literal["chapters", "scenes"] | int | None = None,
    overlap: int = 0,
    keep_marks: bool | None = None,
    encoding: str | None = None,
    text_column: str | None = None,
    author_column: str | None = None,
    name_column: str | None = None,
    tag_column: Literal["upos", "xpos"] | None = None,
    seed: int = 0,
    jobs: int | None = None,
    scheduler: object = None,
    no_cache: bool = False,
    plugin: str | PathLike[str] | Sequence[str | PathLike[str]] = (),
) -> Corpus:
    """Read texts once, to give to several analyses. It takes the commands' reading options.

    Args:
        tokenizer: How words become tokens. One of: auto, english, chinese, turkish, words,
            whitespace. [default: auto]
        metadata: A table of authors, titles and other labels, by file name.
        by: Group by this label instead of by author.
        split: Cut each text into chapters, scenes, or passages of N words.
        overlap: Let neighbouring passages share N words. [default: 0]
        keep_marks: Tell words apart by Arabic and Hebrew vowels and Greek grave accents.
            [auto, english, chinese, turkish, words]
        encoding: Encoding of text files, such as cp1252 or gb18030. Detected if not given.
        text_column: In a table, the column of texts.
        author_column: In a table, the column of authors.
        name_column: In a table, the column of names.
        tag_column: The tags to take from CoNLL-U files; upos unless that column is empty.
        seed: Seed for all randomness. [default: 0]
        jobs: Threads to use; by default, one per core.
        scheduler: Spread the work over a Dask cluster.
        no_cache: Neither read nor write the cache.
        plugin: Load a one-file plugin; repeatable.

    Raises:
        TextcodeError: The input or the options allow no answer.
    """

def attribute(
    known: Texts | Trained,
    questioned: Texts,
    *,
    method: str | Classifier | Measure = "witnesses",
    absent: float = 0.33,
    split: Literal["chapters", "scenes"] | int | None = None,
    save: str | PathLike[str] | None = None,
    background: Texts | None = None,
    overlap: int = 0,
    ngram: int | None = None,
    words: int | None = None,
    start_at: int | None = None,
    culling: float | None = None,
    punctuation: bool | None = None,
    word_list: str | PathLike[str] | None = None,
    skip_words: Literal["pronouns"] | str | PathLike[str] | None = None,
    features: str | Features | Sequence[str | Features] | None = None,
    model: str | PathLike[str] | Model | Trained | None = None,
    untrained: bool | None = None,
    capitals: bool | None = None,
    min_count: int | None = None,
    within_words: bool | None = None,
    unmasked: int | None = None,
    endings: int | None = None,
    classes: int | None = None,
    updates: int | None = None,
    elman: bool | None = None,
    rounds: int | None = None,
    tokenizer: str | Tokenizer = "auto",
    metadata: str | PathLike[str] | None = None,
    by: str | None = None,
    keep_marks: bool | None = None,
    encoding: str | None = None,
    text_column: str | None = None,
    author_column: str | None = None,
    name_column: str | None = None,
    tag_column: Literal["upos", "xpos"] | None = None,
    seed: int = 0,
    jobs: int | None = None,
    scheduler: object = None,
    no_cache: bool = False,
    plugin: str | PathLike[str] | Sequence[str | PathLike[str]] = (),
) -> Result:
    """Who wrote this?

    Names the likeliest known author of each questioned text, with a calibrated probability and
    a verdict: attributed, uncertain, or none of these. Several witnesses must agree, and the text
    must resemble the author's. With --split it goes through a long text passage by passage.

    Args:
        known: Texts of known authors, or a saved attributor.
        questioned: The texts in question.
        method: A classifier, or a measure of distance. One of: witnesses, ridge, impostors,
            grammar, codes, burrows, cosine-delta, eder, argamon, minmax, simple, netgram.
            [default: witnesses]
        absent: The chance, before reading a text, that its author is none of the known.
            Give 0 if it must be one of them. [default: 0.33]
        split: Judge each chapter, scene or passage of N words of the questioned texts.
        save: Save the attributor, to give as KNOWN later.
        background: Texts by other writers of the same kind, who are no candidates.
        overlap: Let neighbouring passages share N words. [default: 0]
        ngram: Count sequences of this many words or symbols.
        words: How many of the commonest features to use; 1,000 in a Delta.
        start_at: Pass over the N − 1 most frequent features.
        culling: Use only features found in this percentage of the texts.
        punctuation: Count commas, stops and the like.
        word_list: Count only these words, one to a line.
        skip_words: Never count pronouns, or the words in a file.
        features: What to count; repeatable. One of: usage, words, characters, masked,
            classes, grammar.
        model: Take the codes from this model, a kind or a file. One of: attributor, elman,
            senses, netgram, or a saved model's file. [usage, codes]
        untrained: Leave the codes random, to see what training adds. [usage, codes]
        capitals: Tell capitals from small letters. [words, characters, masked, classes]
        min_count: Use only features that occur this often. [words, characters, masked,
            classes: 1]
        within_words: Count no sequence that spans two words. [characters]
        unmasked: How many words and marks stay readable. [masked: 150]
        endings: How many endings tell masked words apart. [masked: 12]
        classes: Induce this many word classes, ignoring tags; by default, to suit the text.
            [classes, netgram]
        updates: Updates of NETgram's weights: to suit the text. 0 trains no network.
            [grammar, netgram]
        elman: Add what the Elman networks expect to each word's context. [grammar]
        rounds: How many times to draw features and impostors. [impostors: 100]
        tokenizer: How words become tokens. One of: auto, english, chinese, turkish, words,
            whitespace. [default: auto]
        metadata: A table of authors, titles and other labels, by file name.
        by: Group by this label instead of by author.
        keep_marks: Tell words apart by Arabic and Hebrew vowels and Greek grave accents.
        encoding: Encoding of text files, such as cp1252 or gb18030. Detected if not given.
        text_column: In a table, the column of texts.
        author_column: In a table, the column of authors.
        name_column: In a table, the column of names.
        tag_column: The tags to take from CoNLL-U files; upos unless that column is empty.
        seed: Seed for all randomness. [default: 0]
        jobs: Threads to use; by default, one per core.
        scheduler: Spread the work over a Dask cluster.
        no_cache: Neither read nor write the cache.
        plugin: Load a one-file plugin; repeatable.

    Raises:
        TextcodeError: The input or the options allow no answer.
    """

def breaks(
    paths: Texts,
    *,
    ngram: int | None = None,
    words: int | None = None,
    start_at: int | None = None,
    culling: float | None = None,
    punctuation: bool | None = None,
    word_list: str | PathLike[str] | None = None,
    skip_words: Literal["pronouns"] | str | PathLike[str] | None = None,
    features: str | Features | Sequence[str | Features] = (),
    alpha: float = 0.05,
    join: bool = False,
    model: str | PathLike[str] | Model | Trained | None = None,
    untrained: bool | None = None,
    capitals: bool | None = None,
    min_count: int | None = None,
    within_words: bool | None = None,
    unmasked: int | None = None,
    endings: int | None = None,
    classes: int | None = None,
    updates: int | None = None,
    elman: bool | None = None,
    tokenizer: str | Tokenizer = "auto",
    metadata: str | PathLike[str] | None = None,
    by: str | None = None,
    split: Literal["chapters", "scenes"] | int | None = None,
    overlap: int = 0,
    keep_marks: bool | None = None,
    encoding: str | None = None,
    text_column: str | None = None,
    author_column: str | None = None,
    name_column: str | None = None,
    tag_column: Literal["upos", "xpos"] | None = None,
    seed: int = 0,
    jobs: int | None = None,
    scheduler: object = None,
    no_cache: bool = False,
    plugin: str | PathLike[str] | Sequence[str | PathLike[str]] = (),
) -> Result:
    """Where does the style change?

    Looks inside each text, by chapters where there are enough and by passages otherwise, and
    lists the changes that novels by one author seldom reach. It needs no candidate authors. A
    break may be a second hand, or only a new narrator or subject.

    Args:
        paths: Files, folders, globs or @corpora.
        ngram: Count sequences of this many words or symbols.
        words: How many of the commonest features to use; 1,000 in a Delta.
        start_at: Pass over the N − 1 most frequent features.
        culling: Use only features found in this percentage of the texts.
        punctuation: Count commas, stops and the like.
        word_list: Count only these words, one to a line.
        skip_words: Never count pronouns, or the words in a file.
        features: What to count; repeatable. One of: usage, words, characters, masked,
            classes, grammar.
        alpha: List breaks with a p-value up to this. [default: 0.05]
        join: Read the texts, in name order, as parts of one work.
        model: Take the codes from this model, a kind or a file. One of: attributor, elman,
            senses, netgram, or a saved model's file. [usage]
        untrained: Leave the codes random, to see what training adds. [usage]
        capitals: Tell capitals from small letters. [words, characters, masked, classes]
        min_count: Use only features that occur this often. [words, characters, masked,
            classes: 1]
        within_words: Count no sequence that spans two words. [characters]
        unmasked: How many words and marks stay readable. [masked: 150]
        endings: How many endings tell masked words apart. [masked: 12]
        classes: Induce this many word classes, ignoring tags; by default, to suit the text.
            [classes]
        updates: Updates of NETgram's weights: to suit the text. 0 trains no network.
            [grammar]
        elman: Add what the Elman networks expect to each word's context. [grammar]
        tokenizer: How words become tokens. One of: auto, english, chinese, turkish, words,
            whitespace. [default: auto]
        metadata: A table of authors, titles and other labels, by file name.
        by: Group by this label instead of by author.
        split: Cut each text into chapters, scenes, or passages of N words.
        overlap: Let neighbouring passages share N words. [default: 0]
        keep_marks: Tell words apart by Arabic and Hebrew vowels and Greek grave accents.
        encoding: Encoding of text files, such as cp1252 or gb18030. Detected if not given.
        text_column: In a table, the column of texts.
        author_column: In a table, the column of authors.
        name_column: In a table, the column of names.
        tag_column: The tags to take from CoNLL-U files; upos unless that column is empty.
        seed: Seed for all randomness. [default: 0]
        jobs: Threads to use; by default, one per core.
        scheduler: Spread the work over a Dask cluster.
        no_cache: Neither read nor write the cache.
        plugin: Load a one-file plugin; repeatable.

    Raises:
        TextcodeError: The input or the options allow no answer.
    """

def cache(
    *,
    clear: bool = False,
    seed: int = 0,
    jobs: int | None = None,
    scheduler: object = None,
    no_cache: bool = False,
    plugin: str | PathLike[str] | Sequence[str | PathLike[str]] = (),
) -> Result:
    """What is stored to make the next run quicker?

    TEXTCODE_CACHE moves the folder, and TEXTCODE_CACHE_MIB sets its limit.

    Args:
        clear: Delete every entry.
        seed: Seed for all randomness. [default: 0]
        jobs: Threads to use; by default, one per core.
        scheduler: Spread the work over a Dask cluster.
        no_cache: Neither read nor write the cache.
        plugin: Load a one-file plugin; repeatable.

    Raises:
        TextcodeError: The input or the options allow no answer.
    """

def check(
    corpus: Texts,
    *,
    tokenizer: str | Tokenizer = "auto",
    metadata: str | PathLike[str] | None = None,
    by: str | None = None,
    split: Literal["chapters", "scenes"] | int | None = None,
    overlap: int = 0,
    keep_marks: bool | None = None,
    encoding: str | None = None,
    text_column: str | None = None,
    author_column: str | None = None,
    name_column: str | None = None,
    tag_column: Literal["upos", "xpos"] | None = None,
    seed: int = 0,
    jobs: int | None = None,
    scheduler: object = None,
    no_cache: bool = False,
    plugin: str | PathLike[str] | Sequence[str | PathLike[str]] = (),
) -> Result:
    """Is my corpus sound?

    Lists each text with its author, length, language, encoding and chapters, and looks for empty
    and short texts, duplicates, mixed languages, garbled characters, OCR noise and faults in the
    authors' names and shares.

    Args:
        corpus: The texts to check.
        tokenizer: How words become tokens. One of: auto, english, chinese, turkish, words,
            whitespace. [default: auto]
        metadata: A table of authors, titles and other labels, by file name.
        by: Group by this label instead of by author.
        split: Cut each text into chapters, scenes, or passages of N words.
        overlap: Let neighbouring passages share N words. [default: 0]
        keep_marks: Tell words apart by Arabic and Hebrew vowels and Greek grave accents.
        encoding: Encoding of text files, such as cp1252 or gb18030. Detected if not given.
        text_column: In a table, the column of texts.
        author_column: In a table, the column of authors.
        name_column: In a table, the column of names.
        tag_column: The tags to take from CoNLL-U files; upos unless that column is empty.
        seed: Seed for all randomness. [default: 0]
        jobs: Threads to use; by default, one per core.
        scheduler: Spread the work over a Dask cluster.
        no_cache: Neither read nor write the cache.
        plugin: Load a one-file plugin; repeatable.

    Raises:
        TextcodeError: The input or the options allow no answer.
    """

def cluster(
    source: Texts | Trained,
    *,
    threshold: float | None = None,
    clusters: int | None = None,
    layer: str | None = None,
    items: int = 2000,
    model: str | PathLike[str] | Model | Trained = "netgram",
    method: str | Classifier | Measure | None = None,
    ngram: int | None = None,
    words: int | None = None,
    start_at: int | None = None,
    culling: float | None = None,
    punctuation: bool | None = None,
    word_list: str | PathLike[str] | None = None,
    skip_words: Literal["pronouns"] | str | PathLike[str] | None = None,
    features: str | Features | Sequence[str | Features] | None = None,
    untrained: bool | None = None,
    capitals: bool | None = None,
    min_count: int | None = None,
    within_words: bool | None = None,
    unmasked: int | None = None,
    endings: int | None = None,
    classes: int | None = None,
    updates: int | None = None,
    elman: bool | None = None,
    rounds: int | None = None,
    preset: Literal["default", "paper"] | None = None,
    dimensions: int | None = None,
    hidden: int | None = None,
    epochs: int | None = None,
    renew_every: int | None = None,
    learning_rate: float | None = None,
    word: str | Sequence[str] | None = None,
    senses: int | None = None,
    candidates: int | None = None,
    contexts: Literal["words", "predictions"] | None = None,
    order: int | None = None,
    architecture: Literal["model1", "model2"] | None = None,
    optimizer: Literal["adam", "dcp", "backprop"] | None = None,
    step: float | None = None,
    momentum: float | None = None,
    max_words: int | None = None,
    tokenizer: str | Tokenizer = "auto",
    metadata: str | PathLike[str] | None = None,
    by: str | None = None,
    split: Literal["chapters", "scenes"] | int | None = None,
    overlap: int = 0,
    keep_marks: bool | None = None,
    encoding: str | None = None,
    text_column: str | None = None,
    author_column: str | None = None,
    name_column: str | None = None,
    tag_column: Literal["upos", "xpos"] | None = None,
    seed: int = 0,
    jobs: int | None = None,
    scheduler: object = None,
    no_cache: bool = False,
    plugin: str | PathLike[str] | Sequence[str | PathLike[str]] = (),
) -> Result:
    """Which categories, or words, behave alike?

    Draws the tree of a model's categories or words, by the cosine of their vectors, and cuts it
    at a threshold. With --clusters, the words of the texts are sorted into that many classes;
    for a saved model or an Elman model, it is the model's vectors that are sorted.

    Args:
        source: A saved model, or texts to train on.
        threshold: The least mean cosine at which groups join; by default, to suit the tree.
        clusters: Make this many classes.
        layer: NETgram's mf1 (alike in what follows them) or mf2 (in what precedes them).
        items: Build a tree from this many of the commonest. [default: 2000]
        model: What to train, if given texts. One of: attributor, elman, senses, netgram, or
            a saved model's file. [default: netgram]
        method: A classifier, or a measure of distance. One of: witnesses, ridge, impostors,
            grammar, codes, burrows, cosine-delta, eder, argamon, minmax, simple, netgram.
            [attributor: witnesses]
        ngram: Count sequences of this many words or symbols.
        words: How many of the commonest features to use; 1,000 in a Delta.
        start_at: Pass over the N − 1 most frequent features.
        culling: Use only features found in this percentage of the texts.
        punctuation: Count commas, stops and the like.
        word_list: Count only these words, one to a line.
        skip_words: Never count pronouns, or the words in a file.
        features: What to count; repeatable. One of: usage, words, characters, masked,
            classes, grammar.
        untrained: Leave the codes random, to see what training adds. [usage, codes]
        capitals: Tell capitals from small letters. [words, characters, masked, classes]
        min_count: Use only features that occur this often. [words, characters, masked,
            classes: 1]
        within_words: Count no sequence that spans two words. [characters]
        unmasked: How many words and marks stay readable. [masked: 150]
        endings: How many endings tell masked words apart. [masked: 12]
        classes: Induce this many word classes, ignoring tags; by default, to suit the text.
            [classes, netgram]
        updates: Updates of NETgram's weights: to suit the text. 0 trains no network.
            [grammar, netgram]
        elman: Add what the Elman networks expect to each word's context. [grammar: on]
        rounds: How many times to draw features and impostors. [impostors: 100]
        preset: Whitened and two-way, or exactly as published. [elman, senses, netgram:
            default]
        dimensions: Length of a code: 16, or the paper's 15. [elman, senses]
        hidden: Hidden units: one for each dimension, two for the paper. [elman, senses,
            netgram]
        epochs: Readings of the texts in all: by default, to suit their size. [elman,
            senses, netgram]
        renew_every: Epochs in a pass: 1, or 10 for the paper; 0 never renews. [elman,
            senses]
        learning_rate: Step of back-propagation. [elman, senses: 0.1]
        word: A word to divide into senses, in place of the commonest. [senses]
        senses: How many senses a word has: by default, chosen from the data. [senses]
        candidates: How many of the commonest words to examine, if no --word is given.
            [senses: 400]
        contexts: Tell senses apart by the words around them, or by the networks'
            predictions. [senses: words]
        order: Length of an n-gram: 3 reads two words back. [netgram: 3]
        architecture: model1 chains bigram networks; model2 widens the input of one.
            [netgram: model2]
        optimizer: adam with softmax outputs; or, with sigmoids, the paper's dcp or fixed
            backprop. [netgram]
        step: Step size of backprop, or dcp's first: 0.1. [netgram]
        momentum: Momentum of backprop: 0.9. [netgram]
        max_words: Of a larger corpus, read a sample of this many words. [netgram: 1500000]
        tokenizer: How words become tokens. One of: auto, english, chinese, turkish, words,
            whitespace. [default: auto]
        metadata: A table of authors, titles and other labels, by file name.
        by: Group by this label instead of by author.
        split: Cut each text into chapters, scenes, or passages of N words.
        overlap: Let neighbouring passages share N words. [default: 0]
        keep_marks: Tell words apart by Arabic and Hebrew vowels and Greek grave accents.
        encoding: Encoding of text files, such as cp1252 or gb18030. Detected if not given.
        text_column: In a table, the column of texts.
        author_column: In a table, the column of authors.
        name_column: In a table, the column of names.
        tag_column: The tags to take from CoNLL-U files; upos unless that column is empty.
        seed: Seed for all randomness. [default: 0]
        jobs: Threads to use; by default, one per core.
        scheduler: Spread the work over a Dask cluster.
        no_cache: Neither read nor write the cache.
        plugin: Load a one-file plugin; repeatable.

    Raises:
        TextcodeError: The input or the options allow no answer.
    """

def compare(
    paths: Texts,
    *,
    against: Texts | None = None,
    measure: str | Measure = "codes",
    consensus: str | None = None,
    ngram: int | None = None,
    words: int | None = None,
    start_at: int | None = None,
    culling: float | None = None,
    punctuation: bool | None = None,
    word_list: str | PathLike[str] | None = None,
    skip_words: Literal["pronouns"] | str | PathLike[str] | None = None,
    features: str | Features | Sequence[str | Features] | None = None,
    model: str | PathLike[str] | Model | Trained | None = None,
    untrained: bool | None = None,
    capitals: bool | None = None,
    min_count: int | None = None,
    within_words: bool | None = None,
    unmasked: int | None = None,
    endings: int | None = None,
    classes: int | None = None,
    updates: int | None = None,
    elman: bool | None = None,
    tokenizer: str | Tokenizer = "auto",
    metadata: str | PathLike[str] | None = None,
    by: str | None = None,
    split: Literal["chapters", "scenes"] | int | None = None,
    overlap: int = 0,
    keep_marks: bool | None = None,
    encoding: str | None = None,
    text_column: str | None = None,
    author_column: str | None = None,
    name_column: str | None = None,
    tag_column: Literal["upos", "xpos"] | None = None,
    seed: int = 0,
    jobs: int | None = None,
    scheduler: object = None,
    no_cache: bool = False,
    plugin: str | PathLike[str] | Sequence[str | PathLike[str]] = (),
) -> Result:
    """Which texts are alike in style?

    Finds each text's nearest neighbour, and a tree of groups with the share of resamplings that
    supports each. Also gives a map, and principal components with their loadings. With --against,
    each text is ranked against those, which alone supply the statistics.

    Args:
        paths: Files, folders, globs or @corpora.
        against: Rank each text against these instead.
        measure: How to measure style. One of: codes, burrows, cosine-delta, eder, argamon,
            minmax, simple, netgram. [default: codes]
        consensus: Repeat over these lengths of the word list, for a consensus tree and
            network.
        ngram: Count sequences of this many words or symbols.
        words: How many of the commonest features to use; 1,000 in a Delta.
        start_at: Pass over the N − 1 most frequent features.
        culling: Use only features found in this percentage of the texts.
        punctuation: Count commas, stops and the like.
        word_list: Count only these words, one to a line.
        skip_words: Never count pronouns, or the words in a file.
        features: What to count; repeatable. One of: usage, words, characters, masked,
            classes, grammar.
        model: Take the codes from this model, a kind or a file. One of: attributor, elman,
            senses, netgram, or a saved model's file. [usage, codes]
        untrained: Leave the codes random, to see what training adds. [usage, codes]
        capitals: Tell capitals from small letters. [words, characters, masked, classes]
        min_count: Use only features that occur this often. [words, characters, masked,
            classes: 1]
        within_words: Count no sequence that spans two words. [characters]
        unmasked: How many words and marks stay readable. [masked: 150]
        endings: How many endings tell masked words apart. [masked: 12]
        classes: Induce this many word classes, ignoring tags; by default, to suit the text.
            [classes, netgram]
        updates: Updates of NETgram's weights: to suit the text. 0 trains no network.
            [grammar, netgram]
        elman: Add what the Elman networks expect to each word's context. [grammar]
        tokenizer: How words become tokens. One of: auto, english, chinese, turkish, words,
            whitespace. [default: auto]
        metadata: A table of authors, titles and other labels, by file name.
        by: Group by this label instead of by author.
        split: Cut each text into chapters, scenes, or passages of N words.
        overlap: Let neighbouring passages share N words. [default: 0]
        keep_marks: Tell words apart by Arabic and Hebrew vowels and Greek grave accents.
        encoding: Encoding of text files, such as cp1252 or gb18030. Detected if not given.
        text_column: In a table, the column of texts.
        author_column: In a table, the column of authors.
        name_column: In a table, the column of names.
        tag_column: The tags to take from CoNLL-U files; upos unless that column is empty.
        seed: Seed for all randomness. [default: 0]
        jobs: Threads to use; by default, one per core.
        scheduler: Spread the work over a Dask cluster.
        no_cache: Neither read nor write the cache.
        plugin: Load a one-file plugin; repeatable.

    Raises:
        TextcodeError: The input or the options allow no answer.
    """

def concordance(
    paths: Texts,
    *,
    query: str | Sequence[str],
    sort: Literal["left", "right", "match"] | None = None,
    width: int = 50,
    punctuation: bool = True,
    tokenizer: str | Tokenizer = "auto",
    metadata: str | PathLike[str] | None = None,
    by: str | None = None,
    split: Literal["chapters", "scenes"] | int | None = None,
    overlap: int = 0,
    keep_marks: bool | None = None,
    encoding: str | None = None,
    text_column: str | None = None,
    author_column: str | None = None,
    name_column: str | None = None,
    tag_column: Literal["upos", "xpos"] | None = None,
    seed: int = 0,
    jobs: int | None = None,
    scheduler: object = None,
    no_cache: bool = False,
    plugin: str | PathLike[str] | Sequence[str | PathLike[str]] = (),
) -> Result:
    """Where is this used?

    Lists every occurrence of a word, phrase or pattern in its context, in any letter case, with
    counts and rates by author. In a pattern, * stands for any letters and ? for one.

    Args:
        paths: Files, folders, globs or @corpora.
        query: A word, phrase or pattern; repeatable.
        sort: Sort by the words on one side, or those matched; by default, by text and line.
        width: Characters of context on each side. [default: 50]
        punctuation: A phrase must have the punctuation typed, and no other. [default: on]
        tokenizer: How words become tokens. One of: auto, english, chinese, turkish, words,
            whitespace. [default: auto]
        metadata: A table of authors, titles and other labels, by file name.
        by: Group by this label instead of by author.
        split: Cut each text into chapters, scenes, or passages of N words.
        overlap: Let neighbouring passages share N words. [default: 0]
        keep_marks: Tell words apart by Arabic and Hebrew vowels and Greek grave accents.
        encoding: Encoding of text files, such as cp1252 or gb18030. Detected if not given.
        text_column: In a table, the column of texts.
        author_column: In a table, the column of authors.
        name_column: In a table, the column of names.
        tag_column: The tags to take from CoNLL-U files; upos unless that column is empty.
        seed: Seed for all randomness. [default: 0]
        jobs: Threads to use; by default, one per core.
        scheduler: Spread the work over a Dask cluster.
        no_cache: Neither read nor write the cache.
        plugin: Load a one-file plugin; repeatable.

    Raises:
        TextcodeError: The input or the options allow no answer.
    """

def contrast(
    first: Texts,
    second: Texts,
    *,
    ngram: int | None = None,
    words: int | None = None,
    start_at: int | None = None,
    culling: float | None = None,
    punctuation: bool | None = None,
    word_list: str | PathLike[str] | None = None,
    skip_words: Literal["pronouns"] | str | PathLike[str] | None = None,
    features: str | Features | Sequence[str | Features] = (),
    length: int | None = None,
    threshold: float = 0.1,
    model: str | PathLike[str] | Model | Trained | None = None,
    untrained: bool | None = None,
    capitals: bool | None = None,
    min_count: int | None = None,
    within_words: bool | None = None,
    unmasked: int | None = None,
    endings: int | None = None,
    classes: int | None = None,
    updates: int | None = None,
    elman: bool | None = None,
    tokenizer: str | Tokenizer = "auto",
    metadata: str | PathLike[str] | None = None,
    by: str | None = None,
    split: Literal["chapters", "scenes"] | int | None = None,
    overlap: int = 0,
    keep_marks: bool | None = None,
    encoding: str | None = None,
    text_column: str | None = None,
    author_column: str | None = None,
    name_column: str | None = None,
    tag_column: Literal["upos", "xpos"] | None = None,
    seed: int = 0,
    jobs: int | None = None,
    scheduler: object = None,
    no_cache: bool = False,
    plugin: str | PathLike[str] | Sequence[str | PathLike[str]] = (),
) -> Result:
    """Which words set these apart?

    Craig's Zeta finds words that one set of texts uses steadily and the other avoids.
    Log-likelihood keyness finds words whose overall rates differ.

    Args:
        first: One set of texts.
        second: The set to contrast it with.
        ngram: Count sequences of this many words or symbols.
        words: How many of the commonest features to use; 1,000 in a Delta.
        start_at: Pass over the N − 1 most frequent features.
        culling: Use only features found in this percentage of the texts.
        punctuation: Count commas, stops and the like.
        word_list: Count only these words, one to a line.
        skip_words: Never count pronouns, or the words in a file.
        features: What to count; repeatable. One of: usage, words, characters, masked,
            classes, grammar.
        length: Words in each of Zeta's slices: 1,000, or fewer if the texts are short.
        threshold: List words whose Zeta is further from 0. [default: 0.1]
        model: Take the codes from this model, a kind or a file. One of: attributor, elman,
            senses, netgram, or a saved model's file. [usage]
        untrained: Leave the codes random, to see what training adds. [usage]
        capitals: Tell capitals from small letters. [words, characters, masked, classes]
        min_count: Use only features that occur this often. [words, characters, masked,
            classes: 1]
        within_words: Count no sequence that spans two words. [characters]
        unmasked: How many words and marks stay readable. [masked: 150]
        endings: How many endings tell masked words apart. [masked: 12]
        classes: Induce this many word classes, ignoring tags; by default, to suit the text.
            [classes]
        updates: Updates of NETgram's weights: to suit the text. 0 trains no network.
            [grammar]
        elman: Add what the Elman networks expect to each word's context. [grammar]
        tokenizer: How words become tokens. One of: auto, english, chinese, turkish, words,
            whitespace. [default: auto]
        metadata: A table of authors, titles and other labels, by file name.
        by: Group by this label instead of by author.
        split: Cut each text into chapters, scenes, or passages of N words.
        overlap: Let neighbouring passages share N words. [default: 0]
        keep_marks: Tell words apart by Arabic and Hebrew vowels and Greek grave accents.
        encoding: Encoding of text files, such as cp1252 or gb18030. Detected if not given.
        text_column: In a table, the column of texts.
        author_column: In a table, the column of authors.
        name_column: In a table, the column of names.
        tag_column: The tags to take from CoNLL-U files; upos unless that column is empty.
        seed: Seed for all randomness. [default: 0]
        jobs: Threads to use; by default, one per core.
        scheduler: Spread the work over a Dask cluster.
        no_cache: Neither read nor write the cache.
        plugin: Load a one-file plugin; repeatable.

    Raises:
        TextcodeError: The input or the options allow no answer.
    """

def corpora(
    *,
    seed: int = 0,
    jobs: int | None = None,
    scheduler: object = None,
    no_cache: bool = False,
    plugin: str | PathLike[str] | Sequence[str | PathLike[str]] = (),
) -> Result:
    """Which corpora can I name with @?

    Each is downloaded when it is first used. TEXTCODE_CORPORA moves the folder that keeps them,
    and TEXTCODE_MIRROR gives another address to download them from.

    Args:
        seed: Seed for all randomness. [default: 0]
        jobs: Threads to use; by default, one per core.
        scheduler: Spread the work over a Dask cluster.
        no_cache: Neither read nor write the cache.
        plugin: Load a one-file plugin; repeatable.

    Raises:
        TextcodeError: The input or the options allow no answer.
    """

def describe(
    paths: Texts,
    *,
    window: int = 100,
    tokenizer: str | Tokenizer = "auto",
    metadata: str | PathLike[str] | None = None,
    by: str | None = None,
    split: Literal["chapters", "scenes"] | int | None = None,
    overlap: int = 0,
    keep_marks: bool | None = None,
    encoding: str | None = None,
    text_column: str | None = None,
    author_column: str | None = None,
    name_column: str | None = None,
    tag_column: Literal["upos", "xpos"] | None = None,
    seed: int = 0,
    jobs: int | None = None,
    scheduler: object = None,
    no_cache: bool = False,
    plugin: str | PathLike[str] | Sequence[str | PathLike[str]] = (),
) -> Result:
    """How long are its sentences, how rich its vocabulary?

    Gives sentence length, word length and three measures of richness that do not depend on a
    text's length, by text and by author.

    Args:
        paths: Files, folders, globs or @corpora.
        window: Words in the moving window of MATTR. [default: 100]
        tokenizer: How words become tokens. One of: auto, english, chinese, turkish, words,
            whitespace. [default: auto]
        metadata: A table of authors, titles and other labels, by file name.
        by: Group by this label instead of by author.
        split: Cut each text into chapters, scenes, or passages of N words.
        overlap: Let neighbouring passages share N words. [default: 0]
        keep_marks: Tell words apart by Arabic and Hebrew vowels and Greek grave accents.
        encoding: Encoding of text files, such as cp1252 or gb18030. Detected if not given.
        text_column: In a table, the column of texts.
        author_column: In a table, the column of authors.
        name_column: In a table, the column of names.
        tag_column: The tags to take from CoNLL-U files; upos unless that column is empty.
        seed: Seed for all randomness. [default: 0]
        jobs: Threads to use; by default, one per core.
        scheduler: Spread the work over a Dask cluster.
        no_cache: Neither read nor write the cache.
        plugin: Load a one-file plugin; repeatable.

    Raises:
        TextcodeError: The input or the options allow no answer.
    """

def evaluate(
    paths: Texts,
    *,
    method: str | Classifier | Measure | Sequence[str | Classifier | Measure] = ...,
    length: int | Sequence[int] = (),
    ngram: int | None = None,
    words: int | None = None,
    start_at: int | None = None,
    culling: float | None = None,
    punctuation: bool | None = None,
    word_list: str | PathLike[str] | None = None,
    skip_words: Literal["pronouns"] | str | PathLike[str] | None = None,
    features: str | Features | Sequence[str | Features] | None = None,
    model: str | PathLike[str] | Model | Trained | None = None,
    untrained: bool | None = None,
    capitals: bool | None = None,
    min_count: int | None = None,
    within_words: bool | None = None,
    unmasked: int | None = None,
    endings: int | None = None,
    classes: int | None = None,
    updates: int | None = None,
    elman: bool | None = None,
    rounds: int | None = None,
    tokenizer: str | Tokenizer = "auto",
    metadata: str | PathLike[str] | None = None,
    by: str | None = None,
    split: Literal["chapters", "scenes"] | int | None = None,
    overlap: int = 0,
    keep_marks: bool | None = None,
    encoding: str | None = None,
    text_column: str | None = None,
    author_column: str | None = None,
    name_column: str | None = None,
    tag_column: Literal["upos", "xpos"] | None = None,
    seed: int = 0,
    jobs: int | None = None,
    scheduler: object = None,
    no_cache: bool = False,
    plugin: str | PathLike[str] | Sequence[str | PathLike[str]] = (),
) -> Result:
    """How far can I trust a method on this corpus?

    Holds out whole books in turn, attributes passages of them from the other books, and counts
    how often each method is right, whom it confuses, and whether its confidence is earned.

    Args:
        paths: Texts of known authors.
        method: A classifier or measure to test; repeatable. One of: witnesses, ridge,
            impostors, grammar, codes, burrows, cosine-delta, eder, argamon, minmax, simple,
            netgram. [default: witnesses, ridge, cosine-delta]
        length: Test passages of this many words; repeatable. By default 250, 500, 1,000 and
            5,000, as far as the texts allow.
        ngram: Count sequences of this many words or symbols.
        words: How many of the commonest features to use; 1,000 in a Delta.
        start_at: Pass over the N − 1 most frequent features.
        culling: Use only features found in this percentage of the texts.
        punctuation: Count commas, stops and the like.
        word_list: Count only these words, one to a line.
        skip_words: Never count pronouns, or the words in a file.
        features: What to count; repeatable. One of: usage, words, characters, masked,
            classes, grammar.
        model: Take the codes from this model, a kind or a file. One of: attributor, elman,
            senses, netgram, or a saved model's file. [usage, codes]
        untrained: Leave the codes random, to see what training adds. [usage, codes]
        capitals: Tell capitals from small letters. [words, characters, masked, classes]
        min_count: Use only features that occur this often. [words, characters, masked,
            classes: 1]
        within_words: Count no sequence that spans two words. [characters]
        unmasked: How many words and marks stay readable. [masked: 150]
        endings: How many endings tell masked words apart. [masked: 12]
        classes: Induce this many word classes, ignoring tags; by default, to suit the text.
            [classes, netgram]
        updates: Updates of NETgram's weights: to suit the text. 0 trains no network.
            [grammar, netgram]
        elman: Add what the Elman networks expect to each word's context. [grammar]
        rounds: How many times to draw features and impostors. [impostors: 100]
        tokenizer: How words become tokens. One of: auto, english, chinese, turkish, words,
            whitespace. [default: auto]
        metadata: A table of authors, titles and other labels, by file name.
        by: Group by this label instead of by author.
        split: Cut each text into chapters, scenes, or passages of N words.
        overlap: Let neighbouring passages share N words. [default: 0]
        keep_marks: Tell words apart by Arabic and Hebrew vowels and Greek grave accents.
        encoding: Encoding of text files, such as cp1252 or gb18030. Detected if not given.
        text_column: In a table, the column of texts.
        author_column: In a table, the column of authors.
        name_column: In a table, the column of names.
        tag_column: The tags to take from CoNLL-U files; upos unless that column is empty.
        seed: Seed for all randomness. [default: 0]
        jobs: Threads to use; by default, one per core.
        scheduler: Spread the work over a Dask cluster.
        no_cache: Neither read nor write the cache.
        plugin: Load a one-file plugin; repeatable.

    Raises:
        TextcodeError: The input or the options allow no answer.
    """

def export(
    source: Texts | Trained,
    file: str | PathLike[str],
    *,
    model: str | PathLike[str] | Model | Trained = "elman",
    method: str | Classifier | Measure | None = None,
    ngram: int | None = None,
    words: int | None = None,
    start_at: int | None = None,
    culling: float | None = None,
    punctuation: bool | None = None,
    word_list: str | PathLike[str] | None = None,
    skip_words: Literal["pronouns"] | str | PathLike[str] | None = None,
    features: str | Features | Sequence[str | Features] | None = None,
    untrained: bool | None = None,
    capitals: bool | None = None,
    min_count: int | None = None,
    within_words: bool | None = None,
    unmasked: int | None = None,
    endings: int | None = None,
    classes: int | None = None,
    updates: int | None = None,
    elman: bool | None = None,
    rounds: int | None = None,
    preset: Literal["default", "paper"] | None = None,
    dimensions: int | None = None,
    hidden: int | None = None,
    epochs: int | None = None,
    renew_every: int | None = None,
    learning_rate: float | None = None,
    word: str | Sequence[str] | None = None,
    senses: int | None = None,
    candidates: int | None = None,
    contexts: Literal["words", "predictions"] | None = None,
    order: int | None = None,
    architecture: Literal["model1", "model2"] | None = None,
    optimizer: Literal["adam", "dcp", "backprop"] | None = None,
    step: float | None = None,
    momentum: float | None = None,
    max_words: int | None = None,
    tokenizer: str | Tokenizer = "auto",
    metadata: str | PathLike[str] | None = None,
    by: str | None = None,
    split: Literal["chapters", "scenes"] | int | None = None,
    overlap: int = 0,
    keep_marks: bool | None = None,
    encoding: str | None = None,
    text_column: str | None = None,
    author_column: str | None = None,
    name_column: str | None = None,
    tag_column: Literal["upos", "xpos"] | None = None,
    seed: int = 0,
    jobs: int | None = None,
    scheduler: object = None,
    no_cache: bool = False,
    plugin: str | PathLike[str] | Sequence[str | PathLike[str]] = (),
) -> Result:
    """Write a model's codes in word2vec's text format.

    The first line gives the number of items and of dimensions. Each other line is an item and its
    code, commonest first, in UTF-8. gensim reads it with KeyedVectors.load_word2vec_format.

    Args:
        source: A saved model, or texts to train on.
        file: The file to write.
        model: What to train, if given texts. One of: attributor, elman, senses, netgram, or
            a saved model's file. [default: elman]
        method: A classifier, or a measure of distance. One of: witnesses, ridge, impostors,
            grammar, codes, burrows, cosine-delta, eder, argamon, minmax, simple, netgram.
            [attributor: witnesses]
        ngram: Count sequences of this many words or symbols.
        words: How many of the commonest features to use; 1,000 in a Delta.
        start_at: Pass over the N − 1 most frequent features.
        culling: Use only features found in this percentage of the texts.
        punctuation: Count commas, stops and the like.
        word_list: Count only these words, one to a line.
        skip_words: Never count pronouns, or the words in a file.
        features: What to count; repeatable. One of: usage, words, characters, masked,
            classes, grammar.
        untrained: Leave the codes random, to see what training adds. [usage, codes]
        capitals: Tell capitals from small letters. [words, characters, masked, classes]
        min_count: Use only features that occur this often. [words, characters, masked,
            classes: 1]
        within_words: Count no sequence that spans two words. [characters]
        unmasked: How many words and marks stay readable. [masked: 150]
        endings: How many endings tell masked words apart. [masked: 12]
        classes: Induce this many word classes, ignoring tags; by default, to suit the text.
            [classes, netgram]
        updates: Updates of NETgram's weights: to suit the text. 0 trains no network.
            [grammar, netgram]
        elman: Add what the Elman networks expect to each word's context. [grammar: on]
        rounds: How many times to draw features and impostors. [impostors: 100]
        preset: Whitened and two-way, or exactly as published. [elman, senses, netgram:
            default]
        dimensions: Length of a code: 16, or the paper's 15. [elman, senses]
        hidden: Hidden units: one for each dimension, two for the paper. [elman, senses,
            netgram]
        epochs: Readings of the texts in all: by default, to suit their size. [elman,
            senses, netgram]
        renew_every: Epochs in a pass: 1, or 10 for the paper; 0 never renews. [elman,
            senses]
        learning_rate: Step of back-propagation. [elman, senses: 0.1]
        word: A word to divide into senses, in place of the commonest. [senses]
        senses: How many senses a word has: by default, chosen from the data. [senses]
        candidates: How many of the commonest words to examine, if no --word is given.
            [senses: 400]
        contexts: Tell senses apart by the words around them, or by the networks'
            predictions. [senses: words]
        order: Length of an n-gram: 3 reads two words back. [netgram: 3]
        architecture: model1 chains bigram networks; model2 widens the input of one.
            [netgram: model2]
        optimizer: adam with softmax outputs; or, with sigmoids, the paper's dcp or fixed
            backprop. [netgram]
        step: Step size of backprop, or dcp's first: 0.1. [netgram]
        momentum: Momentum of backprop: 0.9. [netgram]
        max_words: Of a larger corpus, read a sample of this many words. [netgram: 1500000]
        tokenizer: How words become tokens. One of: auto, english, chinese, turkish, words,
            whitespace. [default: auto]
        metadata: A table of authors, titles and other labels, by file name.
        by: Group by this label instead of by author.
        split: Cut each text into chapters, scenes, or passages of N words.
        overlap: Let neighbouring passages share N words. [default: 0]
        keep_marks: Tell words apart by Arabic and Hebrew vowels and Greek grave accents.
        encoding: Encoding of text files, such as cp1252 or gb18030. Detected if not given.
        text_column: In a table, the column of texts.
        author_column: In a table, the column of authors.
        name_column: In a table, the column of names.
        tag_column: The tags to take from CoNLL-U files; upos unless that column is empty.
        seed: Seed for all randomness. [default: 0]
        jobs: Threads to use; by default, one per core.
        scheduler: Spread the work over a Dask cluster.
        no_cache: Neither read nor write the cache.
        plugin: Load a one-file plugin; repeatable.

    Raises:
        TextcodeError: The input or the options allow no answer.
    """

def frequencies(
    paths: Texts,
    *,
    ngram: int | None = None,
    words: int | None = None,
    start_at: int | None = None,
    culling: float | None = None,
    punctuation: bool | None = None,
    word_list: str | PathLike[str] | None = None,
    skip_words: Literal["pronouns"] | str | PathLike[str] | None = None,
    features: str | Features | Sequence[str | Features] = (),
    model: str | PathLike[str] | Model | Trained | None = None,
    untrained: bool | None = None,
    capitals: bool | None = None,
    min_count: int | None = None,
    within_words: bool | None = None,
    unmasked: int | None = None,
    endings: int | None = None,
    classes: int | None = None,
    updates: int | None = None,
    elman: bool | None = None,
    tokenizer: str | Tokenizer = "auto",
    metadata: str | PathLike[str] | None = None,
    by: str | None = None,
    split: Literal["chapters", "scenes"] | int | None = None,
    overlap: int = 0,
    keep_marks: bool | None = None,
    encoding: str | None = None,
    text_column: str | None = None,
    author_column: str | None = None,
    name_column: str | None = None,
    tag_column: Literal["upos", "xpos"] | None = None,
    seed: int = 0,
    jobs: int | None = None,
    scheduler: object = None,
    no_cache: bool = False,
    plugin: str | PathLike[str] | Sequence[str | PathLike[str]] = (),
) -> Result:
    """What is counted?

    A row for each text and a column for each feature, commonest first, in percent. Save it with
    --output FILE.csv, and give that file in place of the texts to repeat a study without them.

    Args:
        paths: Files, folders, globs or @corpora.
        ngram: Count sequences of this many words or symbols.
        words: How many of the commonest features to use; 1,000 in a Delta.
        start_at: Pass over the N − 1 most frequent features.
        culling: Use only features found in this percentage of the texts.
        punctuation: Count commas, stops and the like.
        word_list: Count only these words, one to a line.
        skip_words: Never count pronouns, or the words in a file.
        features: What to count; repeatable. One of: usage, words, characters, masked,
            classes, grammar.
        model: Take the codes from this model, a kind or a file. One of: attributor, elman,
            senses, netgram, or a saved model's file. [usage]
        untrained: Leave the codes random, to see what training adds. [usage]
        capitals: Tell capitals from small letters. [words, characters, masked, classes]
        min_count: Use only features that occur this often. [words, characters, masked,
            classes: 1]
        within_words: Count no sequence that spans two words. [characters]
        unmasked: How many words and marks stay readable. [masked: 150]
        endings: How many endings tell masked words apart. [masked: 12]
        classes: Induce this many word classes, ignoring tags; by default, to suit the text.
            [classes]
        updates: Updates of NETgram's weights: to suit the text. 0 trains no network.
            [grammar]
        elman: Add what the Elman networks expect to each word's context. [grammar]
        tokenizer: How words become tokens. One of: auto, english, chinese, turkish, words,
            whitespace. [default: auto]
        metadata: A table of authors, titles and other labels, by file name.
        by: Group by this label instead of by author.
        split: Cut each text into chapters, scenes, or passages of N words.
        overlap: Let neighbouring passages share N words. [default: 0]
        keep_marks: Tell words apart by Arabic and Hebrew vowels and Greek grave accents.
        encoding: Encoding of text files, such as cp1252 or gb18030. Detected if not given.
        text_column: In a table, the column of texts.
        author_column: In a table, the column of authors.
        name_column: In a table, the column of names.
        tag_column: The tags to take from CoNLL-U files; upos unless that column is empty.
        seed: Seed for all randomness. [default: 0]
        jobs: Threads to use; by default, one per core.
        scheduler: Spread the work over a Dask cluster.
        no_cache: Neither read nor write the cache.
        plugin: Load a one-file plugin; repeatable.

    Raises:
        TextcodeError: The input or the options allow no answer.
    """

def hands(
    known: Texts | Trained,
    text: Texts,
    *,
    method: str | Classifier | Measure = "witnesses",
    absent: float = 0.33,
    split: Literal["chapters", "scenes"] | int | None = None,
    overlap: int = 0,
    background: Texts | None = None,
    no_text: bool = False,
    ngram: int | None = None,
    words: int | None = None,
    start_at: int | None = None,
    culling: float | None = None,
    punctuation: bool | None = None,
    word_list: str | PathLike[str] | None = None,
    skip_words: Literal["pronouns"] | str | PathLike[str] | None = None,
    features: str | Features | Sequence[str | Features] | None = None,
    model: str | PathLike[str] | Model | Trained | None = None,
    untrained: bool | None = None,
    capitals: bool | None = None,
    min_count: int | None = None,
    within_words: bool | None = None,
    unmasked: int | None = None,
    endings: int | None = None,
    classes: int | None = None,
    updates: int | None = None,
    elman: bool | None = None,
    rounds: int | None = None,
    tokenizer: str | Tokenizer = "auto",
    metadata: str | PathLike[str] | None = None,
    by: str | None = None,
    keep_marks: bool | None = None,
    encoding: str | None = None,
    text_column: str | None = None,
    author_column: str | None = None,
    name_column: str | None = None,
    tag_column: Literal["upos", "xpos"] | None = None,
    seed: int = 0,
    jobs: int | None = None,
    scheduler: object = None,
    no_cache: bool = False,
    plugin: str | PathLike[str] | Sequence[str | PathLike[str]] = (),
) -> Result:
    """Who wrote which part?

    Divides a play, a continuation or any joint work into stretches, and gives each to a known
    author or to someone else, with a probability. A work by one hand stays whole.

    Args:
        known: Texts of known authors, or a saved attributor.
        text: The works to divide.
        method: A classifier, or a measure of distance. One of: witnesses, ridge, impostors,
            grammar, codes, burrows, cosine-delta, eder, argamon, minmax, simple, netgram.
            [default: witnesses]
        absent: The chance, before reading a work, that it is someone else's; in a joint
            work this falls mostly on the small hands. Give 0 if all must be by the known
            authors. [default: 0.33]
        split: Change hands only between chapters, scenes or passages of N words.
        overlap: Refused here, as each word has one author. [default: 0]
        background: Texts by other writers of the same kind, who are no candidates.
        no_text: Leave the text itself out of an HTML report.
        ngram: Count sequences of this many words or symbols.
        words: How many of the commonest features to use; 1,000 in a Delta.
        start_at: Pass over the N − 1 most frequent features.
        culling: Use only features found in this percentage of the texts.
        punctuation: Count commas, stops and the like.
        word_list: Count only these words, one to a line.
        skip_words: Never count pronouns, or the words in a file.
        features: What to count; repeatable. One of: usage, words, characters, masked,
            classes, grammar.
        model: Take the codes from this model, a kind or a file. One of: attributor, elman,
            senses, netgram, or a saved model's file. [usage, codes]
        untrained: Leave the codes random, to see what training adds. [usage, codes]
        capitals: Tell capitals from small letters. [words, characters, masked, classes]
        min_count: Use only features that occur this often. [words, characters, masked,
            classes: 1]
        within_words: Count no sequence that spans two words. [characters]
        unmasked: How many words and marks stay readable. [masked: 150]
        endings: How many endings tell masked words apart. [masked: 12]
        classes: Induce this many word classes, ignoring tags; by default, to suit the text.
            [classes, netgram]
        updates: Updates of NETgram's weights: to suit the text. 0 trains no network.
            [grammar, netgram]
        elman: Add what the Elman networks expect to each word's context. [grammar]
        rounds: How many times to draw features and impostors. [impostors: 100]
        tokenizer: How words become tokens. One of: auto, english, chinese, turkish, words,
            whitespace. [default: auto]
        metadata: A table of authors, titles and other labels, by file name.
        by: Group by this label instead of by author.
        keep_marks: Tell words apart by Arabic and Hebrew vowels and Greek grave accents.
        encoding: Encoding of text files, such as cp1252 or gb18030. Detected if not given.
        text_column: In a table, the column of texts.
        author_column: In a table, the column of authors.
        name_column: In a table, the column of names.
        tag_column: The tags to take from CoNLL-U files; upos unless that column is empty.
        seed: Seed for all randomness. [default: 0]
        jobs: Threads to use; by default, one per core.
        scheduler: Spread the work over a Dask cluster.
        no_cache: Neither read nor write the cache.
        plugin: Load a one-file plugin; repeatable.

    Raises:
        TextcodeError: The input or the options allow no answer.
    """

def info(
    model: Texts | Trained,
    *,
    tokenizer: str | Tokenizer = "auto",
    metadata: str | PathLike[str] | None = None,
    by: str | None = None,
    split: Literal["chapters", "scenes"] | int | None = None,
    overlap: int = 0,
    keep_marks: bool | None = None,
    encoding: str | None = None,
    text_column: str | None = None,
    author_column: str | None = None,
    name_column: str | None = None,
    tag_column: Literal["upos", "xpos"] | None = None,
    seed: int = 0,
    jobs: int | None = None,
    scheduler: object = None,
    no_cache: bool = False,
    plugin: str | PathLike[str] | Sequence[str | PathLike[str]] = (),
) -> Result:
    """What is in this model?

    Args:
        model: A saved model.
        tokenizer: How words become tokens. One of: auto, english, chinese, turkish, words,
            whitespace. [default: auto]
        metadata: A table of authors, titles and other labels, by file name.
        by: Group by this label instead of by author.
        split: Cut each text into chapters, scenes, or passages of N words.
        overlap: Let neighbouring passages share N words. [default: 0]
        keep_marks: Tell words apart by Arabic and Hebrew vowels and Greek grave accents.
        encoding: Encoding of text files, such as cp1252 or gb18030. Detected if not given.
        text_column: In a table, the column of texts.
        author_column: In a table, the column of authors.
        name_column: In a table, the column of names.
        tag_column: The tags to take from CoNLL-U files; upos unless that column is empty.
        seed: Seed for all randomness. [default: 0]
        jobs: Threads to use; by default, one per core.
        scheduler: Spread the work over a Dask cluster.
        no_cache: Neither read nor write the cache.
        plugin: Load a one-file plugin; repeatable.

    Raises:
        TextcodeError: The input or the options allow no answer.
    """

def neighbors(
    source: Texts | Trained,
    words: str | Sequence[str],
    *,
    model: str | PathLike[str] | Model | Trained = "elman",
    top: int = 10,
    min_count: int | None = None,
    method: str | Classifier | Measure | None = None,
    ngram: int | None = None,
    start_at: int | None = None,
    culling: float | None = None,
    punctuation: bool | None = None,
    word_list: str | PathLike[str] | None = None,
    skip_words: Literal["pronouns"] | str | PathLike[str] | None = None,
    features: str | Features | Sequence[str | Features] | None = None,
    untrained: bool | None = None,
    capitals: bool | None = None,
    within_words: bool | None = None,
    unmasked: int | None = None,
    endings: int | None = None,
    classes: int | None = None,
    updates: int | None = None,
    elman: bool | None = None,
    rounds: int | None = None,
    preset: Literal["default", "paper"] | None = None,
    dimensions: int | None = None,
    hidden: int | None = None,
    epochs: int | None = None,
    renew_every: int | None = None,
    learning_rate: float | None = None,
    word: str | Sequence[str] | None = None,
    senses: int | None = None,
    candidates: int | None = None,
    contexts: Literal["words", "predictions"] | None = None,
    order: int | None = None,
    architecture: Literal["model1", "model2"] | None = None,
    optimizer: Literal["adam", "dcp", "backprop"] | None = None,
    step: float | None = None,
    momentum: float | None = None,
    max_words: int | None = None,
    tokenizer: str | Tokenizer = "auto",
    metadata: str | PathLike[str] | None = None,
    by: str | None = None,
    split: Literal["chapters", "scenes"] | int | None = None,
    overlap: int = 0,
    keep_marks: bool | None = None,
    encoding: str | None = None,
    text_column: str | None = None,
    author_column: str | None = None,
    name_column: str | None = None,
    tag_column: Literal["upos", "xpos"] | None = None,
    seed: int = 0,
    jobs: int | None = None,
    scheduler: object = None,
    no_cache: bool = False,
    plugin: str | PathLike[str] | Sequence[str | PathLike[str]] = (),
) -> Result:
    """Which words are used alike?

    Lists the words whose codes have the highest cosine with each word given. A word stands for
    its root, for each of its senses in a model that has several, and for its category in a NETgram.

    Args:
        source: A saved model, or texts to train on.
        words: The words to look up.
        model: What to train, if given texts. One of: attributor, elman, senses, netgram, or
            a saved model's file. [default: elman]
        top: How many neighbours to give for each word. [default: 10]
        min_count: Leave out neighbours rarer than this: by default, to suit the word.
        method: A classifier, or a measure of distance. One of: witnesses, ridge, impostors,
            grammar, codes, burrows, cosine-delta, eder, argamon, minmax, simple, netgram.
            [attributor: witnesses]
        ngram: Count sequences of this many words or symbols.
        start_at: Pass over the N − 1 most frequent features.
        culling: Use only features found in this percentage of the texts.
        punctuation: Count commas, stops and the like.
        word_list: Count only these words, one to a line.
        skip_words: Never count pronouns, or the words in a file.
        features: What to count; repeatable. One of: usage, words, characters, masked,
            classes, grammar.
        untrained: Leave the codes random, to see what training adds. [usage, codes]
        capitals: Tell capitals from small letters. [words, characters, masked, classes]
        within_words: Count no sequence that spans two words. [characters]
        unmasked: How many words and marks stay readable. [masked: 150]
        endings: How many endings tell masked words apart. [masked: 12]
        classes: Induce this many word classes, ignoring tags; by default, to suit the text.
            [classes, netgram]
        updates: Updates of NETgram's weights: to suit the text. 0 trains no network.
            [grammar, netgram]
        elman: Add what the Elman networks expect to each word's context. [grammar: on]
        rounds: How many times to draw features and impostors. [impostors: 100]
        preset: Whitened and two-way, or exactly as published. [elman, senses, netgram:
            default]
        dimensions: Length of a code: 16, or the paper's 15. [elman, senses]
        hidden: Hidden units: one for each dimension, two for the paper. [elman, senses,
            netgram]
        epochs: Readings of the texts in all: by default, to suit their size. [elman,
            senses, netgram]
        renew_every: Epochs in a pass: 1, or 10 for the paper; 0 never renews. [elman,
            senses]
        learning_rate: Step of back-propagation. [elman, senses: 0.1]
        word: A word to divide into senses, in place of the commonest. [senses]
        senses: How many senses a word has: by default, chosen from the data. [senses]
        candidates: How many of the commonest words to examine, if no --word is given.
            [senses: 400]
        contexts: Tell senses apart by the words around them, or by the networks'
            predictions. [senses: words]
        order: Length of an n-gram: 3 reads two words back. [netgram: 3]
        architecture: model1 chains bigram networks; model2 widens the input of one.
            [netgram: model2]
        optimizer: adam with softmax outputs; or, with sigmoids, the paper's dcp or fixed
            backprop. [netgram]
        step: Step size of backprop, or dcp's first: 0.1. [netgram]
        momentum: Momentum of backprop: 0.9. [netgram]
        max_words: Of a larger corpus, read a sample of this many words. [netgram: 1500000]
        tokenizer: How words become tokens. One of: auto, english, chinese, turkish, words,
            whitespace. [default: auto]
        metadata: A table of authors, titles and other labels, by file name.
        by: Group by this label instead of by author.
        split: Cut each text into chapters, scenes, or passages of N words.
        overlap: Let neighbouring passages share N words. [default: 0]
        keep_marks: Tell words apart by Arabic and Hebrew vowels and Greek grave accents.
        encoding: Encoding of text files, such as cp1252 or gb18030. Detected if not given.
        text_column: In a table, the column of texts.
        author_column: In a table, the column of authors.
        name_column: In a table, the column of names.
        tag_column: The tags to take from CoNLL-U files; upos unless that column is empty.
        seed: Seed for all randomness. [default: 0]
        jobs: Threads to use; by default, one per core.
        scheduler: Spread the work over a Dask cluster.
        no_cache: Neither read nor write the cache.
        plugin: Load a one-file plugin; repeatable.

    Raises:
        TextcodeError: The input or the options allow no answer.
    """

def plugins(
    action: Literal["new"] | None = None,
    folder: str | PathLike[str] | None = None,
    *,
    kind: Literal["reader", "tokenizer", "features", "model", "measure", "classifier", "analysis"] | None = None,
    seed: int = 0,
    jobs: int | None = None,
    scheduler: object = None,
    no_cache: bool = False,
    plugin: str | PathLike[str] | Sequence[str | PathLike[str]] = (),
) -> Result:
    """Which readers, measures and other components are installed?

    `plugins new NAME --kind KIND` writes a plugin of your own in the folder NAME: a package with
    one working component and its test.

    Args:
        action: Write a new plugin.
        folder: The new plugin's name.
        kind: The kind to list or write: reader, tokenizer, features, model, measure,
            classifier, analysis.
        seed: Seed for all randomness. [default: 0]
        jobs: Threads to use; by default, one per core.
        scheduler: Spread the work over a Dask cluster.
        no_cache: Neither read nor write the cache.
        plugin: Load a one-file plugin; repeatable.

    Raises:
        TextcodeError: The input or the options allow no answer.
    """

def predict(
    source: Texts | Trained,
    text: str,
    *,
    model: str | PathLike[str] | Model | Trained = "netgram",
    top: int = 10,
    method: str | Classifier | Measure | None = None,
    ngram: int | None = None,
    words: int | None = None,
    start_at: int | None = None,
    culling: float | None = None,
    punctuation: bool | None = None,
    word_list: str | PathLike[str] | None = None,
    skip_words: Literal["pronouns"] | str | PathLike[str] | None = None,
    features: str | Features | Sequence[str | Features] | None = None,
    untrained: bool | None = None,
    capitals: bool | None = None,
    min_count: int | None = None,
    within_words: bool | None = None,
    unmasked: int | None = None,
    endings: int | None = None,
    classes: int | None = None,
    updates: int | None = None,
    elman: bool | None = None,
    rounds: int | None = None,
    preset: Literal["default", "paper"] | None = None,
    dimensions: int | None = None,
    hidden: int | None = None,
    epochs: int | None = None,
    renew_every: int | None = None,
    learning_rate: float | None = None,
    word: str | Sequence[str] | None = None,
    senses: int | None = None,
    candidates: int | None = None,
    contexts: Literal["words", "predictions"] | None = None,
    order: int | None = None,
    architecture: Literal["model1", "model2"] | None = None,
    optimizer: Literal["adam", "dcp", "backprop"] | None = None,
    step: float | None = None,
    momentum: float | None = None,
    max_words: int | None = None,
    tokenizer: str | Tokenizer = "auto",
    metadata: str | PathLike[str] | None = None,
    by: str | None = None,
    split: Literal["chapters", "scenes"] | int | None = None,
    overlap: int = 0,
    keep_marks: bool | None = None,
    encoding: str | None = None,
    text_column: str | None = None,
    author_column: str | None = None,
    name_column: str | None = None,
    tag_column: Literal["upos", "xpos"] | None = None,
    seed: int = 0,
    jobs: int | None = None,
    scheduler: object = None,
    no_cache: bool = False,
    plugin: str | PathLike[str] | Sequence[str | PathLike[str]] = (),
) -> Result:
    """What comes next?

    A NETgram gives the likely next categories, and an Elman model the likely next words. The
    text is read as the start of a sentence. For a model of tags it may be words, tags or word/tag.

    Args:
        source: A saved model, or texts to train on.
        text: The words so far, in quotes.
        model: What to train, if given texts. One of: attributor, elman, senses, netgram, or
            a saved model's file. [default: netgram]
        top: How many predictions to give. [default: 10]
        method: A classifier, or a measure of distance. One of: witnesses, ridge, impostors,
            grammar, codes, burrows, cosine-delta, eder, argamon, minmax, simple, netgram.
            [attributor: witnesses]
        ngram: Count sequences of this many words or symbols.
        words: How many of the commonest features to use; 1,000 in a Delta.
        start_at: Pass over the N − 1 most frequent features.
        culling: Use only features found in this percentage of the texts.
        punctuation: Count commas, stops and the like.
        word_list: Count only these words, one to a line.
        skip_words: Never count pronouns, or the words in a file.
        features: What to count; repeatable. One of: usage, words, characters, masked,
            classes, grammar.
        untrained: Leave the codes random, to see what training adds. [usage, codes]
        capitals: Tell capitals from small letters. [words, characters, masked, classes]
        min_count: Use only features that occur this often. [words, characters, masked,
            classes: 1]
        within_words: Count no sequence that spans two words. [characters]
        unmasked: How many words and marks stay readable. [masked: 150]
        endings: How many endings tell masked words apart. [masked: 12]
        classes: Induce this many word classes, ignoring tags; by default, to suit the text.
            [classes, netgram]
        updates: Updates of NETgram's weights: to suit the text. 0 trains no network.
            [grammar, netgram]
        elman: Add what the Elman networks expect to each word's context. [grammar: on]
        rounds: How many times to draw features and impostors. [impostors: 100]
        preset: Whitened and two-way, or exactly as published. [elman, senses, netgram:
            default]
        dimensions: Length of a code: 16, or the paper's 15. [elman, senses]
        hidden: Hidden units: one for each dimension, two for the paper. [elman, senses,
            netgram]
        epochs: Readings of the texts in all: by default, to suit their size. [elman,
            senses, netgram]
        renew_every: Epochs in a pass: 1, or 10 for the paper; 0 never renews. [elman,
            senses]
        learning_rate: Step of back-propagation. [elman, senses: 0.1]
        word: A word to divide into senses, in place of the commonest. [senses]
        senses: How many senses a word has: by default, chosen from the data. [senses]
        candidates: How many of the commonest words to examine, if no --word is given.
            [senses: 400]
        contexts: Tell senses apart by the words around them, or by the networks'
            predictions. [senses: words]
        order: Length of an n-gram: 3 reads two words back. [netgram: 3]
        architecture: model1 chains bigram networks; model2 widens the input of one.
            [netgram: model2]
        optimizer: adam with softmax outputs; or, with sigmoids, the paper's dcp or fixed
            backprop. [netgram]
        step: Step size of backprop, or dcp's first: 0.1. [netgram]
        momentum: Momentum of backprop: 0.9. [netgram]
        max_words: Of a larger corpus, read a sample of this many words. [netgram: 1500000]
        tokenizer: How words become tokens. One of: auto, english, chinese, turkish, words,
            whitespace. [default: auto]
        metadata: A table of authors, titles and other labels, by file name.
        by: Group by this label instead of by author.
        split: Cut each text into chapters, scenes, or passages of N words.
        overlap: Let neighbouring passages share N words. [default: 0]
        keep_marks: Tell words apart by Arabic and Hebrew vowels and Greek grave accents.
        encoding: Encoding of text files, such as cp1252 or gb18030. Detected if not given.
        text_column: In a table, the column of texts.
        author_column: In a table, the column of authors.
        name_column: In a table, the column of names.
        tag_column: The tags to take from CoNLL-U files; upos unless that column is empty.
        seed: Seed for all randomness. [default: 0]
        jobs: Threads to use; by default, one per core.
        scheduler: Spread the work over a Dask cluster.
        no_cache: Neither read nor write the cache.
        plugin: Load a one-file plugin; repeatable.

    Raises:
        TextcodeError: The input or the options allow no answer.
    """

def search(
    paths: Texts,
    *,
    query: str | Sequence[str] = (),
    like: Texts | None = None,
    top: int = 10,
    words: int = 200,
    model: str | PathLike[str] | Model | Trained | None = None,
    tokenizer: str | Tokenizer = "auto",
    metadata: str | PathLike[str] | None = None,
    by: str | None = None,
    split: Literal["chapters", "scenes"] | int | None = None,
    overlap: int = 0,
    keep_marks: bool | None = None,
    encoding: str | None = None,
    text_column: str | None = None,
    author_column: str | None = None,
    name_column: str | None = None,
    tag_column: Literal["upos", "xpos"] | None = None,
    seed: int = 0,
    jobs: int | None = None,
    scheduler: object = None,
    no_cache: bool = False,
    plugin: str | PathLike[str] | Sequence[str | PathLike[str]] = (),
) -> Result:
    """Which passages are about this?

    Ranks passages by the words that they share with a query in any inflection, by related words,
    and by the passages around them. In an excerpt, [brackets] mark the query's words and {braces}
    related ones. The first search builds an index, which is cached.

    Args:
        paths: Files, folders, globs or @corpora.
        query: Words or a sentence to look for.
        like: Find passages like this text.
        top: How many passages to give for each query. [default: 10]
        words: Passages are whole paragraphs, of half to twice this many words. [default:
            200]
        model: Relate words by the codes of elman, or of a saved model. One of: attributor,
            elman, senses, netgram, or a saved model's file.
        tokenizer: How words become tokens. One of: auto, english, chinese, turkish, words,
            whitespace. [default: auto]
        metadata: A table of authors, titles and other labels, by file name.
        by: Group by this label instead of by author.
        split: Cut each text into chapters, scenes, or passages of N words.
        overlap: Let neighbouring passages share N words. [default: 0]
        keep_marks: Tell words apart by Arabic and Hebrew vowels and Greek grave accents.
        encoding: Encoding of text files, such as cp1252 or gb18030. Detected if not given.
        text_column: In a table, the column of texts.
        author_column: In a table, the column of authors.
        name_column: In a table, the column of names.
        tag_column: The tags to take from CoNLL-U files; upos unless that column is empty.
        seed: Seed for all randomness. [default: 0]
        jobs: Threads to use; by default, one per core.
        scheduler: Spread the work over a Dask cluster.
        no_cache: Neither read nor write the cache.
        plugin: Load a one-file plugin; repeatable.

    Raises:
        TextcodeError: The input or the options allow no answer.
    """

def senses(
    paths: Texts,
    *,
    word: str | Sequence[str] = (),
    senses: int | None = None,
    model: str | PathLike[str] | Model | Trained | None = None,
    candidates: int = 400,
    top: int = 20,
    examples: int = 3,
    tokenizer: str | Tokenizer = "auto",
    metadata: str | PathLike[str] | None = None,
    by: str | None = None,
    split: Literal["chapters", "scenes"] | int | None = None,
    overlap: int = 0,
    keep_marks: bool | None = None,
    encoding: str | None = None,
    text_column: str | None = None,
    author_column: str | None = None,
    name_column: str | None = None,
    tag_column: Literal["upos", "xpos"] | None = None,
    seed: int = 0,
    jobs: int | None = None,
    scheduler: object = None,
    no_cache: bool = False,
    plugin: str | PathLike[str] | Sequence[str | PathLike[str]] = (),
) -> Result:
    """Which meanings does a word have here?

    Divides a word's occurrences into senses by their contexts, and shows each sense's share,
    neighbours and most typical lines. With no --word, finds the most polysemous words. With
    several authors or texts, shows how they differ in the senses that they use.

    Args:
        paths: Files, folders, globs or @corpora.
        word: A word to divide into senses, in place of the commonest.
        senses: How many senses a word has: by default, chosen from the data.
        model: Use a saved model's senses, or tell senses apart by elman's predictions. One
            of: attributor, elman, senses, netgram, or a saved model's file.
        candidates: How many of the commonest words to examine, if no --word is given.
            [default: 400]
        top: How many of the most polysemous words to show. [default: 20]
        examples: Concordance lines for each sense. [default: 3]
        tokenizer: How words become tokens. One of: auto, english, chinese, turkish, words,
            whitespace. [default: auto]
        metadata: A table of authors, titles and other labels, by file name.
        by: Group by this label instead of by author.
        split: Cut each text into chapters, scenes, or passages of N words.
        overlap: Let neighbouring passages share N words. [default: 0]
        keep_marks: Tell words apart by Arabic and Hebrew vowels and Greek grave accents.
        encoding: Encoding of text files, such as cp1252 or gb18030. Detected if not given.
        text_column: In a table, the column of texts.
        author_column: In a table, the column of authors.
        name_column: In a table, the column of names.
        tag_column: The tags to take from CoNLL-U files; upos unless that column is empty.
        seed: Seed for all randomness. [default: 0]
        jobs: Threads to use; by default, one per core.
        scheduler: Spread the work over a Dask cluster.
        no_cache: Neither read nor write the cache.
        plugin: Load a one-file plugin; repeatable.

    Raises:
        TextcodeError: The input or the options allow no answer.
    """

def tokenize(
    paths: Texts,
    *,
    tokenizer: str | Tokenizer = "auto",
    metadata: str | PathLike[str] | None = None,
    by: str | None = None,
    split: Literal["chapters", "scenes"] | int | None = None,
    overlap: int = 0,
    keep_marks: bool | None = None,
    encoding: str | None = None,
    text_column: str | None = None,
    author_column: str | None = None,
    name_column: str | None = None,
    tag_column: Literal["upos", "xpos"] | None = None,
    seed: int = 0,
    jobs: int | None = None,
    scheduler: object = None,
    no_cache: bool = False,
    plugin: str | PathLike[str] | Sequence[str | PathLike[str]] = (),
) -> Result:
    """What do the models see?

    Lists each word with the tokens that it becomes. A mark that ends a sentence becomes </s>.

    Args:
        paths: Files, folders, globs or @corpora.
        tokenizer: How words become tokens. One of: auto, english, chinese, turkish, words,
            whitespace. [default: auto]
        metadata: A table of authors, titles and other labels, by file name.
        by: Group by this label instead of by author.
        split: Cut each text into chapters, scenes, or passages of N words.
        overlap: Let neighbouring passages share N words. [default: 0]
        keep_marks: Tell words apart by Arabic and Hebrew vowels and Greek grave accents.
        encoding: Encoding of text files, such as cp1252 or gb18030. Detected if not given.
        text_column: In a table, the column of texts.
        author_column: In a table, the column of authors.
        name_column: In a table, the column of names.
        tag_column: The tags to take from CoNLL-U files; upos unless that column is empty.
        seed: Seed for all randomness. [default: 0]
        jobs: Threads to use; by default, one per core.
        scheduler: Spread the work over a Dask cluster.
        no_cache: Neither read nor write the cache.
        plugin: Load a one-file plugin; repeatable.

    Raises:
        TextcodeError: The input or the options allow no answer.
    """

def train(
    model: str | PathLike[str] | Model | Trained,
    paths: Texts,
    *,
    test: Texts | None = None,
    save: str | PathLike[str] | None = None,
    method: str | Classifier | Measure | None = None,
    ngram: int | None = None,
    words: int | None = None,
    start_at: int | None = None,
    culling: float | None = None,
    punctuation: bool | None = None,
    word_list: str | PathLike[str] | None = None,
    skip_words: Literal["pronouns"] | str | PathLike[str] | None = None,
    features: str | Features | Sequence[str | Features] | None = None,
    untrained: bool | None = None,
    capitals: bool | None = None,
    min_count: int | None = None,
    within_words: bool | None = None,
    unmasked: int | None = None,
    endings: int | None = None,
    classes: int | None = None,
    updates: int | None = None,
    elman: bool | None = None,
    rounds: int | None = None,
    preset: Literal["default", "paper"] | None = None,
    dimensions: int | None = None,
    hidden: int | None = None,
    epochs: int | None = None,
    renew_every: int | None = None,
    learning_rate: float | None = None,
    word: str | Sequence[str] | None = None,
    senses: int | None = None,
    candidates: int | None = None,
    contexts: Literal["words", "predictions"] | None = None,
    order: int | None = None,
    architecture: Literal["model1", "model2"] | None = None,
    optimizer: Literal["adam", "dcp", "backprop"] | None = None,
    step: float | None = None,
    momentum: float | None = None,
    max_words: int | None = None,
    tokenizer: str | Tokenizer = "auto",
    metadata: str | PathLike[str] | None = None,
    by: str | None = None,
    split: Literal["chapters", "scenes"] | int | None = None,
    overlap: int = 0,
    keep_marks: bool | None = None,
    encoding: str | None = None,
    text_column: str | None = None,
    author_column: str | None = None,
    name_column: str | None = None,
    tag_column: Literal["upos", "xpos"] | None = None,
    seed: int = 0,
    jobs: int | None = None,
    scheduler: object = None,
    no_cache: bool = False,
    plugin: str | PathLike[str] | Sequence[str | PathLike[str]] = (),
) -> Result:
    """Train a model, see how well it learns, and save it.

    Args:
        model: The model to train. One of: attributor, elman, senses, netgram.
        paths: Files, folders, globs or @corpora.
        test: Score the model on these texts.
        save: Save the model to this file.
        method: A classifier, or a measure of distance. One of: witnesses, ridge, impostors,
            grammar, codes, burrows, cosine-delta, eder, argamon, minmax, simple, netgram.
            [attributor: witnesses]
        ngram: Count sequences of this many words or symbols.
        words: How many of the commonest features to use; 1,000 in a Delta.
        start_at: Pass over the N − 1 most frequent features.
        culling: Use only features found in this percentage of the texts.
        punctuation: Count commas, stops and the like.
        word_list: Count only these words, one to a line.
        skip_words: Never count pronouns, or the words in a file.
        features: What to count; repeatable. One of: usage, words, characters, masked,
            classes, grammar.
        untrained: Leave the codes random, to see what training adds. [usage, codes]
        capitals: Tell capitals from small letters. [words, characters, masked, classes]
        min_count: Use only features that occur this often. [words, characters, masked,
            classes: 1]
        within_words: Count no sequence that spans two words. [characters]
        unmasked: How many words and marks stay readable. [masked: 150]
        endings: How many endings tell masked words apart. [masked: 12]
        classes: Induce this many word classes, ignoring tags; by default, to suit the text.
            [classes, netgram]
        updates: Updates of NETgram's weights: to suit the text. 0 trains no network.
            [grammar, netgram]
        elman: Add what the Elman networks expect to each word's context. [grammar: on]
        rounds: How many times to draw features and impostors. [impostors: 100]
        preset: Whitened and two-way, or exactly as published. [elman, senses, netgram:
            default]
        dimensions: Length of a code: 16, or the paper's 15. [elman, senses]
        hidden: Hidden units: one for each dimension, two for the paper. [elman, senses,
            netgram]
        epochs: Readings of the texts in all: by default, to suit their size. [elman,
            senses, netgram]
        renew_every: Epochs in a pass: 1, or 10 for the paper; 0 never renews. [elman,
            senses]
        learning_rate: Step of back-propagation. [elman, senses: 0.1]
        word: A word to divide into senses, in place of the commonest. [senses]
        senses: How many senses a word has: by default, chosen from the data. [senses]
        candidates: How many of the commonest words to examine, if no --word is given.
            [senses: 400]
        contexts: Tell senses apart by the words around them, or by the networks'
            predictions. [senses: words]
        order: Length of an n-gram: 3 reads two words back. [netgram: 3]
        architecture: model1 chains bigram networks; model2 widens the input of one.
            [netgram: model2]
        optimizer: adam with softmax outputs; or, with sigmoids, the paper's dcp or fixed
            backprop. [netgram]
        step: Step size of backprop, or dcp's first: 0.1. [netgram]
        momentum: Momentum of backprop: 0.9. [netgram]
        max_words: Of a larger corpus, read a sample of this many words. [netgram: 1500000]
        tokenizer: How words become tokens. One of: auto, english, chinese, turkish, words,
            whitespace. [default: auto]
        metadata: A table of authors, titles and other labels, by file name.
        by: Group by this label instead of by author.
        split: Cut each text into chapters, scenes, or passages of N words.
        overlap: Let neighbouring passages share N words. [default: 0]
        keep_marks: Tell words apart by Arabic and Hebrew vowels and Greek grave accents.
        encoding: Encoding of text files, such as cp1252 or gb18030. Detected if not given.
        text_column: In a table, the column of texts.
        author_column: In a table, the column of authors.
        name_column: In a table, the column of names.
        tag_column: The tags to take from CoNLL-U files; upos unless that column is empty.
        seed: Seed for all randomness. [default: 0]
        jobs: Threads to use; by default, one per core.
        scheduler: Spread the work over a Dask cluster.
        no_cache: Neither read nor write the cache.
        plugin: Load a one-file plugin; repeatable.

    Raises:
        TextcodeError: The input or the options allow no answer.
    """

def verify(
    known: Texts | Trained,
    questioned: Texts,
    *,
    author: str | None = None,
    method: str | Classifier | Measure = "witnesses",
    absent: float = 0.33,
    split: Literal["chapters", "scenes"] | int | None = None,
    overlap: int = 0,
    background: Texts | None = None,
    ngram: int | None = None,
    words: int | None = None,
    start_at: int | None = None,
    culling: float | None = None,
    punctuation: bool | None = None,
    word_list: str | PathLike[str] | None = None,
    skip_words: Literal["pronouns"] | str | PathLike[str] | None = None,
    features: str | Features | Sequence[str | Features] | None = None,
    model: str | PathLike[str] | Model | Trained | None = None,
    untrained: bool | None = None,
    capitals: bool | None = None,
    min_count: int | None = None,
    within_words: bool | None = None,
    unmasked: int | None = None,
    endings: int | None = None,
    classes: int | None = None,
    updates: int | None = None,
    elman: bool | None = None,
    rounds: int | None = None,
    tokenizer: str | Tokenizer = "auto",
    metadata: str | PathLike[str] | None = None,
    by: str | None = None,
    keep_marks: bool | None = None,
    encoding: str | None = None,
    text_column: str | None = None,
    author_column: str | None = None,
    name_column: str | None = None,
    tag_column: Literal["upos", "xpos"] | None = None,
    seed: int = 0,
    jobs: int | None = None,
    scheduler: object = None,
    no_cache: bool = False,
    plugin: str | PathLike[str] | Sequence[str | PathLike[str]] = (),
) -> Result:
    """Did this author write this?

    Gives a likelihood ratio: how many times likelier the text's style is if the author wrote it
    than if another writer of such texts did. Give texts by such writers as --background, or among
    the known. With no --author, every known author is tried in turn.

    Args:
        known: Texts of known authors, or a saved attributor.
        questioned: The texts in question.
        author: The author in question.
        method: A classifier, or a measure of distance. One of: witnesses, ridge, impostors,
            grammar, codes, burrows, cosine-delta, eder, argamon, minmax, simple, netgram.
            [default: witnesses]
        absent: The chance, before reading a text, that its author is none of the known.
            Give 0 if it must be one of them. [default: 0.33]
        split: Judge each chapter, scene or passage of N words of the questioned texts.
        overlap: Let neighbouring passages share N words. [default: 0]
        background: Texts by other writers of the same kind, who are no candidates.
        ngram: Count sequences of this many words or symbols.
        words: How many of the commonest features to use; 1,000 in a Delta.
        start_at: Pass over the N − 1 most frequent features.
        culling: Use only features found in this percentage of the texts.
        punctuation: Count commas, stops and the like.
        word_list: Count only these words, one to a line.
        skip_words: Never count pronouns, or the words in a file.
        features: What to count; repeatable. One of: usage, words, characters, masked,
            classes, grammar.
        model: Take the codes from this model, a kind or a file. One of: attributor, elman,
            senses, netgram, or a saved model's file. [usage, codes]
        untrained: Leave the codes random, to see what training adds. [usage, codes]
        capitals: Tell capitals from small letters. [words, characters, masked, classes]
        min_count: Use only features that occur this often. [words, characters, masked,
            classes: 1]
        within_words: Count no sequence that spans two words. [characters]
        unmasked: How many words and marks stay readable. [masked: 150]
        endings: How many endings tell masked words apart. [masked: 12]
        classes: Induce this many word classes, ignoring tags; by default, to suit the text.
            [classes, netgram]
        updates: Updates of NETgram's weights: to suit the text. 0 trains no network.
            [grammar, netgram]
        elman: Add what the Elman networks expect to each word's context. [grammar]
        rounds: How many times to draw features and impostors. [impostors: 100]
        tokenizer: How words become tokens. One of: auto, english, chinese, turkish, words,
            whitespace. [default: auto]
        metadata: A table of authors, titles and other labels, by file name.
        by: Group by this label instead of by author.
        keep_marks: Tell words apart by Arabic and Hebrew vowels and Greek grave accents.
        encoding: Encoding of text files, such as cp1252 or gb18030. Detected if not given.
        text_column: In a table, the column of texts.
        author_column: In a table, the column of authors.
        name_column: In a table, the column of names.
        tag_column: The tags to take from CoNLL-U files; upos unless that column is empty.
        seed: Seed for all randomness. [default: 0]
        jobs: Threads to use; by default, one per core.
        scheduler: Spread the work over a Dask cluster.
        no_cache: Neither read nor write the cache.
        plugin: Load a one-file plugin; repeatable.

    Raises:
        TextcodeError: The input or the options allow no answer.
    """
