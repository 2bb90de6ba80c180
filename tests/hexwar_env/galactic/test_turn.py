"""The turn, activations and movement (G1-G5)."""

import pytest

from hexwar_env import Battle
from hexwar_env.core.actions import Movement, Targeting
from hexwar_env.galactic.actions import Activation
from tests.hexwar_env.galactic.drills import (
    FAR_AWAY,
    FIELD,
    activate,
    destinations,
    drill,
    end_turn,
    fight,
    gun,
    hand_to_hand,
    model,
    named,
    scenario,
    targets,
    trooper,
)

MISS = [1]


def test_g1_dice_decide_who_goes_first():
    played = scenario({"ann": trooper(0)}, {"bob": trooper(FAR_AWAY)})
    battles = [Battle(played, seed) for seed in range(400)]
    for battle in battles:
        [first] = named(battle.events, "first_turn")
        assert battle.decision.side == first.side == (0 if first.roll > 50 else 1)
    assert 160 < sum(battle.decision.side for battle in battles) < 240


@pytest.mark.parametrize("seed", range(4))
def test_g1_a_round_is_a_whole_turn_each_in_the_same_order(seed):
    battle, turns = Battle(scenario({"ann": trooper(0)}, {"bob": trooper(FAR_AWAY)}), seed), []
    first = battle.decision.side
    while not battle.over:
        turns.append((battle.round, battle.decision.side))
        end_turn(battle)
    assert turns == [(round_number, side) for round_number in (1, 2, 3) for side in (first, 1 - first)]


def test_b7_objectives_score_after_each_turn_the_last_included():
    objectives = [{"at": [0, 0], "radius": 1, "points": 5}]
    battle = drill({"ann": trooper(0)}, {"bob": trooper(FAR_AWAY)}, objectives=objectives)
    scores = []
    while not battle.over:
        end_turn(battle)
        scores.append(battle.score)
    assert scores == [(points, 0) for points in (5, 10, 15, 20, 25, 30)]
    assert battle.winner == 0


def test_g2_the_player_picks_the_model_and_the_order():
    battle = drill({"ann": trooper(0), "amy": trooper(1)}, {"bob": trooper(7)})
    assert battle.decision == (0, None, "activation")
    orders = [Activation(name, first) for name in ("ann", "amy") for first in ("move", "shoot")]
    assert battle.legal_actions() == [Activation(), *orders]


@pytest.mark.parametrize(
    ("first", "kinds"), [("move", ["movement", "targeting"]), ("shoot", ["targeting", "movement"])]
)
def test_g2_both_parts_come_in_the_order_chosen_and_may_be_skipped(first, kinds):
    battle = drill({"ann": trooper(0), "amy": trooper(1)}, {"bob": trooper(7)})
    activate(battle, "amy", first)
    for kind in kinds:
        assert battle.decision == (0, "amy", kind)
        assert battle.apply(battle.legal_actions()[0]) == []
    assert [action.unit for action in battle.legal_actions()] == [None, "ann", "ann"]


def test_g2_models_may_be_left_unused_and_are_ready_again_next_turn():
    battle = drill({"ann": trooper(0), "amy": trooper(1)}, {"bob": trooper(FAR_AWAY)})
    hand_to_hand(battle)
    assert battle.decision == (1, None, "activation")
    end_turn(battle)
    assert len(battle.legal_actions()) == 5


@pytest.mark.parametrize(
    ("sequence", "fires"),
    [("any", True), ("shoot_first", False), ("move_first", True), ("stationary", False)],
)
def test_g3_firing_after_a_move(sequence, fires):
    battle = drill({"ann": trooper(0, **gun(sequence=sequence))}, {"bob": trooper(7)})
    activate(battle, "ann", "move")
    battle.apply(Movement("ann", (1, 0)))
    assert (battle.decision.kind == "targeting") == fires


@pytest.mark.parametrize(
    ("sequence", "moves"),
    [("any", True), ("shoot_first", True), ("move_first", False), ("stationary", False)],
)
def test_g3_moving_after_a_shot(sequence, moves):
    battle = drill({"ann": trooper(0, **gun(sequence=sequence))}, {"bob": trooper(7)})
    activate(battle, "ann", "shoot")
    battle.apply(Targeting("ann", "rifle", "bob"), MISS)
    assert (battle.decision.kind == "movement") == moves


