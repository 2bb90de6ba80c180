"""Weapon effects (G14): what the dice do, and that bots and players are shown exactly that."""

import random

import pytest

from hexwar_env import Battle, DiceNeededError, InputError, Tactic
from hexwar_env.core.actions import Targeting
from hexwar_env.galactic.actions import Activation, Melee
from tests.exact import expected, expected_luck, outcomes, total
from tests.hexwar_env.galactic.drills import (
    FIELD,
    activate,
    drill,
    end_turn,
    features,
    gun,
    hand_to_hand,
    model,
    named,
    scenario,
    tank,
    targets,
    trooper,
)

SHOT = Targeting("a", "rifle", "b")
HIT, MISS, SAVED, FAILED = 100, 1, 100, 1
WALLED = "\n".join([*["..W..........."] * 4, "." * 14])


def aiming(weapon, blue, rows=FIELD, **friends):
    battle = drill({"a": trooper(0, 2, **gun(**weapon))} | friends, blue, rows)
    activate(battle, "a", "shoot")
    return battle


def losses(events):
    return [(event.unit, event.amount) for event in named(events, "damage")]


def test_g14_damage_is_rolled_once_the_hit_has_got_through():
    battle = aiming({"damage": "2d3", "shots": 2}, {"b": trooper(4, 2, wounds=9)})
    assert not named(battle.apply(SHOT, [HIT, SAVED]), "damage_roll")
    with pytest.raises(DiceNeededError) as roll:
        battle.apply(SHOT, [HIT, FAILED])
    assert (roll.value.purpose, roll.value.dice, roll.value.sides) == ("damage", 2, 3)
    assert losses(battle.apply(SHOT, [HIT, FAILED, 5])) == [("b", 5)]


def test_g14_each_model_in_a_blast_takes_its_own_test_even_if_the_target_saves():
    blue = {"b": trooper(4, 2), "c": trooper(5, 2, wounds=9), "d": tank(4, 3, wounds=9), "e": trooper(7, 2)}
    battle = aiming({"blast": 2, "damage": 5, "penetration": 50}, blue, friend=trooper(2, 2, wounds=9))
    events = battle.apply(SHOT, [HIT, SAVED, FAILED, 1, FAILED])
    assert [event.target for event in named(events, "blast")] == ["c", "d", "friend"]
    assert losses(events)[-2:] == [("c", 2), ("friend", 2)]
    assert [event.through for event in named(events, "penetration")] == [False]


def test_g14_a_blast_takes_at_least_a_wound_and_spares_a_vehicle_that_it_cannot_harm():
    blue = {"b": trooper(4, 2), "c": trooper(5, 2), "d": tank(4, 3)}
    assert losses(aiming({"blast": 1}, blue).apply(SHOT, [HIT, SAVED, FAILED])) == [("c", 1)]
    assert not named(aiming({"blast": 1}, blue).apply(SHOT, [MISS]), "blast")


def test_g14_a_model_removed_by_its_own_blast_neither_shoots_nor_moves_again():
    battle = aiming({"blast": 2, "shots": 2}, {"b": trooper(2, 2)}, friend=trooper(9, 0))
    battle.apply(SHOT, [HIT, SAVED, FAILED])
    assert (model(battle, "a").alive, battle.kind, battle.score) == (False, "activation", (0, 10))


def test_g14_a_friend_removed_by_a_blast_is_not_activated_later():
    battle = aiming({"blast": 2}, {"b": trooper(4, 2)}, friend=trooper(6, 2), other=trooper(9, 0))
    battle.apply(SHOT, [HIT, SAVED, FAILED])
    while battle.kind != "activation":
        battle.apply(battle.legal_actions()[0])
    assert {action.unit for action in battle.legal_actions()} == {None, "other"}
    assert Battle.from_dict(battle.to_dict()).to_dict() == battle.to_dict()


@pytest.mark.parametrize(
    ("indirect", "spotter", "found"), [(True, 8, {"b"}), (True, 0, set()), (False, 8, set())]
)
def test_g14_indirect_fire_needs_a_friend_who_sees_the_target(indirect, spotter, found):
    battle = aiming({"indirect": indirect}, {"b": trooper(4, 2)}, WALLED, friend=trooper(spotter, 1))
    assert (targets(battle) if battle.kind == "targeting" else set()) == found


def test_g14_only_against_limits_shots_and_fights():
    blue = {"b": trooper(4, 2), "c": tank(4, 3)}
    assert targets(aiming({"only_against": "vehicle", "penetration": 30}, blue)) == {"c"}
    battle = drill(
        {"a": trooper(0, 2, melee_weapon={"only_against": ["vehicle"], "penetration": 30})}, blue, FIELD
    )
    hand_to_hand(battle)
    assert targets(battle) == {"c"}


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        (gun(critical={"roll": 90}), "critical: unknown key"),
        (gun(only_against=["mech"]), "'mech' is not valid here"),
        (gun(damage=0), "must be at least 1"),
        ({"melee_weapon": {"blast": 1}}, "blast: unknown key"),
        (
            {"weapons": {f"gun_{n}": {"range": 1, "damage": f"1d{n + 1}"} for n in range(32)}},
            "33 different dice",
        ),
    ],
)
def test_g14_a_faulty_effect_is_refused(keys, message):
    with pytest.raises(InputError, match=message):
        scenario({"a": trooper(0, **keys)}, {"b": trooper(4, **gun(damage="2d2"))})


