"""The keys that every ruleset's position has, with their types and defaults in words."""

from collections.abc import Sequence
from typing import Annotated, Any, Literal, NoReturn

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from hexwar_env.core.limits import MAX_MAP_SIDE, MAX_UNITS
from hexwar_env.engine.stage import Stage
from hexwar_env.errors import FieldError
from hexwar_env.files.document import KeyPath
from hexwar_env.files.json_data import first_fault
from hexwar_env.files.problems import printable

FORMAT = 1
MOST_COUNTED = 2**30
Count = Annotated[int, Field(ge=0, le=MOST_COUNTED)]
# A position that HexWar writes has every key, and no null, but for the keys with these marks.
WHERE_IT_APPLIES, OR_NULL = "written where it applies", "may be written as null"


class Part(BaseModel):
    model_config = ConfigDict(extra="forbid", defer_build=True, use_attribute_docstrings=True)


class UnitPosition(Part):
    name: str
    at: tuple[int, int] | None = None
    """[column, row]. Default: where the scenario puts it."""
    alive: bool | None = None
    """Default: true, unless its damage has destroyed it, or it is `away`."""
    away: Annotated[Literal["coming", "left"] | None, WHERE_IT_APPLIES, OR_NULL] = None
    """In a mission: why it is off the table, though not destroyed. Default: `coming`, until it `arrives`."""
    meta: Annotated[Any, WHERE_IT_APPLIES] = None
    """Its army entry's. For display."""
    type: str | None = None
    """For display, like `kind`, `side`, `full_health` and `health`."""
    kind: str | None = None
    side: int | None = None
    full_health: int | None = None
    health: Count | None = None
    seen: Annotated[bool, WHERE_IT_APPLIES] = False
    """Under fog: by its enemy. The rules work it out, except in a view, where the default is true."""
    attacked: Annotated[bool, WHERE_IT_APPLIES] = False
    """Under fog: since it last moved, so that it is seen."""
    found: Annotated[bool, WHERE_IT_APPLIES] = False
    """Under fog: an enemy has run into it since it last moved, so that it is seen."""
    last_seen: Annotated[int | None, WHERE_IT_APPLIES, OR_NULL] = None
    """Of an unseen enemy: the round in which it was, as written here and at `at`. Null: never."""
    guess: Annotated[tuple[int, int] | None, WHERE_IT_APPLIES] = None
    """Of an unseen enemy: a hex out of sight where it could be, and bots take it to be. Default: `at`."""


class DecisionPosition(Part):
    side: Literal[0, 1] | None = None
    """Default: the unit's."""
    unit: Annotated[str | None, OR_NULL] = None
    kind: str | None = None
    """Default: what the phase asks."""


class Position(Part):
    format: Literal[1] = 1
    scenario: Annotated[Any, Field(json_schema_extra={"type": ["string", "object"]})]
    """Its name, or the whole of it as in a scenario file."""
    listed: dict[str, list[str]] | None = None
    """Each unit type's locations and abilities in order, to notice sorted keys."""
    map: Annotated[list[str], Field(max_length=MAX_MAP_SIDE)] | None = None
    """Terrain symbols by row; `-` is off the map. Default: the scenario's; a generated map is all open."""
    round: int = 1
    phase: str | None = None
    """Default: the first that has the decision's kind."""
    score: tuple[Count, Count] | None = None
    """Default: the points of the enemy units destroyed."""
    over: bool = False
    winner: Annotated[Literal[0, 1] | None, OR_NULL] = None
    reason: Annotated[str | None, WHERE_IT_APPLIES] = None
    """Why a mission is over, as in the `battle_over` event."""
    held: Annotated[dict[str, tuple[int, int]] | None, WHERE_IT_APPLIES] = None
    """In a mission, by an objective's name: the scorings running at which each side has earned it."""
    progress: Annotated[list[list[tuple[int, int]]] | None, WHERE_IT_APPLIES] = None
    """In a mission, for display: by side, how much it has and needs for each of its victory conditions."""
    decision: DecisionPosition | None = None
    """Who is to decide what. Default: the first to have a choice in the phase."""
    units: Sequence[UnitPosition] | None = None
    """One that is not listed is out of play. Default: all of them, as they start."""
    known: Annotated[Sequence[UnitPosition] | None, WHERE_IT_APPLIES] = None
    """Under fog: the unseen units, as their enemy last saw them. Default: it never has."""
    view: Annotated[Literal[0, 1] | None, WHERE_IT_APPLIES] = None
    """Under fog: the side whose view this is. Its unseen enemies are then in `units`, and not in `known`."""
    waiting: Annotated[bool, WHERE_IT_APPLIES] = False
    """In a view: the other side is to decide."""
    in_sight: Annotated[list[str] | None, WHERE_IT_APPLIES] = None
    """In a view, for display: rows as in `map`, with `#` where the side would not see an enemy."""


def keys_of(model: Any) -> str:
    """As the engine's check of an object's keys takes them."""
    return "".join(f"{key} " for key in model.model_fields)


def refuse(where: str, fault: str) -> NoReturn:
    raise FieldError(printable(f"position.{where}".rstrip(".")), printable(fault))


def require(holds: Any, where: str, fault: str) -> None:
    if not holds:
        refuse(where, fault)


def validate(model: type[Position], data: Any) -> Position:
    if isinstance(units := data.get("units"), list):
        require(len(units) <= MAX_UNITS, "units", f"has {len(units)} entries; the limit is {MAX_UNITS}")
    try:
        return model.model_validate(data)
    except ValidationError as error:
        path, fault = first_fault(error, model)
        refuse(".".join(map(str, _with_names(path, units))), fault)


def _with_names(path: KeyPath, units: Any) -> KeyPath:
    match path:
        case ("units", int(index), *rest) if isinstance(units, list) and isinstance(units[index], dict):
            name = units[index].get("name")
            return ("units", name[:64] if isinstance(name, str) else index, *rest)
    return path


def listed_order(stage: Stage) -> dict[str, list[str]]:
    """The order of each unit type's parts is a rule, and some JSON tools sort keys: this lets us notice."""
    return {info.type: [*info.locations, *info.abilities] for info in stage.units}
