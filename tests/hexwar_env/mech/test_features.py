"""Columns against values worked out from the rules and from the columns' own descriptions."""

import math
import random
from functools import cache

import pytest
from icepool import d

from tests.geometry import FACES, bearing, cheapest, distance, scattered, sees, symbols
from tests.tabletop import (
    ARCS,
    HIT,
    VITAL,
    blue,
    drive,
    gun,
    launcher,
    part,
    reactor,
    red,
    repair,
    shield,
    ship,
    table,
    turn,
)


@cache
def beats(number):
    return float((4 @ d(6)).probability(">", number))


def near(expected):
    return pytest.approx(expected, abs=1e-5)


def shot(game, target="b"):
    [action] = [action for action in game.battle.legal_actions() if action.target == target]
    return game.rows("options")[game.battle.encode(action)]


def assert_has(row, **columns):
    assert {name: row[name] for name in columns} == near(columns)


def test_a_shots_row_has_its_exact_odds():
    parts = {"head": part(5, (2, 1, 1, 1), pilot=VITAL), "arm": part(9, (4, 1, 1, 1), fin=turn(0))}
    target = ship({"screen": shield(2)}, parts, ap=6)
    weapon = gun(damage=7, accuracy=3, recoil=1, falloff=3, energy_attack=True)
    game = table(marks={(4, 2): "w"}, a=red(ship({"gun": weapon})), b=blue(target)).until("first_shooting")
    chance = beats(14 + 2 - 3 + 1 + 1)
    assert_has(shot(game), hit_chance=chance, damage=chance * 0.7, absorbed=chance * 0.2, distance=0.4)
    assert_has(shot(game), kill_chance=chance * 2 / 7, core_damage=chance * 0.5 * 3 / 7)


@pytest.mark.parametrize(
    ("hull", "arm", "fatal"), [(6, 9, 0), (5, 1, 1 / 2), (4, 1, 1), (5, 0, 1), (3, 3, 1 / 2)]
)
def test_kill_chance_counts_damage_passed_to_the_core(hull, arm, fatal):
    game = table(a=red(ship({"gun": gun()})), b=blue(ship(parts={"arm": part(9, fin=turn(0))})))
    game.until("first_shooting").edit(b={"ap": {"hull": hull, "arm": arm}})
    assert_has(shot(game), kill_chance=beats(14) * fatal, target_damage=1 - (hull + arm) / 59)


def test_aimed_and_recoil_saved_follow_the_volley():
    game = table(a=red(ship({"gun": gun(charges=3, recoil=2)})), b=blue(ship(to_hit=12))).until(
        "first_shooting"
    )
    assert_has(shot(game), aimed=0, recoil_saved=0)
    game.declare("b").declare("b")
    assert_has(shot(game), aimed=10 / 50, recoil_saved=(575 - 126) / 1296 * 0.5)


def test_a_launchers_row_has_its_missiles_odds():
    game = table(a=red(ship({"tube": launcher()})), b=blue()).until("first_shooting")
    assert_has(shot(game), hit_chance=beats(14), damage=beats(14) * 0.9)


def expected_fire(weapon, start, facing, end, ground):
    """Of a weapon's two charges on a ship with to-hit 14, ÷ 10."""
    hexes, (least, most) = distance(start, end), ARCS[weapon["arc"]]
    if not (
        weapon["min_range"] <= hexes <= weapon["range"] and least <= abs(bearing(start, facing, end)) <= most
    ):
        return 0
    if not sees(start, end, {at for at in ground if ground[at] in "sR"}):
        return 0
    to_beat = 14 + 2 * (ground[end] == "w") + hexes // weapon["falloff"]
    return weapon["damage"] * (beats(to_beat + 1) + beats(to_beat + 2)) / 10


