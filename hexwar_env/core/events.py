"""Events, and those that every ruleset has. Beside each class is the function by which a rule logs it."""

import zlib
from collections.abc import Callable, Sequence
from dataclasses import Field, dataclass, fields
from itertools import count
from typing import Annotated, Any, ClassVar, NamedTuple, TypeAlias, cast, dataclass_transform, get_args

from hexwar_env.compiler.kernels import kernel
from hexwar_env.core.game import LOG_DETAILS, Game, Unit
from hexwar_env.core.log import keep_from, log
from hexwar_env.core.setups import NOBODY, REASONS, Objective

Coordinates: TypeAlias = tuple[int, int]  # column, row


class Names(NamedTuple):
    """The players' words for the engine's numbers."""

    sides: Sequence[str]
    phases: Sequence[str]
    units: Sequence[str]
    abilities: Sequence[Sequence[str]]  # by unit
    locations: Sequence[Sequence[str]]  # by unit
    coordinates: Callable[[int], Coordinates]  # of a hex
    objectives: Sequence[str | None] = ()  # and then the exits


# A field's annotation says how to read it from (names, the event's first detail, the field's own detail).
Reader: TypeAlias = Callable[[Names, int, int], Any]
UnitName = Annotated[str, lambda names, unit, value: names.units[value]]
AnyUnitName = Annotated[
    str | None, lambda names, unit, value: None if value == NOBODY else names.units[value]
]
AbilityName = Annotated[str, lambda names, unit, value: names.abilities[unit][value]]
LocationName = Annotated[str, lambda names, unit, value: names.locations[unit][value]]
SideName = Annotated[str, lambda names, unit, value: names.sides[value]]
HexCoordinates = Annotated[Coordinates, lambda names, unit, value: names.coordinates(value)]
Flag = Annotated[bool, lambda names, unit, value: bool(value)]

STEP = 0  # the code of an entry that is no event, but one hex of the next event's path
FIRST_DETAIL = 4  # in an entry, after the battle, the code, the round and the phase
HIDDEN_FROM = FIRST_DETAIL + LOG_DETAILS
EVENTS: dict[int, type["Event"]] = {}


def reader_of(field: Field[Any]) -> Reader | None:
    """None for a plain number."""
    return None if field.type is int else cast(Reader, get_args(field.type)[1])


def plain(value: Any) -> Any:
    """Tuples as lists, as JSON has them."""
    return [plain(item) for item in value] if isinstance(value, tuple) else value


@dataclass(frozen=True)
@dataclass_transform(frozen_default=True)
class Event:
    """Something that happened. `str(event)` tells it in plain words."""

    event: ClassVar[str]
    code: ClassVar[int]
    details: ClassVar[tuple[str, ...]]  # the fields that a log entry holds, in order
    readers: ClassVar[tuple[Reader | None, ...]]
    layout: ClassVar[tuple[tuple[int, str, Reader | None], ...]]  # the same, with their places in an entry
    round: int
    phase: str

    def __init_subclass__(cls, name: str, public: bool = False) -> None:
        """Under fog, both sides are told of one that is `public`, whichever units it names."""
        dataclass(frozen=True)(cls)
        logged = [field for field in fields(cls)[2:] if field.name != "path"]
        cls.event, cls.details = name, tuple(field.name for field in logged)
        cls.readers = tuple(map(reader_of, logged))
        cls.layout = tuple(zip(count(FIRST_DETAIL), cls.details, cls.readers))
        secrets = [place for place, field in enumerate(logged) if field.type in (UnitName, AnyUnitName)]
        cls.code = zlib.crc32(f"{cls.__module__}.{name}".encode()) >> 1 + LOG_DETAILS << LOG_DETAILS
        cls.code |= 0 if public else sum(1 << place for place in secrets)
        EVENTS[cls.code] = cls

    def to_dict(self) -> dict[str, Any]:
        return {"event": self.event} | {name: plain(value) for name, value in vars(self).items()}


def read_events(entries: list[list[int]], names: Names) -> list[Event]:
    """Log entries, each as a flat list of its numbers, as events."""
    events, path = [], []
    for entry in entries:
        code, unit = entry[1], entry[FIRST_DETAIL]
        if code == STEP:
            path.append(names.coordinates(unit))
            continue
        kind = EVENTS[code]
        events.append(event := object.__new__(kind))
        values = vars(event)  # a frozen dataclass's own `__init__` takes three times as long
        values["round"], values["phase"] = entry[2], names.phases[entry[3]]
        for place, name, read in kind.layout:
            values[name] = read(names, unit, entry[place]) if read else entry[place]
        if path:
            values["path"], path = tuple(reversed(path)), []
    return events


def read_told(entries: list[list[int]], names: Names, side: int) -> list[Event | None]:
    """Each of their events as the side is told of it: None, if it is not."""
    told = iter(read_events([entry for entry in entries if not entry[HIDDEN_FROM] >> side & 1], names))
    return [None if entry[HIDDEN_FROM] >> side & 1 else next(told) for entry in entries if entry[1] != STEP]


