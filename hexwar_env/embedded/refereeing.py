"""The one batch loop, run for a single battle, with the host's dice if it gives any."""

from hexwar_env.board.atlas import forget_routes
from hexwar_env.compiler.kernels import kernel
from hexwar_env.compiler.memory import address_of, copy_bytes, rows_at, table_at
from hexwar_env.compiler.strings import give_up
from hexwar_env.core.game import MAX_SUPPLIED
from hexwar_env.embedded.contents import PURPOSE_NAMES
from hexwar_env.embedded.interface import DICE_NEEDED, INVALID
from hexwar_env.embedded.telling import write_events
from hexwar_env.embedded.workspace import (
    INTS,
    Session,
    block_of,
    contents_of,
    game_of,
    glossary_of,
    library_glossary,
    require_room,
    stocked_of,
    text_at,
    works_of,
)
from hexwar_env.engine import loop
from hexwar_env.engine.episodes import Lineup
from hexwar_env.engine.players import searches
from hexwar_env.engine.reports import LegalOption
from hexwar_env.engine.search.simulations import DONE
from hexwar_env.text.document import ABSENT, LIST, NULL, first_child, next_child
from hexwar_env.text.glossary import count_words, word, word_field
from hexwar_env.text.parsing import parse
from hexwar_env.text.reading import UNITS, Reading, count_of, fill_in, require, require_kind, within
from hexwar_env.text.writer import (
    BEGIN_OBJECT,
    BYTES,
    END_LIST,
    END_OBJECT,
    begin,
    begin_list,
    begin_object,
    end,
    number_field,
    put_bytes,
    put_text,
)

LINEUP, LEGAL_OPTION, RESUME = Lineup.dtype, LegalOption.dtype, loop.RESUME
run_loop = kernel(loop.run)


@kernel
def run(session: Session, order: int, advised: bool, telling: bool) -> None:
    """If `advised`, the workspace's adviser is asked. If `telling`, the events are written."""
    space, kinds, stocked, game = session.space, session.kinds, stocked_of(session.space), game_of(session)
    searching = advised and (searches(space.adviser) or stocked.searching)
    work, first, copy_count = game.work, 0, stocked.copy_count if searching else 0
    require_room(space, space.copies, copy_count * stocked.block_size)
    space.orders[0], setups = order, table_at(stocked.setup, kinds.setup, 1)
    adviser = table_at(address_of(space.adviser), space.adviser, int(advised))
    while True:
        status = run_loop(
            space.battles[:],
            space.orders[:],
            first,
            1,
            rows_at(0, work.battle_row, 0, 0),
            rows_at(0, work.unit_row, 0, 0),
            rows_at(0, work.ability_row, 0, 0),
            rows_at(0, work.rows.one_row, 0, 0),
            table_at(0, LEGAL_OPTION, 0),
            table_at(0, work.rows.one_row, 0),
            table_at(address_of(space.advice), space.advice, int(advised)),
            adviser,
            rows_at(space.block, BYTES, 1, stocked.block_size),
            table_at(address_of(stocked.layout), stocked.layout, 1),
            setups,
            setups,
            adviser,
            table_at(contents_of(space).lineup, LINEUP, 1),
            kinds.state,
            kinds.unit,
            works_of(session),
            table_at(address_of(space.progress), space.progress, 1),
            rows_at(space.copies.address, BYTES, copy_count, stocked.block_size),
            telling,
        )
        write_events(game, space)
        if status == DONE:
            return
        first, work.effort = RESUME, 0


@kernel
def back_up(session: Session) -> None:
    """So that a refusal can put the battle back as it was."""
    space, size = session.space, stocked_of(session.space).layout.hexes
    require_room(space, space.backup, size)
    copy_bytes(table_at(space.backup.address, BYTES, size), block_of(space), size)
    space.backed_up = True


@kernel
def put_back(session: Session) -> None:
    space, size = session.space, stocked_of(session.space).layout.hexes
    copy_bytes(block_of(space), table_at(space.backup.address, BYTES, size), size)
    forget_routes(game_of(session))


@kernel
def take_dice(session: Session) -> None:
    """None, or null, leaves the rolling to the engine."""
    space, work = session.space, works_of(session)[0]
    if session.request.dice == 0:
        return
    document, reading = space.document, Reading(space.document, glossary_of(space))
    dice = parse(document, text_at(space, session.request.dice, "dice"), "dice")
    if document.nodes[dice].kind == NULL:
        return
    require_kind(reading, dice, LIST)
    require(
        reading, count_of(reading, dice) <= MAX_SUPPLIED, dice, "", "has more totals than any action takes"
    )
    total, work.supplied_count = first_child(document, dice), 0
    while total != ABSENT:
        work.supplied[work.supplied_count] = within(reading, total, 1, 2**31 - 1)
        total, work.supplied_count = next_child(document, total), work.supplied_count + 1
    work.supplying, work.supplied_used, work.wanted.dice = True, 0, 0


@kernel
def refuse_dice(session: Session) -> None:
    """They were too many, too few, or one cannot be rolled. The reply goes on with the next roll."""
    space, work = session.space, works_of(session)[0]
    document, wanted, reading = space.document, work.wanted, Reading(space.document, glossary_of(space))
    put_text(document.where, "dice")
    document.code = INVALID
    if wanted.dice == 0:
        fault = "the action takes {number} rolls, but {number} were given"
        fill_in(reading, document.fault, fault, ABSENT, work.supplied_used, work.supplied_count)
        give_up()
    if work.supplied_used < work.supplied_count:
        total = work.supplied[work.supplied_used]
        fill_in(
            reading, document.fault, "dice[{number}] is {number}, but ", ABSENT, work.supplied_used, total
        )
    else:
        document.code = DICE_NEEDED
    glossary, purpose = library_glossary(space), 0
    while (
        table_at(contents_of(space).purposes, INTS, count_words(glossary, PURPOSE_NAMES))[purpose]
        != wanted.purpose
    ):
        purpose += 1
    fill_in(
        reading,
        document.fault,
        "the next roll is {number}d{number}, for the ",
        ABSENT,
        wanted.dice,
        wanted.sides,
    )
    put_bytes(document.fault, word(glossary, PURPOSE_NAMES, purpose))
    begin_object(space.out, "roll")
    word_field(space.out, "purpose", glossary, PURPOSE_NAMES, purpose)
    word_field(space.out, "unit", reading.glossary, UNITS, wanted.unit)
    number_field(space.out, "dice", wanted.dice)
    number_field(space.out, "sides", wanted.sides)
    end(space.out, END_OBJECT)
    give_up()


@kernel
def play_and_tell(session: Session, order: int) -> None:
    out, work = session.space.out, works_of(session)[0]
    take_dice(session)
    begin(out, BEGIN_OBJECT)
    begin_list(out, "events")
    run(session, order, False, True)
    end(out, END_LIST)
    if work.supplying and (work.wanted.dice or work.supplied_used < work.supplied_count):
        refuse_dice(session)
    end(out, END_OBJECT)
