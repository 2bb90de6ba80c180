"""HexWar's own loop, held against torch's network and against MaskablePPO."""

import copy
from types import SimpleNamespace

import numpy as np
import pytest
import torch
from sb3_contrib import MaskablePPO
from stable_baselines3.common.logger import Logger

from hexwar_agents import OptionNetwork, OptionPolicy, make_vec_env
from hexwar_agents.agents.legal_rows import rows_of
from hexwar_agents.training import cloning, ppo
from hexwar_agents.training.advantages import advantages_of
from hexwar_agents.training.learner import Learner
from hexwar_agents.training.minibatches import minibatches
from hexwar_agents.training.plan import Plan
from hexwar_agents.training.recipe import load_recipe
from hexwar_env import Tactic, load_scenario
from hexwar_env.agents.network import Network
from hexwar_env.envs.episodes import Episodes
from hexwar_env.envs.rollouts import Rollouts
from hexwar_env.scenario.writing import to_yaml
from tests.sorties import both_games, under_orders

pytestmark = pytest.mark.usefixtures("one_torch_thread")
BATTLES, STEPS = 16, 48
EVERY = np.arange(BATTLES * STEPS)


def played(scenario="duel", precision=torch.float32, teacher=None, **keys):
    """What `update` needs of a run, and a rollout of its random weights."""
    plan = Plan.of(keys, {"scenario": scenario}, (), None)
    torch.manual_seed(0)
    network = OptionNetwork({key: len(names) for key, names in plan.tables.features.items()}, 16)
    network.sharpness.fill_(4)
    learner, episodes = (
        Learner(network, plan.recipe, torch.device("cpu")),
        Episodes(BATTLES, plan.environment),
    )
    learner.precision = precision
    episodes.seed(0)
    actor, rollouts = (
        Network(network.arrays(), plan.tables.ruleset.name, temperature=1),
        Rollouts(episodes, STEPS),
    )
    rollouts.begin(actor, lambda _: True)
    run = SimpleNamespace(plan=plan, recipe=plan.recipe, learner=learner, dice=np.random.default_rng(0))
    return run, rollouts.collect(actor, lambda _: True, teacher)


def in_order(run, rollout, picked=EVERY):
    decisions = run.learner.decisions_of(rollout, rollout.actions)
    return next(
        minibatches(run.learner, decisions, len(EVERY), SimpleNamespace(permutation=lambda _: picked))
    )


@pytest.mark.parametrize("scenario", ["skirmish", "patrol", "any-mech"])
@pytest.mark.parametrize(("precision", "tolerance"), [(torch.float32, 1e-4), (torch.bfloat16, 0.1)])
def test_the_engines_log_probabilities_and_values_are_torchs(scenario, precision, tolerance):
    run, rollout = played(scenario, precision, opponent=["tactician", "veteran"])
    with torch.no_grad():
        log_probs = in_order(run, rollout).log_probs
        values = in_order(run, rollout, np.arange(rollout.values.size)).values
    assert rollout.log_probs.std() > 0.5
    assert rollout.values.std() > 0.01
    assert np.abs(log_probs.numpy() - rollout.log_probs.ravel()).max() < tolerance
    assert np.abs(values.numpy() - rollout.values.ravel()).max() < tolerance / 2


@both_games
def test_a_learner_obeys_orders_and_is_trained_on_the_odds_that_it_played(game, tmp_path):
    (tmp_path / "orders.yaml").write_text(to_yaml(under_orders(game)))
    run, rollout = played(str(tmp_path / "orders.yaml"), opponent="random")
    with torch.no_grad():
        log_probs = in_order(run, rollout).log_probs
    assert rollout.legal.features[: rollout.legal.count, rollout.disobeys].mean() > 0.1
    assert np.abs(log_probs.numpy() - rollout.log_probs.ravel()).max() < 1e-3
    assert rollout.log_probs.min() > -50


def by_hand(rewards, ended, rounds, drawn=(False,), **keys):
    column = np.array(rewards, np.float32)[:, None]
    situations = {"battle": np.array(rounds, np.float32)[:, None, None]}
    ended, drawn = np.array(ended)[:, None], np.array(drawn)[:, None]
    rollout = SimpleNamespace(
        rewards=column, ended=ended, drawn=drawn, situations=situations, luck=0 * column
    )
    values = np.ones((len(rounds), 1), np.float32)
    return advantages_of(rollout, values, load_recipe(keys)).ravel().tolist()


def test_advantages_by_hand():
    # Every value is 1, so the TD errors are 1 - 0.5, then 3 - 1 at an episode's end, then 2.5 - 0.5.
    keys = {"ppo": {"gamma": 0.5, "gae_lambda": 0.5}}
    assert by_hand([1, 3, 2.5], [False, True, False], [0] * 4, **keys) == [0.5 + 2 / 4, 2, 2]


def test_round_lambda_counts_only_from_one_round_to_the_next():
    keys = {"round_lambda": 0.25, "ppo": {"gae_lambda": 1}}
    assert by_hand([1, 2, 4], [False] * 3, [0, 0, 0.1, 0.1], **keys) == [1 + 3, 2 + 4 / 4, 4]


