"""Find senses in the texts, or take them from a saved model."""

from collections.abc import Sequence

from textcode.plugin import Corpus, Model, TextcodeError, UsageError, caution, listed
from textcode_plugins.models.elman.senses.asking import roots_of, words_to_divide
from textcode_plugins.models.elman.senses.model import MultiCode
from textcode_plugins.models.elman.senses.running_text import RunningText
from textcode_plugins.models.elman.senses.tagging import SenseTagger
from textcode_plugins.models.elman.senses.trained import SenseCodes
from textcode_plugins.models.elman.trained import WordCodes


def find_senses(
    corpus: Corpus, typed: Sequence[str], senses: int | None, model: Model | None, candidates: int
) -> tuple[SenseTagger, list[str]]:
    """The texts with their senses, and the words that were examined."""
    if isinstance(model, MultiCode):  # Its codes would change no sense.
        model = None
    trained = model.fitted(corpus) if model else None
    if isinstance(trained, SenseCodes):
        if senses:
            raise UsageError(f"{model} already fixes the number of senses", "Drop --senses.")
        return _with_saved_senses(trained.read(corpus), typed)
    if trained and not isinstance(trained, WordCodes):
        raise UsageError(
            f"The {trained.model.name} model cannot tell senses apart",
            "Give --model elman, a model saved by `train senses`, or none.",
        )
    text = RunningText(corpus.read_with(trained.tokenizer) if trained else corpus)
    words = words_to_divide(text, typed, senses, candidates)
    return SenseTagger.learn(text, words, senses, bool(typed), trained), words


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
