"""Features of allocation options: what the charges would add, and what they leave for the rest."""

from hexwar_env.board.foes import nearest_foe
from hexwar_env.board.units import distance
from hexwar_env.compiler.kernels import kernel
from hexwar_env.compiler.lane_types import Floats, Ints, Span
from hexwar_env.compiler.lanes import LANES, bits, greater, lesser, span
from hexwar_env.core.shared_columns import PER_HEX
from hexwar_env.engine.observe import wants
from hexwar_env.mech.abilities import crew_cost, energy_cost, longest_move, most_charges, points_given
from hexwar_env.mech.arcs import bearing_to, bears, off_angle
from hexwar_env.mech.columns import PER_POINT, OptionRow
from hexwar_env.mech.encoding import charges_and_crew
from hexwar_env.mech.features.fire import damage_of_charges
from hexwar_env.mech.features.openings import (
    describe_openings,
    describe_spending,
    likely_charges,
    newly_absorbed,
    points_of_others,
)
from hexwar_env.mech.features.outlook import refresh_outlook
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
    design_of,
)

HALF_TURN = 3
OPENINGS = OptionRow.set_of("shot_damage", "shot_route", "target_worth", "goal_progress", "shielded")
SPENDING = OptionRow.set_of("damage_forgone", "next_damage")


@kernel
def describe_allocations(game: Game) -> None:
    unit = game.units[game.state.actor]
    ability = design_of(game, unit).abilities[game.state.ability]
    foe = game.units[nearest_foe(game, unit)]  # a missile too: it is worth a charge to shoot down
    gap = distance(unit, foe)
    closest, energy_wanted, crew_wanted = look_ahead(game, unit, gap, foe.speed)
    if wants(game, OPENINGS | SPENDING):
        refresh_outlook(game)
    for first in range(0, game.work.option_count, LANES):
        describe_costs(game, unit, ability, energy_wanted, crew_wanted, span(first))
        describe_gains(game, unit, foe, closest, span(first))
        if wants(game, OPENINGS):
            describe_openings(game, unit, gap - closest, span(first))
    if ability.energy and wants(game, SPENDING):
        describe_spending(game, unit, unit.speed if ability.kind <= THRUSTERS else gap - closest)


@kernel
def describe_costs(
    game: Game, unit: Unit, ability: Ability, energy_wanted: int, crew_wanted: int, these: Span
) -> None:
    rows, battery = game.work.rows, design_of(game, unit).battery
    charges, extra_crew = charges_and_crew(game, game.work.options[these])
    store = unit.energy - energy_cost(ability, charges)
    crew = unit.crew - crew_cost(ability, charges, extra_crew)
    unused = ability.charges * ability.gives - points_given(ability, charges, extra_crew)
    output = unit.output - unused * (ability.kind == REACTOR)
    rows.energy[these] = energy_cost(ability, charges) * PER_POINT
    rows.energy_short[these] = greater(energy_wanted - store, 0) * PER_POINT
    rows.energy_wasted[these] = greater(greater(store - energy_wanted, 0) + output - battery, 0) * PER_POINT
    rows.crew_short[these] = greater(crew_wanted - crew, 0) * PER_POINT


@kernel
def describe_gains(game: Game, unit: Unit, foe: Unit, closest: int, these: Span) -> None:
    """Against the nearest foe, to which the unit can get as near as `closest`."""
    rows, design, slot = game.work.rows, design_of(game, unit), game.state.ability
    ability, off = design.abilities[slot], off_angle(unit.facing, bearing_to(unit, foe))
    charges, extra_crew = charges_and_crew(game, game.work.options[these])
    points, others = points_given(ability, charges, extra_crew), points_of_others(unit, ability, slot)
    if ability.kind == WEAPON:
        if closest - foe.speed <= ability.range:
            damage = damage_of_charges(game, unit, foe, slot, charges, extra_crew)
            add_damage(game, these, damage, closest <= ability.range)
        rows.distance[these] = max(distance(unit, foe) - ability.range, 0) * (charges > 0) * PER_HEX
        rows.angle[these] = (charges > 0) & (not bears(ability.arc, off))
    elif ability.kind <= THRUSTERS:
        describe_drive(game, unit, foe, greater(others + points, longest_move(unit)), these)
    elif ability.kind == TURN:
        faces = lesser(others + points, HALF_TURN)
        rows.amount[these] = (faces - min(others, HALF_TURN)) * PER_POINT
        rows.angle[these] = greater(off - 2 * faces, 0) * (1 / 6)
    elif ability.kind == SHIELD:
        rows.absorbed[these] = newly_absorbed(others, points, energy_fire_in_reach(game, unit))
    elif ability.kind == SENSORS:
        describe_sensors(game, unit, foe, closest, points, these)
    elif ability.kind == REPAIR:
        rows.amount[these] = lesser(points, max(unit.full_health - unit.health - others, 0)) * PER_POINT
    elif ability.kind == REACTOR:
        rows.amount[these] = points * PER_POINT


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
def add_damage(game: Game, these: Span, damage: Floats, in_range: bool) -> None:
    """Unless the unit's own move brings the foe `in_range`, it is only potential."""
    game.work.rows.damage_potential[these] += damage * PER_POINT
    game.work.rows.damage[these] += damage * PER_POINT * in_range


@kernel
def describe_drive(game: Game, unit: Unit, foe: Unit, move: Ints, these: Span) -> None:
    rows, design, so_far, gap = game.work.rows, design_of(game, unit), longest_move(unit), distance(unit, foe)
    rows.amount[these] = (move - so_far) * PER_POINT
    rows.distance[these] = greater(gap - move, 0) * PER_HEX
    rows.objective_distance[these] = greater(unit.objective_steps - move, 0) * PER_HEX
    rows.hazard[these] = game.setup.effects[game.hexes[unit.hex].terrain].damage * PER_POINT * (move == 0)
    for number in range(design.weapon_count):
        slot = design.weapons[number]
        gains_range = (gap - move <= design.abilities[slot].range) & (
            design.abilities[slot].range < gap - so_far
        )
        if bits(gains_range):
            damage = damage_of_charges(game, unit, foe, slot, likely_charges(game, unit, slot), 0)
            add_damage(game, these, damage * gains_range, True)


@kernel
def describe_sensors(game: Game, unit: Unit, foe: Unit, closest: int, points: Ints, these: Span) -> None:
    design = design_of(game, unit)
    for number in range(design.weapon_count):
        slot = design.weapons[number]
        charges, reach = likely_charges(game, unit, slot), design.abilities[slot].range
        if closest - foe.speed <= reach:
            aided = damage_of_charges(game, unit, foe, slot, charges, points)
            unaided = damage_of_charges(game, unit, foe, slot, charges, 0)
            add_damage(game, these, aided * (points > 0), closest <= reach)
            add_damage(game, these, -unaided * (points > 0), closest <= reach)


@kernel
def energy_fire_in_reach(game: Game, unit: Unit) -> int:
    total, first = 0, game.setup.first_unit
    for index in range(first[1 - unit.side], first[2 - unit.side]):
        foe = game.units[index]
        total += foe.energy_firepower * (foe.alive & (distance(unit, foe) <= foe.reach + foe.speed))
    return total
