"""One decision of a refereed battle, with all that is needed to play it again."""

from collections.abc import Sequence
from typing import NamedTuple

from hexwar_env.core.actions import Action
from hexwar_env.core.events import Event

Totals = list[int] | None  # of the rolls that the players made; None if the dice are ours


class Step(NamedTuple):
    round: int
    phase: str
    side: int | None
    bot: str | None
    action: Action | None  # None for the opening
    totals: Totals
    events: Sequence[Event] = ()
    final: bool = False  # it cannot be undone
    told: tuple[Sequence[Event] | None, ...] = ()  # under fog, by side: the events; None for no word of it