@pytest.mark.parametrize("seed", range(10))
def test_damage_and_threat_of_moves_and_facings_agree_with_a_slow_count(seed):
    rng = random.Random(seed)
    ground = symbols(rows := scattered(rng, "......wwsR", 12, 10))
    guns, units = {}, {}
    for number, at in enumerate(rng.sample([at for at in ground if ground[at] != "R"], 6)):
        aim = {"arc": rng.choice(list(ARCS)), "range": rng.randint(3, 9), "min_range": rng.randint(0, 2)}
        guns[f"u{number}"] = weapon = gun(charges=2, recoil=1, falloff=3, damage=rng.randint(1, 9), **aim)
        design = ship({"gun": weapon, "jets": drive(4, "jets"), "helm": turn(3)})
        units[f"u{number}"] = (red, blue)[number % 2](design, at, rng.choice(FACES))
    game, most = table(rows=rows, rounds=1, **units), 0
    while not game.battle.over:
        if game.battle.decision.kind not in ("movement", "facing"):
            game.idle()
            continue
        unit, moving = game[game.actor], game.battle.phase == "movement"
        foes = [foe for foe in game.battle.units if foe.side != unit.side]
        damage, threat = (game.column(name, "to" if moving else "face") for name in ("damage", "threat"))
        for option in damage:
            at, facing = (option, unit.facing) if moving else (tuple(unit.at), option)
            dealt = [expected_fire(guns[unit.name], at, facing, tuple(foe.at), ground) for foe in foes]
            taken = [expected_fire(guns[foe.name], tuple(foe.at), foe.facing, at, ground) for foe in foes]
            assert (damage[option], threat[option]) == near((max(dealt), sum(taken)))
            most = max(most, sum(taken))
        game.play(rng.choice(game.battle.legal_actions()))
    assert most > 0


@pytest.mark.parametrize("seed", range(6))
def test_what_is_sure_and_what_looms_agree_with_a_slow_count(seed):
    rng = random.Random(seed)
    ground = symbols(rows := scattered(rng, "......wwsR", 12, 10))
    guns, faces, moves, units = {}, {}, {}, {}
    for number, at in enumerate(rng.sample([at for at in ground if ground[at] != "R"], 6)):
        name, aim = f"u{number}", {"arc": rng.choice(list(ARCS)), "range": rng.randint(3, 7), "min_range": 0}
        guns[name] = gun(charges=2, recoil=1, falloff=3, damage=rng.randint(1, 9), **aim)
        faces[name], moves[name] = rng.randint(0, 2), 0 if number == 1 else rng.randint(1, 3)
        abilities = {"gun": guns[name], "jets": drive(moves[name], "jets"), "helm": turn(faces[name])}
        units[name] = (red, blue)[number % 2](ship(abilities), at, rng.choice(FACES))

    def turning_fire(unit, start, end):
        now, most = FACES.index(unit.facing), faces[unit.name]
        facings = [FACES[(now + by) % 6] for by in range(-most, most + 1)]
        return max(expected_fire(guns[unit.name], start, facing, end, ground) for facing in facings)

    game, shown = table(rows=rows, rounds=1, **units).until("movement"), set()
    while game.battle.phase == "movement":
        unit = game[game.actor]
        foes = [foe for foe in game.battle.units if foe.side != unit.side]
        coming = [foe for foe in foes if foe.order > unit.order and moves[foe.name]]
        settled = [foe for foe in foes if foe not in coming]
        for action in game.battle.legal_actions():
            dealt = max((turning_fire(unit, action.to, tuple(foe.at)) for foe in settled), default=0)
            expected = {
                "sure_damage": dealt,
                "lethality": 10 * dealt / 50,  # every hit is on the hull
                "sure_threat": sum(turning_fire(foe, tuple(foe.at), action.to) for foe in settled),
                "looming": sum(
                    2 * guns[foe.name]["damage"] / 10
                    for foe in coming
                    if distance(action.to, tuple(foe.at)) <= guns[foe.name]["range"] + moves[foe.name]
                ),
            }
            assert_has(game.rows("options")[game.battle.encode(action)], **expected)
            shown |= {column for column, value in expected.items() if value}
        game.play(rng.choice(game.battle.legal_actions()))
    assert len(shown) == 4


