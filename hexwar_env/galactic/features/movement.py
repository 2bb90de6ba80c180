"""Features of destinations: the shots and blows that the model could give and would take there."""

from hexwar_env.board.hexes import length, view_sign
from hexwar_env.board.outlook import describe_destinations, list_foes
from hexwar_env.board.pieces import cover_of
from hexwar_env.board.sight import in_sight, line_from, look
from hexwar_env.core.kernels import kernel
from hexwar_env.galactic.attack import pass_chance
from hexwar_env.galactic.charge import longest_charge
from hexwar_env.galactic.columns import NEAREST_FOES
from hexwar_env.galactic.engagement import engages, is_engaged
from hexwar_env.galactic.features.harm import fight_chance, harm_of_hit
from hexwar_env.galactic.state import Game, Unit


@kernel
def describe_moves(game: Game) -> None:
    setup, work, unit = game.setup, game.work, game.units[game.state.actor]
    design, count = setup.designs[unit.design], list_foes(game, unit, NEAREST_FOES, False)
    describe_destinations(game, unit, game.units[work.foes[0]])
    for rank in range(count):
        foe, gap = game.units[work.foes[rank]], work.foe_distances[rank]
        enemy, near, far = setup.designs[foe.design], max(gap - design.move, 0), gap + design.move
        fights = max(
            design.fights * longest_charge(design), enemy.fights * longest_charge(enemy) + enemy.move
        )
        if near > max(design.reach, enemy.reach, enemy.mobile_reach, fights + 1):
            continue
        free = foe.opponents == 1 * engages(setup, unit, foe)  # once this model has gone
        tabulate_fights(game, unit, foe, free, near, far)
        if free:
            tabulate_fire(game, unit, foe, near, far)
            if near <= max(design.reach, enemy.reach):
                look(game, foe, unit.q, unit.r, design.move)
                exchange_fire(game, unit, foe)
        close_in(game, unit, foe)
    apply_restrictions(game, unit)


@kernel
def tabulate_fights(game: Game, unit: Unit, foe: Unit, free: bool, near: int, far: int) -> None:
    """Begin `work.trades` for the distances from `near` to `far`."""
    setup = game.setup
    design, enemy = setup.designs[unit.design], setup.designs[foe.design]
    dealt, taken = harm_of_hit(setup, design.melee_weapon, foe), harm_of_hit(setup, enemy.melee_weapon, unit)
    for hexes in range(near, far + 1):
        trade = game.work.trades[hexes]
        trade.standing = trade.mobile = trade.threat = trade.exposure = 0
        trade.melee_damage = dealt * fight_chance(design, hexes, 0)
        trade.melee_threat = taken * fight_chance(enemy, hexes, enemy.move) * (free | (hexes == 1))


@kernel
def tabulate_fire(game: Game, unit: Unit, foe: Unit, near: int, far: int) -> None:
    setup, trades = game.setup, game.work.trades
    design, enemy = setup.designs[unit.design], setup.designs[foe.design]
    hits = pass_chance(-cover_of(game, foe), design.skill)
    for number in range(design.weapon_count):
        weapon = design.weapons[number]
        harm = hits * weapon.shots * harm_of_hit(setup, weapon, foe)
        for hexes in range(near, min(far, weapon.range) + 1):
            trades[hexes].standing += harm
            trades[hexes].mobile += harm * weapon.fires_after_moving
    for number in range(enemy.weapon_count):
        weapon = enemy.weapons[number]
        harm = weapon.shots * harm_of_hit(setup, weapon, unit)
        for hexes in range(near, min(far, weapon.range + enemy.move) + 1):
            trades[hexes].threat += harm * (hexes <= weapon.range)
            trades[hexes].exposure += harm * weapon.fires_after_moving
    for level in range(setup.cover_count):
        game.work.hit_chances[level] = pass_chance(-setup.covers[level], enemy.skill)


@kernel
def exchange_fire(game: Game, unit: Unit, foe: Unit) -> None:
    """Add what needs sight of one foe to every destination's row."""
    work, start = game.work, line_from(game, foe, unit.q, unit.r)
    for option in range(work.option_count):
        row, line = work.rows[option], game.setup.lines[start + work.line_shifts[option]]
        trade, seen = work.trades[line.distance], in_sight(game, line)
        row.damage = max(row.damage, trade.mobile * seen)
        row.damage_potential = max(row.damage_potential, trade.standing * seen)
        row.threat += trade.threat * work.hit_chances[work.cover_levels[option]] * seen


@kernel
def close_in(game: Game, unit: Unit, foe: Unit) -> None:
    """And what needs none."""
    work, sign = game.work, view_sign(unit.side)
    dq, dr = sign * (foe.q - unit.q), sign * (foe.r - unit.r)
    for option in range(work.option_count):
        row, step = work.rows[option], game.setup.steps[work.options[option]]
        trade = work.trades[length(dq - step.dq, dr - step.dr)]
        row.melee_damage = max(row.melee_damage, trade.melee_damage)
        row.melee_threat += trade.melee_threat
        row.exposure += trade.exposure * work.hit_chances[work.cover_levels[option]]


@kernel
def apply_restrictions(game: Game, unit: Unit) -> None:
    """What the model may still do if it stays, and if it goes (G3, G13)."""
    work, staying, engaged = game.work, game.work.rows[0], is_engaged(unit)
    shoots = not (game.state.shoots_first or engaged)
    if engaged:
        staying.damage_potential = staying.threat = staying.exposure = 0
    staying.damage = staying.damage_potential * shoots
    for option in range(1, work.option_count):
        row = work.rows[option]
        row.acts = 1
        row.damage *= shoots
        row.melee_damage *= not engaged
