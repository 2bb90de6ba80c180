"""Positions that are written, read back, and refused."""

import json

import numpy as np
import pytest

from hexwar_env import Battle
from hexwar_env.core.actions import Targeting
from hexwar_env.galactic.actions import Melee
from tests.documents import refusal
from tests.hexwar_env.galactic.drills import activate, drill, fight, gun, model, tank, targets, trooper
from tests.hexwar_env.galactic.invariants import check


def at_decision(kind):
    red = {"ann": trooper(0, **gun(shots=2, sequence="move_first")), "amy": trooper(1), "car": tank(2)}
    battle = drill(red, {"bob": trooper(6), "ben": trooper(13), "van": tank(7)})
    if kind == "movement":
        activate(battle, "ann", "move")
    elif kind == "targeting":
        activate(battle, "ann", "shoot")
        battle.apply(Targeting("ann", "rifle", "bob"), [1])
    elif kind == "melee":
        fight(battle, "ann", "bob")
    assert battle.decision.kind == kind
    return battle


def edited(kind, changes):
    position = at_decision(kind).to_dict()
    parts = {"": position, "decision": position["decision"]} | {
        unit["name"]: unit for unit in position["units"]
    }
    for path, value in changes.items():
        part, _, key = path.rpartition(".")
        parts[part][key] = value
    return position


@pytest.mark.parametrize("kind", ["activation", "movement", "targeting", "melee"])
def test_a_position_reads_back_as_it_was(kind):
    battle = at_decision(kind)
    position = json.loads(json.dumps(battle.to_dict()))
    check(position)
    twin = Battle.from_dict(position)
    assert twin.to_dict() == position
    for key, rows in battle.observe().items():
        assert np.array_equal(twin.observe()[key], rows)


def test_a_declared_fight_is_resolved_after_reading():
    battle = Battle.from_dict(at_decision("melee").to_dict())
    assert battle.apply(Melee("amy"), [4, 1])[0].event == "charge"


def test_engagements_follow_from_where_the_models_stand():
    battle = Battle.from_dict(edited("activation", {"amy.at": [5, 0]}))
    assert model(battle, "amy").engaged
    activate(battle, "ann", "shoot")
    assert "bob" not in (targets(battle) if battle.decision.kind == "targeting" else ())


@pytest.mark.parametrize(
    ("kind", "changes", "message"),
    [
        ("activation", {"turn": 1}, "decision.side: must be the side whose `turn` it is"),
        ("activation", {"first_side": 2}, "first_side"),
        ("activation", {"phase": "melee"}, "decision.kind: is only asked in the activation phase"),
        ("activation", {"decision.unit": "ann"}, "decision.unit: is null exactly at an activation"),
        ("movement", {"decision.unit": None}, "decision.unit: is null exactly at an activation"),
        ("activation", {"ann.wounds": 2}, "units.ann.wounds: is 2, but must be from 1 to 1"),
        ("activation", {"ann.wounds": 0}, "units.ann.wounds"),
        ("activation", {"bob.alive": False}, "units.bob.wounds"),
        ("activation", {"bob.waiting": True}, "units.bob.waiting"),
        ("activation", {"ann.alive": False, "ann.wounds": 0}, "units.ann.waiting"),
        ("activation", {"bob.withdrew": True}, "units.bob.withdrew"),
        ("activation", {"ann.fight": "bob"}, "units.ann.fight"),
        ("movement", {"ann.waiting": True}, "units.ann.waiting"),
        ("movement", {"decision.moved": True}, "decision.moved"),
        ("movement", {"decision.first": "shoot", "decision.fired": {"rifle": 1}}, "no move can follow"),
        (
            "targeting",
            {"decision.fired": {"rifle": 3}},
            "decision.fired.rifle: is 3, but must be from 0 to 2",
        ),
        ("targeting", {"decision.fired": {"rifel": 1}}, "rifle"),
        ("melee", {"decision.unit": "car"}, "decision.unit: cannot fight"),
        ("melee", {"amy.fight": "bob"}, "units.amy.fight"),
        ("melee", {"ann.fight": "amy"}, "amy is no enemy that it could reach and harm"),
        ("melee", {"ann.fight": "ben"}, "ben is no enemy that it could reach and harm"),
        ("melee", {"ann.fight": "van"}, "van is no enemy that it could reach and harm"),
        ("melee", {"bob.alive": False, "bob.wounds": 0}, "bob is no enemy that it could reach and harm"),
        ("melee", {"ann.at": [12, 0]}, "units.ann.fight: ann is next to an enemy"),
    ],
)
def test_a_position_that_the_rules_could_not_reach_is_refused(kind, changes, message):
    assert message in refusal(Battle.from_dict, edited(kind, changes))
