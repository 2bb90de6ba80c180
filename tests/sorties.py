"""The smallest missions, which read the same in either game."""

import pytest

from hexwar_env import Battle, DiceNeededError, Scenario
from tests.tabletop import drive, gun, ship

FIELD = ["." * 9] * 5
TERRAIN = {"open": {"symbol": "."}, "rock": {"symbol": "R", "impassable": True, "blocks_sight": True}}
# It moves three hexes, and one hit of its gun destroys another.
WALKERS = {
    "mech": ship({"legs": drive(3), "gun": gun(range=3, ammo=4)}, ap=4, fixed_initiative=5),
    "galactic": {
        "kind": "infantry",
        "points": 10,
        "move": 3,
        "skill": 60,
        "armour": 101,
        "wounds": 4,
        "weapons": {"gun": {"range": 3, "damage": 5}},
    },
}
both_games = pytest.mark.parametrize("game", WALKERS)


def unit(name, at=None, **keys):
    return {"type": "walker", "name": name} | ({"at": at} if at else {}) | keys


def written(game, red, blue, rows=FIELD, **keys):
    """A side is its list of units, or a mapping with that and its other keys."""
    sides = [
        {"name": name} | (side if isinstance(side, dict) else {"units": side})
        for name, side in (("red", red), ("blue", blue))
    ]
    types = {"walker": WALKERS[game], "porter": WALKERS[game] | {"points": 30}}
    basic = {"name": "sortie", "ruleset": game, "rounds": 4, "terrain": TERRAIN, "map": {"rows": rows}}
    return basic | {"units": types, "sides": sides} | keys


def mission(game, red, blue, **keys):
    return Scenario.from_dict(written(game, red, blue, **keys))


def under_orders(game, **keys):
    """Each side has a unit with each order, and its player places those that attack."""

    def army(side, column, enemy):
        orders = [{"go_to": "hill"}, {"guard": f"{side}0"}, "hold", {"guard": "hill"}]
        units = [unit(f"{side}{row}", [column, row], orders=order) for row, order in enumerate(orders)]
        hunter = unit(f"{side}_hunter", orders={"attack": f"{enemy}2"})
        return {"units": [*units, hunter], "deploy": "player", "zone": {"columns": [column, column]}}

    hill = {"name": "hill", "at": [6, 5], "radius": 1, "points": 1}
    red, blue = army("r", 0, "b"), army("b", 12, "r")
    return mission(game, red, blue, rows=["." * 13] * 7, objectives=[hill], rounds=6, **keys)


class Sortie:
    """A battle in which units do nothing but what they are told, and every shot hits."""

    def __init__(self, game, red, blue, seed=0, **keys):
        self.battle = Battle(mission(game, red, blue, **keys), seed)

    def _play(self, action):
        dice = []
        while True:
            try:
                return self.battle.apply(action, dice=dice)
            except DiceNeededError as roll:
                dice.append(roll.dice * roll.sides if roll.purpose == "attack" else roll.dice)

    def _idle(self, wanted=None):
        legal = self.battle.legal_actions()
        if self.battle.kind == "allocation":
            return self._play(legal[-1])
        self._play(
            next(
                (each for each in legal[1:] if self.battle.kind == "activation" and each.unit == wanted),
                legal[0],
            )
        )

    def _do(self, name, kind, **fields):
        while True:
            assert not self.battle.over, f"{name} never could"
            for action in self.battle.legal_actions():
                if action.to_dict().items() >= ({"kind": kind, "unit": name} | fields).items():
                    self._play(action)
                    return self
            self._idle(name)

    def move(self, name, to):
        return self._do(name, "movement", to=to)

    def destroy(self, target, by):
        self._do(by, "targeting", target=target)
        while self[target].alive:
            self._idle()
        return self

    def until(self, round=None):
        """To the first decision of that round; without one, to the end."""
        while not self.battle.over and self.battle.round != round:
            self._idle()
        return self

    def __getitem__(self, name):
        [found] = [each for each in self.battle.units if each.name == name]
        return found

    @property
    def result(self):
        return self.battle.winner, self.battle.reason, self.battle.round

    def log(self, kind, *fields):
        return [
            tuple(getattr(event, key) for key in fields)
            for event in self.battle.events
            if event.event == kind
        ]
