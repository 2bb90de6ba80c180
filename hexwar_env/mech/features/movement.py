"""Features of destinations: the fire that the unit could give and would take there."""

from hexwar_env.board.goals import describe_goal_progress, fetch_goal
from hexwar_env.board.hexes import bearing, length
from hexwar_env.board.outlook import describe_destinations, hexes_to, lacks_shot, lines_from
from hexwar_env.board.pursuit import describe_pursuit, pursue
from hexwar_env.board.sight import each_in_sight, look
from hexwar_env.board.units import distance
from hexwar_env.compiler.kernels import kernel
from hexwar_env.compiler.lane_types import Across, Floats, Span
from hexwar_env.compiler.lanes import LANES, across, bits, either, greater, lesser, single, span
from hexwar_env.core.setups import Line
from hexwar_env.engine.observe import wants
from hexwar_env.mech.abilities import longest_move
from hexwar_env.mech.arcs import about_face, off_angle, side_struck
from hexwar_env.mech.attack import total_needed
from hexwar_env.mech.columns import PER_POINT, OptionRow
from hexwar_env.mech.features.fire import expected_fire, loaded_reach, loaded_within, softness, worth_of
from hexwar_env.mech.features.foes import add_further_opponents, choose_quarries, list_opponents
from hexwar_env.mech.state import Game, Unit

MOST_LETHALITY = 4

# What each part of the work is for. The route to a shot depends on where there is one.
GOAL, LOOMING = OptionRow.set_of("goal_progress"), OptionRow.set_of("looming")
PURSUIT, ANY_SHOT = (
    OptionRow.set_of("enemy_progress", "shot_route"),
    OptionRow.set_of("best_damage", "shot_route"),
)
FIRE = ANY_SHOT | OptionRow.set_of("damage", "damage_potential", "core_damage", "sure_damage", "lethality")
FIRE |= OptionRow.set_of("threat", "core_threat", "exposure", "sure_threat")


@kernel
def describe_moves(game: Game) -> None:
    work, unit = game.work, game.units[game.state.actor]
    foe_count, move = list_opponents(game, unit), longest_move(unit)
    if wants(game, GOAL):
        fetch_goal(game, unit, move)
    describe_destinations(game, unit, game.units[work.foes[0]])
    for first in range(0, work.option_count, LANES):
        describe_steps(game, unit, game.units[work.foes[0]], span(first))
    for rank in range(foe_count):
        foe, nearest = game.units[work.foes[rank]], max(work.foe_distances[rank] - move, 0)
        closes_in = foe.loaded and move_to_come(unit, foe) and nearest <= foe.reach + longest_move(foe)
        if closes_in and wants(game, LOOMING):
            for first in range(0, work.option_count, LANES):
                await_move(game, unit, foe, span(first))
        if nearest <= loaded_reach(unit, foe) and wants(game, FIRE):
            look(game, foe, unit.q, unit.r, move)
            for first in range(0, work.option_count, LANES):
                exchange_fire(game, unit, foe, nearest, span(first))
    if unit.loaded and wants(game, ANY_SHOT):
        for rank in range(foe_count, add_further_opponents(game, unit, foe_count, unit.reach + move)):
            if lacks_shot(game, unit, game.units[work.foes[rank]]):
                fill_in_shots(game, unit, game.units[work.foes[rank]], move)
    if wants(game, GOAL):
        describe_goal_progress(game, unit)
    if wants(game, PURSUIT):
        choose_quarries(game, unit)
        pursue(game, unit, move)
        describe_pursuit(game, unit, move, work.foe_distances[0], work.flood.routes, 0)


@kernel
def fire_given(
    game: Game, unit: Unit, foe: Unit, line: Across[Line], nearest: int
) -> tuple[Floats, Floats, Floats]:
    """As `expected_fire`, if the foe is seen. Lines run from the foe, so the unit reads them about-face."""
    needed, off = total_needed(game.setup, foe, foe.cover), off_angle(about_face(unit.facing), line.bearing)
    return expected_fire(game, unit, needed, line.distance, off, nearest)


