from contextlib import closing

import pytest

from hexwar_agents import load_agent
from tests.hexwar_agents.serving.hosting import Client, hosted


@pytest.fixture(scope="session")
def address():
    with hosted() as client:
        yield client.address


@pytest.fixture
def client(address):
    with closing(Client(address)) as client:
        yield client


@pytest.fixture(scope="session")
def bot_file(tmp_path_factory):
    """A copy of a shipped one, which saves importing torch."""
    (path := tmp_path_factory.mktemp("run") / "bot.onnx").write_bytes(
        load_agent("veteran").for_game("mech").data
    )
    return path
