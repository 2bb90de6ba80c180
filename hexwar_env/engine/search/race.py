"""Sequential halving: options race the player's own choice on matched dice, and the worse half drops out."""

import math
from typing import Annotated

from hexwar_env.compiler.clock import nanoseconds
from hexwar_env.compiler.kernels import kernel
from hexwar_env.compiler.lanes import wipe
from hexwar_env.compiler.records import Long, Record, Table
from hexwar_env.core.dice import next_word
from hexwar_env.core.game import MAX_OPTIONS, Stream
from hexwar_env.core.setups import NOBODY
from hexwar_env.engine.blocks import header_in
from hexwar_env.engine.network import answer
from hexwar_env.engine.players import TACTIC, ask_tactic_afresh, rank_options, seed_from_position
from hexwar_env.engine.playing import play_on
from hexwar_env.engine.search.gains import MOST_ENTRANTS, TINY, Entrants, add_trial, estimate
from hexwar_env.engine.search.simulations import (
    ASKING,
    DONE,
    MOST_TRIALS,
    Simulations,
    Workshop,
    begin_lot,
    copy_battle,
    give_up,
    is_late,
    play_lot,
)
from hexwar_env.engine.tactics import best_option, sample_option
from hexwar_env.engine.views import as_known
from hexwar_env.engine.waiting import empty, take_scores, wait

FEWEST, MOST_SIMULATIONS, MOST_MILLISECONDS = 8, 100_000, 60_000
DOUBT = 0.5  # standard errors by which an option must beat the player's own choice
HOPE = 1.5  # standard errors behind it at which an option drops out early
EVIDENCE = 4  # trials before one can
MOST_GROWTH, LEAST_GROWTH = 8.0, 1.5  # from one race against the clock to the next
UNSTARTED, SCORING, RACING = range(3)


class Race(Record):
    stage: int
    budget: int  # simulations
    began: Long
    entered: int
    heat: int
    trials: int  # of each option still racing, so far
    last_trial: int  # of this heat
    stream: Stream
    ranked: Annotated[Table[int], MAX_OPTIONS]
    options: Annotated[Table[int], MOST_ENTRANTS]  # of the first of `ranked`
    option_count: int
    entrants: Entrants  # the player's own choice first
    lot: Simulations


@kernel
def heats_for(budget: int) -> int:
    """Twice as many options race for each one."""
    return 5 if budget >= 480 else 4 if budget >= 128 else 3 if budget >= 72 else 2


@kernel
def drop_out(race: Race, places: int) -> None:
    """Leave the best in so many places, one of which is the own choice's.

    Where no simulation has come to an attack, the own choice stands: the player's routes see further than
    they do, and within their horizon a march is all cost.
    """
    entrants = race.entrants
    estimate(entrants, race.entered)
    for index in range(1, race.entered):
        entrant = entrants[index]
        hopeful = entrant.lead + HOPE * entrant.error > TINY or entrant.trials < EVIDENCE
        entrant.racing = entrant.racing and hopeful and race.lot.fought
    while True:
        racing, worst = 0, 0
        for index in range(1, race.entered):
            if entrants[index].racing:
                racing += 1
                worst = index if worst == 0 or entrants[index].lead <= entrants[worst].lead else worst
        if racing < places:
            return
        entrants[worst].racing = False


@kernel
def begin_heat(race: Race) -> bool:
    """False if the race is over."""
    heats, lot = heats_for(race.budget), race.lot
    if race.heat == heats or is_late(lot):
        return False
    places = 1 << heats - race.heat
    if race.heat:
        drop_out(race, places)
    lot.option_count = 0
    for index in range(race.entered):
        if race.entrants[index].racing:
            lot.options[lot.option_count] = race.entrants[index].option
            lot.option_count += 1
    race.heat, race.last_trial = race.heat + 1, race.trials + race.budget // heats // places
    return lot.option_count > 1


@kernel
def begin_race(race: Race, budget: int) -> None:
    race.budget, race.heat, race.trials, race.last_trial, race.lot.count = budget, 0, 0, 0, 0
    race.entered = min(1 << heats_for(budget), race.option_count)
    wipe(race.entrants)
    for index in range(race.entered):
        entrant = race.entrants[index]
        entrant.place, entrant.option, entrant.racing = race.ranked[index], race.options[index], True


@kernel
def add_results(race: Race) -> None:
    """Of the trials that both an option and the own choice have finished."""
    lot, rank = race.lot, 0
    for index in range(race.entered):
        if race.entrants[index].racing:
            for first in range(0, lot.count, lot.option_count):
                own, other = lot.results[first], lot.results[first + rank]
                if own.finished and other.finished:
                    add_trial(race.entrants[index], other.verdict - own.verdict, other.luck - own.luck)
            rank += 1


