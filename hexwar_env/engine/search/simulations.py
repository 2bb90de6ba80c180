"""Simulations: an option, then both sides' play for a round or two, then a verdict on the position.

Several are under way at once, each in a copy of the battle, so that a network can answer them together.
"""

from typing import Annotated, Any, NamedTuple

from hexwar_env.board.atlas import forget_pursuits, route_entries
from hexwar_env.compiler.clock import nanoseconds
from hexwar_env.compiler.kernels import inlined_kernel, kernel
from hexwar_env.compiler.memory import copy_bytes, table_at
from hexwar_env.compiler.records import Double, Long, Record, Table
from hexwar_env.core.game import Game
from hexwar_env.core.setups import NOBODY
from hexwar_env.engine.blocks import Layout, game_in, seed_battle
from hexwar_env.engine.network import Activations, answer
from hexwar_env.engine.players import PLAYER, TACTIC, Player, ask_tactic_in_view, decider
from hexwar_env.engine.playing import play_on
from hexwar_env.engine.search.gains import MOST_ENTRANTS
from hexwar_env.engine.search.memo import ASKED, NO_KEY, UNKNOWN, Memo, key_after, key_of, recall, remember
from hexwar_env.engine.search.verdicts import NO_VALUE, verdict_on
from hexwar_env.engine.tactics import best_option
from hexwar_env.engine.views import as_known, become_view, draw_enemies
from hexwar_env.engine.waiting import MOST_WAITING, Queue, empty, is_full, take_scores, wait

# Why a call returns, or a search stops short. None can be an option.
DONE, PAUSED, ASKING = -2, -3, -4
MOST_EFFORT = 1 << 17  # options weighed (about 10 ms) before Python may act on Ctrl-C or a limit
MOST_TRIALS = 64  # in one lot
MOST_NEW_POSITIONS = 2  # after a roll, that one simulation adds to the memo. Further ones seldom recur
IDLE, READY, WAITING, FOLLOWING = range(
    4
)  # one that is following waits for the answer that another asked for


class Simulation(Record):
    status: int
    number: int  # in its lot
    option: int  # to play next; NOBODY to look its position up again
    key: Long
    new_positions: int


class Result(Record):
    finished: bool
    verdict: Double
    luck: Double


class Simulations(Record):
    """A lot is some trials of each of some options. Simulation n is of option n % `option_count`."""

    side: int
    horizon: int  # a simulation ends at the side's first decision of this round
    seed: Long
    deadline: Long  # 0 if there is none
    fought: bool  # anyone has attacked, in any simulation so far
    played: int  # to the end, in this search
    copies_made: int  # whose maps need not be copied again
    option_count: int
    first_trial: int
    count: int
    begun: int
    options: Annotated[Table[int], MOST_ENTRANTS]
    under_way: Annotated[Table[Simulation], MOST_WAITING]
    results: Annotated[Table[Result], MOST_TRIALS * MOST_ENTRANTS]
    memo: Memo
    queue: Queue


class Workshop(NamedTuple):
    """What a search works with."""

    game: Game
    block: Any
    layout: Layout
    player: Player
    copies: Any  # (copies, bytes of a block). The last is for `key_of`
    activations: Activations


@inlined_kernel
def copy_of(shop: Workshop, copy: int) -> Game:
    game = shop.game
    return game_in(shop.copies[copy], shop.layout, game.state, game.units, game.setup, game.work)


@kernel
def copy_battle(shop: Workshop, lot: Simulations, copy: int) -> None:
    layout, setup = shop.layout, shop.game.setup
    if copy < lot.copies_made:
        copy_bytes(shop.copies[copy], shop.block, layout.hexes)
        for side in range(2):
            forget_pursuits(copy_of(shop, copy), side)
    else:
        size = layout.routes + 2 * route_entries(setup.objective_count, setup.hex_count)
        copy_bytes(shop.copies[copy], shop.block, size)
        lot.copies_made = copy + 1


@kernel
def begin_lot(lot: Simulations, first_trial: int, trials: int) -> None:
    """Of the first `option_count` of its `options`."""
    lot.first_trial, lot.count, lot.begun = first_trial, trials * lot.option_count, 0
    for number in range(lot.count):
        lot.results[number].finished = False


@kernel
def begin_simulation(shop: Workshop, lot: Simulations, copy: int) -> None:
    simulation, trial = lot.under_way[copy], lot.first_trial + lot.begun // lot.option_count
    copy_battle(shop, lot, copy)
    game, seed, key = copy_of(shop, copy), key_after(lot.seed, trial), key_after(lot.memo.searches, NOBODY)
    if game.setup.fog:  # from here on it holds only what the side knows, and the trial's guesses
        become_view(game, lot.side)
        if draw_enemies(game, seed):
            key = key_after(key, NOBODY - trial)  # which no option is
    seed_battle(game.state, seed, True)
    simulation.number, simulation.option = lot.begun, lot.options[lot.begun % lot.option_count]
    simulation.key, simulation.new_positions = key, 0
    lot.begun += 1


