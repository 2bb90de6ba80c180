"""Routes and goals, against a slow search that shares nothing with the engine."""

import random

import numpy as np
import pytest

from hexwar_env import Battle, Tactic
from tests.geometry import FACES, cheapest, distance, scattered, sees, step, symbols
from tests.tabletop import blue, drive, gun, red, ship, table

COSTS = {".": 1, "w": 2, "b": 3, "s": 1}


def routes_to(goals, rows, move):
    """From each hex, paying for every hex entered. A unit may leave a hex that it could not enter."""
    hexes = symbols(rows)
    tolls = {at: COSTS[symbol] for at, symbol in hexes.items() if COSTS.get(symbol, 99) <= move}
    routes = dict.fromkeys(goals, 0)
    for goal in goals:
        for at, cost in cheapest([goal], tolls).items():
            for before in (step(at, face) for face in FACES):
                whole = cost + tolls.get(goal, 1)
                routes[before] = min(routes.get(before, whole), whole)
    return routes


def walker(move, mode="legs", **abilities):
    return ship({"legs": drive(move, mode)} | abilities)


def flag(at, points=10, radius=0):
    return {"at": list(at), "points": points, "radius": radius}


def wild_map(rng, *clear):
    rows = [list(row) for row in scattered(rng, "......wwbPRR", rng.randint(12, 45), rng.randint(5, 9))]
    for column, row in clear:
        rows[row][column] = "."
    return ["".join(row) for row in rows]


def assert_progress(found, routes, start, move):
    expected = {
        to: max(routes[start] - routes.get(to, 999), -2 * move) / 10 if start in routes else 0 for to in found
    }
    assert found == pytest.approx(expected, abs=1e-5)


@pytest.mark.parametrize("seed", range(25))
def test_progress_is_by_the_cheapest_route_that_the_unit_can_pay_for(seed):
    rng, start, goal, enemy = random.Random(seed), (1, 2), (11, 0), (10, 4)
    rows, move = wild_map(rng, start, (2, 2), goal, enemy), rng.randint(1, 4)
    game = table(rows=rows, rounds=99, objectives=[flag(goal)], a=red(walker(move), start), b=blue(at=enemy))
    game.until("movement", "a")
    assert_progress(game.column("goal_progress", "to"), routes_to([goal], rows, move), start, move)
    assert_progress(game.column("enemy_progress", "to"), routes_to([enemy], rows, move), start, move)
    assert game.rows("units")[0]["objective_route"] == pytest.approx(
        routes_to([goal], rows, move).get(start, 0) / 10
    )


def test_a_route_may_be_far_longer_than_the_map_is_wide():
    wall = "R" * 127
    rows = [line for _ in range(10) for line in ("." * 128, wall + ".", "." * 128, "." + wall)][:-1]
    goal = (0, len(rows) - 1)
    game = table(rows=rows, rounds=500, objectives=[flag(goal)], a=red(walker(9), (0, 0)), b=blue(at=(1, 38)))
    game.until("movement", "a")
    assert game.rows("units")[0]["objective_route"] == pytest.approx(routes_to([goal], rows, 9)[0, 0] / 10)
    assert game.column("goal_progress", "to")[9, 0] == pytest.approx(0.9)
    assert game.column("enemy_progress", "to")[9, 0] == pytest.approx(0.9)


@pytest.mark.parametrize("jump", [2, 3, 4, 5])
@pytest.mark.parametrize("width", [1, 2, 3, 4, 5])
def test_jets_cross_just_the_gaps_that_one_move_spans(jump, width):
    rows = ["..." + "P" * width + "...."] * 7
    keys = {"objectives": [flag((width + 5, 3))], "rounds": 20}
    game = table(rows=rows, a=red(walker(jump, "jets"), (0, 3)), b=blue(at=(0, 0)), **keys).until("movement")
    assert game.rows("units")[0]["objective_route"] == pytest.approx((width + 5) / 10 * (width < jump))


def test_routes_follow_a_unit_that_loses_a_leg():
    legs = {"leg": {"ap": 1, "abilities": {"stride": drive(2)}}}
    rows = ["..b..", "..b..", "....."]
    game = table(
        rows=rows, objectives=[flag((4, 0))], a=red(ship({"hop": drive(1)}, legs), (0, 0)), b=blue(at=(0, 2))
    )
    whole = game.until("movement").rows("units")[0]["objective_route"]
    lame = (
        game.edit(a={"ap": {"hull": 50, "leg": 0}, "health": None})
        .until("movement", round=2)
        .rows("units")[0]
    )
    assert [whole, lame["objective_route"]] == pytest.approx(
        [routes_to([(4, 0)], rows, m)[0, 0] / 10 for m in (3, 1)]
    )


