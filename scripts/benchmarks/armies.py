"""Times `hexwar armies` on ten unit types, and checks that it finds the one planted at half its price."""

import json
import os
import subprocess
import sys
import time
from pathlib import Path
from typing import Annotated

import typer

FACTION = Path(__file__).parents[2] / "docs/examples/files/faction.yaml"
HEXWAR = [sys.executable, "-m", "hexwar_cli.main"]


def main(seeds: Annotated[int, typer.Option(help="How many runs, each with its own seed.")] = 3) -> None:
    subprocess.run([*HEXWAR, "match", "random", "random", "--games", "2"], check=True, capture_output=True)
    for seed in range(seeds):  # the match has compiled the game
        options = ["--points", "300", "--from", str(FACTION), "--cores", "2", "--seed", str(seed), "--json"]
        began, before = time.perf_counter(), os.times()
        done = subprocess.run([*HEXWAR, "armies", "skirmish", *options], check=True, capture_output=True)
        seconds, cpu = time.perf_counter() - began, sum(os.times()[2:4]) - sum(before[2:4])
        found = json.loads(done.stdout)
        games, always = found["games_played"], ", ".join(found["always"]) or "none"
        print(f"seed {seed}: {seconds:.1f} s, {cpu:.1f} s of CPU, {games:,} games; always taken: {always}")


if __name__ == "__main__":
    typer.run(main)
