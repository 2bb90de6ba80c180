"""An export is the same engine: each of its replies is Python's."""

import json
import random
import re

import pytest

from benchmarks.export_calls import opening, write_script
from benchmarks.export_hosts import NODE
from benchmarks.export_parity import Step, compare, retell, told
from hexwar_agents import export_game, load_agent
from hexwar_env import Battle, Scenario, load_scenario
from hexwar_env.agent import as_agent
from hexwar_env.errors import DiceNeededError, InputError, NoChoiceError
from tests.exporting import SCENARIOS
from tests.hexwar_agents.export.hosting import SYSTEM, fault, library_in
from tests.largest import largest
from tests.playing import ROOT, pick, played, random_play, sample, varied
from tests.sorties import under_orders
from tests.tools import need

EXACT = "random", "tactician", "easy", "normal", "search@8:tactician"
ROUNDED = "veteran", "search@8:veteran"
targets = pytest.mark.parametrize("target", [SYSTEM, "web"])


def check(folder, target, scenarios, bots, share, seeds=(0,), **more):
    export_game(bots, scenarios, folder, target)
    agents = {name: as_agent(load_agent(name)) for name in bots}
    steps = [Step(opening(folder))]
    for seed in seeds:
        for scenario in scenarios:
            steps += retell(scenario, seed, agents, share, **more)
    calls = [step.call for step in steps]
    if target == "web":
        need("node")
        write_script(folder / "script", calls)
        replies = NODE.replay(folder, folder / "script")
    else:
        replies = list(map((library := library_in(folder)).make, calls))
        library("close")
    tally = compare(steps, replies)
    assert {key: first for key, first in tally.first.items() if key not in ROUNDED} == {}
    assert tally.widest_gap.get("veteran", 0) < 1e-3
    assert all(tally.unequal[bot] <= 0.02 * tally.made[bot] for bot in ROUNDED)
    return tally


@targets
def test_battles_of_different_sizes_in_one_library(tmp_path, game, target):
    """They take turns in one slot, and are saved and loaded on the way."""
    scenarios = [sample(game), *map(load_scenario, [*SCENARIOS[game], f"any-{game}#1", f"any-{game}#2"])]
    tally = check(tmp_path, target, scenarios, EXACT + ROUNDED, 0.06, (3, 2**63 - 1))
    assert tally.made["veteran"] > 50
    assert tally.made["load"] > 50


def test_a_battle_loaded_at_every_decision(tmp_path, game):
    check(tmp_path, SYSTEM, [sample(game)], ["tactician", "veteran"], 1, range(4))


@targets
def test_the_largest_scenario(tmp_path, game, target):
    check(tmp_path, target, [largest(game)], ["tactician", "veteran"], 0.2, most=20, room=1 << 22)


def test_bots_deploy_and_obey_orders_as_in_python(tmp_path, game):
    check(tmp_path, SYSTEM, [under_orders(game)], ["tactician", "easy", "veteran"], 0.1, range(2))


def test_names_stay_as_they_are_written(tmp_path, game):
    text = json.dumps((whole := sample(game).to_dict()) | {"name": "odd"})
    parts = Battle(sample(game), 0).stage.names
    for name in {*whole["units"], *parts.sides, *(name for names in parts.abilities for name in names)}:
        text = re.sub(
            rf'(?<!"kind": )"{name}"(?!: \d)', json.dumps(f'{name} "é\\/機🤖').replace("\\", "\\\\"), text
        )
    scenario = varied(Scenario.from_dict(json.loads(text)), name='Ærø "\\ 🤖')
    assert all("🤖" in name for name in Battle(scenario, 0).stage.names.sides)
    check(tmp_path, SYSTEM, [scenario], ["tactician"], 0.2)


def with_dice(ours, pythons, rng):
    """Roll each die that is asked for, and return the events."""
    dice = []
    while True:
        reply = ours(dice)
        try:
            events = pythons(dice)
        except DiceNeededError as needed:
            roll = {key: getattr(needed, key) for key in ("purpose", "unit", "dice", "sides")}
            assert fault(reply) == ("dice_needed", "dice")
            assert reply.value["roll"] == roll
            assert reply.value["events"] == json.loads(told(needed.events))["events"]  # noqa: PT017
            assert fault(ours([*dice, roll["dice"] * roll["sides"] + 1])) == ("invalid", "dice")
            dice.append(rng.randint(roll["dice"], roll["dice"] * roll["sides"]))
        else:
            assert reply == ("ok", told(events))
            return dice


