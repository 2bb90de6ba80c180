"""A user's own scenarios, opened on the page."""

import json

from playwright.sync_api import expect

from tests.playing import ROOT

FILES = ROOT / "docs/examples/files"
SCRIPT = "<script>alert(1)</script><img src=//a.example onerror=alert(2)>"


def test_a_users_own_file_is_played_and_its_names_stay_text(player, tmp_path):
    sides = [
        {"name": "<b>", "units": [{"type": "lancer", "name": SCRIPT}]},
        {"name": "b", "units": ["lancer"]},
    ]
    written = {"name": "<i>", "description": SCRIPT, "ruleset": "mech", "rounds": 1, "sides": sides}
    (path := tmp_path / "mine.yaml").write_text(
        json.dumps(written | {"map": {"generate": {"radius": 2}}}), "utf-16"
    )
    player.visit().open_files(path)
    expect(player.page.locator(".about")).to_contain_text(SCRIPT)
    player.start("Tactician")
    assert SCRIPT in player.asked()
    while player.take_turn():
        assert player.page.locator("body script, body img:not(h1 img)").count() == 0
    assert f"{SCRIPT} moves from" in player.log()


def test_a_scenario_opens_with_its_unit_file_or_its_tiled_map(sit_down):
    page = (player := sit_down(size=(1280, 720)).visit()).page
    player.choose("Watch two bots")
    player.open_files(FILES / "quarry.yaml")
    problem = page.locator(".problem")
    expect(problem).to_have_text(
        "quarry.yaml:7: include.0: needs the file 'workshop.yaml'; open that one too"
    )
    assert player.can_see(problem)
    assert problem.evaluate("(box) => box.scrollHeight <= box.clientHeight")
    player.open_files(FILES / "workshop.yaml")
    expect(page.locator(".armies")).to_contain_text("digger")
    player.open_files(
        *(FILES / name for name in ("ground.png", "ground.tsx", "compound.tmx", "compound.yaml"))
    )
    expect(page.locator(".about h3")).to_have_text("Compound")
    player.start("Two players")
    assert player.asked().startswith("Allocate")


def test_an_opened_scenario_stays_on_the_list_beside_a_shipped_one_of_its_name(player, tmp_path):
    sides = [{"name": name, "units": ["marksman"]} for name in ("us", "them")]
    written = {"name": "patrol", "ruleset": "galactic", "rounds": 1, "map": {"generate": {"radius": 3}}}
    (path := tmp_path / "patrol.yaml").write_text(json.dumps(written | {"sides": sides}))
    player.visit().open_files(path)
    expect(player.page.locator(".armies")).to_contain_text("them")
    player.page.reload()
    expect(player.page.locator(".armies")).to_contain_text("them")
    assert player.page.locator(".shelf label", has_text="Patrol").count() == 2
    player.start("Patrol")
    assert player.state()["position"]["scenario"] == "patrol"