class Moved(Event, name="moved"):
    unit: UnitName
    path: tuple[Coordinates, ...]

    def __str__(self) -> str:
        if len(self.path) == 1:  # the rest was out of sight
            return f"{self.unit} is seen on the move at {list(self.path[0])}."
        return f"{self.unit} moves from {list(self.path[0])} to {list(self.path[-1])}."


@kernel
def log_step(game: Game, unit: Unit, where: int, seen: bool) -> None:
    """Each hex of a path is logged before its `Moved`, from the end back to the start."""
    log(game, STEP, where)
    if not seen:
        keep_from(game, 1 - unit.side)


@kernel
def log_moved(game: Game, unit: Unit) -> None:
    log(game, MOVED, unit.number)


class Blocked(Event, name="blocked"):
    unit: UnitName
    by: UnitName

    def __str__(self) -> str:
        return f"{self.unit} runs into {self.by}, and stops short."


@kernel
def log_blocked(game: Game, unit: Unit, by: int) -> None:
    log(game, BLOCKED, unit.number, by)


class Destroyed(Event, name="destroyed", public=True):
    unit: UnitName
    by: AnyUnitName  # None: by terrain

    def __str__(self) -> str:
        return f"{self.unit} is destroyed{f' by {self.by}' if self.by else ''}!"


@kernel
def log_destroyed(game: Game, unit: Unit, by: int) -> None:
    log(game, DESTROYED, unit.number, by)


class DamageRoll(Event, name="damage_roll"):
    unit: UnitName
    roll: int

    def __str__(self) -> str:
        return f"{self.unit} rolls {self.roll} for damage."


@kernel
def log_damage_roll(game: Game, unit: Unit, total: int) -> None:
    log(game, DAMAGE_ROLL, unit.number, total)


class Blast(Event, name="blast"):
    unit: UnitName
    target: UnitName
    damage: int

    def __str__(self) -> str:
        return f"{self.unit}'s blast catches {self.target}, for {self.damage} damage."


@kernel
def log_blast(game: Game, unit: Unit, victim: Unit, damage: int) -> None:
    log(game, BLAST, unit.number, victim.number, damage)


class ObjectiveHeld(Event, name="objective"):
    side: int
    side_name: SideName
    at: HexCoordinates
    points: int

    def __str__(self) -> str:
        return f"{self.side_name} holds the objective at {list(self.at)} and scores {self.points}."


@kernel
def log_objective_held(game: Game, side: int, objective: Objective) -> None:
    log(game, OBJECTIVE_HELD, side, side, objective.hex, objective.points)


class Arrived(Event, name="arrived"):
    unit: UnitName
    at: HexCoordinates

    def __str__(self) -> str:
        return f"{self.unit} {'arrives' if self.round > 1 else 'deploys'} at {list(self.at)}."


@kernel
def log_arrived(game: Game, unit: Unit) -> None:
    log(game, ARRIVED, unit.number, unit.hex)


class Exited(Event, name="exited", public=True):
    unit: UnitName
    exit: Annotated[str | None, lambda names, unit, value: names.objectives[value]]
    points: int

    def __str__(self) -> str:
        scores = f", and scores {self.points}" if self.points else ""
        return f"{self.unit} leaves the table by {self.exit or 'an exit'}{scores}."


@kernel
def log_exited(game: Game, unit: Unit, way_out: int, points: int) -> None:
    log(game, EXITED, unit.number, way_out, points)


HOW = {
    "destroy": " by destroying its targets",
    "exit": " by getting its units out",
    "hold": " by holding its objective",
    "score": " by reaching its score",
    "survive": " by holding out",
}


class BattleOver(Event, name="battle_over"):
    winner: Annotated[int | None, lambda names, unit, value: None if value < 0 else value]
    winner_name: Annotated[str | None, lambda names, unit, value: None if value < 0 else names.sides[value]]
    first_score: int
    second_score: int
    reason: Annotated[str, lambda names, unit, value: REASONS[value]]

    def __str__(self) -> str:
        result = (
            f"{self.winner_name} wins{HOW.get(self.reason, '')}"
            if self.winner_name
            else "The battle is a draw"
        )
        return f"{result}; the score is {self.first_score} to {self.second_score}."


@kernel
def log_battle_over(game: Game, winner: int) -> None:
    log(game, BATTLE_OVER, winner, winner, game.state.score[0], game.state.score[1], game.state.reason)


# Compiled code can read a module's numbers, but not a class's.
MOVED, BLOCKED, DESTROYED, OBJECTIVE_HELD, ARRIVED, EXITED, BATTLE_OVER = (
    kind.code for kind in (Moved, Blocked, Destroyed, ObjectiveHeld, Arrived, Exited, BattleOver)
)
DAMAGE_ROLL, BLAST = DamageRoll.code, Blast.code
