"""Draws events: moves as trails, attacks as lines, and the damage done."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from hexwar_env.render.drawing import Point, centre, line, star, tag, text
from hexwar_env.render.looks import GOLD, PAGE, mix
from hexwar_env.render.scene import Data, Scene, as_hex

DRAWN_EVENTS = {  # and the keys that are read
    "moved": ("unit", "path"),
    "attack": ("unit", "target", "hit"),
    "launched": ("unit", "target"),
    "damage": ("unit", "amount"),
    "destroyed": ("unit",),
}


@dataclass(frozen=True)
class Shot:
    start: Point
    end: Point
    colour: str
    result: str  # "hit", "miss" or "launch"


def trail(points: Sequence[Point], colour: str) -> str:
    x, y = points[0]
    return tag("g", line(points, colour, 16), tag("circle", cx=x, cy=y, r=22, fill=colour), opacity=0.55)


def _ends(shot: Shot) -> tuple[Point, Point]:
    (x, y), (to_x, to_y) = shot.start, shot.end
    length = math.dist(shot.start, shot.end) or 1
    dx, dy = (to_x - x) / length, (to_y - y) / length
    # Lines keep to their right, so that an exchange of fire shows as two; a miss goes wide.
    wide, past = (70, 60) if shot.result == "miss" else (14, -72)
    start = x + 60 * dx - 14 * dy, y + 60 * dy + 14 * dx
    end = to_x + past * dx - wide * dy, to_y + past * dy + wide * dx
    return start, end


def shot_line(shot: Shot) -> str:
    start, end = _ends(shot)
    pale = mix(shot.colour, "#ffffff", 0.55)
    if shot.result == "miss":
        return line([start, end], shot.colour, 6, stroke_dasharray="22 24", opacity=0.85)
    if shot.result == "launch":
        return line([start, end], pale, 12, stroke_dasharray="1 34")
    return line([start, end], shot.colour, 26, opacity=0.35) + line([start, end], pale, 8)


def spark(shot: Shot) -> str:
    return star(_ends(shot)[1], 7, 34, 13, "#fff6dc") if shot.result == "hit" else ""


class Action:
    """The marks for some events, in three layers: under the units, over them, and over their gauges."""

    def __init__(self, scene: Scene, events: Sequence[Data]) -> None:
        places = {name: centre(unit.at) for name, unit in scene.units.items() if unit.at}
        shown = [event for event in events if event["event"] in DRAWN_EVENTS and event["unit"] in places]
        self.under = ""
        damage = Counter[Point]()
        for event in shown:
            if event["event"] == "damage":
                damage[places[event["unit"]]] += event["amount"]
            elif event["event"] == "destroyed":
                at = places[event["unit"]]
                self.under += star(at, 11, 112, 64, "#f0562e", opacity=0.9) + star(at, 11, 80, 46, GOLD)
        self.labels = "".join(_damage_label(at, amount) for at, amount in damage.items() if amount)

        shots = []
        for event in reversed(shown):  # undoing the moves, so that a shot starts where it was fired from
            unit, colour = event["unit"], scene.units[event["unit"]].colour
            if event["event"] == "moved" and len(event["path"]) > 1:
                points = [centre(as_hex(at)) for at in event["path"]]
                self.under += trail(points, colour)
                places[unit] = points[0]
            elif event["event"] in ("attack", "launched") and event["target"] in places:
                result = "launch" if event["event"] == "launched" else "hit" if event["hit"] else "miss"
                shots.append(Shot(places[unit], places[event["target"]], colour, result))
        distinct = dict.fromkeys(shots)
        self.under += "".join(map(shot_line, distinct))
        self.over = "".join(map(spark, distinct))


def _damage_label(at: Point, amount: int) -> str:
    words = f"−{amount}"
    x, y, width = at[0] + 20, at[1] - 118, 22 + 34 * len(words)
    plate = tag(
        "rect",
        x=x - width / 2,
        y=y - 30,
        width=width,
        height=60,
        rx=20,
        fill="#fff6dc",
        stroke=PAGE,
        stroke_width=5,
    )
    return plate + text(words, (x, y), 46, "#b3261e", "middle", bold=True)
