"""Under fog nothing that a side is given, and no bot's decision, depends on what the side cannot know."""

import copy
import json
import random
from collections import Counter

import numpy as np
import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from hexwar_agents import load_agent
from hexwar_agents.agents.shipped import SHIPPED
from hexwar_agents.protocol.choices import legal_options
from hexwar_env import Battle, Battles, Scenario, Tactic, load_family
from hexwar_env.agent import as_agent
from hexwar_env.core.limits import MAX_RANGE
from hexwar_env.runtime.batch import Batch
from hexwar_env.runtime.tables import tables_for
from hexwar_env.tactics.tactic_file import shipped_tactics
from tests.errands import stalk
from tests.geometry import FACES, symbols
from tests.invariants import hexes_in_sight
from tests.playing import RULESETS, random_play, same
from tests.strategies import foggy, missions, scenarios

every_ruleset = pytest.mark.parametrize("ruleset", RULESETS)
SEEDS = st.integers(0, 2**32)


RAW = {"observation": "raw", "pointers": True, "board": True}


def examples(count):
    return settings(max_examples=count, phases=[Phase.generate], print_blob=True)


def drawn(ruleset):
    """Battles of a real size under fog, with missions, reinforcements and every library unit's weapons."""
    family = load_family(f"missions-{ruleset}").vary(
        {"fog": {"sight": [2, 5]}, "size": [10, 16], "most_units": 4}
    )
    return st.integers(0, 999).map(family.draw)


def bots(ruleset):
    return [*map(Tactic, shipped_tactics(ruleset)), *map(load_agent, SHIPPED)]


def otherwise(position, side, rng):
    """The position, with all that the side cannot know changed."""
    position = copy.deepcopy(position)
    terrain, units = position["scenario"]["terrain"].values(), position["units"]
    barred = {kind["symbol"] for kind in terrain if kind.get("impassable")}
    unseen = [unit for unit in units if unit["side"] != side and unit["alive"] and not unit["seen"]]
    taken = hexes_in_sight(position, side) | {tuple(u["at"]) for u in units if u["alive"] and u not in unseen}
    free = [at for at, symbol in symbols(position["map"]).items() if symbol not in barred and at not in taken]
    for unit, at in zip(
        unseen, rng.sample(free, len(unseen)) if len(free) >= len(unseen) else (), strict=False
    ):
        unit["at"] = at
    for unit in unseen:
        if "wounds" in unit:
            unit["wounds"] = rng.randint(1, unit["full_health"])
            continue
        unit["ap"] = {name: rng.randint(min(ap, 1), ap) for name, ap in unit["ap"].items()}
        unit |= {"facing": rng.choice(FACES), "energy": rng.randint(0, unit["energy"]), "crew": 0}
        for ability in unit["abilities"].values():
            ability |= {"charges": 0, "extra_crew": 0} | ({"shield": 0} if "shield" in ability else {})
    for unit in units:
        if unit["side"] == side:
            unit |= {"seen": False, "found": not unit["found"]}
    position["known"] = [known for known in position["known"] if known["side"] != side]
    return position


def bytes_of(battle):
    """All but the padding at its end."""
    blocks = battle.batch.blocks
    return blocks.data[:, : blocks.layout.records["routes"][0]].tobytes() + blocks.routes.tobytes()


class Spy:
    """A user's agent, which keeps all that it is shown."""

    def act(self, battle):
        self.shown = battle.to_dict(), battle.events, bytes_of(battle)
        return battle.legal_actions()[0]


def given_to(battle, side):
    """Everything but the decisions of bots."""
    view = battle.view(side)
    shown = [view.to_dict(), view.events, view.observe(), bytes_of(view), battle.in_sight(side)]
    shown += view.key(), view.batch.observe(**RAW)
    if battle.decision.side == side:
        many = Battles.repeat(battle, 2)
        shown += many.observe(), many.observe(**RAW), many.masks, many.choose("tactician")
        as_agent(spy := Spy()).choose(battle.batch, battle.batch.everyone)
        shown += battle.observe(), battle.legal_actions(), legal_options(battle), spy.shown
        if battle.decision.unit:
            shown.append(battle.view(eyes=battle.decision.unit).observe())
    return shown


def assert_alike(one, other):
    for place, (first, second) in enumerate(zip(one, other, strict=True)):
        assert same(first, second), place


def check_twins(battle, rng, players):
    """Returns how many enemies were unseen."""
    position = battle.to_dict()
    for side in (1 - battle.decision.side, battle.decision.side):
        if side != battle.decision.side and position["decision"]["kind"] not in ("facing", "activation"):
            continue  # the change could leave the other side no choice
        one, other = (Battle.from_dict(each, 1) for each in (position, otherwise(position, side, rng)))
        other.batch.blocks.states["dice"]["a"] ^= 1
        if one.decision == other.decision:
            assert_alike(given_to(one, side), given_to(other, side))
    assert one.decision == other.decision
    for bot in players:
        assert bot.consider(one) == bot.consider(other), bot
    return sum(known["alive"] and known["side"] != side for known in position["known"])


