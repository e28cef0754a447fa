"""The built-in analyses, in the order that `textcode --help` lists them."""

from textcode.plugin import Component, hookimpl
from textcode_plugins.analyses.breaks import Breaks
from textcode_plugins.analyses.cache import Cache
from textcode_plugins.analyses.check import Check
from textcode_plugins.analyses.cluster import Cluster
from textcode_plugins.analyses.compare import Compare
from textcode_plugins.analyses.concordance import Concordance
from textcode_plugins.analyses.contrast import Contrast
from textcode_plugins.analyses.corpora import Corpora
from textcode_plugins.analyses.describe import Describe
from textcode_plugins.analyses.export import Export
from textcode_plugins.analyses.frequencies import Frequencies
from textcode_plugins.analyses.info import Info
from textcode_plugins.analyses.neighbors import Neighbors
from textcode_plugins.analyses.plugins import Plugins
from textcode_plugins.analyses.predict import Predict
from textcode_plugins.analyses.search import Search
from textcode_plugins.analyses.tokenize import Tokenize
from textcode_plugins.analyses.train import Train


@hookimpl
def textcode_components() -> list[type[Component]]:
    return [
        Compare,
        Contrast,
        Breaks,
        Frequencies,
        Describe,
        Concordance,
        Neighbors,
        Search,
        Cluster,
        Predict,
        Check,
        Tokenize,
        Train,
        Info,
        Export,
        Corpora,
        Plugins,
        Cache,
    ]
