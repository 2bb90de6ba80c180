"""How an agent decides, in the terms that the engine plays."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, fields
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from hexwar_env.core.setups import NOBODY
from hexwar_env.engine.players import NETWORK, PYTHON, TACTIC, Player
from hexwar_env.runtime.network import PackedNetwork

if TYPE_CHECKING:
    from hexwar_env.runtime.batch import Batch

Scores: TypeAlias = NDArray[np.floating[Any]]

_NO_PLAYER = Player.zeros(1)
_NO_PLAYER["scorer"] = NOBODY


class InPython(NamedTuple):
    """For a scorer that the engine cannot run. The engine stops and asks these, about copies."""

    score_options: Callable[["Batch"], Scores]
    value_positions: Callable[["Batch"], Scores | None]


class LookAhead(NamedTuple):
    simulations: int | None
    milliseconds: float | None
    rounds: int
    crowd: int
    enemy: "Policy"  # who plays the other side in its simulations
    stored_column: int = NOBODY


@dataclass(frozen=True, eq=False)
class Policy:
    """Something scores the options. Then search may overrule its choice, and then a slip."""

    scorer: NDArray[Any] | PackedNetwork | InPython  # the first is a compiled tactic
    temperature: float = 0  # above 0, the choice is drawn from the softmax. A tactic has its own
    values: bool = False  # whether the scorer is asked to value positions too
    search: LookAhead | None = None
    slips: float = 0
    overlay: NDArray[Any] | None = None  # a compiled tactic, whose scores are added to any other scorer's
    deployer: "Policy | None" = None  # a tactic's, for a scorer that never learnt to deploy

    @property
    def is_tactic(self) -> bool:
        return isinstance(self.scorer, np.ndarray)

    @property
    def is_compiled(self) -> bool:
        """Only such a policy can take a seat."""
        return not isinstance(self.scorer, InPython)

    @cached_property
    def records(self) -> NDArray[Any]:
        """One `Player`. It holds addresses, so it lasts only as long as this policy."""
        records = Player.zeros(1)
        player, scorer = records[0], self.scorer
        if isinstance(scorer, InPython):
            player.scorer = PYTHON
        elif isinstance(scorer, PackedNetwork):
            player.scorer, player.address = NETWORK, scorer.records.ctypes.data
            player.battle_columns, player.option_columns = scorer.columns
        else:
            player.scorer, player.address = TACTIC, scorer.ctypes.data
        player.temperature, player.slips = self.temperature, self.slips
        player.has_values = self.values and not self.is_tactic
        player.overlay = 0 if self.overlay is None else self.overlay.ctypes.data
        player.deployer = 0 if self.deployer is None else self.deployer.records.ctypes.data
        # It is learning, judging positions, or standing in for an enemy.
        player.plays_all = self.values and not self.search
        if search := self.search:
            player.simulations = search.simulations or 0
            player.nanoseconds = max(1, round(search.milliseconds * 1e6)) if search.milliseconds else 0
            player.rounds, player.crowd = search.rounds, search.crowd
            player.enemy, player.stored_column = search.enemy.records.ctypes.data, search.stored_column
        return records

    def __reduce__(self) -> tuple[Any, ...]:
        return Policy, tuple(getattr(self, field.name) for field in fields(self))


def players_of(policies: Iterable[Policy | None]) -> NDArray[Any]:
    """Their records, end to end."""
    records = (_NO_PLAYER if policy is None else policy.records for policy in policies)
    return np.frombuffer(bytearray().join(each.tobytes() for each in records), Player.dtype)
