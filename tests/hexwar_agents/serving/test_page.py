"""The web page, in Chromium. Every test also checks for console errors and requests to other origins."""

import json
import re

import pytest
from playwright.sync_api import expect

from hexwar_env import Battle, load_scenario
from hexwar_env.replay import load_replay, record, save_replay
from tests.hexwar_agents.serving.browsing import UPRIGHT, Player, chromium
from tests.hexwar_agents.serving.hosting import hosted

SCRIPT = "<script>alert(1)</script><img src=//a.example onerror=alert(2)>"


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture(scope="module")
def server():
    """Fewer rounds than shipped, as every click costs a fraction of a second."""
    scenarios = [
        load_scenario(name, [f"rounds={n}"]) for name, n in (("duel", 4), ("patrol", 3), ("fleet", 2))
    ]
    with hosted(["tactician", "easy", "rusher"], scenarios) as client:
        yield client


@pytest.fixture
def sit_down(browser, server):
    players = []

    def sit_down(address=server.address, **keywords):
        players.append(player := Player(browser, address, **keywords))
        return player

    yield sit_down
    for player in players:
        player.context.close()
        assert player.complaints == []


@pytest.fixture
def player(sit_down):
    (player := sit_down()).visit()
    return player


def state_of(player, server):
    return server.get(f"/battles/{player.page.url.partition('#battle=')[2]}")


@pytest.mark.parametrize(
    ("scenario", "side", "asked"),
    [
        ("Duel", "Play red", {"Allocate", "Move", "Turn", "Shoot"}),
        ("Patrol", "Play blue", {"Activate", "Move", "Shoot", "Fight"}),
    ],
)
def test_a_whole_battle_is_played_by_clicking(player, server, scenario, side, asked, tmp_path):
    player.start(scenario, side, "Rusher")
    assert set(iter(player.take_turn, None)) == asked
    state = state_of(player, server)
    position, winner = state["position"], state["position"]["winner"]
    assert position["over"]
    assert player.asked().endswith(f"{('red', 'blue')[winner]} wins")
    assert player.asked().startswith("Defeat" if state["players"][winner] else "Victory")
    assert player.page.locator("#score strong").all_inner_texts() == list(map(str, position["score"]))
    rolls = [str(event["roll"]) for step in state["steps"] for event in step["events"] if "modifier" in event]
    assert re.findall(r"rolls (\d+)", player.log()) == rolls != []
    assert load_replay(player.download("#save-replay", tmp_path / "replay.json")).moments[-1].winner == winner


def test_one_panel_allocates_energy_and_crew_and_one_undo_takes_it_back(player, server):
    player.start("Fleet", "Two players")
    player.play_until("Allocate")
    before, page = state_of(player, server)["position"], player.page
    [unit] = [unit for unit in before["units"] if unit["name"] == before["decision"]["unit"]]
    page.locator(".picker.charges").first.get_by_role("button", name="1").click()
    page.locator(".picker.extra_crew").first.get_by_role("button", name="+1").click()
    shown = [int(text.split()[0]) for text in page.locator("#orders .summary b").all_inner_texts()]
    player.press("Confirm")
    player.asked()
    [after] = [u for u in state_of(player, server)["position"]["units"] if u["name"] == unit["name"]]
    assert [after["energy"], after["crew"]] == shown
    assert (after["energy"] < unit["energy"], after["crew"]) == (True, unit["crew"] - 2)
    player.press("Undo")
    expect(page.locator("#log")).not_to_contain_text("powers")
    assert state_of(player, server)["position"] == before


def test_odds_hints_reasons_and_a_reload(player, server):
    page = player.page
    player.start("Duel", "Tactician")
    player.play_until("Move")
    assert page.locator(".choice.move").count() == len(state_of(player, server)["legal"]) - 1
    player.press("Hint")
    best = page.locator("#reasons .options .best").inner_text().strip().removeprefix("to ")
    expect(page.locator(".pin.best")).to_be_visible()
    player.press("Play the first")
    expect(page.locator("#log")).to_contain_text(
        re.compile(rf"red lancer moves from .{{6,8}} to {re.escape(best)}")
    )

    player.play_until("Shoot")
    shot = max(state_of(player, server)["legal"], key=lambda option: option["features"]["damage"])
    page.locator(".choice.target .spot").hover(force=True)
    expect(page.locator(".tip")).to_contain_text(f"Chance to hit{shot['features']['hit_chance']:.0%}")
    page.locator(".entry:has(.moved) .why").first.click()
    expect(page.locator("#reasons")).to_contain_text(
        re.compile("Why blue lancer did that.*For: .*Chance of winning")
    )

    seen = player.asked(), player.log()
    page.reload()
    assert (player.asked(), player.log()) == seen


