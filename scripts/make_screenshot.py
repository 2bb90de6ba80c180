"""Remakes docs/images/play.png: a seeded skirmish, at one of the player's volleys. It needs Chromium."""

import shutil
import subprocess
import sys
from pathlib import Path
from typing import Any

import httpx
from playwright.sync_api import sync_playwright

PICTURE = Path(__file__).parents[1] / "docs/images/play.png"


def is_lively(state: Any) -> bool:
    """A damaged unit has a choice of targets, just after the enemy has fired."""
    position, events = state["position"], [event for step in state["steps"] for event in step["events"]]
    [unit] = [unit for unit in position["units"] if unit["name"] == position["decision"]["unit"]]
    targets = {option["action"].get("target") for option in state["legal"]} - {None}
    return (
        len(targets) > 1 and unit["health"] < unit["full_health"] and any("hit" in event for event in events)
    )


def battle_at_a_volley(client: httpx.Client) -> str:
    def post(path: str, **message: Any) -> Any:
        return client.post(path, json=message).raise_for_status().json()

    for seed in range(100):
        state = post("/battles", scenario="skirmish", players=[None, "tactician"], seed=seed)
        while state["awaiting"] == "action":
            if is_lively(state):
                return str(state["battle"])
            action = post("/decide", position=state["position"], bot="tactician", seed=0)["action"]
            state = post(f"/battles/{state['battle']}/actions", revision=state["revision"], action=action)
    raise SystemExit("no battle had a lively moment")


def photograph(address: str) -> None:
    with httpx.Client(base_url=f"{address}/v1", trust_env=False) as client, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 1440, "height": 810}, reduced_motion="reduce")
        page.goto(f"{address}/#battle={battle_at_a_volley(client)}")
        page.locator(".choice.target .spot").first.hover(force=True)
        page.screenshot(path=PICTURE)


if __name__ == "__main__":
    command = [sys.executable, "-m", "hexwar_cli.main", "serve", "--port=0", "--only", "--bot=tactician"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            assert server.stdout is not None
            photograph(server.stdout.readline().split()[-1])
        finally:
            server.terminate()