def test_g3_staying_put_is_no_move():
    battle = drill({"ann": trooper(0, **gun(sequence="stationary"))}, {"bob": trooper(7)})
    activate(battle, "ann", "move")
    battle.apply(Movement("ann", (0, 0)))
    assert targets(battle) == {"bob"}


def test_g3_only_a_weapon_that_is_fired_forfeits_the_move():
    weapons = {"cannon": {"range": 7, "sequence": "stationary"}, "rifle": {"range": 7}}
    battle = drill({"ann": trooper(0, weapons=weapons)}, {"bob": trooper(7)})
    activate(battle, "ann", "shoot")
    battle.apply(Targeting("ann", "rifle", "bob"), MISS)
    battle.apply(Targeting("ann"))
    assert battle.decision.kind == "movement"


def test_g3_a_stationary_weapon_does_not_stop_a_charge():
    battle = drill({"ann": trooper(0, **gun(sequence="stationary"))}, {"bob": trooper(7)})
    activate(battle, "ann", "shoot")
    battle.apply(Targeting("ann", "rifle", "bob"), MISS)
    assert battle.decision.kind == "melee"


@pytest.mark.parametrize("move", [4, 7])
def test_g4_a_model_moves_up_to_its_move(move):
    battle = drill({"ann": trooper(0, move=move)}, {"bob": trooper(FAR_AWAY)})
    activate(battle, "ann", "move")
    assert destinations(battle) == {(column, 0) for column in range(move + 1)}
    [moved] = named(battle.apply(Movement("ann", (move, 0))), "moved")
    assert moved.path == tuple((column, 0) for column in range(move + 1))
    assert model(battle, "ann").at == [move, 0]


def test_g4_terrain_costs_are_paid_and_friends_are_crossed():
    battle = drill({"ann": trooper(0), "amy": trooper(1)}, {"bob": trooper(9)}, "..r.......")
    activate(battle, "ann", "move")
    assert destinations(battle) == {(0, 0), (2, 0), (3, 0)}


def test_g4_a_move_may_pass_an_enemy_but_not_end_next_to_it():
    battle = drill({"ann": trooper(1, 2, move=5)}, {"bob": trooper(3, 2)}, FIELD)
    activate(battle, "ann", "move")
    assert not destinations(battle) & {(2, 2), (3, 2), (4, 2), (2, 1), (3, 1), (2, 3), (3, 3)}
    assert (5, 2) in destinations(battle)


def test_g5_hand_to_hand_comes_after_every_activation_and_ends_the_turn():
    battle = drill({"ann": trooper(0), "amy": trooper(FAR_AWAY, melee_skill=None)}, {"bob": trooper(3)})
    activate(battle, "ann", "move")
    battle.apply(Movement("ann", (0, 0)))
    battle.apply(Targeting("ann"))
    assert (battle.phase, battle.decision.kind) == ("activation", "activation")
    events = fight(battle, "ann", "bob", [4, *MISS])
    assert [(event.event, event.phase) for event in events] == [
        ("charge", "melee"),
        ("moved", "melee"),
        ("attack", "melee"),
        ("turn", "activation"),
    ]
    assert battle.decision == (1, None, "activation")


def test_g2_g3_a_model_inherits_neither_the_shots_nor_the_move_of_the_one_before():
    red = {"ann": trooper(1), "amy": trooper(0, **gun(sequence="stationary"))}
    battle = drill(red, {"bob": trooper(7)})
    activate(battle, "ann", "move")
    battle.apply(Movement("ann", (2, 0)))
    battle.apply(Targeting("ann", "rifle", "bob"), MISS)
    activate(battle, "amy", "shoot")
    assert (battle.decision.kind, targets(battle)) == ("targeting", {"bob"})


def test_g4_the_path_told_is_the_movers_own_whatever_other_battle_was_played_meanwhile():
    battle, other = (drill({"ann": trooper(column)}, {"bob": trooper(FAR_AWAY)}) for column in (0, 6))
    activate(battle, "ann", "move")
    activate(other, "ann", "move")
    [moved] = named(battle.apply(Movement("ann", (2, 0))), "moved")
    assert moved.to_dict()["path"] == [[0, 0], [1, 0], [2, 0]]
