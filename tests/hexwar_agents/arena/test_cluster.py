import ipaddress
import socket

import psutil
import pytest

from hexwar_agents import match
from hexwar_env import InputError
from tests.hexwar_agents.arena import guests

cluster_utils = pytest.importorskip("ray.cluster_utils")


def test_two_nodes_on_loopback_give_the_results_of_one_core(tmp_path):
    from hexwar_agents.arena.cluster import node_settings, on_loopback

    settings = {key.lstrip("_"): value for key, value in node_settings(1).items()}
    with on_loopback():
        cluster = cluster_utils.Cluster(enable_token_auth=False)
        try:
            for _ in range(2):
                cluster.add_node(**settings)
            spread = match("sniper", "random", games=1024, ray=cluster.address, out=tmp_path / "ray")
            guest = match(guests.spec("Moody"), "random", "any-mech", 4, ray=cluster.address)
            family = psutil.Process().children(recursive=True)
            commands = " ".join(word for process in family for word in cmdline_of(process))
            pids = {process.pid for process in family}
            sockets = [each for each in psutil.net_connections() if each.pid in pids]
        finally:
            cluster.shutdown()
    assert spread == match("sniper", "random", games=1024, cores=1, out=tmp_path / "one")
    assert (tmp_path / "ray/games.csv").read_bytes() == (tmp_path / "one/games.csv").read_bytes()
    assert guest == match(guests.spec("Moody"), "random", "any-mech", 4, cores=1)
    assert "raylet" in commands
    assert "dashboard.py" not in commands
    addresses = {
        end.ip.removeprefix("::ffff:") for each in sockets for end in (each.laddr, each.raddr) if end
    }
    assert {ipaddress.ip_address(address).is_loopback for address in addresses} == {True}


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
