"""Hits, saves, penetration and wounds (G6-G9)."""

import pytest

from hexwar_env.core.actions import Targeting
from hexwar_env.errors import DiceNeededError
from tests.hexwar_env.galactic.drills import LANE, activate, drill, gun, model, named, tank, targets, trooper


def aiming(target, rows=LANE, **rifle):
    battle = drill({"ann": trooper(0, **gun(**rifle))}, {"bob": target, "ben": trooper(13)}, rows)
    activate(battle, "ann", "shoot")
    return battle


def fire(battle, *dice):
    return battle.apply(Targeting("ann", "rifle", "bob"), dice)


def test_g6_worked_case_skill_60_hits_on_a_roll_of_70():
    attack = fire(aiming(trooper(5)), 70, 100)[0]
    assert attack.to_dict() == {
        **{"event": "attack", "round": 1, "phase": "activation", "unit": "ann", "weapon": "rifle"},
        **{
            "target": "bob",
            "roll": 70,
            "modifier": 0,
            "needed": 60,
            "hit": True,
            "distance": 5,
            "blow": False,
        },
    }
    assert str(attack) == "ann fires rifle at bob: rolls 70, needs 60, a hit."


def test_g6_a_roll_equal_to_the_skill_hits_and_one_less_misses():
    assert fire(aiming(trooper(5)), 60, 100)[0].hit
    assert not fire(aiming(trooper(5)), 59)[0].hit


def test_g6_cover_comes_off_the_roll():
    assert fire(aiming(trooper(5), ".....r........"), 80, 100)[0].hit
    assert str(fire(aiming(trooper(5), ".....r........"), 79)[0]).endswith("rolls 79 -20, needs 60, a miss.")


def test_g6_a_target_is_in_range_and_in_sight():
    assert targets(aiming(trooper(7))) == {"bob"}
    assert aiming(trooper(8)).decision.kind == "movement"
    assert aiming(trooper(5), "...W..........").decision.kind == "movement"


def test_g6_each_shot_is_resolved_before_the_next_is_chosen():
    battle = aiming(trooper(5), shots=3, range=13)
    fire(battle, 1)
    assert targets(battle) == {"bob", "ben"}
    fire(battle, 100, 1)
    assert targets(battle) == {"ben"}
    battle.apply(Targeting("ann", "rifle", "ben"), [1])
    assert battle.decision.kind == "movement"


def test_g7_worked_case_a_ranger_saves_on_a_roll_of_70():
    battle = aiming(trooper(5, armour=40))
    [save] = named(fire(battle, 100, 70), "save")
    assert str(save) == "bob tries to save: rolls 70, needs 40, saved."
    assert model(battle, "bob").alive


def test_g7_worked_case_a_marksmans_rifle_turns_a_grunts_60_into_50():
    battle = aiming(trooper(5, armour=60), penetration=90)
    [save] = named(fire(battle, 100, 60), "save")
    assert str(save) == "bob tries to save: rolls 60 -10, needs 60, not saved."
    assert not model(battle, "bob").alive


@pytest.mark.parametrize(("penetration", "least"), [(0, 25), (100, 25), (90, 35), (30, 95)])
def test_g7_penetration_takes_100_less_itself_off_the_save(penetration, least):
    for dice, saved in ((least, True), (least - 1, False)):
        [save] = named(fire(aiming(trooper(5, armour=25), penetration=penetration), 100, dice), "save")
        assert save.saved == saved


@pytest.mark.parametrize(("armour", "through"), [(20, True), (21, False)])
def test_g8_worked_case_a_roll_of_60_at_penetration_40(armour, through):
    battle = aiming(tank(5, armour=armour), penetration=40)
    events = fire(battle, 100, 60)
    [rolled] = named(events, "penetration")
    assert (rolled.roll, rolled.modifier, rolled.needed, rolled.through) == (60, -armour, 40, through)
    assert not named(events, "save")
    assert model(battle, "bob").alive != through


@pytest.mark.parametrize(("penetration", "allowed"), [(0, False), (80, True), (81, False)])
def test_g8_a_vehicle_is_a_target_only_if_some_roll_could_go_through(penetration, allowed):
    assert (aiming(tank(5, armour=20), penetration=penetration).decision.kind == "targeting") == allowed


@pytest.mark.parametrize(
    ("target", "purpose", "roller"), [(trooper(5), "save", "bob"), (tank(5), "penetration", "ann")]
)
def test_g7_g8_the_defender_rolls_a_save_and_the_attacker_rolls_to_penetrate(target, purpose, roller):
    with pytest.raises(DiceNeededError) as needed:
        fire(aiming(target, penetration=40), 100)
    assert needed.value.args == (purpose, roller, 1, 100)


def test_g9_damage_comes_off_the_wounds_and_at_0_the_model_is_removed():
    battle = aiming(trooper(5, wounds=3), damage=2, shots=2)
    assert [event.amount for event in named(fire(battle, 100, 1), "damage")] == [2]
    assert (model(battle, "bob").wounds, battle.score) == (1, (0, 0))
    damage, destroyed = fire(battle, 100, 1)[2:]
    assert (damage.amount, damage.by, destroyed.unit) == (1, "ann", "bob")
    assert (model(battle, "bob").alive, battle.score) == (False, (10, 0))


def test_b8_the_last_models_removal_ends_the_battle_at_once():
    battle = drill({"ann": trooper(0, **gun(shots=2))}, {"bob": trooper(5)})
    activate(battle, "ann", "shoot")
    assert fire(battle, 100, 1)[-1].event == "battle_over"
    assert (battle.over, battle.winner) == (True, 0)


def test_g6_a_shot_takes_the_skill_and_not_the_melee_skill():
    battle = drill({"ann": trooper(0, skill=70, melee_skill=20)}, {"bob": trooper(5)})
    activate(battle, "ann", "shoot")
    with pytest.raises(DiceNeededError) as needed:
        fire(battle)
    assert needed.value.purpose == "attack"
    assert not fire(battle, 69)[0].hit


def test_g6_each_weapon_has_its_own_range_and_shots():
    weapons = {"rifle": {"range": 7, "shots": 2}, "pistol": {"range": 3}}
    battle = drill({"ann": trooper(0, weapons=weapons)}, {"bob": trooper(3), "ben": trooper(6)})

    def shots():
        return {(shot.weapon, shot.target) for shot in battle.legal_actions()[1:]}

    activate(battle, "ann", "shoot")
    assert shots() == {("rifle", "bob"), ("rifle", "ben"), ("pistol", "bob")}
    battle.apply(Targeting("ann", "pistol", "bob"), [1])
    assert shots() == {("rifle", "bob"), ("rifle", "ben")}


@pytest.mark.parametrize(("name", "kind"), [("ann", "targeting"), ("amy", "movement")])
def test_g6_each_model_has_its_own_line_of_sight(name, kind):
    battle = drill({"ann": trooper(0), "amy": trooper(9)}, {"bob": trooper(5)}, ".......W......")
    activate(drill({"ann": trooper(0)}, {"bob": trooper(5)}, ".W............"), "ann", "shoot")
    activate(battle, name, "shoot")
    assert battle.decision.kind == kind
