"""How games ended: by which victory condition, or by which of the usual rules."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from hexwar_agents.arena.playing.jobs import ENDINGS, Played, points_of

IN_WORDS = {
    "destroy": "the targets were destroyed",
    "exit": "enough units got out",
    "hold": "the objective was held",
    "score": "the score was reached",
    "survive": "a side held out",
    "wiped_out": "an army was wiped out",
    "left_table": "an army had left the table",
    "round_limit": "on points, at the round limit",
    "forfeit": "an agent forfeited",
    "": "not recorded",
}


@dataclass(frozen=True)
class Ending:
    """The games that ended for one reason, as the first player saw them."""

    wins: int
    draws: int
    losses: int

    @property
    def games(self) -> int:
        return self.wins + self.draws + self.losses


def endings_of(played: Sequence[Played]) -> dict[str, Ending]:
    """By reason, as `Battle.reason` gives it. One that ended no game is left out."""
    points, codes = points_of(played), np.concatenate([part.outcomes["ending"] for part in played])
    return {
        ENDINGS[code]: Ending(*(int((points[codes == code] == value).sum()) for value in (1, 0.5, 0)))
        for code in np.unique(codes)
    }
