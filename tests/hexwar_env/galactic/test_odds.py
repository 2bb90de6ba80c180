"""The odds that the features show, and the rates that the dice give, against icepool's exact ones."""

import math

import numpy as np
import pytest
from icepool import d4, d100

from hexwar_env.core.actions import Targeting
from hexwar_env.galactic.actions import Melee
from tests.hexwar_env.galactic.drills import (
    LANE,
    activate,
    drill,
    features,
    gun,
    hand_to_hand,
    tank,
    trooper,
)

BATTLES = 20_000


def chance(test):
    return float(test.probability(True))


def after_many(battle, action):
    """The units of many copies of the battle, after the action."""
    batch = battle.batch.copy(np.zeros(BATTLES, np.int64))
    batch.reseed(np.arange(BATTLES))
    batch.step(np.full(BATTLES, battle.encode(action)))
    return batch.blocks.units


def assert_rate(happened, exact):
    assert abs(happened.mean() - exact) <= 4 * math.sqrt(exact * (1 - exact) / BATTLES)


def shot_at(target, rows=LANE, skill=60, **rifle):
    battle = drill({"ann": trooper(0, skill=skill, **gun(**rifle))}, {"bob": target}, rows)
    activate(battle, "ann", "shoot")
    return battle, Targeting("ann", "rifle", "bob")


def fight_with(target, rows=LANE, **ann):
    battle = drill({"ann": trooper(0, **ann)}, {"bob": target}, rows)
    hand_to_hand(battle)
    return battle, Melee("ann", "bob")


def test_g6_g7_worked_case_skill_60_and_penetration_90_kill_armour_60_with_0_2829():
    shot = shot_at(trooper(5), penetration=90)
    assert features(*shot)["hit_chance"] == pytest.approx(0.41)
    assert features(*shot)["kill_chance"] == pytest.approx(0.2829)
    assert_rate(~after_many(*shot)["alive"][:, 1], 0.2829)


@pytest.mark.parametrize(
    ("armour", "penetration", "taken_off"), [(40, 0, 0), (40, 55, 45), (60, 30, 70), (1, 0, 0), (101, 100, 0)]
)
def test_g7_save_rates(armour, penetration, taken_off):
    shot, saves = (
        shot_at(trooper(5, armour=armour), skill=0, penetration=penetration),
        d100 - taken_off >= armour,
    )
    assert features(*shot)["kill_chance"] == pytest.approx(1 - chance(saves))
    assert_rate(after_many(*shot)["alive"][:, 1], chance(saves))


@pytest.mark.parametrize(
    ("skill", "armour", "penetration"), [(50, 20, 30), (30, 0, 100), (81, 5, 1), (0, 25, 55)]
)
def test_g6_g8_kill_rates_on_a_vehicle_in_cover(skill, armour, penetration):
    shot = shot_at(tank(5, armour=armour), ".....r", skill, penetration=penetration)
    exact = chance((d100 - 20 >= skill) & (d100 - armour >= penetration))
    assert features(*shot)["kill_chance"] == pytest.approx(exact)
    assert_rate(~after_many(*shot)["alive"][:, 1], exact)


def test_g9_a_shot_that_cannot_kill_is_worth_the_wounds_that_it_takes():
    shown = features(*shot_at(tank(5, wounds=3, points=30), penetration=30, damage=2))
    wounds = (((d100 >= 60) & (d100 - 20 >= 30)) * 2).mean()
    assert shown["kill_chance"] == 0
    assert shown["damage"] == pytest.approx(
        float(wounds) * 10 / 20
    )  # 10 points a wound; 20 the average model


@pytest.mark.parametrize(
    ("column", "rows", "cost"), [(3, LANE, 2), (7, LANE, 6), (8, LANE, 7), (7, "..rr....", 8)]
)
def test_g10_charge_rates(column, rows, cost):
    declared = fight_with(trooper(column), rows, melee_skill=20, melee_weapon={"penetration": 70})
    arrives = d4 + 4 >= cost
    kills = arrives & (d100 + 5 >= 20) & (d100 - 30 < 60)
    shown, units = features(*declared), after_many(*declared)
    assert (shown["charge_chance"], shown["kill_chance"]) == pytest.approx((chance(arrives), chance(kills)))
    assert_rate(units["q"][:, 0] != 0, chance(arrives))
    assert_rate(~units["alive"][:, 1], chance(kills))


@pytest.mark.parametrize(("column", "lands"), [(2, 0.86), (1, 0.81)])
def test_g11_worked_case_melee_20_lands_0_86_on_the_charge_and_0_81_later(column, lands):
    declared = fight_with(trooper(column, armour=101), melee_skill=20)
    assert features(*declared)["hit_chance"] == pytest.approx(lands)
    assert_rate(~after_many(*declared)["alive"][:, 1], lands)
