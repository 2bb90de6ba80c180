"""Times `hexwar serve` from another process over loopback, and checks its answers against the engine's."""

import json
import random
import re
import subprocess
import sys
import threading
import time
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from typing import Annotated, Any

import numpy as np
import typer

from hexwar_agents import load_agent
from hexwar_env import Battle

PARTS = ("latency", "crowd", "neighbour")
Question = tuple[bytes, dict[str, Any]]  # a request, and the action that the bot chose in this process


class Client(HTTPConnection):
    def __init__(self, port: int) -> None:
        super().__init__("127.0.0.1", port)
        self.seconds: list[float] = []

    def post(self, path: str, body: bytes | dict[str, Any]) -> Any:
        content = body if isinstance(body, bytes) else json.dumps(body).encode()
        began = time.perf_counter()
        self.request("POST", f"/v1{path}", content)
        response = self.getresponse()
        reply = response.read()
        self.seconds.append(time.perf_counter() - began)
        if response.status != 200:
            raise RuntimeError(reply.decode())
        return json.loads(reply)


@contextmanager
def server(bots: Sequence[str]) -> Iterator[int]:
    named = [f"--bot=bot{number}={spec}" for number, spec in enumerate(bots)]
    command = [sys.executable, "-m", "hexwar_cli.main", "serve", "--port=0", "--only", *named]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            assert process.stdout is not None
            yield int(re.findall(r"\d+", process.stdout.readline())[-1])
        finally:
            process.terminate()


def recorded(bot: str, scenario: str, battles: range, inline: bool = False) -> Iterator[Question]:
    agent = load_agent(bot)
    for seed in battles:
        battle = Battle(scenario, seed)
        while not battle.over:
            own_seed = 1000 * seed + len(battle.events)
            action = agent.act(battle.clone(own_seed))
            position = battle.to_dict() if inline else battle.to_position()
            yield json.dumps({"position": position, "seed": own_seed}).encode(), action.to_dict()
            battle.apply(action)


def row(what: str, seconds: Sequence[float], note: str) -> None:
    median, slow = 1000 * np.percentile(seconds, [50, 99])
    print(f"| {what} | {len(seconds):,} | {median:.2f} | {slow:.2f} | {note} |", flush=True)


def ask_all(port: int, what: str, questions: Sequence[Question]) -> None:
    with closing(Client(port)) as client:
        same = sum(client.post("/decide", request)["action"] == action for request, action in questions)
    row(what, client.seconds, f"{same:,} as in process")


def crowd(port: int, scenario: str, clients: int) -> None:
    def play(seed: int) -> tuple[list[float], bool]:
        with closing(Client(port)) as client:
            rng, state = random.Random(seed), client.post("/battles", {"scenario": scenario, "seed": seed})
            steps = state["steps"]
            while state["awaiting"] != "nothing":
                chosen = {"action": rng.choice(state["legal"])["action"]} if state["legal"] else {}
                path = f"/battles/{state['battle']}/{'actions' if chosen else 'advance'}"
                state = client.post(path, {"revision": state["revision"]} | chosen)
                steps += state["steps"]
        twin = Battle(scenario, seed)
        for step in steps[1:]:
            twin.apply(step["action"])
        return client.seconds, twin.to_position() == state["position"]

    began = time.perf_counter()
    with ThreadPoolExecutor(clients) as pool:
        times, intact = zip(*pool.map(play, range(clients)), strict=True)
    seconds = [each for own in times for each in own]
    note = (
        f"{sum(intact)} battles as in process; {len(seconds) / (time.perf_counter() - began):.0f} requests/s"
    )
    row(f"{clients} clients playing `{scenario}`", seconds, note)


def beside_a_search(port: int, slow: str, scenario: str, questions: Sequence[Question]) -> None:
    done = threading.Event()

    def keep_asking(client: Client) -> None:
        while not done.is_set():
            request = json.loads(random.choice(questions)[0])
            client.post("/decide", request | {"bot": "bot1"})

    with closing(Client(port)) as client, ThreadPoolExecutor(1) as pool:
        searching = pool.submit(keep_asking, client)
        try:
            ask_all(port, f"`{scenario}`, while `{slow}` searches", questions)
        finally:
            done.set()
        searching.result()
    row(f"`{slow}` meanwhile", client.seconds, "")


def main(
    part: Annotated[list[str] | None, typer.Option(help=f"Any of {', '.join(PARTS)}. Repeatable.")] = None,
    scenario: Annotated[list[str] | None, typer.Option(help="Repeatable.")] = None,
    bot: str = "veteran",
    slow: str = "search@500ms:tactician",
    battles: Annotated[int, typer.Option(min=1, help="Recorded in each scenario.")] = 50,
    clients: Annotated[int, typer.Option(min=1)] = 64,
) -> None:
    """Times are in milliseconds, from sending a request to having read its reply."""
    parts, scenarios = part or PARTS, scenario or ["skirmish", "patrol"]
    with server([bot, slow] if "neighbour" in parts else [bot]) as port:
        print(f"| `{bot}` | Requests | Median | 99% | |\n| --- | --- | --- | --- | --- |")
        for name in scenarios if "latency" in parts else ():
            ask_all(port, f"`{name}`", list(recorded(bot, name, range(battles))))
            ask_all(port, f"`{name}`, scenario inline", list(recorded(bot, name, range(2), inline=True)))
        if "crowd" in parts:
            crowd(port, scenarios[0], clients)
        if "neighbour" in parts:
            beside_a_search(port, slow, scenarios[0], list(recorded(bot, scenarios[0], range(2))))


if __name__ == "__main__":
    typer.run(main)
