"""Checks and takes up a position of the mech game."""

from hexwar_env.board.memories import memory_of
from hexwar_env.compiler.kernels import kernel
from hexwar_env.compiler.strings import give_up
from hexwar_env.core.game import NO_DECISION
from hexwar_env.core.setups import NOBODY
from hexwar_env.engine.position import keys_of
from hexwar_env.engine.position_reading import Listed, list_units, read_battle
from hexwar_env.engine.position_words import abilities_of
from hexwar_env.mech.position import MechDecision, MechPosition, MechShot, MechUnit
from hexwar_env.mech.position_units import ability_given, enemy_named, is_allocated, read_unit, survives
from hexwar_env.mech.round import place_in_order
from hexwar_env.mech.shooting import uses_left
from hexwar_env.mech.state import (
    ALLOCATE,
    ALLOCATION,
    FACE,
    FIRST_SHOOTING,
    MOVE,
    MOVEMENT,
    PHASES,
    SECOND_SHOOTING,
    SHORTEST,
    TARGET,
    WEAPON,
    Game,
    Unit,
    design_of,
)
from hexwar_env.text.document import ABSENT, LIST, STRING, first_child, next_child, put_path, text_of
from hexwar_env.text.reading import (
    Reading,
    count_of,
    fill_in,
    flag,
    given_as,
    has,
    index_of,
    named,
    number,
    require,
    require_keys,
)

KEYS, UNIT_KEYS, DECISION_KEYS, SHOT_KEYS = map(keys_of, (MechPosition, MechUnit, MechDecision, MechShot))
_ASKED = {
    ALLOCATION: ALLOCATE,
    MOVEMENT: MOVE,
    FIRST_SHOOTING: TARGET,
    SHORTEST: FACE,
    SECOND_SHOOTING: TARGET,
}
HEAD_OF_PHASE = tuple(_ASKED.get(phase, NO_DECISION) for phase in range(len(PHASES)))


@kernel
def phase_asking(head: int) -> int:
    """The first that does."""
    for phase in range(ALLOCATION, len(HEAD_OF_PHASE)):
        if HEAD_OF_PHASE[phase] == head != NO_DECISION:
            return phase
    return ALLOCATION


@kernel
def is_due(game: Game, unit: Unit) -> bool:
    """A place in the order. A missile gets one in the round after its launch."""
    launched_now = unit.reserve and unit.launched == game.state.round_number
    return unit.alive and not launched_now and not game.state.deploying


@kernel
def place_by_initiative(game: Game, listed: Listed, rank: int) -> int:
    """Of the unit that is listed at that rank. Equals come as listed."""
    unit, place = game.units[listed.order[rank]], 0
    for other_rank in range(listed.count):
        other = game.units[listed.order[other_rank]]
        if is_due(game, other) and (other.initiative < unit.initiative + (other_rank < rank)):
            place += 1
    return place


@kernel
def read_order(game: Game, reading: Reading, listed: Listed) -> None:
    state, count, written = game.state, game.setup.unit_count, False
    for index in range(count):
        game.units[index].order = state.order[index] = NOBODY
        written = written or has(reading, listed.nodes[index], "order")
    state.last_place = number(reading, listed.root, "last_place", 1, 1, count - 1)
    for rank in range(listed.count):
        node, unit = listed.nodes[listed.order[rank]], game.units[listed.order[rank]]
        if has(reading, node, "order"):
            unit.order = number(reading, node, "order", 0, 0, count - 1)
            free = unit.alive and state.order[unit.order] == NOBODY
            require(reading, free, node, "order", "is another unit's too, or this one is destroyed")
        elif is_due(game, unit):
            require(
                reading, not written, node, "order", "is missing; give it for every unit in play, or for none"
            )
            unit.order = place_by_initiative(game, listed, rank)
        if unit.order != NOBODY:
            state.order[unit.order], state.last_place = unit.number, max(state.last_place, unit.order)


