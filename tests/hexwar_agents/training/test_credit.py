import numpy as np
import pytest
import torch

from hexwar_agents import make_vec_env
from hexwar_agents.training.advantages import advantages_of
from hexwar_agents.training.learner import Learner
from hexwar_agents.training.plan import Plan
from hexwar_agents.training.soap import Soap

pytestmark = pytest.mark.usefixtures("one_torch_thread")


def played(scenario="duel", ended=None, **keys):
    """A learner whose student holds a rollout of random weights' play, and that rollout's notes."""
    plan = Plan.of({"scenario": scenario, "battles": 128, "width": 8} | keys, {}, (), None)
    env = make_vec_env(128, scenario=scenario, reward=plan.recipe.reward)
    learner = Learner(plan, env, 0, None, torch.device("cpu"))
    notes = learner.player.play(env, None, lambda infos: ended is None or not ended.extend(infos))
    learner.student.rollout_buffer = learner.player.rollout_buffer
    return learner.student, notes


def test_advantages_by_hand():
    surprises, decay = np.array([[1.0], [2.0], [4.0]]), np.array([[0.5], [0.25], [0.9]])
    assert advantages_of(surprises, decay, 0 * decay, 0 * decay).ravel().tolist() == [2.5, 3, 4]


def test_what_luck_explains_is_taken_off_and_the_rest_is_kept():
    random = np.random.default_rng(0)
    luck, skill, expected = random.normal(size=(3, 8, 2000))
    found = advantages_of(0.1 * skill + luck * (3 - expected**2), 0 * luck, luck, expected)
    assert np.abs(found - 0.1 * skill).max() < 0.03


def test_without_luck_or_rounds_the_advantages_are_stable_baselines_own():
    student, notes = played(extend="ppo", ppo={"n_steps": 64})
    student.assess(notes._replace(luck=0 * notes.luck), 1.0)
    buffer = student.rollout_buffer
    ours, last = buffer.advantages.copy(), {key: torch.as_tensor(rows) for key, rows in notes.last.items()}
    buffer.compute_returns_and_advantage(student.policy.predict_values(last).detach(), notes.ended)
    assert buffer.episode_starts[1:].any()
    assert np.allclose(ours, buffer.advantages, atol=1e-5)


@pytest.mark.parametrize("scenario", ["duel", "skirmish"])
def test_the_steps_luck_adds_up_to_that_of_the_battles(scenario):
    ended = []
    student, notes = played(scenario, ended, ppo={"n_steps": 160})
    assert len(ended) > 100
    total = sum(info["luck"] for info in ended) + student.env.luck().sum()
    assert notes.luck.sum() == pytest.approx(total, abs=1e-3)
    assert np.abs(notes.luck).sum() > 10


def test_thinning_drops_certain_steps_and_keeps_the_sum_of_advantages():
    buffer = played(ppo={"n_steps": 160})[0].rollout_buffer
    buffer.log_probs[::2], buffer.log_probs[1::2], buffer.advantages[:], buffer.thinning = 0, -1, 1, 0.2
    kept = next(buffer.get()).advantages
    assert len(kept) / buffer.rewards.size == pytest.approx(0.6, abs=0.02)
    assert kept.sum() / buffer.rewards.size == pytest.approx(1, abs=0.04)


def test_soap_finds_the_difference_between_two_like_features_sooner_than_adam():
    def error_after(optimiser_class):
        torch.manual_seed(0)
        layer, features = torch.nn.Linear(2, 1), torch.randn(256, 1) + 0.03 * torch.randn(256, 2)
        wanted = 3 * (features[:, :1] - features[:, 1:])
        optimiser = optimiser_class(layer.parameters(), lr=0.05)
        for _ in range(200):
            optimiser.zero_grad()
            (error := (layer(features) - wanted).square().mean()).backward()
            optimiser.step()
        return error.item()

    assert error_after(Soap) < error_after(torch.optim.Adam) / 10
