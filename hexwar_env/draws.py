"""The scenarios that the battles of a batch drew from families."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property
from typing import cast

from hexwar_env.engine.ruleset import Ruleset
from hexwar_env.engine.stage import Stage
from hexwar_env.family import Family
from hexwar_env.stock import Stock


class Draw:
    """The engine needs only the seed. A `Scenario` is slow to make, so it waits until asked for."""

    def __init__(self, stock: Stock, seed: int) -> None:
        self.stock, self.seed, self.name = stock, seed, f"{stock.source.name}#{seed}"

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
            if not (held := self.held.get(slot)) or (held.stock, held.seed) != (draw.stock, draw.seed):
                self.held[slot] = draw
                fresh[draw.stock].append(slot)
        for stock, slots in fresh.items():
            stock.set_up(self.setups, slots, [self.held[slot].seed for slot in slots])
