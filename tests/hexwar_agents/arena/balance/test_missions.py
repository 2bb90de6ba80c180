import csv
from collections import Counter

import pytest
import yaml

from hexwar_agents import armies, balance, cost, match, sweep
from hexwar_agents.arena.balance.entries import spelled_out
from hexwar_agents.arena.balance.fielding import Field
from hexwar_agents.arena.playing.jobs import seeds_for
from hexwar_env import Battle, Scenario, Tactic, load_family, load_scenario
from hexwar_env.scenario.library import library_units
from tests.geometry import distance
from tests.manual import blocks_of
from tests.playing import ROOT

MECHS = library_units("mech")
[EXAMPLE] = [
    b.text for b in blocks_of((ROOT / "docs/missions.md").read_text("utf-8")) if "# pass.yaml" in b.text
]
PASS = Scenario.from_dict(
    yaml.safe_load(EXAMPLE)
)  # it names units in its conditions, its exit and its orders


def played(scenario, seed):
    battle, tactic = Battle(scenario, int(seed)), Tactic("tactician")
    while not battle.over:
        battle.apply(tactic.act(battle))
    return battle


def test_balance_counts_endings_and_exits_as_the_battles_tell_them():
    battles = [played(PASS, seed) for seed in seeds_for("balance", 0, PASS, 30)]
    result, expected = balance(PASS, games=30), Counter((battle.reason, battle.winner) for battle in battles)
    found = Counter()
    for why, ending in result.endings.items():
        found.update({(why, 0): ending.wins, (why, 1): ending.losses, (why, None): ending.draws})
    assert +found == expected
    assert result.unmet[1] == [why for why in ("destroy", "hold", "survive") if not expected[why, 1]]
    left = sum(event.event == "exited" for battle in battles for event in battle.events)
    assert [90 * unit.exited.value for unit in result.units if unit.type == "truck"] == [pytest.approx(left)]


def test_a_match_keeps_how_each_game_ended(tmp_path):
    result = match("tactician", "random", PASS, games=20, out=tmp_path)
    with (tmp_path / "games.csv").open() as file:
        kept = Counter(row["ending"] for row in csv.DictReader(file))
    assert kept == {why: ending.games for why, ending in result.endings.items()}
    assert "Games won, by how they ended" in (tmp_path / "report.html").read_text("utf-8")
    assert match("tactician", "random", PASS, games=20, out=tmp_path) == result  # from its journal


@pytest.mark.parametrize("unit", ["truck", "lancer"])
def test_a_sweep_of_one_sides_units_leaves_the_mission_as_it_is(unit):
    usual = PASS.units[unit].to_hit
    result = sweep(PASS, f"units.{unit}.to_hit", [usual], games=40)
    assert result.steps[0].balance.endings == result.baseline.balance.endings
    assert result.steps[0].balance.rounds == result.baseline.balance.rounds


def test_naming_every_unit_changes_no_battle():
    for scenario in (PASS, *map(load_family("missions-galactic").draw, range(8))):
        one, other = played(scenario, 1), played(Scenario.from_dict(spelled_out(scenario)), 1)
        assert (one.reason, one.score, len(one.events)) == (other.reason, other.score, len(other.events))


def test_other_lists_join_the_units_that_the_mission_names():
    field = Field(PASS, MECHS, 12)
    scenario = field.with_armies(["drone"] * 12, ["longbow"] * 4)
    convoy, raiders = ([unit for unit in scenario.roster if unit.side == side] for side in (0, 1))
    assert field.points == [0, MECHS["mauler"].points + MECHS["kestrel"].points]
    assert [unit.type for unit in convoy] == ["truck"] * 3 + ["lancer"] + ["drone"] * 12
    assert scenario.sides[1].victory[0].destroy == (convoy[3].name,)
    assert convoy[3].entry.orders.guard == convoy[0].name
    assert [unit.at[0] for unit in convoy if unit.at] == [2] * 4 + [3] * 2  # beside the zone, once it is full
    assert [(unit.is_reinforcement, unit.at) for unit in raiders[:2]] == [(False, (7, 3)), (True, (8, 0))]
    assert [unit.is_reinforcement for unit in raiders[2:]] == [False, True]


def test_lists_start_where_the_scenarios_units_stood():
    drawn = load_scenario("any-mech#3")
    roster = Field(drawn, MECHS, 12).with_armies(["drone"] * 12, ["frigate"]).roster
    homes = [[unit.at for unit in drawn.roster if unit.side == side] for side in (0, 1)]
    assert roster[-1].at == homes[1][0]
    assert max(min(distance(unit.at, home) for home in homes[0]) for unit in roster[:-1]) <= 3


@pytest.mark.parametrize("lists", [(["lancer"], ["drone"] * 16), (["hailstorm"] * 5, ["lancer"])])
def test_any_lists_fit_any_drawn_mission(lists):
    for drawn in map(load_family("missions-mech").draw, range(40)):
        scenario = Field(drawn, MECHS, 16).with_armies(*lists)
        hunted = [unit.type for unit in drawn.roster if unit.entry.name]
        assert sorted(unit.type for unit in scenario.roster) == sorted([*hunted, *lists[0], *lists[1]])


def test_units_are_priced_and_lists_ranked_on_a_mission():
    assert cost("mauler", PASS, against=["kestrel"], games=240).games == 240
    found = armies(PASS, units=["mauler", "kestrel"], generations=1, games=16, top=1, compare=[])
    assert found.points == 175
