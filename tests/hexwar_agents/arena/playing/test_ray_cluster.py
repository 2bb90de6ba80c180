import ipaddress
import socket
from types import SimpleNamespace

import psutil
import pytest

from hexwar_agents import match
from hexwar_agents.arena.playing import agent_host
from hexwar_agents.arena.playing.workers import start_workers
from hexwar_env import InputError
from tests.hexwar_agents.arena import guests

cluster_utils = pytest.importorskip("ray.cluster_utils")


@pytest.fixture(scope="module")
def cluster():
    from hexwar_agents.arena.playing.local_ray import node_settings, on_loopback

    settings = {key.lstrip("_"): value for key, value in node_settings(1).items()}
    with on_loopback():
        cluster = cluster_utils.Cluster(enable_token_auth=False)
        try:
            for _ in range(2):
                cluster.add_node(**settings)
            yield SimpleNamespace(address=cluster.address, add_node=lambda: cluster.add_node(**settings))
        finally:
            cluster.shutdown()


def test_two_nodes_on_loopback_give_the_results_of_one_core(cluster, tmp_path):
    spread = match("sniper", "random", games=1024, ray=cluster.address, out=tmp_path / "ray")
    guest = match(guests.spec("Moody"), "random", "any-mech", 4, ray=cluster.address)
    family = psutil.Process().children(recursive=True)
    commands = " ".join(word for process in family for word in cmdline_of(process))
    pids = {process.pid for process in family}
    sockets = [each for each in psutil.net_connections() if each.pid in pids]
    assert spread == match("sniper", "random", games=1024, cores=1, out=tmp_path / "one")
    assert (tmp_path / "ray/games.csv").read_bytes() == (tmp_path / "one/games.csv").read_bytes()
    assert guest == match(guests.spec("Moody"), "random", "any-mech", 4, cores=1)
    assert "raylet" in commands
    assert "dashboard.py" not in commands
    addresses = {
        end.ip.removeprefix("::ffff:") for each in sockets for end in (each.laddr, each.raddr) if end
    }
    assert {ipaddress.ip_address(address).is_loopback for address in addresses} == {True}


def test_a_lasting_connection_keeps_no_agents_survives_a_crash_and_counts_new_nodes(cluster):
    def agents():
        family = psutil.Process().children(recursive=True)
        return [process for process in family if agent_host.__name__ in cmdline_of(process)]

    with start_workers(ray=cluster.address) as workers:
        seen = []
        match(
            guests.spec("Moody"), "random", "duel", 2, ray="auto", progress=lambda *_: seen.extend(agents())
        )
        assert seen
        guests.wait_until(lambda: not agents())
        with pytest.raises(InputError, match=r"failed in Crashes against random.*WorkerCrashedError"):
            match(guests.Crashes(), "random", "duel", 2, ray="auto")
        assert workers.cores() == 2
        cluster.add_node()
        guests.wait_until(lambda: workers.cores() == 3)


def cmdline_of(process):
    try:
        return process.cmdline()
    except psutil.NoSuchProcess:
        return []


def test_an_address_where_nothing_listens_is_refused():
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        with pytest.raises(InputError, match="no cluster answers there"):
            match("sniper", "random", ray=f"127.0.0.1:{unused.getsockname()[1]}")
