"""Writes the results of speed.py into the manual: a chart, a summary in docs/speed.md, and every row."""

import json
import re
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Annotated, Any

import numpy as np
import typer
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from benchmarks.speed import FORMAT, Result, is_met
from benchmarks.speed_rows import STARTS, WORKS
from hexwar_agents.arena.reports.markdown import markdown
from hexwar_env.files.writing import write_atomically
from hexwar_env.render.charts import chart_bytes

DOCS = Path(__file__).parents[2] / "docs"
BEGIN, END = "<!-- Written by scripts/benchmarks/speed_page.py, down to the next mark. -->", "<!-- End. -->"
NARROW = "Without AVX-512"
DARK, LIGHT = "#2563a8", "#9dc0e8"

Rows = dict[str, Result]  # by key


def read_runs(paths: Sequence[Path]) -> tuple[dict[str, Any], Rows, Rows]:
    """The first run's settings; the rows with AVX-512 allowed; those without. Later files overrule."""
    runs, rows = [json.loads(path.read_bytes()) for path in paths], {True: Rows(), False: Rows()}
    for path, run in zip(paths, runs, strict=True):
        if run.get("format") != FORMAT:
            raise typer.BadParameter(f"{path} does not hold results of speed.py in format {FORMAT}")
        if (run["machine"], run["seed"]) != (runs[0]["machine"], runs[0]["seed"]):
            raise typer.BadParameter(f"{path} is from another machine or another --seed than {paths[0]}")
        rows[run["avx512"]] |= run["rows"]
    return runs[0], rows[True], rows[False]


def of_work(work: str, rows: Rows) -> Rows:
    return {key: row for key, row in rows.items() if key.startswith(f"{work}/")}


def ratio(row: Result | None) -> str:
    return "" if row is None else f"{row['ratio']:.2f}"


def span(rows: Iterable[Result]) -> str:
    ordered = sorted(rows, key=lambda row: row["ratio"])
    return " to ".join(dict.fromkeys(map(ratio, ordered[:1] + ordered[-1:])))


def verdict(rows: Sequence[Result], unit: str = "") -> str:
    if not (target := rows[0]["target"]):
        return ""
    met = sum(map(is_met, rows))
    words = "met" if met == len(rows) else f"met in {met} of {len(rows)}" if met else "missed"
    return f"{target:g}{unit}: {words}"


def table(headings: Sequence[str], lines: Sequence[Sequence[str]], labels: int = 1) -> str:
    """Without the columns that are empty."""
    kept = [column for column in range(len(headings)) if any(line[column] for line in lines)]
    first, *rest = ([line[column] for column in kept] for line in (headings, *lines))
    return markdown(first, rest, labels) if lines else ""


def summary(run: dict[str, Any], rows: Rows, narrow: Rows) -> str:
    ratios = [
        [work.title, work.beside, span(own), span(of_work(key, narrow).values()), verdict(own)]
        for key, work in WORKS.items()
        if (own := list(of_work(key, rows).values()))
    ]
    starts = [
        [rows[key]["label"], f"{rows[key]['seconds']:.2f}", verdict([rows[key]], " s")]
        for key in STARTS
        if key in rows
    ]
    parts = [
        "![HexWar's speed as a multiple of SMAX's, by scenario](images/speed.png)",
        table(["Work", "Beside", "Times as fast", NARROW, "Target"], ratios, labels=2),
        table(["From starting Python", "Seconds", "Target"], starts),
        f'Measured on {run["machine"]}, by `make bench ARGS="--seed {run["seed"]}"`.\n'
        "A range runs over the scenarios of that work. [Every row](speed-rows.md) has its own figures.",
    ]
    return "\n\n".join(filter(None, parts))


def _rate(side: dict[str, Any]) -> str:
    return f"{side['rate']:,.0f}" + (f" ({side['note']})" if side["note"] else "")


def _sizes(row: Result, key: str) -> str:
    return " / ".join(f"{row[who][key]:,}" for who in ("ours", "other") if row[who][key])


def every_row(rows: Rows, narrow: Rows) -> str:
    parts = [
        "# Speed, row by row",
        "`scripts/benchmarks/speed_page.py` writes this page. [Speed](speed.md) has the method.\n"
        "*Bytes* and *actions* are the sizes of an observation and its mask: HexWar's, then the other's.",
    ]
    for name, work in WORKS.items():
        lines = [
            [
                *(row["label"], _rate(row["ours"]), _rate(row["other"]), ratio(row), ratio(narrow.get(key))),
                *(_sizes(row, "observation_bytes"), _sizes(row, "actions")),
            ]
            for key, row in of_work(name, rows).items()
        ]
        headings = [
            f"{work.unit.capitalize()} a second",
            "HexWar",
            "Beside",
            "Ratio",
            NARROW,
            "Bytes",
            "Actions",
        ]
        parts += [f"## {work.title}, beside {work.beside}", table(headings, lines)] if lines else []
    return "\n\n".join(parts) + "\n"


def _bars(axes: Axes, rows: Sequence[Result | None], shift: float, colour: str, label: str) -> None:
    lengths = [np.nan if row is None else row["ratio"] for row in rows]
    bars = axes.barh(np.arange(len(rows)) + shift, lengths, 0.4, color=colour, label=label)
    axes.bar_label(bars, [ratio(row) for row in rows], padding=2, fontsize=8)


def chart(rows: Rows) -> bytes:
    usual = of_work("vector", rows) | of_work("unseen", rows)
    fastest = [rows.get(f"compact/{key.partition('/')[2]}") for key in usual]
    figure = Figure((7, 1.2 + 0.3 * len(usual)), layout="constrained")
    axes = figure.subplots()
    _bars(axes, list(usual.values()), -0.2, DARK, "gym.make_vec as it comes")
    _bars(axes, fastest, 0.2, LIGHT, 'with options="compact", copy=False')
    axes.axvline(1, color="black", linewidth=0.8)
    axes.set_yticks(range(len(usual)), [row["label"].replace("`", "") for row in usual.values()])
    axes.set(ylim=(len(usual) - 0.5, -0.5), xlabel="Decisions a second on one core, as a multiple of SMAX's")
    axes.spines[["top", "right"]].set_visible(False)
    figure.legend(loc="outside upper center", ncols=2, frameon=False)
    return chart_bytes(figure, "png", dpi=110)


def main(
    results: Annotated[list[Path], typer.Argument(exists=True, help="Files that speed.py wrote.")],
    docs: Annotated[Path, typer.Option(help="The manual's folder.")] = DOCS,
) -> None:
    """A row in a later file replaces the same row of an earlier one. Runs with --no-avx512 fill a column."""
    run, rows, narrow = read_runs(results)
    before, _, after = re.split(
        f"{re.escape(BEGIN)}|{re.escape(END)}", (docs / "speed.md").read_text(encoding="utf-8")
    )
    write_atomically(docs / "speed.md", f"{before}{BEGIN}\n\n{summary(run, rows, narrow)}\n\n{END}{after}")
    write_atomically(docs / "speed-rows.md", every_row(rows, narrow))
    write_atomically(docs / "images/speed.png", chart(rows))


if __name__ == "__main__":
    typer.run(main)
