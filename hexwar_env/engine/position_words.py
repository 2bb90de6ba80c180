"""The lists of a scenario's glossary: the players' words for what a position names."""

import json
from collections.abc import Sequence

from hexwar_env.board.hexes import FACES
from hexwar_env.compiler.kernels import kernel
from hexwar_env.core import setups
from hexwar_env.engine.ruleset import Ruleset
from hexwar_env.engine.stage import Stage
from hexwar_env.text.reading import UNITS

TYPES, KINDS, PHASES, HEADS, SYMBOLS, FACINGS, SCENARIO = range(UNITS + 1, 8)
ABSENCES, REASONS, OBJECTIVES, METAS = range(SCENARIO + 1, SCENARIO + 5)
ADDED_TO_STATE, ADDED_TO_UNIT, PARTS = range(METAS + 1, METAS + 6, 2)  # each is two lists


def position_words(stage: Stage, ruleset: Ruleset) -> list[Sequence[str | bytes]]:
    units, scenario = stage.units, stage.scenario
    lists: list[Sequence[str | bytes]] = [stage.names.units, [unit.type for unit in units]]
    lists += [scenario.units[unit.type].kind for unit in units], stage.names.phases, ruleset.heads
    lists += stage.symbols, FACES, [scenario.name]
    metas = {each.name: json.dumps(each.meta) for each in scenario.roster if each.meta is not None}
    lists += ("coming", "left"), setups.REASONS, [objective.name or "" for objective in scenario.objectives]
    lists.append([metas.get(unit.name, "") for unit in units])
    for fields in ruleset.added_to_state, ruleset.added_to_unit:
        lists += [field.name for field in fields], [field.slot for field in fields]
    return lists + [parts for unit in units for parts in (unit.abilities, unit.locations)]


@kernel
def abilities_of(unit: int) -> int:
    return PARTS + 2 * unit


@kernel
def locations_of(unit: int) -> int:
    return PARTS + 2 * unit + 1
