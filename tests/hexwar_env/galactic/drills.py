"""The smallest galactic battles. They use no shipped unit, so that balancing the library breaks no test."""

from hexwar_env import Battle
from hexwar_env.galactic.actions import Activation, Melee
from hexwar_env.galactic.schema import Scenario

TERRAIN = {
    "open": {"symbol": "."},
    "rubble": {"symbol": "r", "cost": 2, "cover": 20},
    "wall": {"symbol": "W", "impassable": True, "blocks_sight": True},
    "chasm": {"symbol": "C", "impassable": True},
}
LANE = "." * 14
FIELD = "\n".join([LANE] * 5)
FAR_AWAY = 13


def trooper(column, row=0, **changes):
    """Infantry with a rifle, which can also strike."""
    basic = {"kind": "infantry", "points": 10, "move": 4, "skill": 60, "armour": 60, "melee_skill": 60}
    return [column, row], basic | {"weapons": {"rifle": {"range": 7}}} | changes


def tank(column, row=0, **changes):
    return trooper(column, row, **{"kind": "vehicle", "armour": 20, "melee_skill": None} | changes)


def gun(**rifle):
    return {"weapons": {"rifle": {"range": 7} | rifle}}


def scenario(red, blue, rows=LANE, **keys):
    """Each side maps names to models. Every model has a type of its own."""
    sides = [
        {
            "name": side,
            "units": [{"type": f"{name}_type", "name": name, "at": at} for name, (at, _) in army.items()],
        }
        for side, army in (("red", red), ("blue", blue))
    ]
    units = {f"{name}_type": unit for name, (_, unit) in (red | blue).items()}
    basic = {"name": "drill", "ruleset": "galactic", "rounds": 3, "terrain": TERRAIN, "map": {"rows": rows}}
    return Scenario.from_dict(basic | {"units": units, "sides": sides} | keys)


def drill(red, blue, rows=LANE, **keys):
    """A battle in which red goes first."""
    played = scenario(red, blue, rows, **keys)
    return next(battle for seed in range(99) if (battle := Battle(played, seed)).decision.side == 0)


def activate(battle, unit, first):
    return battle.apply(Activation(unit, first))


def hand_to_hand(battle):
    return battle.apply(Activation())


def end_turn(battle):
    """Do nothing more in this turn."""
    side, events = battle.decision.side, []
    while not battle.over and battle.decision.side == side:
        events += battle.apply(battle.legal_actions()[0])
    return events


def fight(battle, unit, target, dice=None):
    hand_to_hand(battle)
    return battle.apply(Melee(unit, target), dice)


def model(battle, name):
    return next(unit for unit in battle.units if unit.name == name)


def named(events, name):
    return [event for event in events if event.event == name]


def targets(battle):
    return {action.target for action in battle.legal_actions()[1:]}


def destinations(battle):
    return {action.to for action in battle.legal_actions()}


def features(battle, action):
    row = battle.observe()["options"][battle.encode(action)]
    return dict(zip(battle.ruleset.features["options"], row.tolist(), strict=True))
