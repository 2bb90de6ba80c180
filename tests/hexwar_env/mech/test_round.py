from collections import Counter

import pytest

from hexwar_env import Battle
from tests.tabletop import (
    HIT,
    Table,
    blue,
    drive,
    drone,
    gun,
    part,
    reactor,
    red,
    repair,
    scenario_of,
    shield,
    ship,
    table,
    turn,
)

BUSY = {"gun": gun(), "legs": drive(1)}


def test_m8_phases_come_in_order_and_both_sides_share_one_initiative_order():
    units = {"best": red(ship(BUSY)), "middle": blue(ship(BUSY)), "worst": red(ship(BUSY), (0, 0))}
    up, down = ["worst", "middle", "best"], ["best", "middle", "worst"]
    phases = {
        "allocation": up,
        "movement": up,
        "first_shooting": down,
        "shortest": up,
        "second_shooting": down,
    }
    expected = [(n, phase, unit) for n in (1, 2) for phase, order in phases.items() for unit in order]
    assert table(rounds=2, **units).asked() == expected


def test_m8_a_round_opens_with_initiative_and_closes_with_restoration():
    game = table(a=red(ship({"gun": gun(), "core": reactor(1)})), b=blue()).until(round=2)
    phases = list(dict.fromkeys((event.round, event.phase) for event in game.battle.events))
    assert phases == [(1, "initiative"), (1, "allocation"), (1, "restoration"), (2, "initiative")]


def test_m8_swarms_skip_allocation():
    game = table(rounds=1, a=red(drone()), b=blue(ship(BUSY)))
    assert [unit for _, phase, unit in game.asked() if phase == "allocation"] == ["b"]


@pytest.mark.parametrize(("rolls", "totals", "worst"), [([5, 9], [8, 7], "b"), ([5, 11], [8, 9], "a")])
def test_m9_initiative_is_2d6_plus_the_bonus_each_round_and_higher_is_better(rolls, totals, worst):
    game = table(a=red(ship(initiative=3)), b=blue(ship(initiative=-2))).idle().idle(initiative=rolls)
    assert game.rolls == [("initiative", "a", 2, 6), ("initiative", "b", 2, 6)]
    assert (game.log("initiative", "initiative")[2:], game.actor) == (totals, worst)


@pytest.mark.parametrize("fixed", [0, 9])
def test_m9_fixed_initiative_takes_no_roll_and_no_bonus(fixed):
    game = table(a=red(ship(initiative=3, fixed_initiative=fixed)), b=blue()).until(round=2)
    assert (game.rolls, game["a"].initiative) == ([], fixed)


def test_m9_b9_ties_are_ordered_by_dice_once_for_the_round():
    tied = ship({"legs": drive(1), "gun": gun(energy=1)}, battery=999, fixed_initiative=7)
    scenario = scenario_of(rounds=150, a=red(tied), b=blue(tied), c=red(tied, (0, 0)))
    turns = {}
    for seed in range(4):
        battle = Battle(scenario, seed)
        while not battle.over:
            turns.setdefault((seed, battle.round), []).append(battle.decision.unit)
            battle.apply(battle.legal_actions()[battle.phase == "allocation"])
    for asked in turns.values():
        up, down = asked[:3], asked[2::-1]
        assert asked == up + up + down + up + down
    orders = Counter("".join(asked[:3]) for asked in turns.values())
    assert len(orders) == 6
    assert all(65 <= count <= 135 for count in orders.values())  # 100 each, ± 3.8 standard errors


def reach(abilities, row="." * 12, **others):
    game = table(rows=[row], a=red(ship(abilities), (0, 0)), b=blue(at=(len(row) - 1, 0)), **others)
    return sorted(column for column, _ in game.until("movement").options("to"))


@pytest.mark.parametrize("charges", [1, 2, 3])
def test_m11_a_unit_moves_as_far_as_the_energy_given(charges):
    game = table(
        rows=["." * 9], a=red(ship({"legs": drive(2, charges=3, energy=1)}), (0, 0)), b=blue(at=(8, 0))
    )
    assert max(game.allocate("legs", charges).options("to")) == (2 * charges, 0)


def test_m11_drives_of_one_mode_pool_and_different_modes_do_not():
    assert max(reach({"left": drive(2), "right": drive(3)})) == 5
    assert max(reach({"left": drive(2), "right": drive(3, "jets"), "aft": drive(1, "thrusters")})) == 3


