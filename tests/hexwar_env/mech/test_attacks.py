import pytest

from tests.documents import refusal
from tests.geometry import FACES, bearing, distance, drawn
from tests.tabletop import (
    ARCS,
    HIT,
    MISS,
    blue,
    gun,
    part,
    red,
    scenario_of,
    sensors,
    shield,
    ship,
    table,
    turn,
)

AROUND = [(c, r) for c in range(9) for r in range(9) if 0 < distance((4, 4), (c, r)) <= 4]


def shooting(weapon, target=None, **keys):
    return table(a=red(ship({"gun": weapon})), b=blue(target), **keys).until("first_shooting")


@pytest.mark.parametrize(("first", "second"), [(3, 0), (2, 1), (0, 3)])
def test_m15_charges_are_split_freely_between_the_two_shooting_phases(first, second):
    game = shooting(gun(charges=3))
    for phase, uses in (("first_shooting", first), ("second_shooting", second)):
        if uses:
            game.until(phase).fire(*"b" * uses)
    assert game.log("attack", "phase") == ["first_shooting"] * first + ["second_shooting"] * second
    assert (1, "second_shooting", "a") not in game.asked()


def test_m15_each_use_takes_one_ammo_hit_or_miss():
    game = shooting(gun(charges=2, ammo=3)).fire("b", "b", attack=[HIT, MISS]).until(round=2)
    assert game.options("charges") == {0, 1}
    game.until("first_shooting").fire("b")
    assert {phase for _, phase, _ in game.asked()} == {"shortest"}


def test_m15_the_whole_volley_is_declared_before_any_die_and_resolved_in_that_order():
    design = ship({"gun": gun(charges=3), "other": gun()})
    game = table(a=red(design), b=blue(), c=blue(at=(3, 3))).until("first_shooting")
    game.declare("c").declare("b", "other").declare("b")
    assert (game.rolls, game.log("attack", "roll")) == ([], [])
    assert game.options("weapon") == {None, "gun"}
    shots = game.idle(attack=[5, 6, 7]).log("attack", "weapon", "target", "roll")
    assert shots == [("gun", "c", 5), ("other", "b", 6), ("gun", "b", 7)]


def test_m15_a_shot_at_a_unit_destroyed_meanwhile_is_spent_and_adds_recoil_but_rolls_nothing():
    game = shooting(gun(charges=4, ammo=9, recoil=1), ship(ap=5), c=blue(at=(3, 3)))
    game.fire("b", "b", "c", attack=[HIT, MISS])
    assert game.log("attack", "target", "modifier") == [("b", -1), ("c", -3)]
    assert [purpose for purpose, *_ in game.rolls].count("attack") == 2
    assert (game["a"].abilities["gun"]["charges"], game["a"].abilities["gun"]["ammo"]) == (1, 6)
    assert game.until("second_shooting").targets() == {"c"}


def test_m16_the_target_is_an_enemy_from_min_range_to_range():
    line = {f"at_{n}": blue(at=(n, 2)) for n in range(1, 7)}
    game = table(a=red(ship({"gun": gun(min_range=2, range=4)})), friend=red(ship(), (2, 1)), **line)
    assert game.until("first_shooting").targets() == {"at_2", "at_3", "at_4"}


def test_m16_the_target_must_be_in_sight():
    assert shooting(gun(), marks={(2, 2): "s"}, c=blue(at=(2, 0))).targets() == {"c"}


@pytest.mark.parametrize("facing", FACES)
@pytest.mark.parametrize(("own", "enemy"), [(red, blue), (blue, red)])
def test_m16_arcs_include_their_borders_and_the_default_is_front(facing, own, enemy):
    guns = {arc: gun(arc=arc) for arc in ARCS} | {"plain": gun()}
    del guns["plain"]["arc"]
    ring = {f"at_{c}_{r}": enemy(ship(), (c, r)) for c, r in AROUND}
    game = table(rows=drawn({}, 9, 9), a=own(ship(guns), (4, 4), facing), **ring).until("first_shooting")
    assert game.options("weapon", "target") - {(None, None)} == {
        (weapon, f"at_{c}_{r}")
        for weapon, (least, most) in (ARCS | {"plain": ARCS["front"]}).items()
        for c, r in AROUND
        if least <= abs(bearing((4, 4), facing, (c, r))) <= most
    }


def test_m16_the_second_phase_uses_the_facing_taken_in_the_shortest():
    game = table(a=red(ship({"gun": gun(arc="front")}), facing="SW"), b=blue()).idle()
    assert game.battle.phase == "shortest"
    assert game.until("shortest", "a").face("SE").targets() == {"b"}


