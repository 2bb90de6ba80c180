"""What the round offers a unit that is about to allocate: the shots in its reach, and the fire to expect."""

from hexwar_env.board.goals import choose_goal
from hexwar_env.board.outlook import locate_destinations
from hexwar_env.board.paths import list_ends
from hexwar_env.board.sight import each_in_sight, line_from, look
from hexwar_env.board.units import distance
from hexwar_env.compiler.kernels import kernel
from hexwar_env.compiler.lanes import LANES, across, either, lowest, span
from hexwar_env.core.setups import NOBODY
from hexwar_env.mech.abilities import longest_move, most_charges
from hexwar_env.mech.arcs import AT_60, about_face, bears, could_bear, off_angle
from hexwar_env.mech.attack import can_reach
from hexwar_env.mech.features.fire import damage_of_charges
from hexwar_env.mech.features.foes import further_opponents, list_opponents
from hexwar_env.mech.features.openings import has_shot
from hexwar_env.mech.movement import find_paths
from hexwar_env.mech.state import NO_SHOT, SENSORS, Game, Opening, Unit


@kernel
def refresh_outlook(game: Game) -> None:
    outlook, unit = game.state.outlook, game.units[game.state.actor]
    if outlook.unit == NOBODY:
        outlook.unit, outlook.goal_route = unit.number, unit.objective_route
        if game.setup.objective_count > 1:
            choose_goal(game, unit)
            outlook.goal_route = game.work.goal.route
        count_incoming(game, unit)
        find_openings(game, unit)


@kernel
def count_incoming(game: Game, unit: Unit) -> None:
    """Enemies that have yet to allocate may do anything, so only their energy weapons are counted."""
    outlook, first = game.state.outlook, game.setup.first_unit
    outlook.incoming = outlook.incoming_energy = 0
    for index in range(first[1 - unit.side], first[2 - unit.side]):
        foe = game.units[index]
        gap = distance(unit, foe)
        if not foe.alive or gap > foe.reach + foe.speed + unit.speed:
            continue
        if foe.order > unit.order:
            outlook.incoming_energy += foe.energy_firepower * (gap <= foe.reach + foe.speed)
            continue
        design = game.setup.designs[foe.design]
        for number in range(design.weapon_count):
            weapon, charges = (
                design.abilities[design.weapons[number]],
                foe.uses[design.weapons[number]].charges,
            )
            damage = charges * weapon.damage * (gap <= weapon.range + longest_move(foe) + unit.speed // 2)
            outlook.incoming += damage
            outlook.incoming_energy += damage * weapon.energy_attack


@kernel
def find_openings(game: Game, unit: Unit) -> None:
    work, design, openings = game.work, game.setup.designs[unit.design], game.state.outlook.openings
    count, listed = list_opponents(game, unit), False
    nearest = game.units[work.foes[0]]
    for number in range(design.weapon_count):
        opening = openings[number]
        opening.slot, opening.target = design.weapons[number], nearest.number
        opening.route = opening.route_ahead = NO_SHOT
    for further in (False, True):
        if further:
            count = (
                0 if has_shot(game, unit) else further_opponents(game, unit, count, unit.reach + unit.speed)
            )
        for rank in range(count):
            foe = game.units[work.foes[rank]]
            if could_improve(game, unit, distance(unit, foe)):
                if not listed:
                    list_reach(game, unit)
                    listed = True
                try_foe(game, unit, foe)
    work.option_count = 1
    for number in range(design.weapon_count):
        weigh_opening(game, unit, openings[number], nearest)
    sort_openings(game, design.weapon_count)


@kernel
def could_improve(game: Game, unit: Unit, hexes: int) -> bool:
    """Whether an enemy so far away could give some weapon a shot for a shorter move than it needs so far."""
    design, better = game.setup.designs[unit.design], False
    for number in range(design.weapon_count):
        opening = game.state.outlook.openings[number]
        least = max(hexes - design.abilities[opening.slot].range, 0)
        better |= (least < opening.route) & (least <= unit.speed)
    return better and hexes <= unit.reach + unit.speed


@kernel
def list_reach(game: Game, unit: Unit) -> None:
    """Put in `work.destinations` the hexes of its longest move, with their costs."""
    work = game.work
    find_paths(game, unit.drive, unit.speed)
    list_ends(game, unit.number, unit.speed, 0)
    work.options[span(work.option_count)] = 0
    for first in range(0, work.option_count, LANES):
        locate_destinations(game, unit, span(first))
        work.route_costs[span(first)] = work.costs[work.destinations.hex[span(first)] + work.cell_shift]


@kernel
def try_foe(game: Game, unit: Unit, foe: Unit) -> None:
    setup, work, there = game.setup, game.work, game.work.destinations
    design, facing = setup.designs[unit.design], about_face(unit.facing)
    look(game, foe, unit.q, unit.r, unit.speed)
    for first in range(0, work.option_count, LANES):
        these = span(first)
        line = across(setup.lines, line_from(game, foe, unit.q + there.dq[these], unit.r + there.dr[these]))
        costs = either(each_in_sight(game, line), work.route_costs[these], NO_SHOT)
        off = off_angle(facing, line.bearing)
        for number in range(design.weapon_count):
            opening = game.state.outlook.openings[number]
            weapon = design.abilities[opening.slot]
            in_range = either(can_reach(weapon, line.distance, AT_60), costs, NO_SHOT)
            route = lowest(either(could_bear(weapon.arc, off, unit.turning), in_range, NO_SHOT))
            if route < NO_SHOT:
                ahead = lowest(either(bears(weapon.arc, off), in_range, NO_SHOT))
                opening.route_ahead = min(opening.route_ahead, ahead)
                if route < opening.route:
                    opening.route, opening.target = route, foe.number


@kernel
def weigh_opening(game: Game, unit: Unit, opening: Opening, nearest: Unit) -> None:
    weapon = game.setup.designs[unit.design].abilities[opening.slot]
    charges = most_charges(unit, weapon, opening.slot)
    opening.charges, opening.energy = charges, weapon.energy
    opening.soon = distance(unit, nearest) <= weapon.range + 2 * unit.speed + nearest.speed
    given = unit.ready[SENSORS] + unit.uses[opening.slot].extra_crew  # left out, as it changes on the way
    opening.damage = damage_of_charges(game, unit, game.units[opening.target], opening.slot, charges, -given)
    opening.damage /= max(charges, 1)


@kernel
def sort_openings(game: Game, count: int) -> None:
    openings, order = game.state.outlook.openings, game.state.outlook.order
    for number in range(count):
        place, one = number, openings[number]
        while place > 0:
            other = openings[order[place - 1]]
            if other.damage * one.energy >= one.damage * other.energy:
                break
            order[place], place = order[place - 1], place - 1
        order[place] = number
