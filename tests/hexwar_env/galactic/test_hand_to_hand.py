"""Charges, blows and engagements (G10-G13)."""

from collections import Counter

import pytest

from hexwar_env import Battle, DiceNeededError
from hexwar_env.core.actions import Movement, Targeting
from hexwar_env.galactic.actions import Melee
from tests.hexwar_env.galactic.drills import (
    FAR_AWAY,
    FIELD,
    LANE,
    activate,
    drill,
    end_turn,
    fight,
    gun,
    hand_to_hand,
    model,
    named,
    tank,
    targets,
    trooper,
)

MISS, HIT, FAILED_SAVE, SAVE = 1, 100, 1, 100


def fights_offered(red, blue, rows=LANE):
    battle = drill(red, blue, rows)
    hand_to_hand(battle)
    return targets(battle) if battle.decision.kind == "melee" else set()


@pytest.mark.parametrize(("dice", "column"), [([1], 0), ([2], 0), ([3, MISS], 7), ([4, MISS], 7)])
def test_g10_worked_case_move_4_reaches_contact_7_hexes_away_on_3_or_4(dice, column):
    battle = drill({"ann": trooper(0)}, {"bob": trooper(8)})
    events = fight(battle, "ann", "bob", dice)
    result = "contact" if column else "falls short"
    assert str(events[0]) == f"ann charges bob: rolls {dice[0]} +4, needs 7, {result}."
    assert model(battle, "ann").at == [column, 0]
    assert len(named(events, "attack")) == (column > 0)


def test_g10_a_charge_that_a_4_would_not_complete_cannot_be_declared():
    assert fights_offered({"ann": trooper(0)}, {"bob": trooper(9)}) == {"bob"}
    assert not fights_offered({"ann": trooper(0)}, {"bob": trooper(10)})
    assert not fights_offered({"ann": trooper(0)}, {"bob": trooper(9)}, "...r......")


def test_g10_a_charge_needs_no_sight_and_takes_the_cheapest_path():
    battle = drill({"ann": trooper(0)}, {"bob": trooper(4)}, ".WWr..\n......")
    [moved] = named(fight(battle, "ann", "bob", [1, MISS]), "moved")
    assert moved.path == ((0, 0), (0, 1), (1, 1), (2, 1), (3, 1))


def test_g10_a_charge_crosses_no_enemy():
    assert fights_offered({"ann": trooper(0)}, {"bob": trooper(3), "ben": trooper(5)}) == {"bob"}


def test_g10_dice_choose_among_equally_cheap_contacts():
    battle = drill({"ann": trooper(3, 0)}, {"bob": trooper(3, 2)}, FIELD)
    ends = Counter(
        named(fight(battle.clone(seed), "ann", "bob", [1, MISS]), "moved")[0].path[-1] for seed in range(200)
    )
    assert set(ends) == {(2, 1), (3, 1)}
    assert min(ends.values()) > 75


def test_g10_a_charge_fails_if_an_earlier_one_took_the_last_free_hex():
    battle = drill({"ann": trooper(1), "amy": trooper(0)}, {"bob": trooper(4)})
    fight(battle, "ann", "bob")
    _, late = named(battle.apply(Melee("amy", "bob"), [4, MISS, 4]), "charge")
    assert (late.unit, late.needed, late.arrived) == ("amy", None, False)
    assert "no free hex" in str(late)
    assert model(battle, "amy").at == [0, 0]


def test_g10_a_model_may_move_shoot_and_charge_in_one_turn():
    battle = drill({"ann": trooper(0)}, {"bob": trooper(11)})
    activate(battle, "ann", "move")
    battle.apply(Movement("ann", (4, 0)))
    battle.apply(Targeting("ann", "rifle", "bob"), [MISS])
    battle.apply(Melee("ann", "bob"), [2, MISS])
    assert model(battle, "ann").at == [10, 0]


def test_g10_the_charge_adds_5_on_that_turn_only():
    battle = drill({"ann": trooper(0)}, {"bob": trooper(3)})
    [blow] = named(fight(battle, "ann", "bob", [1, 55, SAVE]), "attack")
    assert str(blow) == "ann strikes at bob: rolls 55 +5, needs 60, a hit."
    end_turn(battle)
    [blow] = named(fight(battle, "ann", "bob", [59]), "attack")
    assert (blow.modifier, blow.hit) == (0, False)


def test_g11_worked_case_melee_20_lands_on_a_roll_of_30():
    battle = drill({"ann": trooper(0, melee_skill=20)}, {"bob": trooper(1)})
    blow = fight(battle, "ann", "bob", [30, SAVE])[0]
    assert (blow.weapon, blow.blow, blow.needed, blow.hit) == ("melee_weapon", True, 20, True)


def test_g11_a_blow_ignores_cover_and_uses_the_melee_weapon():
    ann = trooper(0, melee_weapon={"penetration": 70, "damage": 2})
    blow, save, damage = fight(
        drill({"ann": ann}, {"bob": trooper(1, wounds=3)}, ".r"), "ann", "bob", [60, 89]
    )[:3]
    assert (blow.modifier, blow.hit, save.modifier, save.saved, damage.amount) == (0, True, -30, False, 2)


