"""Victory conditions, zones and orders as they are written (B13, B15)."""

from collections.abc import Iterator
from typing import Annotated, Any

from pydantic import BeforeValidator, Field

from hexwar_env.core.limits import MAX_ROUNDS, MAX_UNITS
from hexwar_env.files.fields import WHOLE, Amount, Name, Names, between
from hexwar_env.files.model import Model
from hexwar_env.files.problems import Problem
from hexwar_env.files.suggest import fold, quote
from hexwar_env.scenario.battlefield import Hex

Round = Annotated[int, between(1, MAX_ROUNDS), WHOLE]
MOST_SCORE = 10**9


def _range(value: Any) -> Any:
    if not isinstance(value, list | tuple) or len(value) != 2:
        raise ValueError("write the first and the last, such as [0, 2]")
    return value


Range = Annotated[tuple[Amount, Amount], BeforeValidator(_range)]


class Condition(Model):
    """One way to win."""

    destroy: Names | None = Field(None, description="All these enemies are destroyed, by name or type.")
    exit: Annotated[int, between(1, MAX_UNITS), WHOLE] | None = Field(
        None, description="So many of the side's units have left by exits."
    )
    hold: Name | None = Field(None, description="The side has earned this objective for `rounds` running.")
    rounds: Round | None = Field(None, description="With `hold`. Default: 1.")
    score: Annotated[int, between(1, MOST_SCORE), WHOLE] | None = Field(
        None, description="The side's score reaches this."
    )
    survive: bool | None = Field(None, description="The round limit is reached.")

    @classmethod
    def shorthand(cls, written: Any) -> Any:
        return {"survive": True} if isinstance(written, str) and fold(written) == "survive" else written

    def check(self) -> Iterator[Problem]:
        if len(self.given().keys() - {"rounds"}) != 1:
            yield Problem((), "give exactly one of destroy, exit, hold, score and survive; list each apart")
        elif self.survive is False:
            yield Problem(("survive",), "can only be true; remove the condition")
        elif self.rounds and not self.hold:
            yield Problem(("rounds",), "goes only with `hold`; remove it")

    @property
    def kind(self) -> str:
        return next(iter(self.given()))


class Zone(Model):
    """Where a side deploys."""

    at: Hex | None = Field(None, description="[column, row] of its centre.")
    radius: Amount | None = Field(None, description="With `at`. Default: 0.")
    columns: Range | None = Field(None, description="The first and the last. Default: all.")
    rows: Range | None = Field(None, description="The first and the last. Default: all.")

    def check(self) -> Iterator[Problem]:
        if bool(self.at) == bool(self.columns or self.rows) or (self.radius is not None and not self.at):
            yield Problem((), "give either `at` and `radius`, or `columns` and `rows`")
        for key, ends in (("columns", self.columns), ("rows", self.rows)):
            if ends and ends[0] > ends[1]:
                yield Problem((key,), f"runs backwards; write {sorted(ends)}")


class Orders(Model):
    """What a bot must do with a unit."""

    go_to: Name | None = Field(None, description="An objective or an exit.")
    guard: Name | None = Field(None, description="An objective or a friend.")
    attack: Name | None = Field(None, description="An enemy.")
    hold: bool | None = Field(None, description="Stay where it is.")

    @classmethod
    def shorthand(cls, written: Any) -> Any:
        if isinstance(written, str) and fold(written) != "hold":
            raise ValueError(f"{quote(written)} is no order; write `hold`, or such as {{go_to: NAME}}")
        return {"hold": True} if isinstance(written, str) else written

    def check(self) -> Iterator[Problem]:
        if len(self.given()) != 1 or self.hold is False:
            yield Problem((), "give exactly one of go_to, guard, attack and hold")
