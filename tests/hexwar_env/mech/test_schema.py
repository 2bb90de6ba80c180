import pytest

from hexwar_env.scenario import load_scenario
from tests.documents import EXAMPLES, refusal

MECH, SHIP, SWARM, MISSILE = "units.digger", "units.barge", "units.drone", "units.blasting_cap"
DRILL = f"{MECH}.locations.right_arm.abilities.piledriver"
GUN = f"{SHIP}.locations.crane.abilities.rivet_gun"
CHUTE = f"{SHIP}.locations.crane.abilities.chute"
SPARE = {"ap": 1, "abilities": {"spare": {"kind": "vital"}}}

FAULTS = {
    "m1_location_without_abilities": ({f"{SHIP}.locations.crane.abilities": {}}, "at least one ability"),
    "m1_location_without_ap": ({f"{SHIP}.locations.crane.ap": 0}, "must be at least 1"),
    "m2_seven_locations": ({f"{MECH}.locations.back": None}, "has 7 locations; a mech has exactly 8"),
    "m2_no_battery": ({f"{MECH}.battery": None}, "battery: is required"),
    "m3_crew_on_a_mech": ({f"{MECH}.crew": 2}, "only to: starship"),
    "m3_no_locations": ({f"{SHIP}.locations": {}}, "at least one location"),
    "m4_four_locations": ({f"{SWARM}.locations.tail": SPARE}, "a swarm unit has exactly 3"),
    "m4_energy": ({f"{SWARM}.locations.attacks.abilities.stinger.energy": 1}, "has no energy"),
    "m4_reactor": (
        {f"{SWARM}.locations.attacks.abilities.cell": {"kind": "reactor", "output": 1}},
        "no energy",
    ),
    "m6_core_without_vital": ({f"{SHIP}.locations.hull.abilities.spine": None}, "must hold a vital ability"),
    "m7_free_weapon": ({f"{DRILL}.energy": 0}, "costs at least 1 energy"),
    "m7_crewed_mech_weapon": ({f"{DRILL}.extra_crew": 1}, "only a starship has crew"),
    "m7_key_of_another_kind": ({f"{DRILL}.absorbs": 1}, "only to: shield"),
    "m7_weapon_without_damage": ({f"{DRILL}.damage": None}, "damage: is required"),
    "m7_same_name_twice": ({f"{SHIP}.locations.crane.abilities.spine": {"kind": "vital"}}, "same name"),
    "m16_min_range_beyond_range": ({f"{GUN}.min_range": 5}, "beyond the range of 4"),
    "m17_dice_with_a_bonus": ({f"{GUN}.dice": "2d6+1"}, "expected dice such as 4d6"),
    "m20_side_never_struck": (
        {f"{SHIP}.locations.{place}.weights.3": 0 for place in ("hull", "crane")},
        "every weight for the rear is 0",
    ),
    "m20_nan_weight": ({f"{SHIP}.locations.hull.weights.0": float("nan")}, "finite number"),
    "m20_three_weights": ({f"{SHIP}.locations.hull.weights": [1, 1, 1]}, "write four numbers"),
    "m22_missile_launches_missiles": (
        {
            f"{MISSILE}.locations.attacks.abilities.blast": {
                "kind": "weapon",
                "range": 3,
                "launches": "seeker",
            }
        },
        "a missile cannot launch missiles",
    ),
    "m22_launches_a_drone": ({f"{CHUTE}.launches": "drone"}, "drone is a swarm, which cannot be launched"),
    "m22_launches_a_typo": ({f"{CHUTE}.launches": "seekr"}, "did you mean 'seeker'?"),
    "m22_launcher_with_damage": ({f"{CHUTE}.damage": 3}, "a launcher deals none"),
    "m22_missile_with_points": ({f"{MISSILE}.points": 5}, "worth no points"),
    "m22_missile_without_fuel": ({f"{MISSILE}.fuel": 0}, "must be at least 1"),
    "limit_charges": ({f"{GUN}.charges": 16}, "the limit is 15"),
    "limit_extra_crew": ({f"{GUN}.extra_crew": 8}, "the limit is 7"),
    "limit_range": ({f"{GUN}.range": 65}, "the limit is 64"),
    "limit_dice": ({f"{GUN}.dice": "21d6"}, "the limit is 20"),
    "limit_number": ({f"{GUN}.damage": 10_001}, "the limit is 10,000"),
    "limit_pooled_move": (
        {f"{SHIP}.locations.hull.abilities.fans.{key}": n for key, n in [("move", 10), ("extra_crew", 1)]},
        "pool 21 movement points; the limit is 20",
    ),
    "limit_locations": ({f"{SHIP}.locations.part{n}": SPARE for n in range(31)}, "33 locations"),
    "limit_abilities": (
        {f"{SHIP}.locations.crane.abilities.part{n}": {"kind": "vital"} for n in range(27)},
        "33 abilities; the limit is 32",
    ),
}


@pytest.fixture(scope="module")
def quarry():
    return load_scenario(EXAMPLES / "quarry.yaml")


@pytest.mark.parametrize(("changes", "expected"), FAULTS.values(), ids=FAULTS)
def test_refused(quarry, changes, expected):
    assert expected in refusal(quarry.vary, changes)


def test_m2_a_wrong_count_of_locations_is_not_hidden_by_another_fault(quarry):
    message = refusal(quarry.vary, {f"{MECH}.locations.back": None, f"{DRILL}.arc": "frnt"})
    assert "has 7 locations" in message
    assert "did you mean 'front'?" in message


def test_m5_a_missile_has_initiative_20_by_default(quarry):
    assert quarry.units["blasting_cap"].fixed_initiative == 20


def test_m7_abilities_keep_their_order_and_say_what_a_charge_gives(quarry):
    abilities = quarry.units["barge"].abilities
    gives = [(name, ability.gives) for name, ability in abilities.items()]
    assert gives == [("spine", 0), ("boiler", 5), ("fans", 1), ("rudder", 1), ("rivet_gun", 3), ("chute", 0)]
    assert abilities["rivet_gun"].rolls == [(3, 8)]


def test_m22_a_missile_is_named_in_any_letter_case(quarry):
    assert quarry.vary({f"{CHUTE}.launches": "Blasting_Cap"}) == quarry
