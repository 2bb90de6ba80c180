"""Features of destinations: the shots and blows that the model could give and would take there."""

from hexwar_env.board.atlas import fetch_page
from hexwar_env.board.foes import add_further_foes, list_foes
from hexwar_env.board.goals import describe_goal_progress, fetch_goal
from hexwar_env.board.outlook import describe_destinations, hexes_to, lacks_shot, lines_from
from hexwar_env.board.pursuit import add_quarry, describe_pursuit, list_quarries, pursue_together
from hexwar_env.board.scouting import SCOUTING_COLUMNS, describe_scouting
from hexwar_env.board.sight import each_in_sight, look
from hexwar_env.board.spotting import has_sight, spot_destinations, was_spotted
from hexwar_env.compiler.kernels import kernel
from hexwar_env.compiler.lane_types import Flags, Span
from hexwar_env.compiler.lanes import LANES, ZERO, either, greater, lesser, numbers, single, span, varies
from hexwar_env.core.limits import MAX_RANGE
from hexwar_env.core.setups import NOBODY
from hexwar_env.engine.mission_features import clear_where_leaving
from hexwar_env.engine.observe import wants
from hexwar_env.galactic.armour import can_target
from hexwar_env.galactic.charge import longest_charge
from hexwar_env.galactic.columns import OptionRow
from hexwar_env.galactic.engagement import engages, is_engaged
from hexwar_env.galactic.features.blasts import describe_blast_risks
from hexwar_env.galactic.features.harm import fight_chance, harm_of_blow, harm_of_hit, harm_of_shots
from hexwar_env.galactic.odds import hit_chance
from hexwar_env.galactic.shot import blow_at, shot_from
from hexwar_env.galactic.state import Game, Unit, Weapon, design_of

UNSEEN = MAX_RANGE + 1

# What each part of the work is for. The route to a shot depends on where there is one.
GOAL, BLOWS = OptionRow.set_of("goal_progress"), OptionRow.set_of("melee_damage", "melee_threat")
BLASTS = OptionRow.set_of("blast_taken")
SCOUTING = OptionRow.set_of(*SCOUTING_COLUMNS)
PURSUIT, ANY_SHOT = (
    OptionRow.set_of("enemy_progress", "shot_route"),
    OptionRow.set_of("best_damage", "shot_route"),
)
FIRE = ANY_SHOT | OptionRow.set_of("damage", "damage_potential", "threat", "exposure")
GROUND = OptionRow.set_of("objective_gain")


@kernel
def describe_moves(game: Game) -> None:
    work, unit = game.work, game.units[game.state.actor]
    move, page = design_of(game, unit).move, NOBODY
    if wants(game, PURSUIT) and choose_quarries(game, unit):
        page = pursue_together(game, unit)
        fetch_page(game, page, unit.hex, move)
    if wants(game, GOAL):
        fetch_goal(game, unit, move)
    count = list_foes(game, unit)
    describe_destinations(game, unit, game.units[work.foes[0]])
    if game.setup.weapon_effects and wants(game, BLASTS):
        describe_blast_risks(game, unit)
    if game.setup.weapon_effects and wants(game, FIRE):
        spot_destinations(game, unit, move)
    if game.setup.fog and wants(game, SCOUTING):
        describe_scouting(game, unit, count, move)
    for rank in range(count):
        meet_foe(game, unit, game.units[work.foes[rank]], work.foe_distances[rank] - move)
    if wants(game, ANY_SHOT):
        for rank in range(count, add_further_foes(game, unit, count, unit.reach + move)):
            foe = game.units[work.foes[rank]]
            if lacks_shot(game, unit, foe) and is_free(game, unit, foe):
                check_sight(game, unit, foe)
                give_fire(game, unit, foe, False)
    if wants(game, GOAL):
        describe_goal_progress(game, unit)
    if page != NOBODY:
        describe_pursuit(game, unit, move, work.foe_distances[0], game.routes, page)
    allow_for_sequence(game, unit)
    if game.setup.mission:
        clear_where_leaving(game, FIRE | BLOWS | GROUND)


@kernel
def is_free(game: Game, unit: Unit, foe: Unit) -> bool:
    """Whether the foe is out of any engagement, once this model has gone."""
    return foe.opponents == 1 * engages(game.setup, unit, foe)


@kernel
def meet_foe(game: Game, unit: Unit, foe: Unit, nearest: int) -> None:
    """One of the four nearest. No destination is nearer to it than `nearest`."""
    design, enemy, free = design_of(game, unit), design_of(game, foe), is_free(game, unit, foe)
    charge = max(design.fights * longest_charge(design), enemy.fights * longest_charge(enemy) + enemy.move)
    if nearest <= charge + 1 and wants(game, BLOWS):
        trade_blows(game, unit, foe, free)
    if free and nearest <= max(design.reach, enemy.reach, enemy.mobile_reach) and wants(game, FIRE):
        trade_fire(game, unit, foe, nearest <= max(design.reach, enemy.reach))


@kernel
def choose_quarries(game: Game, unit: Unit) -> bool:
    """Put in `work.quarries` the enemies that it has a weapon for. False if there are none."""
    work, design = game.work, design_of(game, unit)
    list_quarries(game, unit, 1)
    listed, work.quarry_count = int(work.quarry_count), 0
    for rank in range(listed):
        foe = work.quarries[rank].unit
        enemy, reach = design_of(game, game.units[foe]), design.reach
        if enemy.vehicle | game.setup.weapon_effects:
            reach = 0
            for number in range(design.weapon_count):
                reach = max(reach, design.weapons[number].range * can_target(design.weapons[number], enemy))
        if reach or (design.fights and can_target(design.melee_weapon, enemy)):
            add_quarry(game, foe, 1, reach)
    return work.quarry_count > 0


