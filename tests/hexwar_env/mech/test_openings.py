"""What allocation is told of the round's real shots, and what any decision is told of far targets."""

import pytest

from tests.tabletop import blue, drive, gun, reactor, red, shield, ship, table, turn

SURE = {"accuracy": 30}


def gains(game, column="shot_damage"):
    return pytest.approx(game.column(column, "charges"), abs=1e-5)


def test_charges_for_a_weapon_count_only_if_a_hex_in_reach_has_a_shot():
    def offered(move):
        unit = ship({"legs": drive(move), "gun": gun(**SURE)})
        return table(rows=[".R...", ".R...", ".R...", "....."], a=red(unit, (0, 0)), b=blue(at=(4, 3)))

    assert gains(offered(1)) == {0: 0, 1: 0}
    assert gains(offered(3)) == {0: 0, 1: 0.5}
    assert gains(offered(3), "shot_route") == {0: 0, 1: 0.3}
    assert [offered(move).rows("battle")[0]["shot_in_reach"] for move in (1, 3)] == [0, 1]


def test_a_drive_is_credited_with_the_weapons_that_it_gives_a_shot():
    unit = ship({"legs": drive(1, energy=1, charges=4), "gun": gun(range=2, **SURE)})
    game = table(rows=["..w..."], a=red(unit, (0, 0)), b=blue(at=(4, 0)))
    assert gains(game) == {0: 0, 1: 0, 2: 0, 3: 0.5, 4: 0.5}


def test_a_turn_is_credited_with_the_weapons_that_it_brings_to_bear():
    unit = ship({"helm": turn(2, energy=1), "gun": gun(arc="front", **SURE)})
    assert gains(table(a=red(unit, facing="SW"), b=blue())) == {0: 0, 1: 0.5}
    assert gains(table(a=red(unit, facing="E"), b=blue())) == {0: 0, 1: 0}
    assert gains(table(a=red(unit, facing="W"), b=blue()).allocate("helm", 1)) == {0: 0, 1: 0.5}


def saver(energy):
    guns = {"pea": gun(damage=1, charges=2, **SURE), "lance": gun(energy=10, damage=24, **SURE)}
    game = table(a=red(ship(guns | {"core": reactor(5)}, battery=10)), b=blue())
    return game.edit(a={"energy": energy})


def test_spending_shows_what_it_takes_from_a_big_gun_now_and_next_round():
    assert gains(saver(10), "damage_forgone") == {0: 0, 1: 2.4, 2: 2.4}
    assert gains(saver(10), "next_damage") == {0: 0, 1: 0, 2: 0}
    assert gains(saver(5), "damage_forgone") == {0: 0, 1: 0, 2: 0}
    assert gains(saver(5), "next_damage") == {0: 0, 1: -2.2, 2: -2.2}


@pytest.mark.parametrize(("charges", "incoming"), [(0, 0), (1, 0.5)])
def test_a_shield_is_worth_what_an_enemy_that_has_allocated_can_send(charges, incoming):
    game = table(a=red(ship({"screen": shield(9, energy=1)})), b=blue(ship({"gun": gun(energy_attack=True)})))
    game.allocate("gun", charges)
    assert gains(game, "shielded") == {0: 0, 1: incoming}
    assert game.rows("battle")[0]["incoming"] == pytest.approx(incoming)


def test_a_target_beyond_the_four_nearest_is_seen_at_every_decision():
    rows = ["....R.......", "....R.......", "RRRRR.......", "............"]
    hidden = {f"b{n}": blue(at=(n, 1)) for n in range(4)}
    unit = ship({"legs": drive(1), "gun": gun(range=9, **SURE)})
    game = table(rows=rows, a=red(unit, (1, 3)), far=blue(at=(9, 3)), **hidden)
    assert gains(game) == {0: 0, 1: 0.5}
    for phase, field in (("movement", "to"), ("shortest", "face")):
        game.until(phase, "a")
        assert set(game.column("damage", field).values()) == {0}
        assert list(game.column("best_damage", field).values()) == pytest.approx([0.1] * 3)


def test_a_shot_shows_what_its_target_is_worth():
    targets = {"b": blue(ship(points=0), (4, 1)), "c": blue(ship(points=80), (4, 3))}
    game = table(a=red(ship({"gun": gun(**SURE)})), **targets).until("first_shooting")
    assert game.column("target_worth", "target") == pytest.approx({None: 0, "b": 0.25, "c": 80 / 30})
    assert game.column("best_damage", "target") == pytest.approx({None: 0, "b": 0.025, "c": 8 / 30})


def test_a_ship_is_told_which_facing_leads_to_its_goal():
    unit = ship({"helm": turn(3), "engine": drive(2, "thrusters")})
    game = table(objectives=[{"at": [0, 2], "points": 5}], a=red(unit, (4, 2)), b=blue(at=(8, 2)))
    for column, best in (("goal_progress", "W"), ("enemy_progress", "E")):
        progress = game.until("shortest", "a").column(column, "face")
        assert max(progress, key=progress.get) == best
