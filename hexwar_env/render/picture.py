"""Lays out the whole picture."""

import math
from collections.abc import Sequence
from html import escape

from hexwar_env.render import figures, panels
from hexwar_env.render.action import Action
from hexwar_env.render.drawing import centre, placed, shortened, tag, text
from hexwar_env.render.ground import fog, ground
from hexwar_env.render.looks import GOLD, PAGE
from hexwar_env.render.scene import Data, Scene, Site

WIDTH = 1200
MARGIN = 16
HEADING_HEIGHT = 72
MAP_WIDTH = WIDTH - 2 * panels.PANEL_WIDTH - 3 * MARGIN
LEAST_MAP_HEIGHT, MOST_MAP_HEIGHT = 320, 680
MAP_BORDER = 120  # around the outermost centres, in the map's units
MOST_SCALE = 0.5
LEAST_DETAILED_SCALE = 0.18
FONT = "DejaVu Sans"


def svg(position: Data, events: Sequence[Data] = ()) -> str:
    """The position as an SVG picture, with the moves and attacks among `events` drawn on it.

    Its size depends on the scenario alone.
    """
    scene = Scene(position)
    xs, ys = zip(*map(centre, scene.symbols), strict=True)
    across, down = max(xs) - min(xs) + 2 * MAP_BORDER, max(ys) - min(ys) + 2 * MAP_BORDER
    scale = min(MAP_WIDTH / across, MOST_MAP_HEIGHT / down, MOST_SCALE)
    map_height = max(down * scale, LEAST_MAP_HEIGHT)
    origin = (
        (WIDTH - (min(xs) + max(xs)) * scale) / 2,
        HEADING_HEIGHT + (map_height - (min(ys) + max(ys)) * scale) / 2,
    )

    legend = panels.legend(scene, WIDTH - 2 * MARGIN)
    aims_height = max(len(army.aims) for army in scene.armies) * panels.AIM_ROW
    legend_height = aims_height + len(legend) * panels.LEGEND_ROW + MARGIN
    height = 16 * math.ceil((HEADING_HEIGHT + map_height + legend_height) / 16)  # video codecs want 16s
    legend_top = height - legend_height
    west, east = (panels.army_panel(army, legend_top - MARGIN) for army in scene.armies)
    return tag(
        "svg",
        tag("title", escape(f"{scene.title}, {scene.round}: {scene.status}")),
        tag("rect", width=WIDTH, height=height, fill=PAGE),
        placed(origin, _battlefield(scene, events, scale), scale=scale),
        panels.heading(scene, (WIDTH / 2, 30)),
        placed((MARGIN, MARGIN), west),
        placed((WIDTH - MARGIN - panels.PANEL_WIDTH, MARGIN), east),
        *(
            placed((side * WIDTH / 2, legend_top + panels.AIM_ROW), panels.aims(army))
            for side, army in enumerate(scene.armies)
            if army.aims
        ),
        *(
            placed((MARGIN, legend_top + aims_height + (n + 0.8) * panels.LEGEND_ROW), row)
            for n, row in enumerate(legend)
        ),
        xmlns="http://www.w3.org/2000/svg",
        width=WIDTH,
        height=height,
        viewBox=f"0 0 {WIDTH} {height}",
        font_family=f"{FONT}, Verdana, sans-serif",
        stroke_linecap="round",
        stroke_linejoin="round",
    )


def _battlefield(scene: Scene, events: Sequence[Data], scale: float) -> str:
    action, detailed = Action(scene, events), scale >= LEAST_DETAILED_SCALE
    missiles_last = sorted(scene.units.values(), key=lambda unit: unit.number is None)
    places = [(unit, centre(unit.at)) for unit in missiles_last if unit.at]
    standing = [(unit, at) for unit, at in places if unit.alive and not unit.unseen]
    return "".join(
        [
            ground(scene),
            fog(scene.fog),
            action.under,
            *(figures.wreck(unit, at) for unit, at in places if unit.is_wreck),
            *(figures.ghost(unit, at) for unit, at in places if unit.alive and unit.unseen),
            *(figures.token(unit, at, unit is scene.acting, detailed) for unit, at in standing),
            action.over,
            *(figures.gauges(unit, at, detailed) for unit, at in standing if unit.number),
            *(_label(site, 11 / scale) for site in scene.sites if site.name),
            action.labels,
        ]
    )


def _label(site: Site, size: float) -> str:
    x, y = centre(site.at)
    words = text(shortened(site.name, 20), (x, y + 100), size, site.colour or GOLD, "middle", bold=True)
    return tag("g", words, stroke=PAGE, stroke_width=size / 4, paint_order="stroke")
