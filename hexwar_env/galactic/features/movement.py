"""Features of destinations: the shots and blows that the model could give and would take there."""

from hexwar_env.board.foes import list_foes, list_further_foes
from hexwar_env.board.hexes import length
from hexwar_env.board.outlook import describe_destinations
from hexwar_env.board.pursuit import add_quarry, describe_pursuit, pursue_together
from hexwar_env.board.sight import each_in_sight, line_from, look
from hexwar_env.compiler.kernels import kernel
from hexwar_env.compiler.lane_types import Ints, Span
from hexwar_env.compiler.lanes import LANES, ZERO, across, bits, either, greater, numbers, single, span
from hexwar_env.core.limits import MAX_RANGE
from hexwar_env.galactic.armour import can_target
from hexwar_env.galactic.charge import longest_charge
from hexwar_env.galactic.engagement import engages, is_engaged
from hexwar_env.galactic.features.harm import fight_chance, harm_of_hit
from hexwar_env.galactic.odds import pass_chance
from hexwar_env.galactic.state import Game, Unit

UNSEEN = MAX_RANGE + 1


@kernel
def describe_moves(game: Game) -> None:
    setup, work, unit = game.setup, game.work, game.units[game.state.actor]
    design, count = setup.designs[unit.design], list_foes(game, unit)
    gap = work.foe_distances[0]
    describe_destinations(game, unit, game.units[work.foes[0]])
    for rank in range(count):
        foe, nearest = game.units[work.foes[rank]], work.foe_distances[rank] - design.move
        enemy = setup.designs[foe.design]
        free = foe.opponents == 1 * engages(setup, unit, foe)  # once this model has gone
        charge = max(
            design.fights * longest_charge(design), enemy.fights * longest_charge(enemy) + enemy.move
        )
        if nearest <= charge + 1:
            trade_blows(game, unit, foe, free)
        if free and nearest <= max(design.reach, enemy.reach, enemy.mobile_reach):
            trade_fire(game, unit, foe, nearest <= max(design.reach, enemy.reach))
    for rank in range(list_further_foes(game, unit, count, design.reach + design.move)):
        try_further_foe(game, unit, game.units[work.foes[rank]])
    list_quarries(game, unit)
    if work.quarry_count:
        describe_pursuit(game, unit, design.move, gap, game.routes, pursue_together(game, unit))
    allow_for_sequence(game, unit)


@kernel
def try_further_foe(game: Game, unit: Unit, foe: Unit) -> None:
    """It counts where no nearer one gives a shot."""
    work, reach, wanted = game.work, game.setup.designs[unit.design].reach, 0
    for first in range(0, work.option_count, LANES):
        these = span(first)
        wanted |= bits((work.rows.best_damage[these] == 0) & (hexes_to(game, unit, foe, these) <= reach))
    if wanted and foe.opponents == 1 * engages(game.setup, unit, foe):
        check_sight(game, unit, foe)
        give_fire(game, unit, foe, False)


@kernel
def list_quarries(game: Game, unit: Unit) -> None:
    """The enemies that it has a weapon for."""
    setup, design = game.setup, game.setup.designs[unit.design]
    game.work.quarry_count = 0
    for index in range(setup.first_unit[1 - unit.side], setup.first_unit[2 - unit.side]):
        if game.units[index].alive:
            enemy, reach = setup.designs[game.units[index].design], design.reach
            if enemy.vehicle:
                reach = 0
                for number in range(design.weapon_count):
                    reach = max(
                        reach, design.weapons[number].range * can_target(design.weapons[number], enemy)
                    )
            if reach or (design.fights and can_target(design.melee_weapon, enemy)):
                add_quarry(game, index, 1, reach)


@kernel
def hexes_to(game: Game, unit: Unit, foe: Unit, these: Span) -> Ints:
    there = game.work.destinations
    return length(foe.q - unit.q - there.dq[these], foe.r - unit.r - there.dr[these])


@kernel
def trade_blows(game: Game, unit: Unit, foe: Unit, free: bool) -> None:
    setup, rows = game.setup, game.work.rows
    design, enemy = setup.designs[unit.design], setup.designs[foe.design]
    dealt = single(harm_of_hit(setup, design.melee_weapon, foe))
    taken = single(harm_of_hit(setup, enemy.melee_weapon, unit))
    for first in range(0, game.work.option_count, LANES):
        these = span(first)
        hexes = hexes_to(game, unit, foe, these)
        rows.melee_damage[these] = greater(rows.melee_damage[these], dealt * fight_chance(design, hexes, 0))
        rows.melee_threat[these] += taken * fight_chance(enemy, hexes, enemy.move) * ((hexes == 1) | free)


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
    setup, work, there = game.setup, game.work, game.work.destinations
    look(game, foe, unit.q, unit.r, setup.designs[unit.design].move)
    for first in range(0, work.option_count, LANES):
        these = span(first)
        line = across(setup.lines, line_from(game, foe, unit.q + there.dq[these], unit.r + there.dr[these]))
        work.hexes[these], work.sighted[these] = (
            line.distance,
            either(each_in_sight(game, line), line.distance, UNSEEN),
        )


@kernel
def give_fire(game: Game, unit: Unit, foe: Unit, among_nearest: bool) -> None:
    work, design, rows = game.work, game.setup.designs[unit.design], game.work.rows
    hits = pass_chance(-foe.cover, design.skill)
    for number in range(design.weapon_count):
        weapon = design.weapons[number]
        work.harms[number] = hits * weapon.shots * harm_of_hit(game.setup, weapon, foe)
    for first in range(0, work.option_count, LANES):
        these, standing, mobile = span(first), ZERO, ZERO
        for number in range(design.weapon_count):
            harm = work.harms[number] * (work.sighted[these] <= design.weapons[number].range)
            standing, mobile = standing + harm, mobile + harm * design.weapons[number].fires_after_moving
        rows.best_damage[these] = greater(rows.best_damage[these], standing)
        if among_nearest:
            rows.damage[these] = greater(rows.damage[these], mobile)
            rows.damage_potential[these] = greater(rows.damage_potential[these], standing)


@kernel
def take_fire(game: Game, unit: Unit, foe: Unit) -> None:
    work, enemy, rows = game.work, game.setup.designs[foe.design], game.work.rows
    for number in range(enemy.weapon_count):
        weapon = enemy.weapons[number]
        harm = single(weapon.shots * harm_of_hit(game.setup, weapon, unit))
        mobile_reach = (weapon.range + enemy.move) * weapon.fires_after_moving
        for first in range(0, work.option_count, LANES):
            these = span(first)
            expected = harm * pass_chance(-work.destinations.cover[these], enemy.skill)
            rows.threat[these] += expected * (work.sighted[these] <= weapon.range)
            rows.exposure[these] += expected * (work.hexes[these] <= mobile_reach)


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
