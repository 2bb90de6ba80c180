"""Weapon effects (M24): what the dice do, and that bots and players are shown exactly that."""

import random

import pytest

from hexwar_env import Battle, InputError, Tactic
from hexwar_env.core.actions import Targeting
from tests.exact import expected, expected_luck, outcomes, total
from tests.tabletop import (
    HIT,
    MISS,
    blue,
    dart,
    drive,
    drone,
    gun,
    launcher,
    part,
    red,
    scenario_of,
    shield,
    ship,
    table,
    turn,
)

WALL = {(2, row): "R" for row in range(4)}  # between [0, 2] and [4, 2]; row 4 is open
CRITICAL = {"roll": 20, "times": 3}


def gunner(**keys):
    return ship({"gun": gun(**keys)})


def shooting(weapon, target=None, **others):
    """`a` is about to fire at `b`, four hexes ahead."""
    return table(a=red(gunner(**weapon)), b=target or blue(), **others).until("first_shooting", "a")


def test_m24_rolled_damage_is_rolled_for_each_hit_and_not_for_a_miss():
    game = shooting({"damage": "2d6", "charges": 3}).fire(
        "b", "b", "b", attack=[HIT, MISS, HIT], damage=[7, 12]
    )
    assert game.log("damage_roll", "unit", "roll") == [("a", 7), ("a", 12)]
    assert game.log("damage", "amount") == [7, 12]
    assert game.rolls[1] == ("damage", "a", 2, 6)


@pytest.mark.parametrize(("roll", "accuracy", "lost"), [(20, 0, [15]), (19, 5, [5]), (24, -10, [])])
def test_m24_a_critical_is_a_hit_whose_dice_alone_reach_the_roll(roll, accuracy, lost):
    game = shooting({"critical": CRITICAL, "accuracy": accuracy}).fire("b", attack=[roll])
    assert game.log("damage", "amount") == lost
    assert game.log("critical", "damage") == [amount for amount in lost if amount == 15]


@pytest.mark.parametrize(("facing", "modifier"), [("W", 0), ("NW", 0), ("NE", 1), ("SE", 1), ("E", 3)])
def test_m24_flanking_is_added_by_the_side_struck(facing, modifier):
    game = shooting({"flanking": {"side": 1, "rear": 3}}, blue(facing=facing)).fire("b")
    assert game.log("attack", "modifier") == [modifier]


def test_m24_a_hit_drains_through_shields_and_the_shortfall_is_owed():
    target = blue(ship({"screen": shield(99)}, battery=5))
    game = shooting({"drain": 3, "charges": 3, "energy_attack": True}, target)
    game.fire("b", "b", "b", attack=[HIT, MISS, HIT])
    assert game.log("energy_drained", "unit", "amount", "by") == [("b", 3, "a")] * 2
    assert (game["b"].energy, game["b"].energy_owed, game["b"].health) == (0, 1, 50)


def test_m24_a_unit_without_a_battery_is_not_drained():
    game = shooting({"drain": 3, "damage": 1}, blue(drone())).fire("b", attack=[HIT])
    assert not game.log("energy_drained", "unit")


def test_m24_a_blast_strikes_friend_and_foe_for_half_of_the_whole_damage_rounded_down():
    around = {"friend": red(ship(), (3, 2)), "near": blue(at=(5, 2)), "far": blue(at=(6, 2))}
    weapon = {"blast": 1, "damage": "1d6", "critical": CRITICAL}
    game = shooting(weapon, **around).fire("b", attack=[HIT], damage=[5])
    assert game.log("damage", "unit", "amount") == [("b", 15), ("near", 7), ("friend", 7)]
    assert game.log("blast", "unit", "target", "damage") == [("a", "near", 7), ("a", "friend", 7)]
    assert not shooting(weapon, **around).fire("b", attack=[MISS]).log("blast", "unit")


def test_m24_a_blast_meets_each_units_own_shields_and_strikes_the_side_turned_to_the_target():
    near = ship({"screen": shield(1)}, {"tail": part(9, (0, 0, 0, 9), fin=turn(0))})
    game = shooting({"blast": 1, "damage": 8, "energy_attack": True}, near=blue(near, (3, 2), "W"))
    game.fire("b", attack=[HIT], location=[1, 10])
    assert game.log("damage", "unit", "location", "amount") == [("b", "hull", 8), ("near", "tail", 3)]


