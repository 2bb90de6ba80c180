"""Features of facings: which weapons would bear, and which side the enemy would strike."""

from hexwar_env.board.outlook import objective_steps
from hexwar_env.board.pieces import cover_of
from hexwar_env.board.sight import in_sight, line_from, look_at_foes
from hexwar_env.core.kernels import kernel
from hexwar_env.core.rows import PER_HEX
from hexwar_env.mech.abilities import most_charges
from hexwar_env.mech.arcs import about_face, bearing_to, bears, off_angle, sector, side_struck
from hexwar_env.mech.attack import total_needed
from hexwar_env.mech.columns import PER_POINT
from hexwar_env.mech.features.foes import list_opponents
from hexwar_env.mech.features.movement import loaded_reach, tabulate_fire
from hexwar_env.mech.state import Game, Unit


@kernel
def describe_turns(game: Game) -> None:
    setup, work, actor = game.setup, game.work, game.state.actor
    unit = game.units[actor]
    foe_count = list_opponents(game, unit)
    describe_headings(game, unit, bearing_to(unit, game.units[work.foes[0]]))
    armed = 0  # the foes up to the last that is in range of a loaded weapon, its own or the unit's
    for rank in range(foe_count):
        if work.foe_distances[rank] <= loaded_reach(unit, game.units[work.foes[rank]]):
            armed = rank + 1
    if armed:
        look_at_foes(game, unit, armed)
    for rank in range(foe_count):
        foe, hexes = game.units[work.foes[rank]], work.foe_distances[rank]
        towards, taken = bearing_to(unit, foe), 0.0
        seen = hexes <= loaded_reach(unit, foe) and in_sight(
            game, setup.lines[line_from(game, unit, foe.q, foe.r)]
        )
        if seen and foe.loaded > 0:
            tabulate_fire(
                game,
                work.foes[rank],
                total_needed(setup, unit, cover_of(game, unit)),
                hexes,
                hexes,
                work.dealt,
            )
            taken = work.dealt[hexes, sector(about_face(foe.facing), towards)]
        if seen:
            tabulate_fire(
                game, actor, total_needed(setup, foe, cover_of(game, foe)), hexes, hexes, work.dealt
            )
        foe_soft = foe.soft[side_struck(about_face(foe.facing), towards)]
        worst = foe.firepower * PER_POINT * (hexes <= foe.reach + foe.speed)
        for option in range(work.option_count):
            row, facing = work.rows[option], (unit.facing + work.options[option]) % 6
            dealt = work.dealt[hexes, sector(facing, towards)] if seen else 0.0
            own_soft = unit.soft[side_struck(facing, towards)]
            row.damage, row.core_damage = max(row.damage, dealt), max(row.core_damage, dealt * foe_soft)
            row.threat += taken
            row.core_threat += taken * own_soft
            row.exposure += worst * own_soft


@kernel
def describe_headings(game: Game, unit: Unit, towards_nearest: int) -> None:
    work, design = game.work, game.setup.designs[unit.design]
    for option in range(work.option_count):
        row, facing = work.rows[option], (unit.facing + work.options[option]) % 6
        row.angle = off_angle(facing, towards_nearest) * (1 / 6)
        if not unit.reserve:
            ahead = unit.hex + game.setup.steps[1 + facing].hex_shift
            detour = objective_steps(game, unit.hex) + 1
            row.objective_distance = min(objective_steps(game, ahead), detour) * PER_HEX
        for number in range(design.weapon_count):
            slot = design.weapons[number]
            weapon = design.abilities[slot]
            bearing_charges = most_charges(unit, weapon, slot) * bears(
                weapon.arc, sector(facing, towards_nearest)
            )
            row.damage_potential += bearing_charges * weapon.damage * PER_POINT
