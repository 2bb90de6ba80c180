"""Families in environments: each episode draws its own scenario."""

import copy
import gc
import pickle
import weakref

import gymnasium as gym
import numpy as np
import psutil
import pytest

from hexwar_env import Battle, aec_env, load_family, load_scenario
from hexwar_env.family import Family
from hexwar_env.runtime.batch import Batch
from hexwar_env.runtime.tables import Tables, tables_for
from hexwar_env.tactics.tactic import Tactic
from tests.documents import refusal
from tests.episodes import Recorder, episode, make, make_vec
from tests.playing import same, sample, varied


@pytest.fixture(params=["any-mech", "any-galactic"])
def family(request):
    return load_family(request.param)


def last_legal(masks):
    return masks.shape[-1] - 1 - masks[..., ::-1].argmax(axis=-1)


def test_a_reused_battle_is_its_draws_own_in_every_observation(family):
    drawing, tactic = Batch(tables_for(family), 1, reused=True), Tactic("tactician")
    for seed in range(12):
        plain = Batch(Tables([family.draw(seed)], drawing.tables.sizes), 1)
        for batch in (drawing, plain):
            batch.start([seed])
        while not plain.blocks.states["over"][0]:
            assert same(drawing.observe(), plain.observe())
            for batch in (drawing, plain):
                batch.step(tactic.choose(batch, batch.everyone))
        assert same(drawing.observe(), plain.observe())


def test_an_episode_is_the_battle_of_its_seed(family):
    env = aec_env(scenario=family)
    for seed in (7, 2**62):
        env.reset(seed=seed)
        battle = Battle(family.name, seed=seed)
        assert battle.scenario == family.draw(seed) == load_scenario(env.last()[4]["scenario"])
        while not battle.over:
            assert env.battle.legal_actions() == battle.legal_actions()
            battle.apply(action := Tactic("tactician").act(battle))
            env.step(env.battle.encode(action))
        assert env.battle.events == battle.events
        assert env.battle.to_dict() == battle.to_dict()


def test_single_and_vector_environments_agree_on_a_mixed_list(family):
    keywords = {"opponent": ["random", "sniper"], "board": True}
    scenarios = [family, sample(family.ruleset), family.vary({"name": "other", "size": [10, 14]})]
    envs, singles = make_vec(4, scenarios, **keywords), [make(scenarios, **keywords) for _ in range(4)]
    observed, infos = envs.reset(seed=20)
    steps, met = [env.reset(seed=20 + n) for n, env in enumerate(singles)], set()
    while len(met) < 14:
        for n, step in enumerate(steps):
            assert same({key: rows[n] for key, rows in observed.items()}, step[0])
            assert [infos[key][n] for key in ("scenario", "opponent")] == [
                step[-1][key] for key in ("scenario", "opponent")
            ]
        met |= set(zip(infos["scenario"], infos["opponent"], strict=True))
        actions = last_legal(observed["action_mask"])
        observed, *_, infos = envs.step(actions)
        steps = [
            env.reset() if len(step) == 5 and step[2] else env.step(action)
            for env, step, action in zip(singles, steps, actions, strict=True)
        ]
    assert {name.partition("#")[0] for name, _ in met} == {each.name for each in scenarios}
    assert {opponent for _, opponent in met} == {"random", "sniper"}


def test_the_planes_of_a_draw_are_those_of_its_scenario(family):
    env = make(family, board=True)
    for seed in range(3):
        planes, own = (
            each.reset(seed=seed)[0]["board"] for each in (env, make(family.draw(seed), board=True))
        )
        assert np.array_equal(planes[:, : own.shape[1], : own.shape[2]], own)
        assert planes.sum() == pytest.approx(own.sum())


def test_no_scenario_is_made_until_something_asks(monkeypatch):
    monkeypatch.setattr(Family, "draw", None)
    env = make("any-mech")
    assert [episode(env, seed)[-1][-1]["scenario"] for seed in (1, 2)] == ["any-mech#1", "any-mech#2"]


def test_battles_that_were_handed_out_outlast_their_episodes():
    env = make("any-mech", opponent=(agent := Recorder()))
    episode(env, 1)
    env.reset(seed=1)
    kept = [env.battle, agent.battles[0], agent.battles[0].clone(1)]
    before = [(battle.observe(), battle.to_dict()) for battle in kept]
    episode(env, 2)
    for battle, (observed, position) in zip(kept, before, strict=True):
        assert same(battle.observe(), observed)
        assert battle.to_dict() == position
        assert battle.scenario.name == "any-mech#1"


@pytest.mark.parametrize("duplicate", [copy.deepcopy, lambda envs: pickle.loads(pickle.dumps(envs))])
def test_a_copied_environment_plays_on_alike(duplicate):
    envs = make_vec(3, ["any-mech", "duel"], board=True)
    observed, _ = envs.reset(seed=0)
    twin = duplicate(envs)
    for _ in range(150):
        actions = last_legal(observed["action_mask"])
        observed = envs.step(actions)[0]
        assert same(twin.step(actions)[0], observed)


def test_a_curriculum_goes_to_a_family_and_back():
    envs = make_vec(4, ["duel", "any-mech"])
    for stage in ("duel", "any-mech", "duel"):
        envs.set_scenarios(stage)
        if stage == "any-mech":
            assert set(envs.step(np.zeros(4, int))[-1]["scenario"]) == {"duel"}
        assert {name.partition("#")[0] for name in envs.reset()[1]["scenario"]} == {stage}
    assert "any-mech does not fit these spaces" in refusal(make("duel").set_scenarios, "any-mech")


def test_the_opponent_of_self_play_is_named_self():
    infos = gym.make_vec("HexWarSelfPlay-v0", scenario="any-mech").reset(seed=3)[1]
    assert (list(infos["scenario"]), list(infos["opponent"])) == (["any-mech#3"], ["self"])


def test_a_position_names_a_draw_and_not_its_family():
    position = Battle("any-mech", seed=5).to_position()
    assert Battle.from_position(position).to_position() == position
    assert "name one of its draws" in refusal(Battle.from_position, position | {"scenario": "any-mech"})


def test_set_scenarios_frees_those_that_no_battle_plays():
    envs, stocks = make_vec(2, "duel"), []
    for number in range(6):
        envs.set_scenarios(varied(load_scenario("duel"), name=f"duel{number}"))
        stocks.append(weakref.ref(envs.episodes.batch.tables.stocks[0]))
        assert set(envs.reset()[1]["scenario"]) == {f"duel{number}"}
        Battle.copied_from(envs.episodes.batch, 0).legal_actions()
    gc.collect()
    assert [stock() is not None for stock in stocks] == [False] * 4 + [True] * 2


def test_a_scenario_takes_little_memory():
    scenarios = [varied(load_scenario("skirmish"), name=f"skirmish{number}") for number in range(60)]
    make_vec(2, "skirmish").reset()
    before = psutil.Process().memory_info().rss
    envs = make_vec(2, scenarios)
    envs.reset()
    assert psutil.Process().memory_info().rss - before < 300_000 * len(scenarios)
