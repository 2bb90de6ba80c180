"""The engine's own dice against exact odds. Each bound is four standard errors."""

import math
from collections import Counter

import pytest
from icepool import d

from hexwar_env import Battle
from tests.tabletop import blue, gun, part, red, scenario_of, ship, turn


def events_of(kind, battles=6, **units):
    scenario, events = scenario_of(rounds=50, **units), []
    for seed in range(battles):
        battle = Battle(scenario, seed)
        while not battle.over:
            battle.apply(battle.legal_actions()[0 if battle.phase == "shortest" else -1])
        events += [event for event in battle.events if event.event == kind]
    return events


def assert_rates(outcomes, chances):
    counts, total = Counter(outcomes), len(outcomes)
    assert total >= 300
    assert set(counts) <= set(chances)
    for outcome, chance in chances.items():
        assert abs(counts[outcome] - total * chance) <= 4 * math.sqrt(total * chance * (1 - chance)) + 1


def odds(die):
    return {outcome: float(die.probability(outcome)) for outcome in die}


@pytest.mark.parametrize(("dice", "die"), [("4d6", 4 @ d(6)), ("1d20", d(20)), ("3d8", 3 @ d(8))])
def test_m17_rolls_and_hits_agree_with_exact_odds(dice, die):
    shooter = ship({"gun": gun(charges=15, damage=0, dice=dice)}, battery=9999)
    attacks = events_of("attack", a=red(shooter), b=blue())
    assert_rates([attack.roll for attack in attacks], odds(die))
    assert_rates([attack.hit for attack in attacks], odds(die > 14))


def test_m18_each_use_hits_at_its_own_rate():
    shooter = ship({"gun": gun(charges=3, damage=0, recoil=2)}, battery=9999)
    attacks = events_of("attack", 20, a=red(shooter), b=blue(ship(to_hit=12)))
    for use in (1, 2, 3):
        assert_rates([attack.hit for attack in attacks[use - 1 :: 3]], odds(4 @ d(6) - 2 * use > 12))


def test_m20_locations_are_hit_in_proportion_to_their_weights():
    parts = {"arm": part(9999, (0, 6, 9, 9), x=turn(0)), "leg": part(9999, (9, 3, 0, 0), y=turn(0))}
    shooter = ship({"gun": gun(charges=15, damage=1, accuracy=20)}, battery=9999)
    hits = events_of("damage", a=red(shooter, (4, 4)), b=blue(ship(parts=parts, ap=9999)))
    assert_rates([hit.location for hit in hits], {"hull": 0.1, "arm": 0.6, "leg": 0.3})


def test_m9_initiative_agrees_with_exact_odds():
    rolls = events_of("initiative", 20, a=red(ship(initiative=2)), b=blue(ship(initiative=2)))
    assert_rates([roll.initiative for roll in rolls], odds(2 @ d(6) + 2))
