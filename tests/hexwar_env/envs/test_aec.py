import copy
import pickle

import numpy as np
import pytest
from gymnasium.error import ResetNeeded

from hexwar_env import Battle, aec_env
from hexwar_env.envs.teams import TEAMS
from tests.documents import refusal
from tests.episodes import FORMS
from tests.hexwar_env.envs.zoo import passes_pettingzoos_tests, turns
from tests.playing import legal, same, sample


@pytest.mark.parametrize("agents", TEAMS)
def test_pettingzoos_own_tests_pass(scenario, agents):
    passes_pettingzoos_tests(scenario=scenario, agents=agents)


@pytest.mark.parametrize("actions", FORMS)
def test_every_action_form_is_sampled_with_the_mask_in_the_info(scenario, actions):
    env = aec_env(scenario=scenario, actions=actions, illegal="raise")
    env.reset(seed=0)
    for player in env.possible_agents:
        env.action_space(player).seed(0)
    for player in env.agent_iter():
        _, _, ended, _, info = env.last()
        env.step(None if ended else env.action_space(player).sample(mask=info["action_mask"]))
    assert env.battle.over


def test_it_plays_the_battle_of_its_seed(scenario):
    env, battle, rng = aec_env(scenario=scenario), Battle(scenario, 3), np.random.default_rng(0)
    env.reset(seed=3)
    while not battle.over:
        assert env.agent_selection == f"player_{battle.decision.side}"
        assert same(env.last()[0], battle.observe())
        env.step(action := legal(rng, battle.observe()["action_mask"]))
        battle.apply(action)
    assert env.battle.events == battle.events


@pytest.mark.parametrize("reward", ["outcome", "shaped"])
def test_each_players_rewards_add_up_to_its_outcome(scenario, reward):
    env = aec_env(scenario=scenario, reward=reward)
    for seed in range(4):
        env.reset(seed=seed)
        totals, outcomes = dict.fromkeys(env.possible_agents, 0), {}
        for player, _, paid, ended, _, info in turns(env):
            totals[player] += paid
            outcomes |= {player: info["outcome"]} if ended else {}
        assert totals == pytest.approx(outcomes)
        assert list(totals.values()) == pytest.approx(
            {0: [1, -1], 1: [-1, 1], None: [0, 0]}[env.battle.winner]
        )
        assert env.agents == []


def test_each_player_sees_its_own_side_and_only_the_one_to_decide_has_options(scenario):
    env = aec_env(scenario=scenario, board=True)
    env.reset(seed=0)
    own, enemy = (env.features["battle"].index(name) for name in ("own_health", "enemy_health"))
    for player, observed, _, ended, *_ in turns(env):
        [other] = set(env.possible_agents) - {player}
        waiting = env.observe(other)
        assert same(observed, env.observe(player))
        assert waiting in env.observation_space(other)
        assert same(waiting["battle"][[own, enemy]], observed["battle"][[enemy, own]])
        assert ended or not (waiting["action_mask"].any() or waiting["options"].any())


@pytest.mark.parametrize("copier", [copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))])
def test_a_copy_made_in_mid_battle_plays_on_identically(copier):
    env = aec_env(scenario=sample("mech"))
    env.reset(seed=0)
    for _ in range(9):
        env.step(env.last()[0]["action_mask"].nonzero()[0][-1])
    assert same(list(turns(copier(env))), list(turns(env)))


def test_misuse_gets_a_clear_error():
    assert "both sides" in refusal(aec_env, opponent="random")
    env = aec_env(scenario=sample("mech"))
    assert "both sides" in refusal(env.set_opponents, "random")
    with pytest.raises(ResetNeeded):
        env.step(0)