def test_the_route_to_a_shot_leads_to_the_bank_of_a_chasm():
    rows, enemy = ["........R.PP...", "........R.PP...", "..........PP...", "........R.PP..."], (13, 0)
    game = table(rows=rows, a=red(walker(2, gun=gun(range=5)), (0, 0)), b=blue(at=enemy)).until("movement")
    blockers = {at for at, symbol in symbols(rows).items() if symbol == "R"}
    places = [
        at
        for at, s in symbols(rows).items()
        if s == "." and distance(at, enemy) <= 5 and sees(at, enemy, blockers)
    ]
    routes, found = routes_to(places, rows, 2), game.column("shot_route", "to")
    assert found == pytest.approx({to: routes[to] / 10 for to in found})
    assert not any(game.column("enemy_progress", "to").values())


def test_an_enemy_that_can_be_neither_reached_nor_shot_pulls_nobody():
    game = table(rows=[".R......"], a=red(walker(2, gun=gun()), (2, 0)), b=blue(at=(0, 0))).until("movement")
    assert not any((game.column("shot_route", "to") | game.column("enemy_progress", "to")).values())


def test_a_unit_goes_further_for_an_enemy_of_far_more_worth():
    def heads_east(points):
        enemies = {"b": blue(at=(0, 0)), "c": blue(ship(points=points), (16, 0))}
        game = table(rows=["." * 17], a=red(walker(1), (6, 0)), **enemies).until("movement")
        return game.column("enemy_progress", "to")[7, 0] > 0

    assert [heads_east(10), heads_east(20), heads_east(500)] == [False, False, True]


def goal_of(game):
    progress = game.until("movement", "a").column("goal_progress", "to")
    return max(progress, key=progress.get), game.rows("battle")[0]


def two_flags(west, east, rounds=20, **others):
    flags = [flag((2, 0), west, 1), flag((14, 0), east, 1)]
    units = {"a": red(walker(2), (6, 0)), "b": blue(at=(18, 0))} | others
    return table(rows=["." * 17 + "R."], rounds=rounds, objectives=flags, **units)


def test_the_goal_is_the_objective_with_most_to_gain_in_the_time_left():
    assert goal_of(two_flags(10, 10))[0] == (4, 0)
    assert goal_of(two_flags(1, 100, rounds=3))[0] == (4, 0)
    to, battle = goal_of(two_flags(1, 100))
    assert to == (8, 0)
    assert battle["goal_moves"] == pytest.approx(0.35)
    assert battle["goal_worth"] == pytest.approx(100 * 17 / (10 + 20 * 101))


def test_a_unit_leaves_to_a_friend_the_objective_that_it_covers():
    assert goal_of(two_flags(10, 5, friend=red(walker(2), (2, 0))))[0] == (8, 0)
    to, battle = goal_of(two_flags(10, 0, friend=red(walker(2), (2, 0))))
    assert (to, battle["goal_covered"], battle["goal_contested"]) == ((4, 0), 1, 0)


def test_a_unit_joins_a_friend_that_an_enemy_would_match():
    to, battle = goal_of(two_flags(10, 5, friend=red(walker(2), (2, 0)), foe=blue(at=(1, 0))))
    assert (to, battle["goal_covered"]) == ((4, 0), 0)
    assert battle["goal_contested"] == pytest.approx(1 / 3)


def test_the_battle_row_says_who_wins_if_nothing_changes():
    battle = goal_of(two_flags(10, 3, foe=blue(at=(14, 0))))[1]
    assert (battle["winning"], battle["final_lead"]) == pytest.approx((-1, -60 / (15 + 20 * 13)))


@pytest.mark.parametrize("scenario", ["hazard", "fleet", "assault", "any-mech#3", "any-galactic#3"])
def test_routes_that_were_kept_are_those_that_a_fresh_battle_works_out(scenario):
    battle, tactic = Battle(scenario, 1), Tactic()
    for decision in range(400):
        if battle.over:
            break
        if decision % 3 == 0:
            kept, fresh = battle.observe(), Battle.from_dict(battle.to_dict(), 0).observe()
            for key, table_of in kept.items():
                np.testing.assert_allclose(
                    table_of, fresh[key], atol=1e-6, err_msg=f"{key}, decision {decision}"
                )
        battle.apply(tactic.act(battle))
