from contextlib import closing

import pytest

from tests.hexwar_agents.serving.hosting import Client, hosted


@pytest.fixture(scope="session")
def address():
    with hosted() as client:
        yield client.address


@pytest.fixture
def client(address):
    with closing(Client(address)) as client:
        yield client
