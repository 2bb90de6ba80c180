"""A new battlefield: deployment, and the terrain of a generated map (B10)."""

from hexwar_env.board.atlas import forget_routes
from hexwar_env.board.hexes import DIRECTIONS, length
from hexwar_env.board.paths import ANY_WAY, TOO_FAR, allow_ways, clear_band, take_two_steps
from hexwar_env.board.units import put
from hexwar_env.board.zones import clear_kept, draw_start, expected_hex
from hexwar_env.compiler.kernels import kernel
from hexwar_env.compiler.lanes import BYTE_LANES, across, bits, byte_span, either, first_bit
from hexwar_env.core.dice import draw
from hexwar_env.core.game import COMING, IMPASSABLE, Game
from hexwar_env.core.setups import NOBODY, OFF_MAP

FARTHEST_OBJECTIVE = 30
TERRAIN_ODDS = 1 << 30


@kernel
def lay_battlefield(game: Game) -> None:
    setup = game.setup
    for here in range(setup.hex_count):
        lay_terrain(game, here, setup.places[here].terrain)
    clear_kept(game)
    for index in range(setup.unit_count):
        start = setup.starts[index]
        put(game, game.units[index], max(start.hex, 0))
        game.work.kept[game.units[index].hex] = True
    deploy(game)
    for index in range(setup.unit_count):
        if game.units[index].away == COMING:
            put(game, game.units[index], expected_hex(game, index))
            game.work.kept[game.units[index].hex] = True
    if setup.generated:
        for objective in range(setup.objective_count):
            game.work.kept[setup.objectives[objective].hex] = True
        scatter_terrain(game)
        connect(game)


@kernel
def next_to_place(game: Game, side: int, start: int) -> int:
    for index in range(start, game.setup.first_unit[side + 1]):
        if game.setup.starts[index].hex == NOBODY and game.units[index].alive:
            return index
    return NOBODY


@kernel
def deploy(game: Game) -> None:
    """B10: units with no `at` are deployed at random. The second side takes the same hexes, rotated.

    B15: where a `zone` is given, each side has its own draw.
    """
    setup, work, mirrored = game.setup, game.work, not (game.setup.zoned[0] or game.setup.zoned[1])
    first, second = next_to_place(game, 0, 0), next_to_place(game, 1, setup.first_unit[1])
    while first != NOBODY or second != NOBODY:
        image = NOBODY
        if first != NOBODY:
            start = draw_start(game, 0)
            put(game, game.units[first], start)
            work.kept[start] = True
            image = setup.pivot - start if mirrored else NOBODY
            first = next_to_place(game, 0, first + 1)
        if second != NOBODY:
            allowed = 0 <= image < setup.hex_count and setup.terrains[setup.places[image].terrain].safe
            start = image if allowed and not work.kept[image] else draw_start(game, 1)
            put(game, game.units[second], start)
            work.kept[start] = True
            second = next_to_place(game, 1, second + 1)


@kernel
def lay_terrain(game: Game, here: int, kind: int) -> None:
    """B5: the rules know a terrain only by its properties, of which paths and sight need these."""
    ground, terrain = game.hexes[here], game.setup.terrains[kind]
    ground.terrain, ground.blocks_sight = kind, terrain.blocks_sight
    ground.toll = min(terrain.cost, IMPASSABLE - 1) if terrain.cost else IMPASSABLE


@kernel
def set_terrain(game: Game, here: int, terrain: int) -> None:
    lay_terrain(game, here, terrain)
    lay_terrain(game, game.setup.pivot - here, terrain)


@kernel
def scatter_terrain(game: Game) -> None:
    """B10: a generated map is the same after a 180° rotation, and starts and objectives are kept clear."""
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
    """B10: open a way from the centre to every start and objective that is cut off."""
    setup, work, centre = game.setup, game.work, game.setup.pivot // 2
    if game.hexes[centre].toll == IMPASSABLE:
        set_terrain(game, centre, setup.open_terrain)
    search_whole_map(game, 0)
    work.costs[centre + work.cell_shift] = 0
    while take_two_steps(game, 0, setup.hex_count):
        pass
    for first in range(1, setup.hex_count, BYTE_LANES):
        unreached = work.costs[byte_span(first + work.cell_shift)] == TOO_FAR
        cut_off = bits(unreached & (work.kept[byte_span(first)] != 0))
        while cut_off:
            open_way(game, first + first_bit(cut_off), centre)
            cut_off &= cut_off - 1


@kernel
def open_way(game: Game, here: int, goal: int) -> None:
    while here != goal:
        if game.hexes[here].toll == IMPASSABLE:
            set_terrain(game, here, game.setup.open_terrain)
        here = step_towards(game, here, goal)


@kernel
def step_towards(game: Game, here: int, goal: int) -> int:
    places = game.setup.places
    q, r = places[goal].q - places[here].q, places[goal].r - places[here].r
    for dq, dr in DIRECTIONS:
        if length(q - dq, r - dr) < length(q, r):
            return here + dq + dr * game.setup.stride
    return goal


@kernel
def search_whole_map(game: Game, toll: int) -> None:
    """Begin a search in which every passable hex has the same toll."""
    clear_band(game, 0, game.setup.hex_count)
    for here in range(0, game.setup.hex_count, BYTE_LANES):
        passable = across(game.hexes, byte_span(here)).toll != IMPASSABLE
        game.work.tolls[byte_span(here + game.work.cell_shift)] = either(passable, toll, TOO_FAR)
    allow_ways(game, ANY_WAY)


@kernel
def apply_written_terrain(game: Game) -> None:
    """Fill in the rest of each hex, after Python has written its `terrain` from a position."""
    for here in range(game.setup.hex_count):
        lay_terrain(game, here, game.hexes[here].terrain)


@kernel
def count_steps_to_objectives(game: Game) -> None:
    """For each hex, on foot. Call it whenever the terrain is new: it drops the old routes too."""
    setup, work = game.setup, game.work
    forget_routes(game)
    search_whole_map(game, 1)
    for here in range(0, setup.hex_count, BYTE_LANES):
        these = byte_span(here + work.cell_shift)
        arrived = (setup.contested[byte_span(here)] != 0) & (work.tolls[these] != TOO_FAR)
        work.costs[these] = either(arrived, 0, TOO_FAR)
    for _ in range(FARTHEST_OBJECTIVE // 2):
        if not take_two_steps(game, 0, setup.hex_count):
            break
    for here in range(setup.hex_count):
        game.hexes[here].objective_steps = min(work.costs[here + work.cell_shift], FARTHEST_OBJECTIVE)
