"""Drawing a battle for each seed: a map, then armies that suit it, where they start, objectives and rounds.

A try that turns out unplayable is thrown away. After many, a duel on open ground is drawn instead, which
`playability.py` has made sure of. A family that needs it more than rarely is refused.
"""

import statistics
import threading
from collections.abc import Callable
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from hexwar_env.compiler.cache import compile_entry
from hexwar_env.compiler.kernels import kernel
from hexwar_env.compiler.records import Table
from hexwar_env.core.dice import draw, seed_stream
from hexwar_env.family.buildings import paint_maze, paint_rooms, paint_streets
from hexwar_env.family.canvas import (
    OPEN,
    Canvas,
    between,
    blank,
    breadth,
    chance,
    column_of,
    distance,
    face_towards,
    hex_at,
    make_symmetric,
)
from hexwar_env.family.deploying import choose_homes, deploy
from hexwar_env.family.landscapes import paint_caves, paint_fields, paint_front, paint_islands, paint_river
from hexwar_env.family.missions import (
    has_attacker,
    place_site,
    set_clock,
    set_odds,
    write_mission,
    zone_radius,
)
from hexwar_env.family.mustering import muster, note_needs
from hexwar_env.family.objectives import how_many, place_objectives
from hexwar_env.family.outlines import lay_outline
from hexwar_env.family.planning import (
    CAVES,
    CERTAIN,
    FIELDS,
    FRONT,
    MAZE,
    RIVER,
    ROOMS,
    STREETS,
    Choices,
    Plan,
)
from hexwar_env.family.settings import DEPLOYMENT, NO_MISSION
from hexwar_env.family.sketch import Sketch
from hexwar_env.family.ways import measure_routes, open_ways, walkable_hexes

FAMILY_STREAM = 5
TRIES = 200
SAMPLED_SEEDS, MOST_DUELS = 200, 3
PLAYABLE, CRAMPED, UNARMED, DISTANT, CROWDED, TOO_FEW = range(6)  # how a try ends
CAUSES = {
    CRAMPED: "the maps leave no room to start the armies apart; raise `size` or `rounds`, or change `maps`",
    UNARMED: "the armies that `army_points` buys cannot harm each other, or do not suit the maps; "
    "change `unit_types`, `army_points` or `size`",
    DISTANT: "the armies cannot meet, or reach the objectives, in time; raise `rounds`, or change `maps`",
    CROWDED: "the units and objectives do not fit on the maps; "
    "raise `size`, or lower `most_units`, `objectives` or `side_objectives`",
    TOO_FEW: "the armies are too small for the missions, which need three or four units a side; "
    "raise `army_points`, `most_units` or `size`",
}


@kernel
def _pick(canvas: Canvas, choices: Choices) -> int:
    return choices.terrains[draw(canvas.dice, choices.count)] if choices.count else OPEN


@kernel
def _pick_kind(canvas: Canvas, weights: Table[int]) -> int:
    chosen, total = 0, 0
    for kind in range(len(weights)):
        total += weights[kind]
        if draw(canvas.dice, total) < weights[kind]:
            chosen = kind
    return chosen


@kernel
def _paint(canvas: Canvas, plan: Plan, kind: int) -> None:
    canvas.cover, canvas.other_cover = _pick(canvas, plan.cover), _pick(canvas, plan.cover)
    canvas.wall, canvas.water = _pick(canvas, plan.wall), _pick(canvas, plan.water)
    canvas.ford, canvas.hazard = _pick(canvas, plan.ford), _pick(canvas, plan.hazard)
    lay_outline(canvas, plan, kind)
    if kind == FIELDS:
        paint_fields(canvas)
    elif kind == ROOMS:
        paint_rooms(canvas)
    elif kind == STREETS:
        paint_streets(canvas)
    elif kind == MAZE:
        paint_maze(canvas)
    elif kind == CAVES:
        paint_caves(canvas)
    elif kind == RIVER:
        paint_river(canvas)
    elif kind == FRONT:
        paint_front(canvas)
    else:
        paint_islands(canvas)
    if canvas.symmetric:
        make_symmetric(canvas)


