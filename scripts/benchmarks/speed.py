"""Times HexWar beside its peers, and prints a Markdown table. Linux only, as it pins processes to cores.

The two sides of a row take turns on one core, and each figure is the median of its turns.
Only the ratios carry over to another machine.
"""

import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
import venv
from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from itertools import chain, groupby
from pathlib import Path
from typing import Annotated

import typer

from benchmarks.speed_rows import LONG_RUNS, STARTS, Entrant, LongRun, Row, Start, all_rows
from benchmarks.speed_turns import Worker, start
from hexwar_env import Battle

PEERS = ("jaxmarl==0.2.0", "jax==0.10.2", "catanatron==3.2.1", "pettingzoo==1.28.0", "pygame-ce")
CORES = sorted(os.sched_getaffinity(0), reverse=True)
COLUMNS = (
    "HexWar",
    "Measured",
    "Beside",
    "Measured",
    "Ratio",
    "Target",
    "Bytes an observation",
    "Actions a decision",
    "Peak MB",
    "Signature",
)


def peer_python(folder: Path) -> Path:
    """The Python of the peers' own environment, which is made and filled if need be."""
    python = folder.absolute() / "bin" / "python"
    if not python.exists():
        print(f"Installing the peers in {folder}", file=sys.stderr)
        venv.create(folder, with_pip=True)
    subprocess.run([python, "-m", "pip", "install", "--quiet", *PEERS], check=True, stdout=sys.stderr)
    return python


def hire(entrant: Entrant, peers: Path, stack: ExitStack) -> dict[str, Worker]:
    python, module = (peers, "speed_peers") if entrant.peer else (Path(sys.executable), "speed_ours")
    return {
        note: stack.enter_context(start(python, f"benchmarks.{module}", job, CORES[: entrant.cores]))
        for note, job in entrant.jobs.items()
    }


def verdict(target: str, met: bool) -> str:
    return target if met else f"{target}: missed"


def race(row: Row, teams: Sequence[dict[str, Worker]], turns: int, seconds: float) -> list[str]:
    """The cells of one row."""
    rates: dict[Worker, list[float]] = {worker: [] for team in teams for worker in team.values()}
    for _ in range(turns):
        for worker, measured in rates.items():
            measured.append(worker.turn(seconds))
    median = {worker: statistics.median(measured) for worker, measured in rates.items()}
    cells, best = [], []
    for entrant, team in zip((row.ours, row.other), teams, strict=True):
        note, worker = max(team.items(), key=lambda member: median[member[1]])
        cells += [f"{entrant.label}, {note}" if note else entrant.label, f"{median[worker]:,.0f}/s"]
        best.append(worker)
    ratio = median[best[0]] / median[best[1]]
    cells += [f"{ratio:.2f}", verdict(f"{row.target:g}", ratio >= row.target) if row.target else ""]
    for pair in zip(*((w.observation_bytes, w.actions, w.peak_megabytes) for w in best), strict=True):
        cells.append(" / ".join(f"{number:,}" for number in pair if number is not None))
    return [*cells, best[0].signature or ""]


def compare(rows: list[Row], peers: Path, turns: int, seconds: float) -> Iterator[list[str]]:
    # Rows that share a peer share its workers, which take long to compile.
    order = [row.other for row in rows]
    for other, group in groupby(sorted(rows, key=lambda row: order.index(row.other)), lambda row: row.other):
        with ExitStack() as for_group:
            theirs = hire(other, peers, for_group)
            for row in group:
                with ExitStack() as for_row:
                    yield race(row, (hire(row.ours, peers, for_row), theirs), turns, seconds)


def long_run(run: LongRun) -> list[str]:
    """Peak memory and pace over the first tenth of a long run, and over the rest."""
    with ExitStack() as stack:
        [worker] = hire(run.entrant, Path(), stack).values()
        peaks, figures = [], []
        for length in (run.length // 10, run.length):
            rates = [worker.turn(0.1)]
            while worker.decisions < length:
                rates.append(worker.turn(0.1))
            peaks.append(worker.peak_megabytes)
            figures.append(f"{worker.peak_megabytes} MB, {statistics.median(rates):,.0f}/s")
    early, late = peaks
    target = verdict(f"{run.most} MB", late < run.most) if run.most else verdict("flat", late <= 1.02 * early)
    label = f"{run.entrant.label}, after {run.length:,} {run.unit}"
    return [label, figures[1], "after a tenth of them", figures[0], f"{late / early:.2f}", target]


def seconds_to_run(launch: Start) -> float:
    with tempfile.TemporaryDirectory() as empty:
        environment = os.environ | ({"HEXWAR_CACHE": empty} if launch.cold else {})
        began = time.perf_counter()
        subprocess.run([sys.executable, *launch.arguments], env=environment, check=True, capture_output=True)
        return time.perf_counter() - began


def start_up(launch: Start, turns: int) -> list[str]:
    times = [seconds_to_run(launch) for _ in range(1 if launch.cold else 1 + turns)]
    seconds = statistics.median(times[-turns:])  # a first, warming run is left out
    return [
        launch.label,
        f"{seconds:.2f} s",
        "",
        "",
        "",
        verdict(f"{launch.most:g} s", seconds <= launch.most),
    ]


def print_row(cells: Sequence[str]) -> None:
    print(f"| {' | '.join([*cells, *[''] * (len(COLUMNS) - len(cells))])} |", flush=True)


def main(
    only: Annotated[
        list[str] | None,
        typer.Option(help="Rows whose key holds this, such as vector/ or skirmish. Repeatable."),
    ] = None,
    peers: Annotated[Path, typer.Option(help="The peers' virtual environment.")] = Path(".venv-peers"),
    turns: Annotated[int, typer.Option(min=5)] = 5,
    seconds: Annotated[float, typer.Option(min=0.01, help="The length of a turn.")] = 0.5,
    seed: Annotated[int | None, typer.Option(help="Draws the fresh scenarios; a new one by default.")] = None,
) -> None:
    """Time HexWar beside its peers. Paired figures are HexWar's, then the other's."""
    rows = list(all_rows(random.randrange(10_000) if seed is None else seed))
    keys = list(dict.fromkeys([*(row.key for row in rows), *LONG_RUNS, *STARTS]))
    for word in only or ():
        if not any(word in key for key in keys):
            raise typer.BadParameter(f"no row has {word!r} in its key; the keys are {', '.join(keys)}")
    chosen = [key for key in keys if any(word in key for word in only or [""])]
    rows = [row for row in rows if row.key in chosen and row.ours.cores <= len(CORES)]
    python = peer_python(peers) if any(row.other.peer for row in rows) else peers
    Battle("any-mech"), Battle("any-galactic")  # so that no worker's peak memory is that of compiling
    for cells in chain(
        [COLUMNS, ["---"] * len(COLUMNS)],
        compare(rows, python, turns, seconds),
        (long_run(run) for key, run in LONG_RUNS.items() if key in chosen),
        (start_up(launch, turns) for key, launch in STARTS.items() if key in chosen),
    ):
        print_row(cells)


if __name__ == "__main__":
    typer.run(main)
