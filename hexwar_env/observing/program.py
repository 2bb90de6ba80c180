"""The compiled entry that writes these observations. It is compiled when first needed."""

from collections.abc import Callable
from types import FunctionType
from typing import Any

from hexwar_env.compiler.lanes import wipe
from hexwar_env.compiler.memory import copy_bytes
from hexwar_env.engine.blocks import game_in, header_in, mask_in
from hexwar_env.engine.ruleset import Ruleset
from hexwar_env.engine.views import last_view, make_view
from hexwar_env.observing.frames import make_frame
from hexwar_env.observing.planes import draw_board, draw_map, draw_zones
from hexwar_env.observing.pointers import point_options
from hexwar_env.observing.raw import writer_for

write_fixed: Any = None  # `program_for` gives each ruleset its own
write_changing: Any = None


def program_for(ruleset: Ruleset) -> Callable[..., int]:
    writers = {"write_fixed": writer_for(ruleset, True), "write_changing": writer_for(ruleset, False)}
    return FunctionType(observe.__code__, globals() | writers)


def observe(
    battles: Any,  # (m,) which battles; each stands at a decision, or is over
    blocks: Any,
    layouts: Any,
    drawn_setups: Any,
    setups: Any,
    state_kind: Any,
    unit_kind: Any,
    works: Any,
    frames: Any,  # (scenarios + draws, side)
    templates: Any,  # (scenarios + draws, side, bytes): a battle's tables, with only what its setup fixes
    pointings: Any,
    starts: Any,  # of each raw table among a battle's numbers, and then their count
    shapes: Any,  # (tables, dimensions)
    veiled: bool,  # or else fog hides nothing
    tables: Any,  # bytes
    maps: Any,  # each of the rest has m rows, or none if it is not wanted
    zones: Any,
    boards: Any,
    pointers: Any,
) -> int:
    layout, count = layouts[0], len(battles)
    for row in range(count):
        block = blocks[battles[row]]
        origin = header_in(block).origin
        setup = drawn_setups[origin.draw_number] if origin.drawn else setups[origin.scenario]
        game = game_in(block, layout, state_kind, unit_kind, setup, works[0])
        if veiled and setup.fog and not game.state.over:
            make_view(game, game.state.side)
            game = last_view(game)
        side, kept = game.state.side, len(setups) + origin.draw_number if origin.drawn else origin.scenario
        frame, template = frames[kept, side], templates[kept, side]
        if frame.source != 1 + origin.scenario or frame.draw != origin.draw * origin.drawn:
            make_frame(game, frame, side)
            if len(maps):
                wipe(template)
                write_fixed(game, frame, template, starts, shapes, 0, 1)
            frame.source, frame.draw = 1 + origin.scenario, origin.draw * origin.drawn
        if len(maps):
            for table in range(len(shapes)):
                start, size = 4 * starts[table], 4 * (starts[table + 1] - starts[table])
                copy_bytes(tables[start * count + size * row :], template[start:], size)
            write_changing(game, frame, tables, starts, shapes, row, count)
            draw_map(game, frame, maps[row])
        if len(zones):
            draw_zones(game, frame, zones[row])
        if len(boards):
            draw_board(game, frame, boards[row])
        if len(pointers):
            point_options(game, frame, pointings, mask_in(block, layout), pointers[row])
    return count