def test_the_hosts_dice(library, game):
    rng, name, battles, rolls = random.Random(0), SCENARIOS[game][1], [], 0
    with_dice(
        lambda dice: library("new_battle", scenario=name, seed=5, dice=dice, new_battle=1),
        lambda dice: battles.append(Battle(name, 5, dice)) or battles[0].events,
        rng,
    )
    while not battles[0].over:
        action = pick(rng, battles[0].legal_actions()).to_dict()
        assert library("apply", battle=1, action=action, dice=[1] * 500).code == "invalid"
        rolls += len(
            with_dice(
                lambda dice, action=action: library("apply", battle=1, action=action, dice=dice),
                lambda dice, action=action: battles[0].apply(action, dice),
                rng,
            )
        )
    assert rolls > 20


def changed(position, rng):
    """With a row of other terrain, and now and then with its decision left to the rules."""
    rows, row = position["map"], rng.randrange(len(position["map"]))
    rows[row] = "".join(
        rng.choice("".join(rows).replace("-", "")) if old != "-" else old for old in rows[row]
    )
    return position | ({"decision": None} if rng.random() < 0.3 else {})


def test_positions_with_a_changed_map(library, game):
    battle, rng, veteran, taken = Battle(SCENARIOS[game][1], 1), random.Random(1), load_agent("veteran"), 0
    for _ in random_play(battle, 1, 150):
        position = changed(battle.to_position(), rng)
        reply = library("from_position", position=position, seed=9, new_battle=1)
        decided = library("decide_position", position=position, seed=9, bot="veteran")
        try:
            twin = Battle.from_position(position, 9)
        except InputError:
            assert (reply.code, decided.code) == ("invalid", "invalid")
            continue
        assert reply == ("ok", told(twin.events))
        assert library("position", battle=1).value == twin.to_position()
        try:
            assert decided.value == veteran.act(Battle.from_position(position, 9, play_on=False)).to_dict()
        except NoChoiceError:
            assert decided == ("ok", "null")
        taken += library("free", battle=1).code == "ok"
    assert taken > 30


def test_a_budget_of_simulations_is_pythons(library, game):
    battle, search = played(Battle(SCENARIOS[game][0], 2), 2, 12), load_agent("search@16:tactician")
    for _ in random_play(battle, 2, 10):
        asked = {"position": battle.to_position(), "seed": 2, "bot": "searcher"}
        assert library("decide_position", **asked, simulations=16).value == search.act(battle).to_dict()
    hurried = library("decide_position", **asked, simulations=100_000, milliseconds=1)
    assert hurried.value["kind"] == asked["position"]["decision"]["kind"]


def test_a_save_of_format_1_is_loaded_as_it_was_and_plays_on(library, game):
    saved = (ROOT / f"tests/formats/1/{game}-save.json").read_bytes()
    assert library("load", saved=saved, new_battle=1) == ("ok", "")
    old, new = json.loads(saved), library("save", battle=1).value
    assert new["random"] == old["random"]
    for before, now in zip(old["position"]["units"], new["position"]["units"], strict=True):
        assert before.items() <= now.items()
    while not library("status", battle=1).value["over"]:
        assert library("apply", battle=1, action=library("decide", battle=1, bot="random").value).code == "ok"


@targets
def test_units_with_tactics_of_their_own(tmp_path, target):
    data = load_scenario("skirmish").to_dict()
    eager = {
        "extend": "veteran",
        "slips": 0.2,
        "decisions": {"movement": {"weights": {"enemy_progress": 20}}},
    }
    for entry, tactic in zip(data["sides"][0]["units"], ["random", "hard", eager], strict=True):
        entry["tactic"] = tactic
    check(tmp_path, target, [Scenario.from_dict(data)], ["sniper", "easy"], 1)
