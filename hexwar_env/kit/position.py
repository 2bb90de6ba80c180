"""A new game's positions: the keys that every ruleset has, and the fields that it adds to its records."""

from typing import Any

from hexwar_env.board.victory import is_destroyed
from hexwar_env.compiler.kernels import kernel
from hexwar_env.core.game import NO_DECISION
from hexwar_env.core.setups import NOBODY
from hexwar_env.engine.position import DecisionPosition, Position, UnitPosition, keys_of
from hexwar_env.engine.position_reading import Listed, list_units, read_battle
from hexwar_env.engine.position_writing import begin_position, begin_unit
from hexwar_env.kit.records import Game
from hexwar_env.text.parsing import LARGEST
from hexwar_env.text.reading import Reading, flag, number, require
from hexwar_env.text.writer import END_LIST, END_OBJECT, Writer, begin_list, end

KEYS, UNIT_KEYS, DECISION_KEYS = map(keys_of, (Position, UnitPosition, DecisionPosition))


@kernel
def write_position(game: Game, glossary: Any, out: Writer) -> None:
    if begin_position(game, glossary, out):
        end(out, END_OBJECT)
    begin_list(out, "units")
    for index in range(game.setup.unit_count):
        begin_unit(game, glossary, out, game.units[index])
        end(out, END_OBJECT)
    end(out, END_LIST)
    end(out, END_OBJECT)


@kernel
def read_decision(game: Game, reading: Reading, listed: Listed) -> None:
    """With no decision, the rules go on to the next. One with no kind is of the first that fits."""
    state, heads, by_unit = game.state, game.setup.heads, game.state.actor != NOBODY
    if state.head == NO_DECISION and listed.side == NOBODY:
        return
    for head in range(game.setup.head_count):
        if state.head == NO_DECISION and heads[head].by_unit == by_unit:
            state.head = head
    if state.head == NO_DECISION or heads[state.head].by_unit != by_unit:
        require(reading, by_unit, listed.root, "decision.unit", "is required")
        require(reading, False, listed.root, "decision.unit", "must be null, as the whole side decides")


@kernel
def read_position(game: Game, reading: Reading, listed: Listed) -> None:
    list_units(game, reading, listed, KEYS, UNIT_KEYS)
    for rank in range(listed.count):
        unit, node = game.units[listed.order[rank]], listed.nodes[listed.order[rank]]
        unit.alive = flag(reading, node, "alive", number(reading, node, "health", 1, 0, LARGEST) > 0)
    read_battle(game, reading, listed, DECISION_KEYS)
    game.state.phase = max(game.state.phase, 0)
    for index in range(game.setup.unit_count):
        unit = game.units[index]
        least, most = int(not is_destroyed(unit)), unit.full_health * (not is_destroyed(unit))
        unit.health = number(reading, listed.nodes[index], "health", most, least, most)
    if not game.state.deploying:
        read_decision(game, reading, listed)
