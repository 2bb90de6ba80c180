"""The scenarios that the battles of a batch drew from families."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import cast

from hexwar_env.engine.ruleset import Ruleset
from hexwar_env.engine.stage import Stage
from hexwar_env.family import Family
from hexwar_env.runtime.stock import Stock


@dataclass(frozen=True)
class Draw:
    """The engine needs only the seed. A `Scenario` is slow to make, so it waits until asked for."""

    stock: Stock
    seed: int

    @property
    def name(self) -> str:
        return f"{self.stock.source.name}#{self.seed}"

    @cached_property
    def stage(self) -> Stage:
        return self.stock.stage_of(cast(Family, self.stock.source).draw(self.seed))


class Draws:
    """Numbered slots, each for a draw and its setup."""

    def __init__(self, ruleset: Ruleset, count: int) -> None:
        self.setups = ruleset.setup.sparse_zeros(count)
        self.held: dict[int, Draw] = {}

    def put(self, draws: Iterable[tuple[int, Draw]]) -> None:
        """Each in its slot, unless it is there already."""
        fresh = defaultdict[Stock, list[int]](list)
        for slot, draw in draws:
            if self.held.get(slot) != draw:
                self.held[slot] = draw
                fresh[draw.stock].append(slot)
        for stock, slots in fresh.items():
            stock.set_up(self.setups, slots, [self.held[slot].seed for slot in slots])


@lru_cache(maxsize=4)
def lasting_draws(ruleset: Ruleset, draws: tuple[Draw, ...]) -> Draws:
    """Nobody may `put` others there. The latest are kept, since all of tuning's candidates play the same."""
    lasting = Draws(ruleset, len(draws))
    lasting.put(enumerate(draws))
    return lasting
