import runpy
from pathlib import Path

import pytest

from hexwar_agents import match

EXAMPLES = Path(__file__).parents[3] / "docs" / "examples"


@pytest.mark.usefixtures("one_torch_thread")
@pytest.mark.parametrize(
    ("example", "budget"),
    [("stock_maskable_ppo.py", 30_000), ("plain_torch.py", 12), ("central_critic.py", 20)],
)
def test_an_example_learns_in_a_short_run(example, budget, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("sys.argv", [example, str(budget)])
    assert runpy.run_path(str(EXAMPLES / example))["result"].low > 0.6


@pytest.mark.usefixtures("one_torch_thread")
def test_the_raw_network_trains_and_its_bot_plays_other_scenarios(tmp_path, monkeypatch):
    """It needs a million steps to learn much."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("sys.argv", ["raw_network.py", "1"])
    monkeypatch.setattr("hexwar_agents.match", lambda *agents, scenario, games: match(*agents, scenario, 2))
    example = runpy.run_path(str(EXAMPLES / "raw_network.py"))
    assert example["result"].forfeits == match(example["bot"], "random", "duel", games=2).forfeits == []
