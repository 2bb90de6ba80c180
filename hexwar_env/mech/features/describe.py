"""The rows of the battle, its units and the acting unit's abilities; and who describes each option."""

import numpy as np

from hexwar_env.board.hexes import view_sign
from hexwar_env.board.outlook import GOAL_COLUMNS, describe_stakes
from hexwar_env.compiler.kernels import kernel
from hexwar_env.core.setups import NOBODY
from hexwar_env.core.shared_columns import PER_HEX
from hexwar_env.engine.observe import wants
from hexwar_env.mech.abilities import longest_move, most_charges
from hexwar_env.mech.arcs import about_face, bearing_to, off_angle
from hexwar_env.mech.columns import PER_POINT, AbilityRow, BattleRow, UnitRow
from hexwar_env.mech.features.allocation import describe_allocations
from hexwar_env.mech.features.facing import describe_turns
from hexwar_env.mech.features.movement import describe_moves
from hexwar_env.mech.features.orders import mark_disobedience
from hexwar_env.mech.features.outlook import has_shot, outlook_of, refresh_outlook
from hexwar_env.mech.features.targeting import describe_shots
from hexwar_env.mech.state import (
    ALLOCATE,
    FACE,
    MOVE,
    REACTOR,
    REPAIR,
    SECOND_SHOOTING,
    SENSORS,
    SHIELD,
    STARSHIP,
    TARGET,
    THRUSTERS,
    TURN,
    WEAPON,
    Game,
)

OUTLOOK, GOAL = BattleRow.set_of("incoming", "shot_in_reach"), BattleRow.set_of(*GOAL_COLUMNS)
_FACING_X = np.round(np.cos(np.arange(6) * np.pi / 3), 6)
_FACING_Y = np.round(np.sin(np.arange(6) * np.pi / 3), 6)


@kernel
def describe_options(game: Game) -> None:
    if game.state.head == ALLOCATE:
        describe_allocations(game)
    elif game.state.head == MOVE:
        describe_moves(game)
    elif game.state.head == FACE:
        describe_turns(game)
    else:
        describe_shots(game)
    if game.setup.ordered:
        mark_disobedience(game)


@kernel
def describe_battle(game: Game, row: BattleRow) -> None:
    state = game.state
    row.allocation, row.movement = state.head == ALLOCATE, state.head == MOVE
    row.facing, row.targeting = state.head == FACE, state.head == TARGET
    row.second_shooting = state.phase == SECOND_SHOOTING
    if state.head in (ALLOCATE, MOVE):
        later, foes, order = 0, 0, game.units[state.actor].order
        for index in range(game.setup.first_unit[1 - state.side], game.setup.first_unit[2 - state.side]):
            foe = game.units[index]
            counts = foe.alive & (not foe.reserve)
            foes, later = foes + counts, later + (counts & (foe.order > order))
        row.foes_to_move = later / max(foes, 1)
    if state.head == ALLOCATE:
        kind = game.setup.designs[game.units[state.actor].design].abilities[state.ability].kind
        row.for_weapon, row.for_drive, row.for_turn = kind == WEAPON, kind <= THRUSTERS, kind == TURN
        row.for_shield, row.for_sensors = kind == SHIELD, kind == SENSORS
        row.for_repair, row.for_reactor = kind == REPAIR, kind == REACTOR
    if state.head == ALLOCATE and wants(game, OUTLOOK):
        refresh_outlook(game)
        row.incoming = outlook_of(game).incoming * PER_POINT
        row.shot_in_reach = has_shot(game, game.units[state.actor])
    describe_stakes(game, row, 1, state.head == MOVE and wants(game, GOAL))


@kernel
def describe_unit(game: Game, index: int, row: UnitRow) -> None:
    unit, sign = game.units[index], view_sign(game.state.side)
    design = game.setup.designs[unit.design]
    row.facing_x, row.facing_y = sign * _FACING_X[unit.facing], sign * _FACING_Y[unit.facing]
    row.order = max(unit.order, 0) / game.state.last_place
    row.core, row.to_hit = unit.core_left * PER_POINT, (design.to_hit - 14) / 4
    row.energy, row.crew, row.shield = (
        unit.energy * PER_POINT,
        unit.crew * PER_POINT,
        unit.ready[SHIELD] * PER_POINT,
    )
    row.loaded, row.firepower = unit.loaded * PER_POINT, unit.firepower * PER_POINT
    row.reach, row.speed = unit.reach * PER_HEX, unit.speed * PER_HEX
    row.move, row.turn = longest_move(unit) * PER_HEX, unit.ready[TURN] * PER_POINT
    if game.state.actor != NOBODY:
        actor = game.units[game.state.actor]
        towards = bearing_to(actor, unit)
        row.angle = off_angle(actor.facing, towards) * (1 / 6)
        row.averted = off_angle(about_face(unit.facing), towards) * (1 / 6)
    row.starship, row.missile = design.kind == STARSHIP, unit.reserve
    row.stored_fire = min(unit.energy * unit.damage_for_energy * game.state.per_ap[1 - unit.side], 1.0)
    row.thrusters = unit.drive == THRUSTERS


@kernel
def describe_ability(game: Game, slot: int, row: AbilityRow) -> bool:
    state, unit = game.state, game.units[game.state.actor]
    design = game.setup.designs[unit.design]
    if slot >= design.ability_count:
        return False
    ability, use = design.abilities[slot], unit.uses[slot]
    row.working = most_charges(unit, ability, slot) > 0
    row.asked = (state.head == ALLOCATE) & (slot == state.ability)
    row.kind, row.charges = ability.kind * 0.1, (use.charges - use.declared) * PER_POINT
    row.energy, row.gives = ability.energy * PER_POINT, ability.gives * PER_POINT
    row.ap = unit.ap[ability.location] * PER_POINT
    return True
