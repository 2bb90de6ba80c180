"""What an agent is, and how one is asked for its actions in many battles at once."""

from collections.abc import Callable
from functools import cache
from importlib.metadata import entry_points
from pathlib import Path
from typing import Any, Protocol, TypeAlias, TypeGuard, runtime_checkable

import numpy as np

from hexwar_env.battle import Battle
from hexwar_env.core.actions import Action
from hexwar_env.core.dice import derive_seed
from hexwar_env.errors import IllegalActionError, InputError
from hexwar_env.runtime.batch import Batch, Indices
from hexwar_env.tactics.tactic import Tactic
from hexwar_env.tactics.tactic_file import TacticFile, shipped_tactics


@runtime_checkable
class Agent(Protocol):
    """It may also have:

    - `check(ruleset)`, which raises InputError if it cannot play that game;
    - `act_batch(observations, tables)`: a flat action for each observation;
    - `act_copies(copies)`: a flat action for each battle of a batch that is its own, with dice of its own.
    """

    def act(self, battle: Battle) -> Action: ...


AgentSource: TypeAlias = str | Path | TacticFile | Agent


def is_agent(thing: object) -> TypeGuard[Agent]:
    """From Python 3.12, `isinstance(thing, Agent)` overlooks an `act` that comes through `__getattr__`."""
    return not isinstance(thing, type) and callable(getattr(thing, "act", None))


def as_agent(source: AgentSource, ruleset: str) -> Agent:
    """An agent for this game: the one given, or the tactic of that name or path."""
    agent = Tactic(source) if isinstance(source, str | Path | TacticFile) else source
    if not is_agent(agent):
        raise InputError(
            f"{source!r} is no agent; give a tactic's name or path, or an object with act(battle)"
        )
    if hasattr(agent, "check"):
        agent.check(ruleset)
    return agent


def find_agent(source: AgentSource, ruleset: str) -> Agent:
    """As `as_agent`, for any name that a command takes. It may run code, so never pass it a file's words."""
    if isinstance(source, str | Path) and source not in shipped_tactics(ruleset):
        source = _loader()(source)
    return as_agent(source, ruleset)


@cache
def _loader() -> Callable[[str | Path], AgentSource]:
    """The package of the bots imports this one, so it offers its `load_agent` as an entry point."""
    return next((point.load() for point in entry_points(group="hexwar_env", name="load_agent")), Tactic)


def name_of(agent: object) -> str:
    return str(getattr(agent, "name", type(agent).__name__))


def takes_batches(agent: object) -> bool:
    return hasattr(agent, "act_batch") or hasattr(agent, "act_copies")


def copies_of(batch: Batch, battles: Indices) -> Batch:
    """For an agent to study. Their dice are their own, and the same whenever the battles' seeds are."""
    copies = batch.copy(battles)
    moments = zip(batch.seats["seed"][battles].tolist(), copies.states["decisions"].tolist(), strict=True)
    copies.recording = False
    copies.reseed([derive_seed("agent", *moment) for moment in moments])
    return copies


def hand_over(batch: Batch, battle: int) -> Battle:
    copy = copies_of(batch, np.array([battle]))
    copy.recording = True
    return Battle.of_batch(copy)


def ask(agent: Any, batch: Batch, battles: Indices) -> Indices:
    """The agent's flat action in each of these battles, checked to be legal."""
    if isinstance(agent, Tactic):
        return batch.advise(agent.number_in(batch), battles)[0]
    if takes_batches(agent):
        if hasattr(agent, "act_copies"):
            chosen = agent.act_copies(copies_of(batch, battles))
        else:
            chosen = agent.act_batch(batch.observe(battles), batch.tables)
        actions = batch.checked_actions(chosen, len(battles))
        if not batch.masks[battles, actions].all():
            raise IllegalActionError(f"{agent!r} chose an action that `action_mask` does not allow")
        return actions
    actions = np.zeros(len(battles), np.int64)
    for row, battle in enumerate(battles.tolist()):
        # The agent may have played on in its copy, so another one judges the action.
        action = agent.act(hand_over(batch, battle))
        actions[row] = Battle.copied_from(batch, battle).encode(action)
    return actions