def test_a_destinations_row_describes_its_ground():
    marks = {(1, 2): "w", (0, 1): "L", (0, 3): "d", (0, 0): "c"}
    game = table(marks=marks, a=red(ship({"legs": drive(2)})), b=blue())
    found = {name: game.column(name, "to") for name in ("cover", "hazard", "energy")}
    assert {(name, at): x for name, column in found.items() for at, x in column.items() if x} == near(
        {("cover", (1, 2)): 0.5, ("hazard", (0, 1)): 0.3, ("energy", (0, 3)): 0.4, ("energy", (0, 0)): -0.3}
    )
    places = game.options("to")
    assert game.column("distance", "to") == near({at: distance(at, (4, 2)) / 10 for at in places})
    assert game.column("amount", "to") == near({at: distance(at, (0, 2)) / 10 for at in places})


def test_objective_distance_goes_round_what_is_impassable():
    wall = {(2, row): "P" for row in range(4)}
    objectives = [{"at": [5, 1], "radius": 1, "points": 1}]
    game = table(marks=wall, objectives=objectives, a=red(ship({"legs": drive(3)})), b=blue(at=(8, 4)))
    ground = {at: 1 for at, symbol in symbols(game.battle.to_dict()["map"]).items() if symbol != "P"}
    steps = cheapest([at for at in ground if distance(at, (5, 1)) <= 1], ground)
    assert game.column("objective_distance", "to") == near({at: steps[at] / 10 for at in game.options("to")})


@pytest.mark.parametrize("start", [(0, 2), (2, 2)])
@pytest.mark.parametrize(("rival", "swing"), [(0, 1), (9, 2), (10, 1), (11, 0)])
def test_objective_gain_is_the_swing_that_standing_there_makes(start, rival, swing):
    objectives = [{"at": [3, 2], "radius": 1, "points": 3}, {"at": [8, 0], "points": 1}]
    game = table(objectives=objectives, a=red(ship({"legs": drive(2)}), start), b=blue(ship(points=rival)))
    gains = {at: swing * 3 / 4 * (distance(at, (3, 2)) <= 1) for at in game.options("to")}
    assert game.column("objective_gain", "to") == near(gains)


def test_allocation_rows_count_energy_and_crew():
    abilities = {"legs": drive(2, charges=3, energy=2, crew=1), "gun": gun(charges=2, energy=2, crew=2)}
    game = table(a=red(ship(abilities | {"core": reactor(5)}, battery=7, crew=2)), b=blue())
    expected = {
        "energy": [0, 0.2, 0.4, 0.6],
        "amount": [0, 0.2, 0.4, 0.6],
        "energy_short": [0, 0, 0.1, 0.3],
        "energy_wasted": [0.1, 0, 0, 0],
        "crew_short": [0, 0.1, 0.1, 0.1],
    }
    for name, values in expected.items():
        assert list(game.column(name, "charges").values()) == near(values), name
    assert list(game.allocate("legs", 0).column("damage", "charges").values()) == near(
        [0, beats(14) / 2, beats(14)]
    )


def test_allocation_rows_count_only_what_can_be_used():
    design = ship({"screen": shield(3, charges=3, energy=1), "kit": repair(3, charges=2, energy=1)})
    game = table(a=red(design), b=blue(ship({"gun": gun(energy_attack=True)}))).until("allocation", "a")
    assert list(game.column("absorbed", "charges").values()) == near([0, 0.3, 0.5, 0.5])
    game.edit(a={"ap": {"hull": 46}}).idle()
    assert list(game.column("amount", "charges").values()) == near([0, 0.3, 0.4])


