"""Features of facings: which weapons would bear, and which side the enemy would strike."""

import numpy as np

from hexwar_env.board.sight import in_sight, line_from, look_at_foes
from hexwar_env.core.kernels import kernel
from hexwar_env.core.lanes import across, greater, lesser, span
from hexwar_env.core.rows import PER_HEX
from hexwar_env.mech.abilities import most_charges
from hexwar_env.mech.arcs import about_face, bearing_to, bears, off_angle, side_struck, turned
from hexwar_env.mech.attack import total_needed
from hexwar_env.mech.columns import PER_POINT
from hexwar_env.mech.features.fire import expected_fire, loaded_reach, softness
from hexwar_env.mech.features.foes import list_opponents
from hexwar_env.mech.state import Game, Unit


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
            foe_soft = foe.soft[side_struck(foe_facing, towards)]
            rows.core_damage[these] = greater(rows.core_damage[these], dealt * foe_soft)
            needed, off = total_needed(setup, unit, unit.cover), off_angle(foe_facing, towards)
            taken = np.float64(expected_fire(game, foe, needed, hexes, off, hexes)[0])
            rows.threat[these] += taken
            rows.core_threat[these] += taken * own_soft


@kernel
def describe_headings(game: Game, unit: Unit, facing: int, towards_nearest: int) -> None:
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
