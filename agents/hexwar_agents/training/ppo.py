"""HexWar's own PPO (Schulman et al., 2017): the engine plays rollouts, and torch learns from them."""

from concurrent.futures import Future, ThreadPoolExecutor

import numpy as np
import torch
from torch.nn.functional import mse_loss

from hexwar_agents.training.advantages import advantages_of
from hexwar_agents.training.run import Run
from hexwar_env.envs.rollouts import Rollout

CRITIC_SHARE = 4  # the critic learns from one decision in so many: a battle's steps nearly repeat each other
DOUBTFUL = 0.4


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
                updating = updating.result()
                run.catch_up()
        if updating:
            updating.result()


def update(run: Run, rollout: Rollout, learning_rate: float) -> None:
    learner, ppo = run.learner, run.recipe.ppo
    decisions = learner.decisions_of(rollout)
    values = learner.values_as_played(rollout)
    advantages = advantages_of(rollout, values, run.recipe)
    returns = values[:-1] + advantages

    records = []
    for _ in range(ppo.n_epochs):
        for picked in decisions.minibatches(run.plan.rollout.batch_size, run.dice):
            judged = picked[: -(-len(picked) // CRITIC_SHARE)]
            chances = np.clip(-np.expm1(rollout.log_probs.take(picked)) / DOUBTFUL, run.recipe.thinning, 1)
            kept = run.dice.random(len(picked)) < chances
            kept[:2] = True
            kept = np.flatnonzero(kept)
            kept = kept[: len(kept) // 128 * 128 or None]
            picked, weight = picked[kept], decisions.tensor(1 / chances[kept])
            weight /= weight.mean()

            log_prob, entropy = learner.policy(decisions, picked, rollout.actions)
            log_ratio = log_prob - decisions.numbers(rollout.log_probs, picked)
            ratio = log_ratio.exp()
            advantage = decisions.numbers(advantages, picked)
            advantage = (advantage - advantage.mean()) / (advantage.std() + 1e-8)

            clipped = ratio.clamp(1 - ppo.clip_range, 1 + ppo.clip_range)
            policy_loss = -(weight * torch.min(ratio * advantage, clipped * advantage)).mean()
            entropy_loss = -(weight * entropy).mean()
            value_loss = mse_loss(learner.values(decisions, judged), decisions.numbers(returns, judged))
            learner.descend(
                policy_loss + ppo.ent_coef * entropy_loss + ppo.vf_coef * value_loss, learning_rate
            )

            approx_kl, clip_fraction = (ratio - 1 - log_ratio).mean(), (ratio != clipped).float().mean()
            records.append(
                torch.stack([policy_loss, entropy_loss, value_loss, approx_kl, clip_fraction]).detach()
            )

    names = ("policy_gradient_loss", "entropy_loss", "value_loss", "approx_kl", "clip_fraction")
    run.losses = dict(zip(names, torch.stack(records).mean(0).tolist(), strict=True))
    run.losses["explained_variance"] = float(1 - advantages.var() / (returns.var() + 1e-8))
    run.losses["learning_rate"] = learning_rate
