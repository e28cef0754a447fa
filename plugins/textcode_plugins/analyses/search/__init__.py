"""The `search` command."""

from dataclasses import dataclass
from typing import Annotated

from textcode.plugin import Analysis, Argument, Corpus, Model, Option, Result, UsageError


@dataclass(frozen=True)
class Search(Analysis):
    """Which passages are about this?

    Ranks passages by the words that they share with a query in any inflection, by related words,
    and by the passages around them. In an excerpt, [brackets] mark the query's words and {braces}
    related ones. The first search builds an index, which is cached.
    """

    name = "search"
    topic = "Words and grammar"
    example = 'textcode search @sample --query "the boat crossed the river"'

    paths: Annotated[Corpus, Argument("Files, folders, globs or @corpora.", many=True)]
    query: Annotated[tuple[str, ...], Option("Words or a sentence to look for.")] = ()
    like: Annotated[Corpus | None, Option("Find passages like this text.", metavar="FILE")] = None
    top: Annotated[int, Option("How many passages to give for each query.", min=1)] = 10
    words: Annotated[
        int, Option("Passages are whole paragraphs, of half to twice this many words.", min=2)
    ] = 200
    model: Annotated[
        Model | None,
        Option("Relate words by the codes of elman, or of a saved model.", defaults_only=True),
    ] = None

    def run(self) -> Result:
        from textcode_plugins.analyses.search.searching import search

        queries = [(query, query) for query in self.query]
        queries += [(text.name, text.string()) for text in self.like or ()]
        if not queries:
            raise UsageError("There is nothing to search for", "Give --query WORDS or --like FILE.")
        return search(self.paths, queries, self.top, self.words, self.model)
