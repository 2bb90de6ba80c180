"""Every control is within reach: on small screens, by keyboard, among many units, and for a screen reader."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.hexwar_agents.serving.page.browsing import (
    LAPTOP,
    PHONE,
    PHONE_ON_ITS_SIDE,
    SMALL_PHONE_ON_ITS_SIDE,
    UPRIGHT,
)
from tests.hexwar_agents.serving.positions import brawl, duel


@pytest.mark.parametrize("size", [UPRIGHT, PHONE, PHONE_ON_ITS_SIDE, SMALL_PHONE_ON_ITS_SIDE], ids=str)
def test_on_a_touch_screen_orders_hints_and_the_tapped_hex_are_all_in_view(sit_down, size):
    page = (player := sit_down(size=size, touch=True).visit()).page
    assert player.can_see(player.button("Start"))
    player.take_up(position=duel()).give("left stride", 1)
    assert player.can_see(player.button("Confirm"))
    player.press("Confirm")
    player.asked()
    player.press("Confirm")
    player.press("Hint")
    assert player.can_see(page.locator("#reasons .primary"))
    player.press("Close")
    (corner := page.locator(".choice.move").first).tap()
    assert (player.can_see(corner), player.can_see(player.button("Confirm"))) == (True, True)
    assert "red lancer moves" not in player.log()
    corner.tap()
    expect(page.locator("#log")).to_contain_text("red lancer moves")
    assert page.evaluate(
        "document.body.scrollWidth <= innerWidth && document.body.scrollHeight <= innerHeight"
    )


def play_by_keys(player, keys_for, until):
    """Returns what was asked."""
    asked = []
    while not until(heading := player.asked()):
        asked.append(heading.split()[0])
        assert len(asked) < 20
        player.set_clock(1000 * len(asked))
        for key in [*keys_for.get(asked[-1], ()), "Enter"]:
            player.page.keyboard.press(key)
    return asked


def test_a_round_of_mechs_is_played_without_tab(player):
    player.take_up(position=duel(), players=[None, "rusher"])
    stride, laser = ["ArrowDown"] * 2 + ["ArrowRight"], ["ArrowDown"] * 2 + ["ArrowRight"]
    keys = {"Allocate": stride + laser, "Move": ["ArrowRight", "ArrowUp"], "Turn": ["ArrowUp", "ArrowDown"]}
    asked = play_by_keys(player, keys, lambda _: player.text("#round b") == "2")
    assert asked == ["Allocate", "Move", "Shoot", "Turn"]
    assert "red lancer powers left stride, laser." in player.log()
    assert "red lancer moves from [3, 5] to [4, 4]" in player.log()


def test_a_turn_of_models_is_played_without_tab(player):
    player.take_up(position=brawl() | {"phase": "activation"})
    keys = {"Activate": ["ArrowRight"], "Move": ["ArrowRight"]}
    assert "Fight" in play_by_keys(player, keys, lambda heading: heading.startswith("Activate blue"))
    assert player.state()["steps"][1]["action"]["unit"] == "red-urban_spec_ops-2"


def test_among_sixty_mechs_the_acting_one_is_plain_and_a_bot_finishes_a_phase(player):
    page = player.take_up(scenario="legion", players=[None, "rusher"]).page
    player.press("Autoplay")
    assert player.asked().startswith("Move")
    assert {step["phase"] for step in player.state()["steps"] if step["side"] == 0} == {"allocation"}
    sizes = (
        "(texts) => texts.filter((text) => text.checkVisibility()).map((text) => 38 * text.getScreenCTM().a)"
    )
    shown = page.locator("#map .badge text").evaluate_all(sizes)
    assert (len(shown), round(min(shown))) == (60, 10)
    assert player.can_see(page.locator(".token.acting"))
    player.press("Show the whole map")
    assert round(min(page.locator("#map .badge text").evaluate_all(sizes))) == 10
    expect(page.locator(".acting .beacon")).to_be_visible()


@pytest.mark.parametrize("size", [LAPTOP, PHONE], ids=str)
def test_axe_finds_no_fault_on_any_screen(sit_down, size):
    page = (player := sit_down(size=size).visit()).page

    def check():
        faults = Axe().run(page).response["violations"]
        assert {fault["id"]: [node["html"] for node in fault["nodes"]] for fault in faults} == {}

    expect(page.locator(".preview svg")).to_be_visible()
    check()
    player.press("New here? Play a guided duel")
    player.asked()
    check()
    player.play_until("Move")
    player.press("Hint")
    expect(page.locator(".pin.best")).to_be_visible()
    check()
    player.press("Close")
    player.play_until("Shoot")
    check()
    page.locator("#show-rules").dispatch_event("click")
    check()
