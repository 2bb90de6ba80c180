"""Features of shots: their exact odds, and what the target is worth."""

from hexwar_env.board.units import distance
from hexwar_env.compiler.kernels import kernel
from hexwar_env.core.setups import NOBODY
from hexwar_env.core.shared_columns import PER_HEX
from hexwar_env.engine.asking import weapon_and_target
from hexwar_env.mech.arcs import bearing_to, side_struck
from hexwar_env.mech.attack import attack_modifier, total_needed
from hexwar_env.mech.columns import PER_POINT
from hexwar_env.mech.damage import is_fatal
from hexwar_env.mech.features.fire import worth_of
from hexwar_env.mech.odds import hit_chance
from hexwar_env.mech.state import FIRST_SHOOTING, SHIELD, Design, Game, Unit


@kernel
def fatal_chance(unit: Unit, design: Design, side: int, damage: int) -> float:
    """That one hit destroys the unit."""
    if damage < unit.core_left:
        return 0.0
    weight = 0
    for location in range(design.location_count):
        weight += design.locations[location].weights[side] * is_fatal(unit, design, location, damage)
    return weight / design.total_weights[side]


@kernel
def describe_shots(game: Game) -> None:
    setup, state, work, unit = game.setup, game.state, game.work, game.units[game.state.actor]
    design = setup.designs[unit.design]
    for index in range(setup.unit_count):
        work.aimed[index] = 0
    for rank in range(state.shot_count):
        work.aimed[state.volley[rank].target] += design.abilities[state.volley[rank].weapon].damage
    for option in range(1, work.option_count):
        number, victim = weapon_and_target(game, work.options[option])
        rows, slot, target = work.rows, design.weapons[number], game.units[victim]
        weapon, use, hexes = design.abilities[slot], unit.uses[slot], distance(unit, target)
        needed = total_needed(setup, target, target.cover) - attack_modifier(unit, weapon, use, hexes)
        chance, side = hit_chance(setup, weapon, needed), side_struck(target.facing, bearing_to(target, unit))
        absorbed = min(weapon.damage, target.ready[SHIELD]) * weapon.energy_attack
        rows.hit_chance[option], rows.distance[option] = chance, hexes * PER_HEX
        rows.damage[option], rows.absorbed[option] = (
            chance * weapon.damage * PER_POINT,
            chance * absorbed * PER_POINT,
        )
        rows.core_damage[option] = (rows.damage[option] - rows.absorbed[option]) * target.soft[side]
        rows.kill_chance[option] = chance * fatal_chance(
            target, setup.designs[target.design], side, weapon.damage - absorbed
        )
        rows.best_damage[option], rows.target_worth[option] = (
            worth_of(rows.damage[option], target),
            target.worth,
        )
        rows.aimed[option] = min(work.aimed[victim] / target.health, 4.0)
        rows.target_danger[option] = min(target.firepower / target.core_left, 10.0)
        rows.target_damage[option] = 1 - target.health / target.full_health
        if state.phase == FIRST_SHOOTING and weapon.missile == NOBODY and not unit.reserve:
            # Kept, it would be the last of the remaining charges to be fired after recoil resets.
            uses_saved = (use.declared + 1) - (use.charges - use.declared)
            later = hit_chance(setup, weapon, needed - uses_saved * weapon.recoil)
            rows.recoil_saved[option] = max(later - chance, 0.0) * weapon.damage * PER_POINT
