"""HexWar's own PPO (Schulman et al., 2017): the engine plays rollouts, and torch learns from them."""

import math
from concurrent.futures import Future, ThreadPoolExecutor

import torch
from torch.nn.functional import mse_loss

from hexwar_agents.training.advantages import advantages_of
from hexwar_agents.training.run import Run
from hexwar_env.envs.rollouts import Rollout

CRITIC_SHARE = 0.25  # of each minibatch: an episode's steps show the critic nearly the same thing
LOSSES = ("policy_gradient_loss", "entropy_loss", "value_loss", "approx_kl", "clip_fraction")  # SB3's names


def learn(run: Run) -> None:
    """With `overlap`, a rollout is played while the one before is learned from.

    The weights that play it are then exactly one update old, so a seed still gives one result.
    """
    with ThreadPoolExecutor(1, "hexwar-learner", torch.set_flush_denormal, (True,)) as learner:
        updating: Future[None] | None = None
        while rollout := run.play(beside=updating):
            if updating:
                updating.result()
                run.catch_up()
            updating = learner.submit(update, run, rollout, run.learning_rate)
            run.state.steps += rollout.rewards.size
            if not run.recipe.overlap:
                updating.result()
                run.catch_up()
                updating = None
        if updating:
            updating.result()


def update(run: Run, rollout: Rollout, learning_rate: float) -> None:
    learner, ppo = run.learner, run.recipe.ppo
    values = learner.values_as_played(rollout)
    advantages = advantages_of(rollout, values, run.recipe)
    returns = values[:-1] + advantages

    decisions, records = learner.decisions_of(rollout), []
    for _ in range(ppo.n_epochs):
        for picked in decisions.minibatches(run.plan.rollout.batch_size, run.dice):
            log_prob, entropy = learner.policy(decisions, picked, rollout.actions)
            log_ratio = log_prob - decisions.numbers(rollout.log_probs, picked)
            ratio = log_ratio.exp()
            clipped = ratio.clamp(1 - ppo.clip_range, 1 + ppo.clip_range)
            advantage = decisions.numbers(advantages, picked)
            advantage = (advantage - advantage.mean()) / (advantage.std() + 1e-8)
            policy_loss = -torch.min(ratio * advantage, clipped * advantage).mean()

            entropy_loss = -entropy.mean()

            valued = picked[: math.ceil(CRITIC_SHARE * len(picked))]
            value_loss = mse_loss(learner.values(decisions, valued), decisions.numbers(returns, valued))

            loss = policy_loss + ppo.ent_coef * entropy_loss + ppo.vf_coef * value_loss
            learner.descend(loss, learning_rate)

            approx_kl, clip_fraction = (ratio - 1 - log_ratio).mean(), (ratio != clipped).float().mean()
            record = torch.stack([policy_loss, entropy_loss, value_loss, approx_kl, clip_fraction])
            records.append(record.detach())

    run.losses = dict(zip(LOSSES, torch.stack(records).mean(0).tolist(), strict=True)) | {
        "explained_variance": float(1 - advantages.var() / (returns.var() + 1e-8)),
        "learning_rate": learning_rate,
    }
