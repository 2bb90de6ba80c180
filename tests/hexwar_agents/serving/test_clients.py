"""The programs in docs/examples, against the real command."""

import json
import re
import runpy
import shlex
import subprocess
import sys

import pytest

from hexwar_agents import match
from tests.manual import serving
from tests.playing import ROOT
from tests.tools import lacking, need

EXAMPLES = ROOT / "docs/examples"
WITHOUT_TORCH = "import sys; sys.modules['torch'] = None; from hexwar_cli.main import main; main()"


@pytest.fixture(scope="module")
def served(bot_file):
    """In a process where importing torch would fail."""
    command = [sys.executable, "-c", WITHOUT_TORCH, "serve", "--port", "0", "--bot", f"mine={bot_file}"]
    with serving(command) as printed:
        yield re.search(r"http://127\.0\.0\.1:\d+", printed)[0]


def output_of(*command):
    done = subprocess.run(list(map(str, command)), capture_output=True, text=True, timeout=300)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.mark.parametrize("scenario", ["duel", "patrol"])
def test_the_node_client_plays_a_whole_battle(served, scenario):
    log = output_of(need("node"), EXAMPLES / "http_client.mjs", served, scenario).splitlines()
    assert "the score is" in log[-1]
    assert any(line.startswith("red-") and " fires " in line for line in log)


def test_the_curl_walkthrough(served):
    need("curl")
    lines = output_of(need("sh"), EXAMPLES / "curl_walkthrough.sh", served).splitlines()
    hello, move, plan, start, rolled, acted, stale, deleted = (json.loads(x) for x in lines if x[0] == "{")
    assert hello["bots"][0] == {"name": "mine", "rulesets": ["mech"]}
    assert move["action"]["kind"] == "movement"
    assert move["reasons"]["influences"]
    assert plan["choices"][0]["action"]["ability"] == "radar"
    assert [state["awaiting"] for state in (start, rolled, acted)] == ["roll", "action", "action"]
    assert acted["steps"][0]["events"][0]["event"] == "allocated"
    assert (stale["error"]["code"], deleted["battle"]) == ("stale", start["battle"])


def test_the_node_bot_enters_a_match_and_beats_random_play():
    spec = f"cmd:{shlex.join([need('node'), str(EXAMPLES / 'node_bot.mjs')])}"
    result = match(spec, "random", ["duel", "patrol"], games=6, cores=1, time_limit=60)
    assert (result.games, result.score > 0.7) == (12, True)


def test_onnxruntime_in_node_makes_the_bots_choices(bot_file, tmp_path, monkeypatch):
    node = need("node")
    if not (EXAMPLES / "onnx/node_modules/onnxruntime-node").is_dir():
        lacking("run `npm install --ignore-scripts` in docs/examples/onnx")
    monkeypatch.setattr(sys, "argv", ["record.py", str(bot_file), "duel", str(tmp_path)])
    runpy.run_path(EXAMPLES / "onnx/record.py")
    printed = output_of(
        node, EXAMPLES / "onnx/run.mjs", tmp_path / "bot.onnx", tmp_path / "observations.json"
    )
    same, total = map(int, re.findall(r"\d+", printed))
    assert same == total > 50
