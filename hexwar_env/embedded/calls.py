"""What each call of `interface.py` does."""

from hexwar_env.compiler.kernels import kernel
from hexwar_env.compiler.lanes import wipe
from hexwar_env.compiler.memory import address_of, copy_bytes, table_at
from hexwar_env.embedded import interface
from hexwar_env.embedded.contents import BOT_NAMES, SCENARIO_NAMES, SCENARIO_TEXTS, SUMMARY
from hexwar_env.embedded.handles import BATTLE, IN_USE, LIBRARY, NO_SLOT, hold, shut_out_others, take_any
from hexwar_env.embedded.interface import BUSY, FULL, ILLEGAL, INVALID, STALE
from hexwar_env.embedded.opening import lay_out_image
from hexwar_env.embedded.refereeing import back_up, play_and_tell, put_back, run
from hexwar_env.embedded.saving import position_in, read_streams, seed_in, write_save
from hexwar_env.embedded.telling import find_option, write_action
from hexwar_env.embedded.workspace import (
    STOCKED,
    Session,
    block_of,
    contents_of,
    find_in_library,
    game_of,
    glossary_of,
    library_glossary,
    reject,
    require_room,
    stocked_of,
    text_at,
)
from hexwar_env.engine import hooks
from hexwar_env.engine.blocks import OUTSIDE, header_in
from hexwar_env.engine.loop import LOOK, RESTORE, START, VIEW
from hexwar_env.engine.players import Player, searches
from hexwar_env.engine.position_reading import names_a_turn, turn_of
from hexwar_env.engine.position_writing import write_standing
from hexwar_env.engine.search.race import FEWEST, MOST_MILLISECONDS, MOST_SIMULATIONS
from hexwar_env.text.document import ABSENT, OBJECT, STRING, text_of
from hexwar_env.text.glossary import word
from hexwar_env.text.parsing import parse
from hexwar_env.text.reading import Reading, given, require, require_kind
from hexwar_env.text.writer import (
    BEGIN_LIST,
    BEGIN_OBJECT,
    BYTES,
    END_LIST,
    END_OBJECT,
    begin,
    end,
    write_json,
    write_null,
)

STOCKED_SIZE, PLAYER_SIZE = STOCKED.itemsize, Player.dtype.itemsize
SIMULATIONS_FAULT = (
    f"must be a whole number from {FEWEST} to {MOST_SIMULATIONS:,}, or 0 for the bot's own budget"
)
MILLISECONDS_FAULT = f"must be a whole number from 1 to {MOST_MILLISECONDS:,}, or 0 for the bot's own budget"


@kernel
def held(session: Session, handle: int, kind: int, field: str) -> int:
    slot = hold(session.registry, handle, kind)
    if slot == NO_SLOT:
        reject(
            session.space, STALE, field, "is not open: it has been freed, or never was a handle of this kind"
        )
    if slot == IN_USE:
        reject(session.space, BUSY, field, "is in another thread's call; give each thread its own battles")
    return slot


@kernel
def new_slot(session: Session, kind: int) -> int:
    slot = take_any(session.registry)
    if slot == NO_SLOT:
        reject(session.space, FULL, "", "there are 16,384 battles at once, which is the limit; free some")
    session.registry.slots[slot].kind, session.space.is_new = kind, True
    return slot


@kernel
def look_at_battle(session: Session) -> None:
    space, slot = session.space, session.registry.slots[session.space.battle]
    space.contents = session.registry.slots[slot.library].memory.address
    space.stocked, space.block = (
        contents_of(space).scenarios + slot.scenario * STOCKED_SIZE,
        slot.memory.address,
    )


@kernel
def open_library(session: Session, engine: int) -> None:
    request, space = session.request, session.space
    space.library = new_slot(session, LIBRARY)
    memory = session.registry.slots[space.library].memory
    lay_out_image(space, request.contents, request.length, engine, memory)
    space.contents = memory.address
    write_json(space.out, word(library_glossary(space), SUMMARY, 0))


@kernel
def make_battle(session: Session, scenario: int, seed: int) -> None:
    """It is yet to begin."""
    space = session.space
    if seed < 0:
        reject(space, INVALID, "seed", "must be a whole number from 0 to 2**63 - 1")
    space.battle = new_slot(session, BATTLE)
    slot = session.registry.slots[space.battle]
    slot.library, slot.scenario = space.library, scenario
    look_at_battle(session)
    require_room(space, slot.memory, stocked_of(space).block_size)
    space.block = slot.memory.address
    wipe(block_of(space)[: stocked_of(space).layout.routes])
    header = header_in(block_of(space))
    header.origin.seed = seed
    header.seats.players[0] = header.seats.players[1] = OUTSIDE


@kernel
def take_up_position(session: Session, position: int, seed: int) -> None:
    """It must then be given the order RESTORE."""
    space, reading = session.space, Reading(session.space.document, library_glossary(session.space))
    require_kind(reading, position, OBJECT)
    name = given(reading, position, "scenario")
    is_name = name != ABSENT and space.document.nodes[name].kind == STRING
    require(reading, is_name, position, "scenario", "must be the name of a scenario that was exported")
    text = text_of(space.document, name)
    make_battle(session, find_in_library(space, text, SCENARIO_NAMES, "position.scenario", "scenario"), seed)
    run(session, START, False, False)
    space.listed.root = position
    hooks.read_position(game_of(session), Reading(space.document, glossary_of(space)), space.listed)


