"""The `frequencies` command."""

from dataclasses import dataclass
from typing import Annotated

from textcode.plugin import (
    Analysis,
    Argument,
    Bars,
    ChoosesFeatures,
    Corpus,
    FeatureSet,
    Result,
    Table,
    TextcodeError,
    listed,
)

MOST_CELLS = 200_000_000
_SHOWN, _CHARTED = 6, 30


@dataclass(frozen=True)
class Frequencies(ChoosesFeatures, Analysis):
    """What is counted?

    A row for each text and a column for each feature, commonest first, in percent. Save it with
    --output FILE.csv, and give that file in place of the texts to repeat a study without them.
    """

    name = "frequencies"
    topic = "Style and authorship"
    takes_overlap = True
    example = (
        "textcode frequencies @sample --words 100 --skip-words pronouns\n"
        "textcode frequencies @sample --features characters --ngram 3"
    )

    paths: Annotated[Corpus, Argument("Files, folders, globs or @corpora.", many=True)]

    def run(self) -> Result:
        features = FeatureSet.fit(self.chosen(words=1000), self.paths)
        if len(self.paths) * features.width > MOST_CELLS:
            raise TextcodeError(
                f"{len(self.paths):,} texts by {features.width:,} features is over the limit of "
                f"{MOST_CELLS:,} cells",
                "Give fewer --words.",
            )
        names, percentages = features.names, 100 * features.frequencies(self.paths)
        heading = "text"
        while heading in names:
            heading += "_name"
        table = Table(
            {heading: self.paths.names, **dict(zip(names, percentages.T, strict=True))},
            title=f"Percentages of the commonest features; a file has all {len(names):,}",
            show=[heading, *names[:_SHOWN]],
            formats=dict.fromkeys(names, ".2f"),
            verbatim=True,
        )
        kinds = listed(list(dict.fromkeys(kind.name for kind in features.kinds)))
        chart = Bars(
            "The commonest features",
            names[:_CHARTED],
            percentages[:, :_CHARTED].mean(axis=0),
            value_label="mean percentage of a text",
            caption=f"Counted as {kinds}. Each text weighs the same, whatever its length.",
        )
        texts = "1 text" if len(self.paths) == 1 else f"{len(self.paths):,} texts"
        return Result(
            f"In {texts}, the commonest of {len(names):,} features "
            f"{'is' if len(names) == 1 else 'are'} {listed([f'“{name}”' for name in names[:3]])}.",
            {"texts": len(self.paths), "features": len(names)},
            {"frequencies": table},
            {"frequencies": chart},
            method=f"The features are {kinds}, ranked by their counts in all the texts. Each is a "
            "percentage of all the text's items of its kind, those left out of the table included.",
        )
