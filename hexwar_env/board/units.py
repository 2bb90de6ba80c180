"""Units on the board: where they stand, and how they go (B7, B12)."""

from hexwar_env.board.atlas import forget_pursuits
from hexwar_env.board.hexes import covers, length, locate
from hexwar_env.board.routes import feel_objectives, moves_for
from hexwar_env.board.stakes import extra_worth
from hexwar_env.board.victory import check_victory, is_destroyed
from hexwar_env.compiler.kernels import kernel
from hexwar_env.compiler.lane_types import Ints
from hexwar_env.compiler.lanes import first_bit
from hexwar_env.core.events import log_destroyed, log_exited
from hexwar_env.core.game import LEFT, Game, Unit
from hexwar_env.core.limits import MAX_MAP_SIDE

GONE_BITS = 16  # a mark has 8 bits for q and 7 for r, and then three flags
UNSEEN, GONE, IN_RESERVE = 1 << GONE_BITS - 1, 1 << GONE_BITS, 2 << GONE_BITS
OBJECTIVE_BITS = 18  # above those: 1 + the objective that pulls it most
MOVES_BITS = 24  # and its moves to that
POINTLESS_WORTH = 0.25  # in average units: destroying a unit with no points still helps to win (B8)
Q_BIAS = MAX_MAP_SIDE // 2


@kernel
def mark(game: Game, unit: Unit) -> None:
    """Call whenever a unit moves, enters play or leaves it, or its `walk` or `jump` changes."""
    flags = GONE * (not unit.alive) | IN_RESERVE * unit.reserve | UNSEEN * unit.unseen
    game.state.stirred = game.setup.fog
    feel_objectives(game, unit)
    bound = unit.objective + 1 << OBJECTIVE_BITS | moves_for(unit, unit.objective_route) << MOVES_BITS
    row = max(unit.r, 0)  # a unit in reserve may wait above the map
    game.state.marks[unit.number] = mark_of(unit.q, row) | flags | bound
    forget_pursuits(game, unit.side)
    ground = game.hexes[unit.hex]
    unit.cover = 0 if unit.reserve else game.setup.terrains[ground.terrain].cover  # B5, M22
    unit.objective_steps = ground.objective_steps


@kernel
def mark_of(q: Ints, r: int) -> Ints:
    return q + Q_BIAS | r << 8


@kernel
def marked_q(marked: Ints) -> Ints:
    return (marked & 0xFF) - Q_BIAS


@kernel
def marked_r(marked: Ints) -> Ints:
    return marked >> 8 & 0x7F


@kernel
def marked_objective(marked: Ints) -> Ints:
    return (marked >> OBJECTIVE_BITS & (1 << MOVES_BITS - OBJECTIVE_BITS) - 1) - 1


@kernel
def marked_moves(marked: Ints) -> Ints:
    return marked >> MOVES_BITS


@kernel
def distance(one: Unit, other: Unit) -> int:
    """B1: every unit fills one hex, and distances are numbers of hexes."""
    return length(other.q - one.q, other.r - one.r)


@kernel
def count_holder(game: Game, unit: Unit, sign: int) -> None:
    """Add the unit to the objectives around it, or with a sign of −1 take it off."""
    for objective in range(game.setup.objective_count):
        game.state.holders[objective, unit.side] += (
            sign * unit.points * covers(game.setup.objectives[objective], unit.q, unit.r)
        )


@kernel
def put(game: Game, unit: Unit, where: int) -> None:
    unit.hex = where
    unit.q, unit.r = locate(game.setup, where)


@kernel
def move(game: Game, unit: Unit, where: int) -> None:
    count_holder(game, unit, -1)
    put(game, unit, where)
    count_holder(game, unit, 1)
    mark(game, unit)


@kernel
def change_health(game: Game, unit: Unit, change: int) -> None:
    unit.health += change
    if not unit.reserve:
        game.state.health[unit.side] += change


@kernel
def recount_units(game: Game) -> None:
    """Mark and value every unit, and total each side's health and holders."""
    state = game.state
    for side in range(2):
        state.health[side] = state.standing[side] = state.departed[side] = 0
        for objective in range(game.setup.objective_count):
            state.holders[objective, side] = 0
    points = 0
    for index in range(game.setup.unit_count):
        points += game.units[index].points
    for index in range(game.setup.unit_count):
        unit = game.units[index]
        unit.worth = unit.points / game.setup.mean_points if unit.points else POINTLESS_WORTH if points else 1
        if game.setup.mission:
            unit.worth += extra_worth(game.setup, game.setup.starts[index])
        unit.health_worth = unit.worth / unit.full_health
        mark(game, unit)
        if unit.alive and not unit.reserve:
            count_holder(game, unit, 1)
        if not unit.reserve and not is_destroyed(unit):
            state.health[unit.side] += unit.health
            state.standing[unit.side] += unit.away != LEFT
            state.departed[unit.side] += unit.away == LEFT


@kernel
def take_off(game: Game, unit: Unit) -> None:
    count_holder(game, unit, -1)
    unit.alive = False
    game.state.standing[unit.side] -= not unit.reserve
    mark(game, unit)


@kernel
def destroy(game: Game, unit: Unit, by: int) -> None:
    """B7: the other side earns the unit's `points`."""
    change_health(game, unit, -unit.health)
    take_off(game, unit)
    game.state.score[1 - unit.side] += unit.points
    log_destroyed(game, unit, by)
    check_victory(game)


@kernel
def take_exit(game: Game, unit: Unit) -> bool:
    """B12: a unit that ends a move within the `radius` of one of its exits leaves. True if it has."""
    setup = game.setup
    exits = int(setup.starts[unit.number].exits & setup.places[unit.hex].objectives) if setup.mission else 0
    if exits:
        points = setup.objectives[first_bit(exits)].exit_points
        unit.away = LEFT
        take_off(game, unit)
        game.state.departed[unit.side] += 1
        game.state.score[unit.side] += points
        log_exited(game, unit, first_bit(exits), points)
        check_victory(game)
    return exits != 0
