"""What the server tells a frontend, so that it works out no rule. Each is held against the engine's play."""

import json
import random
from pathlib import Path

import pytest

from hexwar_agents.serving.offer import shipped_bots
from hexwar_env import Battle, Scenario, Tactic, load_scenario
from hexwar_env.board.hexes import FACES, axial
from hexwar_env.guide.base import guide_to
from hexwar_env.guide.parts import Share
from tests.hexwar_agents.serving.hosting import conforming
from tests.hexwar_agents.serving.positions import (
    BLUE,
    RED,
    brawl,
    charges,
    duel,
    lone_target_behind_four_hidden,
    missile_boat,
)
from tests.playing import ROOT, RULESETS, pick, sample

FILES = ROOT / "docs/examples/files"


def begin(client, position, **keys):
    return client.post("/battles", position=position, players=[None, None], briefed=True, **keys)


def idle(client, state):
    return client.change(state, "actions", action=state["legal"][0]["action"], briefed=True)


def notes_of(state):
    return [
        (note["phase"], note["unit"], note["words"]) for s in state["steps"] for note in s.get("notes", ())
    ]


@pytest.mark.parametrize("ruleset", RULESETS)
@pytest.mark.parametrize("dice", ["internal", "external"])
def test_every_state_of_a_battle_is_briefed_and_only_for_those_who_ask(client, ruleset, dice):
    rng = random.Random(2)
    state = client.post("/battles", scenario=sample(ruleset).name, seed=2, dice=dice, briefed=True)
    steps = list(conforming("create", state)["steps"])
    while state["awaiting"] != "nothing":
        assert len(state["briefing"]["prospects"]) == len(state["legal"])
        if roll := state["roll"]:
            state = client.change(
                state, "rolls", total=rng.randint(1, roll["sides"]) * roll["dice"], briefed=True
            )
        else:
            state = client.change(state, "actions", action=pick(rng, state["legal"])["action"], briefed=True)
        steps += state["steps"]
    path = f"/battles/{state['battle']}"
    assert state["briefing"]["help"]
    assert conforming("state", client.get(f"{path}?briefed=true"))["steps"] == steps
    assert not {"briefing", "notes", "last_roll"} & set(json.dumps(client.get(path)).split('"'))


@pytest.mark.parametrize("ruleset", RULESETS)
def test_a_primer_covers_every_phase_and_its_facts_are_columns(client, ruleset):
    primer, rules = (
        conforming("primers", client.get("/primers"))["games"][ruleset],
        Battle(sample(ruleset)).ruleset,
    )
    assert tuple(primer["phases"]) == rules.phases
    for fact in guide_to(ruleset).facts:
        assert fact.column in rules.features["options"]
        assert set(fact.decisions.split()) <= set(rules.heads)
    if lesson := primer["lesson"]:
        assert {tip["phase"] for tip in lesson["tips"]} <= set(rules.phases)
        assert Scenario.from_dict(lesson["scenario"]).ruleset == ruleset


def test_a_newcomer_who_does_nothing_lives_to_the_lessons_last_tip():
    lesson = guide_to("mech").primer.lesson
    scenario, rounds = (
        Scenario.from_dict(lesson.scenario),
        [tip.phase for tip in lesson.tips].count("allocation"),
    )
    for seed in range(50):
        battle = Battle(scenario, seed)
        while not battle.over and battle.round < rounds:
            battle.apply(Tactic().act(battle) if battle.decision.side else battle.legal_actions()[0])
        assert not battle.over


@pytest.mark.parametrize("facing", FACES[:3])
def test_a_weapons_reach_is_where_the_engine_offers_a_target(client, facing):
    reach = conforming("reach", client.post("/reach", scenario="duel", unit=RED, facing=facing))["weapons"]
    offered = {weapon: set() for weapon in reach}
    for row, line in enumerate(load_scenario("duel").grid):
        for column in (column for column, kind in enumerate(line) if kind and (column, row) != (5, 5)):
            red = {"at": [5, 5], "facing": facing} | charges(laser=1, autocannon=1)
            battle = Battle.from_position(duel(red, {"at": [column, row]}, phase="first_shooting"), 0)
            for action in battle.legal_actions()[1:] if battle.kind == "targeting" else ():
                offered[action.weapon].add((axial(column, row)[0] - axial(5, 5)[0], row - 5))
    on_the_map = {
        w: {(q, r) for q, r in hexes if abs(q) + abs(r) + abs(q + r) <= 10} for w, hexes in reach.items()
    }
    assert on_the_map == offered
    assert client.refusal("/reach", scenario="duel", unit="nobody") == (422, "unit")


