"""Missiles (M5, M22). Each launcher has a unit of its own in reserve, which each launch puts in play."""

from hexwar_env.board.house import clear_unit_fields, new_unit
from hexwar_env.board.memories import give_away
from hexwar_env.board.units import mark, put
from hexwar_env.compiler.kernels import kernel
from hexwar_env.core.setups import NOBODY
from hexwar_env.mech.condition import make_new
from hexwar_env.mech.events import log_launched, log_missile_spent
from hexwar_env.mech.state import FIRST_SHOOTING, Ability, Game, Unit, design_of
from hexwar_env.mech.totals import total_abilities, total_armour


@kernel
def is_missile(unit: Unit) -> bool:
    return unit.reserve


@kernel
def is_launcher(weapon: Ability) -> bool:
    return weapon.missile != NOBODY


@kernel
def missile_of(game: Game, shooter: Unit, launcher: Ability) -> Unit:
    return game.units[game.setup.first_missile[shooter.number] + launcher.missile]


@kernel
def may_launch(game: Game, shooter: Unit, launcher: Ability) -> bool:
    """M22: a launcher works only in the first shooting phase, and not while its missile is flying.

    Earlier in the round, it says whether the launcher will work.
    """
    return game.state.phase <= FIRST_SHOOTING and not missile_of(game, shooter, launcher).alive


@kernel
def launch(game: Game, shooter: Unit, slot: int, target: Unit) -> None:
    """M22: the missile appears in the launcher's hex, facing the same way. It flies from next round."""
    missile = missile_of(game, shooter, design_of(game, shooter).abilities[slot])
    clear_unit_fields(game, missile)
    make_new(missile, design_of(game, missile))
    total_armour(game, missile)
    total_abilities(game, missile)
    put(game, missile, shooter.hex)
    missile.alive, missile.facing = True, shooter.facing
    missile.target, missile.launched = target.number, game.state.round_number
    mark(game, missile)
    give_away(game, missile)
    log_launched(game, shooter, slot, missile, target)
    new_unit(game, missile)


@kernel
def may_attack(unit: Unit, foe: Unit) -> bool:
    """M22: a missile can attack nothing but the target that it was launched at, while that is in play."""
    return unit.target == NOBODY or unit.target == foe.number


@kernel
def last_round_of_flight(launched: int, fuel: int) -> int:
    """M22: a missile runs out of fuel in the Restoration Phase that comes `fuel` rounds after its launch."""
    return launched + fuel


@kernel
def leave_play(game: Game, gone: Unit) -> None:
    """The unit gives up its place in the order, and missiles sent after it may attack any enemy."""
    if gone.order != NOBODY:
        game.state.order[gone.order] = NOBODY
    gone.order = NOBODY
    for index in range(game.setup.unit_count):
        if game.units[index].target == gone.number:
            game.units[index].target = NOBODY


@kernel
def remove_missile(game: Game, missile: Unit, out_of_fuel: bool) -> None:
    missile.alive, missile.health = False, 0
    mark(game, missile)
    leave_play(game, missile)
    log_missile_spent(game, missile, out_of_fuel)
