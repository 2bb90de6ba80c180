"""Small scenarios with every part of a mission, or of fog, that a frontend must show."""

from tests.sorties import unit, written


def escape(game, **keys):
    """Red deploys two units, and wins once the truck is out. Blue's second unit comes in round 2."""
    truck = unit("truck", type="porter", orders={"go_to": "pass"}, meta={"sprite": "truck.png"})
    red = {"units": [truck, unit("escort")], "victory": [{"exit": 1}], "deploy": "player"}
    blue = {
        "units": [unit("sentry", [8, 4], orders="hold"), unit("relief", [8, 2], arrives=2)],
        "victory": [{"destroy": ["truck"]}, {"hold": "depot", "rounds": 3}],
    }
    return written(
        game,
        red | {"zone": {"columns": [0, 1]}},
        blue,
        objectives=[{"name": "depot", "at": [6, 4], "points": 5, "side": "blue"}],
        exits=[{"name": "pass", "at": [5, 0], "side": "red", "units": ["truck"], "points": 40}],
        meta={"chapter": 1},
        **keys,
    )


def stalk(game, lurker=(14, 0), **keys):
    """A long field under fog, on which neither unit sees the other at first."""
    red, blue = [unit("scout", [0, 2])], [unit("lurker", list(lurker))]
    return written(game, red, blue, ["." * 15] * 5, fog={"sight": 4}, **keys)
