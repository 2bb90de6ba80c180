"""The map as planes. Each is (r, q) in axial coordinates, so a hex's neighbours are at fixed offsets."""

from typing import Any

from hexwar_env.board.hexes import view_sign
from hexwar_env.board.memories import is_ghost
from hexwar_env.compiler.kernels import kernel
from hexwar_env.compiler.lanes import wipe
from hexwar_env.core.game import Game
from hexwar_env.core.setups import NOBODY, OFF_MAP
from hexwar_env.observing.frames import Frame, cell_of, turned

PLANES = {
    "on_map": "1 for a hex of the map",
    "cost": "the cost to enter ÷ 4; 0 where impassable",
    "cover": "the cover, scaled as for an option",
    "blocks_sight": "1 if it blocks sight",
    "effect": "1 if its terrain has an effect",
    "objective": "1 within an objective's radius",
    "own": "the share of health left of an own unit there",
    "enemy": "the same for an enemy that is seen",
    "acting": "1 under the unit that decides",
}
ON_MAP, COST, COVER, BLOCKS_SIGHT, EFFECT, OBJECTIVE, OWN, ENEMY, ACTING = range(len(PLANES))


@kernel
def draw_board(game: Game, frame: Frame, planes: Any) -> None:
    setup = game.setup
    wipe(planes)
    for here in range(setup.hex_count):
        q, r = cell_of(game, frame, here)
        if q != NOBODY and game.hexes[here].terrain != OFF_MAP:
            terrain = setup.terrains[game.hexes[here].terrain]
            planes[ON_MAP, r, q], planes[COST, r, q] = 1, terrain.cost / 4
            planes[COVER, r, q] = terrain.cover * setup.per_cover
            planes[BLOCKS_SIGHT, r, q] = terrain.blocks_sight
            planes[EFFECT, r, q] = terrain.cost > 0 and not terrain.safe
            planes[OBJECTIVE, r, q] = setup.places[here].objectives != 0
    for index in range(setup.unit_count):
        unit = game.units[index]
        if unit.alive and not is_ghost(game, unit):
            q, r = turned(frame, unit.q, unit.r)
            plane = OWN if unit.side == frame.side else ENEMY
            planes[plane, r, q] = max(planes[plane, r, q], unit.health / unit.full_health)
            if index == game.state.actor:
                planes[ACTING, r, q] = 1


@kernel
def draw_map(game: Game, frame: Frame, cells: Any) -> None:
    """Each hex's terrain, over cells that hold NOBODY."""
    setup, step = game.setup, view_sign(frame.side)
    for r in range(frame.north, frame.south + 1):
        first, past = max(frame.west, -(r >> 1)), min(frame.east + 1, setup.columns - (r >> 1))
        q, row = turned(frame, first, r)
        line, here = cells[row], setup.origin + r * setup.stride + first
        for along in range(past - first):
            terrain = int(game.hexes[here + along].terrain)
            line[q + step * along] = NOBODY if terrain == OFF_MAP else terrain


@kernel
def draw_zones(game: Game, frame: Frame, planes: Any) -> None:
    """The side's own, then the enemy's (B15)."""
    wipe(planes)
    for side in range(2):
        for rank in range(game.setup.zone_size[side]):
            q, r = cell_of(game, frame, game.setup.zones[side, rank])
            planes[side ^ frame.side, r, q] = 1