@every_ruleset
def test_two_positions_that_differ_only_in_secrets_look_alike_and_get_the_same_decisions(ruleset, long):
    players, done = bots(ruleset), Counter()
    quick = [bot for bot in players if bot.name != "champion"]

    @examples(400 if long else 25)
    @given(foggy(ruleset) | drawn(ruleset), SEEDS)
    def check(scenario, seed):
        battle, rng = Battle(scenario, seed), random.Random(seed)
        for _ in random_play(battle, seed):
            if rng.random() < (0.03 if ruleset == "mech" else 0.1):
                done["positions"] += 1
                unseen = check_twins(battle, rng, players if done["positions"] % 8 == 0 else quick)
                done["with secrets"] += unseen > 0

    check()
    assert done["with secrets"] > 10


@every_ruleset
def test_where_the_scenario_puts_an_unseen_enemy_is_a_secret_too(ruleset):
    one, other = (Battle(Scenario.from_dict(stalk(ruleset, at)), 1) for at in ((14, 0), (12, 4)))
    for battle in (one, other):
        while battle.decision.side != 0:
            battle.apply(battle.legal_actions()[0])
    assert_alike(given_to(one, 0), given_to(other, 0))


def as_told(battle, side):
    return battle.told(side), battle.round, battle.phase, battle.decision.side


@every_ruleset
def test_what_the_enemy_does_out_of_sight_leaves_no_trace(ruleset, long):
    """Two battles part at a decision of one side. While the other is told the same, it knows the same."""
    done = Counter()

    @examples(400 if long else 25)
    @given(foggy(ruleset) | drawn(ruleset), SEEDS)
    def check(scenario, seed):
        battle, rng, tactician = Battle(scenario, seed), random.Random(seed), Tactic("tactician")
        for _ in random_play(battle, seed):
            if rng.random() > 0.1:
                continue
            side, twins = 1 - battle.decision.side, [battle.clone(seed), battle.clone(seed)]
            for _ in range(6):
                for twin in twins:
                    while not twin.over and twin.decision.side != side:
                        twin.apply(rng.choice(twin.legal_actions()))
                one, other = twins
                if one.over or other.over or as_told(one, side) != as_told(other, side):
                    break
                if [u for u in one.view(side).units if u.seen] != [
                    u for u in other.view(side).units if u.seen
                ]:
                    break  # it has come upon what was done unseen
                done["parted"] += one.events != other.events
                assert_alike(
                    [one.view(side).to_dict(), one.observe()], [other.view(side).to_dict(), other.observe()]
                )
                action = tactician.act(one)
                assert tactician.act(other) == action
                one.apply(action), other.apply(action)

    check()
    assert done["parted"] > 10


@every_ruleset
@examples(15)
@given(data=st.data(), seed=SEEDS)
def test_a_view_goes_round_and_bots_play_it_as_they_do_the_battle(ruleset, data, seed):
    battle, rng, players = Battle(data.draw(foggy(ruleset)), seed), random.Random(seed), bots(ruleset)
    for _ in random_play(battle, seed):
        if rng.random() > 0.08:
            continue
        for side in range(2):
            position = battle.view(side).to_position()
            sent = Battle.from_position(json.loads(json.dumps(position)) | {"scenario": battle.scenario}, 3)
            assert sent.to_position() == position
            assert battle.in_sight(side) == hexes_in_sight(battle.to_dict(), side)
            if not sent.waiting:
                assert same(sent.observe(), battle.observe())
                for bot in (bot for bot in players if bot.name in ("tactician", "veteran", "normal", "hard")):
                    assert bot.consider(sent) == bot.consider(battle.clone(3)), bot


def both_sides_have_eyes(scenario):
    """A side that is all reinforcements sees nothing until they come, however far they can see."""
    return all(any("arrives" not in unit for unit in side["units"]) for side in scenario.to_dict()["sides"])


def in_the_open(scenario):
    written = scenario.to_dict()
    for terrain in written["terrain"].values():
        terrain["blocks_sight"] = False
    return Scenario.from_dict(written)


@every_ruleset
@examples(20)
@given(data=st.data(), seed=SEEDS)
def test_with_sight_that_covers_the_map_a_battle_plays_as_with_no_fog(ruleset, data, seed):
    clear = in_the_open(data.draw((scenarios(ruleset) | missions(ruleset)).filter(both_sides_have_eyes)))
    players, logs = [bot for bot in bots(ruleset) if bot.name != "champion"], []
    for scenario in (clear, clear.vary({"fog.sight": MAX_RANGE})):
        batch = Batch(tables_for(scenario), len(players), recording=True)
        seats = [bot.seat_in(batch) for bot in players]
        batch.start(seed + batch.everyone, np.column_stack([seats, np.roll(seats, seed)]))
        log = batch.take_log()
        logs.append([log[:, :5], batch.scores, batch.winners])
        battle = Battle(scenario, seed)
        logs[-1] += [battle.observe() for _ in random_play(battle, seed, 40)], battle.events
        if not batch.game(0).setup.mission:  # in which a side may have nobody on the table to see with
            logs[-1].append(battle.told(0))
    assert_alike(*logs)
