"""The senses of a corpus's words: learnt once, stored as arrays, and applied to any text."""

from dataclasses import asdict, dataclass

from textcode.plugin import State, seed

from .choosing import Division
from .clustering import Mixture
from .contexts import ContextSpace, WordVectors
from .running_text import RunningText
from .word_vectors import VOCABULARY


@dataclass(frozen=True)
class Inventory:
    vocabulary: list[str]
    space: ContextSpace
    divisions: dict[str, Division]
    learnt_from: int

    @classmethod
    def learn(cls, text: RunningText) -> "Inventory":
        """The space in which senses are sought, with no word divided yet."""
        vocabulary = text.most_frequent(least=2)[:VOCABULARY]
        stream = text.stream(vocabulary).sample()
        space = ContextSpace.learn(stream, len(vocabulary) + 1, seed())
        return cls(vocabulary, space, {}, int(text.corpus.words.lengths.sum()))

    @classmethod
    def from_state(cls, state: State) -> "Inventory":
        space = {**state["space"], "word_vectors": WordVectors(**state["space"]["word_vectors"])}
        divisions = {
            word: Division(**{**each, "mixture": Mixture(**each["mixture"])})
            for word, each in state["divisions"]
        }
        return cls(state["vocabulary"], ContextSpace(**space), divisions, state["learnt_from"])

    def state(self) -> State:
        divisions = [[word, asdict(each)] for word, each in self.divisions.items()]
        return {**vars(self), "space": asdict(self.space), "divisions": divisions}
