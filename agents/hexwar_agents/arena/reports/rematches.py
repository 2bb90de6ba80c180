"""Playing a recorded game again, move for move, to get its replay."""

import re
from collections.abc import Iterator, Sequence
from contextlib import closing
from pathlib import Path
from typing import Any, NamedTuple

from hexwar_agents.agents.specs import runs_code
from hexwar_agents.arena.playing.forfeits import ForfeitError
from hexwar_agents.arena.playing.players import Player, enter
from hexwar_agents.arena.playing.referee import Asker, Referee
from hexwar_agents.arena.playing.results_folder import PLAN, read_plan
from hexwar_agents.arena.reports.games_csv import WINNERS, GameRow, read_row
from hexwar_env.agent import AgentSource
from hexwar_env.battle import Battle
from hexwar_env.core.actions import Action
from hexwar_env.errors import InputError
from hexwar_env.family import load_scenario_or_family
from hexwar_env.files.document import lookup
from hexwar_env.replay import Replay, record
from hexwar_env.rulesets import rules_version
from hexwar_env.runtime.tables import ScenarioOrFamily, ScenarioSource, scenario_or_family_from
from hexwar_env.tactics.tactic_file import TacticFile


class _Seated(NamedTuple):
    """Asked about the real battle as the arena asks, so that the agent's own dice fall as they did."""

    asker: Asker
    battle: Battle

    def act(self, copy: Battle) -> Action:
        batch = self.battle.batch
        return self.battle.decode(int(self.asker.ask(batch, batch.everyone)[0]))


def play_again(row: GameRow, scenario: ScenarioOrFamily, players: Sequence[Player]) -> Replay:
    """`players` go by seat. A game that ends in another way than its row says is refused."""
    battle = Battle(scenario, row.seed)
    with closing(Referee()) as referee:
        seated = [_Seated(referee.asker(player, battle.batch), battle) for player in players]
        try:
            replay = record(battle, seated, (row.first, row.second))
        except ForfeitError as error:
            culprit = (row.first, row.second)[battle.decision.side if battle.decision else 0]
            raise InputError(
                f"game {row.game} has no replay: in round {battle.round}, {culprit} {error}"
            ) from None
    ending = WINNERS[-1 if battle.winner is None else battle.winner], *battle.score, battle.round
    if not row.forfeit and ending != (row.winner, row.first_score, row.second_score, row.rounds):
        raise InputError(
            f"game {row.game} now ends {ending[1]} to {ending[2]} in round {ending[3]}, unlike its row; "
            "the row was edited, or an agent does not play the same way twice"
        )
    return replay


def rematch(
    games: str | Path,
    game: int,
    agents: Sequence[AgentSource] = (),
    scenario: ScenarioSource | None = None,
    time_limit: float | None = None,
) -> Replay:
    """The replay of one row of a games.csv.

    The plan beside the file holds the scenario and the tactics. `agents` and `scenario` supply what has
    moved, and any agent that runs code, which a file may not name.
    """
    row, beside = read_row(Path(games), game), Path(games).with_name(PLAN)
    plan = read_plan(beside) if beside.exists() else {}
    kept = lookup(lookup(plan, "scenarios"), row.scenario)
    field = (
        _kept(kept, beside)
        if kept and scenario is None
        else load_scenario_or_family(scenario or row.scenario)
    )
    if row.rules != (now := rules_version(field.ruleset)):
        raise InputError(f"game {game} was played under rules version {row.rules}, and these are {now}")
    if f"h{field.digest}" != row.scenario_hash:
        raise InputError(
            f"game {game} was played on another version of {row.scenario}; give it with --scenario"
        )
    given = [enter(agent, [field.ruleset], time_limit) for agent in agents]
    players = []
    for name, digest in ((row.first, row.first_hash), (row.second, row.second_hash)):
        candidates = _candidates(name, lookup(lookup(plan, "players"), name), given, field.ruleset)
        if (player := next((p for p in candidates if p.digest(field.ruleset) == digest), None)) is None:
            raise InputError(f"{name} has changed since game {game}; give the one that played with --agent")
        players.append(player)
    return play_again(row, field, players)


def _kept(scenario: Any, plan: Path) -> ScenarioOrFamily:
    try:
        return scenario_or_family_from(scenario)
    except InputError as error:
        raise InputError(f"{plan} holds a damaged scenario; give it with --scenario\n{error}") from None


def _candidates(name: str, kept: Any, given: list[Player], ruleset: str) -> Iterator[Player]:
    yield from given
    spec = str(lookup(kept, "spec") or re.sub(r" \(\d+\)$", "", name))
    if tactic := lookup(lookup(kept, "tactics"), ruleset):
        yield enter(TacticFile.from_dict(tactic), [ruleset])
    elif not runs_code(spec):
        yield enter(spec, [ruleset])
    elif not any(player.spec == spec for player in given):
        raise InputError(
            f"{name} runs code, which a file may not ask for; if you trust it, pass --agent {spec!r}"
        )
