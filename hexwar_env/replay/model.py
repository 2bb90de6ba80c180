"""What a replay holds: the setting once, then each moment's events and the units that they changed."""

from collections.abc import Iterator
from typing import Annotated, Any, Literal, NamedTuple, Self

from pydantic import BaseModel, ConfigDict, Field, model_validator

from hexwar_env.core.limits import (
    MAX_CONDITIONS,
    MAX_MAP_SIDE,
    MAX_OBJECTIVES,
    MAX_ROUNDS,
    MAX_TERRAINS,
    MAX_UNITS,
)
from hexwar_env.errors import InputError
from hexwar_env.files.fields import Amount, Modifier, at_most, between
from hexwar_env.files.model import CONFIG
from hexwar_env.files.suggest import advice, match, quote
from hexwar_env.render import notebook
from hexwar_env.render.action import DRAWN_EVENTS
from hexwar_env.scenario.armies import Face
from hexwar_env.scenario.battlefield import OFF_MAP

MAX_MOMENTS = 20 * MAX_ROUNDS

Words = Annotated[str, Field(max_length=2000)]
Total = Annotated[int, between(0, 10**9)]
Coordinate = Annotated[int, between(0, MAX_MAP_SIDE - 1)]
Hex = tuple[Coordinate, Coordinate]
Seat = Literal[0, 1]
Names = Annotated[tuple[Words, ...], at_most(2 * MAX_UNITS, "names")]
Rows = Annotated[tuple[Annotated[str, Field(max_length=MAX_MAP_SIDE)], ...], at_most(MAX_MAP_SIDE, "rows")]


class Part(BaseModel):
    model_config = CONFIG


class Terrain(Part):
    symbol: Annotated[str, Field(min_length=1, max_length=1)]
    cost: Amount = 1
    impassable: bool = False
    blocks_sight: bool = False
    conceals: bool | None = None
    cover: Modifier = 0
    effect: Annotated[dict[Words, Amount], at_most(8, "effects")] | None = None


class Objective(Part):
    at: Annotated[Hex | Literal["centre"], Field(union_mode="left_to_right")]
    radius: Amount = 0
    points: Amount = 0
    name: Words | None = None
    side: Words | None = None


class Exit(Objective):
    units: Names | None = None


class Victory(Part):
    destroy: Names | None = None
    exit: Amount | None = None
    hold: Words | None = None
    rounds: Amount | None = None
    score: Total | None = None
    survive: bool | None = None


class Zone(Part):
    at: Hex | None = None
    radius: Amount | None = None
    columns: tuple[Amount, Amount] | None = None
    rows: tuple[Amount, Amount] | None = None


class Side(Part):
    name: Words
    victory: Annotated[tuple[Victory, ...], at_most(MAX_CONDITIONS, "conditions")] = ()
    zone: Zone | None = None


class Fog(Part):
    sight: Amount


class Setting(Part):
    """The part of a scenario that pictures show."""

    name: Words
    ruleset: Words
    rounds: Amount
    terrain: Annotated[dict[Words, Terrain], at_most(MAX_TERRAINS, "terrains")]
    objectives: Annotated[tuple[Objective, ...], at_most(MAX_OBJECTIVES, "objectives")] = ()
    exits: Annotated[tuple[Exit, ...], at_most(MAX_OBJECTIVES, "exits")] = ()
    fog: Fog | None = None
    sides: tuple[Side, Side]
    meta: Any = None


class Unit(Part):
    """What never changes about a unit."""

    type: Words
    kind: Words
    side: Seat
    full_health: Total
    battery: Amount | None = None
    meta: Any = None


class Vital(Part):
    location: Words
    left: Total
    full: Total


class Condition(Part):
    """What does."""

    at: Hex | None
    alive: bool
    health: Total
    facing: Face | None = None
    energy: Amount | None = None
    shield: Total | None = None
    vital: Vital | None = None
    target: Words | None = None
    fuel: Modifier | None = None
    away: Literal["coming", "left"] | None = None
    seen: bool = True
    last_seen: Amount | None = None  # the round


class Event(BaseModel):
    """An event's `to_dict()` and its `words`. Only the keys that pictures read are checked."""

    model_config = CONFIG | ConfigDict(extra="allow")

    event: Words
    round: Amount
    phase: Words
    words: Words
    unit: Words | None = None
    target: Words | None = None
    path: tuple[Hex, ...] = ()
    hit: bool = False
    amount: Total = 0
    at: Hex | None = None

    @model_validator(mode="after")
    def _can_be_drawn(self) -> Self:
        if missing := [key for key in DRAWN_EVENTS.get(self.event, ()) if key not in self.model_fields_set]:
            raise ValueError(f"this {self.event!r} event lacks {' and '.join(missing)}")
        return self


