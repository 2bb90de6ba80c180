"""Measures the shipped bots' card of results, as in docs/bots.md.

Prints Markdown. Each score is over pairs of games with the seats swapped, with its 95% interval.
"""

import time
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import Annotated, NamedTuple

import numpy as np
import typer
from numpy.typing import NDArray

from benchmarks.parts import OTHERS, YARDSTICK, Table, by_tenths, everywhere, print_parts, require_known
from hexwar_agents import Search, load_agent, match
from hexwar_agents.agents.shipped import SHIPPED
from hexwar_env import Action, Battle, Family, Scenario, load_family
from hexwar_env.agent import AgentSource, as_agent
from hexwar_env.core.actions import Deployment
from hexwar_env.core.game import DRAW
from hexwar_env.family import load_scenario_or_family, shipped_families
from hexwar_env.runtime.batch import Batch
from hexwar_env.runtime.tables import tables_for
from hexwar_env.scenario import shipped_scenarios

USUAL = ("any-mech", "any-galactic")
LARGE = 40  # units; such scenarios get a tenth of the games
TIMED_DECISIONS = 200
GAMES = ("mech", "galactic")
BRIEF_SEARCH = 24  # simulations
FORECASTS = 0.02  # of the decisions of a game


class Effort(NamedTuple):
    games: int | None
    scenarios: Sequence[str]
    bots: Sequence[str]
    seed: int
    cores: int | None
    opponent: str = YARDSTICK

    def games_in(self, scenario: str | Family, usual: int) -> int:
        loaded = load_scenario_or_family(scenario)
        return self.games or usual // (
            10 if isinstance(loaded, Scenario) and len(loaded.roster) > LARGE else 1
        )

    def score(self, bot: AgentSource, opponent: str, scenario: str | Family, usual: int) -> str:
        games = self.games_in(scenario, usual)
        result = match(bot, opponent, scenario, games, self.seed, cores=self.cores)
        typer.echo(f"{scenario}: {result}", err=True)
        return f"{result.interval}"

    def against_yardstick(self, bots: Sequence[str], scenarios: Sequence[str], usual: int) -> Table:
        yield "Scenario", "Games", *(self.bots or bots)
        for scenario in self.scenarios or scenarios:
            scores = (self.score(bot, self.opponent, scenario, usual) for bot in self.bots or bots)
            yield load_scenario_or_family(scenario).name, self.games_in(scenario, usual), *scores


def card(effort: Effort) -> Table:
    """The bots that do not search, against the tactician or `--opponent`."""
    scenarios = [*shipped_families(), *shipped_scenarios()]
    return effort.against_yardstick(["easy", "normal", "veteran"], scenarios, 2000)


def tactics(effort: Effort) -> Table:
    """The veteran against the other tactics."""
    yield "Bot", "Scenario", *OTHERS
    for bot in effort.bots or ["veteran"]:
        for scenario in effort.scenarios or everywhere():
            yield bot, scenario, *(effort.score(bot, other, scenario, 2000) for other in OTHERS)


def search(effort: Effort) -> Table:
    """The bots that search, against the tactician or `--opponent`."""
    return effort.against_yardstick(["search", "champion"], USUAL, 400)


def kinds(effort: Effort) -> Table:
    """The veteran against the tactician, on each kind of map and mission alone."""
    [bot] = effort.bots or ["veteran"]
    yield "Kind", *GAMES
    for stem, key in (("any", "maps"), ("missions", "missions")):
        families = [load_family(f"{stem}-{game}") for game in GAMES]
        for kind in (kind for kind, weight in families[0].to_dict()[key].items() if weight):
            narrowed = (family.vary({key: {kind: 1}}) for family in families)
            yield kind, *(effort.score(bot, effort.opponent, family, 2000) for family in narrowed)


def critic(effort: Effort) -> Table:
    """The veteran's chance of winning by its critic, and what it went on to score against itself."""
    [bot] = effort.bots or ["veteran"]
    scenarios = effort.scenarios or USUAL
    found = [_forecasts(bot, name, effort.games_in(name, 2000), effort.seed) for name in scenarios]
    return by_tenths(*np.hstack(found))


def _forecasts(bot: str, scenario: str, games: int, seed: int) -> NDArray[np.float64]:
    """(2, positions): the chance of the side that decides, and its points in the end."""
    batch, rng, noted = Batch(tables_for(scenario), games), np.random.default_rng(seed), []
    policy = as_agent(load_agent(bot)).policy(batch.tables.ruleset.name)
    assert policy is not None
    batch.start(rng.integers(1 << 62, size=games))
    while len(playing := np.flatnonzero(~batch.over)):
        advice = batch.advise(replace(policy, values=True), playing)
        picked = rng.random(len(playing)) < FORECASTS
        noted.append(np.stack([playing, batch.sides[playing], (advice.values + 1) / 2])[:, picked])
        batch.step(advice.actions, playing)
    battles, sides, chances = np.hstack(noted)
    winners = batch.winners[battles.astype(int)]
    return np.stack([chances, np.where(winners == DRAW, 0.5, winners == sides)])


class _SearchingOnly:
    """Searches at one kind of decision, and leaves the others to its base."""

    def __init__(self, base: str, kind: str) -> None:
        self.name, self.kind = f"{kind} searched", kind
        self.base, self.search = load_agent(base), Search(base, BRIEF_SEARCH)

    def act(self, battle: Battle) -> Action:
        assert battle.decision
        return (self.search if battle.decision.kind == self.kind else self.base).act(battle)


def blind_spots(effort: Effort) -> Table:
    """The veteran against the tactician, with a brief search at one kind of decision."""
    [bot] = effort.bots or ["veteran"]
    yield "Scenario", "Searched", "Score"
    for scenario in effort.scenarios or USUAL:
        yield scenario, "none", effort.score(bot, effort.opponent, scenario, 400)
        for kind in tables_for(scenario).ruleset.heads:
            if kind != Deployment.kind:
                yield scenario, kind, effort.score(_SearchingOnly(bot, kind), effort.opponent, scenario, 400)


def ladder(effort: Effort) -> Table:
    """Each level against the one below."""
    scenarios = effort.scenarios or USUAL
    yield "Bot", "Against", *scenarios
    for weaker, stronger in pairwise(effort.bots or list(SHIPPED)):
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
    part.__name__: part for part in (card, kinds, tactics, critic, search, blind_spots, ladder, times)
}


def main(
    only: Annotated[list[str] | None, typer.Option(help=f"One of {', '.join(PARTS)}. Repeatable.")] = None,
    scenario: Annotated[
        list[str] | None, typer.Option(help="In place of each part's own. Repeatable.")
    ] = None,
    bot: Annotated[list[str] | None, typer.Option(help="In place of each part's own. Repeatable.")] = None,
    games: Annotated[int | None, typer.Option(min=2, help="In place of each part's own number.")] = None,
    opponent: Annotated[str, typer.Option(help="In card, kinds, search and blind_spots.")] = YARDSTICK,
    seed: int = 0,
    cores: int | None = None,
) -> None:
    """Print the shipped bots' scores and thinking times, as Markdown."""
    require_known(only or (), PARTS)
    effort = Effort(games, scenario or (), bot or (), seed, cores, opponent)
    print_parts(only or PARTS, PARTS, effort)


if __name__ == "__main__":
    typer.run(main)
