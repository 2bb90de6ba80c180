"""The bots and scenarios that a server was started with. A request can name nothing else."""

import json
import re
import threading
from collections.abc import Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext
from functools import lru_cache
from typing import Any

from hexwar_agents.agents.shipped import SHIPPED
from hexwar_agents.agents.specs import load_agent, name_and_spec
from hexwar_agents.protocol.messages import BotEntry, RefusedError, ScenarioEntry
from hexwar_agents.protocol.vocabulary import Json
from hexwar_env.agent import AgentSource, as_agent
from hexwar_env.agents.base import BaseAgent, Choice
from hexwar_env.agents.protocols import Agent
from hexwar_env.battle import Battle
from hexwar_env.core.actions import Action
from hexwar_env.errors import InputError
from hexwar_env.family import Family, load_scenario_or_family
from hexwar_env.files.packages import working
from hexwar_env.files.problems import Problems
from hexwar_env.files.reading import Reader
from hexwar_env.files.shipped import installed_files
from hexwar_env.files.suggest import advice, match, quote
from hexwar_env.runtime.tables import ScenarioOrFamily, ScenarioSource, drawn_from
from hexwar_env.scenario import Scenario, load_scenario
from hexwar_env.scenario.bundled import read_bundled
from hexwar_env.scenario.discovery import working_rulesets
from hexwar_env.scenario.model import build
from hexwar_env.stopping import checkpoint
from hexwar_env.tactics.tactic_file import shipped_tactics

DEFAULT_BOT = "veteran"
THINKING_SECONDS = 5.0
LEAST_MILLISECONDS = 0.001
BASELINE = re.compile(r".+-v[0-9]+")
DRAW = re.compile(r"(.+)#([0-9]{1,19})")


class ServedBot:
    def __init__(self, name: str, source: AgentSource, seconds: float = THINKING_SECONDS) -> None:
        """A search or a program gets `seconds` for a decision."""
        agent = as_agent(source).within(1000 * seconds)
        self.name, self.agent, self.seconds, self.rulesets = name, agent, seconds, list[str]()
        refusals = []
        for ruleset in working_rulesets():
            try:
                agent.check(ruleset)
                self.rulesets.append(ruleset)
            except InputError as error:
                refusals.append(error)
        if not self.rulesets:
            raise refusals[0]
        self._turn: AbstractContextManager[Any] = threading.Lock() if agent.is_guest else nullcontext()

    @property
    def description(self) -> str:
        shipped = SHIPPED.get(self.agent.name)
        return self.agent.about(self.rulesets[0]) or (shipped.about if shipped else "")

    @contextmanager
    def consulted(self) -> Iterator[BaseAgent]:
        """A user's object is called from one thread at a time, and its failures are not the request's."""
        try:
            with self._turn:
                checkpoint()
                yield self.agent
        except (Exception, SystemExit) as error:
            fault = f"{self.name} failed: {type(error).__name__}: {str(error)[:400]}"
            raise RefusedError("bot_failed", "bot", fault) from error

    def act(self, battle: Battle, seed: int, spent: float = 0) -> Action:
        """It gets a copy, whose random numbers follow from `seed`. A search has `spent` seconds less."""
        with self.consulted() as agent:
            if spent and agent.scores_options:
                agent = agent.within(max(1000 * (self.seconds - spent), LEAST_MILLISECONDS))
            return battle.decode(battle.encode(agent.act(battle.clone(seed))))

    def consider(self, battle: Battle, seed: int) -> Choice:
        """The action that `act` gives, with its scores."""
        with self.consulted() as agent:
            choice = agent.consider(battle.clone(seed))
            return choice._replace(action=battle.decode(battle.encode(choice.action)))


def shipped_bots() -> list[str]:
    """Not the tactics that are kept as a benchmark's baselines, which `--bot` can still offer."""
    names = {name for ruleset in working_rulesets() for name in shipped_tactics(ruleset)}
    tactics = sorted(name for name in names if not BASELINE.fullmatch(name))
    return list(dict.fromkeys([DEFAULT_BOT, *SHIPPED, *tactics]))


