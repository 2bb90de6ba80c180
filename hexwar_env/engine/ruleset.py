"""What a game gives the engine. Its folder's `ruleset.py` has one of these, named `RULESET`."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Mapping, Sequence
from itertools import accumulate
from typing import Any, ClassVar

from hexwar_env.board import house
from hexwar_env.board.chart import Parts, UnitInfo
from hexwar_env.compiler.records import Row
from hexwar_env.compiler.rules import playing_by
from hexwar_env.core import game, setups
from hexwar_env.core.actions import Action, Deployment
from hexwar_env.engine import deploying, hooks
from hexwar_env.engine.extending import Extensible
from hexwar_env.engine.position import Position
from hexwar_env.engine.position_fields import added_fields, with_added_keys
from hexwar_env.engine.scales import Ceilings, Scales
from hexwar_env.scenario import Scenario
from hexwar_env.scenario.battlefield import Terrain
from hexwar_env.scenario.discovery import load_ruleset
from hexwar_env.scenario.unit_type import UnitType


class Ruleset(Extensible, ABC):
    name: ClassVar[str]
    version: ClassVar[int] = 0  # raise it whenever a seed would play out differently
    example: ClassVar[str]  # a small shipped scenario, for checks that need some battle of the game
    # A subclass gives its own heads, phases, actions and layout. An instance has deployment after them.
    heads: tuple[str, ...]
    phases: tuple[str, ...]
    kernels: ClassVar[hooks.Kernels]
    state: type[game.State]
    unit: ClassVar[type[game.Unit]]
    setup: ClassVar[type[setups.Setup]]
    work: ClassVar[type[game.Work]]
    position: type[Position]
    actions: tuple[type[Action], ...]  # by head
    layout: Mapping[str, str]  # by head: what its options are, for the manual
    # The keys of its files.
    unit_type: ClassVar[type[UnitType]]
    terrain: ClassVar[type[Terrain]] = Terrain
    scenario: ClassVar[type[Scenario]] = Scenario
    # Of a package's ruleset: a `Guide` and a `Recruiting`. By default, those of the game that it extends.
    guide: ClassVar[Any] = None
    recruiting: ClassVar[Any] = None
    # For lack of a file of that name: tactics that give each kind of decision the same weights.
    plain_tactics: ClassVar[Mapping[str, Mapping[str, float]]] = {"random": {}}
    # The rules that house rules may replace in any game.
    step_cost = staticmethod(house.step_cost)
    new_unit = staticmethod(house.new_unit)
    end_of_round = staticmethod(house.end_of_round)

    def __init__(self) -> None:
        self.state = playing_by(self.versions(self.kernels), self.state, self.name)
        self.heads, self.phases = (*self.heads, Deployment.kind), (*self.phases, Deployment.kind)
        self.actions = (*self.actions, Deployment)
        self.layout = {**self.layout, Deployment.kind: deploying.LAYOUT}
        rows = self.work.hints
        self.rows: dict[str, type[Row]] = {
            "battle": rows["battle_row"],
            "units": rows["unit_row"],
            "abilities": rows["ability_row"],
            "options": rows["rows"].row,
        }
        self.columns = {key: row.columns for key, row in self.rows.items()}
        self.features = {key: tuple(columns) for key, columns in self.columns.items()}
        # The first class with a state of its own writes that itself. What later ones add is written for them.
        first: Any = next(base for base in type(self).__mro__[::-1] if "state" in vars(base))
        self.added_to_state = added_fields(self.state, first.state)
        self.added_to_unit = added_fields(self.unit, first.unit)
        self.position = with_added_keys(self.position, self.added_to_state, self.added_to_unit)

    def __reduce__(self) -> tuple[Any, ...]:
        return load_ruleset, (self.name,)

    @property
    def plays_fog(self) -> bool:
        fits = (
            self.state.dtype.itemsize <= game.ROOM_FOR_STATE
            and self.unit.dtype.itemsize <= game.ROOM_FOR_UNIT
        )
        return fits and self.kernels.recall is not None

    def list_units(self, scenario: Scenario) -> list[UnitInfo]:
        """The units that are or may come in play: each side's, then a missile for each of their launchers."""
        parts = {name: self.parts(unit) for name, unit in scenario.units.items()}
        units = [UnitInfo(u.name, u.type, u.side, *parts[u.type], u.at, u.facing) for u in scenario.roster]
        units += [
            UnitInfo(f"{unit.name}-{name}", missile, unit.side, *parts[missile], reserve=True)
            for unit in scenario.roster
            for name, (missile, _) in scenario.units[unit.type].launchers.items()
        ]
        return sorted(units, key=lambda unit: unit.side)

    def head_starts(self, sizes: Mapping[str, int]) -> list[int]:
        """Where each head's options begin among the flat actions, and then where the last end."""
        return [0, *accumulate([*self.head_sizes(sizes), sizes.get("deployment", 0)])]

    @abstractmethod
    def parts(self, unit: Any) -> Parts:
        """Of a unit type."""

    @abstractmethod
    def sizes(self, unit: Any) -> dict[str, int]:
        """A unit type's longest `range` and `move`, its `abilities`, and whatever else `head_sizes` needs."""

    @abstractmethod
    def head_sizes(self, sizes: Mapping[str, int]) -> Sequence[int]:
        """How many options each head has. `sizes["side"]` is the most units on a side."""

    @abstractmethod
    def fill(self, setup: Any, source: Any, sizes: Mapping[str, int]) -> dict[str, int]:
        """Write `per_cover`, `scorings` and the game's own fields, for a scenario or a family.

        Returns how many entries it wrote in each long table of its own, other than `designs`.
        """

    def expected_loss(self, features: Mapping[str, float], target: Any) -> float | None:
        """The health that an attack's columns say its target will lose on average, if they do say."""
        return None

    def scales(self, designs: Any, terrains: Collection[Any], worth: float) -> Scales:
        """For these unit types and terrains, where no unit is worth more than `worth` average ones."""
        return Scales(worth=worth)

    def ceilings(self, scales: Scales, side: int) -> Ceilings:
        """Of the game's own columns, with at most `side` units on a side."""
        return {}
