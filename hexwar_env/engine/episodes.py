"""Who plays each battle of a batch, and what an outside player is paid."""

from typing import Annotated

from hexwar_env.compiler.kernels import kernel
from hexwar_env.compiler.records import Double, Long, Record, Table
from hexwar_env.core.dice import EPISODE_STREAM, draw, next_word, seed_stream
from hexwar_env.core.game import DRAW, Game, Stream

OUTSIDE = -1  # a player that is not a compiled script; lower numbers too, to tell such players apart
EITHER_SIDE = -1
MAX_DRAW = 1024  # scenarios, or opponents, to draw from


class Seats(Record):
    seed: Long  # of this battle
    next_seed: Long
    scenario: int  # or family, among those of the tables
    drawn: bool  # from a family
    draw: Long  # the seed that drew it, which copies keep when they get new dice
    slot: int  # of the draw, among the batch's
    opponent: int  # of an episode: its entry of `Lineup.opponents`
    players: Annotated[Table[int], 2]  # by side: an index among the batch's scripts, or OUTSIDE
    learner: int
    horizon: int  # of a look-ahead: from this round on, no script plays for the learner. 0 in a real battle
    illegal: bool  # the last action was not legal, and option 0 was played
    adviser: int  # a script
    advice: int
    rewards: Annotated[Table[Double], 2]  # since each side last decided; set when its turn or the end comes
    reward: Double  # the learner's
    outcome: Long  # for the learner: 1, 0 or −1; 0 too while the battle goes on
    potentials: Annotated[Table[Double], 2]
    lots: Stream


class Rewards(Record):
    outcome: Double
    score: Double
    damage_dealt: Double
    damage_taken: Double


class Lineup(Record):
    """What a whole batch shares."""

    side: int
    gamma: Double
    weights: Rewards
    scenario_count: int
    opponent_count: int
    scenarios: Annotated[Table[int], MAX_DRAW]
    opponents: Annotated[Table[int], MAX_DRAW]  # numbers by which Python knows them
    players: Annotated[Table[int], MAX_DRAW]  # the same, as `Seats.players` has them


@kernel
def draw_episode(seats: Seats, lineup: Lineup) -> None:
    """Each episode's seed settles its side, opponent and scenario, and the seed of the next."""
    seats.seed = seats.draw = seats.next_seed
    seed_stream(seats.lots, seats.seed, EPISODE_STREAM)
    seats.next_seed = (next_word(seats.lots) >> 1) << 32 | next_word(seats.lots)
    side = draw(seats.lots, 2)
    seats.learner = side if lineup.side == EITHER_SIDE else lineup.side
    entry = draw(seats.lots, lineup.opponent_count)
    seats.opponent = lineup.opponents[entry]
    seats.scenario = lineup.scenarios[draw(seats.lots, lineup.scenario_count)]
    seats.players[seats.learner], seats.players[1 - seats.learner] = OUTSIDE, lineup.players[entry]


@kernel
def pay(game: Game, seats: Seats, lineup: Lineup, side: int) -> None:
    """Shaping is gamma × Φ(next) − Φ(now), with the last Φ 0, so no way of playing can farm it."""
    state, setup, weights = game.state, game.setup, lineup.weights
    potential, outcome = 0.0, 0
    if not state.over:
        potential = (
            weights.score * (state.score[side] - state.score[1 - side]) / setup.stakes
            + weights.damage_dealt * (1 - state.health[1 - side] / setup.full_health[1 - side])
            + weights.damage_taken * (1 - state.health[side] / setup.full_health[side])
        )
    elif state.winner != DRAW:
        outcome = 1 if state.winner == side else -1
    seats.rewards[side] = weights.outcome * outcome + lineup.gamma * potential - seats.potentials[side]
    seats.potentials[side] = potential
    if side == seats.learner:
        seats.reward, seats.outcome = seats.rewards[side], outcome
