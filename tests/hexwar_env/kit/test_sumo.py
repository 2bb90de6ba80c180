"""The example game, installed by pip and compiled, through all that HexWar does with a game."""

import ast
import json
import os
import re
import shutil
import subprocess

import pytest

from tests.hexwar_agents.serving.hosting import Client
from tests.hexwar_agents.serving.page.browsing import PATIENCE, Player, launched
from tests.manual import HEXWAR, serving
from tests.packages import install, path_with, python_with
from tests.playing import ROOT
from tests.tools import need

PROJECT = ROOT / "docs/examples/sumo"
REFEREE = """
import { load } from "./dist/hexwar.mjs";
const hexwar = await load();
const battle = hexwar.battle("ring", { seed: 1 });
while (!battle.over) battle.apply(battle.decide("tactician"));
const position = battle.position();
console.log(JSON.stringify([battle.events, position]));
"""


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("sumo")
    return install(shutil.copytree(PROJECT, folder / "project"), folder / "site")


@pytest.fixture
def hexwar(site, tmp_path):
    def run(command):
        environment = os.environ | {"PYTHONPATH": path_with(site)}
        done = subprocess.run(
            [*HEXWAR, *command.split()], cwd=tmp_path, env=environment, capture_output=True, text=True
        )
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    return run


def test_it_is_short_and_imports_only_the_kit():
    files = [path for path in PROJECT.rglob("*") if path.suffix in (".py", ".yaml", ".toml")]
    assert sum(len(path.read_text(encoding="utf-8").splitlines()) for path in files) < 400
    for path in PROJECT.rglob("*.py"):
        text = path.read_text(encoding="utf-8")
        imports = [
            node for node in ast.walk(ast.parse(text)) if isinstance(node, ast.Import | ast.ImportFrom)
        ]
        assert {ast.unparse(node) for node in imports if "hexwar" in ast.unparse(node)} == {
            "from hexwar_env import kit"
        }
        assert not re.search(r"kit\._", text)


def test_it_passes_every_check(site):
    """Not by the command, which would compile it again with bounds checks."""
    code = """
from hexwar_env.conformance.checks import Effort, check_ruleset
results = list(check_ruleset("sumo", effort=Effort(1, 60, 500, 20)))
assert [result.fault for result in results] == [None] * 5, results
assert results[-1].note == "20 attacks"
"""
    python_with(site, code)


def test_a_shove_pushes_hurts_or_throws_out(site):
    code = """
from hexwar_env import Battle
def shoved(target, friend):
    units = {"west-giant-1": [2, 4], "east-giant-1": target, "east-imp-1": friend}
    if target == [0, 4]:
        units["west-giant-1"] = [1, 4]
    listed = [{"name": name, "at": at} for name, at in units.items()]
    decision = {"unit": "west-giant-1", "kind": "shove"}
    battle = Battle.from_position({"scenario": "ring", "units": listed, "decision": decision})
    battle.apply(battle.legal_actions()[1], dice=[6])
    return next((unit.at, unit.health) for unit in battle.units if unit.name == "east-giant-1")
assert shoved([3, 4], [7, 4]) == ([4, 4], 3)
assert shoved([3, 4], [4, 4]) == ([3, 4], 2)
assert shoved([0, 4], [7, 4]) == ([0, 4], 0)
"""
    python_with(site, code)


def test_the_environments_and_pictures_take_it(site):
    code = """
import gymnasium as gym
from gymnasium.utils.env_checker import check_env
from pettingzoo.test import api_test
import hexwar_env
env = gym.make("HexWar-v0", scenario="ring", render_mode="rgb_array")
check_env(env.unwrapped, skip_render_check=True)
assert env.render().std() > 10
envs = gym.make_vec("HexWar-v0", 8, scenario="ring")
observed, _ = envs.reset(seed=0)
assert envs.step(observed["action_mask"].argmax(axis=1))[0] in envs.observation_space
api_test(hexwar_env.aec_env(scenario="ring"), num_cycles=30)
"""
    python_with(site, code)


def test_its_tactic_beats_random_play_and_search_beats_its_tactic(hexwar):
    for first, second, least in ("tactician", "random", 0.9), ("hard", "tactician", 0.5):
        assert (
            json.loads(hexwar(f"match {first} {second} --scenario ring --games 200 --json"))["score"] > least
        )


def test_a_trained_bot_is_exported_and_plays_as_in_python(hexwar, site, tmp_path):
    hexwar("train --scenario ring --steps 256 --games 2 --out run")
    hexwar("export --scenario ring --bot run/bot.onnx --bot tactician --target web --out dist")
    (tmp_path / "referee.mjs").write_text(REFEREE)
    exported = subprocess.run([need("node"), "referee.mjs"], cwd=tmp_path, capture_output=True, check=True)
    code = """
import json
from hexwar_env import Battle, Tactic
battle = Battle("ring", 1)
while not battle.over:
    battle.apply(Tactic().act(battle))
print(json.dumps([[event.to_dict() for event in battle.events], battle.to_position()]))
"""
    assert json.loads(exported.stdout) == json.loads(python_with(site, code).stdout)


def test_it_is_played_on_the_page(site, tmp_path):
    command = [*HEXWAR, "serve", "--port", "0", "--scenario", "ring"]
    with (
        serving(command, env=os.environ | {"PYTHONPATH": path_with(site)}) as printed,
        launched("chromium") as browser,
    ):
        context, complaints = browser.new_context(), []
        context.add_init_script("if (location.host) localStorage['hexwar.pace'] = '\"0\"'")
        context.set_default_timeout(PATIENCE)
        server = Client(re.search(r"http://[\w.:]+", printed)[0])
        player, asked = (
            Player(context, server, complaints).take_up([None, "tactician"], scenario="ring"),
            set(),
        )
        while (kind := re.match(r"\w+", player.asked())[0]) in ("Activate", "Move", "Shove"):
            if kind not in asked:
                player.page.screenshot(path=tmp_path / f"{kind}.png")
                assert kind == "Activate" or "Strength" in player.text("#sheet")
                player.press("Hint")
                player.click(player.page.get_by_role("button", name=re.compile("^Do it: ")))
            elif kind == "Move":
                player.take_turn()
            else:
                player.click(player.page.locator("#orders .option").last)
            asked.add(kind)
        assert asked == {"Activate", "Move", "Shove"}
        assert player.state()["position"]["over"]
        assert "undefined" not in player.text("body")
        server.close()
    assert complaints == []
