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
    """Numbered draws, each with its setup."""

    def __init__(self, ruleset: Ruleset, count: int) -> None:
        self.setups = ruleset.setup.sparse_zeros(count)
        self.held: dict[int, Draw] = {}

    def put(self, draws: Iterable[tuple[int, Draw]]) -> None:
        """Each under its number, unless it is there already."""
        fresh = defaultdict[Stock, list[int]](list)
        for number, draw in draws:
            if self.held.get(number) != draw:
                self.held[number] = draw
                fresh[draw.stock].append(number)
        for stock, numbers in fresh.items():
            stock.set_up(self.setups, numbers, [self.held[number].seed for number in numbers])


@lru_cache(maxsize=4)
def lasting_draws(ruleset: Ruleset, draws: tuple[Draw, ...]) -> Draws:
    """Nobody may `put` others there. The latest are kept, since all of tuning's candidates play the same."""
    lasting = Draws(ruleset, len(draws))
    lasting.put(enumerate(draws))
    return lasting
