"""HexWar's own PPO (Schulman et al., 2017): the engine plays rollouts, and torch learns from them."""

from collections import defaultdict
from concurrent.futures import Future, ThreadPoolExecutor

import torch
from torch import Tensor
from torch.nn.functional import mse_loss

from hexwar_agents.training.minibatches import Minibatch, minibatches
from hexwar_agents.training.own_parts import blaming
from hexwar_agents.training.run import Run
from hexwar_env.envs.rollouts import Rollout
from hexwar_env.tactics.tactic import Tactic

CRITIC_SHARE = 0.25  # of each minibatch: an episode's steps show the critic nearly the same thing
LEAST_PULL = 0.1  # of the anchor, in a battle that is still open


def learn(run: Run) -> None:
    """With `overlap`, a rollout is played while the one before is learned from.

    The weights that play it are then exactly one update old, so a seed still gives one result.
    """
    script = Tactic("tactician") if run.recipe.anchor else None
    with ThreadPoolExecutor(1, "hexwar-learner", torch.set_flush_denormal, (True,)) as learner:
        updating: Future[None] | None = None
        while not run.is_calibrating and (rollout := run.play(script, beside=updating)):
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
    learner, loss_of = run.learner, run.plan.own.loss or ppo_loss
    decisions, logged = learner.decisions_of(rollout, rollout.actions), defaultdict[str, list[Tensor]](list)
    learner.explore_at(learning_rate)

    for _ in range(run.recipe.ppo.n_epochs):
        for batch in minibatches(learner, decisions, run.plan.rollout.batch_size, run.dice):
            with blaming("loss"):
                loss = loss_of(batch)
                if run.recipe.anchor:
                    loss = loss + run.recipe.anchor * anchor_loss(batch)
                learner.descend(loss, learning_rate)
            for name, number in {"loss": loss.detach().mean(), **batch.logged}.items():
                logged[name].append(number)

    run.losses = {name: torch.stack(numbers).mean().item() for name, numbers in logged.items()} | {
        "explained_variance": float(1 - decisions.advantages.var() / (decisions.returns.var() + 1e-8)),
        "learning_rate": learning_rate,
    }


def ppo_loss(batch: Minibatch) -> Tensor:
    """The clipped surrogate, the entropy bonus and the critic's error. They are logged by SB3's names."""
    ppo = batch.ppo
    log_ratio = batch.log_probs - batch.old_log_probs
    ratio = log_ratio.exp()
    clipped = ratio.clamp(1 - ppo.clip_range, 1 + ppo.clip_range)
    advantage = (batch.advantages - batch.advantages.mean()) / (batch.advantages.std() + 1e-8)
    policy_loss = -torch.min(ratio * advantage, clipped * advantage).mean()

    entropy_loss = -batch.entropy.mean()

    valued = batch.part(CRITIC_SHARE)
    value_loss = mse_loss(valued.values, valued.returns)

    batch.log(policy_gradient_loss=policy_loss, entropy_loss=entropy_loss, value_loss=value_loss)
    batch.log(approx_kl=ratio - 1 - log_ratio, clip_fraction=ratio != clipped)
    return policy_loss + ppo.ent_coef * entropy_loss + ppo.vf_coef * value_loss


def anchor_loss(batch: Minibatch) -> Tensor:
    """Imitation, mostly where a battle looks decided: there the outcome teaches nothing, and play drifts."""
    return -((LEAST_PULL + batch.old_values**4) * batch.label_log_probs).mean()
