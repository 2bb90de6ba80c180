"""Measures exports, and checks them at length, for the last section of docs/shipping.md."""

import gzip
import itertools
import json
import os
import resource
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

import typer

from benchmarks import export_speed
from benchmarks.export_calls import Library, opening, write_script
from benchmarks.export_fuzz import Fuzz
from benchmarks.export_hosts import HOSTS, VALGRIND
from benchmarks.export_parity import Step, compare, retell
from hexwar_agents import export_game, load_agent
from hexwar_env import Battle, Scenario, load_scenario
from hexwar_env.agent import as_agent
from hexwar_env.files.shipped import CONFIGS

app = typer.Typer(help=__doc__)
SCRATCH = tempfile.TemporaryDirectory(prefix="hexwar-")
Games = Annotated[list[str], typer.Option("--game")]
GAMES = ["mech", "galactic"]
SMALL = 10  # units
MAIN_SCENARIOS = {"mech": "skirmish", "galactic": "assault"}


def new_folder() -> Path:
    return Path(tempfile.mkdtemp(dir=SCRATCH.name))


def exported(bots: list[str], scenarios: list[Scenario], target: str) -> Path:
    export_game(bots, scenarios, folder := new_folder(), target)
    return folder


def scenarios_of(game: str, draws: int) -> tuple[list[Scenario], list[Scenario]]:
    """The shipped ones, and some drawn."""
    shipped = [load_scenario(path.stem) for path in sorted(CONFIGS.glob("scenarios/*.yaml"))]
    drawn = [load_scenario(f"any-{game}#{seed}") for seed in range(draws)]
    return [scenario for scenario in shipped if scenario.ruleset == game], drawn