Progress = Annotated[tuple[tuple[Total, Total], ...], at_most(MAX_CONDITIONS, "conditions")]


class Status(Part):
    round: Amount
    phase: Words
    score: tuple[Total, Total]
    over: bool = False
    winner: Seat | None = None
    reason: Words | None = None
    progress: tuple[Progress, Progress] = (), ()
    in_sight: Rows | None = None


class Moment(Status):
    """A stretch of the battle that makes one picture."""

    events: tuple[Event, ...]
    changed: dict[Words, Condition]


class Frame(NamedTuple):
    """The arguments of `render.svg` for one moment. Each event has its sentence under `"words"`."""

    position: dict[str, Any]
    events: list[dict[str, Any]]


Units = Annotated[dict[Words, Unit], at_most(MAX_UNITS, "units")]
Moments = Annotated[tuple[Moment, ...], Field(min_length=1), at_most(MAX_MOMENTS, "moments")]


class View(Part):
    """What one side saw through the fog."""

    units: Units
    moments: Moments


class Replay(Part):
    """A battle as it was seen."""

    format: Literal[1]
    players: tuple[Words, Words] | None = None
    seed: int | None = None
    rules: int | Words = 0  # the version of the scenario's ruleset
    scenario: Setting
    map: Rows
    units: Units
    moments: Moments
    views: tuple[View, View] | None = None  # under fog, by side
    view: Seat | None = None  # the side whose view this is, if it is not the whole battle

    @model_validator(mode="after")
    def _fits_together(self) -> Self:
        symbols = set("".join(self.map)) - {OFF_MAP}
        if not symbols or len(set(map(len, self.map))) > 1:
            raise ValueError("the map needs at least one hex, and rows of one length")
        if strange := symbols - {terrain.symbol for terrain in self.scenario.terrain.values()}:
            raise ValueError(f"the map's symbol {quote(min(strange))} is not in scenario.terrain")
        views = {f"views.{side}.": view for side, view in enumerate(self.views or ())}
        conditions = [len(side.victory) for side in self.scenario.sides]
        for path, view in ({"": self} | views).items():
            for number, moment in enumerate(view.moments):
                where = f"{path}moments.{number}"
                if strange := moment.changed.keys() - view.units.keys():
                    raise ValueError(f"{where}.changed: {quote(min(strange))} is not in units")
                if list(map(len, moment.progress)) != conditions:
                    raise ValueError(f"{where}.progress: needs a pair for each victory condition")
        return self

    def seen_by(self, side: int | str) -> Self:
        """As a side saw it, given by its number or its name. Without fog, both saw everything."""
        names = [each.name for each in self.scenario.sides]
        if (name := match(str(side), names)) is None and str(side) not in ("0", "1"):
            raise InputError(f"this battle has no side {quote(side)}; {advice(str(side), names)}")
        number = int(side) if name is None else names.index(name)
        if self.view not in (None, number):
            raise InputError(f"this replay has only what {quote(names[1 - number])} saw")
        if self.views is None:
            return self
        kept = {key: getattr(self, key) for key in self.model_fields_set - {"views"}}
        return self.model_validate(kept | dict(self.views[number]) | {"view": number})

    def __repr__(self) -> str:
        last, players = self.moments[-1], self.players or [side.name for side in self.scenario.sides]
        result = (
            "unfinished"
            if not last.over
            else "drawn"
            if last.winner is None
            else f"won by {players[last.winner]!r}"
        )
        return (
            f"<Replay of {self.scenario.name!r}: {players[0]!r} against {players[1]!r}, {result}, "
            f"{last.score[0]} to {last.score[1]} in round {last.round}>"
        )

    __str__ = __repr__

    def _repr_html_(self) -> str:
        return notebook.picture(*self.highlight(), caption=repr(self)[1:-1])

    def frames(self) -> Iterator[Frame]:
        """Every moment in order, from the deployment to the end."""
        setting = {
            "scenario": self.scenario.model_dump(mode="json"),
            "map": list(self.map),
            "view": self.view,
        }
        units: dict[str, dict[str, Any]] = {}
        for moment in self.moments:
            for name, condition in moment.changed.items():
                units[name] = (
                    {"name": name} | self.units[name].model_dump() | condition.model_dump(mode="json")
                )
            position = moment.model_dump(mode="json", exclude={"events", "changed"}) | setting
            events = [event.model_dump(mode="json", exclude_unset=True) for event in moment.events]
            yield Frame(position | {"units": [units[name] for name in self.units if name in units]}, events)

    def highlight(self) -> Frame:
        """The moment with the most attacks that hit, for when there is room for one picture."""
        return max(self.frames(), key=lambda frame: sum(event.get("hit", False) for event in frame.events))