def test_m24_a_shooter_destroyed_by_its_own_blast_fires_no_more_and_the_enemy_scores():
    shooter = ship({"gun": gun(blast=4, damage=10, charges=2)}, ap=5)
    game = table(a=red(shooter), b=blue(), c=red(ship(), (8, 0))).until("first_shooting", "a")
    game.edit(c={"at": [0, 0]}).fire("b", "b", attack=[HIT])
    assert game.log("destroyed", "unit", "by") == [("a", "a")]
    assert (len(game.log("attack", "unit")), game.battle.score) == (1, (0, 10))
    assert Battle.from_dict(game.battle.to_dict()).to_dict() == game.battle.to_dict()


def test_m24_a_weapon_lost_to_its_own_blast_fires_no_more():
    shooter = ship(parts={"arm": part(1, gun=gun(blast=4, charges=2))})
    game = table(a=red(shooter), b=blue(), timing="immediate").until("first_shooting", "a")
    game.fire("b", "b", attack=[HIT], location=[1, 2])
    assert (len(game.log("attack", "unit")), game["a"].abilities["gun"]["charges"]) == (1, 0)


def test_m24_the_battle_ends_before_the_blast_reaches_the_shooters_side():
    game = table(a=red(ship({"gun": gun(blast=4, damage=20)}, ap=5)), b=blue(ship(ap=5)))
    game.until("first_shooting", "a").fire("b", attack=[HIT])
    assert (game.battle.winner, game.battle.events[-1].event) == (0, "battle_over")


def test_m24_a_missile_is_spared_its_own_blast():
    missile = dart() | {"locations": drone(drive(4, "jets"), gun(energy=0, range=4, blast=4))["locations"]}
    game = table(a=red(ship({"gun": launcher()})), b=blue(), missile=missile)
    game.until("first_shooting", "a").fire("b").until("first_shooting", "a-gun").fire(
        ("b", "sting"), attack=[HIT]
    )
    assert game.log("blast", "target") == ["a"]


