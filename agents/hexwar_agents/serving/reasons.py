"""Why a bot chose as it did: its best options, the features that decided, and who is winning."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from hexwar_agents.agents.legal_rows import Arrays, legal_rows
from hexwar_agents.protocol.messages import Influence, Reasons, ScoredOption
from hexwar_agents.serving.offer import ServedBot
from hexwar_agents.serving.outlook import outlook_of
from hexwar_env.battle import Battle
from hexwar_env.core.actions import Action
from hexwar_env.tactics.tactic import Tactic

MOST_OPTIONS = 5
MOST_INFLUENCES = 5
LEAST_EFFECT = 0.02  # as a share of the largest
PLAYOUT_SECONDS = 1

Rows = NDArray[np.floating[Any]]


def scores_of(bot: ServedBot, battle: Battle, seed: int) -> dict[Action, float]:
    with bot.consulted() as agent:
        scores = agent.scores(battle.clone(seed)) if hasattr(agent, "scores") else {}
        return {action: float(score) for action, score in scores.items() if math.isfinite(score)}


def reasons_for(
    bot: ServedBot, battle: Battle, seed: int, chosen: Action, scores: dict[Action, float]
) -> Reasons:
    with bot.consulted() as agent:
        others = sorted((action for action in scores if action != chosen), key=lambda a: -scores[a])
        judge: Any = agent
        while hasattr(judge, "base"):  # search and the difficulty levels stand on a tactic or a network
            judge = judge.base
        judge = judge.for_game(battle.ruleset.name) if hasattr(judge, "for_game") else judge
        return Reasons(
            options=[
                ScoredOption(action=action.to_dict(), words=str(action), score=scores.get(action))
                for action in [chosen, *others][:MOST_OPTIONS]
            ],
            influences=_influences(judge, battle, chosen),
            outlook=outlook_of(battle, seed, min(PLAYOUT_SECONDS, bot.seconds / 4)),
        )


def _influences(judge: Any, battle: Battle, chosen: Action) -> list[Influence]:
    """Scores the chosen option again with each of its features in turn set to the average."""
    inputs, actions = legal_rows(battle.batch.observe())
    if (score := _scorer(judge, battle, inputs)) is None:
        return []
    row = inputs["options"][actions.tolist().index(battle.encode(chosen))]
    average = inputs["options"].mean(axis=0)
    scores = score(np.vstack([row, np.where(np.eye(len(row), dtype=bool), average, row)]))
    effects = scores[0] - scores[1:]
    least = max(LEAST_EFFECT * float(np.abs(effects).max()), 1e-5)
    columns = list(battle.ruleset.columns["options"].items())
    return [
        Influence(
            feature=columns[column][0],
            meaning=columns[column][1],
            value=round(float(row[column]), 4),
            average=round(float(average[column]), 4),
            effect=round(float(effects[column]), 5),
        )
        for column in np.argsort(-np.abs(effects), kind="stable")[:MOST_INFLUENCES]
        if abs(effects[column]) > least
    ]


def _scorer(judge: Any, battle: Battle, inputs: Arrays) -> Callable[[Rows], Rows] | None:
    """What the judge makes of any option rows, real or not, at this decision."""
    game, names = battle.ruleset.name, battle.ruleset.features
    if hasattr(judge, "onnx_network") and not judge.onnx_network.card.rows:
        return lambda rows: judge.onnx_network.logits(
            inputs | {"options": rows, "owners": np.zeros(len(rows), np.int64)}, names
        )
    if not isinstance(judge, Tactic):
        return None
    units = inputs["units"][0]
    acting = units[:, names["units"].index("acting")] @ units
    known = {
        f"battle.{name}": value for name, value in zip(names["battle"], inputs["battle"][0], strict=True)
    }
    known |= {f"unit.{name}": value for name, value in zip(names["units"], acting, strict=True)}
    weights = judge.file(game).decisions[str(battle.kind)].weights

    def score(rows: Rows) -> Rows:
        factors = known | dict(zip(names["options"], rows.T.astype(float), strict=True))
        terms = (weight * math.prod(factors[name] for name in term) for term, weight in weights.items())
        return np.zeros(len(rows)) + sum(terms)

    return score
