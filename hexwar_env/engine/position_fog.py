"""Checks and takes up what a position says each side sees and remembers (B16)."""

from hexwar_env.board.memories import mark_never_seen, memory_of
from hexwar_env.board.units import put
from hexwar_env.board.victory import is_destroyed
from hexwar_env.compiler.kernels import kernel
from hexwar_env.core.game import Game, Unit
from hexwar_env.core.setups import NOBODY, OFF_MAP
from hexwar_env.engine.position_added import read_added
from hexwar_env.engine.position_words import ADDED_TO_UNIT
from hexwar_env.engine.position_writing import hex_at
from hexwar_env.text.document import ABSENT
from hexwar_env.text.parsing import LARGEST
from hexwar_env.text.reading import Reading, flag, given, has, number, pair, refuse, require

NEEDS_FOG = "is only for a scenario with `fog`"


@kernel
def read_view(game: Game, reading: Reading, root: int) -> None:
    for key in ("view", "waiting", "known"):
        require(reading, game.setup.fog or not has(reading, root, key), root, key, NEEDS_FOG)
    game.state.known_to = 1 + number(reading, root, "view", NOBODY, 0, 1)
    if game.state.known_to:
        require(reading, not has(reading, root, "known"), root, "known", "is not for a `view`; use `units`")
        fault = "must be null once the battle is over, as it then hides nothing"
        require(reading, not flag(reading, root, "over", False), root, "view", fault)
    else:
        require(reading, not flag(reading, root, "waiting", False), root, "waiting", "is only for a `view`")


@kernel
def read_sighting(game: Game, reading: Reading, node: int, unit: Unit) -> None:
    """It is known whether the unit is in play."""
    known_to = game.state.known_to
    for key in ("seen", "attacked", "found", "last_seen", "guess"):
        require(reading, game.setup.fog or not has(reading, node, key), node, key, NEEDS_FOG)
    if not game.setup.fog:
        return
    unit.attacked, unit.found = flag(reading, node, "attacked", False), flag(reading, node, "found", False)
    is_own, is_wreck = known_to == 1 + unit.side, not unit.reserve and is_destroyed(unit)
    unit.unseen = not flag(reading, node, "seen", is_own or is_wreck or (known_to > 0 and node != ABSENT))
    require(reading, not (is_own and unit.unseen), node, "seen", "must be true of the view's own units")
    for key in ("last_seen", "guess"):
        fault = "is only for an unseen enemy in a `view`, or for an entry of `known`"
        require(reading, (known_to > 0 and unit.unseen) or not has(reading, node, key), node, key, fault)
    if known_to and unit.unseen:
        require(
            reading,
            not (unit.attacked or unit.found),
            node,
            "seen",
            "must be true if `attacked` or `found` is",
        )


@kernel
def read_place(game: Game, reading: Reading, at: int, in_flight: bool) -> int:
    """A unit `in_flight` may be over any hex of the map."""
    setup, (column, row) = game.setup, pair(reading, at, -LARGEST, LARGEST)
    in_bounds = 0 <= column < setup.columns and 0 <= row < setup.rows
    terrain = int(game.hexes[hex_at(game, column, row)].terrain) if in_bounds else OFF_MAP
    if terrain == OFF_MAP or (setup.terrains[terrain].cost == 0 and not in_flight):
        refuse(reading, at, "", "[{number}, {number}] is off the map or impassable", column, row)
    return hex_at(game, column, row)


@kernel
def read_memory(game: Game, reading: Reading, node: int, unit: Unit) -> None:
    """The shared keys. The ruleset reads the rest from the same node, unless that is ABSENT."""
    known, unit.seen_at = memory_of(game, unit), unit.hex
    known.away = unit.away
    mark_never_seen(game, known)
    if node == ABSENT:
        return
    require(reading, unit.unseen, node, "", "is seen, so its enemy knows it as it is; leave it out here")
    require(reading, has(reading, node, "at"), node, "at", "is required")
    read_added(game, reading, node, ADDED_TO_UNIT, known)
    known.alive, known.seen_round = (
        unit.alive,
        number(reading, node, "last_seen", 0, 1, game.state.round_number),
    )
    at = read_place(game, reading, given(reading, node, "at"), True)
    if known.seen_round:
        known.seen_at = at
    guess = given(reading, node, "guess") if has(reading, node, "guess") else given(reading, node, "at")
    put(game, known, read_place(game, reading, guess, False))
    if game.state.known_to:
        put(game, unit, known.hex)
