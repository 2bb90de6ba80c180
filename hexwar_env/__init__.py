"""Two tabletop hex wargames, as battles and as reinforcement-learning environments."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from hexwar_env.envs.registration import register

if TYPE_CHECKING:
    from hexwar_env.agent import Agent
    from hexwar_env.battle import Battle, Decision
    from hexwar_env.core.actions import Action
    from hexwar_env.core.events import Event
    from hexwar_env.envs.aec import aec_env
    from hexwar_env.errors import DiceNeededError, IllegalActionError, InputError
    from hexwar_env.family import Family, load_family
    from hexwar_env.scenario import Scenario, load_scenario
    from hexwar_env.tactics.tactic import Tactic

# Imported on first use: a command that needs no engine should not wait for Numba.
_HOMES = {
    "Action": "core.actions",
    "Agent": "agent",
    "Battle": "battle",
    "Decision": "battle",
    "DiceNeededError": "errors",
    "Event": "core.events",
    "Family": "family",
    "IllegalActionError": "errors",
    "InputError": "errors",
    "Scenario": "scenario",
    "Tactic": "tactics.tactic",
    "aec_env": "envs.aec",
    "load_family": "family",
    "load_scenario": "scenario",
}
__all__ = [
    "Action",
    "Agent",
    "Battle",
    "Decision",
    "DiceNeededError",
    "Event",
    "Family",
    "IllegalActionError",
    "InputError",
    "Scenario",
    "Tactic",
    "aec_env",
    "load_family",
    "load_scenario",
]


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)


register()
