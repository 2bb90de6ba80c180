"""Generalised advantage estimation (Schulman et al., 2015)."""

from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from hexwar_agents.training.recipe import Recipe
from hexwar_env.core.shared_columns import BattleRow
from hexwar_env.envs.rollouts import Rollout

Steps: TypeAlias = NDArray[np.float32]  # (steps, battles)

PROGRESS = list(BattleRow.columns).index("progress")


def advantages_of(rollout: Rollout, values: Steps, recipe: Recipe) -> Steps:
    """`values` has one more step than the rollout.

    A move pays off within its round, at a step that the critic cannot foresee. So `round_lambda` makes credit
    fade from round to round, however many decisions a round takes.
    """
    discount = recipe.ppo.gamma * ~rollout.ended
    td_errors = rollout.rewards - recipe.contempt * rollout.drawn + discount * values[1:] - values[:-1]
    rounds = rollout.situations["battle"][..., PROGRESS]
    decay = discount * recipe.ppo.gae_lambda * np.where(rounds[1:] == rounds[:-1], 1, recipe.round_lambda)
    advantages = _sums_ahead(td_errors, decay)
    if recipe.remove_luck:
        advantages -= _explained_by_luck(advantages, rollout.luck, values[:-1], decay)
    return np.asarray(advantages, np.float32)


def _sums_ahead(terms: NDArray[np.floating], decay: NDArray[np.floating]) -> NDArray[np.floating]:
    sums = terms.copy()
    for step in reversed(range(len(sums) - 1)):
        sums[step] += decay[step] * sums[step + 1]
    return sums


def _explained_by_luck(
    advantages: NDArray[np.floating], luck: Steps, values: Steps, decay: NDArray[np.floating]
) -> NDArray[np.floating]:
    """A control variate: luck is 0 on average whatever is played, so it removes noise and adds no bias.

    What it is worth is fitted to each rollout, with a second term since it matters less in a decided battle.
    """
    terms = np.stack([_sums_ahead(each, decay).ravel() for each in (luck, luck * values**2)], axis=1)
    worth = np.linalg.lstsq(terms.T @ terms, terms.T @ advantages.ravel())[0]
    return np.reshape(terms @ worth, advantages.shape)
