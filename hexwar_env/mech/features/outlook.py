"""What the round offers a unit that is about to allocate: the shots in its reach, and the fire to expect."""

from hexwar_env.board.atlas import NOTES, NOTES_SIZE, take_notes
from hexwar_env.board.goals import choose_goal
from hexwar_env.board.outlook import lines_from, locate_destinations
from hexwar_env.board.paths import list_steps
from hexwar_env.board.sight import each_in_sight, look
from hexwar_env.board.spotting import has_sight, spot_targets, was_spotted
from hexwar_env.board.units import distance
from hexwar_env.board.weapons import may_aim_at
from hexwar_env.compiler.kernels import kernel
from hexwar_env.compiler.lanes import LANES, either, lowest, span
from hexwar_env.compiler.memory import table_in
from hexwar_env.core.game import LEAVING
from hexwar_env.mech.abilities import longest_move, most_charges
from hexwar_env.mech.arcs import AT_60, about_face, bears, could_bear, off_angle
from hexwar_env.mech.attack import can_reach
from hexwar_env.mech.features.fire import damage_of_charges
from hexwar_env.mech.features.foes import add_further_opponents, list_opponents
from hexwar_env.mech.movement import find_paths
from hexwar_env.mech.state import NO_SHOT, SENSORS, Game, Opening, Outlook, Unit, design_of

OUTLOOK = Outlook.dtype
assert OUTLOOK.itemsize <= 2 * NOTES_SIZE


@kernel
def outlook_of(game: Game) -> Outlook:
    """After `refresh_outlook`. It is kept with the routes, so that observing never changes the state."""
    outlook: Outlook = table_in(game.routes, NOTES, OUTLOOK, 1)[0]
    return outlook


@kernel
def refresh_outlook(game: Game) -> None:
    outlook, unit = outlook_of(game), game.units[game.state.actor]
    if take_notes(game, unit.number):
        outlook.goal_route = unit.objective_route
        if game.setup.objective_count > 1 or game.setup.mission:
            choose_goal(game, unit)
            outlook.goal_route = max(game.work.goal.route, int(game.work.goal.kind == LEAVING))
        count_incoming(game, unit)
        find_openings(game, unit)


@kernel
def has_shot(game: Game, unit: Unit) -> bool:
    found = False
    for number in range(game.setup.designs[unit.design].weapon_count):
        found |= outlook_of(game).openings[number].route < NO_SHOT
    return found


@kernel
def count_incoming(game: Game, unit: Unit) -> None:
    """Enemies that have yet to allocate may do anything, so only their energy weapons are counted."""
    outlook, first = outlook_of(game), game.setup.first_unit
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
            damage *= may_aim_at(weapon, design_of(game, unit).kind)
            outlook.incoming += damage
            outlook.incoming_energy += damage * weapon.energy_attack


@kernel
def find_openings(game: Game, unit: Unit) -> None:
    work, design, openings = game.work, game.setup.designs[unit.design], outlook_of(game).openings
    count = list_opponents(game, unit)
    nearest = game.units[work.foes[0]]
    for number in range(design.weapon_count):
        opening = openings[number]
        opening.slot, opening.target = design.weapons[number], nearest.number
        opening.route = opening.route_ahead = NO_SHOT
    work.reach_count = 0
    spot_targets(game, unit, unit.speed)
    try_foes(game, unit, 0, count)
    if not has_shot(game, unit):
        try_foes(game, unit, count, add_further_opponents(game, unit, count, unit.reach + unit.speed))
    for number in range(design.weapon_count):
        weigh_opening(game, unit, openings[number], nearest)
    sort_openings(game, design.weapon_count)


@kernel
def could_improve(game: Game, unit: Unit, hexes: int) -> bool:
    """Whether an enemy so far away could give some weapon a shot for a shorter move than it needs so far."""
    design, better = game.setup.designs[unit.design], False
    for number in range(design.weapon_count):
        opening = outlook_of(game).openings[number]
        least = max(hexes - design.abilities[opening.slot].range, 0)
        better |= (least < opening.route) & (least <= unit.speed)
    return better and hexes <= unit.reach + unit.speed


@kernel
def list_reach(game: Game, unit: Unit) -> None:
    """Put in `work.destinations` the hexes of its longest move, with their costs."""
    work = game.work
    find_paths(game, unit.drive, unit.speed)
    work.reach_count = list_steps(game, unit, unit.speed, 0, work.reach)
    work.reach[span(work.reach_count)] = 0
    for first in range(0, work.reach_count, LANES):
        locate_destinations(game, unit, work.reach, span(first))
        work.route_costs[span(first)] = work.costs[work.destinations.hex[span(first)] + work.cell_shift]


@kernel
def try_foes(game: Game, unit: Unit, first: int, past: int) -> None:
    """These of `work.foes`."""
    for rank in range(first, past):
        foe = game.units[game.work.foes[rank]]
        if could_improve(game, unit, distance(unit, foe)):
            if game.work.reach_count == 0:
                list_reach(game, unit)
            try_foe(game, unit, foe)


@kernel
def try_foe(game: Game, unit: Unit, foe: Unit) -> None:
    setup, work = game.setup, game.work
    design, facing = setup.designs[unit.design], about_face(unit.facing)
    look(game, foe, unit.q, unit.r, unit.speed)
    for first in range(0, work.reach_count, LANES):
        these = span(first)
        line = lines_from(game, foe, unit, these)
        seen, off = each_in_sight(game, line), off_angle(facing, line.bearing)
        for number in range(design.weapon_count):
            opening = outlook_of(game).openings[number]
            weapon = design.abilities[opening.slot]
            if not may_aim_at(weapon, design_of(game, foe).kind):
                continue
            clear = can_reach(weapon, line.distance, AT_60) & has_sight(weapon, seen, was_spotted(game, foe))
            in_range = either(clear, work.route_costs[these], NO_SHOT)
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
    openings, order = outlook_of(game).openings, outlook_of(game).order
    for number in range(count):
        place, one = number, openings[number]
        while place > 0:
            other = openings[order[place - 1]]
            if other.damage * one.energy >= one.damage * other.energy:
                break
            order[place], place = order[place - 1], place - 1
        order[place] = number
