"""A mission, on the page."""

from playwright.sync_api import expect

from tests.errands import escape


def test_a_mission_is_deployed_played_and_reviewed(player):
    page = player.take_up(scenario=escape("galactic")).page

    def pick(words):
        player.click(page.get_by_role("button", name=words))
        return player.asked()

    def move_truck(to):
        while not player.asked().startswith("Activate truck"):
            player.click(page.locator("#orders .pass"))
        pick("Move, then shoot")
        return pick(f"Move to {to}")

    assert player.asked() == "Deploy truck"
    assert page.locator(".sites text").all_text_contents() == ["depot", "pass"]
    assert page.locator("#map .aims li").all_text_contents() == [
        "Get 1 unit out by pass0 of 1",
        "Destroy truck0 of 1",
        "or hold depot for 6 turns running0 of 6",
    ]
    assert "go to pass" in player.text("#sheet")
    assert "arrives in round 2" in page.locator(".chip", has_text="relief").text_content()
    assert (page.locator("#map .token").count(), page.locator("#map .crown").count()) == (2, 1)

    assert pick("Deploy at 1, 0") == "Deploy escort"
    player.press("Leave it here")
    move_truck("3, 0")
    assert "truck deploys at [1, 0]" in player.log()
    assert move_truck("5, 0") == "red wins"
    assert "relief arrives at [8, 2]" in player.log()
    assert "by getting its units out" in player.text("#orders")
    assert player.text("#map .aims .goal") == "Get 1 unit out by pass1 of 1"
    assert (page.locator("#map .token").count(), page.locator(".token.wreck").count()) == (3, 0)

    player.press("Review the battle")
    expect(page.locator("#sheet")).to_contain_text("relief · yet to come")
    page.get_by_label("Moment").press("End")
    expect(page.locator("#sheet")).to_contain_text("truck · has left")
    assert player.text("#map .aims .goal").endswith("1 of 1")
