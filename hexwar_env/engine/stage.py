"""A scenario in the engine's numbers and the players' words: which unit, hex and ability is which."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, NamedTuple

from hexwar_env.board.hexes import spiral, view_sign
from hexwar_env.board.tables import Chart, Slot
from hexwar_env.core.actions import Action, Movement, Targeting
from hexwar_env.core.events import Names

if TYPE_CHECKING:
    from hexwar_env.scenario import Scenario

KEPT_MOVEMENTS = 1 << 17


class Question(NamedTuple):
    """A decision, as far as the meaning of its options goes."""

    head: int
    side: int
    actor: int
    about: int


class _Moves(dict[int, Movement]):
    """One unit's moves by destination, each made when first asked for."""

    def __init__(self, unit: str, chart: Chart) -> None:
        self.unit, self.positions = unit, chart.positions

    def __missing__(self, there: int) -> Movement:
        self[there] = move = Movement(self.unit, self.positions[there])
        return move


class Stage:
    def __init__(
        self, scenario: "Scenario", slots: Sequence[Slot], phases: Sequence[str], sizes: Mapping[str, int]
    ) -> None:
        self.scenario, self.slots, self.sizes = scenario, slots, sizes
        self.chart = Chart(scenario)
        self.first_unit = (0, sum(slot.side == 0 for slot in slots), len(slots))
        self.index = {slot.name: index for index, slot in enumerate(slots)}
        shifts = spiral() @ (1, self.chart.stride)
        self._shifts = [(view_sign(side) * shifts).tolist() for side in range(2)]
        self._moves = [_Moves(slot.name, self.chart) for slot in slots]
        self.names = Names(
            sides=[side.name for side in scenario.sides],
            phases=phases,
            units=[slot.name for slot in slots],
            abilities=[slot.abilities for slot in slots],
            locations=[slot.locations for slot in slots],
            position=self.chart.positions.__getitem__,
        )

    def unit_name(self, side: int, row: int) -> str:
        return self.slots[self.first_unit[side] + row].name

    def movements(self, question: Question, steps: Sequence[int]) -> list[Action]:
        moves, start, shifts = self._moves[question.actor], question.about, self._shifts[question.side]
        if len(moves) * len(self._moves) > KEPT_MOVEMENTS:
            moves.clear()
        return [moves[start + shifts[step]] for step in steps]

    def targeting(self, question: Question, option: int, weapons: Sequence[str]) -> Targeting:
        unit = self.slots[question.actor].name
        if option == 0:
            return Targeting(unit)
        weapon, row = divmod(option - 1, self.sizes["side"])
        return Targeting(unit, weapons[weapon], self.unit_name(1 - question.side, row))
