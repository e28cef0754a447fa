"""The names that `textcode.plugin` offers."""

from textcode.corpus.archives import Archive
from textcode.corpus.catalogue import catalogue, download_folder
from textcode.corpus.columns import AUTHOR_COLUMNS, Sheet, check_width, distinct_names, label_of
from textcode.corpus.corpus import Corpus
from textcode.corpus.editions import Trait, is_word
from textcode.corpus.lexicon import Layer
from textcode.corpus.splitting import UNITS, Unit
from textcode.corpus.stream import Stream
from textcode.corpus.text import Text
from textcode.corpus.typography import fold_word
from textcode.corpus.word_spans import word_spans
from textcode.errors import TextcodeError, UsageError, listed, nearest_names
from textcode.execution import parallel_map, parallel_rounds
from textcode.methods import brown_tags
from textcode.methods.clustering import cluster_sums, nearest_centres, spherical_k_means
from textcode.methods.concordance import Line, Mark, excerpt, lines_at, lines_between, one_line
from textcode.methods.distances import cosine_distances, euclidean_distances, manhattan_distances
from textcode.methods.editions import (
    TRAITS,
    absent_traits,
    lacked_traits,
    like_with_like,
    say_left_out,
    trait_counts,
)
from textcode.methods.feature_table import FeatureTable
from textcode.methods.foreign import is_foreign, learn_language
from textcode.methods.garbling import garbled
from textcode.methods.languages import COMMON_WORDS, Languages
from textcode.methods.linear_algebra import principal_axes, truncated_svd, unit_rows, without_axes
from textcode.methods.ngrams import Ngrams
from textcode.methods.overlap import (
    Overlap,
    Shingles,
    Sketch,
    longest_repeat,
    overlaps,
    overlaps_among,
)
from textcode.methods.paragraphs import paragraph_starts
from textcode.methods.sampling import batches, consecutive_spans, equal_spans, spaced_spans
from textcode.methods.scaling import fit_z_scores, z_scores
from textcode.methods.word_weights import smooth_inverse_frequency
from textcode.plugin.analysis import Analysis
from textcode.plugin.classifier import Classifier, Clue, Fold
from textcode.plugin.component import Component, hookimpl, listed_settings
from textcode.plugin.conformance import check_component
from textcode.plugin.feature_sets import (
    ChoosesFeatures,
    FeatureSet,
    features_named,
    method_for_tables,
)
from textcode.plugin.features import Features
from textcode.plugin.measure import Matrix, Measure, ProfileMeasure
from textcode.plugin.model import (
    Abridges,
    Categorizes,
    Encodes,
    HasVectors,
    InducesClasses,
    Model,
    Predicts,
    ReadsContexts,
    SavedModel,
    Trained,
    Vectors,
    load_model,
    vectors_of,
)
from textcode.plugin.ngram_features import NgramFeatures
from textcode.plugin.options import Argument, Option, named
from textcode.plugin.reader import Chapter, Document, Omission, Reader
from textcode.plugin.source import Source
from textcode.plugin.tokenizer import SENTENCE_END, Tokenizer
from textcode.registry import API_VERSION, components, find, kind_of, registry
from textcode.results.charts import (
    SOMEONE_ELSE,
    Bars,
    Biplot,
    Chart,
    Dispersion,
    HeatMap,
    Landmark,
    Lines,
    Network,
    Scatter,
    Series,
    Stretch,
    Timeline,
    Track,
    Tree,
)
from textcode.results.result import Result
from textcode.results.shading import Shade, ShadedText
from textcode.results.table import Table
from textcode.session import asked_table, caution, progress, seed
from textcode.storage.cache import cache_entries, cache_folder, cache_limit, cached, trim_cache
from textcode.storage.files import FileFormat, check_output, output_file
from textcode.storage.model_files import MODEL_FILE
from textcode.storage.state import State

__all__ = [
    "API_VERSION",
    "AUTHOR_COLUMNS",
    "COMMON_WORDS",
    "MODEL_FILE",
    "SENTENCE_END",
    "SOMEONE_ELSE",
    "TRAITS",
    "UNITS",
    "Abridges",
    "Analysis",
    "Archive",
    "Argument",
    "Bars",
    "Biplot",
    "Categorizes",
    "Chapter",
    "Chart",
    "ChoosesFeatures",
    "Classifier",
    "Clue",
    "Component",
    "Corpus",
    "Dispersion",
    "Document",
    "Encodes",
    "FeatureSet",
    "FeatureTable",
    "Features",
    "FileFormat",
    "Fold",
    "HasVectors",
    "HeatMap",
    "InducesClasses",
    "Landmark",
    "Languages",
    "Layer",
    "Line",
    "Lines",
    "Mark",
    "Matrix",
    "Measure",
    "Model",
    "Network",
    "NgramFeatures",
    "Ngrams",
    "Omission",
    "Option",
    "Overlap",
    "Predicts",
    "ProfileMeasure",
    "Reader",
    "ReadsContexts",
    "Result",
    "SavedModel",
    "Scatter",
    "Series",
    "Shade",
    "ShadedText",
    "Sheet",
    "Shingles",
    "Sketch",
    "Source",
    "State",
    "Stream",
    "Stretch",
    "Table",
    "Text",
    "TextcodeError",
    "Timeline",
    "Tokenizer",
    "Track",
    "Trained",
    "Trait",
    "Tree",
    "Unit",
    "UsageError",
    "Vectors",
    "absent_traits",
    "asked_table",
    "batches",
    "brown_tags",
    "cache_entries",
    "cache_folder",
    "cache_limit",
    "cached",
    "catalogue",
    "caution",
    "check_component",
    "check_output",
    "check_width",
    "cluster_sums",
    "components",
    "consecutive_spans",
    "cosine_distances",
    "distinct_names",
    "download_folder",
    "equal_spans",
    "euclidean_distances",
    "excerpt",
    "features_named",
    "find",
    "fit_z_scores",
    "fold_word",
    "garbled",
    "hookimpl",
    "is_foreign",
    "is_word",
    "kind_of",
    "label_of",
    "lacked_traits",
    "learn_language",
    "like_with_like",
    "lines_at",
    "lines_between",
    "listed",
    "listed_settings",
    "load_model",
    "longest_repeat",
    "manhattan_distances",
    "method_for_tables",
    "named",
    "nearest_centres",
    "nearest_names",
    "one_line",
    "output_file",
    "overlaps",
    "overlaps_among",
    "paragraph_starts",
    "parallel_map",
    "parallel_rounds",
    "principal_axes",
    "progress",
    "registry",
    "say_left_out",
    "seed",
    "smooth_inverse_frequency",
    "spaced_spans",
    "spherical_k_means",
    "trait_counts",
    "trim_cache",
    "truncated_svd",
    "unit_rows",
    "vectors_of",
    "without_axes",
    "word_spans",
    "z_scores",
]
