"""Everything that learns or judges."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from hexwar_agents.arena.matches import match
    from hexwar_agents.bot import Bot
    from hexwar_agents.specs import load_agent

# Imported on first use: playing a bot should not wait for torch.
_HOMES = {
    "Bot": "bot",
    "load_agent": "specs",
    "match": "arena.matches",
}
__all__ = [
    "Bot",
    "load_agent",
    "match",
]


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)
