"""Features of allocation options: what the charges would add, and what they leave for the rest."""

from hexwar_env.board.foes import nearest_foe
from hexwar_env.board.units import distance
from hexwar_env.compiler.kernels import kernel
from hexwar_env.compiler.lane_types import Span
from hexwar_env.compiler.lanes import LANES, greater, span
from hexwar_env.core.shared_columns import PER_HEX
from hexwar_env.mech.abilities import longest_move, most_charges, points_given
from hexwar_env.mech.arcs import bearing_to, bears, off_angle
from hexwar_env.mech.columns import PER_POINT
from hexwar_env.mech.encoding import charges_and_crew
from hexwar_env.mech.features.fire import damage_of_charges
from hexwar_env.mech.features.openings import describe_openings, likely_charges
from hexwar_env.mech.state import (
    JETS,
    LEGS,
    REACTOR,
    REPAIR,
    SENSORS,
    SHIELD,
    THRUSTERS,
    TURN,
    WEAPON,
    Ability,
    Game,
    Unit,
)

HALF_TURN = 3


@kernel
def describe_allocations(game: Game) -> None:
    work, unit, slot = game.work, game.units[game.state.actor], game.state.ability
    design = game.setup.designs[unit.design]
    ability = design.abilities[slot]
    foe = game.units[nearest_foe(game, unit)]  # a missile too: it is worth a charge to shoot down
    gap, towards = distance(unit, foe), bearing_to(unit, foe)
    closest, energy_wanted, crew_wanted = look_ahead(game, unit, gap, foe.speed)
    rows, others = work.rows, unit.ready[ability.kind] - unit.uses[slot].points
    incoming = energy_fire_in_reach(game, unit) if ability.kind == SHIELD else 0
    for first in range(0, work.option_count, LANES):
        describe_costs(game, unit, ability, energy_wanted, crew_wanted, span(first))
    for option in range(work.option_count):
        charges, extra_crew = charges_and_crew(game, work.options[option])
        points = points_given(ability, charges, extra_crew)
        if ability.kind == WEAPON and charges > 0:
            add_damage(game, option, foe, closest, slot, charges, extra_crew, 1.0)
            rows.distance[option] = max(gap - ability.range, 0) * PER_HEX
            rows.angle[option] = not bears(ability.arc, off_angle(unit.facing, towards))
        elif ability.kind <= THRUSTERS:
            describe_drive(game, option, foe, gap, max(others + points, longest_move(unit)))
        elif ability.kind == TURN:
            faces = min(others + points, HALF_TURN)
            rows.amount[option] = (faces - min(others, HALF_TURN)) * PER_POINT
            rows.angle[option] = max(off_angle(unit.facing, towards) - 2 * faces, 0) * (1 / 6)
        elif ability.kind == SHIELD:
            rows.absorbed[option] = (min(others + points, incoming) - min(others, incoming)) * PER_POINT
        elif ability.kind == SENSORS and points > 0:
            for number in range(design.weapon_count):
                weapon = design.weapons[number]
                add_damage(
                    game, option, foe, closest, weapon, likely_charges(game, unit, weapon), points, 1.0
                )
                add_damage(game, option, foe, closest, weapon, likely_charges(game, unit, weapon), 0, -1.0)
        elif ability.kind == REPAIR:
            rows.amount[option] = min(points, max(unit.full_health - unit.health - others, 0)) * PER_POINT
        elif ability.kind == REACTOR:
            rows.amount[option] = points * PER_POINT
    describe_openings(game, gap - closest)


@kernel
def describe_costs(
    game: Game, unit: Unit, ability: Ability, energy_wanted: int, crew_wanted: int, these: Span
) -> None:
    rows, battery = game.work.rows, game.setup.designs[unit.design].battery
    charges, extra_crew = charges_and_crew(game, game.work.options[these])
    store = unit.energy - charges * ability.energy
    crew = unit.crew - (ability.crew + extra_crew) * (charges > 0)
    unused = ability.charges * ability.gives - points_given(ability, charges, extra_crew)
    output = unit.output - unused * (ability.kind == REACTOR)
    rows.energy[these] = charges * ability.energy * PER_POINT
    rows.energy_short[these] = greater(energy_wanted - store, 0) * PER_POINT
    rows.energy_wasted[these] = greater(greater(store - energy_wanted, 0) + output - battery, 0) * PER_POINT
    rows.crew_short[these] = greater(crew_wanted - crew, 0) * PER_POINT


@kernel
def look_ahead(game: Game, unit: Unit, gap: int, foe_speed: int) -> tuple[int, int, int]:
    """How close the unit can still get to its foe, and the E and crew that its later weapons could use."""
    design, pools, later = game.setup.designs[unit.design], game.work.pools, game.state.ability + 1
    for mode in range(LEGS, THRUSTERS + 1):
        pools[mode] = unit.ready[mode]
    energy = crew = 0
    for slot in range(later, design.ability_count):
        ability = design.abilities[slot]
        charges = most_charges(unit, ability, slot)
        if ability.kind <= THRUSTERS:
            pools[ability.kind] += (charges - unit.uses[slot].charges) * ability.gives
        elif ability.kind == WEAPON and charges > 0 and gap - unit.speed - foe_speed // 2 <= ability.range:
            energy, crew = energy + charges * ability.energy, crew + ability.crew
    return gap - max(pools[LEGS], pools[JETS], pools[THRUSTERS]), energy, crew


@kernel
def add_damage(
    game: Game, option: int, foe: Unit, closest: int, slot: int, charges: int, bonus: int, sign: float
) -> None:
    """Add what a weapon's charges would do to the foe."""
    unit = game.units[game.state.actor]
    weapon = game.setup.designs[unit.design].abilities[slot]
    if charges > 0 and closest - foe.speed <= weapon.range:
        damage = damage_of_charges(game, unit, foe, slot, charges, bonus) * sign * PER_POINT
        game.work.rows.damage_potential[option] += damage
        game.work.rows.damage[option] += damage * (closest <= weapon.range)


@kernel
def describe_drive(game: Game, option: int, foe: Unit, gap: int, move: int) -> None:
    rows, unit = game.work.rows, game.units[game.state.actor]
    design, so_far = game.setup.designs[unit.design], longest_move(unit)
    rows.amount[option] = (move - so_far) * PER_POINT
    rows.distance[option] = max(gap - move, 0) * PER_HEX
    rows.objective_distance[option] = max(unit.objective_steps - move, 0) * PER_HEX
    rows.hazard[option] = game.setup.effects[game.hexes[unit.hex].terrain].damage * PER_POINT * (move == 0)
    for number in range(design.weapon_count if move > so_far else 0):
        slot = design.weapons[number]
        if gap - move <= design.abilities[slot].range < gap - so_far:
            add_damage(game, option, foe, gap - move, slot, likely_charges(game, unit, slot), 0, 1.0)


@kernel
def energy_fire_in_reach(game: Game, unit: Unit) -> int:
    total, first = 0, game.setup.first_unit
    for index in range(first[1 - unit.side], first[2 - unit.side]):
        foe = game.units[index]
        total += foe.energy_firepower * (foe.alive & (distance(unit, foe) <= foe.reach + foe.speed))
    return total
