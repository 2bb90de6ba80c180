"""The end of a run: the critic learns the odds of an even game, which search and a user can then trust.

In PPO it expects the run's own opponents, and a player that explores.
"""

from torch.nn.functional import mse_loss

from hexwar_agents.training.minibatches import minibatches
from hexwar_agents.training.run import Run

ROUND_LAMBDA = 0.75  # nearer to the outcomes than PPO's, which gives up some truth for less noise
RATE = 0.25  # of PPO's first learning rate


def calibrate(run: Run) -> None:
    """The bot plays its best against itself, and its policy stays as it is."""
    learner, state = run.learner, run.state
    recipe = run.recipe.model_copy(update={"round_lambda": ROUND_LAMBDA, "contempt": 0})
    run.play_itself()
    while rollout := run.play():
        decisions = learner.decisions_of(rollout, rollout.actions, recipe)
        learning_rate = RATE * run.plan.learning_rate * max(1 - run.done, 0) / recipe.calibration

        for batch in minibatches(learner, decisions, run.plan.rollout.batch_size, run.dice):
            learner.descend(value_loss := mse_loss(batch.values, batch.returns), learning_rate)
            run.losses = {"value_loss": value_loss.item()}

        state.steps += len(decisions)
        run.catch_up()
