"""How the shipped bots play under fog. Prints Markdown. Intervals are at 95%."""

from dataclasses import replace
from typing import Annotated

import typer

from benchmarks.parts import YARDSTICK, Table, print_parts, require_known
from benchmarks.strength import Effort, dull
from hexwar_agents import match
from hexwar_env.family import load_scenario_or_family
from hexwar_env.tactics.tactic_file import TacticFile, load_tactic_file

FOGGY = ("fog-mech", "fog-galactic", "ambush", "trap")
QUICK_GAMES, SEARCH_GAMES = 4000, 400


def without_fog_terms(ruleset: str) -> TacticFile:
    return replace(load_tactic_file(YARDSTICK, ruleset).trimmed(mission=True, fog=False), name="plain")


def scouting(effort: Effort) -> Table:
    """The tactician's score against `random`, and against itself without its terms for fog."""
    yield "Scenario", "Games", "`random`", "Without those terms"
    for scenario in map(load_scenario_or_family, effort.chosen):
        games = effort.games or QUICK_GAMES
        others = "random", without_fog_terms(scenario.ruleset)
        results = (match(YARDSTICK, other, scenario, games, effort.seed) for other in others)
        yield scenario.name, games, *(result.interval for result in results)


def guessing(effort: Effort) -> Table:
    """The score of `hard` against the tactician."""
    yield "Scenario", "Games", "Score"
    for name in effort.chosen:
        result = match("hard", YARDSTICK, name, effort.games or SEARCH_GAMES, effort.seed)
        yield name, result.games, result.interval


PARTS = {part.__name__: part for part in (scouting, dull, guessing)}


def main(
    only: Annotated[list[str] | None, typer.Option(help=f"One of {', '.join(PARTS)}. Repeatable.")] = None,
    scenario: Annotated[list[str] | None, typer.Option(help="In place of the usual. Repeatable.")] = None,
    games: Annotated[int | None, typer.Option(min=2, help="For each figure.")] = None,
    seed: int = 0,
) -> None:
    require_known(only or (), PARTS)
    print_parts(only or PARTS, PARTS, Effort(games, tuple(scenario or FOGGY), 0, seed))


if __name__ == "__main__":
    typer.run(main)
