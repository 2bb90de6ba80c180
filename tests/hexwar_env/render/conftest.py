import pytest

from hexwar_env.render import fonts


@pytest.fixture
def position():
    def unit(name, kind, side, at, **more):
        return {
            "name": name,
            "kind": kind,
            "side": side,
            "at": at,
            "alive": True,
            "health": 6,
            "full_health": 8,
        } | more

    return {
        "scenario": {
            "name": "ford",
            "rounds": 9,
            "terrain": {
                "open": {"symbol": "."},
                "woods": {"symbol": "w", "cost": 2, "cover": 2},
                "lava": {"symbol": "L", "effect": {"damage": 2, "drain": 0}},
            },
            "objectives": [{"at": [2, 0], "radius": 1, "points": 10}],
            "sides": [{"name": "north"}, {"name": "south"}],
        },
        "map": ["-....", ".w.L.", "....."],
        "round": 3,
        "phase": "first_shooting",
        "score": [10, 0],
        "over": False,
        "winner": None,
        "decision": None,
        "units": [
            unit("anvil", "mech", 0, [0, 2], facing="NE", energy=3, battery=10, shield=2),
            unit("hammer", "infantry", 1, [4, 2]),
            unit("tongs", "vehicle", 1, [4, 0], alive=False),
        ],
    }


@pytest.fixture
def installed_fonts(monkeypatch):
    monkeypatch.setattr(fonts, "_font_with", fonts._font_with.__wrapped__)
    monkeypatch.setattr(fonts, "_installed", lambda: installed)
    installed = [__file__]  # no font at all
    return installed
