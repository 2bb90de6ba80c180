"""A battle's position as plain JSON: the keys that every ruleset has, written and read back."""

from collections.abc import Sequence
from typing import Annotated, Any, Literal, NoReturn

import numpy as np
from pydantic import BaseModel, ConfigDict, Field, ValidationError

from hexwar_env.board.hexes import axial
from hexwar_env.core.game import DRAW, NO_DECISION
from hexwar_env.core.limits import MAX_MAP_SIDE, MAX_UNITS
from hexwar_env.core.setups import NOBODY, OFF_MAP
from hexwar_env.engine.stage import Stage
from hexwar_env.errors import FieldError
from hexwar_env.files.document import KeyPath
from hexwar_env.files.json_data import first_fault
from hexwar_env.files.problems import printable
from hexwar_env.files.suggest import unknown

FORMAT = 1
Count = Annotated[int, Field(ge=0, le=2**30)]


class Part(BaseModel):
    model_config = ConfigDict(extra="forbid", defer_build=True, use_attribute_docstrings=True)


class UnitPosition(Part):
    name: str
    at: tuple[int, int] | None = None
    """[column, row]. Default: where the scenario puts it."""
    alive: bool | None = None
    """Default: true, unless its damage has destroyed it."""
    type: str | None = None
    """For display, like `kind`, `side`, `full_health` and `health`."""
    kind: str | None = None
    side: int | None = None
    full_health: int | None = None
    health: Count | None = None

    def survives(self, design: Any) -> bool:
        """Whether a unit of this type is still in play with the damage written here."""
        raise NotImplementedError


class DecisionPosition(Part):
    side: Literal[0, 1] | None = None
    """Default: the unit's."""
    unit: str | None = None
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
    winner: Literal[0, 1] | None = None
    decision: DecisionPosition | None = None
    """Who is to decide what. Default: the first to have a choice in the phase."""
    units: Sequence[UnitPosition] | None = None
    """One that is not listed is out of play. Default: all of them, as they start."""


Listed = dict[int, Any]  # the units of a position by their indices, in the order written


def refuse(where: str, fault: str) -> NoReturn:
    raise FieldError(printable(f"position.{where}".rstrip(".")), printable(fault))


def require(holds: Any, where: str, fault: str) -> None:
    if not holds:
        refuse(where, fault)


def within(value: int, least: int, most: int, where: str, key: str = "") -> int:
    if not least <= value <= most:
        refuse(where + key, f"is {value}, but must be from {least} to {most}")
    return value


def index_of(name: Any, names: Sequence[str], where: str, what: str) -> int:
    if name not in names:
        refuse(where, str(unknown(what, str(name), names)))
    return names.index(name)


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


def write_units(game: Any, stage: Stage) -> list[dict[str, Any]]:
    """A unit in reserve is listed only while it is in play."""
    fields = zip(*(game.units[name].tolist() for name in ("alive", "hex", "health")), strict=True)
    return [
        {
            "name": info.name,
            "type": info.type,
            "kind": stage.scenario.units[info.type].kind,
            "side": info.side,
            "at": list(stage.chart.coordinates[where]),
            "alive": alive,
            "health": health,
            "full_health": info.health,
        }
        for info, (alive, where, health) in zip(stage.units, fields, strict=False)
        if alive or not info.reserve
    ]


def write_position(game: Any, stage: Stage, heads: Sequence[str]) -> dict[str, Any]:
    state = game.state
    symbols = np.full(OFF_MAP + 1, "-", object)
    symbols[: len(stage.symbols)] = stage.symbols
    actor = None if state.actor == NOBODY else stage.units[state.actor].name
    return {
        "format": FORMAT,
        "scenario": stage.scenario.name,
        "map": ["".join(row) for row in symbols[game.hexes["terrain"][stage.chart.grid]].tolist()],
        "round": int(state.round_number),
        "phase": stage.names.phases[state.phase],
        "score": state.score.tolist(),
        "over": bool(state.over),
        "winner": None if state.winner == DRAW else int(state.winner),
        "decision": None
        if state.over
        else {"side": int(state.side), "unit": actor, "kind": heads[state.head]},
        "units": write_units(game, stage),
    }


def write_columns(records: Any, rows: Sequence[dict[str, Any]]) -> None:
    """Far quicker than setting the fields of one record after another."""
    for key in rows[0] if rows else ():
        records[key][: len(rows)] = [row[key] for row in rows]


