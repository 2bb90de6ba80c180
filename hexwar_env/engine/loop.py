"""The one batch loop: it advances each battle to the next decision of a player outside the engine."""

from typing import Any

from hexwar_env.board.battlefield import chart, lay_battlefield, survey
from hexwar_env.board.sealed import free_sealed_units
from hexwar_env.board.units import recount_units
from hexwar_env.compiler.kernels import kernel
from hexwar_env.compiler.lanes import LANES, prefetch, span, wipe
from hexwar_env.compiler.records import Table
from hexwar_env.core.dice import AGENT_STREAM, DICE_STREAM, seed_stream
from hexwar_env.core.game import DRAW, LOG_SIZE, NO_DECISION, Game, GameOf, Hex, State, Unit
from hexwar_env.core.setups import NOBODY
from hexwar_env.engine import hooks
from hexwar_env.engine.episodes import OUTSIDE, Lineup, Seats, draw_episode, pay
from hexwar_env.engine.observe import observe, observe_options
from hexwar_env.engine.tactics import CompiledTactic, choose

# An order is a flat action, or one of these.
LOOK = -1  # change nothing
PLAY_ON = -2  # advance without an action
START = -3  # begin a battle as its seats say
NEW_EPISODE = -4  # draw the seats, then begin; not for families, whose draws Python sets up in between
RESTORE = -5  # take up a position that Python wrote
RESEED = -6  # give the battle new dice, from its seats' seed
ADVISE = -7  # put the choice of `Seats.adviser` in `Seats.advice`
DRAW_SEATS = -8  # the first half of NEW_EPISODE

LOG_PAUSE = LOG_SIZE // 2  # no single `proceed` or `apply` logs this many entries
MOST_EFFORT = 1 << 17  # options that scripts weigh (about 10 ms) before Python may act on Ctrl-C or a limit
FETCHED_UNITS, FETCHED_OF_A_RECORD, FETCHED_OF_A_MAP = 32, 448, 4096  # the last two in bytes


@kernel
def seed_battle(state: State, seats: Seats) -> None:
    seed_stream(state.dice, seats.seed, DICE_STREAM)
    for side in range(2):
        seed_stream(state.agent_streams[side], seats.seed, AGENT_STREAM + side)
    state.luck.matched, state.luck.seed, state.luck.round_number = seats.horizon > 0, seats.seed, 0
    state.luck.attacks = state.luck.misfortune[0] = state.luck.misfortune[1] = 0


@kernel
def is_outside(state: State, seats: Seats) -> bool:
    """Whether the loop stops for this decision."""
    at_horizon = 0 < seats.horizon <= state.round_number and state.side == seats.learner
    return at_horizon or seats.players[state.side] <= OUTSIDE


@kernel
def begin(game: Game, seats: Seats) -> None:
    setup, state = game.setup, game.state
    state.round_number, state.phase, state.decisions = 1, 0, 0
    state.over, state.winner, state.head, state.side, state.actor = False, DRAW, NO_DECISION, 0, NOBODY
    for side in range(2):
        state.score[side] = seats.rewards[side] = seats.potentials[side] = 0
    for index in range(setup.unit_count):
        unit, start = game.units[index], setup.starts[index]
        unit.number = index
        unit.alive, unit.reserve, unit.side = not start.reserve, start.reserve, index >= setup.first_unit[1]
        unit.design, unit.points, unit.health, unit.full_health = (
            start.design,
            start.points,
            start.health,
            start.health,
        )
    lay_battlefield(game)
    hooks.muster(game)


@kernel
def play(game: Game, seats: Seats, scripts: Table[CompiledTactic], option: int) -> bool:
    """Apply `option`, unless it is NOBODY, and play on. False at a pause, for a full log or for effort."""
    state, work = game.state, game.work
    while not state.over:
        if option != NOBODY:
            head, state.head = state.head, NO_DECISION
            hooks.apply(game, head, option)
            option = NOBODY
        elif work.logged > LOG_PAUSE:
            return False
        elif state.head == NO_DECISION:
            hooks.proceed(game)
        elif work.effort > MOST_EFFORT and not is_outside(state, seats):
            return False
        else:
            work.options[0], work.option_count, state.about, work.goal.chosen = 0, 1, 0, False
            hooks.list_options(game)
            work.options[span(work.option_count)] = 0
            if work.option_count == 1:
                option = 0
            elif is_outside(state, seats):
                break
            else:
                option = choose(game, scripts[seats.players[state.side]])
                work.effort += work.option_count
                state.decisions += 1
    return work.logged <= LOG_PAUSE


