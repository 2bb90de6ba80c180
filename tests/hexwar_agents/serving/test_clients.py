"""The programs in docs/examples, against the real command."""

import json
import re
import runpy
import shlex
import subprocess
import sys
from contextlib import closing

import numpy as np
import pytest

from hexwar_agents import match
from hexwar_agents.protocol.messages import STATUSES
from hexwar_agents.serving.service import OPERATIONS
from hexwar_env.board.hexes import DIRECTIONS, FACES, axial
from tests.hexwar_agents.serving.hosting import Client
from tests.manual import blocks_of, serving
from tests.playing import ROOT
from tests.tools import lacking, need
from tests.watching import watched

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
    assert hello["bots"][0] == {"name": "mine", "description": "", "rulesets": ["mech"]}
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
    runpy.run_path(str(EXAMPLES / "onnx/record.py"))
    with watched([node, EXAMPLES / "onnx/run.mjs", "bot.onnx", "observations.json"], tmp_path) as run:
        printed = run.stdout.read()
    same, total = map(int, re.findall(r"\d+", printed))
    assert same == total > 50


def test_the_conversions_keep_neighbours_faces_and_left_and_right():
    flat_steps = {"N": (0, -1), "NE": (1, -1), "SE": (1, 0), "S": (0, 1), "SW": (-1, 1), "NW": (-1, 0)}
    script = f"""
        import * as c from {json.dumps((EXAMPLES / "coordinates.mjs").as_uri())};
        const hexes = [0, 1, 2, 3].flatMap((x) => [0, 1, 2].map((y) => c.flatAxial([x, y])));
        console.log(JSON.stringify(hexes.flatMap(([q, r]) => Object.entries({json.dumps(flat_steps)}).map(
            ([face, [dq, dr]]) => [[q, r], c.toFlat(c.fromFlat([q, r], 3), 3), c.fromFlat([q, r], 3),
                                   c.FACE_FROM_FLAT[face], c.fromFlat([q + dq, r + dr], 3)]))));
    """
    cases = json.loads(output_of(need("node"), "--input-type=module", "--eval", script))
    assert [face for *_, face, _ in cases[:6]] == list(FACES)  # clockwise in both
    for flat, back, ours, face, neighbour in cases:
        assert (back, min(ours) >= 0) == (flat, True)
        assert tuple(np.subtract(axial(*neighbour), axial(*ours))) == DIRECTIONS[FACES.index(face)]


def test_the_manual_lists_every_operation_and_error():
    page = (ROOT / "docs/serving.md").read_text(encoding="utf-8")
    for operation in OPERATIONS.values():
        assert f"| `{operation.name}` | `{operation.verb} {operation.path}` |" in page
    for code, status in STATUSES.items():
        assert f"| {status} | `{code}` |" in page


def test_the_manuals_requests_are_answered(served):
    page = (ROOT / "docs/serving.md").read_text(encoding="utf-8")
    request, shown = (json.loads(block.text) for block in blocks_of(page) if block.language == "json")
    with closing(Client(served)) as client:
        reply = client.post("/decide", **request)
    assert (reply.keys(), reply["action"].keys()) == (shown.keys(), shown["action"].keys())
