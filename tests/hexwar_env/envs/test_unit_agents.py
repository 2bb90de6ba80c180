"""An agent for each unit, and the state that a central critic reads."""

import copy

import gymnasium as gym
import numpy as np
import pytest
from gymnasium.error import ResetNeeded

from hexwar_env import Scenario, aec_env
from tests.documents import refusal
from tests.errands import escape, stalk
from tests.hexwar_env.envs.zoo import passes_pettingzoos_tests, turns
from tests.playing import legal, same, sample
from tests.sorties import both_games, mission, unit


def test_units_play_the_battle_that_players_would_and_each_gets_its_sides_reward(scenario):
    units, sides = (aec_env(scenario=scenario, agents=agents, gamma=0.9) for agents in ("units", "sides"))
    units.reset(seed=2), sides.reset(seed=2)
    rng, everyone, deciders = np.random.default_rng(0), list(units.agents), set()
    assert [units.infos[agent]["unit"] for agent in everyone] == [u.name for u in units.battle.stage.units]
    while not units.battle.over:
        observed, _, _, _, info = units.last()
        assert same(observed, sides.last()[0])
        assert units.agent_selection.startswith(sides.agent_selection)
        in_play = [unit.name for unit in units.battle.units if unit.side == info["side"] and unit.alive]
        assert info["unit"] == (units.battle.decision.unit or in_play[0])
        deciders.add(units.agent_selection)
        units.step(action := legal(rng, observed["action_mask"])), sides.step(action)
        assert units.rewards == {agent: sides.rewards[agent.split("_unit")[0]] for agent in everyone}
    assert len(deciders) > 2


def test_a_destroyed_unit_stays_to_share_the_outcome():
    env = aec_env(scenario="patrol", agents="units")
    env.reset(seed=0)
    totals, outcomes = dict.fromkeys(env.agents, 0), {}
    for agent, _, paid, ended, _, info in turns(env):
        assert ended == env.battle.over
        totals[agent] += paid
        outcomes |= {agent: info["outcome"]} if ended else {}
    assert not all(unit.alive for unit in env.battle.units)
    assert totals == outcomes
    assert set(outcomes.values()) == {1, -1}


def test_only_the_unit_that_decides_has_options(scenario):
    env = aec_env(scenario=scenario, agents="units")
    env.reset(seed=0)
    deciding = [agent for agent in env.agents if env.observe(agent)["action_mask"].any()]
    assert deciding == [env.agent_selection]
    assert [agent for agent in env.agents if env.observe(agent)["options"].any()] == deciding


def test_a_battle_has_only_the_agents_of_its_own_units():
    env, counts = aec_env(scenario=["duel", "skirmish"], agents="units"), set()
    assert env.possible_agents == [f"player_{side}_unit_{row}" for side in range(2) for row in range(3)]
    for seed in range(8):
        env.reset(seed=seed)
        assert env.num_agents == len(env.battle.units)
        counts.add(env.num_agents)
    assert counts == {2, 6}


def test_pettingzoos_own_tests_pass_on_a_family():
    passes_pettingzoos_tests(scenario="any-galactic", agents="units")


def spotted(game, lurker):
    """Red's spotter sees the lurker, and its sleeper does not."""
    red = [unit("sleeper", [0, 2]), unit("spotter", [11, 2])]
    return mission(game, red, [unit("lurker", lurker)], rows=["." * 15] * 5, fog={"sight": 4})


@both_games
def test_pettingzoos_own_tests_pass_on_a_mission(game):
    passes_pettingzoos_tests(scenario=Scenario.from_dict(escape(game)), agents="units")


@both_games
@pytest.mark.parametrize(
    "keywords", [{}, {"agents": "units"}, {"agents": "units", "eyes": "own", "board": True}]
)
def test_pettingzoos_own_tests_pass_under_fog(game, keywords):
    passes_pettingzoos_tests(scenario=spotted(game, [14, 2]), **keywords)


