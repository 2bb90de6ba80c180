import random

import pytest

from tests.geometry import distance, drawn, scattered, sees, symbols
from tests.tabletop import blue, drone, gun, red, table


def who_sees_whom(rows, places, reach=64):
    """Every (shooter's hex, target's hex) that the engine allows. Units take the two sides in turn."""
    eye = drone(sting=gun(energy=0, range=reach))
    units = {f"u{n}": (red, blue)[n % 2](eye, at) for n, at in enumerate(places)}
    game, seen = table(rows=rows, rounds=1, **units), set()
    where = dict(zip(units, places, strict=True))
    while not game.battle.over:
        if game.battle.phase == "first_shooting":
            seen |= {(where[game.actor], where[target]) for target in game.targets()}
        game.battle.apply(game.battle.legal_actions()[0])
    return seen


CASES = {
    "through_the_middle": ((0, 2), (4, 2), {(2, 2): "s"}, False),
    "through_a_sliver": ((0, 0), (3, 1), {(1, 1): "s"}, False),
    "beside_the_line": ((0, 2), (4, 2), {(2, 1): "s", (2, 3): "s", (5, 2): "s"}, True),
    "own_hexes_do_not_block": ((0, 2), (4, 2), {(0, 2): "s", (4, 2): "s"}, True),
    "along_an_edge_with_the_left_blocking": ((2, 0), (2, 2), {(1, 1): "s"}, True),
    "along_an_edge_with_the_right_blocking": ((2, 0), (2, 2), {(2, 1): "s"}, True),
    "along_an_edge_with_both_blocking": ((2, 0), (2, 2), {(1, 1): "s", (2, 1): "R"}, False),
    "along_two_edges_blocked_on_alternate_sides": ((2, 0), (2, 4), {(1, 1): "s", (2, 3): "s"}, True),
    "along_the_edge_of_the_map": ((0, 0), (0, 2), {(0, 1): "s"}, True),
    "touching_corners": ((0, 0), (4, 1), {(1, 1): "s", (3, 0): "s"}, True),
    "across_a_hole_in_the_map": ((0, 2), (4, 2), {(2, 2): "-"}, True),
}


@pytest.mark.parametrize("case", CASES)
def test_b6_sight(case):
    one, other, marks, clear = CASES[case]
    assert sees(one, other, {at for at, symbol in marks.items() if symbol != "-"}) == clear
    assert who_sees_whom(drawn(marks), [one, other]) == ({(one, other), (other, one)} if clear else set())


def test_b6_units_never_block():
    assert len(who_sees_whom(["...."], [(0, 0), (1, 0), (2, 0), (3, 0)])) == 8


@pytest.mark.parametrize(
    ("side", "choices", "reach"),
    [(9, "...s", 64), (10, "....sR-", 4), (14, "........s", 9), (14, "..s", 2), (55, "." * 60 + "s", 64)],
)
def test_b6_sight_agrees_with_exact_geometry_and_is_mutual(side, choices, reach):
    rng = random.Random(side + reach)
    rows = scattered(rng, choices, side, side)
    ground = symbols(rows)
    places = rng.sample([at for at in ground if ground[at] != "R"], 60)
    blockers = {at for at in ground if ground[at] != "."}
    pairs = [(a, b) for a in places[::2] for b in places[1::2] if distance(a, b) <= reach]
    clear = {(a, b) for a, b in pairs if sees(a, b, blockers)}
    assert 0 < len(clear) < len(pairs)
    assert who_sees_whom(rows, places, reach) == clear | {(b, a) for a, b in clear}