@kernel
def write_mask(game: Game, mask: Table[int]) -> None:
    """A finished battle allows action 0, since samplers cannot take an empty mask."""
    wipe(mask)
    if game.state.over:
        mask[0] = 1
    else:
        start = game.setup.head_start[game.state.head]
        for option in range(game.work.option_count):
            mask[start + game.work.options[option]] = 1


@kernel
def advise(game: Game, seats: Seats, script: CompiledTactic, scores: Table[float]) -> None:
    work, start = game.work, game.setup.head_start[game.state.head]
    for option in range(work.option_count):
        work.scores[option] = 0
    seats.advice = start + choose(game, script)
    wipe(scores)
    for option in range(work.option_count if len(scores) else 0):
        scores[start + work.options[option]] = work.scores[option]


@kernel
def fetch_ahead(seats: Seats, state: State, units: Table[Unit], hexes: Table[Hex]) -> None:
    """A batch's observations push its battles out of the processor's caches at every step."""
    prefetch(seats, FETCHED_OF_A_RECORD)
    prefetch(state, FETCHED_OF_A_RECORD)
    prefetch(state.holders, 1)
    prefetch(state.marks, 4 * (len(units) + LANES))
    for index in range(min(len(units), FETCHED_UNITS)):
        prefetch(units[index], FETCHED_OF_A_RECORD)
    prefetch(hexes, FETCHED_OF_A_MAP)


def run(
    battles: Any,  # (m,) which battles
    orders: Any,  # (m,)
    battle_rows: Any,  # (m, 1) the observation; a table with no rows is not wanted
    unit_rows: Any,  # (m, rows)
    ability_rows: Any,
    option_rows: Any,
    scores: Any,  # (m, actions) for ADVISE
    all_seats: Table[Seats],  # (n,)
    states: Table[State],  # (n,)
    units: Any,  # (n, units)
    hexes: Any,  # (n, hexes)
    routes: Any,  # (n, entries)
    masks: Any,  # (n, actions)
    drawn_setups: Any,  # by `Seats.slot`
    setups: Any,  # by `Seats.scenario`
    scripts: Table[CompiledTactic],
    lineups: Table[Lineup],  # (1,)
    works: Any,  # (1,)
    recording: bool,
    first: int,
    past: int,
) -> int:
    """Carry out the orders from `first` up to `past`. Returns `past`, or where it paused."""
    lineup, work = lineups[0], works[0]
    work.recording, work.logged = recording, 0
    for row in range(first, past):
        battle, order = battles[row], orders[row]
        seats, state, option = all_seats[battle], states[battle], NOBODY
        work.battle = battle
        if order in (NEW_EPISODE, DRAW_SEATS):
            draw_episode(seats, lineup)
            if order == DRAW_SEATS:
                continue
            order = START
        if order in (START, RESTORE, RESEED):
            seed_battle(state, seats)
        setup = drawn_setups[seats.slot] if seats.drawn else setups[seats.scenario]
        game = GameOf(state, units[battle], hexes[battle], routes[battle], setup, work)
        if order == START:
            begin(game, seats)
        elif order == RESTORE:
            survey(game)
        if order in (START, RESTORE):
            seats.illegal = False
            chart(game)
            hooks.restore(game)
            recount_units(game)
            if order == START and free_sealed_units(game):
                hooks.restore(game)
        elif order >= 0 and not state.over:
            seats.illegal = masks[battle, order] == 0
            option = 0 if seats.illegal else order - game.setup.head_start[state.head]
            state.decisions += 1

        if not play(game, seats, scripts, option):
            wipe(masks[battle])  # should Python never come back, no action is taken for legal
            return row
        if row + 1 < past:
            following = battles[row + 1]
            fetch_ahead(all_seats[following], states[following], units[following], hexes[following])
            prefetch(masks[following], FETCHED_OF_A_RECORD)
            prefetch(routes[following], 1)
        write_mask(game, masks[battle])
        if state.over:
            state.side, state.actor = seats.learner, NOBODY
        if order == ADVISE and not state.over:
            advise(game, seats, scripts[seats.adviser], scores[row])
        elif order not in (LOOK, RESEED, ADVISE):
            for side in range(2):
                if state.over or side == state.side:
                    pay(game, seats, lineup, side)
        if battle_rows.shape[1]:
            observe(game, battle_rows[row, 0], unit_rows[row], ability_rows[row])
        if option_rows.shape[1]:
            observe_options(game, option_rows[row])
    return past
