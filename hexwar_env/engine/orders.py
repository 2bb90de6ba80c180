"""Orders: which options go against them, and how every bot is kept from those.

An order becomes the unit's goal (`board.goals`). The column `disobeys` then marks the options that would
desert that goal. The movement and targeting heads are marked here, and a ruleset marks its other heads.
"""

from hexwar_env.board.goals import choose_goal
from hexwar_env.board.paths import hex_after
from hexwar_env.compiler.kernels import kernel
from hexwar_env.core.game import LEAVING, Game, Unit
from hexwar_env.core.setups import ATTACK, HOLD_STILL, NO_ORDER, NOBODY
from hexwar_env.engine.asking import weapon_and_target


@kernel
def order_of(game: Game, unit: Unit) -> int:
    return int(game.setup.starts[unit.number].order)


@kernel
def quarry_of(game: Game, unit: Unit) -> int:
    """The enemy that it is ordered to attack, while that is on the table; otherwise NOBODY."""
    start = game.setup.starts[unit.number]
    is_there = start.order == ATTACK and game.units[start.order_target].alive
    return int(start.order_target) if is_there else NOBODY


@kernel
def way_to_go(game: Game, unit: Unit) -> int:
    """The movement points between the unit and where its order sends it. 0 if it need not move."""
    goal = game.work.goal
    if order_of(game, unit) == NO_ORDER:
        return 0
    choose_goal(game, unit)
    return max(int(goal.route), int(goal.kind == LEAVING)) if goal.ordered else 0


@kernel
def mark_moves(game: Game, unit: Unit) -> None:
    """A move must reach the goal, or else gain two thirds of what the best would. `leaves` is known."""
    work, goal, rows = game.work, game.work.goal, game.work.rows
    if order_of(game, unit) == HOLD_STILL:
        for place in range(1, work.option_count):
            rows.disobeys[place] = 1
    elif goal.ordered:
        best, can_leave = int(goal.route), False
        for place in range(work.option_count):
            best, can_leave = min(best, route_after(game, unit, place)), can_leave or rows.leaves[place] > 0
        longest = best + (goal.route - best) // 3 if best else 0
        for place in range(work.option_count):
            route, leaves = route_after(game, unit, place), rows.leaves[place] > 0
            to_leave = goal.kind == LEAVING and route == 0 and can_leave
            rows.disobeys[place] = route > longest or leaves != to_leave


@kernel
def route_after(game: Game, unit: Unit, place: int) -> int:
    """To the goal, from where a listed move ends."""
    return int(game.routes[game.work.goal.page + hex_after(game, unit, game.work.options[place])])


@kernel
def mark_other_targets(game: Game, unit: Unit) -> None:
    """While the quarry can be attacked, nobody else may be. The options are numbered as targets are."""
    work, quarry, offered = game.work, quarry_of(game, unit), False
    for place in range(1, work.option_count):
        offered |= weapon_and_target(game, work.options[place])[1] == quarry
    for place in range(1, work.option_count if offered else 0):
        work.rows.disobeys[place] = weapon_and_target(game, work.options[place])[1] != quarry


@kernel
def leave_a_choice(game: Game) -> None:
    """An order that no option can follow binds none."""
    work, obeying = game.work, 0
    for place in range(work.option_count):
        obeying += work.rows.disobeys[place] == 0
    for place in range(0 if obeying else work.option_count):
        work.rows.disobeys[place] = 0
