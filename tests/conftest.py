from functools import cache

import pytest
from hypothesis import HealthCheck, settings
from hypothesis.internal.conjecture import providers

settings.register_profile(
    "hexwar", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("hexwar")
# Hypothesis would draw constants from the modules imported so far, which vary with the order of the tests.
providers._get_local_constants = providers.Constants


def pytest_addoption(parser):
    parser.addoption("--long", action="store_true", help="soak and fuzz at full length")


@pytest.fixture(scope="session")
def long(request):
    return request.config.getoption("--long")


@pytest.fixture(scope="session")
def traces():
    return {}


@pytest.fixture
def traced_once(traces, monkeypatch):
    """Tracing a network for ONNX takes seconds, so each shape of network is traced once."""
    from hexwar_agents.networks import export

    trace = export._trace

    def remembered(network, tables, values):
        key = repr(network)
        traces[key] = traces.get(key) or trace(network, tables, values)
        return traces[key]

    monkeypatch.setattr(export, "_trace", remembered)


@pytest.fixture(scope="session")
def exported(tmp_path_factory):
    """`exported(game, target)` is a folder, to be read only. Workers share one build of each library."""
    from hexwar_agents import export_game
    from tests.exporting import BOTS, SCENARIOS

    @cache
    def folder_for(game, target):
        folder = tmp_path_factory.mktemp(f"{game}-{target}")
        export_game(BOTS, SCENARIOS[game], folder, target)
        return folder

    return folder_for
