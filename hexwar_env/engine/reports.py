"""What a call tells Python of each battle where it stops: the legal actions, an observation, and advice."""

from typing import Any, NamedTuple

from hexwar_env.compiler.kernels import kernel
from hexwar_env.compiler.lanes import wipe
from hexwar_env.compiler.records import Long, Record, Table
from hexwar_env.core.game import Game
from hexwar_env.engine.observe import EVERY_COLUMN, observe, observe_legal_options, observe_options


class LegalOption(Record):
    owner: Long  # its battle's row of the call
    action: Long
    score: float  # the adviser's


class Advice(Record):
    action: Long
    option: Long  # its place among the legal options of the whole call
    first_option: Long
    value: float
    slipped: bool
    simulations: int


class Outputs(NamedTuple):
    """A table with no rows is not wanted."""

    battle_rows: Any  # (m, 1)
    unit_rows: Any  # (m, rows)
    ability_rows: Any
    option_rows: Any  # (m, actions)
    legal_options: Any  # those of all the battles, end to end
    legal_rows: Any  # their features
    advice: Any  # (m,)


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
def report(game: Game, outputs: Outputs, row: int, listed: int) -> int:
    """Its legal options follow the `listed` so far. Returns how many there are then."""
    work, over = game.work, game.state.over
    if outputs.battle_rows.shape[1]:
        observe(game, outputs.battle_rows[row, 0], outputs.unit_rows[row], outputs.ability_rows[row])
    if outputs.option_rows.shape[1]:
        observe_options(game, outputs.option_rows[row])
    if len(outputs.advice):
        advice: Advice = outputs.advice[row]
        advice.option = advice.first_option = listed
    if len(outputs.legal_options) == 0:
        return listed
    count = 1 if over else work.option_count
    for place in range(count):
        legal: LegalOption = outputs.legal_options[listed + place]
        legal.owner, legal.score = row, 0
        legal.action = 0 if over else game.setup.head_start[game.state.head] + work.options[place]
    if len(outputs.legal_rows):
        if over:
            wipe(outputs.legal_rows[listed].values)
        else:
            observe_legal_options(game, outputs.legal_rows[listed:], EVERY_COLUMN)
    return listed + count


@kernel
def advise(game: Game, outputs: Outputs, row: int, option: int) -> None:
    """The scores are those in `work`."""
    work, advice = game.work, outputs.advice[row]
    advice.action = game.setup.head_start[game.state.head] + option
    if len(outputs.legal_options):
        for place in range(work.option_count):
            outputs.legal_options[advice.first_option + place].score = work.scores[place]
            if work.options[place] == option:
                advice.option = advice.first_option + place
