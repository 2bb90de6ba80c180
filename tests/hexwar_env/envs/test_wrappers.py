"""Gymnasium's own wrappers and conventions."""

import gymnasium as gym
import numpy as np
import pytest
import torch
from gymnasium.wrappers import FlattenObservation, RescaleObservation
from gymnasium.wrappers.vector import DictInfoToList, NumpyToTorch, RecordEpisodeStatistics

from hexwar_agents import make_vec_env
from hexwar_env import aec_env, load_scenario
from hexwar_env.envs.bounds import UNKNOWN
from hexwar_env.scenario import shipped_scenarios
from tests.documents import refusal
from tests.episodes import FORMS, make, make_vec
from tests.playing import legal


@pytest.mark.parametrize("name", [*shipped_scenarios(), "any-mech", "any-galactic"])
def test_every_column_has_bounds_that_hold(name):
    envs, rng = make_vec(2, name, board=True), np.random.default_rng(0)
    assert max(box.high.max() for box in envs.single_observation_space.values()) < UNKNOWN, (
        "add the column to its bounds.py"
    )
    observed, _ = envs.reset(seed=0)
    for _ in range(60):
        observed = envs.step(legal(rng, observed["action_mask"]))[0]
        assert observed in envs.observation_space


def test_rescaled_features_stay_apart():
    env = make("duel")
    rescaled, _ = RescaleObservation(FlattenObservation(env), np.float32(0), np.float32(1)).reset(seed=0)
    tables = gym.spaces.unflatten(env.observation_space, rescaled)
    units = dict(zip(env.features["units"], tables["units"].T, strict=True))
    assert sorted(units["enemy"]) == [0, 1]
    assert np.ptp(units["distance"]) > 0.01
    assert units["firepower"].min() > 0.01


def test_a_new_map_or_ordinary_numbers_keep_the_spaces_and_outsized_numbers_widen_them():
    env = make("duel")
    other = load_scenario("duel", ["map.generate.radius=20", "rounds=99", "units.lancer.battery=30"])
    assert make(other).observation_space == env.observation_space
    env.set_scenarios(other)
    outsized = load_scenario("duel", ["units.lancer.battery=5000"])
    assert "pass their bounds" in refusal(env.set_scenarios, outsized)
    both = make(["duel", outsized])
    assert both.observation_space["units"].high.max() >= 500
    both.set_scenarios("duel")
    both.set_scenarios(outsized)


def test_an_unknown_reset_option_is_refused_everywhere():
    for env in (make("duel"), make_vec(2, "duel"), aec_env(scenario="duel")):
        env.reset(options={})
        assert "'sead'" in refusal(env.reset, options={"sead": 1})
    (env := make_vec_env(2, scenario="duel")).set_options({"sead": 1})
    assert "'sead'" in refusal(env.reset)


def test_a_player_learns_of_its_illegal_action_when_its_turn_comes_again():
    env, slipped, handovers = aec_env(scenario="duel"), {}, 0
    env.reset(seed=0)
    for player in env.agent_iter(40):
        observed, *_, info = env.last()
        assert info["illegal"] == slipped.get(player, False)
        slipped[player] = player == "player_0"
        env.step(observed["action_mask"].argmin() if slipped[player] else observed["action_mask"].argmax())
        handovers += env.agent_selection != player
    assert handovers > 2


@pytest.mark.parametrize("form", FORMS)
def test_infos_come_as_a_list_whose_masks_sample_legal_actions(form):
    envs = DictInfoToList(make_vec(2, "duel", actions=form, illegal="raise"))
    _, infos = envs.reset(seed=0)
    actions = [envs.single_action_space.sample(mask=info["action_mask"]) for info in infos]
    empty = gym.vector.utils.create_empty_array(envs.single_action_space, 2)
    assert len(envs.step(gym.vector.utils.concatenate(envs.single_action_space, actions, empty))[4]) == 2


@pytest.mark.parametrize("mode", ["NextStep", "SameStep"])
@pytest.mark.parametrize("name", ["HexWar-v0", "HexWarSelfPlay-v0"])
def test_statistics_and_tensors(name, mode):
    made = gym.make_vec(name, 2, scenario=load_scenario("duel", ["rounds=2"]), autoreset_mode=mode)
    envs, rng, outcomes = NumpyToTorch(RecordEpisodeStatistics(made)), np.random.default_rng(0), []
    observed, infos = envs.reset(seed=0)
    while not any(outcomes) or len(outcomes) < 3:
        observed, _, ended, _, infos = envs.step(torch.as_tensor(legal(rng, observed["action_mask"].numpy())))
        assert infos["scenario"].tolist() == ["duel", "duel"]
        for battle in ended.nonzero().flatten().tolist():
            outcomes.append(infos["outcome"][battle].flatten()[0].item())
            assert infos["episode"]["r"][battle] == outcomes[-1]
            assert mode == "NextStep" or torch.is_tensor(infos["final_obs"][battle]["units"])
