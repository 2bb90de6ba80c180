"""Battles as an environment's episodes: how each is drawn, and what the learner is paid."""

from typing import Annotated

from hexwar_env.board.nearness import mission_lead
from hexwar_env.compiler.kernels import kernel
from hexwar_env.compiler.records import Double, Long, Record, Table
from hexwar_env.core.dice import EPISODE_STREAM, draw, next_word, seed_stream
from hexwar_env.core.game import DRAW, Game, Stream

EITHER_SIDE = -1
MAX_DRAW = 1024  # scenarios, or opponents, to draw from


class Episode(Record):
    next_seed: Long
    opponent: int  # an entry of `Lineup.opponents`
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
    """What all the episodes of a batch share."""

    side: int
    gamma: Double
    weights: Rewards
    scenario_count: int
    opponent_count: int
    scenarios: Annotated[Table[int], MAX_DRAW]
    opponents: Annotated[Table[int], MAX_DRAW]  # numbers by which Python knows them
    players: Annotated[Table[int], MAX_DRAW]  # the same, as `Seats.players` has them


@kernel
def draw_episode(episode: Episode, lineup: Lineup) -> tuple[int, int, int]:
    """The learner's side, the opposing player and the scenario. The seed also settles that of the next."""
    seed_stream(episode.lots, episode.next_seed, EPISODE_STREAM)
    episode.next_seed = (next_word(episode.lots) >> 1) << 32 | next_word(episode.lots)
    side = draw(episode.lots, 2)
    entry = draw(episode.lots, lineup.opponent_count)
    episode.opponent = lineup.opponents[entry]
    scenario = lineup.scenarios[draw(episode.lots, lineup.scenario_count)]
    return side if lineup.side == EITHER_SIDE else lineup.side, lineup.players[entry], scenario


@kernel
def pay(game: Game, episode: Episode, lineup: Lineup, side: int, learner: int) -> None:
    """Shaping is gamma × Φ(next) − Φ(now), with the last Φ 0, so no way of playing can farm it."""
    state, setup, weights = game.state, game.setup, lineup.weights
    potential, outcome = 0.0, 0
    if not state.over:
        potential = (
            weights.score * (state.score[side] - state.score[1 - side]) / setup.stakes
            + weights.damage_dealt * (1 - state.health[1 - side] / setup.full_health[1 - side])
            + weights.damage_taken * (1 - state.health[side] / setup.full_health[side])
        )
        if setup.mission:
            potential += weights.score * mission_lead(game, side)
    elif state.winner != DRAW:
        outcome = 1 if state.winner == side else -1
    episode.rewards[side] = weights.outcome * outcome + lineup.gamma * potential - episode.potentials[side]
    episode.potentials[side] = potential
    if side == learner:
        episode.reward, episode.outcome = episode.rewards[side], outcome
