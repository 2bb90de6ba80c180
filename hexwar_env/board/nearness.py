"""How near each side is to victory. Observations, shaped rewards and search's verdicts all ask here."""

from hexwar_env.board.floods import NO_ROUTE
from hexwar_env.board.routes import moves_for, pace, patience
from hexwar_env.board.units import distance
from hexwar_env.board.victory import earner, progress_to
from hexwar_env.compiler.kernels import kernel
from hexwar_env.core.game import COMING, DRAW, LEFT, Game, Unit
from hexwar_env.core.setups import DESTROY, EXIT, HOLD, NOBODY, SCORE

ALMOST = 0.9  # the most that a step counts for until it is taken
FAR_OFF = 0.25  # and what a runner counts for with the whole way to go
IN_RANGE = 0.4  # of a hunted unit's health counts as lost once all its enemies have it in range
NEVER = 1 << 30


@kernel
def rounds_left(game: Game) -> int:
    """This one included."""
    return game.setup.rounds - game.state.round_number + 1


@kernel
def nearness(game: Game, side: int) -> float:
    """From 0 to 1. Each of the side's conditions closes its own share of the gap that the others leave."""
    setup, gap = game.setup, 1.0
    for number in range(setup.condition_count[side]):
        gap *= 1 - min(share_met(game, side, number), 1.0)
    if setup.must_survive[1 - side] and setup.condition_count[side] == 0:  # it must destroy them all
        gap *= game.state.health[1 - side] / setup.full_health[1 - side]
    return 1 - gap


@kernel
def mission_lead(game: Game, side: int) -> float:
    """From −1 to 1; 0 in a scenario with no conditions of victory."""
    state = game.state
    if not game.setup.mission or game.setup.condition_count[0] + game.setup.condition_count[1] == 0:
        return 0.0
    if state.over:
        return 0.0 if state.winner == DRAW else 1.0 if state.winner == side else -1.0
    return nearness(game, side) - nearness(game, 1 - side)


@kernel
def share_met(game: Game, side: int, number: int) -> float:
    """What has been done, and a part for what is under way. 0 once the condition cannot be met."""
    condition, (has, needs) = game.setup.victory[side, number], progress_to(game, side, number)
    done = float(has)
    if has >= needs:
        return 1.0
    if condition.kind == DESTROY:
        done += harm_to_hunted(game, side, number)
    elif condition.kind == EXIT:
        done += exits_to_come(game, side, needs - has)
    elif condition.kind == HOLD:
        if has + rounds_left(game) * game.setup.scorings < needs:
            return 0.0
        done += grip_on(game, side, condition.objective)
    return max(done, 0.0) / needs


@kernel
def harm_to_hunted(game: Game, side: int, number: int) -> float:
    """In units; far below 0 if one has got away."""
    setup, harm = game.setup, 0.0
    for index in range(setup.first_unit[1 - side], setup.first_unit[2 - side]):
        unit = game.units[index]
        if int(setup.starts[index].hunted) >> number & 1:
            if unit.away == LEFT:
                return -float(NEVER)
            if unit.alive:
                left = unit.health / unit.full_health
                harm += ALMOST * (1 - left + left * IN_RANGE * closeness(game, unit))
    return harm


@kernel
def closeness(game: Game, hunted: Unit) -> float:
    """The share of the time left that its enemies would have to spare once in range, on average."""
    hunters, total = 0, 0.0
    for index in range(game.setup.first_unit[1 - hunted.side], game.setup.first_unit[2 - hunted.side]):
        unit = game.units[index]
        if unit.alive and not unit.reserve:
            gap = max(distance(unit, hunted) - unit.reach, 0)
            hunters, total = hunters + 1, total + max(1 - gap / max(pace(unit) * rounds_left(game), 1), 0.0)
    return total / max(hunters, 1)


@kernel
def exits_to_come(game: Game, side: int, wanted: int) -> float:
    """About how many of those still wanted can be expected; far below 0 if too few units can get there."""
    runners, total = 0, 0.0
    for index in range(game.setup.first_unit[side], game.setup.first_unit[side + 1]):
        chance = exit_chance(game, game.units[index])
        runners, total = runners + (chance > 0), total + chance
    if runners < wanted:
        return -float(NEVER)
    return wanted * total / (total + (runners - total) * wanted / runners)  # spare runners cover for failures


@kernel
def exit_chance(game: Game, unit: Unit) -> float:
    """A rough one, from its route and its health."""
    setup, exits, route = game.setup, int(game.setup.starts[unit.number].exits), NO_ROUTE
    if not exits or not unit.alive:
        return FAR_OFF * (exits != 0 and unit.away == COMING)
    for index in range(setup.objective_count if unit.gait else 0):
        if exits >> index & 1:
            route = min(route, int(unit.objective_routes[index]))
    if route == NO_ROUTE or moves_for(unit, route) > rounds_left(game):
        return 0.0
    to_go = min(route / (pace(unit) * setup.rounds), 1.0)
    return (ALMOST - (ALMOST - FAR_OFF) * to_go) * (1 + unit.health / unit.full_health) / 2


@kernel
def grip_on(game: Game, side: int, objective: int) -> float:
    """In scorings: nearly one if the side would earn it now, and otherwise by its nearest unit's route."""
    nearest = 0.0
    if earner_now(game, objective) == side:
        return ALMOST
    for index in range(game.setup.first_unit[side], game.setup.first_unit[side + 1]):
        unit = game.units[index]
        if unit.gait:
            nearest = max(nearest, patience(unit, unit.objective_routes[objective]))
    return nearest * ALMOST / 2


@kernel
def earner_now(game: Game, index: int) -> int:
    holders = game.state.holders
    return earner(game.setup.objectives[index], holders[index, 0] - holders[index, 1])


@kernel
def scorings_to_victory(game: Game, side: int) -> int:
    """Until a condition of the side's comes true, if nobody moves or is destroyed. NEVER if none would."""
    setup, income, soonest = game.setup, 0, NEVER
    for index in range(setup.objective_count):
        income += setup.objectives[index].points * (earner_now(game, index) == side)
    for number in range(setup.condition_count[side]):
        condition, (has, needs) = setup.victory[side, number], progress_to(game, side, number)
        if condition.kind == HOLD and earner_now(game, condition.objective) == side:
            soonest = min(soonest, needs - has)
        elif condition.kind == SCORE and income > 0:
            soonest = min(soonest, (needs - has + income - 1) // income)
    if soonest <= rounds_left(game) * setup.scorings:
        return soonest
    return NEVER - int(setup.must_survive[side])


@kernel
def first_to_victory(game: Game) -> int:
    """The side that would then win by a condition; NOBODY if B8 would decide."""
    first, second = scorings_to_victory(game, 0), scorings_to_victory(game, 1)
    return NOBODY if first == second else int(second < first)
