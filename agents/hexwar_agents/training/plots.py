"""Learning curves against steps: of one run, of several seeds, or of several ideas side by side."""

from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np
from matplotlib import rc_context
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import EngFormatter, MaxNLocator

from hexwar_agents.arena.plots import GREY, STYLE, SUFFIXES, draw_band
from hexwar_agents.arena.statistics.intervals import Estimate, estimate_across
from hexwar_agents.training import run_folder as files
from hexwar_agents.training.run_folder import Row, State
from hexwar_env.errors import InputError
from hexwar_env.files.writing import check_destination, write_atomically
from hexwar_env.render.charts import chart_bytes

ACROSS, MOST_PANELS = 3, 12


def plot_curves(runs: str | Path | Mapping[str, str | Path], path: str | Path) -> None:
    """`runs` is the folder of a run, or of a run with several seeds; or such folders by their labels."""
    check_destination(path := Path(path), True, SUFFIXES)
    labelled = {}
    for label, folder in (runs if isinstance(runs, Mapping) else {"": runs}).items():
        folders = files.seeds_in(Path(folder).expanduser()) or [Path(folder).expanduser()]
        if not (saved := [each for each in folders if (each / files.CHECKPOINT).exists()]):
            raise InputError(f"{folder} holds no run; name the --out folder of hexwar train")
        labelled[str(label)] = [files.read_state(each) for each in saved]
    write_atomically(path, picture(labelled, path.suffix[1:].lower()))


def picture(runs: Mapping[str, Sequence[State]], kind: str = "png") -> bytes:
    """By label, each seed's state. It shows the evaluations, or else the scores of the training games."""
    states = [state for seeds in runs.values() for state in seeds]
    names = dict.fromkeys(key for state in states for row in state.rows for key in row)
    opponents = " or ".join(dict.fromkeys(state.opponent for state in states if state.evaluated >= 0))
    evaluated, trained = ([name for name in names if name.startswith(x)] for x in ("eval/", "score/"))
    columns = (evaluated or trained or ["score/anyone"])[:MOST_PANELS]
    across, down = min(ACROSS, len(columns)), -(-len(columns) // ACROSS)
    counts = sorted({len(seeds) for seeds in runs.values()}, reverse=True)
    with rc_context(STYLE):
        figure = Figure(figsize=(2 + 3.6 * across, 0.4 + 3.3 * down), layout="constrained")
        for number, column in enumerate(columns):
            axes = figure.add_subplot(down, across, number + 1)
            _draw(axes, runs, column)
            if number % across == 0:
                axes.set_ylabel(f"Score against {opponents}" if evaluated else "Score in training games")
        if any(runs) and figure.axes[0].get_legend_handles_labels()[0]:
            figure.axes[0].legend()
        if counts[0] > 1:
            seeds = " or ".join(map(str, counts))
            figure.suptitle(f"Mean of {seeds} seeds, with 95% intervals across seeds", fontsize=10)
        elif evaluated:
            figure.suptitle("One seed, with 95% intervals across games", fontsize=10)
        return chart_bytes(figure, kind, dpi=120)


def _draw(axes: Axes, runs: Mapping[str, Sequence[State]], column: str) -> None:
    for number, (label, seeds) in enumerate(runs.items()):
        curves = [own for state in seeds if (own := [row for row in state.rows if column in row])]
        steps, estimates = _summed_up(curves, column) if curves else ([], [])
        if steps:
            draw_band(axes, steps, estimates, ".-", f"C{number}", label)
    kind, _, name = column.partition("/")
    if all(name in state.held_out for seeds in runs.values() for state in seeds):
        name += " (held out)"
    axes.axhline(0.5, color=GREY, linewidth=0.6)
    axes.set(title=name if kind == "eval" else f"against {name}", xlabel="Steps", ylim=(0, 1.02))
    axes.set_xlim(left=0)
    axes.xaxis.set(major_formatter=EngFormatter(sep=""), major_locator=MaxNLocator(5, integer=True))


def _summed_up(curves: list[list[Row]], column: str) -> tuple[list[float], list[Estimate]]:
    """At the first seed's steps, as far as all have come. A seed with no figure there is interpolated."""
    if len(curves) == 1:
        bounds = [column.replace("eval/", f"eval_{end}/", 1) for end in ("low", "high")]
        estimates = [Estimate(*(row[key] for key in (column, *bounds))) for row in curves[0]]
        return [row["steps"] for row in curves[0]], estimates
    first, last = max(rows[0]["steps"] for rows in curves), min(rows[-1]["steps"] for rows in curves)
    steps = sorted({x for x in (first, last, *(row["steps"] for row in curves[0])) if first <= x <= last})
    scores = [np.interp(steps, [r["steps"] for r in rows], [r[column] for r in rows]) for rows in curves]
    return steps, [estimate_across(each) for each in np.transpose(scores)]
