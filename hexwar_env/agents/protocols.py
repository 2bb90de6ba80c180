"""What a user's object needs, to be an agent. `docs/battles.md` lists what else it may have."""

from typing import Protocol, TypeGuard, runtime_checkable

from hexwar_env.battle import Battle
from hexwar_env.core.actions import Action
from hexwar_env.runtime.batch import Batch
from hexwar_env.runtime.policy import Scores


@runtime_checkable
class Agent(Protocol):
    def act(self, battle: Battle) -> Action:
        """One of `battle.legal_actions()`."""


@runtime_checkable
class Scorer(Protocol):
    """An agent that scores options. Search, slips and hints build on any such."""

    def score_options(self, batch: Batch) -> Scores:
        """A score for each row of `batch.observe(options="compact")["options"]`. The highest is played."""

    def value_positions(self, batch: Batch) -> Scores | None:
        """Each battle's expected outcome for the side that decides, from −1 to 1; None if it cannot tell."""
        return None


def is_agent(thing: object) -> TypeGuard[Agent | Scorer]:
    """From Python 3.12, `isinstance(thing, Agent)` overlooks an `act` that comes through `__getattr__`."""
    methods = (getattr(thing, name, None) for name in ("act", "act_batch", "act_copies", "score_options"))
    return not isinstance(thing, type) and any(map(callable, methods))
