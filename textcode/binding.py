"""A command's flat list of options, and the way from their values back to components.

`compare --measure burrows --words 500` sets `measure` on the analysis and `words` on the measure.
"""

from __future__ import annotations

import os
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import Annotated, Any

from textcode.corpus.corpus import Corpus
from textcode.corpus.labels import report_unmatched
from textcode.corpus.loading import ReadingOptions, load_corpus
from textcode.corpus.text import Text
from textcode.errors import UsageError, nearest_names
from textcode.plugin.component import Component
from textcode.plugin.feature_sets import ChoosesFeatures
from textcode.plugin.features import Selection
from textcode.plugin.model import Model, SavedModel, Trained, load_model
from textcode.plugin.options import REQUIRED, Option, Options, Parameter, parameters
from textcode.plugin.reader import Reader
from textcode.plugin.source import Source
from textcode.registry import components, find
from textcode.session import caution, current
from textcode.storage.model_files import is_model_file

_IN_PYTHON = {
    "output": "Call the result's save(path).",
    "chart": "Call the result's save(path, chart=...).",
    "no_caption": "Call the result's save(path, caption=False).",
    "format": "Use the result's tables, or its save(path).",
    "table": "Use the result's tables[name].",
    "quiet": "A function prints nothing.",
}


@dataclass(frozen=True)
class RunOptions(Options):
    """The options of every command. Only the seed and the plugins can change a result."""

    seed: Annotated[int, Option("Seed for all randomness.", 0, 2**32 - 1)] = 0
    jobs: Annotated[int | None, Option("Threads to use; by default, one per core.", 1, 1024)] = None
    scheduler: Annotated[
        object | None, Option("Spread the work over a Dask cluster.", metavar="ADDRESS")
    ] = None
    no_cache: Annotated[bool, Option("Neither read nor write the cache.")] = False
    plugin: Annotated[
        tuple[Path, ...], Option("Load a one-file plugin; repeatable.", metavar="FILE.py")
    ] = ()


@dataclass(frozen=True)
class Offered:
    """An option of a command."""

    parameter: Parameter
    section: str
    # For an option that belongs to components: the default of each that has it.
    defaults: dict[str, Any] = field(default_factory=dict)

    def help(self) -> str:
        """The declared help, with the names to choose from and the defaults."""
        parameter = self.parameter
        notes = [parameter.option.help]
        if names := component_names(parameter):
            saved = ", or a saved model's file" if Model in parameter.kinds else ""
            notes.append(f"One of: {', '.join(names)}{'' if parameter.positional else saved}.")
        by_default: dict[str, list[str]] = {}
        for owner, default in (self.defaults or {"": parameter.default}).items():
            unset = default is REQUIRED or default is None or default is False or default == ()
            shown = "" if unset else ", ".join(map(str, parameter.values(default)))
            by_default.setdefault("on" if default is True else shown, []).append(owner)
        if self.section.startswith("Options of"):
            each = (f"{', '.join(who)}: {what}".rstrip(": ") for what, who in by_default.items())
            notes.append(f"[{'; '.join(each)}]")
        elif self.section != "Features" and (default := next(iter(by_default))):
            notes.append(f"[default: {default}]")
        return " ".join(notes)


def component_names(parameter: Parameter) -> list[str]:
    return [each.name for kind in parameter.kinds for each in components(kind)]


def takes_texts(parameter: Parameter) -> bool:
    return Corpus in parameter.types or Source in parameter.types


def offered_options(
    declaration: type, fixed: Mapping[str, type[Component]] | None = None
) -> dict[str, Offered]:
    """All that a command takes. `fixed` names components that the command itself has chosen."""
    offered: dict[str, Offered] = {}
    _offer(offered, declaration, "Options", fixed or {})
    if declaration is ReadingOptions or any(
        takes_texts(each.parameter) for each in offered.values()
    ):
        _offer(offered, ReadingOptions, "Reading", {})
        for reader in components(Reader):
            _offer_component(offered, reader, "Reading", set())
    _offer(offered, RunOptions, "Running", {})
    return offered


