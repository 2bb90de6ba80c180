"""Totals that each unit keeps up to date, so that rules, observations and tactics need not add them up."""

from hexwar_env.board.units import mark
from hexwar_env.compiler.kernels import kernel
from hexwar_env.core.limits import MAX_RANGE
from hexwar_env.mech.abilities import most_charges
from hexwar_env.mech.locations import weigh_locations
from hexwar_env.mech.state import JETS, LEGS, REACTOR, THRUSTERS, TURN, WEAPON, Game, Unit, design_of


@kernel
def total_armour(game: Game, unit: Unit) -> None:
    """Bring up to date the totals that follow from AP."""
    total_losses(game, unit)
    total_softness(game, unit)


@kernel
def total_losses(game: Game, unit: Unit) -> None:
    design = design_of(game, unit)
    unit.wrecked, unit.core_left = 0, unit.ap[0]
    for index in range(design.location_count):
        location = design.locations[index]
        if unit.ap[index] == 0:
            unit.wrecked |= location.abilities
        if location.vital:
            unit.core_left = min(unit.core_left, unit.ap[index])


@kernel
def total_softness(game: Game, unit: Unit) -> None:
    """It changes only when a location is wrecked or mended."""
    for side in range(len(unit.soft)):
        total_weight, soft_weight = weigh_locations(game, unit, side)
        unit.soft[side] = soft_weight / total_weight


@kernel
def total_abilities(game: Game, unit: Unit) -> None:
    """Bring up to date the totals that follow from abilities."""
    design, pools = game.setup.designs[unit.design], game.work.pools
    unit.loaded = unit.firepower = unit.energy_firepower = unit.reach = 0
    unit.indirect = design.indirect
    unit.least_range, before = MAX_RANGE, (unit.walk, unit.jump)
    for kind in range(len(pools)):
        unit.ready[kind] = pools[kind] = 0
    for slot in range(design.ability_count):
        ability = design.abilities[slot]
        charges = most_charges(unit, ability, slot)
        unit.ready[ability.kind] += unit.uses[slot].points
        unit.loaded += unit.uses[slot].charges * ability.damage
        pools[ability.kind] += charges * ability.gives
        unit.firepower += charges * ability.damage
        unit.energy_firepower += charges * ability.damage * ability.energy_attack
        unit.reach = max(unit.reach, ability.range * (charges > 0))
        if (ability.kind == WEAPON) & (charges > 0):
            unit.least_range = min(unit.least_range, ability.min_range)
    unit.walk, unit.jump = max(pools[LEGS], pools[THRUSTERS]), pools[JETS]
    unit.speed, unit.turning, unit.output = max(unit.walk, unit.jump), pools[TURN], pools[REACTOR]
    unit.drive = JETS if unit.jump == unit.speed else LEGS if pools[LEGS] == unit.speed else THRUSTERS
    unit.damage_for_energy = 0
    for number in range(design.weapon_count):
        weapon = design.abilities[design.weapons[number]]
        if most_charges(unit, weapon, design.weapons[number]) * weapon.energy > unit.output:
            unit.damage_for_energy = max(unit.damage_for_energy, weapon.damage / weapon.energy)
    if unit.alive and (unit.walk, unit.jump) != before:
        mark(game, unit)
