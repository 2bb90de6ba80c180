import pytest

from hexwar_env import Battle, InputError
from tests.tabletop import HIT, MISS, blue, dart, drive, gun, launcher, red, ship, table

MISSILE = "a-tube"


def armed(tube=None, shooter=None, **keys):
    design = ship({"tube": tube or launcher(), "gun": gun()}, **(shooter or {}))
    return table(a=red(design, facing="NE"), **({"b": blue()} | keys)).until("first_shooting", "a")


def launched(**keys):
    return armed(**keys).fire(("b", "tube"))


def test_m5_a_missile_has_initiative_20_so_it_moves_last_and_strikes_first():
    rival = ship({"legs": drive(1), "gun": gun()}, fixed_initiative=19)
    game = launched(b=blue(rival)).until("movement", round=2)
    assert (game[MISSILE].initiative, list(game[MISSILE].ap)) == (20, ["existence", "movement", "attacks"])
    assert game.actor == "b"
    game.idle().move((3, 2))
    assert (game.battle.phase, game.actor) == ("first_shooting", MISSILE)


def test_m22_a_launch_rolls_nothing_and_puts_a_missile_in_the_launchers_hex_with_its_facing():
    game = launched(tube=launcher(ammo=3))
    missile = game[MISSILE]
    assert (game.rolls, missile.at, missile.facing, missile.side) == ([], [0, 2], "NE", 0)
    assert game["a"].abilities["tube"]["ammo"] == 2


def test_m22_a_launcher_works_in_the_first_shooting_phase_only():
    assert armed().until("second_shooting").options("weapon") == {None, "gun"}


@pytest.mark.parametrize("keys", [{"range": 3}, {"min_range": 5}])
def test_m22_a_launcher_needs_a_target_that_m16_allows(keys):
    assert armed(launcher(**keys)).options("weapon") == {None, "gun"}


def test_m22_a_launcher_has_one_missile_declared_or_in_flight():
    game = armed(launcher(charges=2)).declare("b", "tube")
    assert game.options("weapon") == {None, "gun"}
    assert game.until("first_shooting", "a", round=2).options("weapon") == {None, "gun"}


def test_m22_a_position_may_declare_only_a_launch_that_play_could():
    def declaring_a_launch(game):
        position = game.battle.to_dict()
        position["decision"]["volley"] = [{"weapon": "tube", "target": "b"}]
        return position

    assert Battle.from_dict(declaring_a_launch(armed())).legal_actions()[-1].weapon == "gun"
    for game in armed().until("second_shooting"), launched().until("first_shooting", "a", round=2):
        with pytest.raises(InputError, match="tube cannot be used"):
            Battle.from_dict(declaring_a_launch(game))


def test_m22_each_launcher_has_its_own_missile():
    game = table(a=red(ship({"tube": launcher(), "rack": launcher()})), b=blue()).until("first_shooting")
    game.fire(("b", "rack"), ("b", "tube"))
    assert [unit.name for unit in game.battle.units if unit.kind == "missile"] == [MISSILE, "a-rack"]


def test_m22_m15_a_launch_at_a_unit_destroyed_meanwhile_is_spent_and_launches_nothing():
    game = armed(launcher(ammo=3), b=blue(ship(ap=5)), c=blue(at=(8, 0))).fire(
        "b", ("b", "tube"), attack=[HIT]
    )
    assert MISSILE not in game
    assert game["a"].abilities["tube"]["ammo"] == 2


def test_m22_a_missile_acts_only_from_the_next_round():
    asked = launched(b=blue(at=(1, 2)), rounds=2).asked()
    phases = ["movement", "first_shooting", "second_shooting"]
    assert [(n, phase) for n, phase, unit in asked if unit == MISSILE] == [(2, phase) for phase in phases]


def test_m22_a_missile_enters_occupied_hexes_and_strikes_the_front_from_dead_ahead():
    warhead = dart()
    warhead["locations"]["attacks"]["abilities"]["sting"] |= {"arc": "front", "range": 0}
    game = launched(missile=warhead, b=blue(facing="E"), friend=red(ship(), (1, 2))).until("movement")
    assert {(1, 2), (4, 2)} <= game.options("to")
    game.move((4, 2)).fire(("b", "sting"), attack=[HIT])
    assert (game.log("attack", "struck"), game["b"].health) == (["front"], 41)


def test_m22_a_missile_attacks_only_its_target():
    game = launched(c=blue(at=(3, 1))).until("movement").move((3, 2))
    assert (game.actor, game.targets()) == (MISSILE, {"b"})


def test_m22_a_missile_attacks_any_enemy_once_its_target_is_destroyed():
    game = launched(b=blue(ship(ap=5)), c=blue(at=(3, 1)), d=blue(at=(3, 3)))
    game.until("second_shooting").fire("b", attack=[HIT]).until("movement").move((3, 2))
    assert (game.actor, game.targets()) == (MISSILE, {"c", "d"})