@kernel
def trade_blows(game: Game, unit: Unit, foe: Unit, free: bool) -> None:
    rows, run_up, dealt, taken = game.work.rows, design_of(game, foe).move, ZERO, ZERO
    for first in range(0, game.work.option_count, LANES):
        these = span(first)
        hexes, cover = hexes_to(game, unit, foe, these), game.work.destinations.cover[these]
        if first == 0 or varies(dealt + taken):
            dealt = single(harm_of_blow(game, unit, foe, blow_at(foe.cover, hexes > 1)))
            taken = single(harm_of_blow(game, foe, unit, blow_at(cover, hexes > 1)))
        lands = fight_chance(game, unit, foe, hexes, foe.cover, 0)
        rows.melee_damage[these] = greater(rows.melee_damage[these], dealt * lands)
        lands = fight_chance(game, foe, unit, hexes, cover, run_up)
        rows.melee_threat[these] += taken * lands * ((hexes == 1) | free)


@kernel
def trade_fire(game: Game, unit: Unit, foe: Unit, in_range: bool) -> None:
    """Sight matters only if some destination may be `in_range`."""
    work = game.work
    if in_range:
        check_sight(game, unit, foe)
        give_fire(game, unit, foe, True)
    else:
        for first in range(0, work.option_count, LANES):
            work.hexes[span(first)], work.sighted[span(first)] = (
                hexes_to(game, unit, foe, span(first)),
                UNSEEN,
            )
    take_fire(game, unit, foe)


@kernel
def check_sight(game: Game, unit: Unit, foe: Unit) -> None:
    setup, work = game.setup, game.work
    look(game, foe, unit.q, unit.r, setup.designs[unit.design].move)
    for first in range(0, work.option_count, LANES):
        these = span(first)
        line = lines_from(game, foe, unit, these)
        work.hexes[these], work.sighted[these] = (
            line.distance,
            either(each_in_sight(game, line), line.distance, UNSEEN),
        )


@kernel
def give_fire(game: Game, unit: Unit, foe: Unit, among_nearest: bool) -> None:
    work, design, rows = game.work, game.setup.designs[unit.design], game.work.rows
    for number in range(design.weapon_count):
        weapon, still, after_move = design.weapons[number], ZERO, ZERO
        for first in range(0, work.option_count, LANES):
            these = span(first)
            hexes = work.hexes[these]
            if first == 0 or varies(still):
                still = single(harm_of_shots(game, unit, weapon, foe, shot_from(hexes, foe.cover, False)))
                after_move = single(harm_of_shots(game, unit, weapon, foe, shot_from(hexes, foe.cover, True)))
            clear = has_shot(game, weapon, was_spotted(game, foe), these)
            work.standing[these] = either(number > 0, work.standing[these], ZERO) + still * clear
            clear &= weapon.fires_after_moving
            work.mobile[these] = either(number > 0, work.mobile[these], ZERO) + after_move * clear
    if design.weapon_count > 0:
        for first in range(0, work.option_count, LANES):
            these = span(first)
            rows.best_damage[these] = greater(rows.best_damage[these], work.standing[these])
            if among_nearest:
                rows.damage[these] = greater(rows.damage[these], work.mobile[these])
                rows.damage_potential[these] = greater(rows.damage_potential[these], work.standing[these])


@kernel
def has_shot(game: Game, weapon: Weapon, spotted: Flags, these: Span) -> Flags:
    """Whether range and sight allow one between the foe and each destination."""
    in_range = game.work.hexes[these] <= weapon.range
    return in_range & has_sight(weapon, game.work.sighted[these] < UNSEEN, spotted)


@kernel
def take_fire(game: Game, unit: Unit, foe: Unit) -> None:
    work, enemy, rows = game.work, game.setup.designs[foe.design], game.work.rows
    for number in range(enemy.weapon_count):
        weapon, harm, closing_harm = enemy.weapons[number], ZERO, ZERO
        mobile_reach = (weapon.range + enemy.move) * weapon.fires_after_moving
        for first in range(0, work.option_count, LANES):
            these = span(first)
            hexes, cover = work.hexes[these], work.destinations.cover[these]
            shot, closing = (
                shot_from(hexes, cover, False),
                shot_from(lesser(hexes, weapon.range), cover, True),
            )
            if first == 0 or varies(harm):
                harm = single(weapon.shots * harm_of_hit(game, foe, weapon, unit, shot))
                closing_harm = single(weapon.shots * harm_of_hit(game, foe, weapon, unit, closing))
            expected = harm * hit_chance(game, foe, weapon, unit, shot)
            rows.threat[these] += expected * has_shot(game, weapon, work.watched[these] != 0, these)
            expected = closing_harm * hit_chance(game, foe, weapon, unit, closing)
            rows.exposure[these] += expected * (hexes <= mobile_reach)


@kernel
def allow_for_sequence(game: Game, unit: Unit) -> None:
    """What the model may still do if it goes, and if it stays (G3, G13)."""
    rows, engaged = game.work.rows, is_engaged(unit)
    shoots = not (game.state.shoots_first or engaged)
    for first in range(0, game.work.option_count, LANES):
        these = span(first)
        goes, stays = numbers(these) > 0, numbers(these) == 0
        rows.acts[these] = goes
        rows.damage[these] = either(goes, rows.damage[these], rows.damage_potential[these]) * shoots
        if engaged:
            rows.melee_damage[these] *= stays
            rows.damage_potential[these] *= goes
            rows.threat[these] *= goes
            rows.exposure[these] *= goes
