"""Positions of every kind, on which to compare two ways of running a network."""

import numpy as np

from hexwar_env.runtime.batch import Batch
from hexwar_env.runtime.tables import Tables
from hexwar_env.tactics.tactic import Tactic


def sample_battles(tables: Tables, battles: int = 32, steps: int = 64) -> Batch:
    """From random play, each at another depth. None is over, unless all are."""
    batch, player = Batch(tables, battles), Tactic("random")
    batch.start(batch.everyone)
    for step in range(steps):
        playing = batch.everyone[step * battles // steps :]
        batch.step(player.choose(batch, playing), playing)
    return batch if batch.over.all() else batch.copy(np.flatnonzero(~batch.over))
