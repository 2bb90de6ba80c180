"""Turns copies of battles into what a side, or one unit, knows of them. See `engine/views.py`."""

from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from hexwar_env.board.atlas import HEADING
from hexwar_env.board.memories import mark_never_seen, memory_of
from hexwar_env.board.units import UNSEEN
from hexwar_env.compiler.memory import copy_record
from hexwar_env.engine import loop
from hexwar_env.errors import InputError
from hexwar_env.runtime.scratch import scratch_for

if TYPE_CHECKING:
    from hexwar_env.runtime.batch import Batch


def _order(batch: "Batch", battle: int, order: int) -> None:
    batch.run(np.full(1, order), np.full(1, battle))


def turn_into_views(copies: "Batch", sides: NDArray[Any]) -> None:
    if not copies.tables.layout.foggy:
        return
    known_to = copies.blocks.states["known_to"]
    if ((known_to > 0) & (known_to != 1 + sides)).any():
        raise InputError("side: this is the other side's view, which does not hold what that side knows")
    copies.blocks.seats["viewer"] = sides
    copies.run(np.full(copies.size, loop.VIEW), copies.everyone)
    copies.drop_routes()  # some were worked out for the other side


def watched_hexes(batch: "Batch", battle: int, first: int, past: int) -> NDArray[np.bool_]:
    """By hex: whether an enemy there would be seen by one of the units from `first` up to `past`."""
    work = scratch_for(batch.tables.ruleset).work
    work.watchers[:] = first, past
    _order(batch, battle, loop.SURVEY)
    return np.array(work.surveyed[: batch.game(battle).setup.hex_count], bool)


def narrow_view(views: "Batch", battle: int, eyes: int) -> None:
    """To what one unit sees. It also knows any enemy that its legal actions depend on, and so show."""
    game = views.game(battle)
    side, first = int(game.state.known_to) - 1, game.setup.first_unit
    if side < 0:
        return
    if not first[side] <= eyes < first[side + 1]:
        raise InputError("eyes: name a unit of the side whose view it is")
    watched = watched_hexes(views, battle, eyes, eyes + 1)
    foes = [game.units[index] for index in range(first[1 - side], first[2 - side])]
    strangers = [
        int(foe.number)
        for foe in foes
        if foe.unseen or (foe.alive and not (foe.attacked or foe.found or watched[foe.hex]))
    ]
    start = views.copy(slice(battle, battle + 1))
    start.recording, start.blocks.origins["seed"] = False, 0
    _order(start, 0, loop.START)
    if not _forget(views, battle, strangers, start.game(0)):
        for index in sorted(strangers, key=lambda index: not game.units[index].unseen):
            _forget(views, battle, [index], start.game(0))


def _forget(views: "Batch", battle: int, enemies: list[int], start: Any) -> bool:
    """Make them as if never seen; unless that changes the decision, and then False."""
    game, before, logged = views.game(battle), views.blocks.data[battle].copy(), len(views.log)
    mask, choices = views.blocks.masks[battle].copy(), _question(game)
    for index in enemies:
        unit = game.units[index]
        unit.unseen, unit.attacked, unit.found = True, False, False
        game.state.marks[index] |= UNSEEN
        known = memory_of(game, unit)
        copy_record(known, memory_of(start, unit), 0)
        known.away = unit.away
        mark_never_seen(game, known)
    _order(views, battle, loop.VIEW)
    if np.array_equal(mask, views.blocks.masks[battle]) and choices == _question(game):
        return True
    views.blocks.data[battle] = before
    del views.log[logged:]
    return False


def _question(game: Any) -> list[int]:
    """`known_to` is 0 once a view has played on."""
    return [int(game.state[name]) for name in ("known_to", "head", "actor")]


def unveil(copies: "Batch") -> None:
    """Make each memory a copy of its unit, and up to date."""
    blocks = copies.blocks
    battles, units = np.nonzero(blocks.units["unseen"] & (copies.units.types >= 0))
    memories = battles, units + copies.unit_counts[battles]
    table = blocks.units_and_memories
    table[memories] = table[battles, units]
    table["marked"][memories] = blocks.states["marks"][battles, units]
    table["recalled"][memories] = blocks.states["round_number"][battles]
    blocks.routes[:, :HEADING] = 0
