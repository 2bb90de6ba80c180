"""The Initiative Phase (M9)."""

from hexwar_env.compiler.kernels import kernel
from hexwar_env.core.dice import draw, purpose, roll
from hexwar_env.core.log import log
from hexwar_env.core.setups import NOBODY
from hexwar_env.mech.events import INITIATIVE_ROLLED
from hexwar_env.mech.state import Game

FOR_INITIATIVE = purpose("initiative")


@kernel
def roll_initiative(game: Game) -> None:
    units, count = game.units, 0
    for index in range(game.setup.unit_count):
        units[index].order = units[index].ranked = NOBODY
    for index in range(game.setup.unit_count):
        unit = units[index]
        if unit.alive:
            design = game.setup.designs[unit.design]
            unit.initiative = design.initiative
            if not design.fixed_initiative:
                unit.initiative += roll(game, FOR_INITIATIVE, index, 2, 6)
            log(game, INITIATIVE_ROLLED, index, unit.initiative, 0, 0)
            # Shuffled as they come, so that the stable sort below leaves ties to the dice.
            place = draw(game.state.dice, count + 1)
            units[count].ranked = units[place].ranked
            units[place].ranked = index
            count += 1
    for sorted_count in range(count):
        index, place = units[sorted_count].ranked, sorted_count
        while place > 0 and units[units[place - 1].ranked].initiative > units[index].initiative:
            units[place].ranked = units[place - 1].ranked
            place -= 1
        units[place].ranked = index
    game.state.last_place = count - 1
    for place in range(count):
        units[units[place].ranked].order = place