def test_contempt_is_taken_off_a_draw_alone():
    assert by_hand([1, 0, -1], [True] * 3, [0] * 4, [False, True, False], contempt=0.5) == [0, -1.5, -2]


def test_a_rollout_marks_its_draws():
    _, rollout = played(load_scenario("duel").vary({"rounds": 2}))
    assert rollout.drawn.any()
    assert np.array_equal(rollout.drawn, rollout.ended & (rollout.rewards == 0))


def test_what_luck_explains_is_taken_off_and_the_rest_is_kept():
    luck, skill, values = np.random.default_rng(0).normal(size=(3, 9, 2000))
    rewards = values + 0.1 * skill + luck * (3 - values**2)
    situations, ended = {"battle": np.zeros((9, 2000, 1))}, np.ones((8, 2000), bool)
    rollout = SimpleNamespace(
        rewards=rewards[:-1], ended=ended, drawn=~ended, situations=situations, luck=luck[:-1]
    )
    assert np.abs(advantages_of(rollout, values, load_recipe()) - 0.1 * skill[:-1]).max() < 0.03


def test_an_update_is_maskable_ppos(monkeypatch):
    monkeypatch.setattr(ppo, "CRITIC_SHARE", 1)
    keys = {"batch_size": len(EVERY), "n_epochs": 3, "gamma": 0.99, "ent_coef": 0.05, "clip_range": 0.05}
    run, rollout = played(extend="ppo", ppo=keys)
    settings = run.recipe.ppo.to_dict() | {"n_steps": STEPS, "policy_kwargs": {"width": 16}}
    model = MaskablePPO(OptionPolicy, make_vec_env(BATTLES, scenario="duel"), **settings)
    model.set_logger(Logger(None, []))
    model.policy.load_state_dict(before := copy.deepcopy(run.learner.state_dict()))
    for step in range(STEPS):
        seen = {key: table[step] for key, table in rollout.situations.items()}
        seen |= {
            key: np.zeros((BATTLES, *model.observation_space[key].shape))
            for key in ("options", "action_mask")
        }
        rows, owners = rows_of(rollout.first_options[step], rollout.option_counts[step])
        seen["options"][owners, rollout.legal.actions[rows]] = rollout.legal.features[rows]
        seen["action_mask"][owners, rollout.legal.actions[rows]] = 1
        began = rollout.ended[step - 1]
        estimates = (torch.tensor(array[step]) for array in (rollout.values, rollout.log_probs))
        model.rollout_buffer.add(seen, rollout.actions[step], rollout.rewards[step], began, *estimates)
    model.rollout_buffer.compute_returns_and_advantage(torch.tensor(rollout.values[-1]), rollout.ended[-1])
    model.train()

    ppo.update(run, rollout, run.recipe.ppo.learning_rate)
    assert rollout.ended.any()
    assert run.losses["clip_fraction"] > 0.05
    for name in ("policy_gradient_loss", "entropy_loss", "value_loss", "clip_fraction"):
        assert run.losses[name] == pytest.approx(model.logger.name_to_value[f"train/{name}"], abs=2e-3)
    for name, weights in run.learner.named_parameters():
        theirs = model.policy.get_parameter(name)
        assert (weights - theirs).norm() < 0.02 * (theirs - before[name]).norm()


def test_exploration_adds_to_the_bonus_for_entropy_and_fades_with_the_learning_rate():
    def bonus_at(learning_rate):
        run, rollout = played(exploration=0.5, ppo={"ent_coef": 0.125, "learning_rate": 0.5})
        ppo.update(run, rollout, learning_rate)
        return in_order(run, rollout).ppo.ent_coef

    assert [bonus_at(rate) for rate in (0.5, 0.25, 0)] == [0.625, 0.375, 0.125]


def test_the_anchor_draws_the_policy_to_the_tacticians_choices():
    def likelihood_after_an_update(anchor):
        run, rollout = played(teacher=Tactic(), anchor=anchor, ppo={"n_epochs": 8})
        ppo.update(run, rollout, run.recipe.ppo.learning_rate)
        return in_order(run, rollout).label_log_probs.mean().item()

    assert likelihood_after_an_update(100) > likelihood_after_an_update(0) + 0.05


def test_the_anchor_pulls_hardest_where_a_battle_looks_decided():
    def pull(value):
        return ppo.anchor_loss(SimpleNamespace(old_values=torch.tensor(value), label_log_probs=-1))

    assert [pull(value).item() for value in (-1.0, 0.0, 1.0)] == pytest.approx([1.1, 0.1, 1.1])


def test_softening_raises_the_entropy_just_far_enough():
    run, rollout = played()
    learner = run.learner
    learner.network.sharpness.fill_(40)

    def entropy():
        return in_order(run, rollout).entropy.mean().item()

    sure, uniform = entropy(), np.log(rollout.option_counts).mean()
    cloning.soften(learner, in_order(run, rollout), wanted := (sure + uniform) / 2)
    assert sure < wanted <= entropy() < (wanted + uniform) / 2
