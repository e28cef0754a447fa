"""Find senses in the texts, or take them from a saved model."""

from collections.abc import Sequence
from pathlib import Path

from textcode.plugin import Corpus, TextcodeError, UsageError, caution, listed, load_model
from textcode_plugins.models.elman.senses.asking import roots_of, words_to_divide
from textcode_plugins.models.elman.senses.running_text import RunningText
from textcode_plugins.models.elman.senses.tagging import SenseTagger
from textcode_plugins.models.elman.senses.trained import SenseCodes


def find_senses(
    corpus: Corpus, typed: Sequence[str], senses: int | None, model: Path | None, candidates: int
) -> tuple[SenseTagger, list[str]]:
    """The texts with their senses, and the words that were examined."""
    trained = load_model(model) if model else None
    if isinstance(trained, SenseCodes):
        if senses:
            raise UsageError(f"{model} already fixes the number of senses", "Drop --senses.")
        return _with_saved_senses(trained.read(corpus), typed)
    if trained:
        caution(
            f"{model} has no senses, so they were found in the texts alone. "
            "`textcode train senses` saves a model that has."
        )
    text = RunningText(corpus)
    words = words_to_divide(text, typed, senses, candidates)
    return SenseTagger.learn(text, words, senses, asked=bool(typed)), words


def _with_saved_senses(tagger: SenseTagger, typed: Sequence[str]) -> tuple[SenseTagger, list[str]]:
    known = tagger.inventory.divisions
    if not typed:
        if words := [word for word in known if tagger.text.count(word)]:
            return tagger, words
        raise TextcodeError(
            "None of the words that the model examined occurs in these texts", "Drop --model."
        )
    words = roots_of(tagger.text, typed, None, known)
    if new := [word for word in words if word not in known]:
        caution(f"The model did not examine {listed(new)}, so senses were found in these texts.")
    return tagger.divided(new, None), words
