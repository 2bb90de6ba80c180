import pytest
from hypothesis import HealthCheck, settings

settings.register_profile(
    "hexwar", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("hexwar")


@pytest.hookimpl(tryfirst=True)
def pytest_sessionstart(session):
    """Fill the disk cache before xdist starts its workers, so that they do not each compile."""
    config = session.config
    if getattr(config.option, "numprocesses", None) and not hasattr(config, "workerinput"):
        from hexwar_env import Battle
        from tests.playing import RULESETS, sample

        for ruleset in RULESETS:
            Battle(sample(ruleset))
