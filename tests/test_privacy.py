"""A run sends nothing away, and writes only in its own folders."""

import sys
from contextlib import closing

import pytest

from tests.hexwar_agents.serving.hosting import Client
from tests.hexwar_env.test_position import duel
from tests.playing import ROOT
from tests.watching import watched

A_DAYS_WORK = f"""
import contextlib, sys
from hexwar_cli.main import main

for command in (
    "train --scenario duel --steps 256 --games 2 --out run",
    "tournament run/bot.onnx veteran --scenario duel --games 2 --out results",
    "watch veteran sniper --scenario duel --out end.png",
):
    with contextlib.redirect_stdout(sys.stderr), contextlib.suppress(SystemExit):
        main(command.split())

sys.path.append({str(ROOT)!r})
from tests.hexwar_agents.serving.hosting import hosted

with hosted(["champion"]) as client:
    print(client.address, flush=True)
    sys.stdin.read()
"""


def test_training_judging_drawing_and_serving_keep_to_themselves(tmp_path):
    with (
        watched([sys.executable, "-c", A_DAYS_WORK], tmp_path) as run,
        closing(Client(run.stdout.readline().strip())) as client,
    ):
        assert client.post("/decide", position=duel(), explain=True)["reasons"]
        assert client.send("GET", "/docs")[0] == 200
    for made in ("run/bot.onnx", "results/report.html", "end.png"):
        assert (tmp_path / made).exists()


def test_the_watch_notices_a_stray_file(tmp_path):
    with pytest.raises(AssertionError, match="device-id"), watched(["sh", "-c", ": > ~/device-id"], tmp_path):
        pass
