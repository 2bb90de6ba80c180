"""Missiles (M5, M22). Each launcher has a unit of its own in reserve, which each launch puts in play."""

from hexwar_env.board.units import mark, put
from hexwar_env.compiler.kernels import kernel
from hexwar_env.core.log import log
from hexwar_env.core.setups import NOBODY
from hexwar_env.mech.abilities import make_new, total_abilities, total_armour
from hexwar_env.mech.events import LAUNCHED, MISSILE_SPENT
from hexwar_env.mech.state import Ability, Game


@kernel
def missile_of(game: Game, shooter: int, launcher: Ability) -> int:
    return game.setup.first_missile[shooter] + launcher.missile


@kernel
def launch(game: Game, shooter: int, slot: int, target: int) -> None:
    unit = game.units[shooter]
    index = missile_of(game, shooter, game.setup.designs[unit.design].abilities[slot])
    missile = game.units[index]
    make_new(missile, game.setup.designs[missile.design])
    total_armour(missile, game.setup.designs[missile.design])
    total_abilities(game, missile)
    put(game, missile, unit.hex)
    missile.alive, missile.facing = True, unit.facing
    missile.target, missile.launched = target, game.state.round_number
    mark(game, missile)
    log(game, LAUNCHED, shooter, slot, index, target)


@kernel
def forget(game: Game, gone: int) -> None:
    """A unit that has left play gives up its place in the order, and frees the missiles sent after it."""
    unit = game.units[gone]
    if unit.order != NOBODY:
        game.units[unit.order].ranked = NOBODY
    unit.order = NOBODY
    for index in range(game.setup.unit_count):
        if game.units[index].target == gone:
            game.units[index].target = NOBODY


@kernel
def remove_missile(game: Game, index: int, out_of_fuel: bool) -> None:
    game.units[index].alive, game.units[index].health = False, 0
    mark(game, game.units[index])
    forget(game, index)
    if not game.state.over:  # a battle's end is its last event
        log(game, MISSILE_SPENT, index, 1 * out_of_fuel, 0, 0)
