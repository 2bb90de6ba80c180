"""Imitation before PPO, as DAgger does it (Ross et al., 2011): the network plays, and a teacher labels."""

import torch
from torch.nn.functional import mse_loss

from hexwar_agents.training.learner import Learner
from hexwar_agents.training.minibatches import Minibatch, minibatches
from hexwar_agents.training.run import LEAST_RATE, Run
from hexwar_env.agent import as_agent

MOST_CLONING = 0.5  # of the budget
LARGEST_BATCH = 2048  # labels are far less noisy than advantages, so more and smaller steps learn sooner
SOFTENING, MOST_SOFTENINGS, SOFTENING_SAMPLE = 0.9, 30, 4096


def clone(run: Run) -> None:
    """Make the labels likely, and learn the values that PPO will need from its first step."""
    learner, state, cloning = run.learner, run.state, run.recipe.cloning
    assert cloning
    teacher = as_agent(run.plan.agents[cloning.teacher])
    while state.cloned < 1 and (rollout := run.play(teacher)):
        decisions = learner.decisions_of(rollout, rollout.labels)
        learning_rate = cloning.learning_rate * max(1 - state.cloned, LEAST_RATE)

        for batch in minibatches(
            learner, decisions, min(run.plan.rollout.batch_size, LARGEST_BATCH), run.dice
        ):
            cloning_loss, value_loss = -batch.log_probs.mean(), mse_loss(batch.values, batch.returns)
            learner.descend(cloning_loss + run.recipe.ppo.vf_coef * value_loss, learning_rate)
            run.losses = {"cloning_loss": cloning_loss.item(), "value_loss": value_loss.item()}

        state.steps += len(decisions)
        state.cloned = max(state.cloned, state.steps / cloning.steps, run.done / MOST_CLONING)
        if state.cloned >= 1 and run.done < 1:
            soften(
                learner, next(minibatches(learner, decisions, SOFTENING_SAMPLE, run.dice)), cloning.entropy
            )
            learner.optimiser.state.clear()  # its scales suit cloning's gradients, not PPO's
        run.catch_up()


@torch.no_grad()
def soften(learner: Learner, sample: Minibatch, entropy: float) -> None:
    """A clone is too sure of itself to explore. Smaller logits leave its best options as they are."""
    for _ in range(MOST_SOFTENINGS):
        if sample.afresh().entropy.mean() >= entropy:
            break
        learner.network.sharpness.mul_(SOFTENING)
