"""How a run is going: rows of figures, for metrics.csv and TensorBoard."""

import csv
import io
from collections import defaultdict, deque
from collections.abc import Mapping
from pathlib import Path

import numpy as np
from torch.utils.tensorboard import SummaryWriter

from hexwar_agents.training.run_folder import FORMAT, Row
from hexwar_env.envs.rollouts import Ending

FEWEST_GAMES = 100  # behind a score


class Curves:
    def __init__(self, folder: Path, rows: list[Row], steps: int) -> None:
        """TensorBoard drops what an earlier attempt logged after `steps`."""
        self.rows, self._games = rows, defaultdict[str, list[float]](list)
        self._latest = deque[Ending](maxlen=FEWEST_GAMES)
        self._board = SummaryWriter(str(folder), purge_step=steps + 1 if steps else None)

    def count(self, opponent: str, ending: Ending) -> None:
        self._games[opponent].append(ending.points)
        self._latest.append(ending)

    def mark(self, steps: int, seconds: float, statistics: Mapping[str, float]) -> None:
        """Add a row, or fill in the last if it is of the same step."""
        figures = {}
        for opponent in [name for name, games in self._games.items() if len(games) >= FEWEST_GAMES]:
            figures[f"score/{opponent}"] = float(np.mean(self._games.pop(opponent)))
        if self._latest:
            figures["rollout/ep_rew_mean"] = float(np.mean([each.total_reward for each in self._latest]))
            figures["rollout/ep_len_mean"] = float(np.mean([each.length for each in self._latest]))
        if not self.rows or self.rows[-1]["steps"] != steps:
            self.rows.append({"steps": steps, "seconds": round(seconds, 2)})
        for key, value in {**figures, **statistics}.items():
            if key not in self.rows[-1] and np.isfinite(value):
                self.rows[-1][key] = float(f"{value:.6g}")
                self._board.add_scalar(key, value, steps)
        self._board.flush()

    def latest(self, column: str) -> float | None:
        return next((row[column] for row in reversed(self.rows) if column in row), None)

    def close(self) -> None:
        self._board.close()

    def csv(self, seed: int) -> str:
        """A cell is empty where its figure was not taken."""
        first, text = ["format", "seed", "steps", "seconds"], io.StringIO()
        writer = csv.DictWriter(text, first + sorted({key for row in self.rows for key in row} - set(first)))
        writer.writeheader()
        writer.writerows({"format": FORMAT, "seed": seed} | row for row in self.rows)
        return text.getvalue()
