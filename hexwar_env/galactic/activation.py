"""Activating a model: it moves and shoots, in either order (G2, G3)."""

from hexwar_env.compiler.kernels import kernel
from hexwar_env.engine.asking import ask, offer_if
from hexwar_env.galactic.engagement import is_engaged
from hexwar_env.galactic.state import MOVE, TARGET, Game, State, Unit, Weapon


@kernel
def model_and_order(game: Game, option: int) -> tuple[int, bool]:
    """After option 0, each of the side's models has two: to move first, and to shoot first."""
    return game.setup.first_unit[game.state.turn] + ((option - 1) >> 1), option & 1 == 0


@kernel
def list_activations(game: Game) -> None:
    first, side = game.setup.first_unit, game.state.turn
    for row in range(first[side + 1] - first[side]):
        offer_if(game, 1 + 2 * row, game.units[first[side] + row].waiting)
        offer_if(game, 2 + 2 * row, game.units[first[side] + row].waiting)


@kernel
def activate(game: Game, option: int) -> None:
    state = game.state
    actor, shoots_first = model_and_order(game, option)
    unit = game.units[actor]
    unit.waiting, state.shoots_first, state.moved = False, shoots_first, False
    for number in range(game.setup.designs[unit.design].weapon_count):
        state.fired[number] = 0
    ask(game, TARGET if shoots_first else MOVE, unit.side, actor)


@kernel
def may_shoot(unit: Unit) -> bool:
    """G13."""
    return not (is_engaged(unit) or unit.withdrew)


@kernel
def shots_left(state: State, weapon: Weapon, number: int) -> int:
    """For the activated model (G3, G6)."""
    return weapon.shots - state.fired[number] if weapon.fires_after_moving or not state.moved else 0


@kernel
def moves_after_shooting(game: Game) -> bool:
    """The activated model has yet to move, and has fired nothing that forfeits that (G3)."""
    state, design = game.state, game.setup.designs[game.units[game.state.actor].design]
    for number in range(design.weapon_count):
        if state.fired[number] > 0 and design.weapons[number].forfeits_move:
            return False
    return state.shoots_first
