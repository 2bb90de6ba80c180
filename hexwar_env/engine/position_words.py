"""The lists of a scenario's glossary: the players' words for what a position names."""

from collections.abc import Sequence

from hexwar_env.board.hexes import FACES
from hexwar_env.compiler.kernels import kernel
from hexwar_env.engine.stage import Stage
from hexwar_env.text.reading import UNITS

TYPES, KINDS, PHASES, HEADS, SYMBOLS, FACINGS, SCENARIO, PARTS = range(UNITS + 1, 9)


def position_words(stage: Stage, heads: Sequence[str]) -> list[Sequence[str]]:
    units, scenario = stage.units, stage.scenario
    lists: list[Sequence[str]] = [stage.names.units, [unit.type for unit in units]]
    lists += [scenario.units[unit.type].kind for unit in units], stage.names.phases, heads
    lists += stage.symbols, FACES, [scenario.name]
    return lists + [parts for unit in units for parts in (unit.abilities, unit.locations)]


@kernel
def abilities_of(unit: int) -> int:
    return PARTS + 2 * unit


@kernel
def locations_of(unit: int) -> int:
    return PARTS + 2 * unit + 1
