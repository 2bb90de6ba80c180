"""Following a path. Under fog it may be cut short, and the enemy may see only a part of it (B16)."""

from hexwar_env.board.foes import list_foes_but
from hexwar_env.board.hexes import length, locate
from hexwar_env.board.memories import come_into_sight, drop_out_of_sight, find
from hexwar_env.board.paths import trace_path
from hexwar_env.board.units import GONE, IN_RESERVE
from hexwar_env.board.watch import is_watched
from hexwar_env.compiler.kernels import kernel
from hexwar_env.core.events import log_blocked, log_moved, log_step
from hexwar_env.core.game import Game, Unit
from hexwar_env.core.setups import NOBODY


@kernel
def paths_matter(game: Game) -> bool:
    """Otherwise a move needs only its end."""
    return game.work.recording or game.setup.fog


@kernel
def follow_path(game: Game, unit: Unit, where: int, flying: bool, berth: int, last_berth: int) -> int:
    """B16: a move that meets an unseen enemy, or may not end because of one, stops where it last may stand.

    The path is a cheapest one of the last `flood`. The unit may not stand within `berth` hexes of an enemy,
    or at the path's end within `last_berth`. Returns the hex where it stops; `tell_path` must follow.
    """
    work, path = game.work, game.work.path
    if not paths_matter(game):
        return where
    trace_path(game, unit, where)
    if game.setup.fog and not unit.reserve:
        foe_count = list_foes_but(game, unit, path.start + berth, GONE | IN_RESERVE)
        for place in range(0 if flying else path.start - 1, 0, -1):
            if meets_foe(game, foe_count, path.hexes[place], 0):
                path.stop = place + 1
                break
        while path.stop < path.start and (
            work.closed[path.hexes[path.stop] + work.cell_shift] != 0
            or meets_foe(game, foe_count, path.hexes[path.stop], berth if path.stop else last_berth)
        ):
            path.stop += 1
    return int(path.hexes[path.stop])


@kernel
def meets_foe(game: Game, foe_count: int, where: int, berth: int) -> bool:
    """Whether any of `work.foes` is so near to the hex. Those that were unseen are found."""
    work, (q, r), met = game.work, locate(game.setup, where), False
    for rank in range(foe_count):
        foe = game.units[work.foes[rank]]
        if length(foe.q - q, foe.r - r) <= berth:
            met = True
            if foe.unseen:
                find(game, foe)
                if work.path.blocker == NOBODY:
                    work.path.blocker = foe.number
    return met


@kernel
def tell_path(game: Game, unit: Unit) -> None:
    """Of the move that the unit is about to make. B16: its enemy sees it in the hexes that it watches."""
    path, last_seen = game.work.path, NOBODY
    if not paths_matter(game):
        return
    if path.stop < path.start:
        for place in range(path.stop, path.start + 1):
            where = int(path.hexes[place])
            seen = not unit.unseen
            if game.setup.fog and place < path.start:
                seen = is_watched(game, 1 - unit.side, where)
            log_step(game, unit, where, seen)
            if game.setup.fog and seen and last_seen == NOBODY:
                last_seen = where
        if last_seen != NOBODY:
            come_into_sight(game, unit)
        log_moved(game, unit)
        unit.attacked = unit.found = False
        if last_seen != NOBODY and last_seen != path.hexes[path.stop]:
            unit.seen_at = last_seen
            drop_out_of_sight(game, unit)
    if path.blocker != NOBODY:
        log_blocked(game, unit, path.blocker)
