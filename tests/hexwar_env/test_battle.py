import json
import pickle

import numpy as np
import pytest

from hexwar_env import Battle, DiceNeededError, IllegalActionError, InputError
from hexwar_env.core.actions import Movement, Targeting
from tests.documents import refusal
from tests.playing import played, python, sample, snapshot
from tests.tabletop import blue, drive, gun, red, ship, table

SHOT = Targeting("anvil", "laser", "hammer")


def duel():
    design = ship({"laser": gun(charges=1, accuracy=-1), "legs": drive(3)})
    return table(anvil=red(design), hammer=blue(ship(ap=5, to_hit=13)))


@pytest.fixture
def battle():
    return duel().until("first_shooting").battle


def test_actions_and_events_are_written_as_the_manual_says():
    game, written = duel(), []
    while game.battle.phase != "second_shooting":
        written += [action.to_dict() for action in game.battle.legal_actions()]
        game.idle()
    for action in [
        {"kind": "allocation", "unit": "anvil", "ability": "laser", "charges": 1, "extra_crew": 0},
        {"kind": "movement", "unit": "anvil", "to": [3, 2]},
        {"kind": "facing", "unit": "anvil", "face": "NE"},
        {"kind": "targeting", "unit": "anvil", "weapon": "laser", "target": "hammer"},
        {"kind": "targeting", "unit": "anvil", "weapon": None, "target": None},
    ]:
        assert action in written
    attack, damage, destroyed, _ = (event.to_dict() for event in game.battle.apply(SHOT, dice=[15, 1]))
    when = {"round": 1, "phase": "second_shooting"}
    shot = {"unit": "anvil", "weapon": "laser", "target": "hammer", "roll": 15, "modifier": -1, "needed": 14}
    assert attack.items() >= ({"event": "attack", "hit": True} | when | shot).items()
    assert (
        damage.items()
        >= ({"event": "damage", "unit": "hammer", "location": "hull", "amount": 5} | when).items()
    )
    assert destroyed.items() >= ({"event": "destroyed", "unit": "hammer"} | when).items()


def test_events_are_all_that_apply_returned_and_are_plain_json():
    battle = Battle(sample("mech"), 0)
    events = battle.events
    while not battle.over:
        events += battle.apply(battle.legal_actions()[-1])
    assert battle.events == events
    written = [event.to_dict() for event in events]
    assert json.loads(json.dumps(written)) == written


def test_the_decision_names_the_side_the_unit_and_the_kind(battle):
    assert battle.decision == (0, "anvil", "targeting")
    assert (battle.round, battle.phase, battle.over, battle.winner) == (1, "first_shooting", False, None)


@pytest.mark.parametrize(
    "form", [lambda b: SHOT, lambda b: SHOT.to_dict(), lambda b: np.int32(b.encode(SHOT))]
)
def test_an_action_may_be_typed_a_dict_or_a_flat_index(battle, form):
    assert battle.apply(form(battle))[0].event == "attack"


@pytest.mark.parametrize(
    "action",
    [
        Targeting("hammer"),
        Targeting("anvil", "laser", "anvil"),
        Movement("anvil", (0, 2)),
        {},
        None,
        "x",
        0,
        1.0,
    ],
)
def test_an_illegal_action_is_refused_with_what_is_legal(battle, action):
    before = snapshot(battle)
    with pytest.raises(IllegalActionError, match="anvil: hold fire"):
        battle.apply(action)
    assert snapshot(battle) == before


def test_an_action_of_an_earlier_decision_is_refused():
    game = table(a=red(ship({"legs": drive(1)})), b=blue())
    stale = game.battle.legal_actions()[1]
    game.edit(a={"at": [7, 0]})
    with pytest.raises(IllegalActionError):
        game.battle.apply(stale)


def test_a_finished_battle_has_no_actions(battle):
    battle.apply(SHOT, dice=[24, 1])
    assert (battle.legal_actions(), battle.decision, battle.winner) == ([], None, 0)
    assert "over" in refusal(battle.apply, 0)


