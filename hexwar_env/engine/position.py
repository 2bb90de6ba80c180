"""A battle's position as plain JSON: the keys that every ruleset has, written and read back."""

from collections.abc import Sequence
from typing import Annotated, Any, Literal

import numpy as np
from pydantic import BaseModel, ConfigDict, Field

from hexwar_env.board.pieces import put
from hexwar_env.core.game import DRAW, NO_DECISION
from hexwar_env.core.tables import NOBODY, OFF_MAP
from hexwar_env.engine.stage import Stage
from hexwar_env.errors import InputError
from hexwar_env.files.suggest import unknown

FORMAT = 1
Count = Annotated[int, Field(ge=0, le=2**30)]


class Part(BaseModel):
    model_config = ConfigDict(extra="forbid", defer_build=True)


class UnitPosition(Part):
    name: str
    at: tuple[int, int]
    alive: bool = True
    # These follow from the scenario or from other keys: written for display, and not read back.
    type: str = ""
    kind: str = ""
    side: int = 0
    full_health: int = 0
    health: Count = 0


class DecisionPosition(Part):
    side: Literal[0, 1]
    unit: str | None
    kind: str


class Position(Part):
    format: Literal[1]
    scenario: dict[str, Any]
    listed: dict[str, list[str]] | None = None
    map: list[str]
    round: int
    phase: str
    score: tuple[Count, Count]
    over: bool
    winner: Literal[0, 1] | None
    decision: DecisionPosition | None
    units: Sequence[UnitPosition]


def require(holds: Any, where: str, fault: str) -> None:
    if not holds:
        raise InputError(f"position: {where}: {fault}")


def within(value: int, least: int, most: int, where: str) -> int:
    require(least <= value <= most, where, f"is {value}, but must be from {least} to {most}")
    return value


def index_of(name: Any, names: Sequence[str], where: str, what: str) -> int:
    if name not in names:
        raise InputError(f"position: {where}: {unknown(what, str(name), names)}")
    return names.index(name)


def listed_order(stage: Stage) -> dict[str, list[str]]:
    """The order of each unit type's parts is a rule, and some JSON tools sort keys: this lets us notice."""
    return {slot.type: [*slot.locations, *slot.abilities] for slot in stage.slots}


def write_units(game: Any, stage: Stage) -> list[dict[str, Any]]:
    """A unit in reserve is listed only while it is in play."""
    fields = zip(*(game.units[name].tolist() for name in ("alive", "hex", "health")), strict=True)
    return [
        {
            "name": slot.name,
            "type": slot.type,
            "kind": stage.scenario.units[slot.type].kind,
            "side": slot.side,
            "at": list(stage.chart.positions[where]),
            "alive": alive,
            "health": health,
            "full_health": slot.health,
        }
        for slot, (alive, where, health) in zip(stage.slots, fields, strict=False)
        if alive or not slot.reserve
    ]


def write_position(game: Any, stage: Stage, heads: Sequence[str]) -> dict[str, Any]:
    state = game.state
    symbols = np.full(OFF_MAP + 1, "-", object)
    symbols[: len(stage.scenario.terrain)] = [terrain.symbol for terrain in stage.scenario.terrain.values()]
    actor = None if state.actor == NOBODY else stage.slots[state.actor].name
    return {
        "format": FORMAT,
        "scenario": stage.scenario.to_dict(),
        "listed": listed_order(stage),
        "map": ["".join(row) for row in symbols[game.hexes["terrain"][stage.chart.grid]]],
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


def read_position(game: Any, stage: Stage, heads: Sequence[str], position: Position) -> None:
    """Write the shared keys over a battle that has just begun."""
    state = game.state
    for design, parts in listed_order(stage).items():
        written = (position.listed or {}).get(design, parts)
        fault = "its keys have been reordered, which changes the unit; use a JSON tool that keeps their order"
        require(written == parts or sorted(written) != sorted(parts), f"scenario.units.{design}", fault)
    _read_map(game, stage, position.map)
    _read_units(game, stage, position)
    state.round_number = within(position.round, 1, stage.scenario.rounds, "round")
    state.phase = index_of(position.phase, stage.names.phases, "phase", "phase")
    state.score[:] = position.score
    require(position.over == (position.decision is None), "decision", "is null exactly when `over` is true")
    require(position.over or position.winner is None, "winner", "must be null until the battle is over")
    state.over, state.winner = position.over, DRAW if position.winner is None else position.winner
    state.head, state.side, state.actor = NO_DECISION, 0, NOBODY
    if decision := position.decision:
        state.head, state.side = index_of(decision.kind, heads, "decision.kind", "kind"), decision.side
        if decision.unit is not None:
            state.actor = index_of(decision.unit, stage.names.units, "decision.unit", "unit")
            actor = game.units[state.actor]
            require(
                actor.alive and actor.side == decision.side, "decision.unit", "is not in play on that side"
            )


def _read_map(game: Any, stage: Stage, rows: list[str]) -> None:
    grid = stage.chart.grid
    shaped = len(rows) == len(grid) and all(len(row) == grid.shape[1] for row in rows)
    require(shaped, "map", f"must have {len(grid)} rows of {grid.shape[1]} symbols, as its scenario does")
    numbers = {terrain.symbol: index for index, terrain in enumerate(stage.scenario.terrain.values())}
    numbers["-"] = OFF_MAP
    strange = sorted(set("".join(rows)) - set(numbers))
    require(not strange, "map", f"has symbols that are no terrain of its scenario: {strange}")
    terrain = np.array([[numbers[symbol] for symbol in row] for row in rows])
    outline = game.setup.places["terrain"][grid] == OFF_MAP
    require(np.array_equal(terrain == OFF_MAP, outline), "map", "must have `-` just where its scenario does")
    game.hexes["terrain"][grid] = terrain


def _read_units(game: Any, stage: Stage, position: Position) -> None:
    listed: set[str] = set()
    standing: dict[tuple[int, int], str] = {}
    game.units["alive"] = False
    for written in position.units:
        unit = game.units[index_of(written.name, stage.names.units, "units", "unit")]
        where, (column, row) = f"units.{written.name}", written.at
        require(written.name not in listed, where, "is listed twice")
        listed.add(written.name)
        on_grid = 0 <= column < stage.chart.columns and 0 <= row < stage.chart.rows
        passable = on_grid and game.setup.terrains[game.hexes[stage.chart.hex(written.at)].terrain].cost
        require(passable, f"{where}.at", f"{list(written.at)} is off the map or impassable")
        if written.alive and not unit.reserve:
            first = standing.setdefault(written.at, written.name)
            require(first == written.name, f"{where}.at", f"{first} is there already")
        put(game, unit, stage.chart.hex(written.at))
        unit.alive = written.alive
    missing = [slot.name for slot in stage.slots if not slot.reserve and slot.name not in listed]
    require(not missing, "units", f"leaves out {', '.join(missing)}; list the destroyed with `alive: false`")
    sides = {stage.slots[stage.index[name]].side for name in standing.values()}
    require(position.over or len(sides) == 2, "units", "a side has no unit left, so the battle must be over")
