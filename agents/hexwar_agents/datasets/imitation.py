"""Labels for imitation learning: what an agent would play in live battles, and in recorded games."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from hexwar_agents.agents.legal_rows import Arrays
from hexwar_agents.arena.playing.jobs import MAX_GAMES, seeds_for, usual_units
from hexwar_agents.datasets.recording import Recording
from hexwar_env.agent import AgentSource, find_agent
from hexwar_env.agents.base import BaseAgent
from hexwar_env.arguments import whole
from hexwar_env.core.game import DRAW
from hexwar_env.errors import InputError
from hexwar_env.memory import require_memory
from hexwar_env.progress import Progress, silently
from hexwar_env.runtime.batch import Batch, Indices, checked_seed
from hexwar_env.runtime.tables import ScenarioSource, tables_for

GAMES = 100
UNITS_AT_ONCE = 512


def label(agent: AgentSource, env: Any) -> Indices:
    """The flat action that the agent would take now in each battle of any of our environments; 0 if over."""
    episodes = getattr(getattr(env, "unwrapped", None), "episodes", None)
    if episodes is None:
        raise InputError(
            f"expected an environment from gym.make, gym.make_vec or make_vec_env; found {env!r}"
        )
    episodes.require_reset()
    batch = episodes.batch
    actions, live = np.zeros(batch.size, np.int64), np.flatnonzero(~batch.over)
    if len(live):
        actions[live] = find_agent(agent, batch.tables.ruleset.name).choose(batch, live)
    return actions


def record(
    player: AgentSource,
    opponent: AgentSource = "tactician",
    scenario: ScenarioSource = "skirmish",
    games: int = GAMES,
    seed: int = 0,
    *,
    teacher: AgentSource | None = None,
    progress: Progress = silently,
) -> Recording:
    """The player's decisions, from both seats in turn. With a `teacher`, the labels are its choices."""
    games, tables = whole("games", games, MAX_GAMES), tables_for([scenario])
    agents = [find_agent(source, tables.ruleset.name) for source in (player, opponent)]
    agents += [] if teacher is None else [find_agent(teacher, tables.ruleset.name)]
    seeds = seeds_for("record", checked_seed(seed), tables.scenarios[0], games)
    # With no network to feed, games go one by one, for the sake of agents that remember.
    in_batches = all(agent.takes_batches for agent in agents)
    size = UNITS_AT_ONCE // usual_units(tables.scenarios[0]) if in_batches else 1
    parts: list[Arrays] = []
    held = 0
    for first in range(0, games, size):
        numbers = np.arange(first, done := min(first + size, games))
        parts.append(_play(Batch(tables, len(numbers)), numbers, seeds[numbers], *agents))
        held += sum(array.nbytes for array in parts[-1].values())
        require_memory(2 * held * games // done - held, f"recording {games:,} games", "the number of games")
        progress(done / games, f"{done:,} of {games:,} games")
    names = {
        "player": agents[0].name,
        "opponent": agents[1].name,
        "teacher": agents[0 if teacher is None else 2].name,
    }
    return Recording.of(tables, _joined(parts), seed=seed, **names)


def _joined(parts: list[Arrays]) -> Arrays:
    return {key: np.concatenate([part.pop(key) for part in parts]) for key in list(parts[0])}


def _play(batch: Batch, games: Indices, seeds: Indices, *agents: BaseAgent) -> Arrays:
    """Some games' decisions, game by game, each in the order played."""
    batch.start(seeds)
    steps = list(_steps(batch, games % 2, *agents))
    if not steps:
        raise InputError("the player has no decision to make in this scenario, so there is nothing to record")
    arrays = _joined(steps)
    battles, winners = arrays.pop("battles"), batch.winners
    outcomes = np.where(winners == games % 2, 1, -1) * (winners != DRAW)
    arrays |= {"games": games[battles], "outcomes": outcomes[battles]}
    decisions = battles.argsort(kind="stable")
    rows = battles.repeat(arrays["option_counts"]).argsort(kind="stable")
    return {key: array[rows if key in Recording.BY_OPTION else decisions] for key, array in arrays.items()}


def _steps(
    batch: Batch, seats: Indices, player: BaseAgent, opponent: BaseAgent, teacher: BaseAgent | None = None
) -> Iterator[Arrays]:
    while len(live := np.flatnonzero(~batch.over)):
        own = batch.sides[live] == seats[live]
        if len(theirs := live[~own]):
            batch.step(opponent.choose(batch, theirs), theirs)
        if len(battles := live[own]):
            inputs = batch.observe(battles, "compact")
            del inputs["action_mask"]
            # In copies, or a teacher's random choices would change the player's.
            taught = (
                None
                if teacher is None
                else teacher.choose(batch.copies_for_agent(battles), np.arange(len(battles)))
            )
            played = player.choose(batch, battles)
            batch.step(played, battles)
            yield {
                "battles": battles,
                "option_counts": np.bincount(inputs.pop("owners")),
                "option_actions": inputs.pop("actions"),
                "played": played,
                "labels": played if taught is None else taught,
            } | inputs