@pytest.mark.parametrize("mode", ["legs", "thrusters"])
def test_m11_legs_and_thrusters_pay_each_hexs_cost(mode):
    assert reach({"motor": drive(5, mode)}, ".wb...") == [0, 1, 2]
    assert reach({"motor": drive(4, mode)}, ".wb...") == [0, 1]


def test_m11_jets_pay_1_and_cross_any_terrain_or_unit_but_must_land_on_a_free_passable_hex():
    assert reach({"jets": drive(5, "jets")}, ".bRP.w..", enemy=blue(at=(4, 0))) == [0, 1, 5]


def test_m11_thrusters_leave_every_hex_by_the_face_ahead_or_next_to_it():
    game = table(a=red(ship({"aft": drive(2, "thrusters")}), (2, 2)), b=blue(at=(8, 0)))
    one_step, two_steps = {(3, 2), (2, 1), (2, 3)}, {(4, 2), (3, 1), (3, 3), (3, 0), (3, 4)}
    assert game.options("to") == {(2, 2)} | one_step | two_steps


def test_m12_moving_does_not_change_facing():
    unit = table(a=red(ship({"legs": drive(3)}), (2, 2), "NE"), b=blue()).move((0, 4))["a"]
    assert (unit.at, unit.facing) == ([0, 4], "NE")


@pytest.mark.parametrize(
    ("abilities", "faces"),
    [
        ({"helm": turn(1)}, "NW NE E"),
        ({"helm": turn(1), "fin": turn(1)}, "W NW NE E SE"),
        ({"helm": turn(3)}, "SW W NW NE E SE"),
        ({"helm": turn(9)}, "SW W NW NE E SE"),
    ],
)
@pytest.mark.parametrize("side", [red, blue])
def test_m13_a_unit_turns_either_way_up_to_its_faces_in_the_shortest_phase(abilities, faces, side):
    game = table(a=side(ship(abilities), (1, 1), "NE"), b=(blue if side is red else red)(ship()))
    assert game.until("shortest", "a").options("face") == set(faces.split())
    assert game.face("NW")["a"].facing == "NW"


def test_m13_a_unit_with_no_turn_ability_is_never_asked():
    assert ("shortest", "a") not in {asked[1:] for asked in table(a=red(drone()), b=blue()).asked()}


def wreck(arm, phase="first_shooting", timing=None, **keys):
    """`a` shoots off the arm of `b`, which has not yet had its turn in that phase."""
    attacker = ship({"gun": gun(), "laser": gun(energy_attack=True, damage=1)})
    game = table(
        rounds=2, timing=timing, a=red(attacker), b=blue(ship(parts={"arm": part(5, **arm)}, **keys))
    )
    return game.until(phase, "a").fire("b", attack=[HIT], location=[2])


def turns_of_b(game):
    return [(n, phase) for n, phase, unit in game.asked() if unit == "b" and phase != "shortest"]


def test_m14_a_weapon_wrecked_in_a_shooting_phase_still_fires_in_that_phase_and_never_after():
    game = wreck({"gun": gun(charges=2)}).fire("a")
    assert game.log("attack", "unit") == ["a", "b"]
    assert turns_of_b(game) == []
    assert game.log("ability_lost", "ability", "round", "phase") == [("gun", 1, "shortest")]


def test_m14_a_weapon_wrecked_in_the_second_phase_still_fires_in_it():
    game = wreck({"gun": gun()}, "second_shooting")
    assert turns_of_b(game) == [(1, "second_shooting")]
    assert game.log("ability_lost", "phase") == ["restoration"]


@pytest.mark.parametrize("phase", ["first_shooting", "second_shooting"])
def test_m14_with_immediate_timing_a_wrecked_weapon_is_lost_at_once(phase):
    assert turns_of_b(wreck({"gun": gun()}, phase, "immediate")) == []


@pytest.mark.parametrize(("timing", "faces"), [("checks", 6), ("immediate", 3)])
def test_m14_the_shortest_phases_check_comes_after_turning(timing, faces):
    assert len(wreck({"gyro": turn(2)}, timing=timing).until("shortest", "b").options("face")) == faces


