"""Features of activations, destinations and fights, against figures worked out by hand."""

import numpy as np
import pytest

from hexwar_env import Battle
from hexwar_env.core.actions import Movement, Targeting
from hexwar_env.galactic.actions import Activation, Melee
from hexwar_env.tactics.tactic import Tactic
from tests.hexwar_env.galactic.drills import activate, drill, features, gun, hand_to_hand, tank, trooper

SHOT, SHOT_INTO_RUBBLE, CHARGE = 0.41 * 0.59, 0.21 * 0.59, 0.46 * 0.59  # one trooper's, at another


def shows(battle, action, **expected):
    shown = features(battle, action)
    assert {column: shown[column] for column in expected} == pytest.approx(expected)


def test_an_activation_shows_what_each_order_could_fire():
    battle = drill({"ann": trooper(0, **gun(sequence="stationary"))}, {"bob": trooper(5)})
    shows(battle, Activation("ann", "shoot"), shoots_first=1, damage=SHOT, forfeits_move=1, threat=SHOT)
    shows(battle, Activation("ann", "move"), shoots_first=0, damage=0, damage_potential=0, distance=0.5)
    assert not any(features(battle, Activation()).values())


def test_an_activation_out_of_sight_shows_only_potential():
    battle = drill({"ann": trooper(0)}, {"bob": trooper(5)}, "..W...")
    shows(battle, Activation("ann", "shoot"), damage=0, threat=0, damage_potential=SHOT)


def test_activations_forget_an_enemy_that_is_removed():
    battle = drill({"ann": trooper(0, move=0), "amy": trooper(1)}, {"bob": trooper(5), "ben": trooper(13)})
    activate(battle, "ann", "shoot")
    battle.apply(Targeting("ann", "rifle", "bob"), [100, 1])
    shows(battle, Activation("amy", "shoot"), damage=0, threat=0, distance=1.2)


def test_destinations_show_the_fire_given_and_taken():
    battle = drill({"ann": trooper(1)}, {"bob": trooper(10)}, "...r.......")
    activate(battle, "ann", "move")
    shows(battle, Movement("ann", (1, 0)), acts=0, damage=0, threat=0, exposure=SHOT)
    shows(battle, Movement("ann", (3, 0)), damage=SHOT, threat=SHOT_INTO_RUBBLE, exposure=SHOT_INTO_RUBBLE)
    shows(battle, Movement("ann", (4, 0)), acts=1, damage=SHOT, threat=SHOT)


def test_destinations_show_the_charges_given_and_taken():
    battle = drill({"ann": trooper(1)}, {"bob": trooper(12)})
    activate(battle, "ann", "move")
    shows(battle, Movement("ann", (0, 0)), melee_damage=0, melee_threat=CHARGE / 2)
    shows(battle, Movement("ann", (3, 0)), melee_damage=CHARGE / 4, melee_threat=CHARGE)


def test_a_stationary_weapon_counts_now_only_for_staying():
    battle = drill({"ann": trooper(0, **gun(sequence="stationary"))}, {"bob": trooper(7)})
    activate(battle, "ann", "move")
    shows(battle, Movement("ann", (0, 0)), damage=SHOT)
    shows(battle, Movement("ann", (1, 0)), damage=0, damage_potential=SHOT)


def test_an_engaged_model_is_safe_from_fire_until_it_leaves():
    battle = drill({"ann": trooper(3)}, {"bob": trooper(4)})
    activate(battle, "ann", "move")
    shows(battle, Movement("ann", (3, 0)), damage=0, threat=0, melee_damage=SHOT, melee_threat=SHOT)
    shows(battle, Movement("ann", (1, 0)), damage=0, threat=SHOT, melee_damage=0, melee_threat=CHARGE)


def test_a_fight_shows_the_reply_and_the_fire_that_it_would_face():
    battle = drill({"ann": trooper(0)}, {"bob": trooper(8)})
    hand_to_hand(battle)
    shows(battle, Melee("ann"), exposure=SHOT)
    shows(battle, Melee("ann", "bob"), damage=CHARGE / 2, melee_threat=(1 - CHARGE) * SHOT / 2)


@pytest.mark.parametrize("name", ["assault", "front"])
def test_what_is_kept_between_decisions_equals_what_is_worked_out_afresh(name):
    battle, tactic, activations = Battle(name, seed=3), Tactic("tactician"), 0
    while not battle.over:
        activations += battle.decision.kind == "activation"
        if battle.decision.kind == "activation" and activations % (1 if name == "assault" else 7) == 0:
            fresh = Battle.from_dict(battle.to_dict())
            assert np.array_equal(battle.observe()["options"], fresh.observe()["options"])
        battle.apply(tactic.act(battle))


def test_the_tactician_keeps_its_rocket_for_the_tank():
    weapons = {"rocket": {"range": 7, "penetration": 30, "damage": 2}, "rifle": {"range": 7}}
    battle = drill(
        {"ann": trooper(0, weapons=weapons)}, {"bob": trooper(5), "ben": tank(6, points=60, wounds=2)}
    )
    activate(battle, "ann", "shoot")
    assert Tactic("tactician").act(battle) == Targeting("ann", "rocket", "ben")


def test_a_target_beyond_the_four_nearest_is_seen_when_activating_and_moving():
    rows = "....W.......\n....W.......\nWWWWW.......\n............"
    hidden = {f"b{n}": trooper(n, 1) for n in range(4)}
    battle = drill({"ann": trooper(1, 3, **gun(range=9))}, hidden | {"far": trooper(9, 3)}, rows)
    shows(battle, Activation("ann", "shoot"), damage=0, best_damage=SHOT)
    activate(battle, "ann", "move")
    shows(battle, Movement("ann", (0, 3)), damage=0, best_damage=SHOT, shot_route=0)


def test_models_without_points_are_worth_shooting():
    battle = drill({"ann": trooper(0, points=0)}, {"bob": trooper(5, points=0)})
    shows(battle, Activation("ann", "shoot"), damage=SHOT, threat=SHOT)
    battle = drill({"ann": trooper(0)}, {"bob": trooper(5, points=0)})
    shows(battle, Activation("ann", "shoot"), damage=SHOT / 4)


def test_a_model_goes_after_only_the_enemies_that_it_can_harm():
    enemies = {"tank": tank(0), "bob": trooper(13)}
    for penetration, progress in ((0, 0.1), (30, -0.1)):
        battle = drill({"ann": trooper(4, **gun(penetration=penetration))}, enemies)
        activate(battle, "ann", "move")
        shows(battle, Movement("ann", (5, 0)), enemy_progress=progress)
