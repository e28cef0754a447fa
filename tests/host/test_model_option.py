"""`--model` takes a kind or a saved model, in any command or component that declares it."""

from dataclasses import dataclass
from typing import Annotated

import pytest

import textcode
from textcode.plugin import Analysis, Argument, Corpus, Model, Option, Result, Trained, hookimpl
from textcode.registry import Plugin, registry


@dataclass(frozen=True)
class Tally(Model):
    name = "tally"
    factor: Annotated[int, Option("Multiplies the count.")] = 1

    def train(self, corpus):
        return {"texts": len(corpus) * self.factor}

    def restore(self, state):
        return Trained()


@dataclass(frozen=True)
class Ask(Analysis):
    name = "ask"
    paths: Annotated[Corpus, Argument("Texts.")]
    model: Annotated[Model | None, Option("The model.", defaults_only=True)] = None

    def run(self):
        return Result("Counted.", self.model.fitted(self.paths).state)


class Offers:
    @hookimpl
    def textcode_components(self):
        return [Tally, Ask]


@pytest.fixture
def saved(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    registry().load(Plugin("tallies", "1", __name__), Offers)
    textcode.train("tally", "@sample", factor=2, save="counted")
    return tmp_path / "counted"


def test_a_kind_is_trained_and_a_saved_model_is_used_as_it_is(cli, saved):
    assert textcode.run("ask", "@sample/gossip", model="tally").summary == {"texts": 3}
    for model in (saved, "counted", textcode.load_model(saved)):
        assert textcode.run("ask", "@sample/gossip", model=model).summary == {"texts": 24}
    result = cli("ask", "@sample/gossip", "--model", "counted", "--format", "json").json
    assert result["provenance"]["command"].endswith("--model counted")
    assert result["provenance"]["inputs"][-1]["path"] == "counted"


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--model", "taly"], "Did you mean tally"),
        (["--model", "lost.npz"], "There is no model file lost.npz"),
        (["--model", "tally", "--factor", "2"], "--factor"),
    ],
)
def test_slips_are_named(cli, saved, arguments, cause):
    outcome = cli("ask", "@sample", *arguments)
    assert outcome.status and cause in outcome.err


def test_a_saved_model_is_not_trained_again(saved):
    with pytest.raises(textcode.UsageError, match="trained already"):
        textcode.train(saved, "@sample")