@both_games
@pytest.mark.parametrize(("eyes", "learns"), [("side", True), ("own", False)])
def test_with_its_own_eyes_a_unit_learns_nothing_from_a_friend(game, eyes, learns):
    seen = []
    for lurker in ([14, 1], [14, 3]):
        env = aec_env(scenario=spotted(game, lurker), agents="units", eyes=eyes, board=True)
        env.reset(seed=1)
        looks = [env.observe("player_0_unit_1"), env.observe("player_0_unit_0")]
        while env.battle.decision[1:] != ("sleeper", "movement"):
            options = env.battle.legal_actions()
            env.step(env.battle.encode(options[env.battle.kind in ("allocation", "activation")]))
        seen.append([*looks, env.last()[0]])
    assert [not same(*pair) for pair in zip(*seen, strict=True)] == [True, learns, learns]


@both_games
def test_the_state_has_what_the_fog_hides(game):
    far = [
        gym.make_vec("HexWarSelfPlay-v0", scenario=Scenario.from_dict(stalk(game, (14, row))))
        for row in (0, 4)
    ]
    observed = [env.reset(seed=1) for env in far]
    while observed[0][-1]["side"] != [0]:
        observed = [
            env.step(each[0]["action_mask"].argmax(1)) for env, each in zip(far, observed, strict=True)
        ]
    assert same(observed[0][0], observed[1][0])
    assert not same(far[0].state(), far[1].state())


@both_games
def test_a_picture_shows_only_what_the_learner_sees(game):
    pictures = []
    for row in (0, 4):
        scenario = Scenario.from_dict(stalk(game, (14, row)))
        keywords = {"scenario": scenario, "side": 0, "opponent": "defender", "render_mode": "ansi"}
        for env in (gym.make("HexWar-v0", **keywords), gym.make_vec("HexWar-v0", **keywords)):
            env.reset(seed=1)
            pictures.append(env.render())
    assert pictures[:2] == pictures[2:]


def test_a_copy_plays_on_identically():
    env = aec_env(scenario=sample("mech"), agents="units")
    env.reset(seed=0)
    assert same(list(turns(copy.deepcopy(env))), list(turns(env)))


@pytest.mark.parametrize("board", [False, True])
@pytest.mark.parametrize("name", ["HexWar-v0", "HexWarSelfPlay-v0"])
def test_with_nothing_hidden_the_state_is_the_observed_tables_and_the_side(scenario, name, board):
    envs, rng = gym.make_vec(name, num_envs=3, scenario=scenario, board=board), np.random.default_rng(0)
    twin = copy.deepcopy(envs)  # which is never asked for its state
    observed, infos = envs.reset(seed=0)
    twin.reset(seed=0)
    for _ in range(60):
        tables = [observed[key] for key in ("battle", "units", "abilities", "board") if key in observed]
        rows = np.hstack([table.reshape(3, -1) for table in (*tables, infos["side"])])
        assert same(envs.state(), rows)
        assert envs.state() in envs.state_space
        assert envs.state()[0] in envs.single_state_space
        observed, *_, infos = step = envs.step(actions := legal(rng, observed["action_mask"]))
        assert same(step, twin.step(actions))


def test_one_battle_has_the_state_of_a_batchs_row(scenario):
    env, envs = gym.make("HexWar-v0", scenario=scenario), gym.make_vec("HexWar-v0", scenario=scenario)
    env.reset(seed=4), envs.reset(seed=4)
    assert same(env.unwrapped.state(), envs.state()[0])
    assert env.unwrapped.state_space == envs.single_state_space


def test_misuse_gets_a_clear_error():
    assert "choose from 'sides', 'units'" in refusal(aec_env, agents="unit")
    assert "agents='units'" in refusal(aec_env, eyes="own")
    with pytest.raises(ResetNeeded):
        aec_env(scenario="duel").state()
