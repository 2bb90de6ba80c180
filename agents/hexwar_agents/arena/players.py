"""An agent as the arena enters it: with a name, a fingerprint and a place to run."""

import hashlib
import os
import pickle
import uuid
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, TypeAlias

from hexwar_agents.arena.checks import positive
from hexwar_agents.specs import load_agent, runs_code
from hexwar_env.agent import AgentSource, as_agent
from hexwar_env.tactic import Tactic

Entrants: TypeAlias = Sequence[AgentSource] | Mapping[str, AgentSource]

TIME_LIMIT = 5.0  # seconds a decision, for a spec that runs code
LONGEST_TIME_LIMIT = 86_400


@dataclass(frozen=True, eq=False)
class Player:
    name: str
    agent: Any  # None for a spec that runs code, which only its own process loads
    spec: str | None = None
    time_limit: float | None = None  # with one, it plays in a process of its own
    folder: str = field(default_factory=os.getcwd)  # where the spec's paths start
    key: str = field(default_factory=lambda: uuid.uuid4().hex)  # the same on every machine

    @property
    def is_compiled(self) -> bool:
        return type(self.agent) is Tactic

    @property
    def is_guest(self) -> bool:
        """Whether it is a user's object in this process, which may not bear being called from two threads."""
        return self.time_limit is None and not _is_ours(self.agent)

    def digest(self, ruleset: str) -> str:
        """Changes when its weights or its files do."""
        if self.is_compiled:
            content = repr(self.agent.file(ruleset).to_dict()["decisions"]).encode()
        elif self.spec is not None:
            words = [self.spec, self.spec.partition(":")[2].rpartition(":")[0], *self.spec.split()]
            files = [Path(self.folder, os.path.expanduser(word.strip())) for word in words]  # noqa: PTH111
            content = b"".join(file.read_bytes() for file in files if os.path.isfile(file))  # noqa: PTH113
            content += self.spec.rpartition(":")[2].encode() if runs_code(self.spec) or not content else b""
        else:
            try:
                content = pickle.dumps(self.agent)
            except Exception:  # nothing shows it to be the same agent another time
                content = self.key.encode()
        return "h" + hashlib.sha256(content).hexdigest()[:15]  # a letter first, or spreadsheets see a number


def _is_ours(agent: object) -> bool:
    return type(agent).__module__.startswith(("hexwar_env.", "hexwar_agents."))


def enter(
    source: AgentSource, rulesets: Iterable[str], time_limit: float | None = None, name: str | None = None
) -> Player:
    """`time_limit` binds users' code only: shipped kinds of agent play the same on a slow machine."""
    limit = None if time_limit is None else positive("time limit", time_limit, LONGEST_TIME_LIMIT)
    spec = str(source).strip() if isinstance(source, str | Path) else None
    if spec is not None and runs_code(source):
        return Player(name or spec, None, spec, limit or TIME_LIMIT)
    agent = load_agent(source)
    for ruleset in rulesets:
        as_agent(agent, ruleset)
    name = name or spec or str(getattr(agent, "name", type(agent).__name__))
    return Player(name, agent, spec, None if _is_ours(agent) else limit)


def enter_all(entrants: Entrants, rulesets: Iterable[str], time_limit: float | None = None) -> list[Player]:
    """Players with names of their own: a second `sniper` is `sniper (2)`."""
    named = entrants.items() if isinstance(entrants, Mapping) else [(None, source) for source in entrants]
    players: dict[str, Player] = {}
    for name, source in named:
        player = enter(source, rulesets, time_limit, None if name is None else str(name))
        unique, count = player.name, 1
        while unique in players:
            count += 1
            unique = f"{player.name} ({count})"
        players[unique] = Player(unique, player.agent, player.spec, player.time_limit)
    return list(players.values())
