"""The largest scenario that files allow plays, in tables that are sized for exactly that."""

import random

import numpy as np
import pytest

from hexwar_env import Battle, Tactic
from tests.playing import RULESETS, played, sample, varied
from tests.tabletop import VITAL, drive, gun, part, turn

MOST = 10_000


def largest_mech_unit():
    costs = {"charges": 15, "crew": 1, "extra_crew": 7, "ammo": MOST}
    cannon = gun(range=64, damage=MOST, dice="20d100", accuracy=-MOST, recoil=MOST, **costs)
    held = [
        VITAL,
        drive(20, "jets"),
        drive(20),
        turn(MOST),
        *[cannon] * 27,
        gun(range=64, damage=MOST, **costs),
    ]
    locations = {f"part_{n}": part(MOST, [MOST] * 4, **{f"it_{n}": held[n]}) for n in range(32)}
    return {"kind": "starship", "to_hit": 10, "battery": MOST, "crew": MOST, "locations": locations}


def largest_galactic_unit():
    weapons = {f"gun_{n}": {"range": 64, "shots": 15, "damage": 700, "penetration": 50} for n in range(32)}
    figures = {"move": 20, "skill": 50, "melee_skill": 50, "armour": 50, "wounds": MOST}
    return {"kind": "infantry", "weapons": weapons} | figures


LARGEST = {"mech": largest_mech_unit, "galactic": largest_galactic_unit}


@pytest.mark.parametrize("ruleset", RULESETS)
def test_a_scenario_at_every_limit_plays(ruleset):
    rng, marks = random.Random(0), [chr(0x3B1 + n) for n in range(31)]
    terrain = {
        f"ground_{n}": {"symbol": mark, "cover": n, "cost": 1 + n % 3, "blocks_sight": n == 0}
        for n, mark in enumerate(marks)
    }
    corners = [[[0, 0], [0, 127], [60, 60]], [[127, 127], [127, 0], [70, 64]]]
    scenario = varied(
        sample(ruleset),
        rounds=500,
        terrain=terrain | {"open": {"symbol": "."}},
        map={"rows": ["".join(rng.choices(["."] * 200 + marks, k=128)) for _ in range(128)]},
        objectives=[{"at": [4 * n, 64], "radius": n, "points": MOST} for n in range(32)],
        units={"giant": LARGEST[ruleset]() | {"points": MOST}},
        sides=[
            {
                "name": name,
                "units": [*({"type": "giant", "at": at} for at in posts), {"type": "giant", "count": 125}],
            }
            for name, posts in zip(("red", "blue"), corners, strict=True)
        ],
    )
    battle, tactic, kinds = Battle(scenario, 0), Tactic("tactician"), set()
    assert len(battle.units) == 256
    while battle.round == 1 and not battle.over:
        if battle.decision.kind not in kinds:
            kinds.add(battle.decision.kind)
            assert all(np.isfinite(rows).all() for rows in battle.observe().values())
            assert Battle.from_dict(battle.to_dict()).to_dict() == battle.to_dict()
            battle.apply(tactic.act(battle))
        else:
            battle.apply(int(np.flatnonzero(battle.batch.masks[0])[-1]))
    assert {"movement", "targeting"} <= kinds
    assert any(event.event == "destroyed" for event in battle.events)


@pytest.mark.parametrize("ruleset", RULESETS)
def test_the_smallest_map_plays_for_the_most_rounds(ruleset):
    scenario = sample(ruleset).to_dict()
    sides = [
        {"name": side["name"], "units": [{"type": side["units"][0]["type"]}]} for side in scenario["sides"]
    ]
    battle = Battle(varied(sample(ruleset), rounds=500, map={"rows": [".."]}, objectives=[], sides=sides), 0)
    assert played(battle.clone(0)).over
    while not battle.over:
        battle.apply(battle.legal_actions()[0])
    assert (battle.round, battle.winner) == (500, None)
