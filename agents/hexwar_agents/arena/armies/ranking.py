"""The strongest lists for a budget, and what fresh games show of them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from typing import Any, NamedTuple

from hexwar_agents.arena.armies.bouts import PAIRS, Bouts, Contest
from hexwar_agents.arena.armies.factions import load_faction
from hexwar_agents.arena.armies.searching import HEATS, SHORT_HEATS, Heats, Mix, Search, dealt
from hexwar_agents.arena.armies.shopping import Army, Shop
from hexwar_agents.arena.balance.fielding import Field
from hexwar_agents.arena.playing.jobs import MAX_GAMES
from hexwar_agents.arena.playing.players import Player, enter
from hexwar_agents.arena.playing.workers import start_workers
from hexwar_agents.arena.statistics.intervals import Estimate
from hexwar_agents.arena.statistics.records import provenance, warn_of
from hexwar_env.agent import AgentSource
from hexwar_env.arguments import as_list, whole
from hexwar_env.core.dice import derive_seed
from hexwar_env.core.limits import MAX_NUMBER, MAX_UNITS
from hexwar_env.family import Family, load_scenario_or_family
from hexwar_env.progress import Progress, silently
from hexwar_env.runtime.batch import checked_seed
from hexwar_env.runtime.stock import needs_of
from hexwar_env.runtime.tables import ScenarioOrFamily, ScenarioSource

GAMES, GENERATIONS, TOP, MOST_UNITS = 400, 8, 5, 32
HEXES_A_UNIT = 5  # of the map, for each unit of a list
MOST_GENERATIONS, MOST_SHOWN = 1000, 12
OTHER_BOTS = ("tactician", "rusher", "sniper")
CHALLENGES = 3  # the most times that a list which beats the finished mix is taken into it
OUT_OF_THE_RUNNING = 0.45  # a score against the mix


class Reply(NamedTuple):
    """The list that the search found to do best against another, or against the mix."""

    agent: str  # who played both
    army: Army
    score: Estimate

    @property
    def wins(self) -> bool:
        return self.score.low > 0.5

    def to_dict(self) -> dict[str, Any]:
        return {"agent": self.agent, **self.army.to_dict(), **self.score.to_dict(), "wins": self.wins}


class Ranked(NamedTuple):
    army: Army
    share: float  # of the mix
    against_mix: Estimate
    against_random: Estimate  # lists bought at random
    reply: Reply | None  # None if the budget buys no other list

    def to_dict(self) -> dict[str, Any]:
        return self.army.to_dict() | {
            "share": self.share,
            "against_mix": self.against_mix.to_dict(),
            "against_random": self.against_random.to_dict(),
            "best_reply": self.reply and self.reply.to_dict(),
        }


class Usage(NamedTuple):
    type: str
    points: int
    taken: str  # "always", "sometimes", "never", or "out of reach" of the budget
    spent: float  # its share of the points that the mix spends
    exception: (
        Reply | None
    )  # the best list with a type that the mix never takes, or without one it always does

    def to_dict(self) -> dict[str, Any]:
        return self._asdict() | {"exception": self.exception and self.exception.to_dict()}


@dataclass(frozen=True)
class Armies:
    """Every score is from `games` games on seeds that the search never saw."""

    scenario: str
    points: int
    most_units: int
    agent: str
    lists: list[Ranked]  # those of the mix first, by their shares
    units: list[Usage]
    challenger: Reply | None  # to the mix
    other_bots: list[Reply]  # to the mix, when each plays
    games: int
    games_played: int  # with those of the search
    provenance: dict[str, Any]

    @property
    def mix(self) -> Mix:
        return {ranked.army: ranked.share for ranked in self.lists if ranked.share}

    @property
    def is_settled(self) -> bool:
        """Whether no list was found that clearly beats the mix."""
        return not (self.challenger and self.challenger.wins)

    @property
    def changes_with_bot(self) -> bool:
        return any(reply.wins for reply in self.other_bots)

    def taken(self, how: str) -> list[str]:
        """The unit types that the strongest lists take "always", "sometimes" or "never"."""
        return [usage.type for usage in self.units if usage.taken == how]

    def to_dict(self) -> dict[str, Any]:
        return {
            "scenario": self.scenario,
            "points": self.points,
            "most_units": self.most_units,
            "agent": self.agent,
            "lists": [ranked.to_dict() for ranked in self.lists],
            "mix": [army.to_dict() | {"share": share} for army, share in self.mix.items()],
            "challenger": self.challenger and self.challenger.to_dict(),
            "settled": self.is_settled,
            "units": [usage.to_dict() for usage in self.units],
            "always": self.taken("always"),
            "never": self.taken("never"),
            "other_bots": [reply.to_dict() for reply in self.other_bots],
            "changes_with_bot": self.changes_with_bot,
            "games": self.games,
            "games_played": self.games_played,
            **self.provenance,
        }


def armies(
    scenario: ScenarioSource = "skirmish",
    points: int | None = None,
    faction: str | Path | Sequence[str | Path] = (),
    *,
    units: Sequence[str] = (),
    agent: AgentSource = "tactician",
    compare: Sequence[AgentSource] | None = None,
    most_units: int | None = None,
    top: int = TOP,
    generations: int = GENERATIONS,
    games: int = GAMES,
    seed: int = 0,
    time_limit: float | None = None,
    cores: int | None = None,
    ray: str | None = None,
    progress: Progress = silently,
) -> Armies:
    """Search for the lists of up to `points` that win most on the scenario, with `agent` playing both sides.

    Lists are bought from the unit files `faction`, or from the types named in `units`. Each agent in
    `compare` then tries to beat the result; by default two of the shipped tactics do.
    """
    chosen, seed = load_scenario_or_family(scenario), checked_seed(seed)
    budget = whole("points", _usual_points(chosen) if points is None else points, MAX_NUMBER * MAX_UNITS)
    most_units = whole("most units", _room(chosen) if most_units is None else most_units, MAX_UNITS // 2)
    top = whole("top", top, MOST_SHOWN)
    generations = whole("generations", generations, MOST_GENERATIONS)
    length = -(-whole("games", games, MAX_GAMES) // (2 * PAIRS))
    for_sale, types = load_faction(chosen, as_list(faction), as_list(units))
    shop = Shop({name: types[name] for name in for_sale}, budget, most_units, derive_seed("armies", seed))
    player = enter(agent, [chosen.ruleset], time_limit)
    rivals = [name for name in OTHER_BOTS if name != player.name][:2] if compare is None else as_list(compare)
    others = [enter(rival, [chosen.ruleset], time_limit) for rival in rivals]
    depth, done = [HEATS] * -(-generations // 4), count(1)  # the search for a best reply to the mix
    races = generations + top + len(for_sale) + len(depth) * (1 + len(others))

    def step() -> None:
        progress(min(1, next(done) / races), f"{bouts.games:,} games between army lists")

    with start_workers(cores, ray) as workers:
        bouts = Bouts(chosen, types, most_units, seed, workers)
        search = Search(shop, bouts, player, step)
        search.run(generations)
        judge = _Judge(search, length)
        challenger = judge.settle(top + 2, depth)
        lists, usages = judge.rank(top, challenger), [judge.usage(name) for name in for_sale]
        other_bots = [judge.reply(other, search.mix(), depth) for other in others]
    warn_of(bouts.forfeits)
    return Armies(
        scenario=chosen.name,
        points=budget,
        most_units=most_units,
        agent=player.name,
        lists=lists,
        units=usages,
        challenger=challenger,
        other_bots=[reply for reply in other_bots if reply],
        games=2 * PAIRS * length,
        games_played=bouts.games,
        provenance=provenance([chosen], seed),
    )


def _usual_points(scenario: ScenarioOrFamily) -> int:
    """The middle of a family's budgets, or the points of a scenario's dearer list."""
    if isinstance(scenario, Family):
        return sum(scenario.settings.army_points) // 2
    return max(Field(scenario, {}, 1).points) or max(unit.points for unit in scenario.units.values())


def _room(scenario: ScenarioOrFamily) -> int:
    """For units in a list."""
    if isinstance(scenario, Family):
        return scenario.most_units
    hexes = sum(scenario.terrain[name].safe_to_deploy for row in scenario.grid for name in row if name)
    return max(min(MOST_UNITS, hexes // HEXES_A_UNIT), needs_of(scenario)["side"])


class _Judge:
    """Measures what the search finds, over `length` bouts that had no part in finding it."""

    def __init__(self, search: Search, length: int) -> None:
        self.search, self.length, self.player = search, length, search.player

    def reply(
        self, player: Player, mix: Mix, schedule: Sequence[Heats], allowed: Callable[[Army], bool] = bool
    ) -> Reply | None:
        army = self.search.best_reply(player, mix, schedule, allowed)
        return army and self._measured(player, army, mix)

    def settle(self, finalists: int, depth: Sequence[Heats]) -> Reply | None:
        """Finishes the mix, and returns its strongest challenger."""
        self.search.play_off(finalists, self.length)
        for _ in range(CHALLENGES):
            reply = self.reply(self.player, self.search.mix(), depth)
            if not (reply and reply.wins):  # that score ended the search, so it is not the one to report
                return reply and self._measured(self.player, reply.army, self.search.mix())
            self.search.play_off(finalists, self.length, [reply.army])
        return self.reply(self.player, self.search.mix(), depth)

    def rank(self, top: int, challenger: Reply | None) -> list[Ranked]:
        mix, crowd = self.search.mix(), [self.search.shop.any_army() for _ in range(self.length)]
        best = self.search.league[: max(top, len(mix))]
        against_mix, against_random = (
            self.search.bouts.estimates(self.player, [Contest(army, opponents) for army in best])
            for opponents in (dealt(mix, self.length), crowd)
        )
        replies = [
            challenger if [army] == list(mix) else self.reply(self.player, {army: 1}, [SHORT_HEATS])
            for army in best
        ]
        shares = [mix.get(army, 0.0) for army in best]
        return list(map(Ranked, best, shares, against_mix, against_random, replies))

    def usage(self, name: str) -> Usage:
        """A type must be shown to be needed or useless, since the mix leaves out good ones too."""
        mix, price = self.search.mix(), self.search.shop.prices[name]
        spent = sum(share * army.units.get(name, 0) * price / army.points for army, share in mix.items())
        if name not in self.search.shop.on_offer:
            return Usage(name, price, "out of reach", spent, None)
        if len({name in army.units for army in mix}) > 1:
            return Usage(name, price, "sometimes", spent, None)
        exception = self.reply(
            self.player, mix, [SHORT_HEATS], lambda army: (name in army.units) != (spent > 0)
        )
        holds = not exception or exception.score.high < OUT_OF_THE_RUNNING
        return Usage(
            name, price, ("always" if spent else "never") if holds else "sometimes", spent, exception
        )

    def _measured(self, player: Player, army: Army, mix: Mix) -> Reply:
        [score] = self.search.bouts.estimates(player, [Contest(army, dealt(mix, self.length))])
        return Reply(player.name, army, score)
