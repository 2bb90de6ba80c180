from collections import Counter

import pytest

from hexwar_env import Battle
from tests.geometry import cheapest, drawn, offset, shifted, symbols
from tests.playing import varied
from tests.tabletop import blue, drive, gun, launcher, red, scenario_of, ship


def armies(count, **keys):
    units = {f"{side.__name__}{n}": side(ship(), None, None) for side in (red, blue) for n in range(count)}
    return scenario_of(**keys, **units)


def starts(battle):
    return [[tuple(unit.at) for unit in battle.units if unit.side == side] for side in (0, 1)]


def test_b10_sides_start_near_their_edges_facing_each_other_on_half_turn_images():
    scenario, seen = armies(2, rows=drawn({}, 10, 6)), set()
    for seed in range(30):
        battle = Battle(scenario, seed)
        first, second = starts(battle)
        assert [unit.facing for unit in battle.units] == ["E", "E", "W", "W"]
        assert second == [(9 - column, 5 - row) for column, row in first]
        assert len(set(first)) == 2
        seen |= set(first)
    assert seen == {(0, row) for row in range(6)}


def test_b10_dice_place_units_only_on_free_passable_hexes_without_an_effect():
    rows = ["L.....", "P....c", "dw...R", "-....L"]
    scenario = armies(3, rows=rows, post=red(ship(), (1, 0)), other_post=blue(ship(), (5, 0)))
    for seed in range(30):
        first, second = starts(Battle(scenario, seed))
        assert len({*first, *second}) == 8
        assert {symbols(rows)[at] for at in first + second} <= {".", "w"}
        assert max(column for column, _ in first) < min(column for column, _ in second) + 2


def test_b10_armies_that_just_fit_fill_the_map():
    for seed in range(10):
        first, second = starts(Battle(armies(3, rows=["...", "..."]), seed))
        assert len({*first, *second}) == 6


@pytest.mark.parametrize(("radius", "rock"), [(2, 0.6), (3, 0.7), (4, 0.45), (7, 0.45)])
def test_b10_a_generated_map_is_symmetric_and_joins_starts_and_objectives_on_foot(radius, rock):
    middle, flank = (radius, radius), (radius, 1)
    scenario = varied(
        armies(2),
        map={"generate": {"radius": radius, "terrain": {"rock": rock, "lava": 0.1}}},
        objectives=[{"at": "centre", "points": 1}, {"at": list(flank), "points": 1}],
    )

    def image(at):
        return shifted(middle, offset(at, middle))

    for seed in range(40):
        battle = Battle(scenario, seed)
        ground, (first, second) = symbols(battle.to_dict()["map"]), starts(battle)
        assert len(ground) == 3 * radius * (radius + 1) + 1
        assert all(ground[image(at)] == symbol for at, symbol in ground.items())
        assert second == list(map(image, first))
        assert {ground[at] for at in first} == {"."}
        on_foot = cheapest(first[:1], {at: 1 for at in ground if ground[at] != "R"})
        assert {*first, *second, middle, flank} <= set(on_foot)


def test_b10_each_seed_has_its_own_map_with_the_shares_asked_for():
    scenario = varied(armies(1), map={"generate": {"radius": 10, "terrain": {"woods": 0.3, "rock": 0.1}}})
    maps = ["".join(Battle(scenario, seed).to_dict()["map"]).replace("-", "") for seed in range(40)]
    shares = {symbol: count / (40 * 331) for symbol, count in Counter("".join(maps)).items()}
    assert len(set(maps)) == 40
    assert shares == pytest.approx({".": 0.6, "w": 0.3, "R": 0.1}, abs=0.025)


@pytest.mark.parametrize("counts", [(1, 3), (3, 1)])
def test_b10_the_larger_army_is_placed_whole(counts):
    posts = [
        side(ship(), None, None)
        for side, count in zip((red, blue), counts, strict=True)
        for _ in range(count)
    ]
    first, second = starts(Battle(scenario_of(**{f"unit{n}": post for n, post in enumerate(posts)}), 0))
    assert len({*first, *second}) == 4
    assert max(first)[0] < 3 < min(second)[0]


