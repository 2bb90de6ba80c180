import json
import subprocess
import sys
from pathlib import Path

import pytest
from PIL import Image

from hexwar_env.replay import load_replay
from hexwar_env.tactics.tactic_file import load_tactic_file
from tests.hexwar_agents.arena import guests

DUEL = ("--scenario", "duel")


@pytest.fixture(autouse=True)
def elsewhere(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_match_prints_json_alone_and_imports_nothing_slow():
    program = (
        "import atexit, sys; from hexwar_cli.main import main; "
        "slow = {'matplotlib', 'torch', 'cma', 'choix', 'ray', 'scipy.stats', 'jinja2', 'onnxruntime'}; "
        "atexit.register(lambda: print('slow:', *slow & set(sys.modules), file=sys.stderr)); main()"
    )
    arguments = ["match", guests.spec("Moody"), "random", *DUEL, "--games", "2", "--json"]
    done = subprocess.run(
        [sys.executable, "-c", program, *arguments], capture_output=True, text=True, check=True
    )
    assert json.loads(done.stdout).keys() >= {
        "games",
        "wins",
        "draws",
        "losses",
        "score",
        "low",
        "high",
        "rules",
    }
    assert "thinking" in done.stderr
    assert done.stderr.endswith("slow:\n")


def test_match_names_the_stronger(hexwar):
    code, out, _ = hexwar("match", "random", "tactician", *DUEL, "--until-decided")
    assert (code, out.splitlines()[-1]) == (0, "tactician is stronger, at 95% confidence.")


def test_a_tournament_is_loud_about_forfeits_and_its_rows_play_again(hexwar):
    command = "tournament", "sniper", guests.spec("Illegal"), *DUEL, "--games", 2, "--cores", 1
    code, out, err = hexwar(*command)
    assert (code, "Forfeited" in out, "WARNING" in err, "forfeited 4 games" in err) == (0, True, True, True)
    [games] = Path("runs").glob("*/games.csv")
    assert hexwar("rematch", games, 3, "--out", "three.json")[0] == 0
    assert load_replay("three.json").players == ("sniper", "tactician")
    code, out, _ = hexwar(*command, "--resume", "--json")
    assert json.loads(out)["ratings"]["tactician"] == {"elo": 0, "low": 0, "high": 0}


def test_tune_writes_a_tactic_and_never_overwrites(hexwar):
    command = "tune", "rusher", *DUEL, "--generations", 1, "--games", 10, "--out", "mine.yaml"
    code, out, _ = hexwar(*command, "--json")
    assert (code, json.loads(out)["games"], load_tactic_file("mine.yaml").name) == (0, 10, "mine")
    code, _, err = hexwar(*command)
    assert (code, "already exists" in err) == (2, True)


@pytest.mark.parametrize(
    ("arguments", "words", "picture"),
    [
        (["duel", "--games", 20, "--out", "fair.png"], "Deals/100", "fair.png"),
        (["duel", "--games", 20, "--vary", "units.lancer.battery=8, 12"], "for red", "runs/vary-1.png"),
        (["patrol", "--games", 20, "--vary", "rounds=2,4"], "Rounds", "runs/vary-1.png"),
        (["duel", "--games", 240, "--cost", "lancer"], "Breaks even at", "runs/cost-1.png"),
    ],
)
def test_balance_prints_a_table_and_draws(hexwar, arguments, words, picture):
    code, out, _ = hexwar("balance", *arguments)
    assert (code, words in out) == (0, True)
    with Image.open(picture) as image:
        assert len(image.getcolors(1 << 20)) > 50


def test_balance_gives_json_for_a_sweep(hexwar):
    _, out, _ = hexwar("balance", "duel", "--games", 4, "--vary", "rounds=1", "--out", "a.svg", "--json")
    [step] = json.loads(out)["steps"]
    assert (step["value"], step["balance"]["rounds"], len(step["balance"]["units"])) == (1, 1, 2)


def test_benchmark_plays_the_suites_that_the_agent_can(hexwar, monkeypatch):
    for name, scenario in (("galactic-v0", "patrol"), ("mech-v0", "duel")):
        Path(f"{name}.yaml").write_text(f"name: {name}\ngames: {{{scenario}: 2}}\nopponents: [random]")
    suites = {path.stem: path for path in Path().glob("*.yaml")}
    monkeypatch.setattr("hexwar_agents.arena.suites.shipped_suites", lambda: suites)
    Path("mine.yaml").write_text("ruleset: galactic\nextend: rusher")
    code, out, err = hexwar("benchmark", "mine.yaml", "--json")
    assert (code, list(json.loads(out)["suites"]), "Left out mech-v0" in err) == (0, ["galactic-v0"], True)


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["match", "rusher", "nobody"], "unknown tactic 'nobody'"),
        (["tournament", "rusher", "--resume"], "no tournament to resume"),
        (["rematch", "missing.csv", "1"], "missing.csv"),
        (["balance", "duel", "--side", "red"], "--side goes with --vary"),
        (["balance", "duel", "--cost", "lancr"], "did you mean 'lancer'"),
        (["balance", "duel", "--out", "a.txt"], ".png"),
        (["benchmark", "rusher", "--suite", "mechv0"], "did you mean 'mech-v0'"),
    ],
)
def test_bad_input_exits_2_with_one_message(hexwar, arguments, words):
    code, out, err = hexwar(*arguments)
    assert (code, out, words in err, err.count("\n")) == (2, "", True, 1)


def test_armies_prints_lists_that_a_scenario_takes(hexwar):
    Path("mine.yaml").write_text("units: {cheap: {extend: lancer, points: 50}, dear: {extend: lancer}}")
    command = "armies", "duel", "--points", 200, "--from", "mine.yaml", "--generations", 1, "--games", 80
    code, out, _ = hexwar(*command)
    assert (code, "| 1   | 4 cheap " in out, "The answer holds for other bots." in out) == (0, True, True)
    result = json.loads(hexwar(*command, "--compare", "none", "--json")[1])
    assert result["mix"] == [{"units": [{"type": "cheap", "count": 4}], "points": 200, "share": 1}]
    assert (result["always"], result["never"], result["other_bots"]) == (["cheap"], ["dear"], [])
