"""Which activations, shots and charges go against a model's orders. The engine marks its moves."""

from hexwar_env.compiler.kernels import kernel
from hexwar_env.core.setups import HOLD_STILL, NO_ORDER, NOBODY
from hexwar_env.engine.asking import weapon_and_target
from hexwar_env.engine.orders import mark_other_targets, order_of, quarry_of, way_to_go
from hexwar_env.galactic.encoding import model_and_order
from hexwar_env.galactic.state import ACTIVATE, FIGHT, TARGET, Game, Unit


@kernel
def mark_disobedience(game: Game) -> None:
    """The other columns are known."""
    state, rows = game.state, game.work.rows
    if state.head == ACTIVATE:
        mark_activations(game)
    elif state.head == FIGHT:
        mark_fights(game, game.units[state.actor])
    elif state.head == TARGET and way_to_go(game, game.units[state.actor]) > 0:
        for place in range(1, game.work.option_count):
            rows.disobeys[place] = max(rows.disobeys[place], rows.forfeits_move[place])


@kernel
def mark_activations(game: Game) -> None:
    """A model with orders is never passed over. One on the march moves first, if its fire would stop it."""
    work, rows = game.work, game.work.rows
    for place in range(1, work.option_count):
        model, shoots_first = model_and_order(game, work.options[place])
        if order_of(game, game.units[model]) != NO_ORDER:
            rows.disobeys[0] = 1
            if shoots_first and rows.forfeits_move[place] > 0:
                rows.disobeys[place] = way_to_go(game, game.units[model]) > 0
                work.goal.chosen = False  # it was this model's


@kernel
def mark_fights(game: Game, unit: Unit) -> None:
    """A charge must be at the quarry, or gain ground, or stay on the ground that the model is to keep."""
    work, goal, quarry = game.work, game.work.goal, quarry_of(game, unit)
    mark_other_targets(game, unit)
    for place in range(1, work.option_count):
        end = int(work.charge_ends[place])
        if end == unit.hex or weapon_and_target(game, work.options[place])[1] == quarry:
            continue
        strays = order_of(game, unit) == HOLD_STILL
        if goal.ordered:
            route = game.routes[goal.page + end]
            strays = route >= goal.route and (route > 0 or quarry != NOBODY)
        work.rows.disobeys[place] = strays or work.rows.disobeys[place] > 0
