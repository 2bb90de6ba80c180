"""Whole battles, replays and bots, on the page."""

import re

import pytest
from playwright.sync_api import expect

from hexwar_env import Battle
from hexwar_env.replay import load_replay, record, save_replay


@pytest.mark.parametrize(
    ("scenario", "side", "asked"),
    [
        ("Duel", "Play red", {"Allocate", "Move", "Turn", "Shoot"}),
        ("Patrol", "Play blue", {"Activate", "Move", "Shoot", "Fight"}),
    ],
)
def test_a_whole_battle_is_played_by_clicking(player, scenario, side, asked, tmp_path):
    player.visit().start(scenario, side, "Rusher")
    assert set(iter(player.take_turn, None)) == asked
    state = player.state()
    position, winner = state["position"], state["position"]["winner"]
    assert position["over"]
    assert player.asked().endswith(f"{('red', 'blue')[winner]} wins")
    assert player.asked().startswith("Defeat" if state["players"][winner] else "Victory")
    assert player.page.locator("#score strong").all_inner_texts() == list(map(str, position["score"]))
    rolls = [str(event["roll"]) for step in state["steps"] for event in step["events"] if "modifier" in event]
    assert re.findall(r"rolls (\d+)", player.log()) == rolls != []
    seen = player.asked(), player.log()
    assert (player.reload(), player.log()) == seen
    assert load_replay(player.download("#save-replay", tmp_path / "replay.json")).moments[-1].winner == winner


def test_one_panel_allocates_energy_and_crew_and_one_undo_takes_it_back(player):
    page, before = player.take_up(scenario="fleet").page, player.state()["position"]
    [unit] = [unit for unit in before["units"] if unit["name"] == before["decision"]["unit"]]
    page.locator(".picker.charges").first.get_by_label("1").check()
    page.locator(".picker.extra_crew").first.get_by_label("+1").check()
    expect(page.locator("#orders .summary b").last).to_have_text(f"{unit['crew'] - 2} left")
    shown = [int(text.split()[0]) for text in page.locator("#orders .summary b").all_inner_texts()]
    player.press("Confirm")
    player.asked()
    [after] = [each for each in player.state()["position"]["units"] if each["name"] == unit["name"]]
    assert [after["energy"], after["crew"]] == shown
    assert after["energy"] < unit["energy"]
    player.press("Undo")
    expect(page.locator("#log")).not_to_contain_text("powers")
    assert player.state()["position"] == before


def test_two_bots_are_watched_step_by_step_and_stay_paused_after_a_reload(sit_down):
    (player := sit_down(pace="1")).visit().start("Fleet", "Watch two bots")
    player.press("Pause")
    player.asked()
    paused = player.state()["revision"]
    assert player.reload() == "Watching"
    assert (player.button("Play").is_visible(), player.state()["revision"]) == (True, paused)
    player.press("Step")
    player.asked()
    assert player.state()["revision"] > paused
    player.page.get_by_label("Speed of moves").select_option("Instant")
    player.press("Play")
    expect(player.page.locator("#orders h2")).to_contain_text("wins")
    assert "launches a missile" in player.log()


def test_a_replay_is_scrubbed(player, tmp_path):
    recorded = record(Battle("skirmish", 1), ["tactician", "rusher"])
    save_replay(recorded, path := tmp_path / "replay.json")
    player.visit().open_files(path)
    frames = list(recorded.frames())
    for moment in (0, len(frames) - 1, 5, len(frames) - 3):
        player.page.get_by_label("Moment").fill(str(moment))
        position = frames[moment].position
        assert player.page.locator(".token.wreck").count() == sum(
            not unit["alive"] for unit in position["units"]
        )
        assert player.text("#round b") == str(position["round"])
    player.press("Play")
    expect(player.page.locator("#orders")).to_contain_text(f"Moment {len(frames) - 1} of")


def test_the_page_takes_its_token_from_the_address(sit_down, host):
    guarded = host(token=(token := "a-token-for-the-tests"))
    (player := sit_down(guarded)).page.goto(f"{guarded.address}/#token={token}")
    player.start("Duel")
    assert player.asked().startswith("Allocate")
    assert token not in player.page.url


def test_the_openapi_page_works_offline(player, server):
    page = player.page
    page.goto(f"{server.address}/docs")
    page.get_by_text("Get a bot's decision in a position").click()
    page.get_by_role("button", name="Try it out").click()
    page.get_by_role("button", name="Execute").click()
    expect(page.locator(".live-responses-table")).to_contain_text("red-marksman-1: move to")