@kernel
def _try_battle(canvas: Canvas, plan: Plan, sketch: Sketch, kind: int, mission: int, fewest: int) -> int:
    first, second = canvas.armies[0], canvas.armies[1]
    _paint(canvas, plan, kind)
    in_corners = kind != FRONT and chance(canvas, 30)
    if not choose_homes(canvas, plan, in_corners):
        return CRAMPED
    if not muster(canvas, plan, distance(canvas, first.home, second.home)):
        return UNARMED
    if mission != NO_MISSION and not set_odds(canvas, plan, mission, fewest):
        return TOO_FEW
    note_needs(canvas, plan)
    if mission == DEPLOYMENT and not zone_radius(canvas):
        return CRAMPED
    if measure_routes(canvas, first) < walkable_hexes(canvas):
        open_ways(canvas, first.home)
        measure_routes(canvas, first)
    if first.costs[second.home] > canvas.pace * plan.march_rounds:
        return DISTANT
    measure_routes(canvas, second)
    ranks = max(first.count, second.count) // 2
    spread = min(ranks * between(canvas, 1, 3), breadth(canvas) * 2 // 5)
    if kind == FRONT:
        spread = min(ranks * between(canvas, 5, 8), breadth(canvas) * 2 // 5)
    if not deploy(canvas, ranks if in_corners else spread):
        return CROWDED
    if has_attacker(mission):
        if sketch.objective_count > 1 and not place_objectives(canvas, plan, sketch):
            return CROWDED
        if not place_site(canvas, plan, sketch, mission):
            return CROWDED
        return PLAYABLE if set_clock(canvas, plan, sketch, mission) else DISTANT
    if not place_objectives(canvas, plan, sketch):
        return CROWDED
    return PLAYABLE if _set_rounds(canvas, plan, sketch) else DISTANT


@kernel
def _plain_duel(canvas: Canvas, plan: Plan, sketch: Sketch) -> None:
    across = plan.across.least
    blank(canvas, across, across)
    canvas.symmetric = canvas.upright = False
    apart = min(across - 1, plan.troops[plan.duellist].pace * plan.march_rounds)
    for side in range(2):
        army = canvas.armies[side]
        army.count, army.types[0] = 1, plan.duellist
        army.home = hex_at(canvas, (across - apart) // 2 + side * apart, across // 2)
    note_needs(canvas, plan)
    for side in range(2):
        measure_routes(canvas, canvas.armies[side])
    deploy(canvas, 0)
    place_objectives(canvas, plan, sketch)
    _set_rounds(canvas, plan, sketch)


@kernel
def _set_rounds(canvas: Canvas, plan: Plan, sketch: Sketch) -> bool:
    """Whether the slowest unit has time to cross to the enemy and fight, or to walk to any objective."""
    route = errand = 0
    for side in range(2):
        army, furthest = canvas.armies[side], 0
        for place in range(army.count):
            route = max(route, canvas.armies[1 - side].costs[army.hexes[place]])
            furthest = max(furthest, army.costs[army.hexes[place]])
        for number in range(sketch.objective_count):
            objective = sketch.objectives[number]
            errand = max(errand, furthest + army.costs[hex_at(canvas, objective.column, objective.row)])
    march, walk = -(-route // canvas.pace), -(-errand // canvas.pace)
    wanted = max(march + plan.fight_rounds + draw(canvas.dice, 3), walk + 1)
    sketch.rounds = max(plan.rounds.least, min(plan.rounds.most, wanted))
    return march <= plan.march_rounds and walk <= sketch.rounds


@kernel
def _copy_out(canvas: Canvas, sketch: Sketch) -> None:
    sketch.columns, sketch.rows, count = canvas.columns, canvas.rows, 0
    for row in range(canvas.rows):
        start = hex_at(canvas, 0, row)
        for column in range(canvas.columns):
            sketch.terrain[row * canvas.columns + column] = canvas.terrain[start + column]
    for side in range(2):
        army, goal = canvas.armies[side], canvas.armies[1 - side].home
        sketch.unit_counts[side] = army.count
        for place in range(army.count):
            unit, column, row = (
                sketch.units[count],
                column_of(canvas, army.hexes[place]),
                canvas.row_of[army.hexes[place]],
            )
            unit.type, unit.column, unit.row = army.types[place], column, row
            unit.facing = face_towards(column, row, column_of(canvas, goal), canvas.row_of[goal])
            count += 1


@kernel
def _draw_one(canvas: Canvas, plan: Plan, seed: int, sketch: Sketch) -> int:
    """How the last try ended."""
    seed_stream(canvas.dice, seed, FAMILY_STREAM)
    # Settled before the tries, so that what often fails is as common as the family asks.
    kind, sketch.objective_count = _pick_kind(canvas, plan.map_weights), how_many(canvas, plan)
    canvas.symmetric = draw(canvas.dice, CERTAIN) < plan.symmetric
    mission, objectives = NO_MISSION, sketch.objective_count
    if plan.has_missions:
        mission, canvas.attacker = _pick_kind(canvas, plan.mission_weights), draw(canvas.dice, 2)
        sketch.objective_count = 1 if has_attacker(mission) or mission == DEPLOYMENT else objectives
        if has_attacker(mission) and plan.side_objectives.most:
            sketch.objective_count += between(canvas, plan.side_objectives.least, plan.side_objectives.most)
    too_few = 0  # tries that ended so, less those that got further
    for tries in range(TRIES):
        ending = _try_battle(canvas, plan, sketch, kind, mission, 3 if tries < TRIES // 2 else 2)
        if ending == PLAYABLE:
            break
        too_few += int(ending == TOO_FEW) - int(ending in (DISTANT, CROWDED))
    else:
        ending = TOO_FEW if too_few > 0 else ending
        mission, sketch.objective_count = NO_MISSION, objectives
        _plain_duel(canvas, plan, sketch)
    _copy_out(canvas, sketch)
    write_mission(canvas, plan, sketch, mission)
    # Last, so that a seed draws the same battle with fog and without.
    sketch.sight = between(canvas, plan.sight.least, plan.sight.most) * (
        draw(canvas.dice, CERTAIN) < plan.fog
    )
    return ending


def _draw_all(canvases: Any, plans: Any, seeds: Any, sketches: Any) -> int:
    ending = PLAYABLE
    for index in range(len(seeds)):
        ending = _draw_one(canvases[0], plans[0], seeds[index], sketches[index])
    return ending


@cache
def _compiled() -> Callable[..., int]:
    example = Canvas.zeros(1), Plan.zeros(1), np.zeros(1, np.int64), Sketch.zeros(1)
    return compile_entry(_draw_all, "family", example)


class _Scratch(threading.local):
    def __init__(self) -> None:
        self.canvas = Canvas.zeros(1)


_SCRATCH = _Scratch()


def draw_sketches(plan: NDArray[Any], seeds: NDArray[np.int64], sketches: NDArray[Any]) -> None:
    _compiled()(_SCRATCH.canvas, plan, seeds, sketches)


def why_undrawable(plan: NDArray[Any]) -> str | None:
    """The likely cause, if more than a rare draw falls back on the duel."""
    sketches, endings = Sketch.zeros(1), []
    for seed in range(SAMPLED_SEEDS):
        if ending := _compiled()(_SCRATCH.canvas, plan, np.array([seed], np.int64), sketches):
            endings.append(ending)
        if len(endings) > MOST_DUELS:
            failed = f"{len(endings)} of its first {seed + 1} seeds gave no playable battle"
            return f"{failed}. Most likely {CAUSES[statistics.mode(endings)]}"
    return None