def test_battle_unit_and_ability_rows_are_from_the_deciding_sides_view():
    enemy = ship(
        {"gun": gun(charges=2, range=6), "legs": drive(3), "screen": shield(2)}, to_hit=10, points=30
    )
    game = table(
        rounds=4,
        marks={(1, 0): "w"},
        objectives=[{"at": [4, 2], "points": 5}],
        a=red(enemy, (1, 0), "SE"),
        b=blue(ship({"legs": drive(1)}, crew=3)),
    )
    game.until("first_shooting").fire("b", attack=[HIT]).until("movement", "b", round=2)
    [battle], (own, other) = game.rows("battle"), game.rows("units")
    assert_has(battle, progress=0.5, rounds_left=0.2, objective_lead=1, own_health=0.9, enemy_health=1)
    assert_has(battle, allocation=0, movement=1, facing=0, targeting=0)
    assert 0 < battle["score_lead"] < 1
    assert_has(own, present=1, enemy=0, acting=1, x=0, y=0, facing_x=1, facing_y=0, order=0, points=0.5)
    assert_has(own, damage_taken=0.1, core=4.5, crew=0.3, objective_distance=0)
    assert_has(other, enemy=1, acting=0, x=0.3, y=math.sqrt(3) / 10, distance=0.4, cover=0.5, order=1)
    assert_has(other, facing_x=-0.5, facing_y=-math.sqrt(3) / 2, to_hit=-1, energy=1.6, shield=0.2)
    assert_has(other, loaded=1, firepower=1, reach=0.6, speed=0.3, objective_distance=0.4)
    assert [row["present"] for row in game.rows("abilities")] == [1, 1, 1, 0, 0]
    assert_has(game.rows("abilities")[2], working=1, charges=0.1, gives=0.1, ap=4.5)


def test_the_best_initiative_has_order_1_while_missiles_are_in_reserve():
    game = table(a=red(ship({"tube": launcher()})), b=blue())
    assert [row["order"] for row in game.rows("units") if row["present"]] == [1, 0]


def test_a_weapon_that_has_fired_its_last_ammo_adds_no_firepower_or_reach():
    game = table(a=red(ship({"gun": gun(ammo=1)})), b=blue()).until("first_shooting").fire("b")
    assert_has(game.until("shortest", "a").rows("units")[0], loaded=0, firepower=0, reach=0)


def test_a_units_totals_follow_its_wounds_and_its_repairs():
    parts = {
        "head": part(4, pilot=VITAL),
        "arm": part(5, gun=gun(charges=2), legs=drive(3)),
    }
    game = table(a=red(ship({"kit": repair(1)}, parts)), b=blue(ship({"gun": gun(charges=2)}), facing="E"))

    def totals():
        [row] = [row for row in game.rows("units") if row["core"] < 1]
        return [round(10 * row[key]) for key in ("core", "loaded", "firepower", "reach", "speed")]

    game.until("first_shooting", "b")
    assert totals() == [4, 10, 10, 8, 3]
    game.fire("a", attack=[HIT], location=[3]).until("second_shooting", "b")
    assert totals() == [4, 0, 0, 0, 0]
    game.until("allocation", round=2)
    assert totals() == [4, 0, 10, 8, 3]


@pytest.mark.parametrize(("facing", "share"), [("E", 3 / 4), ("SE", 5 / 8), ("NE", 3 / 8), ("W", 4 / 10)])
def test_core_damage_is_the_share_of_hits_on_vital_and_wrecked_locations_of_the_side_struck(facing, share):
    parts = {"arm": part(5, (1, 2, 4, 2), x=shield(0)), "leg": part(5, (6, 5, 3, 1), y=shield(0))}
    parts["head"] = part(5, (2, 0, 0, 0), pilot=VITAL)
    game = table(a=red(ship({"gun": gun()})), b=blue(ship(parts=parts), facing=facing))
    game.edit(b={"ap": {"hull": 50, "arm": 0, "leg": 5, "head": 5}}).until("first_shooting")
    damage, core_damage = (game.column(name, "target")["b"] for name in ("damage", "core_damage"))
    assert core_damage == pytest.approx(share * damage)


def test_objective_distance_counts_steps_in_all_six_directions():
    flier = red(ship({"jets": drive(6, "jets")}), (4, 2))
    game = table(objectives=[{"at": [4, 2], "points": 1}], a=flier, b=blue(at=(8, 0)))
    shown = game.column("objective_distance", "to")
    assert shown == pytest.approx({at: distance(at, (4, 2)) / 10 for at in shown})
