"""What anyone may read of a batch's battles. Each array is new, and has a row for each battle."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from hexwar_env.core.dice import WARM_UP
from hexwar_env.core.setups import NOBODY
from hexwar_env.engine.stage import Stage
from hexwar_env.runtime.blocks import Blocks
from hexwar_env.runtime.draws import Draws
from hexwar_env.runtime.tables import Tables

Numbers = NDArray[np.int32]
Flags = NDArray[np.bool_]


class Units(NamedTuple):
    """Each is (battles, units)."""

    types: Numbers  # places among the scenario's or family's types; NOBODY past a battle's last unit
    sides: Numbers
    alive: Flags  # and on the table
    in_army: Flags  # no missile is
    destroyed: Flags


class Readings:
    tables: Tables
    blocks: Blocks
    draws: Draws

    def _state(self, field: str) -> NDArray[Any]:
        return self.blocks.states[field].copy()

    @property
    def over(self) -> Flags:
        return self._state("over")

    @property
    def winners(self) -> Numbers:
        """0 or 1; DRAW for a draw, and until the battle is over."""
        return self._state("winner")

    @property
    def reasons(self) -> Numbers:
        """Of the battles that are over: places among `core.setups.REASONS`."""
        return self._state("reason").astype(np.int32)

    @property
    def scores(self) -> Numbers:
        """(battles, sides)."""
        return self._state("score")

    @property
    def rounds(self) -> Numbers:
        return self._state("round_number")

    @property
    def phases(self) -> Numbers:
        """Places among the ruleset's."""
        return self._state("phase")

    @property
    def heads(self) -> Numbers:
        """The kind of decision awaited, as a place among the ruleset's; −1 once the battle is over."""
        return self._state("head")

    @property
    def sides(self) -> Numbers:
        """Who is to decide."""
        return self._state("side")

    @property
    def decisions(self) -> Numbers:
        """How many both sides have made so far."""
        return self._state("decisions")

    @property
    def attacks(self) -> Numbers:
        """How many have been rolled since the dice were seeded."""
        return self.blocks.states["luck"]["attacks"].copy()

    @property
    def random_draws(self) -> NDArray[np.int64]:
        """How many numbers the dice have given since they were seeded, for rolls, ties and maps."""
        return np.where(
            self.blocks.origins["reseeded"], 0, self.blocks.states["dice"]["counter"] - 1 - WARM_UP
        )

    @property
    def seeds(self) -> NDArray[np.int64]:
        return self.blocks.origins["seed"].copy()

    @property
    def illegal(self) -> Flags:
        """Whether the last action was, so that option 0 was played."""
        return self.blocks.seats["illegal"].copy()

    @property
    def masks(self) -> NDArray[np.int8]:
        """(battles, flat actions): 1 where legal."""
        return self.blocks.masks.copy()

    @property
    def stakes(self) -> Numbers:
        """What one side could hope to score."""
        return self._from_setups(lambda setups: setups["stakes"])

    @property
    def unit_counts(self) -> Numbers:
        return self._from_setups(lambda setups: setups["unit_count"])

    @property
    def units(self) -> Units:
        units, counts = self.blocks.units, self.unit_counts
        types = self._from_setups(lambda setups: setups["starts"]["unit_type"][:, : units.shape[1]])
        listed = np.arange(units.shape[1]) < counts[:, None]
        alive, in_army = listed & units["alive"], listed & ~units["reserve"]
        destroyed = in_army & ~alive & (units["away"] == 0)
        return Units(np.where(listed, types, NOBODY), units["side"].copy(), alive, in_army, destroyed)

    def luck(self) -> NDArray[np.floating[Any]]:
        """The points' worth by which the attack rolls so far have favoured an environment's learner."""
        misfortune = self.blocks.states["luck"]["misfortune"]
        return np.asarray((misfortune[:, 1] - misfortune[:, 0]) * (1 - 2 * self.blocks.seats["viewer"]))

    def stage(self, battle: int) -> Stage:
        origin = self.blocks.origins[battle]
        return (
            self.draws.held[origin.draw_number] if origin.drawn else self.tables.stocks[origin.scenario]
        ).stage

    def scenario_name(self, battle: int) -> str:
        """A draw's is such as `any-mech#7`."""
        origin = self.blocks.origins[battle]
        return (
            self.draws.held[origin.draw_number].name
            if origin.drawn
            else str(self.tables.names[origin.scenario])
        )

    def _from_setups(self, pick: Callable[[NDArray[Any]], NDArray[Any]]) -> NDArray[Any]:
        """A row for each battle, of what is picked from its setup."""
        origins = self.blocks.origins
        rows: NDArray[Any] = pick(self.tables.setups)[origins["scenario"]]
        if self.tables.has_families:
            drawn = origins["drawn"]
            rows[drawn] = pick(self.draws.setups)[origins["draw_number"][drawn]]
        return rows
