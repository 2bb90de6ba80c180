"""The engine's side of events: a code and some numbers, written only when someone asked for them."""

from hexwar_env.compiler.kernels import kernel
from hexwar_env.core.game import Game

STEP = 0  # an entry for each hex of a path comes before the event that has the path


@kernel
def begin_entry(game: Game, code: int) -> int:
    work = game.work
    entry = work.log[work.logged]
    entry.battle, entry.code = work.battle, code
    entry.round_number, entry.phase = game.state.round_number, game.state.phase
    work.logged += 1
    return work.logged - 1


@kernel
def log(game: Game, code: int, a: int, b: int, c: int, d: int) -> None:
    """Log an event with up to four details, in the order of its class's fields. Pass 0 for the rest."""
    if game.work.recording:
        details = game.work.log[begin_entry(game, code)].details
        details[0], details[1], details[2], details[3] = a, b, c, d


@kernel
def log_more(game: Game, e: int, f: int, g: int, h: int, i: int) -> None:
    """Add the fifth to ninth details to the event just logged."""
    if game.work.recording:
        details = game.work.log[game.work.logged - 1].details
        details[4], details[5], details[6], details[7], details[8] = e, f, g, h, i