@kernel
def restore_in_place(session: Session) -> bool:
    """Of a position just taken up. False if it left no choice, so that the battle has played on."""
    game = game_of(session)
    was_over, by_unit = game.state.over, names_a_turn(game)
    asked = turn_of(game, by_unit)
    run(session, RESTORE, False, False)
    return was_over or (not game.state.over and turn_of(game, by_unit) == asked)


@kernel
def load(session: Session) -> None:
    space, reading = session.space, Reading(session.space.document, library_glossary(session.space))
    saved = parse(space.document, text_at(space, session.request.saved, "saved"), "saved")
    take_up_position(session, position_in(reading, saved), seed_in(reading, saved))
    if not restore_in_place(session):
        reject(space, INVALID, "saved.position", "leaves no choice; take it up as a position, which plays on")
    read_streams(reading, saved, game_of(session).state)


@kernel
def choose_adviser(session: Session) -> None:
    """A number of simulations replaces the bot's whole budget. A time alone only cuts it short."""
    request, space, adviser = session.request, session.space, session.space.adviser
    bot = find_in_library(space, text_at(space, request.bot, "bot"), BOT_NAMES, "bot", "bot")
    source = table_at(contents_of(space).bots + bot * PLAYER_SIZE, BYTES, PLAYER_SIZE)
    copy_bytes(table_at(address_of(adviser), BYTES, PLAYER_SIZE), source, PLAYER_SIZE)
    if request.simulations and not FEWEST <= request.simulations <= MOST_SIMULATIONS:
        reject(space, INVALID, "simulations", SIMULATIONS_FAULT)
    if not 0 <= request.milliseconds <= MOST_MILLISECONDS:
        reject(space, INVALID, "milliseconds", MILLISECONDS_FAULT)
    if searches(adviser) and request.simulations:
        adviser.simulations, adviser.nanoseconds = request.simulations, 0
    if searches(adviser) and request.milliseconds:
        adviser.nanoseconds = request.milliseconds * 10**6


@kernel
def decide(session: Session) -> None:
    space, game = session.space, game_of(session)
    run(session, LOOK, True, False)
    write_action(game, space, space.out, space.advice.action - game.setup.head_start[game.state.head])


@kernel
def decide_position(session: Session) -> None:
    if game_of(session).state.over:
        reject(session.space, INVALID, "position.over", "is true, so there is nothing to decide")
    if restore_in_place(session):
        decide(session)
    else:
        write_null(session.space.out)


@kernel
def call_library(session: Session) -> None:
    request, space, function = session.request, session.space, session.request.function
    space.library = held(session, request.library, LIBRARY, "library")
    space.contents = session.registry.slots[space.library].memory.address
    if function == interface.CLOSE:
        if not shut_out_others(session.registry.slots[space.library]):
            reject(space, BUSY, "library", "still has battles, or is in another thread's call")
    elif function in (interface.SCENARIO, interface.NEW_BATTLE):
        name = text_at(space, request.scenario, "scenario")
        scenario = find_in_library(space, name, SCENARIO_NAMES, "scenario", "scenario")
        if function == interface.SCENARIO:
            write_json(space.out, word(library_glossary(space), SCENARIO_TEXTS, scenario))
        else:
            make_battle(session, scenario, request.seed)
            play_and_tell(session, START)
    elif function == interface.LOAD:
        load(session)
    else:
        position = parse(space.document, text_at(space, request.position, "position"), "position")
        take_up_position(session, position, request.seed)
        if function == interface.FROM_POSITION:
            play_and_tell(session, RESTORE)
        else:
            choose_adviser(session)
            decide_position(session)


@kernel
def list_actions(session: Session) -> None:
    game, out = game_of(session), session.space.out
    begin(out, BEGIN_LIST)
    if not game.state.over:
        run(session, LOOK, False, False)
        for place in range(game.work.option_count):
            write_action(game, session.space, out, game.work.options[place])
    end(out, END_LIST)


@kernel
def apply(session: Session) -> None:
    space, game = session.space, game_of(session)
    action = parse(space.document, text_at(space, session.request.action, "action"), "action")
    run(session, LOOK, False, False)
    play_and_tell(session, game.setup.head_start[game.state.head] + find_option(game, space, action))


@kernel
def write_view(session: Session, side: int) -> None:
    """The battle becomes that view while it is written."""
    space, game = session.space, game_of(session)
    if side < 0 or side > 1:
        reject(space, INVALID, "side", "must be 0 or 1")
    if game.state.known_to == 2 - side:
        reject(space, INVALID, "side", "is not the side whose view this battle is")
    back_up(session)
    header_in(block_of(space)).seats.viewer = side
    run(session, VIEW, False, False)
    hooks.write_position(game, glossary_of(space), space.out)
    put_back(session)


@kernel
def call_battle(session: Session) -> None:
    space, function = session.space, session.request.function
    space.battle = held(session, session.request.battle, BATTLE, "battle")
    look_at_battle(session)
    game = game_of(session)
    if function in (interface.DECIDE, interface.APPLY):
        if game.state.over:
            reject(space, ILLEGAL, "battle", "is over, so no action is legal")
        back_up(session)
    if function == interface.LEGAL_ACTIONS:
        list_actions(session)
    elif function == interface.DECIDE:
        choose_adviser(session)
        decide(session)
    elif function == interface.APPLY:
        apply(session)
    elif function == interface.STATUS:
        begin(space.out, BEGIN_OBJECT)
        if write_standing(game, glossary_of(space), space.out):
            end(space.out, END_OBJECT)
        end(space.out, END_OBJECT)
    elif function == interface.POSITION:
        hooks.write_position(game, glossary_of(space), space.out)
    elif function == interface.VIEW:
        write_view(session, session.request.side)
    elif function == interface.SAVE:
        write_save(session)
