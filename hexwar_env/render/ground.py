"""Draws terrain, zones, objectives, exits and fog."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from hexwar_env.render.drawing import CORNERS, TILE, Point, centre, line, placed, stamped, star, tag
from hexwar_env.render.looks import GOLD, PAGE, Look, mix
from hexwar_env.render.scene import Hex, Scene, Site

FOG_OPACITY = 0.62
_WAY_OUT = "M-44-48h46v16h-30v64h30v16h-46zM-12-11h30v-20l38 31-38 31v-20h-30z"


class Key(NamedTuple):
    """An entry of the legend."""

    svg: str
    name: str
    notes: str


def tiles(look: Look, points: Sequence[Point]) -> str:
    return (
        stamped(TILE, points, look.fill)
        + stamped(look.emblem, points, look.ink)
        + stamped(look.shading, points, mix(look.ink, look.fill, 0.5))
    )


def emblem(site: Site, at: Point) -> str:
    colour = site.colour or GOLD
    if site.is_exit:
        return placed(at, tag("path", d=_WAY_OUT, fill=colour, stroke=PAGE, stroke_width=5))
    return star(at, 5, 52, 23, colour, stroke=PAGE, stroke_width=5)


def _area(hexes: Iterable[Hex], colour: str, tint: float, **stroke: str | float) -> str:
    points = [centre(at) for at in sorted(hexes)]
    edges = Counter(
        tuple(sorted((x + dx, y + dy) for dx, dy in (CORNERS[face - 1], CORNERS[face])))
        for x, y in points
        for face in range(6)
    )
    border = "".join(line(edge, colour, 8, **stroke) for edge, hexes in edges.items() if hexes == 1)
    return stamped(TILE, points, colour, opacity=tint) + border


def _zone(hexes: Iterable[Hex], colour: str, tint: float = 0.06) -> str:
    return _area(hexes, colour, tint, stroke_dasharray="1 24", opacity=0.8)


def _site(site: Site) -> str:
    colour = site.colour if site.is_exit and site.colour else GOLD
    return _area(site.hexes, colour, 0.2 if site.is_exit else 0.13) + emblem(site, centre(site.at))


def ground(scene: Scene) -> str:
    terrain = (tiles(kind.look, [centre(at) for at in kind.hexes]) for kind in scene.grounds)
    zones = (_zone(army.zone, army.colour) for army in scene.armies)
    return "".join([*terrain, *zones, *map(_site, scene.sites)])


def fog(hexes: Iterable[Hex]) -> str:
    return stamped(TILE, map(centre, sorted(hexes)), PAGE, opacity=FOG_OPACITY)


def mission_keys(scene: Scene) -> list[Key]:
    """For the exits, the objectives that one side owns, and the zones."""
    keys = [
        Key(placed((0, 0), emblem(site, (0, 0)), scale=1.6), site.name or site.kind, site.notes)
        for site in scene.sites
        if site.colour
    ]
    return keys + [
        Key(_zone([(0, 0)], army.colour, 0.3), "deployment zone", army.name)
        for army in scene.armies
        if army.zone
    ]
