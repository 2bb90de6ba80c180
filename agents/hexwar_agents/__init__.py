"""Everything that learns or judges."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from hexwar_agents.arena.balancing import balance, sweep
    from hexwar_agents.arena.matches import match
    from hexwar_agents.arena.pricing import cost
    from hexwar_agents.arena.tuning import tune
    from hexwar_agents.bot import Bot
    from hexwar_agents.specs import load_agent

# Imported on first use: playing a bot should not wait for torch.
_HOMES = {
    "Bot": "bot",
    "balance": "arena.balancing",
    "cost": "arena.pricing",
    "load_agent": "specs",
    "match": "arena.matches",
    "sweep": "arena.balancing",
    "tune": "arena.tuning",
}
__all__ = [
    "Bot",
    "balance",
    "cost",
    "load_agent",
    "match",
    "sweep",
    "tune",
]


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)
