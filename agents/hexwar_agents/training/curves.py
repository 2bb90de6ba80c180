"""How a run is going: its scores in the training games, for TensorBoard and as a picture."""

from collections import defaultdict, deque
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

import numpy as np
from matplotlib.figure import Figure
from torch.utils.tensorboard import SummaryWriter

from hexwar_env.envs.rollouts import Ending
from hexwar_env.render.charts import chart_bytes

FEWEST_GAMES = 100  # behind a point


class Point(NamedTuple):
    opponent: str
    steps: int
    seconds: float
    score: float


class Curves:
    def __init__(self, folder: Path, points: list[Point], steps: int) -> None:
        """TensorBoard drops what an earlier attempt logged after `steps`."""
        self.points, self._games = points, defaultdict[str, list[float]](list)
        self._latest = deque[Ending](maxlen=FEWEST_GAMES)
        self._board = SummaryWriter(str(folder), purge_step=steps + 1 if steps else None)

    def count(self, opponent: str, ending: Ending) -> None:
        self._games[opponent].append(ending.points)
        self._latest.append(ending)

    def mark(self, steps: int, seconds: float, statistics: Mapping[str, float]) -> None:
        for opponent in [name for name, games in self._games.items() if len(games) >= FEWEST_GAMES]:
            self.points.append(Point(opponent, steps, seconds, float(np.mean(self._games.pop(opponent)))))
            self._board.add_scalar(f"score/{opponent}", self.points[-1].score, steps)
        if self._latest:
            self._board.add_scalar(
                "rollout/ep_rew_mean", np.mean([e.total_reward for e in self._latest]), steps
            )
            self._board.add_scalar("rollout/ep_len_mean", np.mean([e.length for e in self._latest]), steps)
        for key, value in statistics.items():
            self._board.add_scalar(key, value, steps)
        self._board.flush()

    def latest(self, opponent: str) -> float | None:
        return next((point.score for point in reversed(self.points) if point.opponent == opponent), None)

    def close(self) -> None:
        self._board.close()

    def png(self) -> bytes:
        figure = Figure(figsize=(7, 4), layout="constrained")
        axes = figure.add_subplot(
            xlabel="minutes of learning", ylabel="score in training games", ylim=(0, 1.02)
        )
        axes.axhline(0.5, color="grey", linewidth=0.6)
        opponents = list(dict.fromkeys(point.opponent for point in self.points))
        lines = []
        for opponent in opponents:
            own = [point for point in self.points if point.opponent == opponent]
            lines += axes.plot(
                [p.seconds / 60 for p in own], [p.score for p in own], marker=".", markersize=3
            )
        if lines:
            axes.legend(lines, opponents, title="against", loc="lower right")
        axes.set_xlim(left=0)
        return chart_bytes(figure, "png", dpi=120)
