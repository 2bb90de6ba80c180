"""Draws what surrounds the map: the round, each side's score and units, and the legend."""

import math

from hexwar_env.render.action import Shot, shot_line, spark, trail
from hexwar_env.render.drawing import LETTER_WIDTH, Point, placed, shortened, tag, text
from hexwar_env.render.figures import bar, crown, figure, ghost
from hexwar_env.render.ground import emblem, fog, mission_keys, tiles
from hexwar_env.render.looks import ENERGY, FAINT_INK, GOLD, HEALTH, INK, OPEN, PANEL, WRECK
from hexwar_env.render.scene import Army, Scene, Unit

PANEL_WIDTH = 184
LEGEND_ROW, AIM_ROW = 30, 22
_PADDING = 12
_INSIDE = PANEL_WIDTH - 2 * _PADDING
_LIST_TOP = 76
_LEAST_ROW, _MOST_ROW = 34, 52
_LEGEND_FONT = 12


def heading(scene: Scene, at: Point) -> str:
    x, y = at
    return text(shortened(scene.status.upper(), 40), (x, y), 19, INK, "middle", bold=True) + text(
        f"{shortened(scene.title, 40)}  ·  {scene.round}", (x, y + 24), 13, FAINT_INK, "middle"
    )


def army_panel(army: Army, most_height: float) -> str:
    parts = [
        text(shortened(army.name.upper(), 9), (_PADDING, 24), 15, army.colour, bold=True),
        text(army.strength, (_PADDING, 45), 11, FAINT_INK),
        text(
            str(army.score), (PANEL_WIDTH - _PADDING, 24), 22 if army.score < 10_000 else 12, INK, "end", True
        ),
        text("points", (PANEL_WIDTH - _PADDING, 45), 11, FAINT_INK, "end"),
        tag("rect", x=_PADDING, y=62, width=_INSIDE, height=2, fill=army.colour),
    ]
    room = most_height - _LIST_TOP - _PADDING
    row = min(room / max(len(army.units), 1), _MOST_ROW)
    if row >= _LEAST_ROW:
        parts += [
            placed((_PADDING, _LIST_TOP + n * row), _record(unit, army)) for n, unit in enumerate(army.units)
        ]
        used = row * len(army.units) - (row - _LEAST_ROW)
    else:
        across = 4
        while math.ceil(len(army.units) / across) * _INSIDE / across > room:
            across += 1
        cell = _INSIDE / across
        used = math.ceil(len(army.units) / across) * cell
        for n, unit in enumerate(army.units):
            at = _PADDING + (n % across + 0.5) * cell, _LIST_TOP + (n // across + 0.4) * cell
            health = bar((-65, 78), 130, 16, unit.health, unit.full_health, HEALTH)
            shown = _upright(unit) + health
            parts.append(
                placed(at, tag("g", shown, opacity=0.35) if unit.whereabouts else shown, scale=cell / 190)
            )
    return tag("rect", width=PANEL_WIDTH, height=_LIST_TOP + used + _PADDING, rx=10, fill=PANEL) + "".join(
        parts
    )


def _upright(unit: Unit) -> str:
    return placed((0, 0), figure(unit.kind, None if unit.is_wreck else unit.colour), turn=-90)


def _record(unit: Unit, army: Army) -> str:
    left, width = 38, _INSIDE - 38
    name = shortened(f"{unit.number} {unit.name.removeprefix(f'{army.name}-')}", 20)
    parts = [
        placed((15, 16), _upright(unit), scale=0.23),
        text(name, (left, 7), 11, WRECK if unit.is_wreck else INK),
    ]
    if unit.hunted:
        parts.append(crown((28, 2), 0.2))
    if unit.whereabouts:
        return "".join(parts) + text(unit.whereabouts, (left, 22), 10, FAINT_INK)
    parts.append(bar((left, 17), width, 6, unit.health, unit.full_health, HEALTH))
    if unit.battery and unit.alive:
        parts.append(bar((left, 26), width, 4, unit.energy, unit.battery, ENERGY))
    return "".join(parts)


def aims(army: Army) -> str:
    """A row for each way in which the side wins, with how near it is."""
    rows = []
    for number, aim in enumerate(army.aims):
        y, ink = number * AIM_ROW, GOLD if aim.has >= aim.needs else INK
        lead = "or" if number else f"{shortened(army.name, 12)} must"
        rows += [
            text(lead, (160, y), 13, army.colour, "end", bold=True),
            text(shortened(aim.words, 44), (168, y), 13, ink, aside=f"{aim.has} of {aim.needs}"),
        ]
    return "".join(rows)


def legend(scene: Scene, width: float) -> list[str]:
    """Rows of keys, each centred in `width`. They depend on the scenario alone."""
    keys = [
        (tiles(ground.look, [(0, 0)]), shortened(ground.name, 24), ground.notes) for ground in scene.grounds
    ]
    shared = [site for site in scene.sites if not site.colour]
    if worth := sorted({site.points for site in shared}):
        points = f"{worth[0]} to {worth[-1]}" if worth[1:] else worth[0]
        keys.append((placed((0, 0), emblem(shared[0], (0, 0)), scale=1.6), "objective", f"{points} points"))
    keys += [(key.svg, shortened(key.name, 24), shortened(key.notes, 60)) for key in mission_keys(scene)]
    if any(aim.targets for army in scene.armies for aim in army.aims):
        keys.append((crown((0, 0), 2.2), "target", "of a victory condition"))
    if scene.has_fog:
        keys += [
            (tiles(OPEN, [(0, 0)]) + fog([(0, 0)]), "out of sight", ""),
            (ghost(None, (0, 0)), "last seen here", ""),
        ]
    hit = Shot((-150, -14), (140, -14), FAINT_INK, "hit")
    keys += [
        (trail([(-70, 30), (0, -30), (80, -30)], INK), "move", ""),
        (shot_line(hit) + spark(hit), "hit", ""),
        (shot_line(Shot((-150, -14), (30, -70), INK, "miss")), "miss", ""),
    ]
    rows, filled = [""], [0.0]
    for picture, name, notes in keys:
        key_width = 44 + len(f"{name} {notes}") * _LEGEND_FONT * LETTER_WIDTH
        if filled[-1] + key_width > width:
            rows.append("")
            filled.append(0)
        x = filled[-1]
        rows[-1] += placed((x + 12, 0), picture, scale=0.125) + text(
            name, (x + 29, 0), _LEGEND_FONT, aside=notes
        )
        filled[-1] += key_width
    return [placed(((width - used) / 2, 0), row) for row, used in zip(rows, filled, strict=True)]
