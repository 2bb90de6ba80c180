"""Activating a model: it moves and shoots, in either order (G2, G3)."""

from hexwar_env.compiler.kernels import kernel
from hexwar_env.engine.asking import ask
from hexwar_env.galactic.encoding import offer_activations_if
from hexwar_env.galactic.state import MOVE, TARGET, Game, State, Unit, Weapon, design_of


@kernel
def list_activations(game: Game) -> None:
    """G2: the player chooses the order of the models, and for each whether it moves or shoots first."""
    first, side = game.setup.first_unit, game.state.turn
    for index in range(first[side], first[side + 1]):
        offer_activations_if(game, index, game.units[index].waiting)


@kernel
def activate(game: Game, unit: Unit, shoots_first: bool) -> None:
    """G2: models act one at a time. One can move and then shoot, or do the two the other way round."""
    state = game.state
    unit.waiting, state.shoots_first, state.moved = False, shoots_first, False
    for number in range(design_of(game, unit).weapon_count):
        state.fired[number] = 0
    ask(game, TARGET if shoots_first else MOVE, unit.side, unit.number)


@kernel
def end_move(game: Game, unit: Unit) -> None:
    if not game.state.shoots_first:
        ask(game, TARGET, unit.side, unit.number)


@kernel
def end_shooting(game: Game, unit: Unit) -> None:
    if moves_after_shooting(game):
        ask(game, MOVE, unit.side, unit.number)


@kernel
def shots_left(state: State, weapon: Weapon, number: int) -> int:
    """G3, G6: a weapon has `shots` a turn. After a move it has none, unless its `sequence` allows them."""
    if state.moved and not weapon.fires_after_moving:
        return 0
    return weapon.shots - state.fired[number]


@kernel
def moves_after_shooting(game: Game) -> bool:
    """G3: a model that shoots first can then move, unless a fired weapon's `sequence` forbids it."""
    state, design = game.state, design_of(game, game.units[game.state.actor])
    for number in range(design.weapon_count):
        if state.fired[number] > 0 and design.weapons[number].forfeits_move:
            return False
    return state.shoots_first
