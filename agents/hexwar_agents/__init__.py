"""Everything that learns or judges."""

import os
from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from hexwar_agents.agents.bot import Bot
    from hexwar_agents.agents.fallible import Fallible
    from hexwar_agents.agents.legal_rows import legal_rows
    from hexwar_agents.agents.specs import load_agent
    from hexwar_agents.agents.veteran import Veteran
    from hexwar_agents.arena.balance.balancing import balance, sweep
    from hexwar_agents.arena.balance.pricing import cost
    from hexwar_agents.arena.matches import match
    from hexwar_agents.arena.reports.rematches import rematch
    from hexwar_agents.arena.suites import benchmark
    from hexwar_agents.arena.tournaments import tournament
    from hexwar_agents.arena.tuning.tuner import tune
    from hexwar_agents.datasets.imitation import label, record
    from hexwar_agents.datasets.recording import Recording
    from hexwar_agents.models.model_agent import ModelAgent
    from hexwar_agents.models.own_models import export_bot
    from hexwar_agents.networks.option_network import OptionNetwork
    from hexwar_agents.sb3.buffer import LegalRowsBuffer
    from hexwar_agents.sb3.policy import OptionPolicy
    from hexwar_agents.sb3.vec_env import make_vec_env
    from hexwar_agents.search.agent import Search
    from hexwar_agents.training.trainer import train

# Otherwise ONNX Runtime reports to Microsoft and keeps a device id. It must be set before anything loads it.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"

# Imported on first use: playing a bot should not wait for torch.
_HOMES = {
    "Bot": "agents.bot",
    "Fallible": "agents.fallible",
    "LegalRowsBuffer": "sb3.buffer",
    "ModelAgent": "models.model_agent",
    "OptionNetwork": "networks.option_network",
    "OptionPolicy": "sb3.policy",
    "Recording": "datasets.recording",
    "Search": "search.agent",
    "Veteran": "agents.veteran",
    "balance": "arena.balance.balancing",
    "benchmark": "arena.suites",
    "cost": "arena.balance.pricing",
    "export_bot": "models.own_models",
    "label": "datasets.imitation",
    "legal_rows": "agents.legal_rows",
    "load_agent": "agents.specs",
    "make_vec_env": "sb3.vec_env",
    "match": "arena.matches",
    "record": "datasets.imitation",
    "rematch": "arena.reports.rematches",
    "sweep": "arena.balance.balancing",
    "tournament": "arena.tournaments",
    "train": "training.trainer",
    "tune": "arena.tuning.tuner",
}
__all__ = [
    "Bot",
    "Fallible",
    "LegalRowsBuffer",
    "ModelAgent",
    "OptionNetwork",
    "OptionPolicy",
    "Recording",
    "Search",
    "Veteran",
    "balance",
    "benchmark",
    "cost",
    "export_bot",
    "label",
    "legal_rows",
    "load_agent",
    "make_vec_env",
    "match",
    "record",
    "rematch",
    "sweep",
    "tournament",
    "train",
    "tune",
]


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)
