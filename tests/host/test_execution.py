import os
import socket
from functools import partial
from pathlib import Path

import pytest

import textcode
from textcode import execution
from textcode.plugin import caution, parallel_map, parallel_rounds, seed
from textcode.session import Session, using


@pytest.fixture(scope="module")
def client(worker_processes):
    distributed = pytest.importorskip("distributed")
    options = {"host": "127.0.0.1", "dashboard_address": None, "threads_per_worker": 1}
    with (
        distributed.LocalCluster(n_workers=2, **options) as cluster,
        distributed.Client(cluster, set_as_default=False) as client,
    ):
        yield client


def tables(result):
    return {name: list(table) for name, table in result.tables.items()}


@pytest.mark.parametrize("where", ["one thread", "threads", "cluster"])
def test_values_and_cautions_keep_their_order(where, request):
    def work(number):
        caution(f"Saw {number % 50}.")
        return number + seed(), os.getpid()

    client = request.getfixturevalue("client") if where == "cluster" else None
    with using(Session(7, 1 if where == "one thread" else 3, client=client)) as session:
        values, processes = zip(*parallel_map(work, range(300), portable=True), strict=True)
    assert values == tuple(range(7, 307))
    assert session.cautions == [f"Saw {number}." for number in range(50)]
    assert (os.getpid() in processes) == (client is None)


@pytest.mark.parametrize(
    ("command", "paths"),
    [("compare", ["@sample"]), ("evaluate", ["@sample"]), ("attribute", ["@sample", "@sample"])],
)
def test_a_cluster_gives_the_local_result(client, command, paths):
    run = partial(getattr(textcode, command), *paths, no_cache=True)
    assert tables(run(scheduler=client)) == tables(run())


def test_the_command_line_takes_an_address(client, cli):
    local = cli("compare", "@sample", "--format", "csv", "--no-cache")
    spread = cli(
        "compare",
        "@sample",
        "--format",
        "csv",
        "--no-cache",
        "--scheduler",
        client.scheduler.address,
    )
    assert (spread.status, spread.out) == (0, local.out)


def test_an_error_on_a_worker_arrives_whole(client):
    def refuse(_):
        raise textcode.TextcodeError("It failed", "Try again.")

    with using(Session(client=client)), pytest.raises(textcode.TextcodeError) as raised:
        parallel_map(refuse, [1], portable=True)
    assert raised.value.remedy == "Try again."


def test_a_killed_worker_loses_nothing(client, tmp_path):
    def work(number, mark=str(tmp_path / "died")):
        if number == 20 and not Path(mark).exists():
            Path(mark).touch()
            os._exit(1)
        return number * number

    with using(Session(client=client)):
        assert parallel_map(work, range(40), portable=True) == [n * n for n in range(40)]
    assert (tmp_path / "died").exists()


def test_an_unreachable_scheduler_is_a_clear_error(cli, monkeypatch, worker_processes):
    pytest.importorskip("distributed")
    monkeypatch.setattr(execution, "CONNECT_SECONDS", 0.3)
    with socket.socket() as ours:
        ours.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{ours.getsockname()[1]}"
        run = cli("compare", "@sample", "--scheduler", address)
    assert run.status == 1
    assert run.err.startswith(f"Error: No Dask scheduler answers at {address}")


def test_rounds_keep_the_order_and_work_no_further_ahead_than_one():
    begun = []
    values = parallel_rounds(lambda number: begun.append(number) or -number, range(10), 4)
    assert (next(values), sorted(begun)) == (0, [0, 1, 2, 3])
    assert list(values) == [-number for number in range(1, 10)]


def test_a_cluster_serves_as_well_as_its_client(worker_processes):
    distributed = pytest.importorskip("distributed")
    with distributed.LocalCluster(n_workers=1, processes=False, dashboard_address=None) as cluster:
        assert len(textcode.load_corpus("@sample", scheduler=cluster)) == 12
        assert cluster.status.name == "running"
    with pytest.raises(textcode.UsageError, match="Dask client or cluster"):
        textcode.load_corpus("@sample", scheduler=4)
