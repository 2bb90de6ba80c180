import pytest

from tests.documents import refusal
from tests.tabletop import (
    HIT,
    VITAL,
    blue,
    drive,
    drone,
    gun,
    part,
    reactor,
    red,
    repair,
    scenario_of,
    sensors,
    shield,
    ship,
    table,
    turn,
)


def fins(count):
    return {f"part_{n}": part(4, **{f"fin_{n}": turn(0)}) for n in range(count)}


def mech(abilities=None, locations=8, **figures):
    design = ship(abilities, fins(locations - 1), kind="mech", **figures)
    del design["crew"]
    return design


def alone(design, **keys):
    return table(a=red(design), b=blue(), **keys)


def refused(design):
    return refusal(scenario_of, a=red(design), b=blue())


def test_m1_a_unit_has_a_facing_and_locations_with_ap():
    unit = table(a=red(ship(parts=fins(2)), facing="SW"), b=blue())["a"]
    assert (unit.facing, unit.ap) == ("SW", {"hull": 50, "part_0": 4, "part_1": 4})


def test_m1_a_location_holds_at_least_one_ability():
    assert "at least one ability" in refused(ship(parts={"bare": part(3)}))


def test_m1_all_the_abilities_of_a_location_at_0_ap_are_lost_and_no_others():
    target = ship(parts={"arm": part(5, x=turn(1), y=shield(1)), "leg": part(6, z=turn(1))})
    game = table(a=red(ship({"gun": gun(charges=2)})), b=blue(target)).until("first_shooting")
    game.fire("b", "b", attack=[HIT, HIT], location=[2, 3]).until(round=2)
    assert {name for name, ability in game["b"].abilities.items() if ability["lost"]} == {"x", "y"}


@pytest.mark.parametrize("locations", [7, 9])
def test_m2_a_mech_has_exactly_8_locations(locations):
    assert "exactly 8" in refused(mech(locations=locations))


def test_m2_the_battery_caps_a_mechs_store():
    game = alone(mech({"core": reactor(9), "gun": gun(energy=2)}, battery=6)).until("first_shooting")
    assert (len(game["a"].ap), game["a"].energy) == (8, 4)
    assert game.until(round=2)["a"].energy == 6


@pytest.mark.parametrize("locations", [1, 3, 12])
def test_m3_a_starship_has_any_number_of_locations_energy_and_crew(locations):
    unit = alone(ship(parts=fins(locations - 1), battery=7, crew=4))["a"]
    assert (len(unit.ap), unit.energy, unit.crew) == (locations, 7, 4)


def test_m4_a_swarm_unit_has_three_locations_and_fights_without_energy():
    game = alone(drone(), rounds=1)
    assert (list(game["a"].ap), game["a"].energy) == (["existence", "movement", "attacks"], 0)
    phases = [phase for _, phase, unit in game.asked() if unit == "a"]
    assert phases == ["movement", "first_shooting", "second_shooting"]


def test_m4_a_swarm_unit_cannot_have_energy_or_a_fourth_location():
    assert "no energy" in refused(drone(sting=gun(energy=1)))
    assert "exactly 3" in refused(drone(locations=drone()["locations"] | fins(1)))


def test_m6_the_core_must_hold_a_vital_ability():
    assert "vital" in refused(ship() | {"locations": fins(1) | {"head": part(3, pilot=VITAL)}})


@pytest.mark.parametrize("location", [1, 2], ids=["core", "other"])
@pytest.mark.parametrize(("damage", "alive"), [(5, True), (6, False), (7, False)])
def test_m6_a_unit_is_destroyed_when_any_vital_location_reaches_0(location, damage, alive):
    target = ship(ap=6, parts={"head": part(6, pilot=VITAL)})
    game = table(a=red(ship({"gun": gun(damage=damage)})), b=blue(target), spare=blue(at=(8, 0)))
    game.until("first_shooting").fire("b", attack=[HIT], location=[location])
    assert game["b"].alive == alive
    assert game.log("destroyed", "unit", "by", "phase") == ([] if alive else [("b", "a", "first_shooting")])


def test_m6_units_start_with_a_full_battery():
    assert alone(ship(battery=13))["a"].energy == 13


@pytest.mark.parametrize(
    ("keys", "battery", "most"),
    [
        ({}, 20, 1),
        ({"charges": 3}, 20, 3),
        ({"charges": 5, "energy": 2}, 6, 3),
        ({"charges": 5, "energy": 2}, 5, 2),
        ({"charges": 5, "ammo": 2}, 20, 2),
    ],
)
def test_m7_charges_are_limited_by_the_ability_the_store_and_the_ammo(keys, battery, most):
    assert alone(ship({"gun": gun(**keys)}, battery=battery)).options("charges") == set(range(most + 1))


@pytest.mark.parametrize("build", [mech, ship])
def test_m7_a_powered_units_weapon_costs_energy(build):
    assert "at least 1" in refused(build({"gun": gun(energy=0)}))


def test_m7_crew_is_needed_once_however_many_charges():
    game = alone(ship({"gun": gun(charges=3, crew=2, extra_crew=2)}, crew=3))
    assert game.options("charges", "extra_crew") == {(0, 0)} | {(n, x) for n in (1, 2, 3) for x in (0, 1)}
    assert game.allocate("gun", 3)["a"].crew == 1


