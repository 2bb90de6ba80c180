"""Measures whether the chance of winning that a server shows comes true, as in docs/serving.md."""

from typing import Annotated

import numpy as np
import typer

from benchmarks.parts import by_tenths
from hexwar_agents import load_agent
from hexwar_agents.arena.reports.markdown import markdown
from hexwar_agents.serving.outlook import outlook_of
from hexwar_env import Battle

SCENARIOS = ("duel", "skirmish", "patrol")
POSITIONS = 3  # of each game, picked at random
SECONDS = 60


def forecasts(player: str, scenario: str, games: int, seed: int) -> list[tuple[float, float]]:
    """Each side's chance in some positions, and what it went on to score, with `player` in both seats."""
    agent, rng, found = load_agent(player), np.random.default_rng(seed), list[tuple[float, float]]()
    for game in range(seed, seed + games):
        battle, positions = Battle(scenario, game), list[Battle]()
        while not battle.over:
            positions.append(battle.clone(len(positions)))
            battle.apply(agent.act(positions[-1]))
        first = 0.5 if battle.winner is None else 1.0 - battle.winner
        for number in rng.integers(len(positions), size=POSITIONS).tolist():
            if outlook := outlook_of(positions[number], game, SECONDS):
                found += zip(outlook.chances, (first, 1 - first), strict=True)
    return found


def main(
    player: Annotated[str, typer.Option(help="Who plays both sides of the real games.")] = "tactician",
    scenario: Annotated[list[str] | None, typer.Option(help="Repeatable.")] = None,
    games: Annotated[int, typer.Option(min=1, help="In each scenario.")] = 200,
    seed: int = 0,
) -> None:
    """Print, by tenths, the chance shown and the score that followed, as Markdown."""
    pairs = [pair for name in scenario or SCENARIOS for pair in forecasts(player, name, games, seed)]
    headings, *rows = by_tenths(*np.array(pairs).T)
    print(markdown(list(map(str, headings)), rows))


if __name__ == "__main__":
    typer.run(main)
