import random
from itertools import pairwise

import pytest

from hexwar_env import Battle, IllegalActionError
from tests.geometry import FACES, cheapest, distance, scattered, step, symbols
from tests.tabletop import HIT, blue, drive, gun, red, scenario_of, ship, table

COSTS = {".": 1, "s": 1, "w": 2, "b": 3}


def moving(design, at=(0, 0), enemy=None, **keys):
    keys = {"b": blue(at=enemy or (8, 4))} | keys
    return table(a=red(design, at), **keys).until("movement", "a")


def walker(move, mode="legs"):
    return ship({"motor": drive(move, mode)})


@pytest.mark.parametrize(("at", "hexes"), [((1, 0), 1), ((0, 1), 1), ((1, 1), 2), ((0, 4), 4), ((3, 3), 5)])
def test_b1_distance_is_counted_in_hexes(at, hexes):
    game = table(a=red(ship({"gun": gun()}), (0, 0)), b=blue(at=at)).until("first_shooting")
    assert game.fire("b").log("attack", "distance") == [hexes] == [distance((0, 0), at)]


@pytest.mark.parametrize(
    ("at", "clockwise_from_east"),
    [
        ((2, 2), [(3, 2), (2, 3), (1, 3), (1, 2), (1, 1), (2, 1)]),
        ((2, 1), [(3, 1), (3, 2), (2, 2), (1, 1), (2, 0), (3, 0)]),
    ],
)
def test_b2_odd_rows_sit_half_a_hex_to_the_right_and_faces_run_clockwise(at, clockwise_from_east):
    assert [step(at, face) for face in FACES] == clockwise_from_east
    for number, face in enumerate(FACES):
        game = table(a=red(walker(1, "thrusters"), at, face), b=blue(at=(8, 4))).until("movement")
        assert game.options("to") == {at, *(clockwise_from_east[(number + n) % 6] for n in (-1, 0, 1))}


def test_b2_the_first_hex_is_at_the_top_left():
    game = moving(walker(1), at=(1, 0), marks={(0, 0): "P"})
    assert game.battle.to_dict()["map"][0] == "P........"
    assert game.options("to") == {(1, 0), (2, 0), (0, 1), (1, 1)}


def test_b3_a_side_sees_an_enemy_that_is_out_of_sight_and_what_it_allocated():
    game = table(marks={(2, 2): "R"}, a=red(walker(1)), b=blue(ship({"gun": gun(energy=7)})))
    [enemy] = [row for row in game.until("movement", "a").rows("units") if row["enemy"]]
    assert (enemy["x"], enemy["energy"]) == pytest.approx((0.4, 1.3))


def test_b3_the_dice_to_come_show_in_neither_position_nor_observation():
    battle = table(a=red(ship({"gun": gun()})), b=blue()).until("first_shooting").battle
    clones = [battle.clone(seed) for seed in range(8)]
    assert all(clone.to_dict() == battle.to_dict() for clone in clones)
    assert all((clone.observe()["options"] == battle.observe()["options"]).all() for clone in clones)
    assert len({clone.apply(clone.legal_actions()[1])[0].roll for clone in clones}) > 1


def test_b4_a_path_crosses_a_friend_but_cannot_end_on_it():
    game = moving(walker(2), rows=["....."], enemy=(4, 0), friend=red(ship(), (1, 0)))
    assert game.options("to") == {(0, 0), (2, 0)}
    with pytest.raises(IllegalActionError):
        game.move((1, 0))


def test_b4_a_path_does_not_cross_an_enemy():
    assert moving(walker(4), rows=["....."], enemy=(2, 0)).options("to") == {(0, 0), (1, 0)}


def test_b4_a_destroyed_unit_is_in_nobodys_way():
    gunner = ship({"motor": drive(2), "gun": gun()})
    game = moving(gunner, rows=["....."], enemy=(4, 0), wreck=blue(ship(ap=1), (2, 0)))
    game.until("first_shooting").fire("wreck", attack=[HIT])
    assert (2, 0) in game.until("movement").options("to")


@pytest.mark.parametrize("mode", ["legs", "jets", "thrusters"])
def test_b4_a_path_stays_on_the_map(mode):
    assert moving(walker(4, mode), rows=["..-..."], enemy=(5, 0)).options("to") == {(0, 0), (1, 0)}