def in_turn(scenarios: list[Scenario]) -> Iterator[Scenario]:
    """All of them, and then over and over: one with n times SMALL units, once in n² rounds."""
    sizes = [len(Battle(scenario, 0).stage.units) for scenario in scenarios]
    for count in itertools.count():
        for scenario, size in zip(scenarios, sizes, strict=True):
            if count % max(1, size * size // SMALL**2) == 0:
                yield scenario


def run_export(bot: str, scenario: str, target: str, **environment: str) -> tuple[Path, str]:
    """Through the command. Returns its folder, and how long it took."""
    out, began, before = new_folder(), time.monotonic(), sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    options = [f"--bot={each}" for each in bot.split()] + [f"--scenario={scenario}", f"--target={target}"]
    command = [sys.executable, "-m", "hexwar_cli.main", "export", *options, f"--out={out}"]
    subprocess.run(command, env=os.environ | environment, check=True, capture_output=True)
    used = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before
    return out, f"{time.monotonic() - began:.1f} s ({used:.1f} s of the processor)"


@app.command()
def speed(games: Games = GAMES, turns: int = 3) -> None:
    """Size, loading, speed, and the time of a later export."""
    for game in games:
        scenario, bots = load_scenario(MAIN_SCENARIOS[game]), {"tactician": 60, "veteran": 40, "champion": 1}
        linux, web = (exported(list(bots), [scenario], target) for target in ("linux", "web"))
        small, taken = run_export("veteran champion", scenario.name, "web")
        size = sum(len(gzip.compress(path.read_bytes())) for path in small.iterdir())
        print(f"{scenario.name}: exported again in {taken}; {size / 1000:.0f} KB gzipped")
        milliseconds, megabytes = export_speed.in_chromium(small, scenario.name, turns + 2)
        print(f"  Chromium: first decision after {milliseconds:.0f} ms; {megabytes:.0f} MB", flush=True)
        for bot, count in bots.items():
            battles = [export_speed.played(scenario, seed, bot) for seed in range(count)]
            times = export_speed.microseconds(battles, linux, web, turns)
            cells = (f"{name} {each:,.1f} µs ({times['python'] / each:.2f})" for name, each in times.items())
            print(f"  {bot}: {', '.join(cells)}", flush=True)


@app.command()
def first(target: str = "web", game: str = "mech") -> None:
    """The time of a first export, with an empty cache."""
    print(run_export("veteran champion", MAIN_SCENARIOS[game], target, HEXWAR_CACHE=str(new_folder()))[1])


@app.command()
def parity(
    games: Games = GAMES,
    hosts: Annotated[list[str], typer.Option("--host")] = list(HOSTS),  # noqa: B006
    battles: int = 1000,
    draws: int = 100,
    share: Annotated[float, typer.Option(help="Of decisions, at which bots are asked.")] = 0.04,
) -> None:
    """Python's battles on every host, half on shipped scenarios and half on drawn ones."""
    agents, failed = {name: as_agent(load_agent(name)) for name in ("tactician", "veteran")}, False
    for game in games:
        halves, steps, folders = scenarios_of(game, draws), list[Step](), dict[str, Path]()
        turns = list(map(in_turn, halves))
        for seed in range(battles):
            steps += retell(next(turns[seed % 2]), seed, agents, share)
        for target in {HOSTS[name].target for name in hosts}:
            folders[target] = exported(list(agents), [*halves[0], *halves[1]], target)
        steps.insert(0, Step(opening(next(iter(folders.values())))))  # every target has the same data
        write_script(script := new_folder() / "script", (step.call for step in steps))
        for name in hosts:
            tally = compare(steps, HOSTS[name].replay(folders[HOSTS[name].target], script))
            if name == hosts[0]:
                print(f"{game}: {dict(tally.made)}")
            print(f"  {name}: unequal {dict(tally.unequal)}, widest gaps {tally.widest_gap}", flush=True)
            failed |= bool(tally.unequal.keys() - {"veteran"})
    raise typer.Exit(failed)


@app.command()
def fuzz(games: Games = GAMES, turns: int = 20_000, seed: int = 1, valgrind: bool = False) -> None:
    """Spoilt calls. With NUMBA_BOUNDSCHECK=1, an index out of bounds gives the code `internal`."""
    bots, failed = ["random", "tactician", "easy", "search:tactician"], False
    for game in games:
        shipped, drawn = scenarios_of(game, 12)
        scenarios = [scenario for scenario in shipped + drawn if len(json.dumps(scenario.to_dict())) < 20_000]
        folder = exported([*bots, "veteran", "champion"], scenarios, "linux")
        (library := Library(folder / "x86_64/libhexwar.so")).make(opening(folder))
        names = [scenario.name for scenario in scenarios]
        made = Fuzz(library, names, [*bots, "veteran", "champion"], seed).run(turns)
        codes = [reply.code for _, reply in made]
        print(
            f"{game}: {len(made):,} calls",
            {code: codes.count(code) for code in sorted(set(codes))},
            flush=True,
        )
        failed |= "internal" in codes
        if valgrind:
            write_script(folder / "script", [opening(folder), *(call for call, _ in made)])
            same = [reply.code for reply in VALGRIND.replay(folder, folder / "script")[1:]] == codes
            print(f"  valgrind: no error, and {'the same' if same else 'other'} codes", flush=True)
    raise typer.Exit(failed)


@app.command()
def memory(games: Games = GAMES, battles: int = 100_000) -> None:
    """Resident megabytes after each tenth of the battles: two rounds each, of two sizes in turn."""
    for game in games:
        shipped = sorted(scenarios_of(game, 0)[0], key=lambda scenario: len(json.dumps(scenario.to_dict())))
        scenarios = [scenario.vary({"rounds": 2}) for scenario in shipped[:2]]
        linux, web = (exported(["tactician"], scenarios, target) for target in ("linux", "web"))
        some = [export_speed.played(scenarios[seed % 2], seed, "tactician") for seed in range(100)]
        some = [each._replace(bot=each.bot if each.seed < 10 else None) for each in some]
        for name, command in export_speed.players_of(some, linux, web).items():
            sizes = export_speed.megabytes_by_tenth(command, battles // len(some))
            print(f"{game}, {name}: {' '.join(f'{size:.1f}' for size in sizes)}", flush=True)


if __name__ == "__main__":
    app()
