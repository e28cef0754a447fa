"""The `export` command."""

import re
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

from textcode.plugin import (
    Analysis,
    Argument,
    FileFormat,
    Model,
    Option,
    Result,
    Source,
    Table,
    check_output,
    named,
    output_file,
    vectors_of,
)

WORD2VEC = FileFormat("a file of vectors", rb"\d+ \d+\r?\n\S+( -?\d[\d.e+-]*)+(\r?\n|[ e+-]*\Z)")


@dataclass(frozen=True)
class Export(Analysis):
    """Write a model's codes in word2vec's text format.

    The first line gives the number of items and of dimensions. Each other line is an item and its
    code, commonest first, in UTF-8. gensim reads it with KeyedVectors.load_word2vec_format.
    """

    name = "export"
    topic = "Texts and models"
    example = "textcode export @sample sample.vec"

    source: Annotated[Source, Argument("A saved model, or texts to train on.", metavar="MODEL")]
    file: Annotated[Path, Argument("The file to write.")]
    model: Annotated[Model, Option("What to train, if given texts.")] = named("elman")

    def run(self) -> Result:
        check_output(self.file, WORD2VEC)
        vectors = vectors_of(self.source.trained(self.model))
        count, dimensions = vectors.matrix.shape
        # Nine digits bring a float32 back exactly.
        line = "%s" + " %.9g" * dimensions + "\n"
        with output_file(self.file, WORD2VEC) as file:
            file.write(f"{count} {dimensions}\n".encode())
            for item, code in zip(vectors.items, vectors.matrix, strict=True):
                file.write((line % (re.sub(r"\s", "_", item), *code.tolist())).encode())
        summary = {"file": str(self.file), "items": count, "dimensions": dimensions}
        return Result(
            f"Wrote {count:,} codes of {dimensions} dimensions to {self.file}.",
            summary,
            {"files": Table.of_rows(list(summary), [list(summary.values())])},
            show=[],
        )
