"""Features of destinations: the shots and blows that the model could give and would take there."""

import numpy as np

from hexwar_env.board.foes import list_foes
from hexwar_env.board.hexes import length, view_sign
from hexwar_env.board.outlook import describe_destinations
from hexwar_env.board.pieces import cover_of
from hexwar_env.board.sight import in_sight, line_from, look
from hexwar_env.core.kernels import kernel, wide_kernel
from hexwar_env.galactic.attack import pass_chance
from hexwar_env.galactic.charge import longest_charge
from hexwar_env.galactic.columns import NEAREST_FOES
from hexwar_env.galactic.engagement import engages, is_engaged
from hexwar_env.galactic.features.harm import fight_chance, harm_of_hit
from hexwar_env.galactic.state import LANES, Game, Unit


@kernel
def describe_moves(game: Game) -> None:
    setup, work, unit = game.setup, game.work, game.units[game.state.actor]
    design, count = setup.designs[unit.design], list_foes(game, unit, NEAREST_FOES, False)
    describe_destinations(game, unit, game.units[work.foes[0]])
    begin_columns(game, unit)
    for rank in range(count):
        foe, nearest = game.units[work.foes[rank]], work.foe_distances[rank] - design.move
        enemy = setup.designs[foe.design]
        charge = max(
            design.fights * longest_charge(design), enemy.fights * longest_charge(enemy) + enemy.move
        )
        if nearest > max(design.reach, enemy.reach, enemy.mobile_reach, charge + 1):
            continue
        free = foe.opponents == 1 * engages(setup, unit, foe)  # once this model has gone
        trade_blows(game, unit, foe, free)
        if free:
            if nearest <= max(design.reach, enemy.reach):
                check_sight(game, unit, foe)
                give_fire(game, unit, foe)
            take_fire(game, unit, foe)
    write_rows(game, unit)


@kernel
def begin_columns(game: Game, unit: Unit) -> None:
    setup, work, there, sign = game.setup, game.work, game.work.destinations, view_sign(unit.side)
    there.count = (work.option_count + LANES - 1) // LANES * LANES
    for option in range(work.option_count):
        step = setup.steps[work.options[option]]
        there.q[option], there.r[option] = sign * step.dq, sign * step.dr
        there.cover[option] = setup.covers[work.cover_levels[option]]
    for option in range(there.count):
        there.damage[option] = there.damage_potential[option] = there.melee_damage[option] = 0
        there.threat[option] = there.exposure[option] = there.melee_threat[option] = 0


@wide_kernel
def trade_blows(game: Game, unit: Unit, foe: Unit, free: bool) -> None:
    """This also measures the foe's distance, and takes it to be out of sight until `check_sight`."""
    setup, there, dq, dr = game.setup, game.work.destinations, foe.q - unit.q, foe.r - unit.r
    design, enemy = setup.designs[unit.design], setup.designs[foe.design]
    dealt = np.float32(harm_of_hit(setup, design.melee_weapon, foe))
    taken = np.float32(harm_of_hit(setup, enemy.melee_weapon, unit))
    for option in range(there.count):
        hexes = length(dq - there.q[option], dr - there.r[option])
        there.hexes[option], there.seen[option] = hexes, False
        there.melee_damage[option] = max(there.melee_damage[option], dealt * fight_chance(design, hexes, 0))
        there.melee_threat[option] += taken * fight_chance(enemy, hexes, enemy.move) * (free | (hexes == 1))


@kernel
def check_sight(game: Game, unit: Unit, foe: Unit) -> None:
    work, start = game.work, line_from(game, foe, unit.q, unit.r)
    look(game, foe, unit.q, unit.r, game.setup.designs[unit.design].move)
    for option in range(work.option_count):
        line = game.setup.lines[start + work.line_shifts[option]]
        work.destinations.seen[option] = in_sight(game, line)


@wide_kernel
def give_fire(game: Game, unit: Unit, foe: Unit) -> None:
    design, there = game.setup.designs[unit.design], game.work.destinations
    hits = pass_chance(-cover_of(game, foe), design.skill)
    for option in range(there.count):
        there.standing[option] = there.mobile[option] = 0
    for number in range(design.weapon_count):
        weapon = design.weapons[number]
        harm, reach = np.float32(hits * weapon.shots * harm_of_hit(game.setup, weapon, foe)), weapon.range
        mobile_harm = harm * weapon.fires_after_moving
        for option in range(there.count):
            in_range = there.hexes[option] <= reach
            there.standing[option] += harm * (there.seen[option] & in_range)
            there.mobile[option] += mobile_harm * (there.seen[option] & in_range)
    for option in range(there.count):
        there.damage[option] = max(there.damage[option], there.mobile[option])
        there.damage_potential[option] = max(there.damage_potential[option], there.standing[option])


@wide_kernel
def take_fire(game: Game, unit: Unit, foe: Unit) -> None:
    enemy, there = game.setup.designs[foe.design], game.work.destinations
    for number in range(enemy.weapon_count):
        weapon, skill = enemy.weapons[number], enemy.skill
        harm, reach = np.float32(weapon.shots * harm_of_hit(game.setup, weapon, unit)), weapon.range
        mobile_reach = (reach + enemy.move) * weapon.fires_after_moving
        for option in range(there.count):
            expected = harm * pass_chance(-there.cover[option], skill)
            there.threat[option] += expected * (there.seen[option] & (there.hexes[option] <= reach))
            there.exposure[option] += expected * (there.hexes[option] <= mobile_reach)


@kernel
def write_rows(game: Game, unit: Unit) -> None:
    """With what the model may still do if it goes, and if it stays (G3, G13)."""
    work, there, engaged = game.work, game.work.destinations, is_engaged(unit)
    shoots = not (game.state.shoots_first or engaged)
    for option in range(work.option_count):
        row = work.rows[option]
        row.acts, row.damage_potential = 1, there.damage_potential[option]
        row.damage = there.damage[option] if shoots else 0
        row.melee_damage = 0 if engaged else there.melee_damage[option]
        row.threat, row.exposure = there.threat[option], there.exposure[option]
        row.melee_threat = there.melee_threat[option]
    staying = work.rows[0]
    staying.acts, staying.damage = 0, staying.damage_potential * shoots
    staying.melee_damage = there.melee_damage[0]
    if engaged:
        staying.damage_potential = staying.threat = staying.exposure = 0
