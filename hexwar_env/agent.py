"""From whatever names an agent, or is one, to an agent that HexWar can ask."""

from pathlib import Path
from typing import TypeAlias

from hexwar_env.agents.base import BaseAgent
from hexwar_env.agents.guest import Guest
from hexwar_env.agents.protocols import Agent, Scorer, is_agent
from hexwar_env.errors import InputError
from hexwar_env.tactics.bots import agent_loader
from hexwar_env.tactics.tactic import Tactic
from hexwar_env.tactics.tactic_file import TacticFile, games_with_tactic

AgentSource: TypeAlias = str | Path | TacticFile | Agent | Scorer


def as_agent(source: AgentSource, ruleset: str | None = None) -> BaseAgent:
    """The agent given, or the tactic of that name or path. One that cannot play `ruleset` is refused."""
    agent: BaseAgent
    if isinstance(source, str | Path | TacticFile):
        agent = Tactic(source)
    elif isinstance(source, BaseAgent) and type(source).__module__.startswith(
        ("hexwar_env.", "hexwar_agents.")
    ):
        agent = source
    elif is_agent(source):  # a subclass of ours too, since the engine would pass over its `act`
        agent = Guest(source)
    else:
        raise InputError(
            f"{source!r} is no agent; give a tactic's name or path, or an object with act(battle)"
        )
    if ruleset is not None:
        agent.check(ruleset)
    return agent


def find_agent(source: AgentSource, ruleset: str | None = None) -> BaseAgent:
    """As `as_agent`, for any name that a command takes. It may run code, so never pass it a file's words."""
    if isinstance(source, str | Path) and source not in games_with_tactic(source).values():
        source = agent_loader()(source)
    return as_agent(source, ruleset)
