"""Workloads that use only what release 0.1 documents, so that it and the present code run the same lines."""

import itertools
import json
import random
import tempfile
import threading
import zlib
from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from pathlib import Path
from queue import SimpleQueue
from typing import Any

import hexwar_agents
from benchmarks.serving import Client, server
from benchmarks.speed_worker import Workload
from hexwar_env import Battle, Scenario, load_scenario

Changes = Mapping[str, Any] | None

UNITS_A_MATCH = 1536  # over all its games: 256 games of `skirmish`
SIMULATIONS = 64
UNITS_SEARCHED = 96  # over all the positions
FEWEST_SEARCHED = 4
POSITIONS_SERVED = 64
ENDLESS = 10**11  # steps


def _varied(scenario: str, changes: Changes) -> Scenario:
    return load_scenario(scenario).vary(changes or {})


def _positions(scenario: Scenario, tactic: str, count: int) -> list[Battle]:
    """Spread evenly over a game that the tactic plays against itself."""
    battle, agent, positions = Battle(scenario, seed=0), hexwar_agents.load_agent(tactic), list[Battle]()
    while not battle.over:
        positions.append(battle.clone(len(positions)))
        battle.apply(agent.act(battle))
    return [positions[(2 * number + 1) * len(positions) // (2 * count)] for number in range(count)]


def _signature(positions: list[Battle]) -> str:
    options = [[action.to_dict() for action in battle.legal_actions()] for battle in positions]
    return f"{zlib.crc32(repr(options).encode()):08x}"


def battle_actions(scenario: str) -> Workload:
    chance, battle = random.Random(0), Battle(scenario, seed=0)

    def run() -> int:
        nonlocal battle
        battle, actions = Battle(scenario, seed=chance.getrandbits(32)), 0
        while not battle.over:
            battle.apply(chance.choice(battle.legal_actions()))
            actions += 1
        return actions

    signature = 0
    for _ in range(5):
        run()
        signature = zlib.crc32(repr(battle.events).encode(), signature)
    return Workload(run, signature=f"{signature:08x}")


def battle_clones(scenario: str) -> Workload:
    chance, battle = random.Random(0), Battle(scenario, seed=0)
    for _ in range(100):
        if not battle.over:
            battle.apply(chance.choice(battle.legal_actions()))
    return Workload(lambda: len([battle.clone() for _ in range(100)]))


def match(scenario: str, changes: Changes, bot: str, tactic: str) -> Workload:
    """Every run plays the same games."""
    chosen, agents = _varied(scenario, changes), [hexwar_agents.load_agent(spec) for spec in (bot, tactic)]
    games = UNITS_A_MATCH // len(chosen.roster)
    return Workload(lambda: hexwar_agents.match(agents[0], agents[1], chosen, games, cores=1).games)


def search(scenario: str, changes: Changes, bot: str, tactic: str) -> Workload:
    """One decision at a time, as a server makes them. Each counts as its whole budget of simulations."""
    chosen, agent = _varied(scenario, changes), hexwar_agents.load_agent(f"search@{SIMULATIONS}:{bot}")
    positions = _positions(chosen, tactic, max(FEWEST_SEARCHED, UNITS_SEARCHED // len(chosen.roster)))
    return Workload(
        lambda: SIMULATIONS * len([agent.act(position) for position in positions]),
        signature=_signature(positions),
    )


def http(scenario: str, changes: Changes, bot: str, tactic: str) -> Workload:
    """A run is one request to `hexwar serve`, which shares this process's core."""
    positions = _positions(_varied(scenario, changes), tactic, POSITIONS_SERVED)
    requests = itertools.cycle(
        json.dumps({"position": p.to_position(), "seed": 0}).encode() for p in positions
    )
    with ExitStack() as stack:
        client = stack.enter_context(closing(Client(stack.enter_context(server([bot])))))

        def run() -> int:
            client.post("/decide", next(requests))
            return 1

        for _ in positions:
            run()
        return Workload(run, signature=_signature(positions), latency=True, close=stack.pop_all().close)


class _Training:
    """A run of `train` without end, which its progress reports hold still between turns."""

    def __init__(self, scenario: Scenario, opponent: str | None) -> None:
        self._steps, self._ended = 0, False
        self._wanted, self._gains = threading.Semaphore(0), SimpleQueue[int]()
        self._thread = ThreadPoolExecutor(1)
        self._training = self._thread.submit(self._train, scenario, opponent)
        self._training.add_done_callback(lambda _: self._gains.put(0))

    def _train(self, scenario: Scenario, opponent: str | None) -> None:
        self._wanted.acquire()
        with tempfile.TemporaryDirectory() as folder:
            hexwar_agents.train(
                {"cloning": None},  # which is over in the first seconds of a real run
                scenario=scenario,
                opponent=opponent,
                steps=ENDLESS,
                out=Path(folder, "run"),
                progress=self._report,
            )

    def _report(self, share: float, _: str) -> None:
        if (steps := round(share * ENDLESS)) > self._steps:
            self._gains.put(steps - self._steps)
            self._steps = steps
            self._wanted.acquire()
        if self._ended:
            raise InterruptedError

    def run(self) -> int:
        """Until it next reports more steps."""
        self._wanted.release()
        if not (gain := self._gains.get()):
            self._training.result()  # raises what ended it
        return gain

    def close(self) -> None:
        self._ended = True
        self._wanted.release()
        self._thread.shutdown()


def training(scenario: str, changes: Changes, opponent: str | None) -> Workload:
    """The default recipe's PPO. With no `opponent`, it meets the recipe's own."""
    trainer = _Training(_varied(scenario, changes), opponent)
    return Workload(trainer.run, lead_in=True, close=trainer.close)
