"""Small positions, each of which shows one thing that a frontend must get right."""

from tests.hexwar_env.test_position import BLUE, RED, charges, duel

__all__ = ["BLUE", "RED", "brawl", "charges", "duel", "lone_target_behind_four_hidden", "missile_boat"]


def scenario(ruleset, rows, red, blue, **keys):
    sides = [{"name": "red", "units": red}, {"name": "blue", "units": blue}]
    return {"name": "test", "ruleset": ruleset, "rounds": 5, "map": {"rows": rows}, "sides": sides} | keys


def posted(kind, *places):
    return [{"type": kind, "at": at} for at in places]


def lone_target_behind_four_hidden():
    """A wall hides the marksman's four nearest enemies, but not the fifth."""
    rows = ["W" * 13, "W" * 13, "....W........", "W" * 13, "W" * 13]
    blue = posted("urban_grunt", [0, 2], [1, 2], [2, 2], [3, 2], [12, 2])
    written = scenario("galactic", rows, posted("marksman", [5, 2]), blue)
    return {"scenario": written, "decision": {"side": 0, "kind": "activation"}}


def brawl():
    """Two models can charge, each at an enemy of its own, and each can end in either of two hexes."""
    red, blue = posted("urban_spec_ops", [0, 0], [0, 12]), posted("urban_grunt", [3, 2], [3, 10], [11, 6])
    return {"scenario": scenario("galactic", ["." * 12] * 13, red, blue), "phase": "melee"}


def missile_boat():
    """It holds two charges each in a launcher and a gun, and has a target."""
    weapon = {"kind": "weapon", "energy": 1, "charges": 2, "range": 9}
    abilities = {
        "keel": {"kind": "vital"},
        "rack": weapon | {"launches": "seeker"},
        "gun": weapon | {"damage": 1},
    }
    boat = {"kind": "starship", "points": 50, "to_hit": 12, "battery": 4, "crew": 1}
    boat["locations"] = {"hull": {"ap": 9, "abilities": abilities}}
    red = [{"type": "boat", "name": "boat", "at": [0, 1]}]
    return {
        "scenario": scenario("mech", ["." * 9] * 3, red, posted("lancer", [8, 1]), units={"boat": boat}),
        "phase": "first_shooting",
        "units": [{"name": "boat"} | charges(rack=2, gun=2), {"name": BLUE}],
    }