def test_b4_a_unit_that_is_boxed_in_stays_put():
    game = table(rows=[".P."], a=red(walker(3), (0, 0)), b=blue(at=(2, 0)))
    assert "movement" not in {phase for _, phase, _ in game.asked()}
    assert game["a"].at == [0, 0]


def test_b5_cost_is_paid_to_enter_and_not_to_leave():
    assert moving(walker(3), rows=["bw...."], enemy=(5, 0)).options("to") == {(0, 0), (1, 0), (2, 0)}
    assert moving(walker(2), rows=["..w..."], enemy=(5, 0)).options("to") == {(0, 0), (1, 0)}


def test_b5_impassable_and_blocks_sight_are_separate():
    design = ship({"motor": drive(1), "gun": gun()})
    game = moving(design, at=(2, 0), rows=[".P.s."], enemy=(0, 0), hidden=blue(at=(4, 0)))
    assert game.options("to") == {(2, 0), (3, 0)}
    assert game.until("first_shooting").targets() == {"b"}


@pytest.mark.parametrize(("woods", "needed"), [((0, 2), 15), ((2, 2), 15), ((4, 2), 17)])
def test_b5_cover_protects_only_the_unit_in_it(woods, needed):
    game = table(marks={woods: "w"}, a=red(ship({"gun": gun()})), b=blue()).until("first_shooting")
    [(shown, modifier)] = game.fire("b").log("attack", "needed", "modifier")
    assert shown - modifier == needed


def slow_reach(ground, units, mover, mode, points):
    enemies = {tuple(unit.at) for unit in units if unit.side != mover.side}
    tolls = {at: COSTS[symbol] for at, symbol in ground.items() if symbol in COSTS and at not in enemies}
    faces = [FACES[(FACES.index(mover.facing) + n) % 6] for n in (-1, 0, 1)] if mode == "thrusters" else FACES
    tolls = dict.fromkeys(ground, 1) if mode == "jets" else tolls
    spent = cheapest([tuple(mover.at)], tolls, faces)
    taken = {tuple(unit.at) for unit in units if unit.name != mover.name}
    ends = {at for at, cost in spent.items() if cost <= points and ground[at] in COSTS} - taken
    return ends, tolls, faces


@pytest.mark.parametrize("seed", range(12))
def test_b4_m11_destinations_and_paths_agree_with_a_slow_search(seed):
    rng = random.Random(seed)
    rows = scattered(rng, "........wwbsPR-", rng.randint(5, 24), rng.randint(5, 24))
    ground, drives, units = symbols(rows), {}, {}
    for number, at in enumerate(rng.sample([at for at in ground if ground[at] in COSTS], 10)):
        modes = rng.sample(["legs", "jets", "thrusters"], rng.choice([1, 1, 2, 3]))
        drives[f"u{number}"] = modes = {mode: rng.choice([1, 2, 3, 5, 8, 20]) for mode in modes}
        design = ship({mode: drive(points, mode) for mode, points in modes.items()})
        units[f"u{number}"] = (red, blue)[number % 2](design, at, rng.choice(FACES))
    game = table(rows=rows, rounds=2, **units)
    while not game.battle.over:
        if game.battle.phase != "movement":
            game.play(rng.choice(game.battle.legal_actions()))
            continue
        mover, everyone = game[game.actor], game.battle.units
        ways = [(*slow_reach(ground, everyone, mover, *mode), mode[1]) for mode in drives[mover.name].items()]
        assert game.options("to") == set().union(*(ends for ends, *_ in ways))
        action = rng.choice(game.battle.legal_actions()[1:])
        path = game.play(action).log("moved", "path")[-1]
        assert (path[0], path[-1], game[mover.name].at) == (tuple(mover.at), action.to, list(action.to))
        assert any(
            all(there in {step(here, face) for face in faces} for here, there in pairwise(path))
            and sum(tolls.get(at, 99) for at in path[1:]) <= points
            for _, tolls, faces, points in ways
        )


def test_b5_a_cost_past_any_move_is_not_paid():
    scenario = scenario_of(rows=[".b..."], a=red(ship({"legs": drive(20)}), (0, 0)), b=blue(at=(4, 0)))
    for cost in (21, 130, 257, 10_000):
        assert Battle(scenario.vary({"terrain.bog.cost": cost}), 0).phase == "shortest"
