"""A player as the engine plays it: something scores the options, then search and slips may overrule it."""

import numpy as np

from hexwar_env.compiler.kernels import kernel
from hexwar_env.compiler.lanes import LANES, bits, count_bits, numbers, span
from hexwar_env.compiler.memory import copy_record, table_at
from hexwar_env.compiler.records import Double, Long, Record, Table
from hexwar_env.core.dice import WORD, next_word, seed_stream
from hexwar_env.core.game import Game, Stream
from hexwar_env.core.setups import NOBODY
from hexwar_env.engine.tactics import CompiledTactic, Weights, best_option, choose, sample_option, weights_for
from hexwar_env.engine.views import as_known

TACTIC, NETWORK, PYTHON = range(3)  # what scores a player's options
COMPILED_TACTIC = CompiledTactic.dtype
POSITION_STREAM = 5


class Player(Record):
    scorer: int
    address: Long  # of its `CompiledTactic` or `Network`
    overlay: Long  # the address of a `CompiledTactic` whose scores are added to a network's; 0 if none
    plays_all: bool  # even the units that have tactics of their own
    battle_columns: Long  # the sets that a network reads
    option_columns: Long
    has_values: bool
    temperature: Double  # above 0, it draws from the softmax of its scores. A tactic has its own
    slips: Double  # the chance of one
    deployer: Long  # the address of the `Player` that deploys for it; 0 if it does that itself
    # Search, if it has either budget.
    simulations: int
    nanoseconds: Long
    rounds: int
    crowd: int  # with more units than this, simulations are fewer
    enemy: Long  # the address of the `Player` that it expects to meet
    stored_column: int  # of a unit's row: the fire that it has saved up. NOBODY if the game has none


PLAYER = Player.dtype


@kernel
def character_of(game: Game) -> Player:
    character: Player = table_at(game.setup.characters, PLAYER, game.setup.unit_count)[game.state.actor]
    return character


@kernel
def has_character(game: Game, player: Player) -> bool:
    """Whether the unit that decides has a tactic of its own, which takes the place of its side's player."""
    if game.setup.characters == 0 or game.state.actor == NOBODY or player.plays_all:
        return False
    return character_of(game).scorer != NOBODY


@kernel
def decider(game: Game, player: Player) -> Player:
    """The side's player or the unit's own, or else whoever deploys for that one."""
    own = character_of(game) if has_character(game, player) else player
    if game.state.deploying and own.deployer:
        own = table_at(own.deployer, PLAYER, 1)[0]
    return own


@kernel
def chance_to_slip(game: Game, player: Player) -> float:
    """A side's slips are its difficulty, so they hold for every unit."""
    if has_character(game, player):
        return 1 - (1 - player.slips) * (1 - character_of(game).slips)
    return player.slips


@kernel
def overlay_of(game: Game, player: Player) -> Weights:
    """For this decision. The player must have one."""
    return weights_for(game, table_at(player.overlay, COMPILED_TACTIC, 1)[0])


@kernel
def searches(player: Player) -> bool:
    return player.simulations > 0 or player.nanoseconds > 0


@kernel
def ask_tactic(game: Game, address: int) -> int:
    """The option that it chooses. Its scores are left in `work.scores`."""
    game.work.effort += game.work.option_count
    return choose(game, table_at(address, COMPILED_TACTIC, 1)[0])


@kernel
def ask_tactic_in_view(game: Game, address: int) -> int:
    """The random numbers that it takes in its side's view are spent in the battle too."""
    known, side = as_known(game), game.state.side
    option = ask_tactic(known, address)
    if game.setup.fog:
        copy_record(game.state.agent_streams[side], known.state.agent_streams[side], 0)
    return option


@kernel
def swap(one: Stream, other: Stream) -> None:
    one.a, one.b, other.a, other.b = other.a, other.b, one.a, one.b
    one.c, one.counter, other.c, other.counter = other.c, other.counter, one.c, one.counter


@kernel
def ask_tactic_afresh(game: Game, address: int, stream: Stream) -> int:
    """Any random numbers come from `stream`, and the battle's own stay as they are."""
    swap(stream, game.state.agent_streams[game.state.side])
    option = ask_tactic(game, address)
    swap(stream, game.state.agent_streams[game.state.side])
    return option


@kernel
def pick_by_scores(game: Game, player: Player) -> int:
    temperature = player.temperature
    if player.overlay:
        temperature = max(temperature, overlay_of(game, player).temperature)
    if temperature > 0:
        return sample_option(game, temperature, game.state.agent_streams[game.state.side])
    return best_option(game)


@kernel
def stir(stream: Stream, number: int) -> None:
    stream.a ^= int(number) & WORD
    next_word(stream)


@kernel
def seed_from_position(stream: Stream, game: Game, seed: int) -> None:
    """So that a position that is sent elsewhere with its seed gets the same decision, whatever its dice."""
    state = game.state
    seed_stream(stream, seed, POSITION_STREAM)
    stir(stream, state.round_number << 16 | state.phase << 8 | state.head << 1 | state.side)
    stir(stream, state.about << 10 ^ state.actor)
    stir(stream, game.work.option_count)
    for index in range(game.setup.unit_count):
        if game.units[index].alive:
            stir(stream, game.units[index].health << 15 ^ game.units[index].hex)
    for _ in range(8):
        next_word(stream)


@kernel
def rank_options(game: Game, chosen: int, ranked: Table[int]) -> None:
    """Fill `ranked` with places in `work.options`: that of `chosen`, then the rest from the best down."""
    work, own_rank = game.work, 0
    for place in range(work.option_count):
        ranked[place] = place  # so that scores that are not numbers leave no entry unwritten
    for place in range(work.option_count):
        rank, score = 0, work.scores[place]
        for first in range(0, work.option_count, LANES):
            these = span(first)
            ahead = (work.scores[these] > score) | ((work.scores[these] == score) & (numbers(these) < place))
            rank += count_bits(bits(ahead & (numbers(these) < work.option_count)))
        ranked[rank] = place
        if work.options[place] == chosen:
            own_rank = rank
    own_place = ranked[own_rank]
    for rank in range(own_rank, 0, -1):
        ranked[rank] = ranked[rank - 1]
    ranked[0] = own_place


@kernel
def slip(game: Game, chance: float, chosen: int, stream: Stream, ranked: Table[int]) -> int:
    """With that chance, another scored option from the better half. Never option 0, which does nothing."""
    work = game.work
    if next_word(stream) >= chance * 2**32:
        return chosen
    rank_options(game, chosen, ranked)
    count = 0
    for rank in range(1, (work.option_count + 1) // 2):
        ranked[count] = ranked[rank]
        count += ranked[rank] > 0 and work.scores[ranked[rank]] > -np.inf
    return work.options[ranked[next_word(stream) * count >> 32]] if count else chosen
