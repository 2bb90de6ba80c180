"""An agent as the arena enters it: with a name, a fingerprint and a place to run."""

import hashlib
import os
import pickle
import uuid
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import TypeAlias

from hexwar_agents.agents.program import command_words
from hexwar_agents.agents.specs import load_agent, runs_code
from hexwar_env.agent import AgentSource, as_agent
from hexwar_env.agents.base import BaseAgent
from hexwar_env.arguments import positive

Entrants: TypeAlias = Sequence[AgentSource] | Mapping[str, AgentSource]

TIME_LIMIT = 5.0  # seconds a decision, for a spec that runs code
LONGEST_TIME_LIMIT = 86_400


@dataclass(frozen=True, eq=False)
class Player:
    name: str
    agent: BaseAgent | None  # None for a spec that runs code, which only its own process loads
    spec: str | None = None
    time_limit: float | None = None  # with one, it plays in a process of its own
    folder: str = field(default_factory=os.getcwd)  # where the spec's paths start
    key: str = field(default_factory=lambda: uuid.uuid4().hex)  # the same on every machine
    _digests: dict[str, str] = field(default_factory=dict)

    @property
    def is_guest(self) -> bool:
        """Whether it is a user's object in this process, which may not bear being called from two threads."""
        return self.time_limit is None and self.agent is not None and self.agent.is_guest

    def runs_code(self, ruleset: str) -> bool:
        """Code may read any file, so its digest cannot show that it still plays as it did."""
        return not (self.agent and self.agent.fingerprint(ruleset))

    def digest(self, ruleset: str) -> str:
        """Of its weights or its files, as they were when it was first asked."""
        if ruleset not in self._digests:
            # A letter comes first, or a spreadsheet might take it for a number.
            self._digests[ruleset] = "h" + hashlib.sha256(self._content(ruleset)).hexdigest()[:15]
        return self._digests[ruleset]

    def _content(self, ruleset: str) -> bytes:
        if self.agent and (fingerprint := self.agent.fingerprint(ruleset)):
            return fingerprint
        if self.spec is None:
            assert self.agent is not None
            try:
                return pickle.dumps(self.agent.original)
            except Exception:  # nothing can show it to be the same agent another time
                return self.key.encode()
        if self.spec.lower().startswith("cmd:"):
            files = (Path(self.folder, word) for word in command_words(self.spec[len("cmd:") :]))
            return self.spec.encode() + b"".join(file.read_bytes() for file in files if os.path.isfile(file))  # noqa: PTH113 (a long word is no error)
        source, _, name = self.spec[3:].rpartition(":") if runs_code(self.spec) else (self.spec, "", "")
        file = Path(self.folder, Path(source.strip()).expanduser())
        return file.read_bytes() + name.encode() if file.is_file() else self.spec.encode()


def enter(
    source: AgentSource, rulesets: Iterable[str], time_limit: float | None = None, name: str | None = None
) -> Player:
    """`time_limit` binds users' code only: shipped kinds of agent play the same on a slow machine."""
    limit = None if time_limit is None else positive("time limit", time_limit, LONGEST_TIME_LIMIT)
    spec = str(source).strip() if isinstance(source, str | Path) else None
    if spec is not None and runs_code(source):
        return Player(name or spec, None, spec, limit or TIME_LIMIT)
    agent = as_agent(load_agent(source))
    for ruleset in rulesets:
        agent.check(ruleset)
    name = name or spec or agent.name
    return Player(name, agent, spec, limit if agent.is_guest else None)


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
