"""The routes that a battle has worked out so far, and where in `Game.routes` each is kept.

After a heading and the ruleset's notes come pages, each with room for a number for every hex. One lists the
hexes that block sight, and one is for each pursuit kept. Then each gait kept has its tolls, and its routes
to every objective. Tolls are sets of hexes: all that can be entered, then those that cost 1, 2 and so on.
Whatever is missing can be worked out again.
"""

from hexwar_env.board.house import step_cost
from hexwar_env.compiler.kernels import kernel
from hexwar_env.compiler.lanes import SHORT_LANES, WORD_BITS, prefetch, short_span
from hexwar_env.compiler.rules import is_replaced
from hexwar_env.core.game import Game
from hexwar_env.core.limits import MAX_MOVE

GAITS_KEPT = PURSUITS_KEPT = 4
NEXT_GAIT, NEXT_PURSUIT, GAITS = 0, 1, 2
PURSUIT_GAIT, PURSUIT_FIRST, PURSUIT_COUNT, PURSUIT_LEVEL = (
    GAITS + GAITS_KEPT + PURSUITS_KEPT * field for field in range(4)
)
NOTES_ROUND, NOTES_UNIT = PURSUIT_LEVEL + PURSUITS_KEPT, PURSUIT_LEVEL + PURSUITS_KEPT + 1
BLOCKERS_LISTED = NOTES_UNIT + 1
HEADING = NOTES = SHORT_LANES
NOTES_SIZE = 12 * SHORT_LANES  # for what a ruleset works out about one unit, which holds until any unit moves
OWN_COSTS = NOTES + NOTES_SIZE  # the high bits of the gaits in the heading, which only house rules set
PLAIN_GAIT_BITS, OWN_COST_WORDS = 12, 3
HALF_WORD = 1 << WORD_BITS - 1  # words are signed
BLOCKERS = OWN_COSTS + SHORT_LANES


@kernel
def page_size(hex_count: int) -> int:
    return hex_count + -hex_count % SHORT_LANES


@kernel
def set_size(hex_count: int) -> int:
    """In words."""
    return page_size((hex_count + WORD_BITS - 1) // WORD_BITS)


@kernel
def gait_size(objectives: int, hex_count: int) -> int:
    return (1 + MAX_MOVE) * set_size(hex_count) + objectives * page_size(hex_count)


@kernel
def route_entries(objectives: int, hex_count: int) -> int:
    """The length of a battle's `routes`. With a heading of 0s, they hold nothing yet."""
    pages = (1 + PURSUITS_KEPT) * page_size(hex_count) + GAITS_KEPT * gait_size(objectives, hex_count)
    return BLOCKERS + pages + 2 * SHORT_LANES  # lanes may run past the blockers, and past the last page


@kernel
def pursuit_page(game: Game, kept: int) -> int:
    return BLOCKERS + SHORT_LANES + (1 + kept) * page_size(game.setup.hex_count)


@kernel
def tolls_page(game: Game, kept: int) -> int:
    return pursuit_page(game, PURSUITS_KEPT) + kept * gait_size(
        game.setup.objective_count, game.setup.hex_count
    )


@kernel
def objective_page(game: Game, tolls: int, objective: int) -> int:
    return tolls + gait_size(objective, game.setup.hex_count)


@kernel
def fetch_page(game: Game, page: int, around: int, steps: int) -> None:
    """Have the processor start on the part that is within so many steps of a hex."""
    first = max(around - steps * game.setup.stride, 0) & -SHORT_LANES
    past = min(around + steps * game.setup.stride + 1, game.setup.hex_count)
    prefetch(game.routes[page + first :], 2 * (past - first))


@kernel
def take_notes(game: Game, unit: int) -> bool:
    """Give the notes to this unit, for this round. False if they were its own already."""
    routes, round_number = game.routes, game.state.round_number
    fresh = (routes[NOTES_ROUND] != round_number) | (routes[NOTES_UNIT] != unit)
    routes[NOTES_ROUND], routes[NOTES_UNIT] = round_number, unit
    return fresh


@kernel
def take_place(game: Game, counter: int, places: int) -> int:
    """The one that was filled longest ago."""
    kept = int(game.routes[counter])
    game.routes[counter] = (kept + 1) % places
    return kept


@kernel
def gait_at(game: Game, place: int) -> int:
    """The one that a place of the heading holds."""
    gait = int(game.routes[place])
    if is_replaced(game, step_cost):
        for word in range(OWN_COST_WORDS):
            high = int(game.routes[OWN_COSTS + OWN_COST_WORDS * place + word]) + HALF_WORD
            gait |= high << PLAIN_GAIT_BITS + WORD_BITS * word
    return gait


@kernel
def keep_gait(game: Game, place: int, gait: int) -> None:
    game.routes[place] = gait & (1 << PLAIN_GAIT_BITS) - 1
    if is_replaced(game, step_cost):
        for word in range(OWN_COST_WORDS):
            high = gait >> PLAIN_GAIT_BITS + WORD_BITS * word & 2 * HALF_WORD - 1
            game.routes[OWN_COSTS + OWN_COST_WORDS * place + word] = high - HALF_WORD


@kernel
def spare_page(game: Game) -> int:
    """A pursuit's, for routes that serve one decision. That decision's own pursuit takes another."""
    kept = take_place(game, NEXT_PURSUIT, PURSUITS_KEPT)
    game.routes[PURSUIT_GAIT + kept] = 0
    return pursuit_page(game, kept)


@kernel
def forget_routes(game: Game) -> None:
    game.routes[short_span(0)] = 0


@kernel
def forget_pursuits(game: Game, side: int) -> None:
    """Those of this side's units, one of which has moved or gone. The notes go too."""
    game.routes[NOTES_ROUND] = 0
    for kept in range(PURSUITS_KEPT):
        of_second_side = game.routes[PURSUIT_FIRST + kept] >= game.setup.first_unit[1]
        game.routes[PURSUIT_GAIT + kept] *= of_second_side != side