def test_m24_the_largest_volley_of_blasts_is_logged_whole():
    guns = {f"gun_{n}": gun(charges=15, damage=2, blast=10, accuracy=20, range=9) for n in range(6)}
    crowd = {f"u{n}": blue(ship(ap=9999), (1 + n % 10, n // 10)) for n in range(100)}
    game = table(rows=["." * 11] * 10, a=red(ship(guns, battery=99, ap=9999), (0, 0)), **crowd)
    battle = game.until("first_shooting", "a").battle
    while battle.phase == "first_shooting":
        battle.apply(next(action for action in battle.legal_actions() if action.target == "u44"))
    assert len(game.log("blast", "unit")) == 90 * 100


@pytest.mark.parametrize(
    ("indirect", "spotter", "targets"), [(True, (4, 4), {"b"}), (True, (0, 1), set()), (False, (4, 4), set())]
)
def test_m24_indirect_fire_needs_a_friend_who_sees_the_target(indirect, spotter, targets):
    game = table(marks=WALL, a=red(gunner(indirect=indirect)), b=blue(), c=red(ship(), spotter))
    asked = [phase for _, phase, unit in game.asked() if unit == "a"]
    assert ("first_shooting" in asked) == bool(targets)


def test_m24_a_spotter_may_be_further_off_than_any_weapon_reaches():
    rows = [".R." + "." * 60]
    game = table(
        rows=rows, a=red(gunner(indirect=True, range=2), (0, 0)), b=blue(at=(2, 0)), c=red(ship(), (62, 0))
    )
    assert game.until("first_shooting", "a").targets() == {"b"}


def test_m24_only_against_limits_the_targets_of_a_weapon_and_of_its_launcher():
    assert shooting({"only_against": ["swarm", "mech"]}, c=blue(drone(), (4, 3))).targets() == {"c"}
    missile = dart() | {"locations": drone(sting=gun(energy=0, only_against="swarm"))["locations"]}
    game = table(a=red(ship({"gun": launcher()})), b=blue(), c=blue(drone(), (4, 3)), missile=missile)
    assert game.until("first_shooting", "a").targets() == {"c"}


REFUSED = {
    "dice such as 2d6 with nothing added": {"damage": "2d6+1"},
    "can roll 210; the limit for damage is 200": {"damage": "3d70"},
    "rolls 0 dice": {"damage": "0d6"},
    "4d6 rolls 24 at most": {"critical": {"roll": 25}},
    "critical.roll: is required": {"critical": {"times": 2}},
    "must be at least 2": {"critical": {"roll": 20, "times": 1}},
    "did you mean 'rear'": {"flanking": {"raer": 1}},
    "blast: is '11', but the limit is 10": {"blast": 11},
    "names no kind of unit": {"only_against": []},
    "repeats 'mech'": {"only_against": ["mech", "Mech"]},
    "'tank' is not valid here": {"only_against": ["tank"]},
    "set this on the missile's own weapon": {"launches": "dart", "damage": 0, "blast": 1},
}


@pytest.mark.parametrize("message", REFUSED)
def test_m24_a_faulty_effect_is_refused(message):
    with pytest.raises(InputError, match=message):
        scenario_of(a=red(gunner(**REFUSED[message])), b=blue())


def test_m24_effects_are_read_as_typed_and_shown_on_the_record_sheet():
    typed = {"damage": " 2 D 6", "Critical": {"Roll": 22}, "only_against": "Starship", "indirect": True}
    scenario = scenario_of(a=red(gunner(**typed, flanking={"rear": 2}, drain=3, blast=1)), b=blue())
    assert type(scenario).from_dict(scenario.to_dict()) == scenario
    assert scenario.units["a_type"].record_sheet().rows[-1][-1] == (
        "weapon: damage 2d6, range 8, arc turret, critical × 2 on 22 or more, flanking +0 on a side and +2 "
        "on the rear, drain 3, blast 1, indirect, only against starship"
    )


EFFECTS = [
    {"damage": "2d3"},
    {"critical": {"roll": 17, "times": 2}},
    {"flanking": {"side": 1, "rear": 3}},
    {"drain": 2},
    {"blast": 1},
    {"indirect": True},
    {"only_against": ["starship"]},
]


def mixture(seed):
    """Each effect alone, and then random mixes of them."""
    luck = random.Random(seed)
    chosen = EFFECTS[seed : seed + 1] or luck.sample(EFFECTS, luck.randint(2, len(EFFECTS)))
    weapon = {"damage": luck.randint(2, 7), "accuracy": luck.randint(-3, 6), "recoil": luck.randint(0, 2)}
    weapon |= {"energy_attack": luck.random() < 0.5, "falloff": luck.randint(2, 9)}
    return luck, weapon | {key: value for effect in chosen for key, value in effect.items()}


@pytest.mark.parametrize("seed", range(30))
def test_m24_a_shot_shows_its_exact_odds(seed):
    luck, weapon = mixture(seed)
    arm = part(luck.randint(1, 4), (1, 2, 0, 1), screen=shield(luck.randint(1, 3)))
    target = blue(ship(parts={"arm": arm}, ap=luck.choice([3, 6, 50])), facing=luck.choice(["W", "NE", "E"]))
    around = {"friend": red(ship(), (4, 3)), "c": blue(at=(5, 2)), "d": blue(at=(3, 2))}
    marks = WALL if "indirect" in weapon else {(4, 2): "w"}
    game, shot = shooting(weapon, target, marks=marks, **around), Targeting("a", "gun", "b")
    shown, ways = game.rows("options")[game.battle.encode(shot)], list(outcomes(game.battle, shot))

    def dealt(events):
        """Before shields, and however few AP there are."""
        rolled = total("damage_roll", "roll")(events) or total("attack", "hit")(events) * weapon["damage"]
        return total("critical", "damage")(events) or rolled or 0

    exact = {
        "hit_chance": expected(ways, total("attack", "hit")),
        "kill_chance": expected(ways, total("destroyed", None, unit="b")),
        "damage": expected(ways, dealt) / 10,
        "absorbed": expected(ways, total("absorbed", unit="b")) / 10,
        "amount": expected(ways, total("energy_drained")) / 10,
        "blast_dealt": sum(expected(ways, total("damage", unit=name)) for name in "cd") / 10,
        "blast_taken": expected(ways, total("damage", unit="friend")) / 10,
    }
    assert {column: shown[column] for column in exact} == pytest.approx(exact, abs=1e-6)
    if not exact["kill_chance"]:
        lost = expected(ways, total("damage", unit="b"))
        assert shown["damage"] - shown["absorbed"] == pytest.approx(lost / 10, abs=1e-6)
    assert expected_luck(ways) == pytest.approx(0, abs=1e-5)


def volley(battle, unit, target):
    """The damage that its shots at the target will show in the next shooting phase, if no other acts."""
    battle, damage = battle.clone(0), 0
    while battle.phase != "first_shooting" and battle.phase in ("allocation", "movement"):
        battle.apply(battle.legal_actions()[0])
    phase = battle.phase
    while battle.phase == phase and phase.endswith("shooting"):
        shot = Targeting(unit, "gun", target)
        action = shot if shot in battle.legal_actions() else battle.legal_actions()[0]
        row = battle.observe()["options"][battle.encode(action)]
        damage += row[battle.ruleset.features["options"].index("damage")]
        battle.apply(action)
    return damage


@pytest.mark.parametrize("seed", range(14))
def test_m24_moves_and_facings_show_the_damage_and_threat_of_the_shots_that_follow(seed):
    _, weapon = mixture(seed)
    armed = gun(**weapon, charges=2, range=5)
    game = table(
        marks={(2, 1): "R", (2, 2): "R", (3, 3): "w", (5, 1): "R"},
        a=red(ship({"gun": armed, "legs": drive(5, "jets"), "helm": turn(3)}, ap=999), (2, 3)),
        b=blue(ship({"gun": armed}, ap=999), facing="NW"),
        c=red(ship(ap=999), (8, 4)),
        d=blue(drone(sting=turn(0), to_hit=99), (0, 0)),
    )
    for phase, field in ("movement", "to"), ("shortest", "face"):
        battle = game.until(phase, "a").battle
        for action in battle.legal_actions():
            (after := battle.clone(0)).apply(action)
            while after.phase == "shortest":
                after.apply(after.legal_actions()[0])
            shown = game.rows("options")[battle.encode(action)]
            assert shown["damage"] == pytest.approx(volley(after, "a", "b"), abs=1e-6), getattr(action, field)
            assert shown["threat"] == pytest.approx(volley(after, "b", "a"), abs=1e-6), getattr(action, field)


@pytest.mark.parametrize("seed", range(14))
def test_m24_an_allocation_shows_the_damage_of_the_shot_that_it_buys(seed):
    _, weapon = mixture(seed)
    marks = WALL if "indirect" in weapon else {}
    game = table(marks=marks, a=red(gunner(**weapon)), b=blue(facing="E"), c=red(ship(), (4, 4)))
    shown = game.until("allocation", "a").column("shot_damage", "charges")[1]
    assert shown == pytest.approx(game.until("first_shooting", "a").column("damage", "target")["b"], abs=1e-6)


@pytest.mark.parametrize("name", ["tactician", "rusher", "sniper", "defender"])
def test_m24_a_tactic_keeps_its_friends_out_of_a_blast(name):
    friends = {f"friend_{n}": red(ship(), at) for n, at in enumerate([(3, 2), (5, 2), (4, 3), (4, 1)])}
    game = shooting({"blast": 1, "damage": 6}, **friends)
    assert Tactic(name).act(game.battle).target is None
    game = shooting({"blast": 1, "damage": 6}, friend=red(ship(), (3, 2)), c=blue(at=(0, 0)))
    assert Tactic(name).act(game.battle).target == "c"


def test_m24_a_move_shows_where_a_blast_aimed_at_another_would_catch_it():
    game = table(
        a=red(gunner(blast=1, damage=8, accuracy=20)), b=blue(), c=red(ship({"legs": drive(1)}), (2, 2))
    )
    risks = game.until("movement", "c").column("blast_taken", "to")
    assert {to: pytest.approx(risk) for to, risk in risks.items() if risk} == {(3, 2): 0.4}
