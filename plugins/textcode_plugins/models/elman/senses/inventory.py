"""The senses of a corpus's words: learnt once, stored as arrays, and applied to any text."""

from dataclasses import asdict, dataclass

from textcode.plugin import State, Trained, seed

from .choosing import Division
from .clustering import Mixture
from .contexts import ContextSpace, WordVectors
from .predictions import PredictionSpace
from .running_text import RunningText
from .word_vectors import VOCABULARY


@dataclass(frozen=True)
class Inventory:
    vocabulary: list[str]
    space: ContextSpace | PredictionSpace
    divisions: dict[str, Division]
    learnt_from: int

    @classmethod
    def learn(cls, text: RunningText, model: Trained | None) -> "Inventory":
        """The space in which senses are sought, with no word divided yet.

        It is that of an Elman model's predictions, if one is given.
        """
        vocabulary = text.most_frequent(least=2)[:VOCABULARY]
        space: ContextSpace | PredictionSpace
        if model:
            space = PredictionSpace.learn(text, vocabulary, model.state)
        else:
            space = ContextSpace.learn(
                text.stream(vocabulary).sample(), len(vocabulary) + 1, seed()
            )
        return cls(vocabulary, space, {}, int(text.corpus.words.lengths.sum()))

    @classmethod
    def from_state(cls, state: State) -> "Inventory":
        divisions = {
            word: Division(**{**each, "mixture": Mixture(**each["mixture"])})
            for word, each in state["divisions"]
        }
        return cls(state["vocabulary"], _space(state["space"]), divisions, state["learnt_from"])

    def state(self) -> State:
        divisions = [[word, asdict(each)] for word, each in self.divisions.items()]
        return {**vars(self), "space": asdict(self.space), "divisions": divisions}


def _space(state: State) -> ContextSpace | PredictionSpace:
    if "autoencoder" in state:
        return PredictionSpace(**state)
    return ContextSpace(**{**state, "word_vectors": WordVectors(**state["word_vectors"])})
