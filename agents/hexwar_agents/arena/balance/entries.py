"""A scenario's armies in a form that can be changed without losing whom its mission names."""

from typing import Any

from hexwar_env.scenario import Scenario
from hexwar_env.scenario.armies import units_called


def spelled_out(scenario: Scenario) -> dict[str, Any]:
    """Its data, with an entry and a name for each unit. Conditions, exits and orders use those names."""
    data, roster = scenario.to_dict(), scenario.roster
    names = {unit.name: f"unit {number}" for number, unit in enumerate(roster)}
    armies = [[unit for unit in roster if unit.side == side] for side in range(2)]

    def called(words: list[str], side: int) -> list[str]:
        return list(dict.fromkeys(names[unit.name] for w in words for unit in units_called(w, armies[side])))

    for number, side in enumerate(data["sides"]):
        side["units"] = [
            unit.entry.to_dict() | {"count": 1, "name": names[unit.name]} for unit in armies[number]
        ]
        for orders in (entry["orders"] for entry in side["units"] if "orders" in entry):
            for key, whose in (("guard", number), ("attack", 1 - number)):
                if orders.get(key) in (unit.name for unit in armies[whose]):
                    orders[key] = names[orders[key]]
        for way in side.get("victory", ()):
            way.update({"destroy": called(way["destroy"], 1 - number)} if "destroy" in way else {})
        for way_out in data.get("exits", ()):
            if way_out["side"] == side["name"] and "units" in way_out:
                way_out["units"] = called(way_out["units"], number)
    return data


def named_by_mission(data: dict[str, Any]) -> set[str]:
    """The units of a scenario, `spelled_out`, that its victory conditions and exits name."""
    hunted = {
        name for side in data["sides"] for way in side.get("victory", ()) for name in way.get("destroy", ())
    }
    return hunted | {name for way_out in data.get("exits", ()) for name in way_out.get("units", ())}
