"""The Shortest Phase: turning (M13), recoil (M18) and terrain effects (M21)."""

from hexwar_env.compiler.kernels import kernel
from hexwar_env.core.setups import NOBODY
from hexwar_env.engine.asking import offer_if
from hexwar_env.mech.arcs import FRONT, turned
from hexwar_env.mech.damage import drain, strike
from hexwar_env.mech.events import log_charged, log_drained, log_turned
from hexwar_env.mech.missiles import is_missile
from hexwar_env.mech.state import TURN, Game, Unit, design_of


@kernel
def clear_recoil(game: Game, unit: Unit) -> None:
    """M18: the penalty is cleared in the Shortest Phase, and again in Restoration."""
    design = design_of(game, unit)
    for number in range(design.weapon_count):
        unit.uses[design.weapons[number]].fired = 0


@kernel
def list_turns(game: Game, unit: Unit) -> None:
    """M13: a unit may turn left or right by as many faces as its `turn` abilities add up to."""
    for to_the_right in range(1, 6):
        to_the_left = 6 - to_the_right
        offer_if(game, to_the_right, min(to_the_left, to_the_right) <= unit.ready[TURN])


@kernel
def turn(game: Game, unit: Unit, to_the_right: int) -> None:
    unit.facing = turned(unit.facing, to_the_right)
    log_turned(game, unit)


@kernel
def apply_terrain(game: Game, unit: Unit) -> None:
    """M21: once a unit has turned, the `effect` of its hex applies to it. Missiles are immune."""
    if is_missile(unit):
        return
    effect = game.setup.effects[game.hexes[unit.hex].terrain]
    if effect.damage > 0:
        strike(game, unit, FRONT, effect.damage, NOBODY)
    if unit.alive and effect.drain > 0 and drain(game, unit, effect.drain):
        log_drained(game, unit, effect.drain)
    if unit.alive and effect.charge > 0:
        recharge(game, unit, effect.charge)


@kernel
def recharge(game: Game, unit: Unit, amount: int) -> None:
    """M21: the unit gains E, as far as its battery has room."""
    gained = min(amount, design_of(game, unit).battery - unit.energy)
    if gained > 0:
        unit.energy += gained
        log_charged(game, unit, gained)
