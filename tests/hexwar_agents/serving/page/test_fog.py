"""Fog of war, on the page."""

import json

import pytest
from playwright.sync_api import expect

from hexwar_agents.serving.vault import Vault
from hexwar_env import Battle, Scenario
from hexwar_env.replay import record, save_replay
from tests.errands import stalk
from tests.hexwar_agents.serving.hosting import hosted

SEED = 1  # with which red has the first turn


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    scenarios = [Scenario.from_dict(stalk("galactic", (8, 2)))]
    with hosted(["tactician"], scenarios, vault=Vault(tmp_path_factory.mktemp("saves"))) as client:
        yield client


def badges(player):
    return sorted(player.page.locator("#map .badge").all_text_contents())


def move(player, to):
    assert player.asked().startswith("Activate")
    for words in ("Move, then shoot", f"Move to {to}"):
        player.click(player.page.get_by_role("button", name=words))
        player.asked()


def sit_as(player, side):
    expect(player.page.locator("#cover h2")).to_have_text(f"Hand the screen to {side}")
    player.page.keyboard.press("Escape")
    expect(player.page.locator("#map")).to_have_css("opacity", "0")
    player.press(f"Show what {side} sees")
    expect(player.page.locator("#cover")).to_be_hidden()
    return player.asked()


def hand_over(player, side):
    player.press(f"Hand over to {side}")
    return sit_as(player, side)


def test_two_players_at_one_screen_each_see_only_their_own_side(player, tmp_path):
    page = player.visit(SEED).page
    player.start("Two players")
    assert sit_as(player, "red") == "Activate scout"
    assert badges(player) == ["Sc"]
    assert "not seen yet" in player.text("#order")
    assert page.locator(".fog path").count() == 1
    move(player, "3, 2")

    assert hand_over(player, "blue") == "Activate lurker"
    assert (badges(player), "scout" in player.log()) == (["Lu"], False)
    move(player, "7, 2")
    assert badges(player) == ["Lu", "Sc"]

    hand_over(player, "red")
    move(player, "0, 2")
    assert badges(player) == ["Lu?", "Sc"]
    assert "last seen in round 2" in player.text("#order")

    saved = player.download("#save-battle", tmp_path / "save.json")
    assert json.loads(saved.read_text())["position"]["view"] == 0
    page.reload()
    assert sit_as(player, "blue") == "Activate lurker"
    page.evaluate("localStorage.clear()")
    player.press("New battle")
    player.open_files(saved)
    assert sit_as(player, "blue") == "Activate lurker"


def test_two_players_at_two_screens_wait_for_each_other(sit_down, server):
    seats = server.post("/battles", scenario="sortie", players=[None, None], seed=SEED)["seats"]
    red, blue = sit_down(), sit_down()
    for player, name in zip((red, blue), seats, strict=True):
        player.page.goto(f"{server.address}/#battle={name}")
    expect(blue.page.locator("#orders")).to_contain_text("red (the other player) is playing")
    red.press("End the turn")
    assert blue.asked() == "Activate lurker"


def test_a_battle_against_a_bot_is_played_to_its_end_and_the_browser_never_holds_the_truth(player):
    player.visit(SEED).start("Play red", "Tactician")
    player.asked()
    [save] = player.page.evaluate(
        "Object.values(localStorage).map(JSON.parse).flatMap((each) => each.save ?? [])"
    )
    assert (save["position"]["view"], "known" in save["position"]) == (0, False)
    while player.take_turn():
        assert player.page.locator("#log .entry", has_text="lurker moves").locator(".why").count() == 0
    assert player.page.locator(".fog path").count() == 0


def test_a_replay_is_seen_whole_or_from_either_side(player, tmp_path):
    battle = Battle(Scenario.from_dict(stalk("mech")), 1)
    save_replay(record(battle, ["tactician", "tactician"]), path := tmp_path / "replay.json")
    player.visit().open_files(path)
    expect(player.page.locator("#orders h2")).to_have_text("Replay")
    for choice, shown in {
        "What red saw": ["Sc"],
        "What blue saw": ["Lu"],
        "Everything": ["Lu", "Sc"],
    }.items():
        player.page.get_by_label(choice).check()
        assert (badges(player), player.page.locator(".fog path").count()) == (shown, 2 - len(shown))