@pytest.mark.parametrize(("roll", "hit"), [(13, False), (14, False), (15, True)])
def test_m17_roll_equal_to_to_hit_misses(roll, hit):
    game = shooting(gun()).fire("b", attack=[roll])
    assert game.rolls[0] == ("attack", "a", 4, 6)
    assert game.log("attack", "roll", "modifier", "needed", "hit") == [(roll, 0, 15, hit)]
    assert game["b"].health == 50 - 5 * hit


def test_m17_4d6_against_14_hits_575_times_in_1296():
    assert shooting(gun()).column("hit_chance", "target")["b"] == pytest.approx(575 / 1296)


def test_m17_a_weapon_may_name_other_dice():
    game = shooting(gun(dice="2d10"))
    assert game.column("hit_chance", "target")["b"] == pytest.approx(21 / 100)
    assert game.fire("b").rolls == [("attack", "a", 2, 10)]


@pytest.mark.parametrize(("roll", "hit"), [(10, False), (11, True)])
def test_m17_every_modifier_counts_with_its_sign(roll, hit):
    weapon = gun(accuracy=16, recoil=8, falloff=4, extra_crew=3)
    design = ship({"gun": weapon, "radar": sensors(4)}, crew=3)
    game = table(marks={(4, 2): "w"}, a=red(design), b=blue(ship(to_hit=22))).allocate("gun", 1, 3)
    assert game.fire("b", attack=[roll]).log("attack", "hit") == [hit]  # 10 + 16 + 4 + 3 − 8 − 1 = 22 + 2


@pytest.mark.parametrize(("hexes", "penalty"), [(2, 0), (3, 1), (5, 1), (6, 2)])
def test_m17_the_range_penalty_is_1_for_every_full_falloff(hexes, penalty):
    game = table(a=red(ship({"gun": gun(falloff=3)})), b=blue(at=(hexes, 2))).until("first_shooting")
    assert game.fire("b").log("attack", "modifier") == [-penalty]


@pytest.mark.parametrize(("to_hit", "roll", "hit"), [(24, HIT, False), (3, MISS, True)])
def test_m17_no_roll_hits_or_misses_by_itself(to_hit, roll, hit):
    assert shooting(gun(), ship(to_hit=to_hit)).fire("b", attack=[roll]).log("attack", "hit") == [hit]


@pytest.mark.parametrize(("first", "chances"), [(3, [575, 310, 126]), (2, [575, 310, 575])])
def test_m18_recoil_2_against_12_builds_up_within_a_phase_and_resets_in_the_shortest(first, chances):
    game, shown = shooting(gun(charges=3, recoil=2), ship(to_hit=12)), []
    for use in range(3):
        game.until("first_shooting" if use < first else "second_shooting")
        shown.append(1296 * game.column("hit_chance", "target")["b"])
        game.declare("b")
    assert shown == pytest.approx(chances)
    assert game.log("attack", "modifier") == [-2, -4, -6 if first == 3 else -2]


def test_m18_recoil_resets_in_restoration():
    game = shooting(gun(charges=2, recoil=2)).until("second_shooting").fire("b", "b")
    assert game.until("first_shooting").fire("b").log("attack", "modifier") == [-2, -4, -2]


def test_m18_each_weapon_has_its_own_recoil():
    game = table(a=red(ship({"gun": gun(charges=2, recoil=2), "other": gun(recoil=3)})), b=blue())
    assert game.until("first_shooting").fire("b", ("b", "other"), "b").log("attack", "modifier") == [
        -2,
        -3,
        -4,
    ]


@pytest.mark.parametrize(
    ("energy_attack", "points", "left", "lost"),
    [(True, 3, 0, 2), (False, 3, 3, 5), (True, 5, 0, 0), (True, 7, 2, 0)],
)
def test_m19_shields_absorb_an_energy_attack_of_5_and_no_other(energy_attack, points, left, lost):
    game = shooting(gun(energy_attack=energy_attack), ship({"screen": shield(points)}))
    unit = game.fire("b", attack=[HIT])["b"]
    assert (unit.shield, 50 - unit.health) == (left, lost)


def test_m19_a_miss_leaves_the_shield():
    assert (
        shooting(gun(energy_attack=True), ship({"screen": shield(3)})).fire("b", attack=[MISS])["b"].shield
        == 3
    )


