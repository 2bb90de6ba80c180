"""The parts of a picture, for a frontend that places and moves the units itself."""

from typing import Any

from hexwar_env.render.drawing import COLUMN_STEP, ROW_STEP, centre
from hexwar_env.render.figures import KINDS, crown, figure
from hexwar_env.render.ground import ground, mission_keys, tiles
from hexwar_env.render.picture import MAP_BORDER
from hexwar_env.render.scene import Data, Scene


def art(position: Data) -> dict[str, Any]:
    scene = Scene(position)
    xs, ys = zip(*map(centre, scene.symbols), strict=True)
    left, top = min(xs) - MAP_BORDER, min(ys) - MAP_BORDER
    colours = [army.colour for army in scene.armies]
    symbols = (rules["symbol"] for rules in position["scenario"]["terrain"].values())
    return {
        "column_step": COLUMN_STEP,
        "row_step": ROW_STEP,
        "view_box": (left, top, max(xs) + MAP_BORDER - left, max(ys) + MAP_BORDER - top),
        "ground": ground(scene),
        "terrain": [
            {"symbol": symbol, "name": kind.name, "notes": kind.notes, "svg": tiles(kind.look, [(0, 0)])}
            for symbol, kind in zip(symbols, scene.grounds, strict=True)
        ],
        "colours": colours,
        "figures": {kind: [figure(kind, colour) for colour in (*colours, None)] for kind in (*KINDS, "")},
        "sites": [
            {key: getattr(site, key) for key in ("kind", "name", "at", "notes", "colour")}
            | {"hexes": sorted(site.hexes)}
            for site in scene.sites
        ],
        "keys": [key._asdict() for key in mission_keys(scene)],
        "victory": [
            [{"words": aim.words, "targets": aim.targets} for aim in army.aims] for army in scene.armies
        ],
        "crown": crown((0, 0)),
    }
