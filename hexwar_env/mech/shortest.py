"""The Shortest Phase: turning (M13), recoil (M18) and terrain effects (M21)."""

from hexwar_env.compiler.kernels import kernel
from hexwar_env.core.log import log
from hexwar_env.core.setups import NOBODY
from hexwar_env.engine.asking import offer_if
from hexwar_env.mech.arcs import FRONT, turned
from hexwar_env.mech.damage import strike
from hexwar_env.mech.events import CHARGED, DRAINED, TURNED
from hexwar_env.mech.state import TURN, Design, Game, Unit


@kernel
def reset_recoil(unit: Unit, design: Design) -> None:
    for number in range(design.weapon_count):
        unit.uses[design.weapons[number]].fired = 0


@kernel
def list_turns(game: Game) -> None:
    """An option is a number of faces clockwise."""
    game.state.about = game.units[game.state.actor].facing
    for faces in range(1, 6):
        offer_if(game, faces, min(faces, 6 - faces) <= game.units[game.state.actor].ready[TURN])


@kernel
def turn(game: Game, faces: int) -> None:
    actor = game.state.actor
    unit = game.units[actor]
    if faces > 0:
        unit.facing = turned(unit.facing, faces)
        log(game, TURNED, actor, unit.facing, 0, 0)
    if game.setup.live_terrain and not unit.reserve:
        suffer_terrain(game, actor)


@kernel
def suffer_terrain(game: Game, index: int) -> None:
    unit = game.units[index]
    effect, battery = (
        game.setup.effects[game.hexes[unit.hex].terrain],
        game.setup.designs[unit.design].battery,
    )
    if effect.damage > 0:
        strike(game, index, FRONT, effect.damage, NOBODY)
    if battery > 0 and unit.alive:
        if effect.drain > 0:
            paid = min(effect.drain, unit.energy)
            unit.energy -= paid
            unit.energy_owed += effect.drain - paid
            log(game, DRAINED, index, effect.drain, 0, 0)
        gained = min(effect.charge, battery - unit.energy)
        if gained > 0:
            unit.energy += gained
            log(game, CHARGED, index, gained, 0, 0)
