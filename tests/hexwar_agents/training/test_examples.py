import runpy
from pathlib import Path

import pytest

EXAMPLES = Path(__file__).parents[3] / "docs" / "examples"


@pytest.mark.usefixtures("one_torch_thread")
@pytest.mark.parametrize(
    ("example", "budget"),
    [("stock_maskable_ppo.py", 30_000), ("plain_torch.py", 12), ("central_critic.py", 8)],
)
def test_an_example_learns_in_a_fraction_of_its_budget(example, budget, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("sys.argv", [example, str(budget)])
    assert runpy.run_path(str(EXAMPLES / example))["result"].low > 0.6
