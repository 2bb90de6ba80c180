"""A scenario in the engine's numbers and the players' words: which unit, hex and ability is which."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, NamedTuple

from hexwar_env.board.hexes import spiral, view_sign
from hexwar_env.board.tables import Chart, Slot
from hexwar_env.core.actions import Movement, Targeting
from hexwar_env.core.events import Names

if TYPE_CHECKING:
    from hexwar_env.scenario import Scenario


class Question(NamedTuple):
    """A decision, as far as the meaning of its options goes."""

    head: int
    side: int
    actor: int
    about: int


class Stage:
    def __init__(
        self, scenario: "Scenario", slots: Sequence[Slot], phases: Sequence[str], sizes: Mapping[str, int]
    ) -> None:
        self.scenario, self.slots, self.sizes = scenario, slots, sizes
        self.chart = Chart(scenario)
        self.first_unit = (0, sum(slot.side == 0 for slot in slots), len(slots))
        self.index = {slot.name: index for index, slot in enumerate(slots)}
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

    def movement(self, question: Question, step: int) -> Movement:
        dq, dr = (view_sign(question.side) * spiral()[step]).tolist()
        return Movement(self.slots[question.actor].name, self.chart.offset(question.about, dq, dr))

    def targeting(self, question: Question, option: int, weapons: Sequence[str]) -> Targeting:
        unit = self.slots[question.actor].name
        if option == 0:
            return Targeting(unit)
        weapon, row = divmod(option - 1, self.sizes["side"])
        return Targeting(unit, weapons[weapon], self.unit_name(1 - question.side, row))