def test_g14_the_record_sheet_shows_effects():
    played = scenario({"a": trooper(0, **gun(damage="d3", blast=1, indirect=True))}, {"b": trooper(4)})
    assert played.units["a_type"].record_sheet().rows[0][-3:] == ("1d3", "any", "blast 1, indirect")
    assert "effects" not in played.units["b_type"].record_sheet().columns


EFFECTS = [{"damage": "2d3"}, {"blast": 2}, {"indirect": True}, {"only_against": ["infantry"]}]


def mixture(seed):
    """Each effect alone, and then random mixes of them."""
    luck = random.Random(seed)
    chosen = EFFECTS[seed : seed + 1] or luck.sample(EFFECTS, luck.randint(2, len(EFFECTS)))
    weapon = {"damage": luck.randint(1, 5), "penetration": luck.choice([0, 40, 70, 95])}
    return luck, weapon | {key: value for effect in chosen for key, value in effect.items()}


def worth_lost(battle, ways, *names):
    """In average models. Every model of a drill has the same points."""
    return sum(expected(ways, total("damage", unit=name)) / model(battle, name).full_health for name in names)


@pytest.mark.parametrize("seed", range(12))
def test_g14_a_shot_shows_its_exact_odds(seed):
    luck, weapon = mixture(seed)
    blue = {"b": trooper(4, 2, wounds=luck.randint(1, 5)), "c": tank(5, 2, wounds=2), "far": trooper(13, 0)}
    rows = WALLED if "indirect" in weapon else FIELD.replace(".....", "....r")
    battle = aiming(weapon, blue, rows, friend=trooper(4, 4, wounds=2))
    shown, ways = features(battle, SHOT), list(outcomes(battle, SHOT))
    exact = {
        "hit_chance": expected(ways, total("attack", "hit")),
        "kill_chance": expected(ways, total("destroyed", None, unit="b")),
        "damage": worth_lost(battle, ways, "b"),
        "blast_dealt": worth_lost(battle, ways, "c"),
        "blast_taken": worth_lost(battle, ways, "friend"),
    }
    assert {column: shown[column] for column in exact} == pytest.approx(exact, abs=1e-6)
    assert expected_luck(ways) == pytest.approx(0, abs=1e-5)


def test_g14_a_charge_with_rolled_damage_shows_its_exact_odds():
    red = {"a": trooper(0, melee_weapon={"damage": "1d4", "penetration": 80})}
    battle, charge = drill(red, {"b": trooper(7, wounds=3), "far": trooper(13)}), Melee("a", "b")
    hand_to_hand(battle)
    shown, ways = features(battle, charge), list(outcomes(battle, charge))
    exact = expected(ways, total("destroyed", None)), worth_lost(battle, ways, "b")
    assert (shown["kill_chance"], shown["damage"]) == pytest.approx(exact, abs=1e-6)


def shown_of(battle, shot):
    return features(battle, shot)["damage"] if shot in battle.legal_actions() else 0


@pytest.mark.parametrize("seed", range(8))
def test_g14_activations_and_moves_show_the_damage_and_threat_of_the_shots_that_follow(seed):
    weapon, still = gun(**mixture(seed)[1]), {"weapons": {}, "melee_skill": None}
    red = {"a": trooper(1, 2, wounds=3, melee_skill=None, **weapon), "c": trooper(9, 0, **still)}
    blue = {"b": trooper(6, 2, wounds=4, **weapon), "d": tank(0, 0, armour=100, **still)}
    battle = drill(red, blue, WALLED.replace("W.", "Wr"))
    standing = features(battle, Activation("a", "shoot"))
    activate(battle, "a", "move")
    for move in battle.legal_actions():
        shown, after = features(battle, move), battle.clone(0)
        after.apply(move)
        assert shown["damage"] == pytest.approx(shown_of(after, SHOT), abs=1e-6), move
        end_turn(after)
        activate(after, "b", "shoot")
        assert shown["threat"] == pytest.approx(shown_of(after, Targeting("b", "rifle", "a")), abs=1e-6), move
    staying = features(battle, battle.legal_actions()[0])
    assert (standing["damage"], standing["threat"]) == pytest.approx((staying["damage"], staying["threat"]))


@pytest.mark.parametrize("name", ["tactician", "rusher", "sniper", "defender"])
def test_g14_a_tactic_keeps_its_friends_out_of_a_blast(name):
    friends = {"c": trooper(6, 2), "d": trooper(4, 4), "e": trooper(4, 0)}
    assert Tactic(name).act(aiming({"blast": 2}, {"b": trooper(4, 2)}, **friends)).target is None
    battle = aiming({"blast": 2}, {"b": trooper(3, 0), "f": trooper(3, 4)}, c=trooper(5, 0))
    assert Tactic(name).act(battle).target == "f"
