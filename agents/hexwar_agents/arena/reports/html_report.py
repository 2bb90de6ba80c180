"""A round robin as one HTML page, which loads nothing and runs no script."""

import base64
from collections import Counter
from collections.abc import Iterator, Mapping
from importlib.resources import files
from typing import Any, NamedTuple

import jinja2

from hexwar_agents.arena.playing.tally import Tally
from hexwar_agents.arena.reports.games_csv import GameRow, rows_of
from hexwar_agents.arena.reports.rematches import play_again
from hexwar_agents.arena.statistics.circles import circles_in, circles_in_words
from hexwar_agents.arena.statistics.endings import IN_WORDS
from hexwar_agents.arena.statistics.intervals import Estimate
from hexwar_agents.arena.statistics.standings import Standings
from hexwar_env import render
from hexwar_env.errors import InputError
from hexwar_env.files.problems import printable
from hexwar_env.rulesets import in_words, versions_of
from hexwar_env.runtime.tables import drawn_from

BATTLES = 3
FORFEITS_SHOWN = 10
FRONT = "front"


class Line(NamedTuple):
    """A row of a table that has a column for each player."""

    label: str
    values: list[float | None]
    style: str


class Exhibit(NamedTuple):
    row: GameRow
    pictures: dict[str, str]  # data URLs, by caption
    log: list[str]


def report(standings: Standings, ratings: Mapping[str, Estimate], anchor: str | None) -> str:
    order = [standings.names.index(name) for name in ratings or standings.names]
    template: jinja2.Template = jinja2.Template(
        files(__package__).joinpath("report.html").read_text("utf-8"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        finalize=lambda value: printable(value) if type(value) is str else value,
    )
    bounds = [bound for rating in ratings.values() for bound in rating] or [0]
    return template.render(
        standings=standings,
        names=standings.names,
        order=order,
        sides=[drawn_from(scenario, 0).sides for scenario in standings.plan.scenarios],
        ratings=ratings,
        anchor=anchor,
        circles=circles_in_words(circles_in(standings)),
        place=lambda elo: f"{2 + 96 * (elo - min(bounds)) / (max(bounds) - min(bounds) or 1):.1f}%",
        games=sum(len(part.outcomes) for part in standings.played),
        rules=in_words(versions_of(scenario.ruleset for scenario in standings.plan.scenarios)),
        forfeits=Counter(forfeit.player for forfeit in standings.forfeits),
        reasons=Counter((f.player, f.reason) for f in standings.forfeits).most_common(FORFEITS_SHOWN),
        styles=[
            _style([standings.tally(player, scenario) for player in order])
            for scenario in range(len(standings.plan.scenarios))
        ],
        exhibits=list(_exhibits(standings, order)),
    )


def _style(tallies: list[Tally]) -> dict[str, Any]:
    """Lines with nothing in them are left out, so each game shows what it has."""

    def line(label: str, style: str, parts: list[int], wholes: list[int]) -> list[Line]:
        values = [part / whole if whole else None for part, whole in zip(parts, wholes, strict=True)]
        return [Line(label, values, style)] if any(parts) else []

    def counts(measure: str, about: str | None = None) -> list[Any]:
        return [tally[measure].total() if about is None else tally[measure][about] for tally in tallies]

    def labels(measure: str) -> list[str]:
        return sorted({label for tally in tallies for label in tally[measure]})

    games, shots = counts("games"), counts("shots")
    ranges = [Counter({int(hexes): count for hexes, count in tally["range"].items()}) for tally in tallies]
    flanks = [tally["struck"].total() - tally["struck"][FRONT] for tally in tallies]
    farthest = max((hexes for counted in ranges for hexes in counted), default=0)
    return {
        "summary": [
            *line("Attacks a game", ".1f", shots, games),
            *line("Hit rate", ".0%", counts("hits"), shots),
            *line("Mean range, in hexes", ".1f", [sum(h * n for h, n in r.items()) for r in ranges], shots),
            *line("Hits on a flank or the rear", ".0%", flanks, counts("struck")),
            *line("Damage dealt a game", ".1f", counts("dealt"), games),
            *line("Damage taken a game", ".1f", counts("taken"), games),
            *line("Units that survive", ".0%", counts("survived"), counts("fielded")),
            *line("Units that leave by an exit", ".0%", counts("exited"), counts("fielded")),
            *line("Objective-rounds held a game", ".1f", counts("objectives", "held"), games),
            *line("Energy spent a game", ".1f", counts("energy"), games),
        ],
        "farthest": farthest,
        "ranges": [
            [r[hexes] / max(r.values(), default=1) for hexes in range(1, farthest + 1)] for r in ranges
        ],
        "details": {
            "Games won, by how they ended": [
                each
                for why in labels("wins")
                for each in line(IN_WORDS[why], ".0%", counts("wins", why), games)
            ],
            "Energy spent a game, by ability": [
                each for name in labels("energy") for each in line(name, ".1f", counts("energy", name), games)
            ],
            "Attacks a game, by weapon": [
                each for name in labels("shots") for each in line(name, ".1f", counts("shots", name), games)
            ],
            "Hit rate, by weapon": [
                each
                for name in labels("shots")
                for each in line(name, ".0%", counts("hits", name), counts("shots", name))
            ],
        },
    }


def _exhibits(standings: Standings, order: list[int]) -> Iterator[Exhibit]:
    """The best player's hardest-fought games: against the next best, in one scenario after another."""
    plan, names = standings.plan, standings.names
    players, opponents = {player.name: player for player in plan.players}, order[1:]
    wanted = [(scenario, opponent) for opponent in opponents for scenario in plan.scenarios][:BATTLES]
    for scenario, opponent in wanted:
        rows = (
            row
            for row in rows_of(standings.played)
            if row.scenario == scenario.name
            and {row.first, row.second} == {names[order[0]], names[opponent]}
            and not row.forfeit
        )
        if (row := max(rows, key=lambda row: min(row.first_score, row.second_score), default=None)) is None:
            continue
        try:
            replay = play_again(row, scenario, [players[row.first], players[row.second]])
        except InputError:  # an agent that does not repeat itself would show a game that was never counted
            continue
        first, *_, last = frames = list(replay.frames())
        moments = {"Deployment": first, "The heaviest exchange": replay.highlight(), "The end": last}
        pictures = {caption: _data_url(render.svg(*frame)) for caption, frame in moments.items()}
        log = [f"Round {event['round']}: {event['words']}" for _, events in frames for event in events]
        yield Exhibit(row, pictures, log)


def _data_url(svg: str) -> str:
    return f"data:image/svg+xml;base64,{base64.b64encode(svg.encode()).decode()}"
