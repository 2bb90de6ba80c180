"""Checks and takes up the keys of a position that every ruleset has. The rules trust whatever passes.

A position is written over a battle that has just begun.
"""

from typing import Annotated, Any

from hexwar_env.board.memories import first_passable_hex, is_ghost
from hexwar_env.board.victory import is_destroyed
from hexwar_env.board.zones import expected_hex
from hexwar_env.compiler.kernels import kernel
from hexwar_env.compiler.records import Record, Table
from hexwar_env.compiler.strings import give_up
from hexwar_env.core.game import COMING, DRAW, NO_DECISION, Game, Unit
from hexwar_env.core.limits import MAX_UNITS
from hexwar_env.core.setups import NOBODY, OFF_MAP
from hexwar_env.engine.position import FORMAT, MOST_COUNTED
from hexwar_env.engine.position_added import read_added
from hexwar_env.engine.position_fog import read_memory, read_sighting, read_view
from hexwar_env.engine.position_missions import read_absence, read_deploying, read_reason, read_streaks
from hexwar_env.engine.position_words import ADDED_TO_STATE, ADDED_TO_UNIT, HEADS, PHASES, SYMBOLS, TYPES
from hexwar_env.engine.position_writing import hex_at
from hexwar_env.text.document import (
    ABSENT,
    LIST,
    OBJECT,
    STRING,
    add_node,
    first_child,
    next_child,
    put_path,
    text_of,
)
from hexwar_env.text.glossary import UNKNOWN, find_word, same_bytes, word
from hexwar_env.text.parsing import LARGEST, skip_space
from hexwar_env.text.reading import (
    UNITS,
    Reading,
    count_of,
    fill_in,
    flag,
    given,
    given_as,
    has,
    index_of,
    named,
    number,
    pair,
    refuse,
    require,
    require_keys,
    require_keys_or,
    require_kind,
)
from hexwar_env.text.writer import MINUS, put_bytes, put_text


class Listed(Record):
    """Where in its document a position has its parts."""

    root: int
    decision: int
    side: int  # that the decision gives, or its unit's; NOBODY if neither is given
    count: int
    order: Annotated[Table[int], MAX_UNITS]  # the units, as written
    nodes: Annotated[Table[int], MAX_UNITS]  # by unit; ABSENT for one that is not listed
    memories: Annotated[Table[int], MAX_UNITS]  # the same for what its enemy remembers of it


@kernel
def symbol_end(row: Any, at: int) -> int:
    """A symbol is one character, of up to four bytes."""
    at += 1
    while at < len(row) and row[at] >> 6 == 2:
        at += 1
    return at


@kernel
def require_shape(game: Game, reading: Reading, rows: int, holds: bool) -> None:
    if not holds:
        fault = "must have {number} rows of {number} symbols, as its scenario does"
        refuse(reading, rows, "", fault, game.setup.rows, game.setup.columns)


@kernel
def read_row(game: Game, reading: Reading, rows: int, node: int, row: int) -> None:
    require_kind(reading, node, STRING)
    document, symbols = reading.document, text_of(reading.document, node)
    at = skip_space(symbols, 0)
    for column in range(game.setup.columns):
        require_shape(game, reading, rows, at < len(symbols))
        symbol, here = symbols[at : symbol_end(symbols, at)], hex_at(game, column, row)
        terrain = OFF_MAP if symbol[0] == MINUS else find_word(reading.glossary, SYMBOLS, symbol)
        if terrain == UNKNOWN:
            put_path(document, rows)
            put_text(document.fault, "has symbols that are no terrain of its scenario, such as ")
            put_bytes(document.fault, symbol[:4])
            give_up()
        same_outline = (terrain == OFF_MAP) == (game.setup.places[here].terrain == OFF_MAP)
        require(reading, same_outline, rows, "", "must have `-` just where its scenario does")
        game.hexes[here].terrain, at = terrain, skip_space(symbols, at + len(symbol))
    require_shape(game, reading, rows, at == len(symbols))


@kernel
def read_map(game: Game, reading: Reading, rows: int) -> None:
    for here in range(game.setup.hex_count):
        game.hexes[here].terrain = game.setup.places[here].terrain
    if rows != ABSENT:
        require_shape(game, reading, rows, count_of(reading, rows) == game.setup.rows)
        node = first_child(reading.document, rows)
        for row in range(game.setup.rows):
            read_row(game, reading, rows, node, row)
            node = next_child(reading.document, node)


