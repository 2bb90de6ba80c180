"""Times HexWar beside its peers, and prints Markdown tables. Linux only, as it pins processes to cores.

The two sides of a row take turns on one core, and each figure is the median of its turns.
Only the ratios carry over to another machine.
"""

import os
import statistics
import subprocess
import sys
import tempfile
import time
import venv
from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from itertools import groupby
from pathlib import Path
from typing import Annotated

import typer

from benchmarks.speed_rows import Entrant, Row, all_rows
from benchmarks.speed_turns import Worker, start

PEERS = ("jaxmarl==0.2.0", "jax==0.10.2", "catanatron==3.2.1", "pettingzoo==1.28.0", "pygame-ce")
CORES = sorted(os.sched_getaffinity(0), reverse=True)
COLUMNS = (
    "HexWar",
    "A second",
    "Beside",
    "A second",
    "Ratio",
    "Bytes an observation",
    "Actions a decision",
    "Peak MB",
    "Signature",
)
FIRST_STEP = "import gymnasium, hexwar_env; e = gymnasium.make('HexWar/{}-v0'); e.reset(seed=0); e.step(0)"
HEXWAR = ("-m", "hexwar_cli.main")
STARTS = {  # by key: what is timed, Python's arguments, and whether the cache starts empty
    "start/cold/mech": ("first step of `skirmish`, compiling", ("-c", FIRST_STEP.format("skirmish")), True),
    "start/cold/galactic": ("first step of `patrol`, compiling", ("-c", FIRST_STEP.format("patrol")), True),
    "start/warm/mech": ("first step of `skirmish`", ("-c", FIRST_STEP.format("skirmish")), False),
    "start/warm/galactic": ("first step of `patrol`", ("-c", FIRST_STEP.format("patrol")), False),
    "start/help": ("`hexwar --help`", (*HEXWAR, "--help"), False),
    "start/match": (
        "`hexwar match`, 100 games",
        (*HEXWAR, "match", "tactician", "rusher", "--games", "100"),
        False,
    ),
}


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
        cells += [f"{entrant.label}, {note}" if note else entrant.label, f"{median[worker]:,.0f}"]
        best.append(worker)
    cells.append(f"{median[best[0]] / median[best[1]]:.2f}")
    for pair in zip(*((w.observation_bytes, w.actions, w.peak_megabytes) for w in best), strict=True):
        cells.append(" / ".join("–" if number is None else f"{number:,}" for number in pair))
    return [*cells, best[0].signature or "–"]


def compare(rows: list[Row], peers: Path, turns: int, seconds: float) -> Iterator[list[str]]:
    # Rows that share a peer share its workers, which take long to compile.
    order = [row.other for row in rows]
    for other, group in groupby(sorted(rows, key=lambda row: order.index(row.other)), lambda row: row.other):
        with ExitStack() as for_group:
            theirs = hire(other, peers, for_group)
            for row in group:
                with ExitStack() as for_row:
                    yield race(row, (hire(row.ours, peers, for_row), theirs), turns, seconds)


def seconds_to_run(arguments: Sequence[str], cold: bool) -> float:
    with tempfile.TemporaryDirectory() as empty:
        environment = os.environ | ({"HEXWAR_CACHE": empty} if cold else {})
        began = time.perf_counter()
        subprocess.run([sys.executable, *arguments], env=environment, check=True, capture_output=True)
        return time.perf_counter() - began


def start_ups(keys: list[str], turns: int) -> Iterator[list[str]]:
    for label, arguments, cold in (STARTS[key] for key in keys):
        times = [seconds_to_run(arguments, cold) for _ in range(1 if cold else 1 + turns)]
        yield [label, f"{statistics.median(times[-turns:]):.2f}"]  # a first, warming run is left out


def print_table(columns: Sequence[str], rows: Iterator[list[str]]) -> None:
    def line(cells: Sequence[str]) -> None:
        print(f"| {' | '.join(cells)} |", flush=True)

    line(columns)
    line(["---"] * len(columns))
    for cells in rows:
        line(cells)
    print()


def main(
    only: Annotated[
        list[str] | None,
        typer.Option(help="Rows whose key holds this, such as vector/ or skirmish. Repeatable."),
    ] = None,
    peers: Annotated[Path, typer.Option(help="The peers' virtual environment.")] = Path(".venv-peers"),
    turns: Annotated[int, typer.Option(min=5)] = 5,
    seconds: Annotated[float, typer.Option(min=0.01, help="The length of a turn.")] = 1.0,
    seed: Annotated[int, typer.Option(help="Draws the fresh scenarios.")] = 0,
) -> None:
    """Time HexWar beside its peers. Paired figures are HexWar's, then the other's."""
    rows = list(all_rows(seed))
    keys = list(dict.fromkeys([*(row.key for row in rows), *STARTS]))
    for word in only or ():
        if not any(word in key for key in keys):
            raise typer.BadParameter(f"no row has {word!r} in its key; the keys are {', '.join(keys)}")
    chosen = [key for key in keys if any(word in key for word in only or [""])]
    if rows := [row for row in rows if row.key in chosen and row.ours.cores <= len(CORES)]:
        python = peer_python(peers) if any(row.other.peer for row in rows) else peers
        print_table(COLUMNS, compare(rows, python, turns, seconds))
    if starts := [key for key in chosen if key in STARTS]:
        print_table(("From starting Python", "Seconds"), start_ups(starts, turns))


if __name__ == "__main__":
    typer.run(main)
