"""A saved battle is its position, its seed and its random generators. All are checked as it is loaded."""

from hexwar_env.compiler.kernels import kernel
from hexwar_env.core.dice import WORD
from hexwar_env.core.game import State, Stream
from hexwar_env.embedded.workspace import Session, block_of, game_of, glossary_of
from hexwar_env.engine import hooks
from hexwar_env.engine.blocks import header_in
from hexwar_env.text.document import ABSENT, LIST, OBJECT, first_child, next_child
from hexwar_env.text.parsing import LARGEST
from hexwar_env.text.reading import Reading, count_of, given_as, number, require, require_keys, within
from hexwar_env.text.writer import (
    BEGIN_OBJECT,
    END_LIST,
    END_OBJECT,
    begin,
    begin_list,
    end,
    key,
    number_field,
    write_number,
)

SAVE_FORMAT = 1
STREAMS = 3
RANDOM_WORDS = 2 + 4 * STREAMS  # the seed's come first, since JavaScript has no numbers of 63 bits


@kernel
def stream_of(state: State, number: int) -> Stream:
    return state.dice if number == 0 else state.agent_streams[number - 1]


@kernel
def write_save(session: Session) -> None:
    out, game, seed = session.space.out, game_of(session), header_in(block_of(session.space)).origin.seed
    begin(out, BEGIN_OBJECT)
    number_field(out, "format", SAVE_FORMAT)
    begin_list(out, "random")
    write_number(out, seed >> 32)
    write_number(out, seed & WORD)
    for index in range(STREAMS):
        stream = stream_of(game.state, index)
        for value in (stream.a, stream.b, stream.c, stream.counter):
            write_number(out, value)
    end(out, END_LIST)
    key(out, "position")
    hooks.write_position(game, glossary_of(session.space), out)
    end(out, END_OBJECT)


@kernel
def position_in(reading: Reading, saved: int) -> int:
    require_keys(reading, saved, "format random position ")
    fault = "is not one that this library reads; the battle may have been saved by a later one"
    require(reading, number(reading, saved, "format", 0, 0, LARGEST) == SAVE_FORMAT, saved, "format", fault)
    random, position = given_as(reading, saved, "random", LIST), given_as(reading, saved, "position", OBJECT)
    require(reading, count_of(reading, random) == RANDOM_WORDS, saved, "random", "is missing or cut short")
    require(reading, position != ABSENT, saved, "position", "is missing")
    return position


@kernel
def random_word(reading: Reading, saved: int, place: int, most: int) -> int:
    node = first_child(reading.document, given_as(reading, saved, "random", LIST))
    for _ in range(place):
        node = next_child(reading.document, node)
    return within(reading, node, 0, most)


@kernel
def seed_in(reading: Reading, saved: int) -> int:
    return random_word(reading, saved, 0, WORD >> 1) << 32 | random_word(reading, saved, 1, WORD)


@kernel
def read_streams(reading: Reading, saved: int, state: State) -> None:
    for index in range(STREAMS):
        stream, first = stream_of(state, index), 2 + 4 * index
        stream.a, stream.b = (
            random_word(reading, saved, first, WORD),
            random_word(reading, saved, first + 1, WORD),
        )
        stream.c = random_word(reading, saved, first + 2, WORD)
        stream.counter = random_word(reading, saved, first + 3, WORD)
