"""Which features go with a bot's scores, judged from the options and their scores alone."""

from collections.abc import Mapping

import numpy as np

from hexwar_agents.protocol.messages import Influence
from hexwar_env.core.actions import Action
from hexwar_env.guide.facts import Features

MOST = 5
LEAST_EFFECT = 0.02  # as a share of the largest
RIDGE = 1e-3  # features that rise and fall together then share an effect, instead of cancelling huge ones


def influences_on(
    chosen: Action,
    features: Mapping[Action, Features],
    scores: Mapping[Action, float],
    meanings: Mapping[str, str],
) -> list[Influence]:
    """By a ridge regression of the scores on the features. `meanings` has the columns, in their order."""
    if len(scores) < 2:
        return []
    rows = {action: [row[name] for name in meanings] for action, row in features.items()}
    scored, values = np.array([rows[action] for action in scores]), np.array(list(scores.values()))
    spread = np.maximum(scored.std(axis=0), 1e-6)
    x = (scored - scored.mean(axis=0)) / spread
    slopes = (
        np.linalg.solve(x.T @ x + RIDGE * len(x) * np.eye(len(spread)), x.T @ (values - values.mean()))
        / spread
    )
    row, average = np.array(rows[chosen]), np.mean(list(rows.values()), axis=0)
    effects = slopes * (row - average)
    least, names = max(LEAST_EFFECT * float(np.abs(effects).max()), 1e-5), list(meanings)
    return [
        Influence(
            feature=names[column],
            meaning=meanings[names[column]],
            value=round(float(row[column]), 4),
            average=round(float(average[column]), 4),
            effect=round(float(effects[column]), 5),
        )
        for column in np.argsort(-np.abs(effects), kind="stable")[:MOST]
        if abs(effects[column]) > least
    ]