class Offer:
    def __init__(
        self,
        bots: Sequence[str] | Mapping[str, Agent],
        scenarios: Sequence[ScenarioSource],
        seconds: float = THINKING_SECONDS,
    ) -> None:
        """A search or a program gets `seconds` for a decision."""
        self.bots: dict[str, ServedBot] = {}
        self.scenarios: dict[str, ScenarioOrFamily] = {}
        self.default: str | None = None  # for every game; otherwise the first bot that plays it
        self._seconds = seconds
        for name, spec in bots.items() if isinstance(bots, Mapping) else map(name_and_spec, bots):
            if name in self.bots:
                raise InputError(f"two bots would be called {quote(name)}; name one, as in --bot NAME=SPEC")
            self._add(name, load_agent(spec))
        for scenario in map(load_scenario_or_family, scenarios):
            if self.scenarios.setdefault(scenario.name, scenario) != scenario:
                raise InputError(f"two scenarios are called {quote(scenario.name)}; change the `name` of one")

    def add_shipped_bots(self) -> None:
        """Those whose names are still free."""
        working([name for name in shipped_bots() if name not in self.bots], self._add_named)

    def _add_named(self, name: str) -> None:
        self._add(name, load_agent(name))

    def add_shipped_scenarios(self) -> None:
        for scenario in working(installed_files("scenarios"), load_scenario).values():
            self.scenarios.setdefault(scenario.name, scenario)

    def _add(self, name: str, agent: Agent) -> None:
        self.bots[name] = ServedBot(name, agent, self._seconds)

    def bot(self, name: str | None, ruleset: str, field: str = "bot") -> ServedBot:
        able = [bot.name for bot in self.bots.values() if ruleset in bot.rulesets]
        name = self.default if name is None else name
        if found := match(name, able) if name is not None else next(iter(able), None):
            return self.bots[found]
        which = "no bot" if name is None else f"no bot {quote(name)}"
        fault = f"this server has {which} for the {ruleset} game; {advice(name or '', able)}"
        raise RefusedError("invalid", field, fault)

    def scenario(self, given: Any, field: str, seed: int | None = None) -> Scenario:
        """A family draws by `seed`. Without one, only a draw of it can be named, as in `any-mech#7`."""
        if isinstance(given, dict):
            with _faults_under(field):
                return _inline(json.dumps(given))
        if isinstance(given, str) and (name := match(given, self.scenarios)):
            if seed is None and isinstance(self.scenarios[name], Family):
                raise RefusedError("invalid", field, f"is a family; name one of its draws, such as {name}#7")
            return drawn_from(self.scenarios[name], seed or 0)
        if isinstance(given, str) and (draw := DRAW.fullmatch(given.strip())):
            family = self.scenarios.get(match(draw[1], self.scenarios) or "")
            if isinstance(family, Family):
                with _faults_under(field):
                    return _drawn(family, int(draw[2]))
        fault = "is missing" if given is None else f"this server has no scenario {quote(given)}"
        hint = advice(str(given or ""), self.scenarios).rstrip("?")
        raise RefusedError("invalid", field, f"{fault}; {hint}, or send the whole scenario")

    def battle(self, position: Json, seed: int, **keywords: Any) -> Battle:
        scenario = self.scenario(position.get("scenario"), "position.scenario")
        return Battle.from_position(position | {"scenario": scenario}, seed, **keywords)

    def position(self, battle: Battle) -> Json:
        """As this server would read it back."""
        is_offered = self.scenarios.get(battle.scenario.name) == battle.scenario
        return battle.to_position() if is_offered else battle.to_dict()

    def bot_entries(self) -> list[BotEntry]:
        return [
            BotEntry(name=bot.name, description=bot.description, rulesets=bot.rulesets)
            for bot in self.bots.values()
        ]

    def scenario_entries(self) -> list[ScenarioEntry]:
        entries = []
        for source in self.scenarios.values():
            scenario = drawn_from(source, 0)
            sides = [unit.side for unit in scenario.roster]
            entries.append(
                ScenarioEntry(
                    **{key: getattr(source, key) for key in ("name", "ruleset", "description")},
                    family=isinstance(source, Family),
                    rounds=scenario.rounds,
                    sides=(scenario.sides[0].name, scenario.sides[1].name),
                    units=(sides.count(0), sides.count(1)),
                    mission=any(side.victory for side in scenario.sides),
                    fog=scenario.fog is not None,
                )
            )
        return entries


_drawn = lru_cache(maxsize=16)(Family.draw)


@lru_cache(maxsize=16)
def _inline(text: str) -> Scenario:
    """A host sends the same scenario with every position, and checking it costs more than deciding."""
    return Scenario.from_dict(json.loads(text))


def scenario_from_yaml(text: str) -> Scenario:
    """It cannot include a file."""
    with _faults_under("yaml"):
        problems = Problems()
        data = Reader(problems).parse(text.encode(), "line")
        if not isinstance(data, dict):
            raise InputError(f"expected lines of `key: value`, found {quote(data)}")
        return build(data, problems.about(data, "line"), [])


def scenario_from_files(files: Mapping[str, str]) -> Scenario:
    try:
        return read_bundled({name: text.encode() for name, text in files.items()})
    except InputError as error:
        raise RefusedError("invalid", "files", str(error)) from None


@contextmanager
def _faults_under(field: str) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        inner, _, fault = str(error).partition(": ")
        if re.fullmatch(r"[\w.-]+", inner):
            raise RefusedError("invalid", f"{field}.{inner}", fault) from None
        raise RefusedError("invalid", field, re.sub("(?m)^line:", "line ", str(error))) from None
