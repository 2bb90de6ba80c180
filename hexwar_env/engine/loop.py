"""The one batch loop: it advances each battle to the next decision of a player outside the engine."""

from typing import Annotated, Any, NamedTuple

from hexwar_env.board.atlas import BLOCKERS
from hexwar_env.board.watch import survey
from hexwar_env.compiler.kernels import inlined_kernel, kernel
from hexwar_env.compiler.lanes import LANES, prefetch, wipe
from hexwar_env.compiler.memory import wipe_record
from hexwar_env.compiler.records import Long, Record, Table
from hexwar_env.core.game import Game
from hexwar_env.core.setups import NOBODY
from hexwar_env.engine.blocks import OUTSIDE, Header, Layout, game_in, header_in, mask_in, seed_battle
from hexwar_env.engine.episodes import Lineup, draw_episode, pay
from hexwar_env.engine.network import Activations, answer
from hexwar_env.engine.players import (
    TACTIC,
    Player,
    ask_tactic_afresh,
    ask_tactic_in_view,
    chance_to_slip,
    decider,
    pick_by_scores,
    searches,
    seed_from_position,
    slip,
)
from hexwar_env.engine.playing import begin, play_on, take_up_view
from hexwar_env.engine.reports import Outputs, advise, report, write_mask
from hexwar_env.engine.search.race import UNSTARTED, Race, search
from hexwar_env.engine.search.simulations import ASKING, DONE, MOST_EFFORT, PAUSED, Workshop
from hexwar_env.engine.views import as_known, make_view
from hexwar_env.engine.waiting import MOST_WAITING, Queue, empty, is_full, take_scores, wait

# An order is a flat action, or one of these.
LOOK = -1  # change nothing
PLAY_ON = -2  # advance without an action
START = -3  # begin a battle as its header says
NEW_EPISODE = -4  # draw an episode, then begin; not for families, whose draws Python sets up in between
RESTORE = -5  # take up a position that Python wrote
DRAW_EPISODE = -6  # the first half of NEW_EPISODE
VIEW = -7  # under fog, become the view of the side that `Seats.viewer` names
SURVEY = -8  # change nothing, and mark in `work.surveyed` the hexes that `work.watchers` see

RESUME = -1  # in place of the first row: go on from where the last call returned
FULL, QUEUED = -5, -6  # with DONE, PAUSED and ASKING: the legal options need more room; the decision waits
FETCHED_OF_ROUTES, FETCHED_OF_A_DESIGN = 192, 2048  # bytes
FETCHED_UNITS, FETCHED_OF_A_RECORD, FETCHED_OF_A_MAP = 128, 384, 4096  # the last two in bytes


class Task(Record):
    """A battle to go on with."""

    row: int
    option: int
    reported: bool  # so only its advice is left to do


class Progress(Record):
    """Scratch space: how far the loop has come. It lasts from a call to those that resume it."""

    next_row: int
    task_count: int
    listed: Long  # legal options, in the outputs
    tasks: Annotated[Table[Task], MOST_WAITING + 1]
    queue: Queue
    race: Race
    activations: Activations


class Call(NamedTuple):
    battles: Any  # (m,) which battles
    orders: Any  # (m,)
    outputs: Outputs
    blocks: Any  # (n, bytes)
    layout: Layout
    drawn_setups: Any  # by `Origin.draw_number`
    setups: Any  # by `Origin.scenario`
    players: Table[Player]
    adviser: Table[Player]  # (1,) if advice is wanted
    lineup: Lineup
    work: Any
    progress: Progress
    copies: Any  # (copies, bytes) for search
    state_kind: Any
    unit_kind: Any


@inlined_kernel
def game_of(call: Call, row: int) -> Game:
    block = call.blocks[call.battles[row]]
    origin = header_in(block).origin
    setup = call.drawn_setups[origin.draw_number] if origin.drawn else call.setups[origin.scenario]
    return game_in(block, call.layout, call.state_kind, call.unit_kind, setup, call.work)


@kernel
def put_off(progress: Progress, row: int, option: int, reported: bool) -> None:
    task = progress.tasks[progress.task_count]
    task.row, task.option, task.reported = row, option, reported
    progress.task_count += 1


