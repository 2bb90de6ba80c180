"""Positions written by hand: what is left out has its default, and what cannot be is refused by name."""

import pytest

from hexwar_env import Battle, DiceNeededError
from hexwar_env.errors import FieldError, NoChoiceError

RED, BLUE = "red-lancer-1", "blue-lancer-1"


def duel(red=None, blue=None, **keys):
    units = [{"name": RED, "at": [3, 5]} | (red or {}), {"name": BLUE, "at": [7, 5]} | (blue or {})]
    return {"scenario": "duel", "units": units} | keys


def patrol(*units, **keys):
    pair = [{"name": "red-urban_grunt-1", "at": [6, 9]}, {"name": "blue-marksman-1", "at": [11, 9]}]
    return {"scenario": "patrol", "units": pair + list(units)} | keys


def charges(**counts):
    return {"abilities": {name: {"charges": count} for name, count in counts.items()}}


def unit(battle, name):
    return next(unit for unit in battle.units if unit.name == name)


def test_two_places_are_a_whole_mech_position():
    battle = Battle.from_position(duel())
    assert (battle.round, battle.phase, battle.score, battle.events) == (1, "allocation", (0, 0), [])
    assert battle.decision == (0, RED, "allocation")
    assert [(u.facing, u.energy, u.health, u.order) for u in battle.units] == [
        ("E", 10, 58, 0),
        ("W", 10, 58, 1),
    ]
    assert set("".join(battle.to_position()["map"])) == {".", "-"}


def test_the_order_follows_initiative():
    assert Battle.from_position(duel({"initiative": 9}, {"initiative": 4})).decision.unit == BLUE


def test_charges_are_paid_for_and_free_abilities_are_full():
    position = duel(charges(left_stride=1, laser=2), decision={"unit": RED, "kind": "movement"})
    battle = Battle.from_position(position)
    red = unit(battle, RED)
    assert (battle.phase, red.energy, red.abilities["gyro"]["charges"]) == ("movement", 5, 1)
    assert len(battle.legal_actions()) == 19  # two hexes in every direction, or stay


def test_allocation_goes_on_after_the_last_ability_with_charges():
    battle = Battle.from_position(duel(charges(right_stride=1), decision={"unit": RED}))
    assert battle.legal_actions()[0].ability == "laser"


def test_a_wrecked_location_loses_its_abilities():
    red = unit(Battle.from_position(duel({"ap": {"left_arm": 0}})), RED)
    assert (red.health, red.abilities["laser"]["lost"], red.abilities["radar"]["lost"]) == (51, True, False)


def test_a_wreck_keeps_the_energy_that_terrain_gave_it_after_it_had_allocated():
    wreck = {"name": "red-kestrel-1", "alive": False, "energy": 8} | charges(pulse_laser=1)
    position = Battle("hazard", 0).to_position()
    position["units"] = [wreck if u["name"] == wreck["name"] else u for u in position["units"]]
    assert unit(Battle.from_position(position | {"decision": None}), wreck["name"]).energy == 8


def test_models_that_are_left_out_or_have_no_wounds_are_destroyed_and_scored():
    battle = Battle.from_position(patrol({"name": "red-marksman-1", "wounds": 0}))
    assert [u.name for u in battle.units if u.alive] == ["red-urban_grunt-1", "blue-marksman-1"]
    assert battle.score == (2 * 23 + 18 + 14, 2 * 23 + 14 + 13)
    assert battle.decision == (0, None, "activation")


@pytest.mark.parametrize(
    ("decision", "expected"),
    [
        ({"side": 1}, (1, None, "activation")),
        ({"unit": "blue-marksman-1"}, (1, "blue-marksman-1", "movement")),
        ({"unit": "blue-marksman-1", "first": "shoot"}, (1, "blue-marksman-1", "targeting")),
        ({"kind": "melee"}, (0, "red-urban_grunt-1", "melee")),
    ],
)
def test_a_galactic_decision_implies_its_turn_and_phase(decision, expected):
    assert Battle.from_position(patrol(decision=decision), play_on=False).decision == expected


def test_a_decision_without_a_choice_is_played_through_or_reported():
    position = duel(blue=charges(left_stride=1), phase="movement", decision={"unit": RED})
    assert Battle.from_position(position).decision == (1, BLUE, "movement")
    with pytest.raises(NoChoiceError, match=RED):
        Battle.from_position(position, play_on=False)
    assert Battle.from_position(position | {"decision": None}, play_on=False).decision.unit == BLUE


@pytest.mark.parametrize(
    ("position", "field", "words"),
    [
        (duel({"at": None}), f"units.{RED}.at", "is required"),
        (duel({"at": [3]}), f"units.{RED}.at.1", "missing"),
        (duel({"facin": "E"}), f"units.{RED}.facin", "did you mean 'facing'"),
        (duel({"name": "red-lancer"}), "units", f"did you mean '{RED}'"),
        (duel({"side": 1}), f"units.{RED}.side", "is 0 in the scenario"),
        (duel({"health": 20}), f"units.{RED}.health", "give `ap`"),
        (duel({"shield": 4}), f"units.{RED}.shield", "`charges`"),
        (duel({"order": 1}), f"units.{BLUE}.order", "every unit"),
        (duel({"ap": {"torso": 0}}), "units", "must be over"),
        (duel(blue=charges(laser=1)), f"units.{BLUE}.abilities.laser", "before its turn"),
        (duel(charges(laser=2) | {"energy": 7}, phase="movement"), f"units.{RED}.energy", "6 at most"),
        (duel(charges(laser=2, autocannon=4, barrier=2, radar=1)), f"units.{RED}.abilities", "cost 11 E"),
        (duel(charges(laser=1) | {"ap": {"left_arm": 0}}), f"units.{RED}.abilities.laser.charges", "lost"),
        (duel(decision={"unit": RED, "side": 1}), "decision.side", "not the unit's"),
        (duel(decision={"side": 1}), "decision.unit", "is required"),
        (duel(phase="restoration", decision={"unit": RED}), "decision", "nobody decides"),
        (duel(map=["..."]), "map", "11 rows of 11"),
        ({"units": []}, "scenario", "is missing"),
    ],
)
def test_what_cannot_be_is_refused_by_its_field(position, field, words):
    with pytest.raises(FieldError) as refusal:
        Battle.from_position(position)
    assert refusal.value.field == f"position.{field}"
    assert words in refusal.value.fault


def test_the_rolls_before_the_first_decision_can_be_supplied():
    with pytest.raises(DiceNeededError) as needed:
        Battle("duel", 1, dice=[12])
    assert (needed.value.purpose, needed.value.unit) == ("initiative", BLUE)
    assert [(event.unit, event.initiative) for event in needed.value.events] == [(RED, 13)]
    assert [unit.initiative for unit in Battle("duel", 1, dice=[12, 2]).units] == [13, 3]
