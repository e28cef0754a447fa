import shlex

import pytest

from textcode.plugin import Analysis, Model, kind_of, registry

COMMANDS = [
    each
    for each, plugin in registry().plugins.items()
    if plugin.name == "textcode" and issubclass(each, Analysis | Model)
]


@pytest.mark.parametrize("command", COMMANDS, ids=lambda each: f"{kind_of(each)}-{each.name}")
def test_the_examples_in_help_run_as_typed(command, cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    words = [command.name] if issubclass(command, Analysis) else ["train", command.name]
    examples = cli(*words, "--help").out.partition("Example:")[2].strip().splitlines()
    assert examples
    for line in examples:
        outcome = cli(*shlex.split(line)[1:])
        assert outcome.status == 0, f"{line}: {outcome.err}"
        assert outcome.out