@kernel
def fetch_ahead(call: Call, row: int) -> None:
    """A batch's observations push its battles out of the processor's caches at every step."""
    block, layout = call.blocks[call.battles[row]], call.layout
    game = game_in(block, layout, call.state_kind, call.unit_kind, call.setups[0], call.work)
    prefetch(block, layout.state + FETCHED_OF_A_RECORD)
    prefetch(game.state.holders, 1)
    if game.setup.fog:  # a view copies all of it
        prefetch(game.state, layout.units - layout.state - game.setup.spare_in_state)
    prefetch(game.state.marks, 4 * (len(game.units) + LANES))
    for index in range(min(len(game.units), FETCHED_UNITS)):
        prefetch(game.units[index], FETCHED_OF_A_RECORD)
    prefetch(game.hexes, FETCHED_OF_A_MAP)
    prefetch(game.routes, FETCHED_OF_ROUTES)
    prefetch(game.routes[BLOCKERS:], FETCHED_OF_ROUTES)


@kernel
def fetch_setup(game: Any) -> None:
    """Each draw has its own, on pages that are slow to find: so look for all of them at once."""
    setup, units = game.setup, game.units
    prefetch(setup, FETCHED_OF_A_RECORD)
    prefetch(setup.terrains, FETCHED_OF_A_RECORD)
    for index in range(min(len(units), FETCHED_UNITS)):
        prefetch(setup.designs[units[index].design], 1)
    prefetch(setup.designs[units[max(game.state.actor, 0)].design], FETCHED_OF_A_DESIGN)


@kernel
def seat_episode(header: Header, lineup: Lineup) -> None:
    origin, seats = header.origin, header.seats
    origin.seed = origin.draw = header.episode.next_seed
    seats.viewer, opponent, origin.scenario = draw_episode(header.episode, lineup)
    seats.players[seats.viewer], seats.players[1 - seats.viewer] = OUTSIDE, opponent


@kernel
def carry_out(game: Game, header: Header, mask: Table[int], order: int) -> int:
    """Returns the option to play, or NOBODY."""
    state, begins = game.state, order in (START, NEW_EPISODE, RESTORE)
    if begins and order != RESTORE:  # so that no field shows a trace of the block's last battle
        wipe_record(state)
        wipe(game.units)
    if begins or header.origin.reseeded:
        seed_battle(state, header.origin.seed, False)
        header.origin.reseeded = False
    if begins:
        header.seats.illegal = False
        for side in range(2):
            header.episode.rewards[side] = header.episode.potentials[side] = 0
        begin(game, order != RESTORE)
    elif order == VIEW:
        if game.setup.fog and (state.known_to or not state.over):
            take_up_view(game, header.seats.viewer)
            wipe_record(header.episode)
            header.seats.illegal = False
    elif order >= 0 and not state.over:
        header.seats.illegal = mask[order] == 0
        state.decisions += 1
        return 0 if header.seats.illegal else order - game.setup.head_start[state.head]
    return NOBODY


@kernel
def stop(call: Call, game: Game, row: int) -> None:
    """The battle is over, or its decision is for a player outside."""
    block, state = call.blocks[call.battles[row]], game.state
    header = header_in(block)
    if call.progress.next_row < len(call.battles):
        fetch_ahead(call, call.progress.next_row)
    write_mask(game, mask_in(block, call.layout))
    if state.over:
        state.side, state.actor = state.known_to - 1 if state.known_to else header.seats.viewer, NOBODY
    known = as_known(game)
    for side in range(2):
        if call.orders[row] != LOOK and (state.over or side == state.side):
            pay(known, header.episode, call.lineup, side, header.seats.viewer)
    call.progress.listed = report(known, call.outputs, row, call.progress.listed)


@kernel
def decide(call: Call, game: Game, row: int, player: Player) -> int:
    """The player's option, before any slip; or why there is none yet."""
    block, race = call.blocks[call.battles[row]], call.progress.race
    if searches(player):
        return search(
            Workshop(game, block, call.layout, player, call.copies, call.progress.activations), race
        )
    known = as_known(game)
    if player.scorer != TACTIC:
        wait(call.progress.queue, known, player, row, True, player.has_values)
        return QUEUED
    if player.slips == 0:
        return ask_tactic_in_view(game, player.address)
    seed_from_position(race.stream, known, header_in(block).origin.seed)
    return ask_tactic_afresh(known, player.address, race.stream)


@kernel
def player_for(call: Call, game: Game, row: int) -> tuple[int, bool]:
    """Its number, and whether the adviser stands in for it."""
    number = header_in(call.blocks[call.battles[row]]).seats.players[game.state.side]
    return max(number, 0), number <= OUTSIDE


@kernel
def settle(call: Call, game: Game, row: int, player: Player, chosen: int, advising: bool) -> int:
    """The option after any slip: as advice, or else to be played."""
    race, option, slips = call.progress.race, chosen, chance_to_slip(game, player)
    if slips > 0:
        seed = header_in(call.blocks[call.battles[row]]).origin.seed
        seed_from_position(race.stream, as_known(game), seed ^ 1)
        option = slip(game, slips, chosen, race.stream, race.ranked)
    if advising:
        advise(game, call.outputs, row, option)
        advice = call.outputs.advice[row]
        advice.slipped = option != chosen
        advice.simulations = race.lot.played if searches(decider(game, player)) else 0
    else:
        game.state.decisions += 1
    return option


