"""Checks and takes up a position of Galactic Warfare."""

from hexwar_env.board.memories import memory_of
from hexwar_env.board.victory import is_destroyed
from hexwar_env.compiler.kernels import kernel
from hexwar_env.compiler.strings import letters
from hexwar_env.core.game import NO_DECISION
from hexwar_env.core.limits import MAX_ABILITIES
from hexwar_env.core.setups import NOBODY
from hexwar_env.engine.position import keys_of
from hexwar_env.engine.position_reading import Listed, list_units, read_battle
from hexwar_env.engine.position_words import abilities_of
from hexwar_env.galactic.activation import moves_after_shooting
from hexwar_env.galactic.engagement import is_beside
from hexwar_env.galactic.melee import may_declare, may_fight
from hexwar_env.galactic.position import GalacticDecision, GalacticPosition, GalacticUnit
from hexwar_env.galactic.state import (
    ACTIVATE,
    ACTIVATION,
    FIGHT,
    HAND_TO_HAND,
    MOVE,
    TARGET,
    Game,
    Unit,
    design_of,
)
from hexwar_env.text.document import ABSENT, STRING, member, text_of
from hexwar_env.text.glossary import same_bytes, word
from hexwar_env.text.parsing import LARGEST
from hexwar_env.text.reading import (
    UNITS,
    Reading,
    count_of,
    flag,
    given,
    given_as,
    has,
    named,
    number,
    refuse,
    require,
    require_names,
    within,
)

KEYS, UNIT_KEYS, DECISION_KEYS = map(keys_of, (GalacticPosition, GalacticUnit, GalacticDecision))


@kernel
def wounds_left(reading: Reading, node: int, default: int) -> int:
    return number(
        reading, node, "wounds", number(reading, node, "health", default, 0, LARGEST), -LARGEST, LARGEST
    )


@kernel
def shoots_first(reading: Reading, decision: int) -> bool:
    first = given_as(reading, decision, "first", STRING)
    if first == ABSENT or same_bytes(text_of(reading.document, first), letters("move")):
        return False
    shoots = same_bytes(text_of(reading.document, first), letters("shoot"))
    require(reading, shoots, first, "", "must be 'move' or 'shoot'")
    return True


@kernel
def read_activation(game: Game, reading: Reading, decision: int) -> None:
    state, design, names = (
        game.state,
        design_of(game, game.units[game.state.actor]),
        abilities_of(game.state.actor),
    )
    fired, has_fired = given(reading, decision, "fired"), False
    state.shoots_first, state.moved = shoots_first(reading, decision), flag(reading, decision, "moved", False)
    require_names(reading, fired, names, "weapon")
    for weapon in range(MAX_ABILITIES):
        state.fired[weapon] = 0
    for weapon in range(design.weapon_count):
        shots = member(reading.document, fired, word(reading.glossary, names, weapon))
        if shots != ABSENT:
            state.fired[weapon] = within(reading, shots, 0, design.weapons[weapon].shots)
            has_fired |= state.fired[weapon] > 0
    has_had_move = state.head == TARGET and not state.shoots_first
    require(
        reading, has_had_move or not state.moved, decision, "moved", "is true, but the move is yet to come"
    )
    if state.head == MOVE and has_fired:
        require(reading, moves_after_shooting(game), decision, "fired", "has shots that no move can follow")


@kernel
def read_decision(game: Game, reading: Reading, listed: Listed) -> None:
    state, decision, root = game.state, listed.decision, listed.root
    whole_side = state.actor == NOBODY
    state.side, state.declaring = state.turn, state.phase == HAND_TO_HAND
    state.next_model = game.setup.first_unit[state.turn] if whole_side else state.actor + 1
    if state.head == NO_DECISION:
        has_acted = (
            flag(reading, decision, "moved", False)
            or count_of(reading, given(reading, decision, "fired")) > 0
        )
        activated = TARGET if shoots_first(reading, decision) or has_acted else MOVE
        state.head = FIGHT if state.declaring else ACTIVATE if whole_side else activated
    if state.head == FIGHT:
        require(reading, state.declaring, root, "decision.kind", "is only asked in the melee phase")
    else:
        require(
            reading, state.phase == ACTIVATION, root, "decision.kind", "is only asked in the activation phase"
        )
    if state.head == FIGHT and whole_side:
        state.head = NO_DECISION  # the first model that can fight is asked
        return
    fault = "is null exactly at an activation"
    require(reading, whole_side == (state.head == ACTIVATE), root, "decision.unit", fault)
    if state.head in (MOVE, TARGET):
        read_activation(game, reading, decision)


