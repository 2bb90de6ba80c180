"""What the page tells a player is true, and is enough for a newcomer."""

import re

from playwright.sync_api import expect

from hexwar_agents import Fallible
from tests.hexwar_agents.serving.positions import (
    BLUE,
    RED,
    charges,
    duel,
    lone_target_behind_four_hidden,
    missile_boat,
)


class Stingy:
    """It never adds a shot."""

    def act(self, battle):
        return battle.legal_actions()[0]


def test_a_shot_is_told_of_even_at_a_far_enemy_and_a_turn_ended_early_is_logged(player):
    player.take_up(position=lone_target_behind_four_hidden())
    assert "it has a shot from here" in player.text("#orders")
    assert "cannot fire after a move" in player.text("#orders")
    player.click(player.page.locator("#orders .option").first)
    player.asked()
    briefing = player.server.get(f"/battles/{player.state()['battle']}?briefed=true")["briefing"]
    shots = [prospect["shot"] for prospect in briefing["prospects"][1:]]
    assert 0 < player.page.locator(".choice.move.marked").count() == sum(shots) < len(shots)
    player.press("Undo")
    player.press("End the turn")
    expect(player.page.locator("#log")).to_contain_text("red ends its turn early, with 1 model unused.")


def test_arcs_and_odds_are_the_servers(player, server):
    page = player.take_up(position=duel(charges(autocannon=2), phase="first_shooting")).page
    _, shot = player.state()["legal"]
    page.locator(".choice.target .spot").hover(force=True)
    expect(page.locator(".tip")).to_contain_text(f"Chance to hit{shot['features']['hit_chance']:.0%}")
    assert f"Expected damage{4 * shot['features']['hit_chance']:.1f} AP" in player.text(".tip")
    expect(page.locator(".arcs .area")).to_have_count(1)
    reach = server.post("/reach", scenario="duel", unit=RED, facing="E")["weapons"]["autocannon"]
    assert page.locator(".arcs .area").get_attribute("d").count("M") == len(reach)


def test_a_hint_says_that_it_fires_what_has_been_declared(sit_down, host):
    server = host({"stingy": Stingy()})
    player = sit_down(server).take_up(position=duel(charges(autocannon=2), phase="first_shooting"))
    player.press("Hint")
    expect(player.page.locator("#reasons .primary")).to_have_text("Do it: hold fire")
    player.click(player.page.locator("#orders .option"))
    player.press("Hint")
    player.press("Do it: fire the 1 shot declared, and no more")
    expect(player.page.locator("#log .attack")).to_have_count(1)


def test_a_launcher_is_not_said_to_keep_and_its_missile_shows_its_fuel_and_target(player):
    page = player.take_up(position=missile_boat()).page
    rack, gun = page.locator("#orders .list").all_text_contents()
    assert ("1 shot left" in rack, "cannot fire after turning" in rack) == (True, True)
    assert ("2 shots left" in gun, "can be fired after turning" in gun) == (True, True)
    player.click(page.locator("#orders .option").first)
    player.press("Fire 1 shot")
    expect(page.locator(".badge", has_text="fuel 2")).to_be_visible()
    assert page.locator(".pursuit path").count() == 1


def test_a_token_shows_the_vital_location_and_a_kill_shows_its_points(player):
    position = duel(charges(laser=1), {"ap": {"torso": 2}}, phase="first_shooting")
    page = player.take_up(position=position, dice="external").page
    assert float(page.locator(".token .danger").get_attribute("width")) == 88 * 2 / 16
    assert "torso 2 of 16 (in all, 44 of 58 AP)" in page.locator(
        ".chip", has=page.locator(".danger")
    ).get_attribute("title")
    player.click(page.locator("#orders .option"))
    player.roll(24)
    assert player.roll(1) == "red wins"
    assert "red scores 100 for the kill." in player.log()


def test_phases_that_are_skipped_are_told_of_and_the_terms_are_explained(player):
    player.take_up(position=duel({"at": [0, 5]}, {"at": [10, 5]}), players=[None, "tactician"])
    player.give("autocannon", 4)
    player.press("Confirm")
    assert player.asked().startswith("Turn")
    assert "Shooting I · red lancer: no target in range" in player.text("#orders")
    player.press("Keep facing E")
    player.asked()
    for words in ("no drive is charged", "no target in range", "4 E wasted"):
        assert f"red lancer: {words}" in player.log()
    player.press("Rules")
    assert {"AP", "E", "Core", "Allocation"} <= set(player.page.locator("#rules dt").all_inner_texts())


def test_the_guided_duel_has_a_tip_for_each_decision_of_its_first_round(player):
    player.visit().press("New here? Play a guided duel")
    tips = {}
    while player.asked() and player.text("#round b") == "1":
        tips[player.text("#phases [aria-current]")] = player.text(".coach")
        if player.asked().startswith("Allocate"):
            for ability, count in (("left stride", 1), ("right stride", 1), ("laser", 2)):
                player.give(ability, count)
            player.reload()
            assert player.text(".coach") == tips["Allocation"]
        if player.asked().startswith("Turn") or "Fire 1 shot" in player.text("#orders"):
            player.click(player.page.locator("#orders .pass"))
        else:
            player.take_turn()
    assert {"Allocation", "Movement", "Shooting I", "Turning"} <= tips.keys()
    assert player.text(".coach") not in tips.values()


def test_a_hint_is_pinned_and_played(player):
    page = player.take_up(position=duel(charges(left_stride=1, laser=2), phase="movement")).page
    assert page.locator(".choice.move").count() == len(player.state()["legal"]) - 1
    player.press("Hint")
    best = page.locator("#reasons .options .best").inner_text().strip()
    expect(page.locator(".pin.best")).to_be_visible()
    player.press(f"Do it: {best}")
    assert player.asked()
    assert player.state()["steps"][1]["words"] == f"{RED}: {best}"


def test_why_compares_with_the_next_best_on_the_map_as_it_stood(player):
    position = duel({"at": [1, 5]}, charges(left_stride=1, right_stride=1, laser=2), phase="movement")
    page = player.take_up(position=position, players=[None, "tactician"]).page
    blue = page.locator(".token").last
    now = blue.get_attribute("style")
    player.click(page.locator(".entry:has(.moved) .why"))
    expect(page.locator("#reasons")).to_contain_text(
        re.compile("Why blue lancer did that.*Compared with .: move to.*Chance of winning")
    )
    reasons = player.server.post(f"/battles/{player.state()['battle']}/explain", step=1)["reasons"]
    assert page.locator(".difference").count() == len(reasons["differences"]) > 0
    assert player.text(".caption") == "As it stood in round 1, Movement"
    assert blue.get_attribute("style") != now
    page.keyboard.press("Escape")
    assert (blue.get_attribute("style"), page.locator(".pin").count()) == (now, 0)
    assert BLUE in player.state()["steps"][1]["words"]


def test_why_says_when_a_level_slipped_on_purpose(sit_down, host):
    position = duel(charges(left_stride=1), charges(left_stride=1, right_stride=1), phase="movement")
    server = host({"clumsy": Fallible("tactician", 1.0)})
    player = sit_down(server).take_up(position=position, players=["clumsy", None])
    player.click(player.page.locator(".why"))
    expect(player.page.locator("#reasons")).to_contain_text("It slipped on purpose")
