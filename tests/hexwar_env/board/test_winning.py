import pytest

from hexwar_env import load_scenario
from tests.playing import SHIPPED
from tests.tabletop import HIT, blue, drive, gun, launcher, part, red, ship, table, turn

HILL = {"at": [2, 2], "radius": 1, "points": 7}
GUNNER = ship({"gun": gun(charges=3)})


@pytest.mark.parametrize(("at", "score"), [((2, 2), 21), ((1, 2), 21), ((1, 1), 21), ((0, 2), 0)])
def test_b7_an_objective_scores_every_round_the_last_included_within_its_radius(at, score):
    game = table(rounds=3, objectives=[HILL], a=red(ship(), at), b=blue()).until()
    assert game.battle.score == (score, 0)


def test_b7_an_objective_scores_only_at_the_end_of_the_round():
    game = table(objectives=[HILL], a=red(ship({"legs": drive(2), "gun": gun()}), (2, 2)), b=blue())
    assert game.until("second_shooting").battle.score == (0, 0)
    assert game.until("movement").battle.score == (7, 0)
    assert game.move((0, 2)).until().battle.score == (7, 0)


@pytest.mark.parametrize(("points", "score"), [(19, (7, 0)), (20, (0, 0)), (21, (0, 7))])
def test_b7_an_objective_goes_to_more_points_not_more_units_and_a_tie_to_nobody(points, score):
    holders = {"a": red(ship(), (1, 2)), "a2": red(ship(), (2, 2)), "b": blue(ship(points=points), (3, 2))}
    assert table(rounds=1, objectives=[HILL], **holders).until().battle.score == score


def test_b7_objectives_are_scored_apart_up_to_the_last_that_is_allowed():
    objectives = [{"at": [0, 2], "points": 1}] * 31 + [{"at": [4, 2], "points": 100}]
    assert table(rounds=1, objectives=objectives, a=red(ship()), b=blue()).until().battle.score == (31, 100)


def test_b7_a_destroyed_unit_gives_its_points_and_holds_nothing():
    holder = blue(ship(ap=5, points=33), (2, 2))
    game = table(rounds=1, objectives=[HILL], a=red(GUNNER), b=blue(), holder=holder)
    assert game.until("first_shooting").fire("holder", attack=[HIT]).until().battle.score == (33, 0)


def test_b7_a_unit_destroyed_by_terrain_gives_its_points_too():
    game = table(marks={(1, 1): "L"}, a=red(ship()), a2=red(ship(ap=3, points=33), (1, 1)), b=blue())
    assert game.until(round=2).battle.score == (0, 33)


@pytest.mark.parametrize("name", SHIPPED)
def test_b7_every_shipped_scenario_has_an_objective_or_a_way_to_win(name):
    scenario = load_scenario(name)
    assert any(each.points for each in scenario.objectives) or all(side.victory for side in scenario.sides)


def test_b8_a_side_with_no_unit_loses_at_once_whatever_the_score():
    hill = {"at": [4, 2], "points": 500}
    game = table(objectives=[hill], a=red(GUNNER), b=blue(ship(ap=5))).until("first_shooting", round=2)
    battle = game.fire("b", "b", attack=[HIT]).battle
    assert (battle.over, battle.winner, battle.score) == (True, 0, (10, 500))
    assert (battle.round, battle.phase, battle.decision) == (2, "first_shooting", None)
    assert [event.event for event in battle.events[-2:]] == ["destroyed", "battle_over"]


@pytest.mark.parametrize(("initiative", "winner"), [(1, 1), (15, 0)])
def test_b8_of_two_doomed_units_the_one_hit_first_loses(initiative, winner):
    doomed = ship(ap=3, fixed_initiative=initiative)
    game = table(marks={(0, 2): "L", (4, 2): "L"}, a=red(doomed), b=blue(ship(ap=3))).until()
    assert (game.battle.winner, len(game.log("destroyed", "unit"))) == (winner, 1)


def test_b8_after_the_last_round_the_score_counts_before_armour():
    game = table(rounds=2, objectives=[{"at": [4, 2], "points": 1}], a=red(GUNNER), b=blue())
    battle = game.until("first_shooting").fire("b", attack=[HIT]).until().battle
    assert (battle.winner, battle.round) == (1, 2)


@pytest.mark.parametrize(("left", "winner"), [(49, 0), (50, None), (51, 1)])
def test_b8_then_the_larger_share_of_ap_wins_and_then_it_is_a_draw(left, winner):
    game = table(rounds=1, a=red(ship(ap=10)), b=blue(ship(ap=100)))
    assert game.edit(a={"ap": {"hull": 5}}, b={"ap": {"hull": left}}).until().battle.winner == winner


def test_b8_a_destroyed_unit_counts_no_ap_though_some_of_its_locations_have_any():
    wreck = blue(ship(ap=5, points=0, parts={"armour": part(500, fin=turn(1))}), (3, 3))
    game = table(rounds=1, a=red(GUNNER), b=blue(), wreck=wreck).edit(a={"ap": {"hull": 10}})
    assert game.until("first_shooting").fire("wreck", attack=[HIT]).until().battle.winner == 0


def test_b7_b8_a_position_counts_each_holder_and_each_ap_once():
    units = {"a": red(ship(), (1, 2)), "a2": red(ship(), (2, 2)), "b": blue(ship(points=15), (3, 2))}
    game = table(rounds=1, objectives=[HILL], **units).edit(a2={"at": [0, 0]})
    assert game.until().battle.score == (0, 7)
    game = table(rounds=1, a=red(ship(ap=10)), b=blue(ship(ap=100)))
    assert game.edit(a={"ap": {"hull": 5}}, b={"ap": {"hull": 49}}).until().battle.winner == 0


def test_b7_a_unit_holds_the_objective_that_it_moves_onto_and_not_the_one_that_it_leaves():
    objectives = [{"at": [0, 2], "points": 1}, {"at": [2, 2], "points": 10}]
    game = table(rounds=1, objectives=objectives, a=red(ship({"legs": drive(2)})), b=blue())
    assert game.move((2, 2)).until().battle.score == (10, 0)


def test_b7_b8_in_a_position_neither_the_destroyed_nor_missiles_count():
    gunner = ship({"gun": gun(), "tube": launcher()})
    game = table(rounds=1, objectives=[HILL], a=red(gunner), b=blue(ship(ap=5), (2, 2)), c=blue(at=(5, 0)))
    game.until("first_shooting").fire("b", ("c", "tube"), attack=[HIT]).edit()
    assert game.battle.batch.blocks.states["health"].tolist() == [[50, 50]]
    assert game.until().battle.score == (10, 0)
