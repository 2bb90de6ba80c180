"""How fast an export loads and decides, and the memory that it takes."""

import json
import shutil
import statistics
import subprocess
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any, NamedTuple

import psutil

from benchmarks.export_calls import Call, opening, write_script
from benchmarks.export_hosts import HERE, NATIVE, seconds_of
from hexwar_agents import load_agent
from hexwar_env import Battle, Scenario

QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-gpu"]
# It notes the module's memory, which the export keeps to itself.
IN_THE_BROWSER = """async (scenario) => {
  let memory;
  const note = (made) => ((memory = made.instance.exports.memory), made);
  for (const name of ["instantiate", "instantiateStreaming"]) {
    const real = WebAssembly[name];
    WebAssembly[name] = (...given) => real(...given).then(note);
  }
  const began = performance.now();
  const battle = (await (await import("/hexwar.mjs")).load()).battle(scenario, { seed: 1 });
  battle.decide("veteran");
  const milliseconds = performance.now() - began;
  for (let n = 0; n < 5; n++) battle.apply(battle.decide("champion"));
  return [milliseconds, (memory.buffer.byteLength + performance.memory.usedJSHeapSize) / 1e6];
}"""


class Played(NamedTuple):
    scenario: Scenario
    seed: int
    bot: str | None  # that is asked before each action
    actions: list[Any]


def played(scenario: Scenario, seed: int, bot: str) -> Played:
    battle, agent, actions = Battle(scenario, seed), load_agent(bot), list[Any]()
    while not battle.over:
        actions.append(agent.act(battle))
        battle.apply(actions[-1])
    return Played(scenario, seed, bot, actions)


def _calls(battles: Sequence[Played]) -> Iterator[Call]:
    for scenario, seed, bot, actions in battles:
        yield Call("new_battle", {"scenario": scenario.name, "seed": seed, "new_battle": 1})
        for action in actions:
            yield from [Call("decide", {"battle": 1, "bot": bot})] if bot else []
            yield Call("apply", {"battle": 1, "action": action.to_dict()})
        yield Call("free", {"battle": 1})


def players_of(battles: Sequence[Played], linux: Path, web: Path) -> dict[str, list[str | Path]]:
    """Commands that play these with the two exports. Each takes a count of passes."""
    write_script(linux / "script", [opening(linux), *_calls(battles), Call("close", {})])
    plain = [
        each._asdict() | {"scenario": each.scenario.name, "actions": [one.to_dict() for one in each.actions]}
        for each in battles
    ]
    (web / "battles.json").write_text(json.dumps(plain))
    return {
        "native": [*NATIVE.command(linux), linux / "script", linux / "replies"],
        "node": ["node", HERE / "export_play.mjs", web / "hexwar.mjs", web / "battles.json"],
    }


def _in_python(battles: Sequence[Played]) -> float:
    agent, began = load_agent(str(battles[0].bot)), time.process_time()
    for scenario, seed, _, actions in battles:
        battle = Battle(scenario, seed)
        for action in actions:
            agent.act(battle)
            battle.apply(action)
    return time.process_time() - began


def microseconds(battles: Sequence[Played], linux: Path, web: Path, turns: int) -> dict[str, float]:
    """Of the processor, for a decision and its action: the median of the turns. Node first warms up."""
    commands = players_of(battles, linux, web)
    runs: dict[str, Callable[[], float]] = {
        "python": partial(_in_python, battles),
        "native": lambda: seconds_of([*commands["native"], "1"])[-1],
        "node": lambda: seconds_of([*commands["node"], "2"])[-1],
    }
    taken, count = (
        [[run() for run in runs.values()] for _ in range(turns)],
        sum(len(b.actions) for b in battles),
    )
    return {
        name: 1e6 * statistics.median(each) / count
        for name, each in zip(runs, zip(*taken, strict=True), strict=True)
    }


def megabytes_by_tenth(command: Sequence[str | Path], passes: int) -> list[float]:
    """Resident, as a player goes through so many passes."""
    with subprocess.Popen([*command, str(10**9)], stdout=subprocess.PIPE) as player:
        assert player.stdout
        sizes = []
        for _ in range(10):
            assert all(player.stdout.readline() for _ in range(passes // 10))
            sizes.append(psutil.Process(player.pid).memory_info().rss / 1e6)
        player.kill()
    return sizes


class _Quiet(SimpleHTTPRequestHandler):
    def log_message(self, *_: Any) -> None:
        pass


def in_chromium(web: Path, scenario: str, loads: int) -> tuple[float, float]:
    """The median milliseconds to a first decision, each with an empty cache; and the most megabytes."""
    from playwright.sync_api import sync_playwright

    with (
        ThreadingHTTPServer(("127.0.0.1", 0), partial(_Quiet, directory=str(web))) as server,
        sync_playwright() as driver,
    ):
        threading.Thread(target=server.serve_forever, daemon=True).start()
        browser, results = driver.chromium.launch(executable_path=shutil.which("chromium"), args=QUIET), []
        for _ in range(loads):
            with browser.new_context() as context:
                (page := context.new_page()).goto(f"http://127.0.0.1:{server.server_port}/")
                results.append(page.evaluate(IN_THE_BROWSER, scenario))
        server.shutdown()
    times, sizes = zip(*results, strict=True)
    return statistics.median(times), max(sizes)
