"""Every tutorial works as written. tests/manual.py says how one is followed."""

import shlex

import pytest

from tests.manual import follow, free_port
from tests.playing import ROOT
from tests.tools import need

# By page, what to replace so that it runs in seconds, and on a port that is free.
SWAPS = {
    "research.md": {
        "60_000": "128",
        "=128,": "=16,",
        "400k": "128 --games 2 --set eval_games=2 --set ppo.n_steps=8",
        "100k": "128 --games 2",
        "games 400": "games 8",
        "games=400": "games=2",
    },
    "campaign.md": {"../hexwar": shlex.quote(str(ROOT)), "range(100)": "range(4)"},
    "node.md": {"8000": str(free_port())},
    "designer.md": {"hexwar play": "hexwar play --port 0"},
}


@pytest.mark.parametrize("page", sorted((ROOT / "docs/tutorials").glob("*.md")), ids=lambda page: page.name)
def test_a_tutorial_works_as_written(page, tmp_path, monkeypatch, traced_once):
    if "\nnode " in page.read_text(encoding="utf-8"):
        need("node")
    monkeypatch.chdir(tmp_path)
    follow(page, SWAPS.get(page.name))


@pytest.mark.parametrize(
    "blocks",
    [
        "```sh\nhexwar check nowhere.yaml\n```",
        "```sh\nhexwar check duel  # refused\n```",
        "```sh\nfalse | cat\n```",
        "```sh\nhexwar check duel\n```\n```text\nduel: ok, ... 1 v 1 armies\n```",
    ],
)
def test_a_tutorial_that_is_wrong_fails(blocks, tmp_path):
    (page := tmp_path / "wrong.md").write_text(blocks)
    with pytest.raises(AssertionError):
        follow(page)


def test_the_mission_in_the_manual_plays(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert "pass.yaml: ok" in follow(ROOT / "docs/missions.md")