@kernel
def read_model(game: Game, reading: Reading, node: int, unit: Unit) -> None:
    state, least = game.state, int(not is_destroyed(unit))
    most, unit.health = unit.full_health * least, game.setup.starts[unit.number].health * least
    if has(reading, node, "wounds") or has(reading, node, "health"):
        unit.health = number(
            reading, node, "wounds" if has(reading, node, "wounds") else "health", 0, least, most
        )
    in_turn = unit.alive and unit.side == state.turn
    may_wait = in_turn and state.phase == ACTIVATION and unit.number != state.actor
    unit.withdrew, unit.fight = flag(reading, node, "withdrew", False), NOBODY
    unit.waiting = flag(reading, node, "waiting", may_wait and not unit.withdrew)
    fault = "is only for a model in play that its side could activate later in this turn"
    require(reading, may_wait or not unit.waiting, node, "waiting", fault)
    fault = "is only for a model that has moved in this turn"
    require(reading, not unit.withdrew or (in_turn and not unit.waiting), node, "withdrew", fault)


@kernel
def read_contact(game: Game, reading: Reading, node: int, unit: Unit) -> None:
    """For a model that has left a fight, or declared one."""
    state, beside = game.state, False
    for index in range(game.setup.unit_count):
        foe = game.units[index]
        beside = beside or (foe.alive and foe.side != unit.side and is_beside(unit, foe))
    require(
        reading, not (unit.withdrew and beside), node, "withdrew", "but a move cannot end next to an enemy"
    )
    if not has(reading, node, "fight"):
        return
    declared = unit.side == state.turn and state.head == FIGHT and unit.number < state.actor
    fault = "is only for a model that can fight, and has had its declaration"
    require(reading, declared and may_fight(game, unit), node, "fight", fault)
    unit.fight = named(reading, node, "fight", UNITS, "unit")
    target = game.units[unit.fight]
    if not (target.alive and target.side != unit.side and may_declare(game, unit, target, False)):
        refuse(reading, node, "fight", "{unit} is no enemy that it could reach and harm", unit.fight, 0)
    if not may_declare(game, unit, target, beside):
        refuse(reading, node, "fight", "{unit} is next to an enemy, so it cannot charge", unit.number, 0)


@kernel
def read_position(game: Game, reading: Reading, listed: Listed) -> None:
    state, root = game.state, listed.root
    list_units(game, reading, listed, KEYS, UNIT_KEYS)
    for rank in range(listed.count):
        node = listed.nodes[listed.order[rank]]
        game.units[listed.order[rank]].alive = flag(
            reading, node, "alive", wounds_left(reading, node, 1) != 0
        )
    read_battle(game, reading, listed, DECISION_KEYS)
    state.first_side = number(reading, root, "first_side", 0, 0, 1)
    state.turn = number(
        reading, root, "turn", state.first_side if listed.side == NOBODY else listed.side, 0, 1
    )
    state.round_begun = not state.deploying
    in_turn = listed.side == NOBODY or listed.side == state.turn or state.deploying
    require(reading, in_turn, root, "decision.side", "must be the side whose `turn` it is")
    if state.phase == NOBODY:
        state.phase = HAND_TO_HAND if state.head == FIGHT else ACTIVATION
    if not state.over and not state.deploying:
        read_decision(game, reading, listed)
    for index in range(game.setup.unit_count):
        read_model(game, reading, listed.nodes[index], game.units[index])
        if listed.memories[index] != ABSENT:
            read_model(game, reading, listed.memories[index], memory_of(game, game.units[index]))
    if state.head == FIGHT:
        require(reading, may_fight(game, game.units[state.actor]), root, "decision.unit", "cannot fight")
    for rank in range(listed.count):
        node, unit = listed.nodes[listed.order[rank]], game.units[listed.order[rank]]
        if unit.withdrew or has(reading, node, "fight"):
            read_contact(game, reading, node, unit)