@kernel
def finish(lot: Simulations, simulation: Simulation, game: Game, verdict: float) -> None:
    result, luck = lot.results[simulation.number], game.state.luck
    result.finished, result.verdict = True, verdict
    result.luck = luck.misfortune[1 - lot.side] - luck.misfortune[lot.side]
    lot.fought |= luck.attacks > 0
    lot.played += 1
    simulation.status = IDLE


@kernel
def simulate(shop: Workshop, lot: Simulations, copy: int) -> None:
    """Play one on, to its end or until it must wait."""
    game, simulation, player, memo = copy_of(shop, copy), lot.under_way[copy], shop.player, lot.memo
    state, option = game.state, simulation.option
    while True:
        dice = state.dice.a
        play_on(game, option)
        game.work.effort += 1
        if state.over or (state.round_number >= lot.horizon and state.side == lot.side):
            break
        if option != NOBODY and simulation.key != NO_KEY:
            if state.dice.a == dice:
                simulation.key = key_after(simulation.key, option)
            elif simulation.new_positions < MOST_NEW_POSITIONS:
                simulation.key = key_of(
                    memo, game, shop.copies[copy], shop.layout, shop.copies[len(shop.copies) - 1]
                )
                simulation.new_positions += recall(memo, simulation.key) == UNKNOWN
            else:
                simulation.key = NO_KEY
        option = recall(memo, simulation.key)
        if option == ASKED:
            simulation.status, simulation.option = FOLLOWING, NOBODY
            return
        if option != UNKNOWN:
            continue
        mover = decider(game, player if state.side == lot.side else table_at(player.enemy, PLAYER, 1)[0])
        if mover.scorer != TACTIC:
            remember(memo, simulation.key, ASKED)
            wait(lot.queue, as_known(game), mover, copy, True, False)
            simulation.status = WAITING
            return
        stream = state.agent_streams[state.side]
        drawn = stream.counter
        option = ask_tactic_in_view(game, mover.address)
        if stream.counter == drawn:
            remember(memo, simulation.key, option)
    if state.over:
        state.side, state.actor = lot.side, NOBODY
    if player.has_values and not state.over:
        wait(lot.queue, as_known(game), player, copy, False, True)
        simulation.status = WAITING
    else:
        finish(lot, simulation, game, verdict_on(game, player.stored_column, NO_VALUE))


@kernel
def take_answers(shop: Workshop, lot: Simulations) -> None:
    queue = lot.queue
    for number in range(queue.count):
        waiting = queue.decisions[number]
        game, simulation = copy_of(shop, waiting.ticket), lot.under_way[waiting.ticket]
        if waiting.wants_value:
            finish(lot, simulation, game, verdict_on(game, shop.player.stored_column, waiting.value))
        else:
            take_scores(queue, waiting, game)
            simulation.status, simulation.option = READY, best_option(game)
            remember(lot.memo, simulation.key, simulation.option)
    empty(queue)
    for copy in range(lot.copies_made):
        if lot.under_way[copy].status == FOLLOWING:
            lot.under_way[copy].status = READY


@kernel
def is_late(lot: Simulations) -> bool:
    return lot.deadline != 0 and nanoseconds() >= lot.deadline


@kernel
def give_up(lot: Simulations) -> None:
    empty(lot.queue)
    for copy in range(MOST_WAITING):
        lot.under_way[copy].status = IDLE


@kernel
def play_lot(shop: Workshop, lot: Simulations) -> int:
    """DONE when all have finished or the time is up. After PAUSED or ASKING, call it again."""
    copy, queue = len(shop.copies) - 1 if lot.queue.count else 0, lot.queue
    while not is_late(lot):
        if copy == len(shop.copies) - 1 or is_full(queue):
            if not answer(queue, shop.activations):
                return ASKING
            if queue.count == 0:
                return DONE
            take_answers(shop, lot)
            copy = 0
        elif shop.game.work.effort > MOST_EFFORT:
            return PAUSED
        elif lot.under_way[copy].status == READY:
            simulate(shop, lot, copy)
        elif lot.under_way[copy].status == IDLE and lot.begun < lot.count:
            begin_simulation(shop, lot, copy)
            lot.under_way[copy].status = READY
        else:
            copy += 1
    give_up(lot)
    return DONE