@pytest.mark.parametrize("scenario", ["duel", "fleet", "hazard"])
def test_a_draft_plays_as_it_says_and_allows_just_what_can_be_afforded(scenario):
    rng, battle, guide = random.Random(0), Battle(scenario, 1), guide_to("mech")
    while not battle.over and battle.round < 3:
        if battle.kind != "allocation":
            battle.apply(Tactic().act(battle))
            continue
        name, shares = battle.decision.unit, {}
        for _ in range(4):
            row, key = rng.choice(guide.draft(battle, shares).rows), rng.choice(["charges", "extra_crew"])
            if allowed := getattr(row, key):
                wish = row.given.model_copy(update={key: (count := rng.randrange(len(allowed)))})
                wished = shares | {row.ability: wish if wish.charges else Share()}
                given = {each.ability: each.given for each in guide.draft(battle, wished).rows}
                if wish.charges:
                    assert all(given[ability] == share for ability, share in wished.items()) == allowed[count]
                shares = wished if allowed[count] and wish.charges else shares
        draft = guide.draft(battle, shares)
        for action in draft.actions:
            battle.apply(action)
        [unit] = [unit for unit in battle.units if unit.name == name]
        assert (unit.energy, unit.crew) == (draft.energy, draft.crew)


def test_a_draft_looks_ahead_and_its_actions_are_played_all_or_none(client):
    state = begin(client, duel())
    path, asked = f"/battles/{state['battle']}", {"revision": state["revision"]}
    shares = {"radar": {"charges": 1}, "laser": {"charges": 2}, "autocannon": {"charges": 9}}
    draft = conforming("draft", client.change(state, "draft", shares=shares))["draft"]
    assert (draft["energy"], draft["next_energy"]) == (1, 7)
    assert draft["cautions"] == ["Like this it cannot move in this round."]
    *first, last = draft["actions"]
    spoiled = [*first, last | {"charges": 7}]
    assert client.refusal(f"{path}/actions", actions=spoiled, **asked) == (
        422,
        f"actions.{len(first)}.charges",
    )
    assert client.get(f"{path}?briefed=true") == state
    assert client.change(state, "actions", actions=draft["actions"])["position"]["units"][0]["energy"] == 1


def test_actions_sent_together_cannot_cross_a_roll_or_a_bots_turn(client):
    state = begin(client, duel(charges(autocannon=1), phase="first_shooting"))
    path, asked = f"/battles/{state['battle']}", {"revision": state["revision"]}
    assert (
        client.refusal(f"{path}/actions", actions=[state["legal"][1]["action"]] * 2, **asked)[1]
        == "actions.1"
    )
    assert client.refusal(f"{path}/actions", **asked) == (422, "action")
    assert client.refusal(f"{path}/draft", **asked)[0] == 422
    state = client.post("/battles", position=duel(), players=[None, "tactician"])
    actions = client.change(state, "draft")["draft"]["actions"]
    refused = client.refusal(
        f"/battles/{state['battle']}/actions", actions=actions * 2, revision=state["revision"]
    )
    assert refused == (422, f"actions.{len(actions)}")


def test_a_shot_is_promised_just_where_the_engine_then_offers_one(client):
    state = begin(client, lone_target_behind_four_hidden())
    assert [prospect["shot"] for prospect in state["briefing"]["prospects"]] == [None, None, True]
    state = client.change(state, "actions", action=state["legal"][1]["action"], briefed=True)
    for option, prospect in zip(state["legal"], state["briefing"]["prospects"], strict=True):
        (battle := Battle.from_dict(state["position"], 0)).apply(option["action"])
        assert prospect["shot"] == (battle.kind == "targeting")
        assert not (prospect["shot"] and prospect["figures"][0]["words"].startswith("0.00"))


def test_a_launcher_has_one_shot_that_will_not_keep_and_its_missile_has_fuel(client):
    state = begin(client, missile_boat())
    assert state["briefing"]["shots"] == {
        "rack": {"left": 1, "later": False},
        "gun": {"left": 2, "later": True},
    }
    state = idle(client, client.change(state, "actions", action=state["legal"][1]["action"]))
    assert state["briefing"]["units"]["boat-rack"]["fuel"] == 2


def test_a_unit_stands_or_falls_by_its_weakest_vital_location(client):
    state = begin(client, duel({"ap": {"torso": 2}}))
    vital = {"location": "torso", "left": 2, "full": 16}
    assert state["briefing"]["units"][RED]["vital"] == vital
    assert client.get(f"/battles/{state['battle']}/replay")["moments"][0]["changed"][RED]["vital"] == vital


def test_turns_that_are_passed_over_and_energy_that_is_wasted_are_noted(client):
    state = begin(
        client, duel({"at": [0, 5]} | charges(autocannon=4, left_stride=1), {"at": [10, 5]}, phase="movement")
    )
    while state["position"]["round"] == 1:
        state = idle(client, state)
    assert notes_of(client.get(f"/battles/{state['battle']}?briefed=true")) == [
        ("movement", BLUE, "no drive is charged, so no move"),
        ("first_shooting", BLUE, "no weapon is charged, so no shot"),
        ("first_shooting", RED, "no target in range, arc and sight"),
        ("second_shooting", RED, "no target in range, arc and sight"),
        ("restoration", RED, "4 E wasted on weapons that did not fire"),
    ]


def test_a_hand_to_hand_phase_with_nobody_in_reach_is_noted(client):
    state = idle(client, client.post("/battles", scenario="patrol", players=[None, None], seed=1))
    assert notes_of(state)[-1] == ("melee", None, "No enemy is in reach")