def test_m14_shield_points_go_at_the_check():
    game = wreck({"screen": shield(4)})
    assert game["b"].shield == 4
    game.until("second_shooting").fire(("b", "laser"), attack=[HIT])
    assert (game.log("absorbed", "amount"), game["b"].ap["hull"]) == ([], 49)


def test_m14_restorations_check_comes_before_repair_and_reactor():
    arm = {"load": shield(1, energy=6), "core": reactor(5), "kit": repair(2)}
    unit = wreck(arm, "second_shooting").until(round=2)["b"]
    assert (unit.energy, unit.ap["arm"]) == (14, 0)


def test_m14_the_check_before_allocation_finds_a_location_at_0():
    design = ship(parts={"arm": part(5, gun=gun(), legs=drive(2))})
    game = table(rounds=2, a=red(ship()), b=blue(design)).until("second_shooting").edit(b={"ap": {"arm": 0}})
    assert turns_of_b(game) == [(1, "second_shooting")]


def test_m14_a_destroyed_unit_does_not_fire():
    game = table(a=red(ship({"gun": gun()})), b=blue(ship({"gun": gun()}, ap=5)), spare=blue(at=(8, 0)))
    game.until("first_shooting").fire("b", attack=[HIT])
    assert "b" not in {unit for *_, unit in game.asked()}


def standing_on(symbol, design, **keys):
    return table(marks={(0, 2): symbol}, a=red(design), b=blue(), **keys)


def test_m21_damage_is_a_hit_from_the_front_after_turning_and_ignores_shields():
    parts = {"stern": part(9, (0, 5, 5, 5), x=turn(0)), "bow": part(9, (1, 0, 0, 0), y=turn(0))}
    game = standing_on("L", ship({"screen": shield(9), "helm": turn(3)}, parts)).until("shortest", "a")
    assert game["a"].health == 68
    game.face("W", location=[2])
    assert game.rolls == [("location", "a", 1, 2)]
    assert game.log("damage", "location", "amount", "phase", "by") == [("bow", 3, "shortest", None)]
    assert [event.event for event in game.battle.events[2:4]] == ["turned", "damage"]


def test_m21_terrain_acts_every_round_on_a_unit_that_cannot_turn():
    assert standing_on("L", ship({"helm": turn(0)}), rounds=3).until()["a"].ap == {"hull": 41}


def test_m21_terrain_acts_where_the_unit_ends_and_not_on_its_way():
    game = table(rows=["LL..."], a=red(ship({"legs": drive(2)}), (0, 0)), b=blue(at=(4, 0))).move((2, 0))
    assert game.until()["a"].ap == {"hull": 50}


def test_m21_m14_what_terrain_wrecks_is_lost_before_the_second_shooting_phase():
    game = standing_on("L", ship(parts={"arm": part(3, gun=gun())})).until("shortest", "a")
    assert game.face("E", location=[2]).battle.round == 2


@pytest.mark.parametrize(
    ("spent", "output", "store"), [(1, 2, 7), (6, 2, 2), (7, 5, 4), (10, 5, 1), (10, 3, 0)]
)
def test_m21_drain_that_the_store_cannot_pay_comes_off_the_replenishment(spent, output, store):
    game = standing_on("d", ship({"gun": gun(energy=spent), "core": reactor(output)}, battery=10))
    assert game.until("second_shooting")["a"].energy == max(10 - spent - 4, 0)
    assert game.until(round=2)["a"].energy == store


def test_m21_unpaid_drain_does_not_outlast_the_round():
    game = standing_on("d", ship({"legs": drive(1), "core": reactor(1)}, battery=1)).until(
        "movement", round=2
    )
    assert game["a"].energy == 0
    assert game.move((1, 2)).until(round=3)["a"].energy == 1


@pytest.mark.parametrize(("spent", "store"), [(5, 8), (3, 10), (1, 10)])
def test_m21_charge_fills_the_store_up_to_the_battery(spent, store):
    game = standing_on("c", ship({"gun": gun(energy=spent)}, battery=10))
    assert game.until("first_shooting")["a"].energy == 10 - spent
    assert game.until("second_shooting")["a"].energy == store


