"""Run with the example installed. It is compiled, and plays beside its parent."""

import json
import pickle
from pathlib import Path

import gymnasium as gym
import numpy as np
import pytest

from benchmarks import house_rules as benchmark
from hexwar_agents import Bot, match, tournament, train
from hexwar_agents.arena.reports.rematches import rematch
from hexwar_env import Battle, InputError, Tactic, load_scenario
from hexwar_env.conformance.checks import Effort, check_ruleset
from hexwar_env.family import load_family
from hexwar_env.guide.base import guide_to
from hexwar_env.mech.ruleset import Mech
from hexwar_env.rulesets import rules_version
from tests.manual import follow
from tests.playing import ROOT, legal, played, sample, snapshot

VERSION = rules_version("overheating")
TINY = {"opponent": "random", "width": 16, "games": 2, "steps": 1024, "battles": 4, "ppo": {"n_steps": 32}}


@pytest.fixture(autouse=True)
def in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_the_manuals_page_works_as_written(monkeypatch):
    monkeypatch.setenv("PYTHONSAFEPATH", "1")  # or `hexwar play` compiles the page's own copy of the rules
    swaps = {"hexwar play": "hexwar play --port 0", "games 200": "games 20"}
    cool, hot = follow(ROOT / "docs/house-rules.md", swaps).split("%")[-3:-1]
    assert int(cool.split()[-1]) > int(hot)


def test_it_passes_every_check():
    results = check_ruleset("overheating", ["skirmish"], Effort(1, 100, 200, 30))
    assert [result.fault for result in results] == [None] * 5


def test_a_parent_plays_as_before_beside_its_children():
    before = snapshot(played(Battle(sample("mech"), 3)))
    type("Idle", (Mech,), {"kernels": Mech.kernels._replace(muster=Mech.kernels.restore)})()
    child = played(Battle(sample("mech").vary({"ruleset": "overheating"}), 3))
    assert snapshot(played(Battle(sample("mech"), 3))) == before
    assert child.events != before[2]


def test_heat_follows_the_shots_and_goes_round_in_positions():
    battle, tactic = Battle(load_scenario("duel@overheating", ["units.lancer.heat_sinks=1"]), 2), Tactic()
    heat, rounds, hot = dict.fromkeys(battle.stage.names.units, 0), 1, 0
    while not battle.over:
        for event in battle.apply(tactic.act(battle)):
            if event.event in ("attack", "shot_wasted", "launched"):
                heat[event.unit] += 1
        if battle.over:
            break
        if battle.round > rounds:
            heat, rounds = {name: max(0, each - 1) for name, each in heat.items()}, battle.round
        position = battle.to_dict()
        assert all(unit["heat"] == heat[unit["name"]] for unit in position["units"] if unit["kind"] == "mech")
        assert Battle.from_dict(json.loads(json.dumps(position))).to_dict() == position
        hot += any(unit["overheated"] for unit in position["units"])
    assert hot
    standings = guide_to("overheating").standings(battle.scenario, position)
    assert all(standings[unit["name"]].fields["heat"] == unit["heat"] for unit in position["units"])


def test_a_bot_is_shown_the_bonus_only_where_it_stays():
    tactic, shown = Tactic(), 0
    for seed in range(5):
        battle = Battle("duel", seed)
        while not battle.over:
            if battle.kind == "movement":
                same = Battle.from_position(battle.to_position() | {"scenario": "duel@overheating"})
                rows = np.flatnonzero(battle.observe()["action_mask"])
                column = battle.ruleset.features["options"].index("damage")
                gain = (same.observe()["options"] - battle.observe()["options"])[rows, column]
                assert gain[0] >= 0
                assert not gain[1:].any()
                shown += gain[0] > 0
            battle.apply(tactic.act(battle))
    assert shown


def test_the_parents_scenarios_and_families_have_names_under_it():
    scenario = load_scenario("Skirmish @ Overheating")
    assert (scenario.name, scenario.ruleset) == ("skirmish@overheating", "overheating")
    assert pickle.loads(pickle.dumps(scenario)) == scenario
    assert scenario.units["lancer"].record_sheet().figures["heat sinks"] == "2"
    assert load_scenario("skirmish@mech") == load_scenario("skirmish")
    draw = load_family("any-mech@overheating").draw(7)
    assert load_scenario(draw.name) == draw
    assert draw.map == load_scenario("any-mech#7").map == load_scenario("any-mech#7@overheating").map
    with pytest.raises(InputError, match="patrol belongs to the galactic ruleset"):
        load_scenario("patrol@overheating")
    with pytest.raises(InputError, match="did you mean 'overheating'"):
        load_scenario("duel@overheat")
    with pytest.raises(InputError, match="heat_sinks: is '-1', but must be at least 0"):
        load_scenario("duel@overheating", ["units.lancer.heat_sinks=-1"])
    with pytest.raises(InputError, match="heat_sinks: unknown key"):
        load_scenario("duel", ["units.lancer.heat_sinks=1"])


def test_the_parents_agents_and_files_play_it():
    Path("mine.yaml").write_text("ruleset: mech\nextend: sniper")
    for agent in "mine.yaml", "veteran", "hard":
        result = match(agent, "random", "duel@overheating", 20).to_dict()
        assert result["score"] > 0.7
        assert result["rulesets"] == {"overheating": VERSION}
    Path("units.yaml").write_text("ruleset: mech\nunits: {mine: {extend: lancer}}")
    Path("own.yaml").write_text(
        json.dumps(load_scenario("duel@overheating").to_dict() | {"include": "units.yaml"})
    )
    assert load_scenario("own.yaml").ruleset == "overheating"


def test_an_environment_has_the_parents_spaces():
    ours, theirs = (gym.make("HexWar-v0", scenario=name) for name in ("duel", "duel@overheating"))
    assert (ours.observation_space, ours.action_space) == (theirs.observation_space, theirs.action_space)
    (observed, _), rng, over = theirs.reset(seed=0), np.random.default_rng(0), False
    while not over:
        observed, _, over, _, _ = theirs.step(legal(rng, observed["action_mask"]))
        assert observed in theirs.observation_space


def test_results_are_not_taken_up_under_another_version(monkeypatch):
    usual = {"agents": ["tactician", "sniper"], "scenario": "duel@overheating", "games": 2, "out": "out"}
    tournament(**usual)
    assert VERSION in Path("out/games.csv").read_text()
    assert VERSION in Path("out/report.html").read_text()
    assert rematch("out/games.csv", 1).rules == VERSION
    for file in "out/plan.json", "out/games.csv":
        Path(file).write_text(Path(file).read_text().replace(VERSION, "1+00000000"))
    with pytest.raises(InputError, match="other rules, or another version of them"):
        tournament(**usual)
    with pytest.raises(InputError, match=r"rules version 1\+00000000"):
        rematch("out/games.csv", 1)


def test_a_bot_is_trained_and_knows_its_rules():
    train(TINY | {"scenario": "duel@overheating"}, out="run")
    assert (Bot("run/bot.onnx").ruleset, Bot("run/bot.onnx").rules) == ("overheating", VERSION)
    assert json.loads(Path("run/run.json").read_text())["rules"] == VERSION
    with pytest.raises(InputError, match="belongs to the overheating ruleset"):
        match("run/bot.onnx", "random", "duel", 2)


def test_the_benchmark_has_a_row_for_each_measure(monkeypatch):
    monkeypatch.setattr(benchmark, "BATTLES", 4)
    assert benchmark.compare(["duel"], 1).count("`duel`") == 2
