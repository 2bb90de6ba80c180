"""The routes that a battle has worked out so far, and where in `Game.routes` each is kept.

After a heading come pages, each with a number for every hex: one for each pursuit kept, and then, for each
gait kept, its tolls and its routes to every objective. Whatever is missing can be worked out again.
"""

from hexwar_env.compiler.kernels import kernel
from hexwar_env.compiler.lanes import SHORT_LANES, short_span
from hexwar_env.core.game import Game

GAITS_KEPT = PURSUITS_KEPT = 4
NEXT_GAIT, NEXT_PURSUIT, GAITS = 0, 1, 2
PURSUIT_GAIT, PURSUIT_FIRST, PURSUIT_COUNT, PURSUIT_LEVEL = (
    GAITS + GAITS_KEPT + PURSUITS_KEPT * field for field in range(4)
)
HEADING = SHORT_LANES


@kernel
def page_size(hex_count: int) -> int:
    return hex_count + -hex_count % SHORT_LANES


@kernel
def route_entries(objectives: int, hex_count: int) -> int:
    """The length of a battle's `routes`. With a heading of 0s, they hold nothing yet."""
    pages = PURSUITS_KEPT + GAITS_KEPT * (1 + objectives)
    return HEADING + pages * page_size(hex_count) + SHORT_LANES  # a span may run past the last page


@kernel
def pursuit_page(game: Game, kept: int) -> int:
    return HEADING + kept * page_size(game.setup.hex_count)


@kernel
def tolls_page(game: Game, kept: int) -> int:
    return pursuit_page(game, PURSUITS_KEPT + kept * (1 + game.setup.objective_count))


@kernel
def objective_page(game: Game, tolls: int, objective: int) -> int:
    return tolls + (1 + objective) * page_size(game.setup.hex_count)


@kernel
def take_place(game: Game, counter: int, places: int) -> int:
    """The one that was filled longest ago."""
    kept = int(game.routes[counter])
    game.routes[counter] = (kept + 1) % places
    return kept


@kernel
def forget_routes(game: Game) -> None:
    game.routes[short_span(0)] = 0


@kernel
def forget_pursuits(game: Game, side: int) -> None:
    """Those of this side's units, one of which has moved or gone."""
    for kept in range(PURSUITS_KEPT):
        of_second_side = game.routes[PURSUIT_FIRST + kept] >= game.setup.first_unit[1]
        game.routes[PURSUIT_GAIT + kept] *= of_second_side != side
