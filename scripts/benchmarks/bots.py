"""Measures the shipped bots' card of results, as in docs/bots.md.

Prints Markdown. Each score is over pairs of games with the seats swapped, with its 95% interval.
"""

import time
from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import Annotated, NamedTuple

import numpy as np
import typer

from benchmarks.parts import OTHERS, YARDSTICK, Table, everywhere, print_parts, require_known
from hexwar_agents import Search, load_agent, match
from hexwar_agents.agents.shipped import SHIPPED
from hexwar_env import Battle, Scenario
from hexwar_env.family import load_scenario_or_family
from hexwar_env.scenario import shipped_scenarios

LADDER = ("random", "easy", "normal", "hard")
USUAL = ("any-mech", "any-galactic")
LARGE = 40  # units; such scenarios get a tenth of the games
TIMED_DECISIONS = 200


class Effort(NamedTuple):
    games: int | None
    scenarios: Sequence[str]
    bots: Sequence[str]
    seed: int
    cores: int | None

    def games_in(self, scenario: str, usual: int) -> int:
        loaded = load_scenario_or_family(scenario)
        return self.games or usual // (
            10 if isinstance(loaded, Scenario) and len(loaded.roster) > LARGE else 1
        )

    def score(self, bot: str, opponent: str, scenario: str, usual: int) -> str:
        games = self.games_in(scenario, usual)
        result = match(bot, opponent, scenario, games, self.seed, cores=self.cores)
        typer.echo(f"{scenario}: {result}", err=True)
        return f"{result.interval}"

    def against_yardstick(self, bots: Sequence[str], scenarios: Sequence[str], usual: int) -> Table:
        yield "Scenario", "Games", *(self.bots or bots)
        for scenario in self.scenarios or scenarios:
            scores = (self.score(bot, YARDSTICK, scenario, usual) for bot in self.bots or bots)
            yield load_scenario_or_family(scenario).name, self.games_in(scenario, usual), *scores


def card(effort: Effort) -> Table:
    """The bots that do not search, against the tactician."""
    return effort.against_yardstick(["easy", "normal", "veteran"], everywhere(), 2000)


def tactics(effort: Effort) -> Table:
    """The veteran against the other tactics."""
    yield "Bot", "Scenario", *OTHERS
    for bot in effort.bots or ["veteran"]:
        for scenario in effort.scenarios or everywhere():
            yield bot, scenario, *(effort.score(bot, other, scenario, 2000) for other in OTHERS)


def search(effort: Effort) -> Table:
    """The bots that search, against the tactician."""
    return effort.against_yardstick(["search", "champion"], USUAL, 400)


def ladder(effort: Effort) -> Table:
    """Each level against the one below."""
    scenarios = effort.scenarios or USUAL
    yield "Bot", "Against", *scenarios
    for weaker, stronger in pairwise(effort.bots or LADDER):
        usual = 100 if isinstance(load_agent(stronger), Search) else 1000
        yield stronger, weaker, *(effort.score(stronger, weaker, scenario, usual) for scenario in scenarios)


def times(effort: Effort) -> Table:
    """Milliseconds of CPU for `act(battle)`, mean and (longest), over decisions of the tactician's games."""
    bots = effort.bots or [*SHIPPED, "search"]
    yield "Scenario", *bots
    for scenario in effort.scenarios or shipped_scenarios():
        positions = _positions(scenario, effort.games_in(scenario, TIMED_DECISIONS), effort.seed)
        yield scenario, *(_time(bot, positions) for bot in bots)


def _positions(scenario: str, count: int, seed: int) -> list[Battle]:
    tactic, positions = load_agent(YARDSTICK), list[Battle]()
    for game in range(2):
        battle = Battle(scenario, seed + game)
        while not battle.over:
            positions.append(battle.clone(len(positions)))
            battle.apply(tactic.act(battle))
    return positions[:: max(1, len(positions) // count)]


def _time(bot: str, positions: list[Battle]) -> str:
    agent = load_agent(bot)
    agent.act(positions[0])  # loads what it needs
    clock = [time.process_time()]
    for position in positions:
        agent.act(position)
        clock.append(time.process_time())
    taken = 1000 * np.diff(clock)
    return f"{taken.mean():.1f} ({taken.max():.1f})"


PARTS: dict[str, Callable[[Effort], Table]] = {
    part.__name__: part for part in (card, tactics, search, ladder, times)
}


def main(
    only: Annotated[list[str] | None, typer.Option(help=f"One of {', '.join(PARTS)}. Repeatable.")] = None,
    scenario: Annotated[
        list[str] | None, typer.Option(help="In place of each part's own. Repeatable.")
    ] = None,
    bot: Annotated[list[str] | None, typer.Option(help="In place of each part's own. Repeatable.")] = None,
    games: Annotated[int | None, typer.Option(min=2, help="In place of each part's own number.")] = None,
    seed: int = 0,
    cores: int | None = None,
) -> None:
    """Print the shipped bots' scores and thinking times, as Markdown."""
    require_known(only or (), PARTS)
    effort = Effort(games, scenario or (), bot or (), seed, cores)
    print_parts(only or PARTS, PARTS, effort)


if __name__ == "__main__":
    typer.run(main)
