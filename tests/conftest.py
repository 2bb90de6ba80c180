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