@kernel
def note_entry(reading: Reading, nodes: Table[int], units: int, node: int, unit_keys: str) -> int:
    """Returns the unit that an entry of a list is about."""
    require_keys_or(reading, node, unit_keys, ADDED_TO_UNIT)
    document, name = reading.document, given_as(reading, node, "name", STRING)
    require(reading, name != ABSENT, node, "name", "is required")
    index = index_of(reading, text_of(document, name), UNITS, units, "unit")
    require(reading, nodes[index] == ABSENT, node, "", "is listed twice")
    nodes[index] = node
    return index


@kernel
def list_unit(game: Game, reading: Reading, listed: Listed, units: int, node: int, unit_keys: str) -> None:
    document, index = reading.document, note_entry(reading, listed.nodes, units, node, unit_keys)
    listed.order[listed.count] = index
    listed.count += 1
    read_added(game, reading, node, ADDED_TO_UNIT, game.units[index])
    side = game.units[index].side
    if number(reading, node, "side", side, -LARGEST, LARGEST) != side:
        refuse(reading, node, "side", "is {number} in the scenario; change it there", side, 0)
    kind, actual = given_as(reading, node, "type", STRING), word(reading.glossary, TYPES, index)
    if kind != ABSENT and not same_bytes(text_of(document, kind), actual):
        put_path(document, kind)
        put_text(document.fault, "is '")
        put_bytes(document.fault, actual)
        put_text(document.fault, "' in the scenario; change it there")
        give_up()


@kernel
def list_units(game: Game, reading: Reading, listed: Listed, keys: str, unit_keys: str) -> None:
    """The first step: it also reads the map. The ruleset then says which listed units are `alive`."""
    document, root = reading.document, listed.root
    require_keys_or(reading, root, keys, ADDED_TO_STATE)
    read_added(game, reading, root, ADDED_TO_STATE, game.state)
    known = "is not one that this HexWar reads; upgrade it if the position is from a later one"
    require(reading, number(reading, root, "format", FORMAT, 0, LARGEST) == FORMAT, root, "format", known)
    read_map(game, reading, given_as(reading, root, "map", LIST))
    units, listed.count = given_as(reading, root, "units", LIST), 0
    as_at_the_start = add_node(document, ABSENT, OBJECT)
    for index in range(game.setup.unit_count):
        listed.nodes[index], listed.memories[index], game.units[index].alive = ABSENT, ABSENT, False
        if units == ABSENT and not game.units[index].reserve:
            listed.nodes[index], listed.order[listed.count] = as_at_the_start, index
            listed.count += 1
    node = first_child(document, units)
    while node != ABSENT:
        list_unit(game, reading, listed, units, node, unit_keys)
        node = next_child(document, node)
    read_view(game, reading, root)
    memories = given_as(reading, root, "known", LIST)
    node = first_child(document, memories)
    while node != ABSENT:
        note_entry(reading, listed.memories, memories, node, unit_keys)
        node = next_child(document, node)


@kernel
def is_passable(game: Game, here: int) -> bool:
    return game.setup.terrains[game.hexes[here].terrain].cost > 0


@kernel
def read_hex(game: Game, reading: Reading, listed: Listed, unit: Unit) -> int:
    """NOBODY for a unit out of play that the position and the scenario put nowhere."""
    setup, node = game.setup, listed.nodes[unit.number]
    at, here = given(reading, node, "at"), int(setup.starts[unit.number].hex)
    if is_ghost(game, unit) and at != ABSENT:
        return NOBODY  # `read_memory` places it
    if node == ABSENT or (at == ABSENT and here == NOBODY):
        if unit.alive:
            fault = "is required, as the scenario leaves it to the dice"
            refuse(reading, listed.root, "units.{unit}.at", fault, unit.number, 0)
        return NOBODY
    if at == ABSENT:
        row = int(setup.places[here].r)
        column = setup.places[here].q + (row >> 1)
    else:
        column, row = pair(reading, at, -LARGEST, LARGEST)
    if not (
        0 <= column < setup.columns and 0 <= row < setup.rows and is_passable(game, hex_at(game, column, row))
    ):
        refuse_hex(reading, listed, unit, "[{number}, {number}] is off the map or impassable", column, row)
    return hex_at(game, column, row)


@kernel
def refuse_hex(reading: Reading, listed: Listed, unit: Unit, fault: str, first: int, second: int) -> None:
    document = reading.document
    put_path(document, listed.root)
    fill_in(reading, document.where, ".units.{unit}.at", listed.root, unit.number, 0)
    fill_in(reading, document.fault, fault, listed.root, first, second)
    give_up()


