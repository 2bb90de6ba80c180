"""Weapon effects, on the page."""

from playwright.sync_api import expect

from tests.hexwar_env.galactic.drills import FIELD, gun, scenario, trooper


def test_a_blast_is_listed_warned_of_and_told(player):
    shell = gun(blast=2, damage="1d3", indirect=True)
    red = {"a": trooper(0, 2, skill=1, **shell), "friend": trooper(6, 2, wounds=9)}
    played = scenario(red, {"b": trooper(4, 2, wounds=9)}, FIELD)
    player.take_up(scenario=played.to_dict())
    while not player.asked().startswith("Activate a"):
        player.click(player.page.locator("#orders .pass"))
    player.click(player.page.get_by_role("button", name="Shoot, then move"))
    expect(player.page.locator("#sheet")).to_contain_text("1d3 damage · blast 2 · indirect")
    player.click(player.page.locator("#orders .option", has_text="blast hits your side"))
    expect(player.page.locator("#log")).to_contain_text("blast")
