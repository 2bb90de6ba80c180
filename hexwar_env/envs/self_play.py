"""`gym.make_vec("HexWarSelfPlay-v0")`: a batch in which the caller plays both sides."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from hexwar_env.envs.arrays import BySide
from hexwar_env.envs.vector import Flags, HexWarVectorEnv

SIDES = np.arange(2)


class HexWarSelfPlayEnv(HexWarVectorEnv):
    """An observation is for the side in `infos["side"]`. Rewards and outcomes have a column for each."""

    both_sides = True

    def _rewards(self, playing: Flags) -> NDArray[np.float64]:
        """A side is paid when its next turn comes, and both are at the end."""
        states = self.episodes.batch.blocks.states
        paid = (states["over"][:, None] | (states["side"][:, None] == SIDES)) & playing[:, None]
        return np.where(paid, self.episodes.batch.blocks.episodes["rewards"], 0.0).view(BySide)

    def _outcomes(self, ended: Flags) -> NDArray[Any]:
        winner = self.episodes.batch.winners[:, None]
        return np.where(winner == SIDES, 1, -1) * ((winner >= 0) & ended[:, None])
