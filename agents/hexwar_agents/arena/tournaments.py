"""Everyone against everyone, with ratings."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from hexwar_agents.arena.playing.jobs import Forfeit, pairs_for
from hexwar_agents.arena.playing.players import Entrants, Player, enter, enter_all
from hexwar_agents.arena.playing.resuming import play_plan
from hexwar_agents.arena.playing.round_robin import Plan, Scenarios, load_scenarios, rulesets_of
from hexwar_agents.arena.playing.workers import start_workers
from hexwar_agents.arena.reports.markdown import markdown
from hexwar_agents.arena.reports.publishing import publish
from hexwar_agents.arena.statistics.circles import circles_in, circles_in_words
from hexwar_agents.arena.statistics.intervals import Estimate
from hexwar_agents.arena.statistics.ratings import rate
from hexwar_agents.arena.statistics.records import Record, provenance, warn_of
from hexwar_agents.arena.statistics.standings import Standings
from hexwar_env.errors import InputError
from hexwar_env.progress import Progress, silently
from hexwar_env.runtime.batch import checked_seed

ANCHOR = "tactician"
GAMES = 400
MOST_PLAYERS = 64
MOST_GAMES = 10_000_000
HEADINGS = ("Agent", "Elo (95%)", "Score (95%)")


@dataclass(frozen=True, repr=False)
class Tournament:
    ratings: dict[str, Estimate]  # Elo, best first
    anchor: str
    scores: dict[str, Estimate]  # against all the others
    records: dict[str, dict[str, Record]]  # by player and opponent
    circles: list[list[str]]  # each beats the next, and the last the first, so their ratings mislead
    games: int
    forfeits: list[Forfeit]
    provenance: dict[str, Any]

    def _rows(self) -> list[tuple[str, str, str]]:
        return [(name, f"{elo:+.0f}", f"{self.scores[name]}") for name, elo in self.ratings.items()]

    def __repr__(self) -> str:
        return f"{self._caption}\n{markdown(HEADINGS, self._rows())}"

    def _repr_html_(self) -> str:
        from hexwar_env.render import notebook  # slow to import

        return notebook.table(HEADINGS, self._rows(), self._caption)

    @property
    def _caption(self) -> str:
        warning = f". One rating misleads: {'; '.join(circles_in_words(self.circles))}" * bool(self.circles)
        return f"A tournament of {self.games:,} games; {self.anchor!r} is rated 0{warning}"

    def to_dict(self) -> dict[str, Any]:
        return {
            "ratings": {name: rating.to_dict("elo") for name, rating in self.ratings.items()},
            "anchor": self.anchor,
            "scores": {name: score.to_dict() for name, score in self.scores.items()},
            "records": {a: {b: r.to_dict() for b, r in row.items()} for a, row in self.records.items()},
            "circles": self.circles,
            "games": self.games,
            "forfeits": [forfeit._asdict() for forfeit in self.forfeits],
        } | self.provenance


def tournament(
    agents: Entrants,
    scenario: Scenarios = "skirmish",
    games: int = GAMES,
    seed: int = 0,
    *,
    anchor: str = ANCHOR,
    out: str | Path | None = None,
    resume: bool = False,
    time_limit: float | None = None,
    cores: int | None = None,
    ray: str | None = None,
    progress: Progress = silently,
) -> Tournament:
    """Each two agents play `games` games in each scenario. `agents` may map names to specs or agents.

    `anchor` is rated 0, and joins if it is not among them. With `out`, a folder, every game is kept as it
    ends, a report is written, and the same call resumes a run that was cut short. The games of an agent that
    runs code are kept only with `resume`.
    """
    plan, anchored = plan_tournament(agents, scenario, games, seed, anchor, time_limit, out is not None)
    return play_tournament(plan, anchored, out, resume, cores, ray, progress)


def plan_tournament(
    agents: Entrants,
    scenario: Scenarios,
    games: int,
    seed: int,
    anchor: str,
    time_limit: float | None,
    tallied: bool,
) -> tuple[Plan, Player]:
    if isinstance(agents, str | Path) or not 0 < len(agents) <= MOST_PLAYERS:
        raise InputError(f"agents: give a list of 1 to {MOST_PLAYERS} specs or agents")
    specs = (
        [] if isinstance(agents, Mapping) else [str(a).strip() for a in agents if isinstance(a, str | Path)]
    )
    if repeated := [spec for spec in specs if specs.count(spec) > 1]:
        raise InputError(f"{repeated[0]!r} is entered twice; for an agent against itself, use `match`")
    scenarios, pairs = load_scenarios(scenario), pairs_for(games)
    players = enter_all(agents, rulesets := rulesets_of(scenarios), time_limit)
    anchored = _find_anchor(anchor, players, rulesets, time_limit)
    players += [] if anchored in players else [anchored]
    if len(players) < 2:
        raise InputError(f"a tournament needs an agent besides {anchored.name}")
    if (count := len(players) * (len(players) - 1) * len(scenarios) * pairs) > MOST_GAMES:
        raise InputError(f"that is {count:,} games, and the limit is {MOST_GAMES:,}; lower `games`")
    return Plan(players, scenarios, pairs, checked_seed(seed), tallied=tallied), anchored


def _find_anchor(anchor: str, players: list[Player], rulesets: list[str], time_limit: float | None) -> Player:
    """The entrant of that name; else the same agent under another; else a newcomer."""
    if named := [player for player in players if player.name == anchor]:
        return named[0]
    wanted = enter(anchor, rulesets, time_limit)
    alike = (p for p in players if all(p.digest(game) == wanted.digest(game) for game in rulesets))
    return next(alike, wanted)


def play_tournament(
    plan: Plan,
    anchor: Player,
    out: str | Path | None,
    resume: bool,
    cores: int | None,
    ray: str | None,
    progress: Progress,
) -> Tournament:
    with start_workers(cores, ray) as workers:
        standings = Standings(plan, list(play_plan(plan, workers, out, resume, progress)))
    progress(1, "Rating")
    names, ratings = standings.names, rate(standings.wins(), plan.players.index(anchor), plan.seed)
    order = sorted(range(len(names)), key=lambda player: -ratings[player].value)
    result = Tournament(
        ratings={names[player]: ratings[player] for player in order},
        anchor=anchor.name,
        scores={names[player]: standings.against_all(player) for player in order},
        records={names[a]: {names[b]: standings.record(a, b) for b in order if b != a} for a in order},
        circles=circles_in(standings),
        games=sum(len(part.outcomes) for part in standings.played),
        forfeits=standings.forfeits,
        provenance=provenance(plan.scenarios, plan.seed),
    )
    if out is not None:
        publish(Path(out), standings, result.to_dict(), result.ratings, anchor.name)
    warn_of(result.forfeits)
    return result
