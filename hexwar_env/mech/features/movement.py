"""Features of destinations: the fire that the unit could give and would take there."""

from hexwar_env.board.goals import describe_goal_progress, fetch_goal
from hexwar_env.board.hexes import bearing, length
from hexwar_env.board.outlook import describe_destinations, hexes_to, lacks_shot, lines_from
from hexwar_env.board.pursuit import describe_pursuit, pursue
from hexwar_env.board.scouting import SCOUTING_COLUMNS, describe_scouting
from hexwar_env.board.sight import each_in_sight, look
from hexwar_env.board.spotting import spot_destinations, was_spotted
from hexwar_env.board.units import distance
from hexwar_env.compiler.kernels import hot_kernel, kernel
from hexwar_env.compiler.lane_types import Across, Flags, Floats, Span
from hexwar_env.compiler.lanes import LANES, across, bits, either, greater, lesser, numbers, single, span
from hexwar_env.core.setups import Line
from hexwar_env.engine.mission_features import clear_where_leaving
from hexwar_env.engine.observe import wants
from hexwar_env.mech.abilities import longest_move
from hexwar_env.mech.arcs import about_face, off_angle, side_struck
from hexwar_env.mech.columns import PER_POINT, OptionRow
from hexwar_env.mech.features.blasts import describe_blast_risks
from hexwar_env.mech.features.fire import (
    could_fire,
    expected_fire,
    loaded_reach,
    loaded_within,
    softness,
    worth_of,
)
from hexwar_env.mech.features.foes import add_further_opponents, choose_quarries, list_opponents
from hexwar_env.mech.shot import shot_from
from hexwar_env.mech.state import Game, Unit

MOST_LETHALITY = 4

# What each part of the work is for. The route to a shot depends on where there is one.
GOAL, LOOMING, BLASTS = map(OptionRow.set_of, ("goal_progress", "looming", "blast_taken"))
SCOUTING = OptionRow.set_of(*SCOUTING_COLUMNS)
PURSUIT, ANY_SHOT = (
    OptionRow.set_of("enemy_progress", "shot_route"),
    OptionRow.set_of("best_damage", "shot_route"),
)
FIRE = ANY_SHOT | OptionRow.set_of("damage", "damage_potential", "core_damage", "sure_damage", "lethality")
FIRE |= OptionRow.set_of("threat", "core_threat", "exposure", "sure_threat")
GROUND = OptionRow.set_of("hazard", "energy", "objective_gain")


@kernel
def describe_moves(game: Game) -> None:
    work, unit = game.work, game.units[game.state.actor]
    foe_count, move = list_opponents(game, unit), longest_move(unit)
    if wants(game, GOAL):
        fetch_goal(game, unit, move)
    describe_destinations(game, unit, game.units[work.foes[0]])
    for first in range(0, work.option_count, LANES):
        describe_steps(game, unit, game.units[work.foes[0]], span(first))
    if game.setup.weapon_effects and wants(game, BLASTS):
        describe_blast_risks(game, unit, move)
    if game.setup.weapon_effects and wants(game, FIRE):
        spot_destinations(game, unit, move)
    if game.setup.fog and wants(game, SCOUTING):
        describe_scouting(game, unit, foe_count, move)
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
    if game.setup.mission:
        clear_where_leaving(game, FIRE | LOOMING | GROUND)


@hot_kernel
def fire_given(
    game: Game, unit: Unit, foe: Unit, line: Across[Line], seen: Flags, nearest: int, these: Span
) -> tuple[Floats, Floats, Floats]:
    """As `expected_fire`. Lines run from the foe, so the unit reads them about-face."""
    side, off = side_struck(foe.facing, line.bearing), off_angle(about_face(unit.facing), line.bearing)
    shot = shot_from(line.distance, side, foe.cover, numbers(these) > 0, foe.moved)
    return expected_fire(game, unit, foe, shot, off, seen, was_spotted(game, foe), nearest)


@kernel
def fill_in_shots(game: Game, unit: Unit, foe: Unit, move: int) -> None:
    """A further foe counts only at destinations where no nearer one gives a shot."""
    rows, looked, nearest = game.work.rows, False, distance(unit, foe) - move
    for first in range(0, game.work.option_count, LANES):
        these = span(first)
        line, unarmed = lines_from(game, foe, unit, these), rows.best_damage[these] == 0
        dealt = fire_given(game, unit, foe, line, unarmed, nearest, these)[1]  # as if it were seen from those
        if bits(unarmed & (dealt > 0)):
            if not looked:
                look(game, foe, unit.q, unit.r, move)
                looked = True
            seen = each_in_sight(game, line)
            dealt = (
                fire_given(game, unit, foe, line, seen, nearest, these)[1] if unit.indirect else dealt * seen
            )
            rows.best_damage[these] = either(unarmed, worth_of(dealt, foe), rows.best_damage[these])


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
    game.work.rows.looming[these] += loaded_within(game, foe, unit, hexes - longest_move(foe))


@kernel
def exchange_fire(game: Game, unit: Unit, foe: Unit, nearest: int, these: Span) -> None:
    """Add one foe to a span of destinations."""
    line = lines_from(game, foe, unit, these)
    seen = each_in_sight(game, line)
    if could_fire(unit, nearest):
        give_fire(game, unit, foe, line, seen, nearest, these)
    if could_fire(foe, nearest):
        take_fire(game, unit, foe, line, seen, nearest, these)


@kernel
def give_fire(
    game: Game, unit: Unit, foe: Unit, line: Across[Line], seen: Flags, nearest: int, these: Span
) -> None:
    rows, soft = game.work.rows, softness(foe, side_struck(foe.facing, line.bearing))
    dealt, dealt_turning, could_deal = fire_given(game, unit, foe, line, seen, nearest, these)
    rows.damage[these] = greater(rows.damage[these], dealt)
    rows.best_damage[these] = greater(rows.best_damage[these], worth_of(dealt_turning, foe))
    rows.damage_potential[these] = greater(rows.damage_potential[these], could_deal)
    rows.core_damage[these] = greater(rows.core_damage[these], dealt * soft)
    if not move_to_come(unit, foe):
        lethality = lesser(
            dealt_turning * soft * single(1 / PER_POINT / foe.core_left), single(MOST_LETHALITY)
        )
        rows.sure_damage[these] = greater(rows.sure_damage[these], dealt_turning)
        rows.lethality[these] = greater(rows.lethality[these], lethality)


@kernel
def take_fire(
    game: Game, unit: Unit, foe: Unit, line: Across[Line], seen: Flags, nearest: int, these: Span
) -> None:
    work, rows = game.work, game.work.rows
    side, off = side_struck(about_face(unit.facing), line.bearing), off_angle(foe.facing, line.bearing)
    shot = shot_from(line.distance, side, work.destinations.cover[these], foe.moved, numbers(these) > 0)
    spotted, soft = work.watched[these] != 0, softness(unit, side)
    taken, taken_turning, could_take = expected_fire(game, foe, unit, shot, off, seen, spotted, nearest)
    rows.threat[these] += taken
    rows.core_threat[these] += taken * soft
    rows.exposure[these] += could_take * soft
    if not move_to_come(unit, foe):
        rows.sure_threat[these] += taken_turning