def test_notes_follow_an_undo(client):
    state = begin(client, lone_target_behind_four_hidden())
    state = idle(client, state)
    assert ("activation", None, "red ends its turn early, with 1 model unused") in notes_of(state)
    state = client.change(state, "undo")
    assert notes_of(client.change(state, "actions", action=state["legal"][2]["action"], briefed=True)) == []


def test_a_bot_finishes_a_phase_for_a_player_who_can_take_it_back(client):
    start = client.post("/battles", scenario="duel", seed=1)
    state = conforming("delegate", client.change(start, "delegate", bot="tactician"))
    assert (state["awaiting"], state["position"]["phase"]) == ("action", "movement")
    assert {(step["phase"], step["bot"]) for step in state["steps"] if step["side"] == 0} == {
        ("allocation", "tactician")
    }
    assert client.change(state, "undo", to=state["undoable"][0])["position"] == start["position"]


def fight_on(client, state, rolls):
    """Everyone fights its nearest enemy, and every roll favours the attacker."""
    while state["legal"]:
        nearest = min(state["legal"][1:], key=lambda option: option["features"]["distance"])
        state = client.change(state, "actions", action=nearest["action"], briefed=True)
    for _ in range(rolls):
        total = 1 if state["roll"]["purpose"] == "save" else state["roll"]["dice"] * state["roll"]["sides"]
        state = client.change(state, "rolls", total=total, briefed=True)
    return state


@pytest.mark.parametrize("seed", range(5))
def test_a_battle_saved_between_two_rolls_goes_on_from_the_same_roll(client, seed):
    state = fight_on(client, begin(client, brawl(), dice="external", seed=seed), 4)
    assert "destroyed" in [event["event"] for event in state["roll"]["events"]]
    assert "for the kill" in state["roll"]["notes"][0]["words"]
    saved = conforming("save", client.get(f"/battles/{state['battle']}/save"))
    assert client.post("/battles", **saved, briefed=True)["roll"] == state["roll"]
    assert client.refusal("/battles", **saved | {"rolls": [5]}) == (422, "rolls.0")
    assert client.refusal("/battles", **saved | {"dice": "internal"}) == (422, "rolls")


def test_a_battle_is_saved_and_corrected_during_its_opening_rolls(client):
    start = client.post("/battles", scenario="duel", dice="external", briefed=True)
    assert client.refusal(f"/battles/{start['battle']}/correct", revision=start["revision"]) == (
        409,
        "battle",
    )
    state = client.change(start, "rolls", total=7)
    resumed = client.post("/battles", **client.get(f"/battles/{state['battle']}/save"))
    assert (resumed["roll"], resumed["position"]) == (state["roll"], state["position"])
    state = client.change(client.change(state, "rolls", total=9), "correct", briefed=True)
    assert (state["roll"], state["last_roll"]) == (resumed["roll"], 7)
    assert client.change(state, "correct")["roll"] == start["roll"]


def test_rolls_are_taken_back_one_by_one_even_after_the_last(client):
    states = [fight_on(client, begin(client, brawl(), dice="external"), 0)]
    while states[-1]["roll"]:
        states.append(fight_on(client, states[-1], 1))
    state = states.pop()
    for earlier in reversed(states):
        state = conforming("correct", client.change(state, "correct", briefed=True))
        assert (state["roll"], state["position"]) == (earlier["roll"], earlier["position"])


def texts(*names):
    return {name: (FILES / name).read_text(encoding="utf-8") for name in names}


@pytest.mark.parametrize(
    "names", [("workshop.yaml", "quarry.yaml"), ("ground.tsx", "compound.tmx", "compound.yaml")]
)
def test_a_scenario_is_read_from_several_files(client, names):
    expected = load_scenario(FILES / names[-1]).to_dict()
    assert client.post("/scenario", files=texts(*names))["scenario"] == expected
    as_saved = {name.upper(): "\ufeff" + text.replace("\n", "\r\n") for name, text in texts(*names).items()}
    assert client.post("/scenario", files=as_saved)["scenario"] == expected
    _, reply = client.send("POST", "/v1/scenario", {"files": texts(*names[1:])})
    [line] = reply["error"]["message"].splitlines()
    assert f"needs the file '{names[0]}'" in line


def test_files_that_are_sent_cannot_name_one_on_the_servers_disk(client, monkeypatch):
    monkeypatch.chdir(FILES)
    [quarry] = texts("quarry.yaml").values()
    for path in (Path("workshop.yaml"), FILES / "workshop.yaml", Path("../files/workshop.yaml")):
        _, reply = client.send(
            "POST", "/v1/scenario", {"files": {"q": quarry.replace("workshop.yaml", path.as_posix())}}
        )
        assert "needs the file 'workshop.yaml'" in reply["error"]["message"]
    for files in ({}, texts("workshop.yaml"), {"../q.yaml": quarry}, {"": quarry}, {"a\0": quarry}):
        assert client.refusal("/scenario", files=files) == (422, "files")


def test_the_benchmarks_baselines_are_not_offered_unasked():
    assert "tactician" in shipped_bots()
    assert not [name for name in shipped_bots() if name.endswith("-v0")]
