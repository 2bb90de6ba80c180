"""Features of facings: which weapons would bear, and which side the enemy would strike."""

from hexwar_env.board.floods import has
from hexwar_env.board.goals import choose_goal
from hexwar_env.board.pursuit import pursue_together
from hexwar_env.board.routes import gait_of, progress, tolls_for
from hexwar_env.board.sight import in_sight, line_to, look_at_foes
from hexwar_env.board.spotting import spot_both_ways, was_spotted
from hexwar_env.board.units import distance
from hexwar_env.compiler.kernels import kernel
from hexwar_env.compiler.lane_types import Floats, Ints
from hexwar_env.compiler.lanes import across, either, greater, lesser, single, span
from hexwar_env.core.setups import NOBODY
from hexwar_env.core.shared_columns import PER_HEX
from hexwar_env.engine.observe import wants
from hexwar_env.mech.abilities import most_charges
from hexwar_env.mech.arcs import about_face, bearing_to, bears, off_angle, side_struck, turned
from hexwar_env.mech.columns import PER_POINT, OptionRow
from hexwar_env.mech.features.fire import could_fire, expected_fire, loaded_reach, softness, worth_of
from hexwar_env.mech.features.foes import add_further_opponents, choose_quarries, list_opponents
from hexwar_env.mech.shot import shot_from
from hexwar_env.mech.state import THRUSTERS, Game, Unit

ANY_SHOT, GOAL, PURSUIT = map(OptionRow.set_of, ("best_damage", "goal_progress", "enemy_progress"))


@kernel
def describe_turns(game: Game) -> None:
    """All the options fit in one span."""
    work, unit = game.work, game.units[game.state.actor]
    facing, nearest = turned(unit.facing, work.options[span(0)]), list_opponents(game, unit)
    describe_headings(game, unit, facing, bearing_to(unit, game.units[work.foes[0]]))
    count = nearest
    if unit.loaded and wants(game, ANY_SHOT):
        count = add_further_opponents(game, unit, nearest, unit.reach)
    armed = 0  # the foes up to the last that is in range of a loaded weapon, its own or the unit's
    for rank in range(count):
        foe = game.units[work.foes[rank]]
        armed = either(distance(unit, foe) <= loaded_reach(unit, foe), rank + 1, armed)
    if armed:
        if game.setup.weapon_effects:
            spot_both_ways(game, unit)
        look_at_foes(game, unit, armed)
    for rank in range(count):
        face_foe(game, unit, game.units[work.foes[rank]], facing, rank < nearest)
    if unit.drive == THRUSTERS:
        describe_courses(game, unit, facing)


@kernel
def face_foe(game: Game, unit: Unit, foe: Unit, facing: Ints, among_nearest: bool) -> None:
    """A further foe counts only for `best_damage`."""
    rows, these, hexes = game.work.rows, span(0), distance(unit, foe)
    towards, foe_facing = bearing_to(unit, foe), about_face(foe.facing)
    own_side = side_struck(facing, towards)
    own_soft = softness(unit, own_side)
    if among_nearest:
        rows.exposure[these] += foe.firepower * PER_POINT * (hexes <= foe.reach + foe.speed) * own_soft
    if hexes > loaded_reach(unit, foe):
        return
    seen = in_sight(game, line_to(unit, foe))
    if not (seen or unit.indirect or foe.indirect):
        return
    shot = shot_from(hexes, side_struck(foe_facing, towards), foe.cover, unit.moved, foe.moved)
    dealt = expected_fire(
        game, unit, foe, shot, off_angle(facing, towards), seen, was_spotted(game, foe), hexes
    )[0]
    rows.best_damage[these] = greater(rows.best_damage[these], worth_of(dealt, foe))
    if among_nearest:
        rows.damage[these] = greater(rows.damage[these], dealt)
        rows.core_damage[these] = greater(rows.core_damage[these], dealt * foe.soft[shot.side])
    if among_nearest and could_fire(foe, hexes):
        reply, off = (
            shot_from(hexes, own_side, unit.cover, foe.moved, unit.moved),
            off_angle(foe_facing, towards),
        )
        taken = 1.0 * expected_fire(game, foe, unit, reply, off, seen, was_spotted(game, unit), hexes)[0]
        rows.threat[these] += taken
        rows.core_threat[these] += taken * own_soft


@kernel
def describe_courses(game: Game, unit: Unit, facing: Ints) -> None:
    """A unit with thrusters can next go only ahead (M11)."""
    rows, goal, these = game.work.rows, game.work.goal, span(0)
    if wants(game, GOAL):
        choose_goal(game, unit)
        if goal.page != NOBODY:
            rows.goal_progress[these] = progress_ahead(game, unit, facing, goal.page)
    if wants(game, PURSUIT):
        choose_quarries(game, unit)
        rows.enemy_progress[these] = progress_ahead(game, unit, facing, pursue_together(game, unit))


@kernel
def progress_ahead(game: Game, unit: Unit, facing: Ints, page: int) -> Floats:
    """Of the best of the three first steps, with a tenth of the one dead ahead to settle ties."""
    routes, gains, step = game.routes, game.work.face_gains, single(PER_HEX)
    tolls = tolls_for(game, gait_of(game, unit))
    for face in range(6):
        there = unit.hex + game.setup.face_shifts[face]
        gain = greater(
            lesser(single(progress(unit, routes[page + unit.hex], routes[page + there])), step), -step
        )
        gains[face] = either(has(routes, tolls, there), gain, -step)
    ahead = gains[facing]
    return greater(greater(gains[turned(facing, 1)], gains[turned(facing, 5)]), ahead) + ahead * single(0.1)


@kernel
def describe_headings(game: Game, unit: Unit, facing: Ints, towards_nearest: int) -> None:
    rows, design, these = game.work.rows, game.setup.designs[unit.design], span(0)
    off = off_angle(facing, towards_nearest)
    rows.angle[these] = off * (1 / 6)
    if not unit.reserve:
        ahead = across(game.hexes, unit.hex + game.setup.face_shifts[facing])
        rows.objective_distance[these] = lesser(ahead.objective_steps, unit.objective_steps + 1) * PER_HEX
    for number in range(design.weapon_count):
        slot = design.weapons[number]
        weapon = design.abilities[slot]
        full_damage = most_charges(unit, weapon, slot) * weapon.damage
        rows.damage_potential[these] += full_damage * PER_POINT * bears(weapon.arc, off)
