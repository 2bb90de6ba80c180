"""What holds in every position of every ruleset. Each ruleset's `invariants.py` adds its own rules."""

from importlib import import_module

from hexwar_env import Scenario
from tests.geometry import distance, sees, symbols


def check_position(position):
    ground, scenario = symbols(position["map"]), position["scenario"]
    barred = {kind["symbol"] for kind in scenario["terrain"].values() if kind.get("impassable")}
    alive = [unit for unit in position["units"] if unit["alive"]]
    standing = [unit for unit in alive if unit["kind"] != "missile"]
    assert all(ground[tuple(unit["at"])] not in barred for unit in alive)
    assert all(0 < unit["health"] <= unit["full_health"] for unit in alive)
    assert len({tuple(unit["at"]) for unit in standing}) == len(standing)
    assert 1 <= position["round"] <= scenario["rounds"]
    _check_mission(position, standing)
    if "fog" in scenario:
        _check_fog(position, alive)
    import_module(f"tests.hexwar_env.{scenario['ruleset']}.invariants").check(position)


def hexes_in_sight(position, side):
    """B16."""
    scenario, ground = position["scenario"], symbols(position["map"])
    terrain = {kind["symbol"]: kind for kind in scenario["terrain"].values()}
    blockers = {at for at, symbol in ground.items() if terrain[symbol].get("blocks_sight")}
    watchers = [
        (tuple(unit["at"]), scenario["units"][unit["type"]].get("sight", scenario["fog"]["sight"]))
        for unit in position["units"]
        if unit["alive"] and unit["side"] == side
    ]
    return {
        at
        for at, symbol in ground.items()
        for post, sight in watchers
        if distance(post, at) <= (1 if terrain[symbol].get("conceals") else sight)
        and sees(post, at, blockers)
    }


def _check_fog(position, alive):
    if position["over"]:
        assert all(unit["seen"] for unit in position["units"]), "B16: a finished battle hides nothing"
        return
    watched = [hexes_in_sight(position, 1 - side) for side in range(2)]
    for unit in alive:
        in_sight = tuple(unit["at"]) in watched[unit["side"]]
        assert unit["seen"] == (in_sight or unit["attacked"] or unit["found"]), "B16"
    unseen = [(unit["name"], unit["alive"]) for unit in position["units"] if not unit["seen"]]
    assert [(known["name"], known["alive"]) for known in position["known"]] == unseen
    for side in range(2):
        guesses, seen = (
            [
                tuple(unit[key])
                for unit in units
                if unit["alive"] and unit["side"] == side and unit["kind"] != "missile"
            ]
            for key, units in (("guess", position["known"]), ("at", [unit for unit in alive if unit["seen"]]))
        )
        assert len(set(guesses) - watched[side] - set(seen)) == len(guesses), "each guess could be right"


def _check_mission(position, standing):
    coming, left = (
        [unit for unit in position["units"] if unit.get("away") == why] for why in ("coming", "left")
    )
    assert not any(unit["alive"] or unit["health"] <= 0 for unit in coming + left), "B12, B14"
    sides = {unit["side"] for unit in standing + coming}
    assert len(sides) == 2 or position["over"], "B8, B12"
    if len(sides) < 2 and position.get("reason", "wiped_out") == "wiped_out":
        assert sides == {position["winner"]}, "B8"
        assert {unit["side"] for unit in left} <= sides, "B12"
    roster = (
        {unit.name: unit for unit in Scenario.from_dict(position["scenario"]).roster}
        if "held" in position
        else {}
    )
    for unit in position["units"]:
        if (recruit := roster.get(unit["name"])) and position["phase"] != "deployment":
            assert (unit in coming) == ((recruit.entry.arrives or 1) > position["round"]), "B14"
    for side, written in enumerate(position["scenario"]["sides"]):
        met = {next(iter(way)) for way in written.get("victory", ()) if _holds(way, side, position)}
        assert position["over"] or not met, "B13: a side wins at once"
        if position["winner"] == side and position.get("reason") in ("destroy", "exit", "hold", "score"):
            assert position["reason"] in met, "B13"


def _holds(way, side, position):
    if "destroy" in way:
        named = [
            unit
            for unit in position["units"]
            if unit["name"] in way["destroy"] or (unit["type"] in way["destroy"] and unit["side"] != side)
        ]
        return not any(unit["alive"] or unit["away"] for unit in named)
    if "exit" in way:
        return (
            sum(unit["away"] == "left" and unit["side"] == side for unit in position["units"]) >= way["exit"]
        )
    if "hold" in way:
        scorings = 2 if position["scenario"]["ruleset"] == "galactic" else 1
        return position["held"][way["hold"]][side] >= scorings * way.get("rounds", 1)
    return "score" in way and position["score"][side] >= way["score"]
