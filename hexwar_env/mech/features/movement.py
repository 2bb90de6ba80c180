"""Features of destinations: the fire that the unit could give and would take there."""

from hexwar_env.board.hexes import bearing, length, view_sign
from hexwar_env.board.outlook import UNSEEN, describe_destinations
from hexwar_env.board.paths import hex_after
from hexwar_env.board.pieces import cover_of
from hexwar_env.board.sight import in_sight, line_from, look
from hexwar_env.core.kernels import kernel
from hexwar_env.core.records import Table
from hexwar_env.mech.abilities import longest_move
from hexwar_env.mech.arcs import AT_60, about_face, bears, off_angle, sector, side_struck
from hexwar_env.mech.attack import attack_modifier, expected_damage, total_needed
from hexwar_env.mech.columns import PER_POINT
from hexwar_env.mech.features.foes import list_opponents
from hexwar_env.mech.shooting import uses_left
from hexwar_env.mech.state import Game, Unit


@kernel
def loaded_reach(one: Unit, other: Unit) -> int:
    """Beyond this, neither can fire at the other this round."""
    return max(one.reach if one.loaded else -1, other.reach if other.loaded else -1)


@kernel
def describe_moves(game: Game) -> None:
    setup, work, actor = game.setup, game.work, game.state.actor
    unit = game.units[actor]
    foe_count, move = list_opponents(game, unit), longest_move(unit)
    nearest = game.units[work.foes[0]]
    cover_levels = describe_destinations(game, unit, nearest)
    describe_steps(game, unit, nearest)
    for rank in range(foe_count):
        foe, gap = game.units[work.foes[rank]], work.foe_distances[rank]
        near, far = max(gap - move, 0), min(gap + move, setup.longest_range)
        if near > loaded_reach(unit, foe):
            continue
        tabulate_fire(game, actor, total_needed(setup, foe, cover_of(game, foe)), near, far, work.dealt)
        for level in range(setup.cover_count):
            if cover_levels >> level & 1:
                needed = total_needed(setup, unit, setup.covers[level])
                tabulate_fire(game, work.foes[rank], needed, near, far, work.taken[level])  # type: ignore[arg-type]
        look(game, foe, unit.q, unit.r, move)
        exchange_fire(game, unit, foe)


@kernel
def describe_steps(game: Game, unit: Unit, nearest: Unit) -> None:
    setup, work, sign, facing = game.setup, game.work, view_sign(unit.side), unit.facing
    dq, dr = nearest.q - unit.q, nearest.r - unit.r
    for option in range(work.option_count):
        step, row = setup.steps[work.options[option]], work.rows[option]
        row.amount = length(step.dq, step.dr) * PER_POINT
        row.angle = off_angle(facing, bearing(dq - sign * step.dq, dr - sign * step.dr)) * (1 / 6)
    for option in range(work.option_count if setup.live_terrain and not unit.reserve else 0):
        effect = setup.effects[game.hexes[hex_after(game, unit, work.options[option])].terrain]
        work.rows[option].hazard = effect.damage * PER_POINT
        if setup.designs[unit.design].battery > 0:
            work.rows[option].energy = (effect.drain - effect.charge) * PER_POINT


@kernel
def tabulate_fire(game: Game, shooter: int, needed: int, near: int, far: int, fire: Table[float]) -> None:
    """The expected damage of the shooter's loaded weapons, by distance and sector."""
    setup, unit = game.setup, game.units[shooter]
    design = setup.designs[unit.design]
    for hexes in range(near, far + 1):
        for in_sector in range(4):
            fire[hexes, in_sector] = 0
    for number in range(design.weapon_count):
        slot = design.weapons[number]
        weapon = design.abilities[slot]
        uses, known, damage = uses_left(game, shooter, weapon, slot), 1 << 30, 0.0
        for hexes in range(max(near, weapon.min_range), min(far, weapon.range) + 1 if uses else 0):
            modifier = attack_modifier(unit, weapon, unit.uses[slot], hexes)
            if modifier != known:
                known, damage = modifier, expected_damage(setup, weapon, needed - modifier, uses) * PER_POINT
            for in_sector in range(4):
                fire[hexes, in_sector] += damage * bears(weapon.arc, in_sector)


@kernel
def exchange_fire(game: Game, unit: Unit, foe: Unit) -> None:
    """Add one foe to every destination's row. Lines run from the foe, so the unit reads them about-face."""
    work, start = game.work, line_from(game, foe, unit.q, unit.r)
    own_facing, foe_facing = about_face(unit.facing), foe.facing
    for option in range(work.option_count):
        row, line = work.rows[option], game.setup.lines[start + work.line_shifts[option]]
        hexes = line.distance if in_sight(game, line) else UNSEEN
        towards, level = line.bearing, work.cover_levels[option]
        dealt = work.dealt[hexes, sector(own_facing, towards)]
        taken = work.taken[level, hexes, sector(foe_facing, towards)]
        own_soft = unit.soft[side_struck(own_facing, towards)]
        row.damage = max(row.damage, dealt)
        row.damage_potential = max(row.damage_potential, work.dealt[hexes, AT_60])
        row.core_damage = max(row.core_damage, dealt * foe.soft[side_struck(foe_facing, towards)])
        row.threat += taken
        row.core_threat += taken * own_soft
        row.exposure += work.taken[level, hexes, AT_60] * own_soft
