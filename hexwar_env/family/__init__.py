"""Families: files that describe a range of scenarios, and the drawing of one for each seed."""

from hexwar_env.family.loading import load_family, load_scenario_or_family, shipped_families
from hexwar_env.family.model import Family
from hexwar_env.family.sketch import Sketch

__all__ = ["Family", "Sketch", "load_family", "load_scenario_or_family", "shipped_families"]