def _offer(
    offered: dict[str, Offered], declaration: type, section: str, fixed: Mapping[str, Any]
) -> None:
    for parameter in parameters(declaration):
        offered.setdefault(
            parameter.name, Offered(parameter, _section(declaration, parameter, section))
        )
    for parameter in parameters(declaration):
        if parameter.name in fixed:
            _offer_component(offered, fixed[parameter.name], section, set())
        else:
            own = section if section == "Reading" else f"Options of each {parameter.flag}"
            for component in _candidates(parameter):
                _offer_component(offered, component, own, set())


def _section(owner: type, parameter: Parameter, usual: str) -> str:
    """Most methods share the options that choose features, so help lists those apart."""
    is_shared = any(each.name == parameter.name for each in parameters(ChoosesFeatures))
    return "Features" if is_shared and issubclass(owner, Selection) else usual


def _candidates(parameter: Parameter) -> Iterator[type[Component]]:
    """The components whose options come with a parameter."""
    kinds = () if parameter.option.defaults_only else parameter.kinds
    return (component for kind in kinds for component in components(kind))


def _offer_component(
    offered: dict[str, Offered], component: type[Component], section: str, seen: set[type]
) -> None:
    seen.add(component)
    for parameter in parameters(component):
        unset = replace(parameter, default=None, optional=True)
        new = parameter.name not in offered
        shared = offered.setdefault(
            parameter.name, Offered(unset, _section(component, parameter, section))
        )
        if new or shared.defaults:
            shared.defaults[component.name] = parameter.default
        for inner in _candidates(parameter):
            if inner not in seen:
                _offer_component(offered, inner, section, seen)