@kernel
def place_units(game: Game, reading: Reading, listed: Listed) -> None:
    """An unseen enemy in a view was last seen where another unit may stand now."""
    setup, anywhere = game.setup, first_passable_hex(game)
    for index in range(setup.unit_count):
        game.units[index].hex = expected_hex(game, index) if game.units[index].away == COMING else anywhere
    for rank in range(listed.count):
        unit = game.units[listed.order[rank]]
        here = read_hex(game, reading, listed, unit)
        unit.hex = unit.hex if here == NOBODY else here
        if unit.reserve or not unit.alive or is_ghost(game, unit):
            continue
        for earlier in range(rank):
            other = game.units[listed.order[earlier]]
            if other.alive and not other.reserve and other.hex == here and not is_ghost(game, other):
                refuse_hex(reading, listed, unit, "{unit} is there already", other.number, 0)
    for index in range(setup.unit_count):
        unit = game.units[index]
        unit.q, unit.r = setup.places[unit.hex].q, setup.places[unit.hex].r


@kernel
def read_result(game: Game, reading: Reading, root: int) -> None:
    setup, state = game.setup, game.state
    state.over, wiped_out = flag(reading, root, "over", False), False
    for side in range(2):
        survivors = lost = 0
        for index in range(setup.first_unit[side], setup.first_unit[side + 1]):
            unit = game.units[index]
            if not unit.reserve:
                survivors += unit.alive or unit.away == COMING
                lost += unit.points * is_destroyed(unit)
        wiped_out |= survivors == 0
        if survivors == 0 and not state.over:
            fault = "a side has no unit in play (such as {unit}), so the battle must be over"
            refuse(reading, root, "units", fault, setup.first_unit[side], 0)
        state.score[1 - side] = lost
    if has(reading, root, "score"):
        state.score[0], state.score[1] = pair(reading, given(reading, root, "score"), 0, MOST_COUNTED)
    state.winner = number(reading, root, "winner", DRAW, 0, 1)
    require(
        reading, state.over or state.winner == DRAW, root, "winner", "must be null until the battle is over"
    )
    read_reason(game, reading, root, wiped_out)
    read_streaks(game, reading, root)


@kernel
def read_memories(game: Game, reading: Reading, listed: Listed) -> None:
    """In a view, an unseen enemy's entry is its memory too. The engine takes one that waits for finished."""
    for index in range(game.setup.unit_count):
        if is_ghost(game, game.units[index]):
            listed.memories[index] = listed.nodes[index]
        read_memory(game, reading, listed.memories[index], game.units[index])
    if flag(reading, listed.root, "waiting", False):
        require(reading, listed.decision == ABSENT, listed.decision, "", "must be null while `waiting`")
        game.state.over = True


@kernel
def read_battle(game: Game, reading: Reading, listed: Listed, decision_keys: str) -> None:
    """The second step. A phase that is left out becomes NOBODY, and a kind of decision NO_DECISION.

    While `state.deploying`, the decision is read whole, and the ruleset has nothing to add to it.
    """
    state, root = game.state, listed.root
    state.round_number = number(reading, root, "round", 1, 1, game.setup.rounds)
    state.phase = named(reading, root, "phase", PHASES, "phase")
    listed.decision = decision = given(reading, root, "decision")
    require_keys(reading, decision, decision_keys)
    head = named(reading, decision, "kind", HEADS, "kind")
    state.head = NO_DECISION if head == UNKNOWN else head
    state.actor = named(reading, decision, "unit", UNITS, "unit")
    read_deploying(game, reading, root)
    for index in range(game.setup.unit_count):
        read_absence(game, reading, listed.nodes[index], game.units[index])
        read_sighting(game, reading, listed.nodes[index], game.units[index])
    place_units(game, reading, listed)
    read_result(game, reading, root)
    if game.setup.fog:
        read_memories(game, reading, listed)
    require(reading, decision == ABSENT or not state.over, decision, "", "must be null when `over` is true")
    listed.side = number(reading, decision, "side", NOBODY, 0, 1)
    if state.actor != NOBODY:
        actor = game.units[state.actor]
        require(reading, actor.alive, decision, "unit", "is not in play")
        require(
            reading, listed.side == NOBODY or listed.side == actor.side, decision, "side", "is not the unit's"
        )
        listed.side = actor.side
    state.side = max(state.known_to - 1, 0) if listed.side == NOBODY else listed.side


@kernel
def turn_of(game: Game, by_unit: bool) -> int:
    """One number for the round and the phase, and if so wanted, for who decides too."""
    state = game.state
    moment = int(state.round_number) << 8 | int(state.phase)
    return moment << 16 | (int(state.actor) + 1) << 1 | int(state.side) if by_unit else moment


@kernel
def names_a_turn(game: Game) -> bool:
    """Of a position just read: whether it says who decides, and does not leave that to the rules."""
    return game.state.head != NO_DECISION or game.state.actor != NOBODY
