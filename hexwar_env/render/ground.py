"""Draws terrain and objectives."""

from collections import Counter
from collections.abc import Sequence

from hexwar_env.render.drawing import CORNERS, TILE, Point, centre, line, stamped, star
from hexwar_env.render.looks import GOLD, PAGE, Look, mix
from hexwar_env.render.scene import Objective, Scene


def tiles(look: Look, points: Sequence[Point]) -> str:
    return (
        stamped(TILE, points, look.fill)
        + stamped(look.emblem, points, look.ink)
        + stamped(look.shading, points, mix(look.ink, look.fill, 0.5))
    )


def objective_star(at: Point) -> str:
    return star(at, 5, 52, 23, GOLD, stroke=PAGE, stroke_width=5)


def objective_area(objective: Objective) -> str:
    points = [centre(at) for at in sorted(objective.hexes)]
    edges = Counter(
        tuple(sorted((x + dx, y + dy) for dx, dy in (CORNERS[face - 1], CORNERS[face])))
        for x, y in points
        for face in range(6)
    )
    border = "".join(line(edge, GOLD, 8) for edge, hexes in edges.items() if hexes == 1)
    return stamped(TILE, points, GOLD, opacity=0.13) + border + objective_star(centre(objective.at))


def ground(scene: Scene) -> str:
    terrain = (tiles(kind.look, [centre(at) for at in kind.hexes]) for kind in scene.grounds)
    return "".join([*terrain, *map(objective_area, scene.objectives)])
