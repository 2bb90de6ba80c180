"""The Initiative Phase (M9)."""

from hexwar_env.compiler.kernels import kernel
from hexwar_env.compiler.rules import number_rule
from hexwar_env.core.dice import draw, purpose, roll
from hexwar_env.core.limits import MAX_NUMBER
from hexwar_env.core.setups import NOBODY
from hexwar_env.mech.events import log_initiative
from hexwar_env.mech.state import Game, State, Unit, design_of

FOR_INITIATIVE = purpose("initiative")


@number_rule(-MAX_NUMBER, MAX_NUMBER + 12)
def initiative(game: Game, unit: Unit) -> int:
    """M9: a unit rolls 2d6 and adds its `initiative`, unless that is fixed."""
    design = design_of(game, unit)
    return design.initiative + (
        0 if design.fixed_initiative else roll(game, FOR_INITIATIVE, unit.number, 2, 6)
    )


@kernel
def roll_initiative(game: Game) -> None:
    """M9: every unit in play has its place in one order. Dice put tied units in order."""
    clear_order(game)
    count = 0
    for index in range(game.setup.unit_count):
        unit = game.units[index]
        if unit.alive:
            unit.initiative = initiative(game, unit)
            log_initiative(game, unit)
            shuffle_in(game.state, index, count)
            count += 1
    sort_by_initiative(game, count)


@kernel
def clear_order(game: Game) -> None:
    for index in range(game.setup.unit_count):
        game.state.order[index] = game.units[index].order = NOBODY


@kernel
def shuffle_in(state: State, newcomer: int, count: int) -> None:
    """Add a unit to the `count` that are in the order, at a random place."""
    place = draw(state.dice, count + 1)
    state.order[count] = state.order[place]
    state.order[place] = newcomer


@kernel
def sort_by_initiative(game: Game, count: int) -> None:
    """Worst first. An insertion sort is stable, so tied units stay as they were shuffled."""
    units, order = game.units, game.state.order
    for unsorted in range(1, count):
        newcomer, place = order[unsorted], unsorted
        while place > 0 and units[order[place - 1]].initiative > units[newcomer].initiative:
            order[place] = order[place - 1]
            place -= 1
        order[place] = newcomer
    for place in range(count):
        units[order[place]].order = place
    game.state.last_place = max(count - 1, 1)