def test_b10_the_centre_of_a_generated_map_can_be_walked_on_with_no_objective_there():
    scenario = varied(armies(1), map={"generate": {"radius": 2, "terrain": {"rock": 0.7}}})
    assert {Battle(scenario, seed).to_dict()["map"][2][2] for seed in range(10)} == {"."}


def test_b10_dice_keep_off_a_placed_unit_and_off_an_image_that_is_taken_or_unsafe():
    rows = ["....L", ".....", ".....", "....."]
    scenario = armies(1, rows=rows, post=red(ship(), (0, 0)), other_post=blue(ship(), (4, 1)))
    for seed in range(20):
        first, second = starts(Battle(scenario, seed))
        assert len({*first, *second} - {(4, 0)}) == 4


def test_b10_an_army_too_large_for_its_half_spills_over():
    units = {f"unit{n}": red(ship(), None, None) for n in range(5)}
    for seed in range(10):
        first, second = starts(Battle(scenario_of(rows=["......"], b=blue(ship(), None), **units), seed))
        assert len({*first, *second}) == 6


def test_b10_a_missile_takes_no_place_in_the_deployment():
    armed = ship({"tube": launcher()})
    for seed in range(10):
        first, second = starts(
            Battle(scenario_of(rows=[".."], a=red(armed, None), b=blue(armed, None)), seed)
        )
        assert {*first, *second} == {(0, 0), (1, 0)}


def test_b10_on_a_generated_map_unequal_armies_start_on_any_safe_ground_and_on_no_other():
    units = {f"unit{n}": blue(ship(), None, None) for n in range(4)}
    terrain = {"lava": 0.5, "woods": 0.4}
    scenario = varied(
        scenario_of(a=red(ship(), None), **units), map={"generate": {"radius": 3, "terrain": terrain}}
    )
    under = set()
    for seed in range(10):
        first, second = starts(battle := Battle(scenario, seed))
        under |= {symbols(battle.to_dict()["map"])[at] for at in first + second}
    assert under == {".", "w"}


POCKET = [".R.....", ".R.....", "RR.....", "-R....."]


def rover(mode="legs", **abilities):
    return ship({"legs": drive(3, mode)} | abilities)


def red_starts(rows, design, **keys):
    scenario = scenario_of(rows=rows, a=red(design, None), **keys)
    return {starts(Battle(scenario, seed))[0][0] for seed in range(20)}


@pytest.mark.parametrize("objectives", [[], [{"at": [3, 1], "points": 5}]])
def test_b10_dice_deploy_no_unit_where_it_is_sealed_in(objectives):
    assert red_starts(POCKET, rover(), objectives=objectives, b=blue(at=(6, 3))) == {(2, 0)}


def test_b10_a_unit_is_not_sealed_in_if_it_can_jump_or_shoot_out_or_never_moves():
    pocket, ditch = {(0, 0), (0, 1)}, [row.replace("R", "P") for row in POCKET]
    assert red_starts(POCKET, rover("jets"), b=blue(at=(6, 3))) == pocket
    assert red_starts(ditch, rover(gun=gun()), b=blue(at=(6, 3))) == pocket
    assert red_starts(POCKET, ship(), b=blue(at=(6, 3))) == pocket
    assert red_starts(ditch, rover(gun=gun(range=2)), b=blue(at=(6, 3))) == {(2, 0)}


def test_b10_a_unit_stays_sealed_in_if_there_is_no_other_place():
    assert red_starts(["..R."], rover(), b=blue(at=(3, 0))) == {(0, 0), (1, 0)}


@pytest.mark.parametrize("turned", [False, True])
def test_b10_of_two_sides_sealed_off_from_each_other_the_one_in_the_pocket_moves(turned):
    rows = [row[::-1] for row in POCKET[::-1]] if turned else POCKET
    scenario = scenario_of(rows=rows, a=red(rover(), None), b=blue(rover(), None))
    for seed in range(10):
        [west], [east] = starts(Battle(scenario, seed))
        assert (west[0], east[0]) == ((0, 4) if turned else (2, 6))