def test_m19_shields_keep_their_own_points_in_the_order_listed_through_both_phases():
    game = shooting(gun(energy_attack=True, charges=2), ship({"outer": shield(3), "inner": shield(4)}))
    game.fire("b", attack=[HIT]).until("second_shooting").fire("b", attack=[HIT])
    assert game.log("absorbed", "ability", "amount") == [("outer", 3), ("inner", 2), ("inner", 2)]
    assert game["b"].health == 47


def test_m19_shield_points_lapse_in_restoration():
    game = shooting(gun(), ship({"screen": shield(3, energy=1)}))
    assert (game["b"].shield, game.until(round=2)["b"].shield) == (3, 0)


@pytest.mark.parametrize("facing", FACES)
def test_m20_the_side_struck_follows_the_shooters_bearing_and_is_the_targets_own(facing):
    sides = ["front", "left", "right", "rear"]
    parts = {side: part(999, [int(side == s) for s in sides], **{f"{side}_fin": turn(0)}) for side in sides}
    target = ship(parts=parts)
    target["locations"]["hull"]["weights"] = [0] * 4
    ring = {f"at_{c}_{r}": red(ship({"gun": gun(accuracy=20)}), (c, r)) for c, r in AROUND}
    game = table(rows=drawn({}, 9, 9), **ring, b=blue(target, (4, 4), facing))
    while game.battle.phase != "shortest":
        game.battle.apply(game.battle.legal_actions()[1])
    angles = [bearing((4, 4), facing, at) for at in AROUND]
    struck = [
        "front" if abs(a) <= 60 else "rear" if abs(a) > 120 else "right" if a > 0 else "left" for a in angles
    ]
    assert game.log("damage", "location") == game.log("attack", "struck") == struck


def test_m20_a_unit_facing_east_has_its_left_to_the_north():
    game = table(a=red(ship({"gun": gun()}), (4, 0)), b=blue(facing="E")).until("first_shooting")
    assert game.fire("b").log("attack", "struck") == ["left"]


def test_m20_the_location_is_drawn_by_weight():
    parts = {"never": part(9, (0, 1, 1, 1), x=turn(0)), "arm": part(9, (3, 1, 1, 1), y=turn(0))}
    game = shooting(gun(charges=5, damage=1), ship(parts=parts | {"leg": part(9, z=turn(0))}))
    game.fire(*"bbbbb", attack=[HIT] * 5, location=[1, 2, 3, 4, 5])
    assert game.rolls[1] == ("location", "b", 1, 5)
    assert game.log("damage", "location") == ["hull", "arm", "arm", "arm", "leg"]


def test_m20_5_damage_on_an_arm_with_2_ap_costs_the_core_3_and_the_wreck_stays_in_the_draw():
    game = shooting(gun(charges=2), ship(parts={"arm": part(2, x=turn(0))}))
    assert game.fire("b", attack=[HIT], location=[2])["b"].ap == {"hull": 47, "arm": 0}
    game.until("second_shooting").fire("b", attack=[HIT], location=[2])
    assert game.log("damage", "location", "amount") == [("arm", 2), ("hull", 3), ("hull", 5)]


@pytest.mark.parametrize(("core", "alive"), [(4, True), (3, False), (2, False)])
def test_m20_m6_damage_passed_to_the_core_can_destroy(core, alive):
    game = shooting(gun(), ship(ap=core, parts={"arm": part(2, x=turn(0))}))
    assert game.fire("b", attack=[HIT], location=[2])["b"].alive == alive


def test_m20_a_side_whose_weights_are_all_0_is_an_error():
    design = ship()
    design["locations"]["hull"]["weights"] = [1, 1, 0, 1]
    assert "right" in refusal(scenario_of, a=red(design), b=blue())


@pytest.mark.parametrize(("accuracy", "chance"), [(-10, 0), (-30, 0), (11, 1), (30, 1)])
def test_m17_the_odds_shown_run_from_0_to_1_and_no_further(accuracy, chance):
    game = table(a=red(ship({"gun": gun(accuracy=accuracy)})), b=blue()).until("first_shooting")
    assert game.column("hit_chance", "target")["b"] == pytest.approx(chance)


def test_m19_a_hit_that_the_shield_takes_whole_rolls_no_location():
    game = table(a=red(ship({"gun": gun(energy_attack=True)})), b=blue(ship({"screen": shield(5)})))
    game.until("first_shooting").fire("b", attack=[HIT])
    assert {purpose for purpose, *_ in game.rolls} == {"attack"}


def test_m20_the_core_loses_no_more_than_it_has():
    game = table(a=red(ship({"gun": gun()})), b=blue(ship(ap=3))).until("first_shooting")
    assert game.fire("b", attack=[HIT]).log("damage", "amount") == [3]
