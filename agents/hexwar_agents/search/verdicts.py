"""How good a position is for the side that looks ahead, from about −1 (lost) to 1 (won)."""

from typing import Any

import numpy as np

from hexwar_agents.agents.derived import Scores
from hexwar_env.core.game import DRAW
from hexwar_env.runtime.batch import Batch, Observations

# What a whole army is worth beside the score: in play, as damage taken, and ten steps from an objective.
ARMY, DAMAGE, REMOTENESS = 0.5, -1.2, -0.2
FARTHEST = 2.0  # beyond this, a unit is worth no less, and its loss never looks like a gain
STORED = 0.5  # and as damage that the own side's E could still buy, without which saving up looks like waste
STEEPNESS = 2.5  # from a lead to an expected outcome
TRUST = 0.5  # in the outlook of a network that has one, beside the lead
MARGIN = 0.25  # of the lead counts on top, so that a battle that looks decided is still played well


def verdicts(ahead: Batch, seen: Observations, bot: Any) -> Scores:
    states, lead = ahead.states, _lead(ahead, seen)
    outcomes = np.where(states["winner"] == ahead.seats["learner"], 1, -1) * (states["winner"] != DRAW)
    outlooks = np.tanh(STEEPNESS * lead)
    if bot and (its_own := bot.outlooks(seen, ahead.tables)) is not None:
        outlooks += TRUST * (its_own - outlooks)
    return np.where(states["over"], outcomes, outlooks) + MARGIN * lead


def _lead(ahead: Batch, seen: Observations) -> Scores:
    """From the columns that every ruleset has, so it fits any unit that has its points."""
    features = ahead.tables.features
    battle, units = (dict(zip(features[key], seen[key].T, strict=True)) for key in ("battle", "units"))
    worth = ARMY + DAMAGE * units["damage_taken"]
    worth += REMOTENESS * (1 - battle["progress"]) * np.minimum(units["objective_route"], FARTHEST)
    points = (units["points"] * (1 - 2 * units["enemy"]) * worth).sum(axis=0, dtype=np.float64)
    if "stored_fire" in units:
        points += STORED * ~ahead.states["over"] * (units["stored_fire"] * (1 - units["enemy"])).sum(axis=0)
    return np.asarray(battle["score_lead"] + points / (ahead.units_fielded() / 2))
