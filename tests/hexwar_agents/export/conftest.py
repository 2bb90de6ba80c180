import pytest

from tests.exporting import SCENARIOS
from tests.hexwar_agents.export.hosting import SYSTEM, opened


@pytest.fixture(params=SCENARIOS)
def game(request):
    return request.param


@pytest.fixture
def library(exported, game):
    """Open in variable 0. Its battles in variables 1 to 9 are freed afterwards."""
    yield (library := opened(exported(game, SYSTEM)))
    for battle in range(1, 10):
        library("free", battle=battle)
    assert library("close").code == "ok"