@pytest.mark.parametrize("roll", [HIT, MISS])
def test_m22_a_missile_is_removed_after_its_volley_and_frees_its_launcher(roll):
    game = launched().until("movement").move((3, 2)).fire(("b", "sting"), attack=[roll])
    assert MISSILE not in game
    assert game.fire(("b", "tube"))[MISSILE].at == [0, 2]


def test_m22_a_missile_that_wins_the_battle_is_used_up_too():
    game = launched(b=blue(ship(ap=1))).until("movement").move((3, 2)).fire(("b", "sting"), attack=[HIT])
    assert (game.battle.winner, MISSILE in game) == (0, False)
    assert str(game.battle.events[-1]).startswith("red wins")


@pytest.mark.parametrize("fuel", [1, 3])
def test_m22_a_missile_is_removed_in_restoration_fuel_rounds_after_launch(fuel):
    game = armed(missile=dart(fuel=fuel), rounds=7).until("first_shooting", round=2).fire(("b", "tube"))
    assert MISSILE in game.until("second_shooting", round=2 + fuel)
    assert MISSILE not in game.until(round=3 + fuel)


def test_m22_a_missile_can_be_shot_at_once_has_no_cover_and_is_worth_no_points():
    game = launched(marks={(0, 2): "w"}, b=blue(ship({"gun": gun(charges=2)})))
    game.fire("a", MISSILE, attack=[15, 15])
    assert game.log("attack", "target", "hit") == [("a", False), (MISSILE, True)]
    assert (MISSILE in game, game.battle.score, game.battle.over) == (False, (0, 0), False)


def test_m22_a_new_missile_has_none_of_the_last_ones_damage():
    game = launched(missile=dart(fuel=1), b=blue(ship({"gun": gun(damage=2)})))
    game.fire(MISSILE, attack=[HIT], location=[2]).until("first_shooting", "a", round=3).fire(("b", "tube"))
    assert game[MISSILE].ap == {"existence": 3, "movement": 2, "attacks": 2}
    assert len(game.until("movement", MISSILE).options("to")) > 1


def test_m22_missiles_block_no_hex():
    game = table(
        rows=["......"], a=red(ship({"tube": launcher()}), (0, 0)), b=blue(ship({"legs": drive(3)}), (5, 0))
    )
    game.until("first_shooting").fire(("b", "tube")).until("movement", MISSILE).move((4, 0))
    assert game.until("movement", "b").options("to") == {(5, 0), (4, 0), (3, 0), (2, 0)}


def test_m22_m21_a_missile_holds_no_objective_and_terrain_does_not_affect_it():
    game = (
        launched(marks={(2, 2): "L"}, objectives=[{"at": [2, 2], "points": 5}]).until("movement").move((2, 2))
    )
    assert (game.until(round=3)[MISSILE].health, game.battle.score) == (7, (0, 0))


@pytest.mark.parametrize("roll", [HIT, MISS])
def test_m22_b8_a_missile_counts_for_no_ap(roll):
    game = launched(rounds=1, b=blue(ship({"gun": gun(damage=1)}))).fire(MISSILE, attack=[roll]).until()
    assert game.battle.winner is None


def test_m22_b8_a_missile_keeps_no_side_alive():
    game = launched(shooter={"ap": 5}, b=blue(ship({"gun": gun()}))).fire("a", attack=[HIT])
    assert (game.battle.over, game.battle.winner) == (True, 1)


def test_m22_m7_a_launcher_with_no_charge_launches_nothing():
    game = table(a=red(ship({"tube": launcher(), "gun": gun()})), b=blue()).allocate("tube", 0)
    assert game.until("first_shooting").options("weapon") == {None, "gun"}


def test_m22_a_missile_keeps_to_a_target_that_is_not_the_first_enemy_listed():
    game = armed(c=blue(at=(3, 1))).fire(("c", "tube")).until("movement", MISSILE).move((3, 2))
    assert (game.actor, game.targets()) == (MISSILE, {"c"})


def test_m22_a_spent_missile_is_no_target_and_frees_the_missile_sent_after_it():
    game = launched(b=blue(ship({"tube": launcher(), "gun": gun()}, ap=500)), missile=dart(fuel=3))
    game.fire((MISSILE, "tube")).until("movement", MISSILE).move((3, 2))
    game.until("first_shooting", MISSILE).fire(("b", "sting"), attack=[MISS])
    assert game["b-tube"].target is None
    assert game.until("first_shooting", "b").targets() == {"a"}


def test_m22_a_new_missile_has_the_abilities_and_the_health_that_the_last_one_lost():
    game = launched(missile=dart(fuel=1), b=blue(ship({"gun": gun(damage=2)})))
    game.fire(MISSILE, attack=[HIT], location=[2]).until("first_shooting", "a", round=3).fire(("b", "tube"))
    assert game[MISSILE].health == 7
    assert not any(use["lost"] for use in game[MISSILE].abilities.values())
    assert max(row["speed"] for row in game.rows("units")) == pytest.approx(0.4)
