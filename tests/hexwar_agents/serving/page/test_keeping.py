"""No battle and no order is lost: to another tab, a restart, a reload, a double click or a failed request."""

import json

import pytest
from playwright.sync_api import expect

from hexwar_env import Battle
from tests.hexwar_agents.serving.page.browsing import UPRIGHT
from tests.hexwar_agents.serving.positions import brawl, charges, duel
from tests.playing import ROOT


def standing(player):
    player.asked()
    return {key: player.state()["position"][key] for key in ("round", "phase", "decision", "units")}


def test_after_a_restart_each_tabs_battle_comes_back_at_its_latest_position(player):
    player.take_up(scenario="duel", players=[None, "rusher"])
    (behind := player.in_another_tab()).page.goto(player.page.url)
    behind.asked()
    player.page.bring_to_front()
    player.play_until("Turn")
    other = player.in_another_tab().take_up(scenario="patrol")
    finished = player.in_another_tab().take_up(scenario="duel", players=["rusher"] * 2, replies=None)
    behind.page.locator(".chip").last.dispatch_event("click")
    expected = {tab: standing(tab) for tab in (player, other, finished)}
    for tab in expected:
        tab.lose_battle()
    for tab, position in ({behind: expected[player]} | expected).items():
        tab.page.bring_to_front()
        tab.reload()
        assert standing(tab) == position
    assert behind.page.url == player.page.url


def test_a_restart_needs_no_reload(player):
    player.take_up(position=duel(charges(left_stride=1), phase="movement")).lose_battle()
    player.press("Stay here")
    expect(player.page.locator("#toast")).to_contain_text("restarted")
    assert player.asked().startswith("Move")


def test_the_battle_that_release_0_1_kept_in_the_browser_is_carried_on(player):
    position = json.loads((ROOT / "tests/formats/1/mech-position.json").read_bytes())
    last = {"battle": "gone", "save": {"position": position, "players": [None, None], "dice": "internal"}}
    player.visit().page.evaluate("(last) => { localStorage['hexwar.last'] = last }", json.dumps(last))
    player.page.reload()
    player.click(player.page.locator(".resume"))
    assert standing(player)["units"] == Battle.from_dict(position).to_position()["units"]


def test_opening_a_save_or_a_replay_leaves_the_battle_in_play_and_a_way_back(player, tmp_path):
    player.take_up(scenario="patrol", players=[None, "tactician"])
    saved, start = player.download("#save-battle", tmp_path / "saved.json"), standing(player)
    player.take_turn()
    address, later = player.page.url, standing(player)
    player.press("New battle")
    player.open_files(ROOT / "tests/formats/1/mech-replay.json")
    player.press("Back to the battle")
    expect(player.page.locator("#orders h2")).not_to_have_text("Replay")
    assert (player.page.url, standing(player)) == (address, later)

    player.press("New battle")
    player.open_files(saved)
    expect(player.page).not_to_have_url(address)
    assert standing(player) == start
    player.press("New battle")
    player.click(player.page.locator(".resume").last)
    expect(player.page).to_have_url(address)
    assert standing(player) == later

    player.press("New battle")
    player.press("Forget Patrol, round 1")
    player.press("Forget?")
    assert player.page.locator(".resume").count() == 1


@pytest.mark.parametrize("way", ["mouse", "finger", "key"])
def test_a_double_click_gives_one_order(sit_down, way):
    player = sit_down(size=UPRIGHT, touch=way == "finger")
    page = player.take_up(
        position=duel(charges(left_stride=1), charges(left_stride=1), phase="movement")
    ).page
    box = player.button("Stay here").bounding_box()
    point = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    ways = {
        "mouse": page.mouse.click,
        "finger": page.touchscreen.tap,
        "key": lambda *_: page.keyboard.press("Enter"),
    }
    for time, orders in ((0, 1), (150, 1), (1000, 2)):
        player.set_clock(time)
        ways[way](*point)
        player.asked()
        assert len(player.state()["steps"]) - 1 == orders


def test_an_allocation_outlasts_a_reload_and_is_confirmed_all_or_nothing(player):
    page = player.take_up(position=duel()).page
    player.give("laser", 1)
    player.press("Confirm")
    while not (player.asked().startswith("Allocate for red") and player.text("#round b") == "2"):
        player.click(page.locator("#orders .buttons button").last)
    player.give("autocannon", 3)
    expect(page.locator(".summary b")).to_have_text("5 left")
    player.reload()
    assert player.text(".summary b") == "5 left"

    before, sent = player.state(), []
    page.route("**/actions", lambda route: route.abort())
    player.press("Confirm")
    assert (player.asked(), player.state()) == ("Something went wrong", before)
    page.unroute("**/actions")
    player.press("Try again")
    page.on("request", lambda request: request.url.endswith("/actions") and sent.append(request))
    player.press("Confirm")
    player.asked()
    assert (len(sent), player.state()["position"]["units"][0]["energy"]) == (1, 5)


def test_typed_rolls_show_at_once_and_can_be_corrected_and_saved(player, tmp_path):
    page = player.take_up(position=brawl(), dice="external").page
    while player.asked().startswith("Fight"):
        player.click(page.locator("#orders .option").first)
    player.roll(4)  # the charge arrives
    player.roll(1)  # for 100
    assert "a miss" in player.log()
    player.press("Undo")
    player.roll(100)
    assert "a miss" not in player.log()
    seen = player.roll(9), player.text("#log .entry:has(.destroyed)")
    assert (page.locator(".wreck").count(), player.log().count("is destroyed")) == (1, 1)

    address, saved = page.url, player.download("#save-battle", tmp_path / "saved.json")
    player.press("New battle")
    player.open_files(saved)
    expect(page).not_to_have_url(address)
    assert (player.asked(), player.text("#log .entry:has(.destroyed)"), page.locator(".wreck").count()) == (
        *seen,
        1,
    )
    player.lose_battle()
    assert (player.reload(), player.text("#log .entry:has(.destroyed)")) == seen
    while player.roll(1).startswith("Roll"):
        pass
    assert player.log().count("is destroyed") == 1


def test_pasting_another_battles_address_shows_that_battle(player):
    player.take_up(scenario="duel").take_up(scenario="patrol")
    expect(player.page.locator("#title")).to_have_text("patrol")
    address = player.page.url
    player.page.goto(f"{player.server.address}/#battle=unheard-of")
    expect(player.page.locator(".problem")).to_contain_text("no longer on the server")
    assert player.page.url == address
