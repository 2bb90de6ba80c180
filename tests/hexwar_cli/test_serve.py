"""What `hexwar serve` and `hexwar play` make of their options."""

import re
import socket
import sys
from contextlib import closing

import pytest

from tests.hexwar_agents.serving.hosting import Client
from tests.manual import HEXWAR, serving
from tests.playing import PLAYTHROUGHS


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["serve", "--host", "0.0.0.0"], "give --token"),
        (["play", "--token", "short"], "at least 16"),
        (["serve", "--port", "0", "--bot", "tactitian"], "did you mean 'tactician'"),
        (["serve", "--port", "0", "--bot", "a=sniper", "--bot", "a=rusher"], "two bots"),
        (["play", "--port", "0", "--scenario", "nowhere.yaml"], "nowhere.yaml"),
    ],
)
def test_bad_options_are_refused(hexwar, arguments, words):
    code, out, err = hexwar(*arguments)
    assert (code, out) == (2, "")
    assert words in err


def test_a_port_that_is_taken_is_refused(hexwar):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        code, _, err = hexwar("serve", "--port", taken.getsockname()[1])
    assert code == 2
    assert "try another --port" in err


@pytest.mark.skipif(sys.platform == "win32", reason="the test's Ctrl-C is a POSIX signal")
def test_play_offers_the_users_own_first_and_opens_the_page_on_them():
    command = [
        *HEXWAR,
        "play",
        "--port",
        "0",
        "--bot",
        "boss=sniper",
        "--scenario",
        PLAYTHROUGHS / "mech.yaml",
    ]
    with serving(command) as printed:
        address, wishes = re.search(r"(http://127\.0\.0\.1:\d+)/#(\S+)", printed).groups()
        with closing(Client(address)) as client:
            hello, (status, page) = client.get(""), client.send("GET", "/")
    assert wishes == "scenario=proving_ground&bot=boss"
    assert [bot["name"] for bot in hello["bots"]][:2] == ["boss", "veteran"]
    assert {"proving_ground", "duel"} <= {scenario["name"] for scenario in hello["scenarios"]}
    assert (status, b"page/main.js" in page) == (200, True)
