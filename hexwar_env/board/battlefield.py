"""A new battlefield: deployment, and the terrain of a generated map (B10)."""

from hexwar_env.board.hexes import DIRECTIONS, length
from hexwar_env.board.paths import TOO_FAR
from hexwar_env.board.pieces import put
from hexwar_env.board.sight import link_blockers
from hexwar_env.core.dice import draw
from hexwar_env.core.game import Game
from hexwar_env.core.kernels import kernel
from hexwar_env.core.tables import NOBODY, OFF_MAP

UNREACHED = 30_000
TERRAIN_ODDS = 1 << 30


@kernel
def lay_battlefield(game: Game) -> None:
    setup = game.setup
    for here in range(setup.hex_count):
        game.hexes[here].terrain = setup.places[here].terrain
        game.work.kept[here] = False
    for index in range(setup.unit_count):
        post = setup.posts[index]
        put(game, game.units[index], max(post.hex, 0))
        game.work.kept[game.units[index].hex] = True
    deploy(game)
    if setup.generated:
        for objective in range(setup.objective_count):
            game.work.kept[setup.objectives[objective].hex] = True
        scatter_terrain(game)
        connect(game)


@kernel
def next_to_place(game: Game, side: int, start: int) -> int:
    for index in range(start, game.setup.first_unit[side + 1]):
        if game.setup.posts[index].hex == NOBODY and not game.setup.posts[index].reserve:
            return index
    return NOBODY


@kernel
def deploy(game: Game) -> None:
    """Place the sides' units in pairs: on a hex and its half-turn image, where the map allows."""
    setup, work = game.setup, game.work
    first, second = next_to_place(game, 0, 0), next_to_place(game, 1, setup.first_unit[1])
    while first != NOBODY or second != NOBODY:
        image = NOBODY
        if first != NOBODY:
            start = draw_start(game, 0)
            put(game, game.units[first], start)
            work.kept[start] = True
            image = setup.pivot - start
            first = next_to_place(game, 0, first + 1)
        if second != NOBODY:
            allowed = 0 <= image < setup.hex_count and setup.terrains[setup.places[image].terrain].safe
            start = image if allowed and not work.kept[image] else draw_start(game, 1)
            put(game, game.units[second], start)
            work.kept[start] = True
            second = next_to_place(game, 1, second + 1)


@kernel
def draw_start(game: Game, side: int) -> int:
    """A free hex of the side's zone; on a crowded map, the nearest free one beyond it."""
    setup, free, count = game.setup, game.work.queue, 0
    for rank in range(setup.zone_count):
        if rank >= setup.zone_size[side] and count > 0:
            break
        free[count] = setup.zones[side, rank]
        count += not game.work.kept[free[count]]
    return int(free[draw(game.state.dice, count)])


@kernel
def set_terrain(game: Game, here: int, terrain: int) -> None:
    game.hexes[here].terrain = game.hexes[game.setup.pivot - here].terrain = terrain


@kernel
def scatter_terrain(game: Game) -> None:
    setup, kept = game.setup, game.work.kept
    for here in range(setup.pivot // 2 + 1):
        if setup.places[here].terrain != OFF_MAP:
            lot, terrain = draw(game.state.dice, TERRAIN_ODDS), 0
            for kind in range(setup.terrain_count):
                terrain += lot >= setup.terrains[kind].odds_below
            unsafe = not setup.terrains[terrain].safe and (kept[here] or kept[setup.pivot - here])
            set_terrain(game, here, setup.open_terrain if unsafe else terrain)


@kernel
def connect(game: Game) -> None:
    """Open a way from the centre to every start and objective that is cut off."""
    setup, centre = game.setup, game.setup.pivot // 2
    if setup.terrains[game.hexes[centre].terrain].cost == 0:
        set_terrain(game, centre, setup.open_terrain)
    game.work.queue[0] = centre
    count_steps(game, 1)
    for start in range(1, setup.hex_count):
        if game.work.kept[start] and game.hexes[start].objective_steps == UNREACHED:
            here = start
            while here != centre:
                if setup.terrains[game.hexes[here].terrain].cost == 0:
                    set_terrain(game, here, setup.open_terrain)
                here = step_towards(game, here, centre)


@kernel
def step_towards(game: Game, here: int, goal: int) -> int:
    places = game.setup.places
    q, r = places[goal].q - places[here].q, places[goal].r - places[here].r
    for dq, dr in DIRECTIONS:
        if length(q - dq, r - dr) < length(q, r):
            return here + dq + dr * game.setup.stride
    return goal


@kernel
def count_steps(game: Game, queued: int) -> None:
    """Set each hex's `objective_steps` to its steps on foot from the hexes in the queue."""
    setup, hexes, queue = game.setup, game.hexes, game.work.queue
    for here in range(setup.hex_count):
        hexes[here].objective_steps = UNREACHED if setup.terrains[hexes[here].terrain].cost > 0 else -1
    for rank in range(queued):
        hexes[queue[rank]].objective_steps = 0
    taken, stride = 0, setup.stride
    while taken < queued:
        here = int(queue[taken])
        taken += 1
        steps = hexes[here].objective_steps + 1
        for there in (here + 1, here + stride, here + stride - 1, here - 1, here - stride, here - stride + 1):
            before = hexes[there].objective_steps
            hexes[there].objective_steps = min(before, steps)
            queue[queued] = there
            queued += steps < before


@kernel
def chart(game: Game) -> None:
    """Work out what follows from the terrain: tolls, what blocks sight, and the way to the objectives."""
    setup, queued = game.setup, 0
    link_blockers(game)
    for here in range(setup.hex_count):
        cost = setup.terrains[game.hexes[here].terrain].cost
        game.hexes[here].toll = min(cost, TOO_FAR) if cost else TOO_FAR
        game.work.queue[queued] = here
        queued += (setup.places[here].objectives != 0) & (cost > 0)
    count_steps(game, queued)