@pytest.mark.parametrize("column", [1, 3])
def test_g11_a_model_without_a_melee_skill_neither_charges_nor_strikes(column):
    assert not fights_offered({"ann": trooper(0, melee_skill=None)}, {"bob": trooper(column)})


@pytest.mark.parametrize("column", [1, 3])
@pytest.mark.parametrize(("penetration", "allowed"), [(0, False), (80, True), (81, False)])
def test_g8_nor_can_a_blow_or_a_charge_target_a_vehicle_that_it_cannot_harm(column, penetration, allowed):
    ann = trooper(0, melee_weapon={"penetration": penetration})
    assert bool(fights_offered({"ann": ann}, {"bob": tank(column)})) == allowed


def test_g12_a_model_next_to_an_enemy_cannot_charge_another():
    assert fights_offered({"ann": trooper(3)}, {"bob": trooper(4), "ben": trooper(0)}) == {"bob"}
    assert not fights_offered({"ann": trooper(3)}, {"bob": tank(4), "ben": trooper(0)})


def test_g12_all_declare_in_the_order_listed_before_any_roll_and_a_fight_with_the_dead_lapses():
    battle = drill({"ann": trooper(4), "amy": trooper(0)}, {"bob": trooper(3), "ben": trooper(FAR_AWAY)})
    assert fight(battle, "ann", "bob", []) == []
    assert battle.decision == (0, "amy", "melee")
    events = battle.apply(Melee("amy", "bob"), [HIT, FAILED_SAVE])
    assert [event.event for event in events] == [
        "attack",
        "save",
        "damage",
        "destroyed",
        "fight_lapsed",
        "turn",
    ]
    assert model(battle, "amy").at == [0, 0]
    assert not model(battle, "ann").engaged


def test_g12_the_defender_strikes_in_its_own_turn():
    battle = drill({"ann": trooper(0)}, {"bob": trooper(3)})
    assert [blow.unit for blow in named(fight(battle, "ann", "bob", [4, MISS]), "attack")] == ["ann"]
    assert [blow.unit for blow in named(fight(battle, "bob", "ann", [MISS]), "attack")] == ["bob"]


def test_g13_engaged_infantry_neither_shoots_nor_is_shot_at():
    red, blue = {"ann": trooper(3), "amy": trooper(0)}, {"bob": trooper(4), "ben": trooper(6)}
    battle = drill(red, blue)
    activate(battle, "ann", "shoot")
    assert battle.decision.kind == "movement"
    battle.apply(Movement("ann", (3, 0)))
    activate(battle, "amy", "shoot")
    assert targets(battle) == {"ben"}


def test_g13_a_model_that_moves_away_neither_shoots_nor_charges_that_turn():
    battle = drill({"ann": trooper(3), "amy": trooper(0, melee_skill=None)}, {"bob": trooper(4)})
    activate(battle, "ann", "move")
    assert [event.event for event in battle.apply(Movement("ann", (2, 0)))] == ["withdrew", "moved"]
    activate(battle, "amy", "shoot")
    assert targets(battle) == {"bob"}
    battle.apply(Targeting("amy"))
    battle.apply(Movement("amy", (0, 0)))
    assert battle.decision == (1, None, "activation")
    end_turn(battle)
    hand_to_hand(battle)
    assert battle.decision == (0, "ann", "melee")


@pytest.mark.parametrize(("own", "enemy"), [(tank, trooper), (trooper, tank), (tank, tank)])
def test_g13_a_vehicle_is_never_engaged_and_engages_nobody(own, enemy):
    battle = drill({"ann": own(3, **gun(penetration=50))}, {"bob": enemy(4)})
    activate(battle, "ann", "move")
    assert targets_after(battle.clone(), (3, 0)) == targets_after(battle, (1, 0)) == {"bob"}


def targets_after(battle, to):
    battle.apply(Movement("ann", to))
    return targets(battle)


def test_g11_a_blow_asks_for_its_own_roll():
    with pytest.raises(DiceNeededError) as needed:
        fight(drill({"ann": trooper(3)}, {"bob": trooper(4)}), "ann", "bob", [])
    assert needed.value.purpose == "blow"


def test_g13_a_charge_engages_both():
    battle = drill({"ann": trooper(0), "amy": trooper(9)}, {"bob": trooper(4)})
    fight(battle, "ann", "bob", [])
    battle.apply(Melee("amy"), [4, MISS])
    assert [model(battle, name).engaged for name in ("ann", "bob", "amy")] == [True, True, False]
    activate(battle, "bob", "shoot")
    assert battle.decision.kind == "movement"


def test_g9_a_removed_model_is_not_activated_declares_nothing_and_engages_nobody():
    battle = drill({"ann": trooper(0), "amy": trooper(9)}, {"bob": trooper(3), "ben": trooper(FAR_AWAY)})
    fight(battle, "ann", "bob", [])
    battle.apply(Melee("amy"), [4, HIT, FAILED_SAVE])
    for same in (battle, Battle.from_dict(battle.to_dict())):
        assert not model(same, "ann").engaged
        assert {action.unit for action in same.legal_actions()} == {None, "ben"}
        hand_to_hand(same)
        assert same.decision.unit == "ben"
