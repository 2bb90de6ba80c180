"""Features of facings: which weapons would bear, and which side the enemy would strike."""

import numpy as np

from hexwar_env.board.floods import NO_ROUTE
from hexwar_env.board.goals import choose_goal, progress
from hexwar_env.board.pursuit import pursue
from hexwar_env.board.routes import gait_of, tolls_for
from hexwar_env.board.sight import in_sight, line_from, look_at_foes
from hexwar_env.compiler.kernels import kernel
from hexwar_env.compiler.lane_types import Floats, Ints
from hexwar_env.compiler.lanes import ZERO, across, either, greater, lesser, single, span
from hexwar_env.compiler.records import Table
from hexwar_env.core.setups import NOBODY
from hexwar_env.core.shared_columns import PER_HEX
from hexwar_env.mech.abilities import most_charges
from hexwar_env.mech.arcs import about_face, bearing_to, bears, off_angle, side_struck, turned
from hexwar_env.mech.attack import total_needed
from hexwar_env.mech.columns import PER_POINT
from hexwar_env.mech.features.fire import expected_fire, loaded_reach, softness, worth_of
from hexwar_env.mech.features.foes import further_opponents, list_opponents, list_quarries
from hexwar_env.mech.state import THRUSTERS, Game, Unit


@kernel
def describe_turns(game: Game) -> None:
    """All the options fit in one span."""
    setup, work, unit, these = game.setup, game.work, game.units[game.state.actor], span(0)
    rows, facing, foe_count = work.rows, turned(unit.facing, work.options[these]), list_opponents(game, unit)
    describe_headings(game, unit, facing, bearing_to(unit, game.units[work.foes[0]]))
    armed = 0  # the foes up to the last that is in range of a loaded weapon, its own or the unit's
    for rank in range(foe_count):
        if work.foe_distances[rank] <= loaded_reach(unit, game.units[work.foes[rank]]):
            armed = rank + 1
    if armed:
        look_at_foes(game, unit, armed)
    for rank in range(foe_count):
        foe, hexes = game.units[work.foes[rank]], work.foe_distances[rank]
        towards, foe_facing = bearing_to(unit, foe), about_face(foe.facing)
        own_soft = softness(unit, side_struck(facing, towards))
        rows.exposure[these] += foe.firepower * PER_POINT * (hexes <= foe.reach + foe.speed) * own_soft
        if hexes <= loaded_reach(unit, foe) and in_sight(
            game, setup.lines[line_from(game, unit, foe.q, foe.r)]
        ):
            needed, off = total_needed(setup, foe, foe.cover), off_angle(facing, towards)
            dealt = expected_fire(game, unit, needed, hexes, off, hexes)[0]
            rows.damage[these] = greater(rows.damage[these], dealt)
            rows.best_damage[these] = greater(rows.best_damage[these], worth_of(dealt, foe))
            foe_soft = foe.soft[side_struck(foe_facing, towards)]
            rows.core_damage[these] = greater(rows.core_damage[these], dealt * foe_soft)
            needed, off = total_needed(setup, unit, unit.cover), off_angle(foe_facing, towards)
            taken = np.float64(expected_fire(game, foe, needed, hexes, off, hexes)[0])
            rows.threat[these] += taken
            rows.core_threat[these] += taken * own_soft
    if unit.loaded:
        try_further_foes(game, unit, facing, further_opponents(game, unit, foe_count, unit.reach))
    if unit.drive == THRUSTERS:
        describe_courses(game, unit, facing)


@kernel
def try_further_foes(game: Game, unit: Unit, facing: Ints, count: int) -> None:
    setup, rows, these = game.setup, game.work.rows, span(0)
    if count:
        look_at_foes(game, unit, count)
    for rank in range(count):
        foe = game.units[game.work.foes[rank]]
        line = setup.lines[line_from(game, unit, foe.q, foe.r)]
        if in_sight(game, line):
            needed, off = total_needed(setup, foe, foe.cover), off_angle(facing, line.bearing)
            dealt = expected_fire(game, unit, needed, line.distance, off, line.distance)[0]
            rows.best_damage[these] = greater(rows.best_damage[these], worth_of(dealt, foe))


@kernel
def describe_courses(game: Game, unit: Unit, facing: Ints) -> None:
    """A unit with thrusters can next go only ahead (M11)."""
    work, goal, these = game.work, game.work.goal, span(0)
    choose_goal(game, unit)
    if goal.page != NOBODY:
        work.rows.goal_progress[these] = progress_ahead(game, unit, facing, game.routes, goal.page)
    list_quarries(game, unit)
    pursue(game, unit, 1)
    work.rows.enemy_progress[these] = progress_ahead(game, unit, facing, work.flood.routes, 0)


@kernel
def progress_ahead(game: Game, unit: Unit, facing: Ints, routes: Table[int], page: int) -> Floats:
    """Of the best of the three first steps, with a tenth of the one dead ahead to settle ties."""
    here, tolls, step = routes[page + unit.hex], tolls_for(game, gait_of(game, unit)), single(PER_HEX)
    best, ahead = ZERO - step, ZERO
    for faces in (1, 5, 0):
        there = unit.hex + across(game.setup.steps, 1 + turned(facing, faces)).hex_shift
        gain = greater(lesser(single(progress(unit, here, routes[page + there])), step), -step)
        ahead = either(game.routes[tolls + there] < NO_ROUTE, gain, -step)
        best = greater(best, ahead)
    return best + ahead * single(0.1)


@kernel
def describe_headings(game: Game, unit: Unit, facing: Ints, towards_nearest: int) -> None:
    rows, design, these = game.work.rows, game.setup.designs[unit.design], span(0)
    off = off_angle(facing, towards_nearest)
    rows.angle[these] = off * (1 / 6)
    if not unit.reserve:
        ahead = across(game.hexes, unit.hex + across(game.setup.steps, 1 + facing).hex_shift)
        rows.objective_distance[these] = lesser(ahead.objective_steps, unit.objective_steps + 1) * PER_HEX
    for number in range(design.weapon_count):
        slot = design.weapons[number]
        weapon = design.abilities[slot]
        full_damage = most_charges(unit, weapon, slot) * weapon.damage
        rows.damage_potential[these] += full_damage * PER_POINT * bears(weapon.arc, off)
