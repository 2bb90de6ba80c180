"""A unit's abilities: their charges (M7), and losing them (M14)."""

from hexwar_env.board.units import mark
from hexwar_env.compiler.kernels import kernel
from hexwar_env.compiler.lane_types import Ints
from hexwar_env.compiler.lanes import either
from hexwar_env.core.limits import MAX_RANGE
from hexwar_env.core.log import log
from hexwar_env.core.setups import NOBODY
from hexwar_env.mech.events import ABILITY_LOST
from hexwar_env.mech.state import (
    JETS,
    LEGS,
    REACTOR,
    THRUSTERS,
    TURN,
    UNCOUNTED,
    WEAPON,
    Ability,
    Design,
    Game,
    Unit,
)


@kernel
def most_charges(unit: Unit, ability: Ability, slot: int) -> int:
    """What the ability could take this round, given the E and the crew."""
    use = unit.uses[slot]
    ammo = use.ammo + use.charges * (ability.kind != WEAPON)  # see `take_charges`
    charges = either(use.ammo == UNCOUNTED, ability.charges, min(ability.charges, ammo))
    return either(unit.lost >> slot & 1 == 1, 0, charges)


@kernel
def points_given(ability: Ability, charges: Ints, extra_crew: Ints) -> Ints:
    return charges if ability.kind == WEAPON else charges * ability.gives + extra_crew


@kernel
def set_charges(unit: Unit, ability: Ability, slot: int, charges: int, extra_crew: int) -> None:
    use, points = unit.uses[slot], points_given(ability, charges, extra_crew)
    unit.ready[ability.kind] += points - use.points
    unit.loaded += (charges - use.charges) * ability.damage
    use.charges, use.extra_crew, use.points = charges, extra_crew, points


@kernel
def take_charges(unit: Unit, ability: Ability, slot: int, charges: int, extra_crew: int) -> None:
    """A weapon spends its ammo as it fires; anything else spends it as it takes charges."""
    if ability.kind != WEAPON and ability.ammo != UNCOUNTED:
        unit.uses[slot].ammo -= charges - unit.uses[slot].charges
    set_charges(unit, ability, slot, charges, extra_crew)


@kernel
def longest_move(unit: Unit) -> int:
    return max(unit.ready[LEGS], unit.ready[JETS], unit.ready[THRUSTERS])


@kernel
def make_new(unit: Unit, design: Design) -> None:
    """Full AP, a full battery (M6), and nothing allocated."""
    unit.energy, unit.energy_owed, unit.crew, unit.lost = design.battery, 0, design.crew, 0
    unit.initiative, unit.order, unit.target, unit.launched = 0, NOBODY, NOBODY, 0
    unit.health = unit.full_health
    for location in range(design.location_count):
        unit.ap[location] = design.locations[location].ap
    for slot in range(design.ability_count):
        use = unit.uses[slot]
        use.points = use.charges = use.extra_crew = use.fired = use.declared = 0
        use.ammo = design.abilities[slot].ammo


@kernel
def total_armour(unit: Unit, design: Design) -> None:
    """Bring up to date the totals that follow from AP."""
    unit.wrecked, unit.core_left = 0, unit.ap[0]
    front = left = right = rear = 0
    for index in range(design.location_count):
        location = design.locations[index]
        if unit.ap[index] == 0:
            unit.wrecked |= location.abilities
        if location.vital:
            unit.core_left = min(unit.core_left, unit.ap[index])
        if location.vital or unit.ap[index] == 0:
            front, left = front + location.weights[0], left + location.weights[1]
            right, rear = right + location.weights[2], rear + location.weights[3]
    totals = design.total_weights
    unit.soft[0], unit.soft[1] = front / totals[0], left / totals[1]
    unit.soft[2], unit.soft[3] = right / totals[2], rear / totals[3]


@kernel
def total_abilities(game: Game, unit: Unit) -> None:
    """Bring up to date the totals that follow from abilities."""
    design, pools = game.setup.designs[unit.design], game.work.pools
    unit.loaded = unit.firepower = unit.energy_firepower = unit.reach = 0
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


@kernel
def check_ap(game: Game, index: int) -> None:
    """Abilities of locations at 0 AP are out, with their charges and shield points (M14)."""
    unit = game.units[index]
    design, newly = game.setup.designs[unit.design], unit.wrecked & ~unit.lost
    if newly and unit.alive:
        unit.lost |= newly
        for slot in range(design.ability_count):
            if newly >> slot & 1:
                set_charges(unit, design.abilities[slot], slot, 0, 0)
                log(game, ABILITY_LOST, index, slot, 0, 0)
        total_abilities(game, unit)
