"""Where a unit can go (B4). A search covers only the steps around the unit, however large the map."""

from hexwar_env.board.hexes import length, steps_within, view_sign
from hexwar_env.core.game import Game, Piece
from hexwar_env.core.kernels import kernel
from hexwar_env.core.log import STEP, log
from hexwar_env.core.tables import MAX_REACH, NOBODY, OFF_MAP

BARRED = 1 << 20  # the toll of a hex that cannot be entered


@kernel
def step_to(game: Game, unit: Piece, q: int, r: int) -> int:
    """The step from the unit to a hex within MAX_REACH."""
    sign = view_sign(unit.side)
    return game.setup.step_at[sign * (q - unit.q) + MAX_REACH, sign * (r - unit.r) + MAX_REACH]


@kernel
def survey(game: Game, mover: int, reach: int) -> None:
    """Note the hex of each step within reach (hex 0 is off the map), and which other unit stands there."""
    setup, work, unit = game.setup, game.work, game.units[mover]
    sign, start, row, hex_count = view_sign(unit.side), unit.hex, unit.r, setup.hex_count
    for step in range(steps_within(reach)):
        here = min(max(start + sign * setup.steps[step].hex_shift, 0), hex_count - 1)
        # Past the east or west edge, a shift runs on into another row.
        work.ground[step] = here * (setup.places[here].r == row + sign * setup.steps[step].dr)
        work.occupant[step] = NOBODY
        work.reached[step] = False
    for index in range(setup.unit_count):
        other = game.units[index]
        if length(other.q - unit.q, other.r - row) <= reach and other.alive and not other.reserve:
            work.occupant[step_to(game, unit, other.q, other.r)] = index
    work.occupant[0] = NOBODY


@kernel
def spread(game: Game, mover: int, points: int, flying: bool, faces: int) -> None:
    """Find the least `spent` on each surveyed step within `points`; it is over `points` if none gets there.

    `faces` has a bit for each face, in the side's view, by which a step may leave.
    """
    setup, work, unit = game.setup, game.work, game.units[mover]
    friends, enemies = setup.first_unit[unit.side], setup.first_unit[unit.side + 1]
    for step in range(steps_within(points)):
        terrain, other = game.hexes[work.ground[step]].terrain, work.occupant[step]
        if flying:
            work.toll[step] = BARRED if terrain == OFF_MAP else 1
        else:
            cost = setup.terrains[terrain].cost
            blocked = other != NOBODY and not unit.reserve and not friends <= other < enemies
            work.toll[step] = BARRED if cost == 0 or blocked else cost
        work.spent[step] = points + 1
    work.spent[0], work.queue[0] = 0, 0
    taken, queued = 0, 1 if points > 0 else 0
    while taken < queued:
        here = work.queue[taken]
        taken += 1
        so_far = work.spent[here]
        for face in range(6):
            if faces >> face & 1:
                # Without branches on the outcome, which no processor could predict.
                there = setup.steps[here].neighbours[face]
                total, best = so_far + work.toll[there], work.spent[there]
                work.spent[there] = min(total, best)
                work.queue[queued] = there
                queued += total < min(best, points)


@kernel
def can_end_on(game: Game, mover: int, step: int) -> bool:
    """The hex is passable and free. A missile may share one."""
    passable = game.setup.terrains[game.hexes[game.work.ground[step]].terrain].cost > 0
    return passable & ((game.work.occupant[step] == NOBODY) | game.units[mover].reserve)


@kernel
def mark_reached(game: Game, points: int) -> None:
    """Add the steps that the last `spread` got to."""
    for step in range(steps_within(points)):
        game.work.reached[step] |= game.work.spent[step] <= points


@kernel
def list_destinations(game: Game, mover: int, reach: int) -> None:
    work = game.work
    count = 1
    work.options[0] = 0
    for step in range(1, steps_within(reach)):
        work.options[count] = step
        count += work.reached[step] & can_end_on(game, mover, step)
    work.option_count, game.state.about = count, game.units[mover].hex


@kernel
def log_path(game: Game, step: int, points: int, faces: int) -> None:
    """Log a cheapest path of the last `spread`, from its end back to the unit."""
    work = game.work
    log(game, STEP, work.ground[step], 0, 0, 0)
    while step != 0:
        for face in range(6):
            before = game.setup.steps[step].neighbours[(face + 3) % 6]
            searched = faces >> face & 1 and before < steps_within(points)
            if searched and work.spent[before] + work.toll[step] == work.spent[step]:
                step = before
                break
        log(game, STEP, work.ground[step], 0, 0, 0)


@kernel
def hex_after(game: Game, unit: Piece, step: int) -> int:
    return unit.hex + view_sign(unit.side) * game.setup.steps[step].hex_shift


ALL_FACES = 0b111111