@kernel
def fill_in_shots(game: Game, unit: Unit, foe: Unit, move: int) -> None:
    """A further foe counts only at destinations where no nearer one gives a shot."""
    rows, looked = game.work.rows, False
    for first in range(0, game.work.option_count, LANES):
        these = span(first)
        line, unarmed = lines_from(game, foe, unit, these), rows.best_damage[these] == 0
        dealt = fire_given(game, unit, foe, line, distance(unit, foe) - move)[1]
        if bits(unarmed & (dealt > 0)):
            if not looked:
                look(game, foe, unit.q, unit.r, move)
                looked = True
            worth = worth_of(dealt * each_in_sight(game, line), foe)
            rows.best_damage[these] = either(unarmed, worth, rows.best_damage[these])


@kernel
def describe_steps(game: Game, unit: Unit, nearest: Unit, these: Span) -> None:
    setup, rows, there = game.setup, game.work.rows, game.work.destinations
    dq, dr = there.dq[these], there.dr[these]
    rows.amount[these] = length(dq, dr) * PER_POINT
    towards = bearing(nearest.q - unit.q - dq, nearest.r - unit.r - dr)
    rows.angle[these] = off_angle(unit.facing, towards) * (1 / 6)
    if setup.live_terrain and not unit.reserve:
        effect = across(setup.effects, across(game.hexes, there.hex[these]).terrain)
        rows.hazard[these] = effect.damage * PER_POINT
        if setup.designs[unit.design].battery > 0:
            rows.energy[these] = (effect.drain - effect.charge) * PER_POINT


@kernel
def move_to_come(unit: Unit, foe: Unit) -> bool:
    """Whether the foe can still move this round, after the unit has."""
    return (foe.order > unit.order) & (longest_move(foe) > 0)


@kernel
def await_move(game: Game, unit: Unit, foe: Unit, these: Span) -> None:
    hexes = hexes_to(game, unit, foe, these)
    game.work.rows.looming[these] += loaded_within(game, foe, hexes - longest_move(foe))


@kernel
def exchange_fire(game: Game, unit: Unit, foe: Unit, nearest: int, these: Span) -> None:
    """Add one foe to a span of destinations."""
    setup, rows, there, line = (
        game.setup,
        game.work.rows,
        game.work.destinations,
        lines_from(game, foe, unit, these),
    )
    seen, hexes, towards, facing = (
        each_in_sight(game, line),
        line.distance,
        line.bearing,
        about_face(unit.facing),
    )

    dealt, dealt_turning, could_deal = fire_given(game, unit, foe, line, nearest)
    foe_soft = softness(foe, side_struck(foe.facing, towards))
    rows.damage[these] = greater(rows.damage[these], dealt * seen)
    rows.best_damage[these] = greater(rows.best_damage[these], worth_of(dealt_turning * seen, foe))
    rows.damage_potential[these] = greater(rows.damage_potential[these], could_deal * seen)
    rows.core_damage[these] = greater(rows.core_damage[these], dealt * seen * foe_soft)

    needed, off = total_needed(setup, unit, there.cover[these]), off_angle(foe.facing, towards)
    taken, taken_turning, could_take = expected_fire(game, foe, needed, hexes, off, nearest)
    own_soft = softness(unit, side_struck(facing, towards))
    rows.threat[these] += taken * seen
    rows.core_threat[these] += taken * seen * own_soft
    rows.exposure[these] += could_take * seen * own_soft

    if not move_to_come(unit, foe):
        lethality = lesser(
            dealt_turning * seen * foe_soft * single(1 / PER_POINT / foe.core_left), single(MOST_LETHALITY)
        )
        rows.sure_damage[these] = greater(rows.sure_damage[these], dealt_turning * seen)
        rows.lethality[these] = greater(rows.lethality[these], lethality)
        rows.sure_threat[these] += taken_turning * seen
