"""Scenarios: the map, objectives and armies of a battle, read from YAML or built in Python."""

from hexwar_env.scenario.armies import Recruit
from hexwar_env.scenario.loading import load_scenario, shipped_scenarios
from hexwar_env.scenario.model import Scenario

__all__ = ["Recruit", "Scenario", "load_scenario", "shipped_scenarios"]
