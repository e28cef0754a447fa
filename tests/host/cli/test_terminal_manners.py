"""The command as a process: signals, pipes, encodings and completion."""

import os
import re
import signal
import subprocess
import sys
from pathlib import Path

import pytest

import textcode
from textcode.cli.app import TOPICS
from textcode.cli.output import Output
from textcode.plugin.declarations import RESERVED_OPTIONS
from textcode.plugin.options import parameters

COMMAND = [sys.executable, "-m", "textcode"]
posix = pytest.mark.skipif(os.name != "posix", reason="needs signals and pseudo-terminals")

SLOW = '''
import time
from pathlib import Path
from textcode.plugin import Analysis, hookimpl, output_file, parallel_map

class Slow(Analysis):
    """Writes half a file, and waits on threads that cannot be stopped."""
    name = "slow"

    def run(self):
        with output_file(Path("half.txt")) as file:
            file.write(b"half")
            parallel_map(lambda _: (print("ready"), time.sleep(120)), range(2), "Waiting")

@hookimpl
def textcode_components():
    return [Slow]
'''


def run(*arguments, **environment):
    return subprocess.run(
        [*COMMAND, *arguments], env=os.environ | environment, capture_output=True, check=False
    )


@posix
def test_a_closed_stderr_spoils_nothing():
    arguments = ("evaluate", "@sample", "--format", "csv", "--length", "200", "--length", "9000")
    closed = subprocess.run(
        ["sh", "-c", '"$@" 2>&-', "sh", *COMMAND, *arguments], capture_output=True
    )
    assert (closed.returncode, closed.stdout) == (0, run(*arguments).stdout)


def test_version():
    assert run("--version").stdout.decode().split() == ["textcode", textcode.__version__]


def test_help_groups_commands_by_what_the_user_wants_to_know(cli):
    shown = cli("-h").out
    places = [shown.index(f"{topic}:") for topic in TOPICS]
    assert places == sorted(places)
    assert places[0] < shown.index("\n  compare ") < places[1]
    assert max(map(len, shown.splitlines())) <= 80


def test_an_unknown_command_gets_the_nearest_name(cli):
    outcome = cli("comprae")
    assert outcome.status == 2
    assert "Did you mean compare" in outcome.err


def test_no_component_may_take_an_output_options_name():
    assert {each.name for each in parameters(Output)} < RESERVED_OPTIONS


@pytest.mark.parametrize(
    ("line", "offered"),
    [
        ("comp", "compare"),
        ("compare --meas", "--measure"),
        ("compare x --measure bur", "burrows"),
        ("compare x --format j", "json"),
        ("train el", "elman"),
    ],
)
def test_completion(cli, monkeypatch, line, offered):
    monkeypatch.setenv("_TEXTCODE_COMPLETE", "complete_bash")
    monkeypatch.setenv("COMP_WORDS", f"textcode {line}")
    monkeypatch.setenv("COMP_CWORD", str(len(line.split())))
    assert cli().out.split() == [offered]


@posix
@pytest.mark.parametrize("arguments", [["plugins"], ["plugins", "--format", "csv"]])
def test_a_closed_pipe_is_met_in_silence(arguments):
    reader, writer = os.pipe()
    os.close(reader)
    ended = subprocess.run([*COMMAND, *arguments], stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (ended.returncode, ended.stderr) == (141, b"")


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
def test_a_full_disk_is_one_line():
    with Path("/dev/full").open("w") as full:
        ended = subprocess.run([*COMMAND, "plugins"], stdout=full, stderr=subprocess.PIPE)
    assert ended.returncode == 1
    assert ended.stderr.startswith(b"Error: Cannot write the result")
    assert ended.stderr.count(b"\n") == 1


@posix
@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_an_interruption_is_prompt_and_leaves_nothing(tmp_path, number):
    (tmp_path / "slow.py").write_text(SLOW)
    with subprocess.Popen(
        [*COMMAND, "slow", "--plugin", "slow.py", "--jobs", "2"],
        cwd=tmp_path,
        stderr=subprocess.PIPE,
        # A test run in the background would pass on its deafness to Ctrl-C.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        assert b"ready" in process.stderr.readline()
        process.send_signal(number)
        assert process.wait(timeout=60) == 128 + number
        assert process.stderr.read().replace(b"ready", b"").strip() == b""
    assert [each.name for each in tmp_path.iterdir()] == ["slow.py"]


def test_a_terminal_that_is_not_utf8_gets_what_it_can_show():
    table = run("plugins", PYTHONIOENCODING="ascii")
    assert table.returncode == 0
    assert b"burrows" in table.stdout
    assert b"Ru?i?ka" in table.stdout
    assert b"shown as ?" in table.stderr
    assert "Ružička" in run("plugins", "--format", "csv", PYTHONIOENCODING="ascii").stdout.decode()


@posix
@pytest.mark.parametrize("no_color", ["", "1"])
def test_progress_is_coloured_unless_no_color_is_set(tmp_path, no_color):
    (tmp_path / "slow.py").write_text(SLOW)
    ours, theirs = os.openpty()
    environment = {name: value for name, value in os.environ.items() if "COLOR" not in name}
    environment |= {"TERM": "xterm-256color"} | ({"NO_COLOR": "1"} if no_color else {})
    command = [*COMMAND, "slow", "--plugin", "slow.py"]
    with subprocess.Popen(command, cwd=tmp_path, stderr=theirs, env=environment) as process:
        os.close(theirs)
        shown = b""
        while shown.count(b"Waiting") < 2:
            shown += os.read(ours, 4096)
        process.kill()
    os.close(ours)
    assert bool(re.search(rb"\x1b\[(\d+;)*[349]\d", shown)) != bool(no_color)
