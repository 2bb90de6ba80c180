"""The engine's side of events: a code and some numbers, written only when someone asked for them."""

from hexwar_env.compiler.kernels import kernel
from hexwar_env.core.game import Entry, Game
from hexwar_env.core.setups import NOBODY


@kernel
def log(game: Game, code: int, *details: int) -> None:
    """The details are in the order of the event's fields. Rules call the `log_` function beside its class."""
    work = game.work
    if work.recording:
        entry = work.log[work.logged]
        entry.battle, entry.code = work.battle, code
        entry.round_number, entry.phase = game.state.round_number, game.state.phase
        for place in range(len(details)):
            entry.details[place] = details[place]
        entry.hidden_from = sides_not_told(game, entry, len(details)) if game.setup.fog else 0
        work.logged += 1


@kernel
def sides_not_told(game: Game, entry: Entry, count: int) -> int:
    """B16: a side is not told of an event that names an enemy which it does not see.

    The code's lowest bits say which of the details are such names.
    """
    sides = 0
    for place in range(count):
        if entry.code >> place & 1 and entry.details[place] != NOBODY:
            unit = game.units[entry.details[place]]
            sides |= int(unit.unseen) << 1 - unit.side
    return sides


@kernel
def keep_from(game: Game, side: int) -> None:
    """The side is not told of the entry that was just logged."""
    if game.work.recording:
        game.work.log[game.work.logged - 1].hidden_from |= 1 << side
