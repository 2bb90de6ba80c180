"""Times HexWar beside its peers and release 0.1. Linux only, as it pins processes to cores.

The two sides of a row take turns on one core, and each figure is the median of its turns.
Only the ratios carry over to another machine. speed_page.py puts the results into docs/speed.md.
"""

import json
import os
import platform
import random
import re
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Annotated, Any

import typer

from benchmarks.speed_rows import STARTS, WORKS, Row, Start, all_rows
from benchmarks.speed_sides import CORES, WITHOUT_AVX512, Sides, WorkerError
from hexwar_env.files.writing import write_atomically

FORMAT = 1
Result = dict[str, Any]


def race(row: Row, sides: Sides, turns: int, seconds: float) -> Result:
    entrants = {"ours": row.ours, "other": row.other}
    workers = {who: sides.worker(entrant.side, entrant.cores) for who, entrant in entrants.items()}
    jobs = {(who, note): json.dumps(job) for who in entrants for note, job in entrants[who].jobs.items()}
    try:
        timed = {
            (who, note): {"note": note, "turns": [], **workers[who].call("build", job)}
            for (who, note), job in jobs.items()
        }
        for _ in range(turns):
            for (who, note), job in jobs.items():
                timed[who, note]["turns"].append(round(workers[who].call("turn", job, seconds), 2))
    finally:
        sides.drop_workloads()
    for figures in timed.values():
        figures["rate"] = statistics.median(figures["turns"])
    ours, other = (
        max((timed[who, note] for note in entrants[who].jobs), key=lambda figures: figures["rate"])
        for who in entrants
    )
    ratio = ours["rate"] / other["rate"]
    return {"label": row.label, "ratio": round(ratio, 3), "target": row.target, "ours": ours, "other": other}


def seconds_to_run(launch: Start) -> float:
    with tempfile.TemporaryDirectory() as empty:
        environment = os.environ | ({"HEXWAR_CACHE": empty} if launch.cold else {})
        command = ["taskset", "--cpu-list", str(CORES[0]), sys.executable, *launch.arguments]
        began = time.perf_counter()
        subprocess.run(command, env=environment, check=True, capture_output=True)
        return time.perf_counter() - began


def start_up(launch: Start, turns: int) -> Result:
    times = [seconds_to_run(launch) for _ in range(1 if launch.cold else 1 + turns)]
    seconds = statistics.median(times[-turns:])  # a first, warming run is left out
    return {"label": launch.label, "seconds": round(seconds, 2), "target": launch.most}


def is_met(result: Result) -> bool:
    if "seconds" in result:
        return bool(result["seconds"] <= result["target"])
    return bool(result["ratio"] >= (result["target"] or 0))


def line(key: str, result: Result) -> str:
    target = f"{result['target']:g}{'' if is_met(result) else ' missed'}" if result["target"] else ""
    if "seconds" in result:
        return f"{key:<30} {result['seconds']:>9.2f} s {'':>17}  {target}"
    ours, other = result["ours"], result["other"]
    figures = f"{ours['rate']:>11,.0f} {other['rate']:>11,.0f} {result['ratio']:>5.2f}"
    return f"{key:<30} {figures}  {target:<10} {ours['signature'] or '':<9} {ours['note']}"


def machine() -> str:
    names = re.findall(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text()) or [platform.machine()]
    return f"{len(CORES)} cores of {names[0]}, with Python {platform.python_version()}"


def chosen_keys(keys: list[str], only: list[str], skip: list[str]) -> list[str]:
    for word in [*only, *skip]:
        if not any(word in key for key in keys):
            raise typer.BadParameter(f"no row has {word!r} in its key; the keys are {', '.join(keys)}")
    wanted = [key for key in keys if any(word in key for word in only or [""])]
    return [key for key in wanted if not any(word in key for word in skip)]


def main(
    only: Annotated[
        list[str] | None, typer.Option(help="Rows whose key holds this, such as match/ or duel. Repeatable.")
    ] = None,
    skip: Annotated[list[str] | None, typer.Option(help="Rows to leave out, named likewise.")] = None,
    out: Annotated[Path, typer.Option(help="The results, as JSON.")] = Path("results/speed.json"),
    peers: Annotated[Path, typer.Option(help="The peers' virtual environment.")] = Path(".venv-peers"),
    release: Annotated[Path, typer.Option(help="Release 0.1's virtual environment.")] = Path(".venv-release"),
    turns: Annotated[int, typer.Option(min=1, help="Five or more for figures to publish.")] = 5,
    seconds: Annotated[float, typer.Option(min=0.001, help="The length of a usual turn.")] = 0.1,
    seed: Annotated[int | None, typer.Option(help="Draws the fresh scenarios; a new one by default.")] = None,
    avx512: Annotated[bool, typer.Option(help="Whether any side may use AVX-512.")] = True,
) -> None:
    """Time HexWar beside its peers and release 0.1. Each row is printed and saved as it is measured."""
    seed = random.randrange(10_000) if seed is None else seed
    rows = {row.key: row for row in all_rows(seed) if row.ours.cores <= len(CORES)}
    keys = chosen_keys([*rows, *STARTS], only or [], skip or [])
    os.environ |= {} if avx512 else WITHOUT_AVX512
    results, failed = dict[str, Result](), False
    run = {"format": FORMAT, "machine": machine(), "avx512": avx512, "seed": seed, "turns": turns}
    print(f"{f'Row (seed {seed})':<30} {'HexWar /s':>11} {'Beside /s':>11} Ratio  {'Target':<10} Signature")
    with Sides(release, peers) as sides:
        for key in keys:
            try:
                if key in STARTS:
                    results[key] = start_up(STARTS[key], turns)
                else:
                    results[key] = race(rows[key], sides, turns, seconds * WORKS[rows[key].work].turn)
            except WorkerError as error:
                print(f"{key} failed: {error}", file=sys.stderr)
                failed = True
                continue
            print(line(key, results[key]), flush=True)
            write_atomically(out, json.dumps(run | {"rows": results}, indent=1) + "\n")
    if failed:
        raise typer.Exit(1)


if __name__ == "__main__":
    typer.run(main)