@pytest.mark.parametrize("symbol", "cd")
def test_m21_m4_a_swarm_unit_has_no_energy_to_gain_or_lose(symbol):
    assert standing_on(symbol, drone()).until(round=2)["a"].energy == 0


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ((9, 5, 7), (9, 8, 9)),
        ((9, 1, 7), (9, 6, 7)),
        ((7, 7, 7), (10, 9, 7)),
        ((10, 9, 10), (10, 10, 10)),
        ((10, 10, 10), (10, 10, 10)),
    ],
    ids=["one_each", "both_to_the_worst", "first_listed_on_a_tie", "never_past_the_start", "unharmed"],
)
def test_m23_each_repair_in_turn_mends_the_location_then_missing_most(before, after):
    parts = {"arm": part(10, x=turn(0)), "leg": part(10, y=turn(0))}
    game = table(a=red(ship({"big": repair(3), "small": repair(2)}, parts, ap=10)), b=blue())
    game.edit(a={"ap": dict(zip(["hull", *parts], before, strict=True))})
    assert tuple(game.until(round=2)["a"].ap.values()) == after


def test_m23_missing_most_is_in_ap_and_not_in_shares():
    game = table(a=red(ship({"kit": repair(1)}, {"arm": part(3, x=turn(0))})), b=blue())
    assert game.edit(a={"ap": {"hull": 47, "arm": 1}}).until(round=2)["a"].ap == {"hull": 48, "arm": 1}


def test_m23_a_location_repaired_from_0_works_from_the_next_rounds_first_check():
    game = wreck({"gun": gun(energy=6), "core": reactor(4)}, abilities={"kit": repair(1)})
    game.until("allocation", "b", round=2)
    assert (game["b"].ap["arm"], game["b"].energy, game.options("ability")) == (1, 14, {"gun"})
    assert game.until()["b"].energy == 12


def test_m23_working_reactors_add_up():
    design = ship({"gun": gun(energy=15), "core": reactor(2, charges=2), "spare": reactor(3)})
    assert table(a=red(design), b=blue()).until(round=2)["a"].energy == 12


def test_m23_unused_charges_lapse_and_crew_is_released():
    game = table(a=red(ship({"gun": gun(charges=3, crew=2, extra_crew=1, ammo=9)}, crew=3)), b=blue())
    assert game.allocate("gun", 3, 1)["a"].crew == 0
    unit = game.until(round=2)["a"]
    assert (unit.crew, unit.abilities["gun"]["charges"], unit.abilities["gun"]["ammo"]) == (3, 0, 9)
    assert game.allocate("gun", 1).fire("b").log("attack", "modifier") == [0]
    assert game.battle.phase == "shortest"


def test_m23_b8_repaired_ap_count_at_the_end():
    game = table(rounds=1, a=red(ship({"kit": repair(3)})), b=blue())
    game.edit(a={"ap": {"hull": 45}}, b={"ap": {"hull": 47}}).until()
    assert (game["a"].health, game.battle.winner) == (48, 0)


def test_m23_a_repair_with_nothing_to_mend_and_a_full_battery_leave_no_event():
    game = table(rounds=1, a=red(ship({"kit": repair(3), "core": reactor(2)})), b=blue()).until()
    assert game.log("repaired", "unit") == game.log("replenished", "unit") == []


def test_m21_terrain_drains_neither_a_swarm_unit_nor_one_that_it_has_destroyed():
    assert standing_on("d", drone()).until(round=2).log("drained", "unit") == []
    scenario = scenario_of({(0, 2): "L"}, a=red(ship(ap=3)), c=red(ship(), (0, 0)), b=blue())
    game = Table(Battle(scenario.vary({"terrain.lava.effect.drain": 2}), 0)).until(round=2)
    assert (game.log("destroyed", "unit"), game.log("drained", "unit")) == (["a"], [])


def test_m11_a_short_drive_between_two_others_takes_nothing_from_their_reach():
    drives = {"legs": drive(3), "jets": drive(1, "jets"), "main": drive(1, "thrusters")}
    game = table(rows=["." * 9], a=red(ship(drives), (4, 0)), b=blue(at=(8, 0)))
    assert game.options("to") == {(column, 0) for column in range(1, 8)}


def test_m9_a_destroyed_unit_has_no_place_in_the_order():
    game = table(a=red(ship({"gun": gun()})), b=blue(ship(ap=5)), c=blue(at=(8, 0))).until("first_shooting")
    assert game.fire("b", attack=[HIT])["b"].order is None
    assert [game.until(round=2)[name].order for name in "abc"] == [1, None, 0]
    assert game.until(round=3).log("allocated", "round", "unit") == [(1, "a"), (2, "a")]
