"""The shipped tactics use the rules sensibly. The bounds are loose, since their weights get tuned."""

import pytest

from hexwar_env import Battle, Tactic
from tests.playing import varied
from tests.tabletop import blue, drive, gun, launcher, reactor, red, scenario_of, ship, table, turn

TACTICS = ["tactician", "rusher", "sniper", "defender"]


def events_of(scenario, names, battles):
    tactics, events = list(map(Tactic, names)), []
    for seed in range(battles):
        battle = Battle(scenario, seed)
        while not battle.over:
            events += battle.apply(tactics[battle.decision.side].act(battle))
    return events


@pytest.mark.parametrize("name", TACTICS)
def test_tactics_man_the_guns(name):
    abilities = {"core": reactor(8), "aft": drive(2, energy=1, crew=1, extra_crew=2)}
    design = ship(abilities | {"gun": gun(charges=2, crew=2, extra_crew=1)}, crew=3, ap=500, initiative=0)
    hill = {"at": [2, 2], "radius": 2, "points": 5}
    events = events_of(scenario_of(objectives=[hill], a=red(design), b=blue(design)), [name, name], 4)
    manned = [event for event in events if event.event == "allocated" and event.ability == "gun"]
    assert len(manned) >= 0.8 * 4 * 5 * 2


@pytest.mark.parametrize("name", TACTICS)
def test_tactics_shoot_at_a_missile_that_threatens_them(name):
    defender = ship({"gun": gun(charges=2, damage=3)}, ap=12)
    game = (
        table(a=red(ship({"tube": launcher()})), b=blue(defender)).until("first_shooting").fire(("b", "tube"))
    )
    tactic = Tactic(name)
    while game.battle.round == 1:
        game.play(tactic.act(game.battle))
    assert "a-tube" in game.log("attack", "target")


@pytest.mark.parametrize("name", TACTICS)
def test_tactics_keep_out_of_lava(name):
    design = ship({"core": reactor(9), "legs": drive(3), "helm": turn(3), "gun": gun(range=5)}, initiative=0)
    scenario = varied(
        scenario_of(rounds=6, a=red(design, None), b=blue(design, None)),
        terrain={"lava": {"symbol": "L", "effect": {"damage": 4}}},
        map={"generate": {"radius": 5, "terrain": {"lava": 0.3}}},
        objectives=[{"at": "centre", "radius": 2, "points": 5}],
    )
    burns = [
        e.unit for e in events_of(scenario, [name, "random"], 15) if e.event == "damage" and e.by is None
    ]
    assert burns.count("a") < burns.count("b") / 3
