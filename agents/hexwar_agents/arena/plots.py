"""Pictures of a sweep and of a price."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
from matplotlib import rc_context
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import LogLocator, NullLocator, ScalarFormatter

from hexwar_agents.arena.balance.balancing import Balance, Sweep
from hexwar_agents.arena.balance.pricing import Price
from hexwar_agents.arena.statistics.intervals import Estimate, estimate
from hexwar_env.files.writing import check_destination, write_atomically
from hexwar_env.render.charts import chart_bytes

SUFFIXES = (".png", ".svg", ".pdf")
BLUE, RED, GREY = "#2563a8", "#c0392b", "#6b7280"
STYLE: Any = {
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.titlesize": 11,
    "legend.frameon": False,
}


def plot(result: Balance | Sweep | Sequence[Price], path: str | Path) -> None:
    """Write a picture of what `balance`, `sweep` or some calls of `cost` returned."""
    check_destination(path := Path(path), True, SUFFIXES)
    with rc_context(STYLE):
        figure = Figure(layout="constrained")
        if isinstance(result, Balance):
            _draw_balance(figure, result)
        elif isinstance(result, Sweep):
            _draw_sweep(figure, result)
        else:
            columns = min(3, len(result))
            rows = -(-len(result) // columns)
            figure.set_size_inches(2 + 4 * columns, 3.8 * rows)
            for number, price in enumerate(result, 1):
                _draw_price(figure.add_subplot(rows, columns, number), price)
        picture = chart_bytes(figure, path.suffix[1:].lower(), dpi=110)
    write_atomically(path, picture)


def draw_band(
    axes: Axes, at: Any, estimates: Sequence[Estimate], style: str = "o-", color: str = BLUE, label: str = ""
) -> None:
    values, lows, highs = np.array(estimates).T
    axes.plot(at, values, style, color=color, label=label)
    axes.fill_between(at, lows, highs, color=color, alpha=0.18, linewidth=0)


def _errors(estimates: Sequence[Estimate]) -> Any:
    values, lows, highs = np.array(estimates).T
    return np.array([values - lows, highs - values])


def _draw_balance(figure: Figure, result: Balance) -> None:
    figure.set_size_inches(10, 1.6 + 0.35 * len(result.units))
    figure.suptitle(
        f"{result.scenario}: {result.sides[0]} scores {result.interval} in {result.games:,} games"
    )
    names = [f"{unit.side} {unit.type}" for unit in result.units]
    colours = [RED if unit.side == result.sides[0] else BLUE for unit in result.units]
    titles = {
        "dealt": "Damage dealt for 100 points",
        "taken": "Damage taken for 100 points",
        "survived": "Survives",
    }
    for axes, (measure, title) in zip(figure.subplots(1, 3, sharey=True), titles.items(), strict=True):
        scales = [1 if measure == "survived" else 100 / (unit.points or np.nan) for unit in result.units]
        estimates = np.array([getattr(unit, measure) for unit in result.units]) * np.c_[scales]
        axes.barh(names, estimates[:, 0], xerr=_errors(estimates.tolist()), color=colours)
        axes.set(title=title, ylim=(len(names) - 0.5, -0.5))


def _draw_sweep(figure: Figure, result: Sweep) -> None:
    numeric = all(isinstance(step.value, int | float) for step in result.steps)
    steps = sorted(result.steps, key=lambda step: step.value) if numeric else result.steps
    at = [step.value for step in steps] if numeric else list(range(len(steps)))
    units = [unit for step in steps if (unit := result.changed_unit(step))]
    figure.set_size_inches(10, 3.8)
    figure.suptitle(f"{result.title} ({steps[0].balance.games:,} games a value; 95% bands)")
    left, right = figure.subplots(1, 2)
    draw_band(left, at, [step.score for step in steps])
    left.axhline(0.5, color=GREY, linewidth=0.8)
    left.axhline(result.baseline.score.value, color=RED, linestyle="--", linewidth=1, label="unchanged")
    left.set_ylabel(f"Score of {result.side}")
    left.legend()
    if units:
        draw_band(right, at, [unit.dealt for unit in units], label="dealt")
        draw_band(right, at, [unit.taken for unit in units], label="taken", color=RED)
        right.set_ylabel(f"Damage a battle, for each {result.change.unit}")
        right.legend()
    else:
        right.plot(at, [step.balance.rounds for step in steps], "o-", color=BLUE)
        right.set_ylabel("Rounds a battle")
    for axes in (left, right):
        axes.set_xlabel(result.change.key.rpartition(".")[2])
        if len(steps) <= 15 or not numeric:
            axes.set_xticks(at, [str(step.value) for step in steps])


def _draw_price(axes: Axes, price: Price) -> None:
    at = np.geomspace(price.prices.min(), price.prices.max(), 60)
    draw_band(axes, at, [price.score_at(points) for points in at], "-")
    groups = np.array_split(np.argsort(price.prices), 8)
    scores = [estimate(price.scores[group]) for group in groups]
    middles = [np.exp(np.log(price.prices[group]).mean()) for group in groups]
    axes.errorbar(
        middles, [s.value for s in scores], _errors(scores), fmt="o", color=BLUE, markersize=4, elinewidth=0.8
    )
    axes.axhline(0.5, color=GREY, linewidth=0.8)
    if price.listed:
        axes.axvline(price.listed, color=RED, linestyle="--", linewidth=1, label=f"listed at {price.listed}")
        axes.legend()
    title = (
        f"{price.unit} breaks even at {price.even:.0f}"
        if price.even
        else f"{price.unit} is even at no price tried"
    )
    axes.set(xscale="log", ylim=(0, 1), title=title, xlabel="Points", ylabel="Score of its armies")
    axes.xaxis.set_major_locator(LogLocator(subs=(1, 1.5, 2, 3, 5, 7)))
    axes.xaxis.set_major_formatter(ScalarFormatter())
    axes.xaxis.set_minor_locator(NullLocator())
