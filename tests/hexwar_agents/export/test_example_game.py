"""The browser game of docs/examples/shipping, played by real clicks and taps, from a static server."""

import random
import shutil
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect

from hexwar_agents import export_game
from hexwar_env import load_scenario
from tests.hexwar_agents.serving.page.browsing import LAPTOP, PATIENCE, PHONE, Player, launched
from tests.playing import ROOT

GAME = ROOT / "docs/examples/shipping/game"
MARKUP = "<img src=x onerror=alert(1)>"
SEEDED = "{ let state = 1; Math.random = () => (state = (state * 48271) % 2147483647) / 2147483647; }"
# The game saves at every decision, which shows the test what it played.
WATCHING = """
window.saves = [];
const setItem = Storage.prototype.setItem;
Storage.prototype.setItem = function (key, text) {
  saves.push(JSON.parse(text).saved);
  setItem.call(this, key, text);
};
"""
LOOK = """async () => {
  window.mine ??= await (await import("./dist/hexwar.mjs")).load();
  const battle = mine.fromSaved(saves.at(-1));
  return [saves.length, battle.position(), battle.legalActions()];
}"""
LABEL = "async (action) => (await import('./words.mjs')).LABELS[action.kind](action)"
WAS_PLAYED = """([count, action]) => {
  const battle = mine.fromSaved(saves[count - 1]);
  battle.apply(action);
  return battle.save() === saves[count];
}"""


@contextmanager
def at_the_game(folder, scenario, size=LAPTOP, touch=False, motion="reduce"):
    shutil.copytree(GAME, folder, ignore=shutil.ignore_patterns("dist"), dirs_exist_ok=True)
    export_game("champion", scenario, folder / "dist")
    with (folder / "worker.mjs").open("a") as worker:
        worker.write(SEEDED)
    handler, complaints = partial(SimpleHTTPRequestHandler, directory=folder), []
    with launched("chromium") as browser, ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        address, viewport = f"http://127.0.0.1:{server.server_port}", {"width": size[0], "height": size[1]}
        context = browser.new_context(viewport=viewport, has_touch=touch, reduced_motion=motion)
        context.set_default_timeout(PATIENCE)
        context.add_init_script(SEEDED + WATCHING)
        page = Player(context, SimpleNamespace(address=address), complaints).page
        try:
            page.goto(address)
            yield page
        finally:
            server.shutdown()
    assert complaints == []


def look(page):
    """Once the player is asked."""
    page.locator("#choices button").first.wait_for()
    return page.evaluate(LOOK)


def hex_of(action, position):
    whom = action.get("target") or (None if position["decision"]["unit"] else action["unit"])
    return action.get("to") or next((unit["at"] for unit in position["units"] if unit["name"] == whom), None)


def give(page, action, position, legal, press):
    at, canvas = hex_of(action, position), page.locator("canvas")
    if at:
        (column, row), box, rows = at, canvas.bounding_box(), position["map"]
        x = box["width"] * (column + 0.5 + row % 2 / 2) / (len(rows[0]) + 0.5)
        y = box["height"] * (1 + 1.5 * row) / (1.5 * len(rows) + 0.5)
        getattr(canvas, press)(position={"x": x, "y": y})
    if not at or sum(hex_of(other, position) == at for other in legal) > 1:
        getattr(page.get_by_role("button", name=page.evaluate(LABEL, action), exact=True), press)()


def play_out(page, press):
    """It attacks when it can, and marches to the middle. Returns the kinds of order that it gave."""
    rng, kinds = random.Random(1), set()
    while True:
        count, position, legal = look(page)
        if position["over"]:
            return kinds
        action = rng.choice(legal[1:])
        if action["kind"] == "movement":
            action = min(legal, key=lambda move: abs(2 * move["to"][0] - len(position["map"][0])))
        give(page, action, position, legal, press)
        page.wait_for_function("count => saves.length > count", arg=count)
        assert page.evaluate(WAS_PLAYED, [count, action]), action
        kinds.add(action["kind"])


def play_again(page, press):
    count = page.evaluate("saves.length")
    getattr(page.get_by_role("button", name="Play again"), press)()
    page.wait_for_function("count => saves.length > count", arg=count)


@pytest.mark.parametrize(
    ("scenario", "size", "press", "kinds"),
    [
        (GAME / "crossing.yaml", PHONE, "tap", {"activation", "movement", "targeting", "melee"}),
        ("duel", LAPTOP, "click", {"allocation", "movement", "targeting", "facing"}),
    ],
    ids=["galactic by touch", "mech by mouse"],
)
def test_a_whole_battle_is_played_against_the_champion(tmp_path, scenario, size, press, kinds):
    with at_the_game(tmp_path, load_scenario(scenario, ["rounds=3"]), size, press == "tap") as page:
        given = play_out(page, press)
        for _ in range(5):  # the champion may keep out of sight for a whole battle
            if given != kinds:
                play_again(page, press)
                given |= play_out(page, press)
        assert given == kinds
        position = look(page)[1]
        verdict = {0: "You win", 1: "You lose", None: "A draw"}[position["winner"]]
        expect(page.locator("#prompt")).to_have_text("{}, {} to {}".format(verdict, *position["score"]))
        expect(page.locator("header b")).to_have_text(list(map(str, position["score"])))
        expect(page.locator("#log .side-1", has_text="moves").first).to_be_attached()
        assert len(page.workers) == 1
        assert page.evaluate("document.documentElement.scrollWidth") == size[0]
        play_again(page, press)
        assert look(page)[1]["round"] == 1


def test_names_stay_text_and_a_reload_carries_on(tmp_path):
    written = load_scenario("duel").to_dict() | {"name": MARKUP, "description": MARKUP}
    written["sides"][0]["units"][0]["name"] = MARKUP
    scenario = type(load_scenario("duel")).from_dict(written)
    with at_the_game(tmp_path, scenario, motion="no-preference") as page:
        while (position := look(page)[1])["phase"] != "shortest":
            page.get_by_role("button", name="Choose for me").click()
        expect(page.locator("#prompt")).to_contain_text(MARKUP)
        expect(page.locator("#log")).to_contain_text(f"{MARKUP} moves")
        assert page.locator("img").count() == 0
        page.reload()
        assert look(page)[1] == position
        page.evaluate("for (const key of Object.keys(localStorage)) localStorage[key] = '{\"saved'")
        page.reload()
        assert look(page)[1]["phase"] == "allocation"