def test_dice_that_run_out_name_the_next_roll_and_use_none_of_the_battles_own(battle):
    before = snapshot(battle)
    for dice, needed in [([], ("attack", "anvil", 4, 6)), ([20], ("location", "hammer", 1, 1))]:
        with pytest.raises(DiceNeededError, match=f"{needed[2]}d{needed[3]}") as caught:
            battle.apply(SHOT, dice=dice)
        roll = pickle.loads(pickle.dumps(caught.value))
        assert (roll.purpose, roll.unit, roll.dice, roll.sides) == needed
    assert snapshot(battle) == before


@pytest.mark.parametrize(
    ("dice", "words"),
    [
        ([3], "4d6"),
        ([25], "4d6"),
        ([5, 1], "takes 1"),
        ([0], "whole"),
        ([4.5], "whole"),
        ([2**70], "whole"),
        (15, "dice"),
    ],
)
def test_impossible_or_spare_dice_are_refused(battle, dice, words):
    before = snapshot(battle)
    assert words in refusal(battle.apply, SHOT, dice=dice)
    assert snapshot(battle) == before


@pytest.mark.parametrize("seed", [-1, 2**63, 1.5, "1", True])
def test_a_bad_seed_is_refused(battle, seed):
    assert "seed" in refusal(Battle, sample("mech"), seed)
    assert "seed" in refusal(battle.clone, seed)


def test_without_a_seed_the_dice_are_fresh(battle):
    assert len({battle.clone().apply(SHOT)[0].roll for _ in range(30)}) > 1
    assert played(Battle(sample("mech"))).events != played(Battle(sample("mech"))).events


def test_what_a_battle_returns_is_the_callers_own(battle):
    position = json.dumps(battle.to_dict())
    battle.to_dict()["scenario"]["sides"].clear()
    battle.to_dict()["units"][0]["ap"].clear()
    battle.observe()["action_mask"][:] = 0
    battle.events.clear()
    battle.legal_actions().clear()
    assert (json.dumps(battle.to_dict()), len(battle.legal_actions())) == (position, 2)
    assert battle.events


@pytest.mark.parametrize(
    ("change", "words"),
    [
        (lambda p: p.pop("scenario"), "scenario: is missing"),
        (lambda p: p.update(scenario=None), "scenario"),
        (lambda p: p.update(scenario="duel"), "scenario"),
        (lambda p: p.update(format=2), "format"),
        (lambda p: p.update(round=6), "round"),
        (lambda p: p.update(colour=1), "colour"),
        (lambda p: p["map"].pop(), "map"),
        (lambda p: p["units"].pop(), "hammer"),
        (lambda p: p["units"][0].update(at=[4, 2]), "there already"),
        (lambda p: p["units"][0].update(at=[9, 2]), "off the map"),
        (lambda p: p["units"][0].update(energy=21), "units.anvil.energy"),
        (lambda p: p["units"][0].update(ap={"hul": 1}), "hull"),
        (lambda p: p["units"][0].update(ap={"hull": 0}), "units.anvil.ap.hull"),
        (lambda p: p["decision"].update(kind="movement"), "decision.kind"),
    ],
)
def test_a_faulty_position_is_refused_with_its_key(battle, change, words):
    change(position := battle.to_dict())
    assert words in refusal(Battle.from_dict, position)


def test_a_pickled_battle_plays_on_in_another_process(tmp_path):
    battle = played(Battle(sample("mech"), 0), most=20)
    (path := tmp_path / "battle").write_bytes(pickle.dumps(battle))
    load = f"pickle.load(open({str(path)!r}, 'rb'))"
    done = python(f"import pickle; from tests.playing import played; print(played({load}).events)")
    assert done.stdout.strip() == str(played(battle).events)


def test_a_position_whose_keys_were_sorted_is_refused_where_their_order_is_a_rule():
    position = Battle("assault", seed=1).to_dict()
    with pytest.raises(InputError, match="keys have been reordered"):
        Battle.from_dict(json.loads(json.dumps(position, sort_keys=True)))