def read_position(
    game: Any, stage: Stage, heads: Sequence[str], position: Position, unit_model: type[UnitPosition]
) -> Listed:
    """Write the shared keys over a battle that has just begun. A phase that is left out becomes NOBODY."""
    state = game.state
    for design, parts in listed_order(stage).items() if position.listed else ():
        written = (position.listed or {}).get(design, parts)
        fault = "its keys have been reordered, which changes the unit; use a JSON tool that keeps their order"
        require(written == parts or sorted(written) != sorted(parts), f"scenario.units.{design}", fault)
    _read_map(game, stage, position.map)
    units = position.units
    if units is None:
        units = [unit_model(name=info.name) for info in stage.units if not info.reserve]
    listed = _read_units(game, stage, units)
    score, survivors = [0, 0], [0, 0]
    for index, info in enumerate(stage.units):
        if not info.reserve and index in listed and listed[index].alive:
            survivors[info.side] += 1
        elif not info.reserve:
            score[1 - info.side] += stage.scenario.units[info.type].points
    if not position.over and 0 in survivors:
        beaten = [info.name for info in stage.units if not survivors[info.side] and not info.reserve]
        refuse("units", f"a side has no unit in play (such as {beaten[0]}), so the battle must be over")
    state.round_number = within(position.round, 1, stage.scenario.rounds, "round")
    phases = stage.names.phases
    state.phase = NOBODY if position.phase is None else index_of(position.phase, phases, "phase", "phase")
    state.score[:] = position.score or score
    require(not (position.over and position.decision), "decision", "must be null when `over` is true")
    require(position.over or position.winner is None, "winner", "must be null until the battle is over")
    state.over, state.winner = position.over, DRAW if position.winner is None else position.winner
    state.head, state.side, state.actor = NO_DECISION, 0, NOBODY
    if decision := position.decision:
        if decision.kind is not None:
            state.head = index_of(decision.kind, heads, "decision.kind", "kind")
        if decision.unit is not None:
            state.actor = actor = index_of(decision.unit, stage.names.units, "decision.unit", "unit")
            require(actor in listed and listed[actor].alive, "decision.unit", "is not in play")
            require(decision.side in (None, stage.units[actor].side), "decision.side", "is not the unit's")
            decision.side = 1 if stage.units[actor].side else 0
        state.side = decision.side or 0
    return listed


def _read_map(game: Any, stage: Stage, rows: list[str] | None) -> None:
    grid = stage.chart.grid
    drawn = game.setup.places["terrain"][grid]
    if rows is None:
        game.hexes["terrain"][grid] = drawn
        return
    rows = ["".join(row.split()) for row in rows]
    shaped = len(rows) == len(grid) and all(len(row) == grid.shape[1] for row in rows)
    require(shaped, "map", f"must have {len(grid)} rows of {grid.shape[1]} symbols, as its scenario does")
    numbers = {symbol: index for index, symbol in enumerate(stage.symbols)}
    numbers["-"] = OFF_MAP
    if strange := sorted(set(symbols := "".join(rows)) - set(numbers)):
        refuse("map", f"has symbols that are no terrain of its scenario: {strange[:10]}")
    terrain = np.frombuffer(bytes(map(numbers.__getitem__, symbols)), np.uint8).reshape(grid.shape)
    same_outline = np.array_equal(terrain == OFF_MAP, drawn == OFF_MAP)
    require(same_outline, "map", "must have `-` just where its scenario does")
    game.hexes["terrain"][grid] = terrain


def _read_units(game: Any, stage: Stage, units: Sequence[UnitPosition]) -> Listed:
    chart, costs, terrain = stage.chart, game.setup.terrains["cost"], game.hexes["terrain"]
    listed: Listed = {}
    standing: dict[tuple[int, int], str] = {}
    anywhere = chart.coordinates[int(np.argmax(costs[terrain] > 0))]
    places = [anywhere] * len(stage.units)
    for written in units:
        index = index_of(written.name, stage.names.units, "units", "unit")
        info, where = stage.units[index], f"units.{written.name}"
        require(index not in listed, where, "is listed twice")
        listed[index] = written
        for key, value in (("side", info.side), ("type", info.type)):
            if getattr(written, key) not in (None, value):
                refuse(f"{where}.{key}", f"is {value!r} in the scenario; change it there")
        if written.alive is None:
            written.alive = written.survives(stage.scenario.units[info.type])
        if (at := written.at or info.at) is None:
            require(not written.alive, f"{where}.at", "is required, as the scenario leaves it to the dice")
            continue
        if not (0 <= at[0] < chart.columns and 0 <= at[1] < chart.rows and costs[terrain[chart.hex(at)]]):
            refuse(f"{where}.at", f"{list(at)} is off the map or impassable")
        if written.alive and not info.reserve and standing.setdefault(at, written.name) != written.name:
            refuse(f"{where}.at", f"{standing[at]} is there already")
        places[index] = at
    rows = [
        {
            "alive": index in listed and listed[index].alive,
            "hex": chart.hex(at),
            "q": axial(*at)[0],
            "r": at[1],
        }
        for index, at in enumerate(places)
    ]
    write_columns(game.units, rows)
    return listed