@kernel
def take_answers(call: Call) -> None:
    queue = call.progress.queue
    for number in range(queue.count):
        waiting = queue.decisions[number]
        game = game_of(call, waiting.ticket)
        seat, advising = player_for(call, game, waiting.ticket)
        player = call.adviser[0] if advising else call.players[seat]
        if game.setup.fog:
            make_view(game, game.state.side)
        take_scores(queue, waiting, as_known(game))
        option = settle(
            call, game, waiting.ticket, player, pick_by_scores(game, decider(game, player)), advising
        )
        if advising:
            call.outputs.advice[waiting.ticket].value = waiting.value
        else:
            put_off(call.progress, waiting.ticket, option, False)
    empty(queue)


@kernel
def advance(call: Call, game: Game, row: int, option: int, reported: bool) -> int:
    """Play one battle until it stops or waits, which is DONE, or until the whole call must return."""
    state, mask = game.state, mask_in(call.blocks[call.battles[row]], call.layout)
    while True:
        status = PAUSED
        if not play_on(game, option):
            break
        seat, outside = player_for(call, game, row)
        if (outside or state.over) and not reported:
            stop(call, game, row)
            reported = True
        if state.over or (outside and len(call.adviser) == 0):
            return DONE
        if game.work.effort > MOST_EFFORT:
            break
        player = call.adviser[0] if outside else call.players[seat]
        status = decide(call, game, row, decider(game, player))
        if status < 0:
            break
        option = settle(call, game, row, player, status, outside)
        if outside:
            return DONE
    if not reported:
        wipe(mask)  # should Python never come back, no action is taken for legal
    if status == QUEUED:
        return DONE
    put_off(call.progress, row, NOBODY, reported)
    return status


def run(
    battles: Any,
    orders: Any,
    first: int,
    past: int,
    battle_rows: Any,
    unit_rows: Any,
    ability_rows: Any,
    option_rows: Any,
    legal_options: Any,
    legal_rows: Any,
    advice: Any,
    adviser: Any,
    blocks: Any,
    layouts: Any,
    drawn_setups: Any,
    setups: Any,
    players: Any,
    lineups: Any,
    state_kind: Any,
    unit_kind: Any,
    works: Any,
    progresses: Any,
    copies: Any,
    recording: bool,
) -> int:
    """Carry out the orders from `first` up to `past`. See `Call` and `Outputs`. Returns DONE, or why not."""
    work, progress, layout, lineup = works[0], progresses[0], layouts[0], lineups[0]
    outputs = Outputs(battle_rows, unit_rows, ability_rows, option_rows, legal_options, legal_rows, advice)
    call = Call(
        battles, orders, outputs, blocks, layout, drawn_setups, setups, players, adviser, lineup,
        work, progress, copies, state_kind, unit_kind,
    )  # fmt: skip
    work.recording, work.logged = recording, 0
    if first != RESUME:
        progress.next_row, progress.task_count, progress.race.stage = first, 0, UNSTARTED
        empty(progress.queue)
    while True:
        order, idle = PLAY_ON, progress.task_count == 0 and progress.next_row == past
        if is_full(progress.queue) or idle:
            if progress.queue.count == 0:
                return DONE
            if not answer(progress.queue, progress.activations):
                return ASKING
            take_answers(call)
            continue
        if 0 < len(legal_options) < progress.listed + layout.action_count + LANES:
            return FULL
        if progress.task_count:
            progress.task_count -= 1
            task = progress.tasks[progress.task_count]
            row, option, reported = task.row, task.option, task.reported
        else:
            row, option, reported, order = progress.next_row, NOBODY, False, orders[progress.next_row]
            progress.next_row += 1
        block, work.battle = blocks[battles[row]], battles[row]
        if order in (NEW_EPISODE, DRAW_EPISODE):
            seat_episode(header_in(block), lineup)
            if order == DRAW_EPISODE:
                continue
        game = game_of(call, row)
        if order == SURVEY:
            survey(game, work.watchers[0], work.watchers[1])
            continue
        if header_in(block).origin.drawn:
            fetch_setup(game)
        if option == NOBODY:
            option = carry_out(game, header_in(block), mask_in(block, layout), order)
        status = advance(call, game, row, option, reported)
        if status != DONE:
            return status