class Binding:
    """Builds what one call needs from its keyword arguments, and notices any that go unused."""

    def __init__(self, declaration: type, given: Mapping[str, Any]) -> None:
        self._declaration = declaration
        self.given = {name: value for name, value in given.items() if value is not None}
        self._unused = set(self.given)
        # An option of the command itself is never passed down to a component.
        self._own = {parameter.name for parameter in parameters(declaration)}
        self.chosen: list[Component] = []
        self.corpora: list[Corpus] = []
        # Those that the options name, to be read or written.
        self.files: set[Path] = set()
        self.running: RunOptions = self._build(RunOptions)

    @cached_property
    def reading(self) -> ReadingOptions:
        reading: ReadingOptions = self._build(ReadingOptions)
        return reading

    @cached_property
    def readers(self) -> list[Reader]:
        return [self._build(reader) for reader in components(Reader)]

    def bound(self) -> Any:
        """The analysis. Options are checked first, so that a slip costs no reading time."""
        declared = parameters(self._declaration)
        values = {each.name: self._value(each) for each in declared if not takes_texts(each)}
        texts = {each.name: self._value(each) for each in declared if takes_texts(each)}
        if texts:
            _ = self.reading, self.readers
        self.refuse_unused()
        # Opened here, so that the run's inputs are the same whether or not the cache answers.
        _ = [each.trained for each in self.chosen if isinstance(each, SavedModel)]
        for parameter in filter(takes_texts, declared):
            given = texts[parameter.name]
            load = self.source if Source in parameter.types else self._argument
            values[parameter.name] = None if given is None else load(given)
        report_unmatched(self.corpora)
        return self._declaration(**values)

    def _build(self, declaration: type, base: Any = None) -> Any:
        values = {}
        for parameter in parameters(declaration):
            inherited = parameter.name in self._own and declaration is not self._declaration
            default = getattr(base, parameter.name, parameter.default)
            values[parameter.name] = self._value(replace(parameter, default=default), inherited)
        return declaration(**values)

    def _value(self, parameter: Parameter, default_only: bool = False) -> Any:
        value = parameter.default
        if not default_only:
            self._unused.discard(parameter.name)
            value = self.given.get(parameter.name, value)
        if value is REQUIRED:
            raise UsageError(f"{parameter.flag} is missing", parameter.option.help)
        if takes_texts(parameter):
            return value
        if parameter.kinds and value is not None:
            built = tuple(self._component(parameter, each) for each in parameter.values(value))
            value = built if parameter.repeated else built[0]
        value = parameter.checked(value)
        self.files.update(
            each.absolute() for each in parameter.values(value) if isinstance(each, Path)
        )
        return value

    def _component(self, parameter: Parameter, value: Any) -> Any:
        value = parameter.stand_in(value)
        if isinstance(value, SavedModel):
            if parameter.positional:
                raise UsageError(f"{value} is trained already", "Name a kind of model.")
            self.chosen.append(value)
            return value
        if isinstance(value, str):
            value = find(parameter.kinds, value)
        if parameter.option.defaults_only:
            return value() if isinstance(value, type) else value
        if isinstance(value, Component):
            value = self._build(type(value), value)
        elif isinstance(value, type) and issubclass(value, Component):
            value = self._build(value)
        self.chosen.append(value)
        return value

    def refuse_unused(self) -> None:
        if not self._unused:
            return
        name = min(self._unused)
        offered = offered_options(self._declaration)
        if name not in offered:
            remedy = _IN_PYTHON.get(name) or nearest_names(name, offered)
            raise UsageError(f"There is no option {name!r}", remedy)
        chosen = [
            f"the {each.name} {each.kind}" for each in self.chosen if each.kind != "tokenizer"
        ]
        raise UsageError(
            f"{offered[name].parameter.flag} is not an option of {' or '.join(chosen) or 'this'}",
            f"It belongs to {', '.join(offered[name].defaults)}.",
        )

    def corpus(self, given: Any) -> Corpus:
        if isinstance(given, list | tuple) and len(given) == 1:
            given = given[0]
        if isinstance(given, Corpus):
            corpus = self._reused(given)
        else:
            _refuse_near_misses(given)
            corpus = load_corpus(given, self.reading, self.readers)
        # A command's first corpus settles the tokenizer, so that both sides are read alike.
        if self.corpora:
            corpus = corpus.read_with(self.corpora[0].tokenizer)
        caution(*corpus.cautions)
        current().inputs.update(corpus.files)
        current().surroundings.update(corpus.surroundings)
        self.corpora.append(corpus)
        self.chosen.append(corpus.tokenizer)
        return corpus

    def _argument(self, given: Any) -> Corpus:
        corpus = self.corpus(given)
        return corpus if getattr(self._declaration, "takes_overlap", False) else _once(corpus)

    def _reused(self, corpus: Corpus) -> Corpus:
        settled = [
            parameter.name
            for declaration in (ReadingOptions, *map(type, self.readers))
            for parameter in parameters(declaration)
            if parameter.name in self.given.keys() - {"tokenizer", "split", "overlap"}
        ]
        if settled:
            raise UsageError(
                f"{settled[0]} cannot change a corpus that is already loaded",
                "Give it to textcode.load_corpus instead.",
            )
        if "tokenizer" in self.given:
            corpus = corpus.read_with(self.reading.tokenizer)
        return corpus.split(self.reading.split, self.reading.overlap)

    def source(self, given: Any) -> Source:
        paths: Sequence[Any] = given if isinstance(given, list | tuple) else [given]
        only = paths[0] if len(paths) == 1 else None
        if isinstance(only, Trained):
            return self._saved(f"the {only.model.name} model", only)
        if isinstance(only, str | os.PathLike) and is_model_file(path := Path(only).expanduser()):
            return self._saved(str(only), load_model(path))
        corpus = _once(self.corpus(given))
        return Source(" ".join(corpus.paths), corpus)

    def _saved(self, label: str, trained: Trained) -> Source:
        """A saved model overrules the options that would have chosen what to train."""
        asked = [each.name for each in self.chosen if isinstance(each, Model)]
        if "model" in self.given and asked and trained.model.name not in asked:
            caution(f"{label} was trained as {trained.model.name}, so --model was not used.")
        tokenizer = trained.tokenizer.name
        if "tokenizer" in self.given and self.reading.tokenizer.name not in ("auto", tokenizer):
            caution(f"{label} keeps its tokenizer, {tokenizer}, so --tokenizer was not used.")
        return Source(label, trained)


def _once(corpus: Corpus) -> Corpus:
    if corpus.has_overlap:
        caution("No word may count twice here, so each passage ends where the next one begins.")
    return corpus.disjoint()


def _refuse_near_misses(given: Any) -> None:
    """What a script may well pass, and would otherwise be taken for paths."""
    if hasattr(given, "columns"):
        raise UsageError(
            "A table was given in place of texts", 'Give dict(zip(table["name"], table["text"])).'
        )
    first = given[0] if isinstance(given, list | tuple) and given else given
    if isinstance(first, Text):
        raise UsageError("Texts were given without their corpus", "Give corpus.select(indices).")
    if isinstance(first, Corpus):
        raise UsageError("Several corpora were given as one", "Give first.joined(second).")
