"""Every command takes a family."""

import csv
import json
import shlex
import sys

import pytest

from hexwar_agents import match
from hexwar_agents.arena.playing.jobs import seeds_for
from hexwar_agents.datasets.recording import Recording
from hexwar_env import Battle, Tactic, load_family
from tests.hexwar_agents.arena import guests

SMALL = "name: small\nruleset: mech\nsize: [10, 14]\narmy_points: [100, 200]\n"


@pytest.fixture(autouse=True)
def in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "small.yaml").write_text(SMALL)


@pytest.fixture
def reply(hexwar):
    def run(*arguments):
        code, out, error = hexwar(*arguments, "--json")
        assert code == 0, error
        return json.loads(out)

    return run


@pytest.mark.parametrize("family", ["any-mech", "any-galactic"])
def test_each_pair_of_games_plays_the_draw_of_its_seed(reply, tmp_path, family):
    result = reply("match", "sniper", "rusher", "--scenario", family, "--games", 6, "--out", "kept")
    assert list(result["by_scenario"]) == [family]
    rows = list(csv.DictReader((tmp_path / "kept/games.csv").read_text().splitlines()))
    assert [row["seed"] for row in rows[::2]] == [row["seed"] for row in rows[1::2]]
    for row in rows:
        battle = Battle(load_family(family).draw(int(row["seed"])), int(row["seed"]))
        while not battle.over:
            battle.apply(Tactic(row[("first", "second")[battle.decision.side]]).act(battle))
        lost = sum(not unit.alive for unit in battle.units)
        played = [int(row[key]) for key in ("first_score", "second_score", "rounds", "destroyed")]
        assert played == [*battle.score, battle.round, lost]


def test_a_folder_resumes_and_replays_after_the_family_is_gone(hexwar, reply, tmp_path):
    command = "tournament", "sniper", "rusher", "--scenario", "small.yaml", "--games", 4, "--out", "kept"
    first, journal = reply(*command), (tmp_path / "kept/journal.txt").read_bytes()
    assert reply(*command) == first
    assert (tmp_path / "kept/journal.txt").read_bytes() == journal
    (tmp_path / "small.yaml").unlink()
    assert hexwar("rematch", "kept/games.csv", 3, "--out", "game.json")[0] == 0
    assert json.loads((tmp_path / "game.json").read_text())["scenario"]["name"].startswith("small#")


def test_agents_in_other_processes_get_the_same_draws():
    program = (
        f"cmd:{shlex.join([sys.executable, '-c', 'from hexwar_cli.main import main; main()'])} bot tactician"
    )
    own = match("tactician", "random", "small.yaml", 4)
    assert match(guests.spec("Tactician"), "random", "small.yaml", 4).interval == own.interval
    assert not match(program, "random", "small.yaml", 2).forfeits


def test_search_and_networks_play_a_family():
    assert match("hard", "random", "small.yaml", 4).score > 0.5


def test_tuning_reports_under_the_familys_name(reply):
    command = "tune", "sniper", "--scenario", "any-mech", "--generations", 2, "--games", 20
    assert [trial["scenario"] for trial in reply(*command, "--out", "tuned.yaml")["trials"]] == ["any-mech"]


def test_a_suite_has_draws_of_its_own(reply, tmp_path):
    (tmp_path / "suite.yaml").write_text("name: mine-v0\ngames: {any-mech: 20}\nopponents: [random]\n")
    [result] = reply("benchmark", "tactician", "--suite", "suite.yaml")["suites"].values()
    assert result["records"]["any-mech"]["all"]["games"] == 20
    purposes = "suite mine-v0 0", "match", "tuning 0 0", "tuned 0", "record", "balance"
    seeds = {seed for each in purposes for seed in seeds_for(each, 0, load_family("any-mech"), 1000)}
    assert len(seeds) == 1000 * len(purposes)


def test_balance_plays_a_family_but_varies_only_a_scenario(hexwar, reply):
    result = reply("balance", "small.yaml", "--games", 20)
    assert (result["scenario"], result["games"]) == ("small", 20)
    assert all(unit["fielded"] >= 1 for unit in result["units"])
    for option in (("--vary", "rounds=3,4"), ("--cost", "all"), ("--cost", "lancer")):
        code, _, error = hexwar("balance", "any-mech", *option)
        assert code == 2
        assert "'any-mech#7'" in " ".join(error.split())


def test_record_and_watch(hexwar, tmp_path):
    assert hexwar("record", "sniper", "--scenario", "small.yaml", "--games", 3, "--out", "it.npz")[0] == 0
    assert Recording.load("it.npz").about.scenario == "small"
    assert (
        hexwar("watch", "sniper", "rusher", "--scenario", "any-mech", "--seed", 7, "--out", "it.json")[0] == 0
    )
    assert json.loads((tmp_path / "it.json").read_text())["scenario"]["name"] == "any-mech#7"
