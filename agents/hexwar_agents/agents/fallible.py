"""An easier opponent: a tactic or a bot that sometimes settles for a worse option."""

from typing import Any

import numpy as np

from hexwar_agents.agents.derived import Derived, opinion_of
from hexwar_agents.agents.specs import load_agent
from hexwar_env.errors import InputError
from hexwar_env.runtime.batch import Batch, Indices

LOTS = 2**24


class Fallible(Derived):
    """With the chance `slips`, it plays another option from the better half. It never slips into idleness."""

    def __init__(self, base: Any = "tactician", slips: float = 0.2, name: str = "fallible") -> None:
        if isinstance(slips, bool) or not isinstance(slips, int | float) or not 0 <= slips <= 1:
            raise InputError(f"slips: expected a chance from 0 to 1; found {slips!r}")
        super().__init__(load_agent(base), name)
        self.slips = slips

    def act_copies(self, copies: Batch) -> Indices:
        ranked, _ = opinion_of(self.base, copies)
        better_half = np.arange(ranked.shape[1]) < (np.count_nonzero(copies.masks, axis=1)[:, None] + 1) // 2
        plausible = better_half & (ranked != copies.masks.argmax(axis=1)[:, None])
        plausible[:, 0] = False
        which, whether = np.divmod(copies.seats["seed"], LOTS)
        counts = plausible.sum(axis=1)
        slip = (plausible.cumsum(axis=1) > (which % np.maximum(counts, 1))[:, None]).argmax(axis=1)
        return np.asarray(ranked[copies.everyone, slip * (whether < self.slips * LOTS)])
