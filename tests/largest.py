"""The largest scenario that files allow."""

import random
from functools import cache

from tests.playing import sample, varied
from tests.tabletop import VITAL, drive, gun, part, turn

MOST = 10_000


def largest_mech_unit():
    costs = {"charges": 15, "crew": 1, "extra_crew": 7, "ammo": MOST}
    cannon = gun(range=64, damage=MOST, dice="20d100", accuracy=-MOST, recoil=MOST, **costs)
    held = [
        VITAL,
        drive(20, "jets"),
        drive(20),
        turn(MOST),
        *[cannon] * 27,
        gun(range=64, damage=MOST, **costs),
    ]
    locations = {f"part_{n}": part(MOST, [MOST] * 4, **{f"it_{n}": held[n]}) for n in range(32)}
    return {"kind": "starship", "to_hit": 10, "battery": MOST, "crew": MOST, "locations": locations}


def largest_galactic_unit():
    weapons = {f"gun_{n}": {"range": 64, "shots": 15, "damage": 700, "penetration": 50} for n in range(32)}
    figures = {"move": 20, "skill": 50, "melee_skill": 50, "armour": 50, "wounds": MOST}
    return {"kind": "infantry", "weapons": weapons} | figures


LARGEST = {"mech": largest_mech_unit, "galactic": largest_galactic_unit}


@cache
def largest(ruleset):
    rng, marks = random.Random(0), [chr(0x3B1 + n) for n in range(31)]
    terrain = {
        f"ground_{n}": {"symbol": mark, "cover": n, "cost": 1 + n % 3, "blocks_sight": n == 0}
        for n, mark in enumerate(marks)
    }
    corners = [[[0, 0], [0, 127], [60, 60]], [[127, 127], [127, 0], [70, 64]]]
    return varied(
        sample(ruleset),
        rounds=500,
        terrain=terrain | {"open": {"symbol": "."}},
        map={"rows": ["".join(rng.choices(["."] * 200 + marks, k=128)) for _ in range(128)]},
        objectives=[{"at": [4 * n, 64], "radius": n, "points": MOST} for n in range(32)],
        units={"giant": LARGEST[ruleset]() | {"points": MOST}},
        sides=[
            {
                "name": name,
                "units": [*({"type": "giant", "at": at} for at in posts), {"type": "giant", "count": 125}],
            }
            for name, posts in zip(("red", "blue"), corners, strict=True)
        ],
    )
