import pytest
from hypothesis import HealthCheck, settings

settings.register_profile(
    "hexwar", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("hexwar")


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
