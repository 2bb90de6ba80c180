"""The guide's notes on a refereed battle's steps, which are worked out only once somebody asks."""

from collections.abc import Callable, Sequence

from hexwar_agents.serving.steps import Step
from hexwar_env.battle import Battle
from hexwar_env.guide.base import guide_to
from hexwar_env.guide.parts import Note


class Commentary:
    """It follows the steps on a battle of its own."""

    def __init__(self) -> None:
        self._notes: list[list[Note]] = [[]]  # by step; the opening has none
        self._follower: Battle | None = None

    def forget_from(self, step: int) -> None:
        del self._notes[max(step, 1) :]
        self._follower = None

    def notes(self, steps: Sequence[Step], before: Callable[[int], Battle]) -> Sequence[list[Note]]:
        """`before(number)` gives the battle as it stood before that step."""
        for step in steps[len(self._notes) :]:
            assert step.action is not None
            self._follower = after = self._follower or before(len(self._notes))
            earlier = after.clone(0)
            events = after.apply(step.action, step.totals)
            self._notes.append(guide_to(after.ruleset.name).notes(earlier, step.action, events, after))
        return self._notes