def test_m7_extra_crew_is_limited_by_the_ability():
    assert alone(ship({"gun": gun(crew=1, extra_crew=2)}, crew=9)).options("extra_crew") == {0, 1, 2}


@pytest.mark.parametrize(("charges", "next_asked"), [(0, "second"), (1, "third")])
def test_m7_no_charges_no_crew_and_no_crew_no_charges(charges, next_asked):
    design = ship({"first": gun(crew=2), "second": gun(crew=2), "third": gun(crew=1)}, crew=3)
    assert alone(design).allocate("first", charges).options("ability") == {next_asked}


def test_m7_a_free_ability_is_at_full_charges_every_round_without_being_asked():
    game = table(
        rounds=2, rows=["." * 12], a=red(ship({"legs": drive(2, charges=3)}), (0, 0)), b=blue(at=(11, 0))
    )
    assert (game.battle.phase, max(game.options("to"))) == ("movement", (6, 0))
    assert max(game.until(round=2).options("to")) == (6, 0)


def test_m7_a_free_ability_is_asked_only_about_extra_crew():
    game = alone(ship({"screen": shield(2, charges=3, extra_crew=2)}, crew=5))
    assert game.options("charges", "extra_crew") == {(3, 0), (3, 1), (3, 2)}
    assert game.allocate("screen", 3, 0)["a"].shield == 6


def test_m7_an_ability_that_is_no_weapon_runs_out_of_ammo_too():
    game = alone(ship({"screen": shield(1, charges=2, ammo=3)}))
    assert [game.until(round=n)["a"].shield for n in (1, 2, 3)] == [2, 1, 0]


def crewed(ability, **others):
    """Two charges and one extra crew, whose bonus must count once."""
    ability = ability | {"charges": 2, "energy": 5, "crew": 1, "extra_crew": 1}
    design = ship({"it": ability, **others}, crew=2)
    game = table(rows=["." * 9], a=red(design, (0, 0)), b=blue(at=(8, 0)))
    return game.edit(a={"ap": {"hull": 20}}).allocate("it", 2, 1)


def test_m7_weapon_a_use_for_each_charge_and_extra_crew_for_it_alone():
    game = crewed(gun(), gun=gun()).until("first_shooting").fire(("b", "it"), ("b", "it"), "b")
    assert game.log("attack", "modifier") == [1, 1, 0]


def test_m7_drive():
    assert max(crewed(drive(2)).options("to")) == (5, 0)


def test_m7_turn():
    assert crewed(turn(0), helm=turn(0)).until("shortest", "a").options("face") == {"NE", "E", "SE"}
    assert len(crewed(turn(1), helm=turn(0)).until("shortest", "a").options("face")) == 6


def test_m7_shield():
    assert crewed(shield(3))["a"].shield == 7


def test_m7_sensors_help_all_the_units_attacks():
    game = crewed(sensors(2), gun=gun(), other=gun(), more=sensors(1)).until("first_shooting")
    assert game.fire("b", ("b", "other")).log("attack", "modifier") == [6, 6]


def test_m7_repair():
    assert crewed(repair(3)).until(round=2)["a"].ap == {"hull": 27}


def test_m7_reactor():
    assert crewed(reactor(3)).until(round=2)["a"].energy == 20 - 10 + 7


def test_m10_abilities_are_asked_about_in_the_order_listed():
    design = ship({"z": gun(), "free": shield(1), "m": drive(1, energy=1)}, {"arm": part(3, a=gun())})
    game = alone(design).until("movement")
    assert game.log("allocated", "ability") == ["z", "m", "a"]


def test_m10_allocated_energy_is_gone_whether_used_or_not_and_the_rest_stays():
    game = alone(ship({"gun": gun(charges=4, energy=3)}))
    assert game.allocate("gun", 2)["a"].energy == 14
    assert game.until(round=2)["a"].energy == 14


def test_m10_an_ability_given_nothing_does_nothing():
    game = alone(ship({"gun": gun(), "legs": drive(2, energy=1)})).allocate("gun", 0).allocate("legs", 0)
    assert game.battle.phase == "shortest"


def test_m10_m23_battery_10_less_7_allocated_plus_reactor_6_is_9():
    game = alone(mech({"core": reactor(6), "gun": gun(charges=9)}, battery=10)).allocate("gun", 7)
    assert game.until(round=2)["a"].energy == 9


def test_m7_an_ability_that_needs_crew_but_no_energy_is_not_free():
    game = alone(ship({"screen": shield(2, crew=1)}, crew=1))
    assert game.allocate("screen", 0)["a"].shield == 0
    assert alone(ship({"screen": shield(2, crew=2)}, crew=1))["a"].shield == 0


def test_m7_extra_crew_adds_to_a_free_abilitys_charges_and_spends_no_more_ammo():
    game = alone(ship({"screen": shield(2, charges=2, extra_crew=1, ammo=2)}, crew=1))
    unit = game.allocate("screen", 2, 1)["a"]
    assert (unit.shield, unit.abilities["screen"]["ammo"]) == (5, 0)
    assert (2, "allocation", "a") not in game.asked()