def test_a_saved_battle_opens_again_and_the_browser_keeps_a_copy(player, server, tmp_path):
    player.start("Patrol", "Tactician")
    player.take_turn()
    seen = player.asked(), state_of(player, server)["position"]["units"]
    saved = player.download("#save-battle", tmp_path / "saved.json")
    player.press("New battle")
    player.open_file(saved)
    expect(player.page.locator("#setup")).to_be_hidden()
    assert (player.asked(), state_of(player, server)["position"]["units"]) == seen

    server.call("DELETE", f"/battles/{state_of(player, server)['battle']}")
    player.page.reload()
    assert (player.asked(), state_of(player, server)["position"]["units"]) == seen
    assert "404" in player.complaints.pop()


def test_two_bots_are_watched_step_by_step(sit_down, server):
    (player := sit_down(pace="1")).visit()
    player.start("Fleet", "Watch two bots")
    player.press("Pause")
    player.asked()
    paused = len(state_of(player, server)["steps"])
    player.press("Step")
    player.asked()
    assert len(state_of(player, server)["steps"]) > paused
    player.page.get_by_label("Speed of moves").select_option("Instant")
    player.press("Play")
    expect(player.page.locator("#orders h2")).to_contain_text("wins")
    assert "launches a missile" in player.log()


def test_a_replay_is_scrubbed(player, tmp_path):
    recorded = record(Battle("skirmish", 1), ["tactician", "rusher"])
    save_replay(recorded, path := tmp_path / "replay.json")
    player.open_file(path)
    frames = list(recorded.frames())
    for moment in (len(frames) - 1, 0, 5):
        player.page.get_by_label("Moment").fill(str(moment))
        position = frames[moment].position
        assert player.page.locator(".token.wreck").count() == sum(
            not unit["alive"] for unit in position["units"]
        )
        assert player.page.locator("#round b").inner_text() == str(position["round"])
    player.press("Play")
    expect(player.page.locator("#orders")).to_contain_text(f"Moment {len(frames) - 1} of")


def test_a_users_own_file_is_played_and_its_names_stay_text(player, tmp_path):
    sides = [
        {"name": "<b>", "units": [{"type": "lancer", "name": SCRIPT}]},
        {"name": "b", "units": ["lancer"]},
    ]
    written = {"name": "<i>", "description": SCRIPT, "ruleset": "mech", "rounds": 1, "sides": sides}
    (path := tmp_path / "mine.yaml").write_text(json.dumps(written))
    player.open_file(path)
    expect(player.page.locator(".problem")).to_contain_text("mine.yaml: line 1: map: is required")
    assert "422" in player.complaints.pop()
    path.write_text(json.dumps(written | {"map": {"generate": {"radius": 2}}}))
    player.open_file(path)
    expect(player.page.locator(".about")).to_contain_text(SCRIPT)
    player.start("Tactician")
    assert SCRIPT in player.asked()
    while player.take_turn():
        assert player.page.locator("body script, body img:not(h1 img)").count() == 0
    assert f"{SCRIPT} moves from" in player.log()


def test_on_a_tablet_a_tap_shows_a_move_and_a_second_makes_it_and_dice_can_be_typed(sit_down):
    (player := sit_down(size=UPRIGHT, touch=True)).visit()
    page = player.page
    player.start("Duel", "Tactician", "I will roll real dice, and type them in")
    for name, total in (("red", "2"), ("blue", "12")):
        assert player.asked() == f"Roll 2d6 for {name} lancer"
        page.get_by_label("Total rolled").fill(total)
        player.press("Enter")
    player.play_until("Move")
    assert "red lancer 3, blue lancer 13" in player.log()
    page.locator(".choice.move").last.tap()
    expect(page.locator(".tip")).to_contain_text("Tap again")
    assert "red lancer moves" not in player.log()
    page.locator(".choice.move").last.tap()
    expect(page.locator("#log")).to_contain_text("red lancer moves")
    assert page.evaluate(
        "document.body.scrollWidth <= innerWidth && document.body.scrollHeight <= innerHeight"
    )


def test_the_page_takes_its_token_from_the_address(sit_down):
    with hosted(token=(token := "a-token-for-the-tests")) as guarded:
        (player := sit_down(guarded.address)).page.goto(f"{guarded.address}/#token={token}")
        player.start("Duel")
        assert player.asked().startswith("Allocate")
        assert token not in player.page.url


def test_the_openapi_page_works_offline(sit_down, server):
    page = sit_down().page
    page.goto(f"{server.address}/docs")
    page.get_by_text("Get a bot's decision in a position").click()
    page.get_by_role("button", name="Try it out").click()
    page.get_by_role("button", name="Execute").click()
    expect(page.locator(".live-responses-table")).to_contain_text("red-marksman-1: move to")
