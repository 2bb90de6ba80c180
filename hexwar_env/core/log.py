"""The engine's side of events: a code and some numbers, written only when someone asked for them."""

from hexwar_env.compiler.kernels import kernel
from hexwar_env.core.game import Game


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
        work.logged += 1