@kernel
def run_race(shop: Workshop, race: Race) -> int:
    """DONE, or why it stopped short."""
    lot = race.lot
    while True:
        if lot.count:
            status = play_lot(shop, lot)
            if status != DONE:
                return status
            add_results(race)
            lot.count = 0
        if (race.trials == race.last_trial and not begin_heat(race)) or is_late(lot):
            return DONE
        trials = min(race.last_trial - race.trials, MOST_TRIALS)
        begin_lot(lot, race.trials, trials)
        race.trials += trials


@kernel
def race_again(race: Race) -> bool:
    """With only a time for a budget, each race shows how large a one the time left allows."""
    now = nanoseconds()
    growth = min(
        (race.lot.deadline - now) / max(now - race.began, 1), MOST_GROWTH, MOST_SIMULATIONS / race.budget
    )
    if growth >= LEAST_GROWTH:
        begin_race(race, int(race.budget * growth))
        race.began = now
    return growth >= LEAST_GROWTH


@kernel
def prepare(shop: Workshop, race: Race) -> None:
    game, player, lot = as_known(shop.game), shop.player, race.lot
    seed_from_position(race.stream, game, header_in(shop.block).origin.seed)
    lot.seed = next_word(race.stream) << 30 ^ next_word(race.stream)
    lot.side, lot.horizon = game.state.side, game.state.round_number + player.rounds
    lot.fought, lot.played, lot.copies_made = False, 0, 0
    lot.memo.searches += 1
    race.began = nanoseconds() if player.nanoseconds else 0
    lot.deadline = race.began + player.nanoseconds
    give_up(lot)


@kernel
def enter_options(shop: Workshop, race: Race, own: int) -> None:
    """The options that the player likes best. A simulation's cost grows about as the square of the units."""
    work, units = shop.game.work, shop.game.setup.fielded
    rank_options(shop.game, own, race.ranked)
    race.option_count = min(work.option_count, MOST_ENTRANTS)
    while shop.game.setup.ordered and race.option_count > 1:  # those that go against orders rank last
        if work.scores[race.ranked[race.option_count - 1]] > -math.inf:
            break
        race.option_count -= 1
    for rank in range(race.option_count):
        race.options[rank] = work.options[race.ranked[rank]]
    crowd = min(shop.player.crowd, units)
    begin_race(race, max(FEWEST, shop.player.simulations * crowd * crowd // (units * units)))
    race.stage = RACING


@kernel
def name_winner(shop: Workshop, race: Race) -> int:
    """An option's score is its lead over the own choice, on a cautious estimate; −inf if it was not tried."""
    work, winner, best = shop.game.work, 0, 0.0
    play_on(shop.game, NOBODY)  # the simulations have listed other options
    for place in range(work.option_count):
        work.scores[place] = -math.inf
    estimate(race.entrants, race.entered)
    work.scores[race.entrants[0].place] = 0
    for index in range(1, race.entered):
        entrant = race.entrants[index]
        merit = entrant.lead - DOUBT * entrant.error
        work.scores[entrant.place] = merit = merit if entrant.racing and merit > TINY else min(merit, -TINY)
        if merit > best:
            winner, best = index, merit
    race.stage = UNSTARTED
    return race.entrants[winner].option


@kernel
def search(shop: Workshop, race: Race) -> int:
    """The option to play, with scores in `work.scores`. After PAUSED or ASKING, call it again."""
    game, player, queue = as_known(shop.game), shop.player, race.lot.queue
    if race.stage == UNSTARTED:
        prepare(shop, race)
        if player.scorer == TACTIC:
            enter_options(shop, race, ask_tactic_afresh(game, player.address, race.stream))
        else:
            copy_battle(shop, race.lot, 0)
            wait(queue, game, player, 0, True, False)
            race.stage = SCORING
    if race.stage == SCORING:
        if not answer(queue, shop.activations):
            return ASKING
        take_scores(queue, queue.decisions[0], game)
        empty(queue)
        if player.temperature > 0:
            enter_options(shop, race, sample_option(game, player.temperature, race.stream))
        else:
            enter_options(shop, race, best_option(game))
    recording, game.work.recording = game.work.recording, False
    status = run_race(shop, race)
    while status == DONE and player.simulations == 0 and race_again(race):
        status = run_race(shop, race)
    game.work.recording = recording
    return name_winner(shop, race) if status == DONE else status