@kernel
def read_shot(game: Game, reading: Reading, volley: int, shot: int) -> None:
    require_keys(reading, shot, SHOT_KEYS)
    state, actor = game.state, game.units[game.state.actor]
    name, target = given_as(reading, shot, "weapon", STRING), given_as(reading, shot, "target", STRING)
    require(reading, name != ABSENT and target != ABSENT, shot, "", "needs a `weapon` and a `target`")
    slot = index_of(reading, text_of(reading.document, name), abilities_of(actor.number), volley, "weapon")
    weapon = design_of(game, actor).abilities[slot]
    if weapon.kind != WEAPON or uses_left(game, actor, weapon, slot) <= 0:
        put_path(reading.document, volley)
        fill_in(reading, reading.document.fault, "{value} cannot be used that often", name, 0, 0)
        give_up()
    actor.uses[slot].declared += 1
    state.volley[state.shot_count].weapon = slot
    state.volley[state.shot_count].target = enemy_named(game, reading, target, actor.side, volley)
    state.shot_count += 1


@kernel
def read_decision(game: Game, reading: Reading, decision: int) -> None:
    state, head = game.state, HEAD_OF_PHASE[game.state.phase]
    require(reading, head != NO_DECISION, decision, "", "nobody decides anything in this phase")
    require(
        reading,
        state.head == head or state.head == NO_DECISION,
        decision,
        "kind",
        "is not asked in this phase",
    )
    require(reading, state.actor != NOBODY, decision, "unit", "is required; or leave out the whole decision")
    actor, volley = game.units[state.actor], given_as(reading, decision, "volley", LIST)
    require(reading, actor.order != NOBODY, decision, "unit", "has no place in this round's initiative order")
    state.head, state.turn = head, place_in_order(game, actor.order) + 1
    has_ability = has(reading, decision, "ability")
    require(reading, head == ALLOCATE or not has_ability, decision, "ability", "only an allocation has one")
    may_have_shots = head == TARGET or count_of(reading, volley) == 0
    require(reading, may_have_shots, decision, "volley", "only a targeting decision has one")
    if has_ability:
        state.ability = named(reading, decision, "ability", abilities_of(actor.number), "ability")
    elif head == ALLOCATE:
        for slot in range(design_of(game, actor).ability_count):
            state.ability = slot + 1 if is_allocated(game, actor, slot) else state.ability
        if state.ability == design_of(game, actor).ability_count:
            state.head = NO_DECISION
    shot = first_child(reading.document, volley)
    while shot != ABSENT:
        read_shot(game, reading, volley, shot)
        shot = next_child(reading.document, shot)


@kernel
def check_allocations(game: Game, reading: Reading, listed: Listed) -> None:
    """An ability that is yet to be asked about would be paid for twice."""
    state = game.state
    now = 0 if state.actor == NOBODY else game.units[state.actor].order
    for index in range(game.setup.unit_count):
        unit = game.units[index]
        if not unit.alive or (unit.order < now and not state.deploying):
            continue
        for slot in range(state.ability if index == state.actor else 0, design_of(game, unit).ability_count):
            if is_allocated(game, unit, slot):
                fault = "has charges before its turn; the worst `initiative` allocates first"
                require(reading, False, ability_given(reading, listed.nodes[index], unit, slot), "", fault)


@kernel
def read_position(game: Game, reading: Reading, listed: Listed) -> None:
    state = game.state
    list_units(game, reading, listed, KEYS, UNIT_KEYS)
    for rank in range(listed.count):
        node, unit = listed.nodes[listed.order[rank]], game.units[listed.order[rank]]
        unit.alive = flag(reading, node, "alive", survives(game, reading, node, unit))
    read_battle(game, reading, listed, DECISION_KEYS)
    if state.phase == NOBODY:
        state.phase = phase_asking(state.head)
    for index in range(game.setup.unit_count):
        read_unit(game, reading, listed.nodes[index], game.units[index])
        if listed.memories[index] != ABSENT:
            read_unit(game, reading, listed.memories[index], memory_of(game, game.units[index]))
    read_order(game, reading, listed)
    state.shot_count = state.turn = state.ability = 0
    if listed.decision != ABSENT and not state.deploying:
        read_decision(game, reading, listed.decision)
    if (state.phase <= ALLOCATION or state.deploying) and not state.over:
        check_allocations(game, reading, listed)
