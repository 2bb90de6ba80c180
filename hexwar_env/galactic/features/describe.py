"""The rows of the battle, its models and the acting model's weapons; and who describes each option."""

from hexwar_env.board.outlook import GOAL_COLUMNS, describe_stakes
from hexwar_env.compiler.kernels import kernel
from hexwar_env.core.shared_columns import PER_HEX
from hexwar_env.engine.observe import wants
from hexwar_env.galactic.activation import moves_after_shooting, shots_left
from hexwar_env.galactic.armour import D100, piercing
from hexwar_env.galactic.columns import PER_SHOT, AbilityRow, BattleRow, UnitRow
from hexwar_env.galactic.engagement import is_engaged, may_shoot
from hexwar_env.galactic.features.activation import describe_activations
from hexwar_env.galactic.features.melee import describe_fights
from hexwar_env.galactic.features.movement import describe_moves
from hexwar_env.galactic.features.orders import mark_disobedience
from hexwar_env.galactic.features.targeting import describe_shots
from hexwar_env.galactic.odds import pass_chance
from hexwar_env.galactic.state import ACTIVATE, FIGHT, MOVE, TARGET, Game, State

GOAL = BattleRow.set_of(*GOAL_COLUMNS)
PER_PIP = 1 / D100


@kernel
def describe_options(game: Game) -> None:
    if game.state.head == ACTIVATE:
        describe_activations(game)
    elif game.state.head == MOVE:
        describe_moves(game)
    elif game.state.head == TARGET:
        describe_shots(game)
    else:
        describe_fights(game)
    if game.setup.ordered:
        mark_disobedience(game)


@kernel
def shoots_next(state: State) -> bool:
    return state.head == MOVE and not state.shoots_first


@kernel
def describe_battle(game: Game, row: BattleRow) -> None:
    state = game.state
    row.activation, row.movement = state.head == ACTIVATE, state.head == MOVE
    row.targeting, row.melee = state.head == TARGET, state.head == FIGHT
    row.shoots_next = shoots_next(state)
    row.moves_next = state.head == TARGET and moves_after_shooting(game)
    row.goes_first = state.side == state.first_side
    row.last_turn = state.round_number == game.setup.rounds and state.turn != state.first_side
    describe_stakes(game, row, 2, state.head == MOVE and wants(game, GOAL))


@kernel
def describe_unit(game: Game, index: int, row: UnitRow) -> None:
    unit = game.units[index]
    design = game.setup.designs[unit.design]
    row.vehicle, row.armour = design.vehicle, min(design.armour, D100) * PER_PIP
    row.firepower, row.piercing = design.firepower * PER_SHOT, design.piercing * PER_PIP
    row.reach, row.melee = design.reach * PER_HEX, pass_chance(0, design.melee_skill) * design.fights
    row.engaged, row.waiting = is_engaged(unit), unit.waiting


@kernel
def describe_ability(game: Game, number: int, row: AbilityRow) -> bool:
    state, unit = game.state, game.units[game.state.actor]
    design = game.setup.designs[unit.design]
    if number >= design.weapon_count:
        return False
    weapon, yet_to_shoot = design.weapons[number], state.head == TARGET or shoots_next(state)
    row.shots = shots_left(state, weapon, number) * PER_SHOT if yet_to_shoot and may_shoot(unit) else 0
    row.range, row.damage = weapon.range * PER_HEX, weapon.damage * PER_SHOT
    row.piercing = piercing(weapon) * PER_PIP
    row.fires_after_moving, row.forfeits_move = weapon.fires_after_moving, weapon.forfeits_move
    return True
