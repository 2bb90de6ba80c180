"""A scenario in the engine's numbers and the players' words: which unit, hex and ability is which."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from hexwar_env.board.chart import Chart, UnitInfo
from hexwar_env.board.hexes import spiral, view_sign
from hexwar_env.core.actions import Action, Movement
from hexwar_env.core.events import Names

if TYPE_CHECKING:
    from hexwar_env.scenario import Scenario
    from hexwar_env.scenario.battlefield import Terrain

KEPT_MOVEMENTS = 1 << 17


class Question(NamedTuple):
    """A decision, as far as the meaning of its options goes."""

    head: int
    side: int
    actor: int
    about: int


class Stage:
    def __init__(
        self,
        scenario: "Scenario",
        units: Sequence[UnitInfo],
        phases: Sequence[str],
        sizes: Mapping[str, int],
        terrain: Mapping[str, "Terrain"],
    ) -> None:
        """`terrain` is in the engine's order. A draw has all its family's."""
        self.scenario, self.units, self.sizes = scenario, units, sizes
        self.symbols = [kind.symbol for kind in terrain.values()]
        self.menus: dict[tuple[int, ...], Any] = {}  # by question
        self.chart = Chart(scenario)
        self.first_unit = (0, sum(unit.side == 0 for unit in units), len(units))
        self.index = {unit.name: index for index, unit in enumerate(units)}
        shifts = spiral() @ (1, self.chart.stride)
        self._shifts = [(view_sign(side) * shifts).tolist() for side in range(2)]
        self._forget_moves()
        self.names = Names(
            sides=[side.name for side in scenario.sides],
            phases=phases,
            units=[unit.name for unit in units],
            abilities=[unit.abilities for unit in units],
            locations=[unit.locations for unit in units],
            coordinates=self.chart.coordinates.__getitem__,
        )

    def movements(self, question: Question, steps: Sequence[int]) -> list[Action]:
        """Kept for next time, since a move has dozens of options and making each takes a microsecond."""
        if self._moves_made > KEPT_MOVEMENTS:
            self._forget_moves()
        moves, start, shifts = self._moves[question.actor], question.about, self._shifts[question.side]
        return [
            moves[there := start + shifts[step]] or self._new_move(question.actor, there) for step in steps
        ]

    def _new_move(self, actor: int, there: int) -> Movement:
        self._moves[actor][there] = move = Movement(self.units[actor].name, self.chart.coordinates[there])
        self._moves_made += 1
        return move

    def _forget_moves(self) -> None:
        self._moves: dict[int, list[Movement | None]] = defaultdict(lambda: [None] * self.chart.hex_count)
        self._moves_made = 0
