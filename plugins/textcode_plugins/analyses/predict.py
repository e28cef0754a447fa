"""The `predict` command."""

from dataclasses import dataclass
from typing import Annotated

from textcode.plugin import (
    Analysis,
    Argument,
    Bars,
    HasVectors,
    Model,
    Option,
    Predicts,
    Result,
    Source,
    Table,
    TextcodeError,
    caution,
    named,
)


@dataclass(frozen=True)
class Predict(Analysis):
    """What comes next?

    A NETgram gives the likely next categories, and an Elman model the likely next words. The
    text is read as the start of a sentence. For a model of tags it may be words, tags or word/tag.
    """

    name = "predict"
    topic = "Words and grammar"
    example = (
        'textcode predict @sample "She looked at the"\n'
        'textcode predict @sample "She looked at the" --model elman'
    )

    source: Annotated[Source, Argument("A saved model, or texts to train on.")]
    text: Annotated[str, Argument("The words so far, in quotes.")]
    model: Annotated[Model, Option("What to train, if given texts.")] = named("netgram")
    top: Annotated[int, Option("How many predictions to give.", min=1)] = 10

    def run(self) -> Result:
        trained = self.source.trained(self.model)
        if not isinstance(trained, Predicts):
            raise TextcodeError(
                f"The {trained.model.name} model makes no predictions",
                "Use a model from `textcode train netgram` or `textcode train elman`.",
            )
        caution(*trained.doubts())
        items, chances = map(list, zip(*trained.predict(self.text)[: self.top], strict=True))
        notes = trained.vectors().notes if isinstance(trained, HasVectors) else {}
        descriptions = [notes.get(item) for item in items]
        columns = {"rank": range(1, len(items) + 1), "item": items, "probability": chances}
        table = Table(
            {**columns, "description": descriptions},
            show=[*columns, *["description"] * any(descriptions)],
            limit=len(items),
            formats={"probability": ".1%"},
        )
        ending = " ".join(self.text.split())
        ending = ending if len(ending) <= 40 else f"…{ending[-39:]}"
        place = f"After “{ending}”" if ending else "At the start of a sentence"
        meaning = f" ({descriptions[0]})" if descriptions[0] else ""
        kind = "the class of " if " " in items[0] else ""
        caption = f"{place}, the likeliest items by the {trained.model.name} model."
        chart = Bars("What comes next", items, chances, value_label="probability", caption=caption)
        return Result(
            f"{place} the likeliest is {kind}“{items[0]}”{meaning}, at {chances[0]:.0%}.",
            {"model": trained.model.name, "text": self.text},
            {"predictions": table},
            {"predictions": chart},
            method=f"Probabilities are the {trained.model.name} model's, given the text.",
        )
