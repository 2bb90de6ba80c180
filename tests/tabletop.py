"""Builds the smallest mech battle that shows a rule, and plays it with chosen dice."""

from hexwar_env import Battle, DiceNeededError, Scenario
from hexwar_env.core.actions import Movement, Targeting
from hexwar_env.mech.actions import Allocation, Facing
from tests.geometry import drawn

HIT, MISS = 24, 4  # on 4d6
VITAL = {"kind": "vital"}
ARCS = {"front": (0, 60), "wide": (0, 120), "broadside": (60, 120), "turret": (0, 180)}  # degrees
TERRAIN = {
    "open": {"symbol": "."},
    "woods": {"symbol": "w", "cost": 2, "cover": 2},
    "bog": {"symbol": "b", "cost": 3},
    "smoke": {"symbol": "s", "blocks_sight": True},
    "pit": {"symbol": "P", "impassable": True},
    "rock": {"symbol": "R", "impassable": True, "blocks_sight": True},
    "lava": {"symbol": "L", "effect": {"damage": 3}},
    "storm": {"symbol": "d", "effect": {"drain": 4}},
    "node": {"symbol": "c", "effect": {"charge": 3}},
}


def gun(**keys):
    return {"kind": "weapon", "energy": 1, "damage": 5, "range": 8, "arc": "turret"} | keys


def launcher(**keys):
    return {"kind": "weapon", "energy": 1, "launches": "dart", "range": 8, "arc": "turret"} | keys


def drive(move, mode="legs", **keys):
    return {"kind": "drive", "mode": mode, "move": move} | keys


def turn(faces, **keys):
    return {"kind": "turn", "faces": faces} | keys


def shield(absorbs, **keys):
    return {"kind": "shield", "absorbs": absorbs} | keys


def sensors(bonus, **keys):
    return {"kind": "sensors", "bonus": bonus} | keys


def repair(restores, **keys):
    return {"kind": "repair", "restores": restores} | keys


def reactor(output, **keys):
    return {"kind": "reactor", "output": output} | keys


def part(ap, weights=(1, 1, 1, 1), **abilities):
    return {"ap": ap, "weights": list(weights), "abilities": abilities}


def ship(abilities=None, parts=None, ap=50, **figures):
    """Its `helm` gives it a decision in every round. A location roll of 1 hits the hull, 2 the next part."""
    hull = part(ap, keel=VITAL, **({"helm": turn(1)} | (abilities or {})))
    defaults = {"kind": "starship", "points": 10, "to_hit": 14, "battery": 20, "crew": 0}
    return defaults | figures | {"locations": {"hull": hull} | (parts or {})}


def drone(motor=None, sting=None, **figures):
    locations = {
        "existence": part(3, body=VITAL),
        "movement": part(2, motor=motor or drive(2, "jets")),
        "attacks": part(2, sting=sting or gun(energy=0)),
    }
    return {"kind": "swarm", "points": 10, "to_hit": 14, "locations": locations} | figures


def dart(**figures):
    missile = drone(drive(4, "jets"), gun(energy=0, range=1, damage=9))
    return missile | {"kind": "missile", "points": 0, "fuel": 2} | figures


def red(design, at=(0, 2), facing="E"):
    return 0, design, {"at": at and list(at), "facing": facing}


def blue(design=None, at=(4, 2), facing="W"):
    return 1, design or ship(), {"at": at and list(at), "facing": facing}


def scenario_of(marks=None, rows=None, rounds=5, objectives=(), missile=None, timing=None, **units):
    """Each keyword left over is a unit. Unless they say otherwise, their initiative falls as listed."""
    designs, sides = {"dart": missile or dart()}, [{"name": name, "units": []} for name in ("red", "blue")]
    for rank, (name, (side, design, post)) in enumerate(units.items()):
        designs[f"{name}_type"] = ({} if "initiative" in design else {"fixed_initiative": 10 - rank}) | design
        placed = {key: value for key, value in post.items() if value}
        sides[side]["units"].append({"type": f"{name}_type", "name": name} | placed)
    return Scenario(
        name="table",
        ruleset="mech",
        rounds=rounds,
        terrain=TERRAIN,
        map={"rows": rows or drawn(marks or {})},
        objectives=list(objectives),
        units=designs,
        sides=sides,
        **({"damage_timing": timing} if timing else {}),
    )


def table(seed=0, **keys):
    return Table(Battle(scenario_of(**keys), seed))


class Table:
    """A battle whose rolls are given by purpose, as in `attack=[15]`. A roll not given is the lowest."""

    def __init__(self, battle):
        self.battle, self.rolls = battle, []

    def play(self, action, **given):
        waiting, dice = {purpose: list(totals) for purpose, totals in given.items()}, []
        while True:
            try:
                self.battle.apply(action, dice=dice)
            except DiceNeededError as roll:
                self.rolls.append((roll.purpose, roll.unit, roll.dice, roll.sides))
                dice.append(waiting[roll.purpose].pop(0) if waiting.get(roll.purpose) else roll.dice)
            else:
                assert not any(waiting.values()), f"never rolled: {waiting}"
                return self

    def idle(self, **given):
        """Take the most charges and no extra crew; otherwise do nothing."""
        legal = self.battle.legal_actions()
        if self.battle.decision.kind == "allocation":
            return self.play(max(legal, key=lambda action: (action.charges, -action.extra_crew)), **given)
        return self.play(legal[0], **given)

    def until(self, phase=None, unit=None, round=None):
        """Idle until a decision fits. With no arguments, until the battle is over."""
        battle = self.battle
        while not battle.over:
            now = (battle.phase, battle.decision.unit, battle.round)
            wanted = [a == b for a, b in zip((phase, unit, round), now, strict=True) if a]
            if wanted and all(wanted):
                return self
            self.idle()
        assert not any((phase, unit, round)), f"nothing was asked of {unit} in round {round}, {phase}"
        return self

    def asked(self):
        """Idle to the end, and list each (round, phase, unit) that had a decision."""
        asked = []
        while not self.battle.over:
            asked.append((self.battle.round, self.battle.phase, self.battle.decision.unit))
            self.idle()
        return list(dict.fromkeys(asked))

    @property
    def actor(self):
        return self.battle.decision.unit

    def allocate(self, ability, charges, extra_crew=0):
        return self.play(Allocation(self.actor, ability, charges, extra_crew))

    def move(self, to):
        return self.play(Movement(self.actor, to))

    def face(self, face, **given):
        return self.play(Facing(self.actor, face), **given)

    def declare(self, target, weapon="gun"):
        return self.play(Targeting(self.actor, weapon, target))

    def fire(self, *shots, **given):
        """A whole volley. A shot is a target of `gun`, or (target, weapon)."""
        shots = [(shot, "gun") if isinstance(shot, str) else shot for shot in shots]
        for shot in shots[:-1]:
            self.declare(*shot)
        last = Targeting(self.actor, *reversed(shots[-1]))
        trial = self.battle.clone(0)
        if trial.apply(last) or trial.over:
            return self.play(last, **given)
        return self.play(last).play(Targeting(self.actor), **given)

    def options(self, *fields):
        values = [tuple(getattr(action, field) for field in fields) for action in self.battle.legal_actions()]
        return {value if len(fields) > 1 else value[0] for value in values}

    def targets(self):
        return self.options("target") - {None}

    def __getitem__(self, name):
        [unit] = [unit for unit in self.battle.units if unit.name == name]
        return unit

    def __contains__(self, name):
        return any(unit.name == name and unit.alive for unit in self.battle.units)

    def log(self, kind, *fields):
        """These fields of each event of one kind so far."""
        events = [event for event in self.battle.events if event.event == kind]
        values = [tuple(getattr(event, field) for field in fields) for event in events]
        return values if len(fields) > 1 else [value for (value,) in values]

    def rows(self, key):
        names, rows = self.battle.ruleset.features[key], self.battle.observe()[key]
        return [dict(zip(names, row, strict=True)) for row in rows.reshape(-1, len(names)).tolist()]

    def column(self, name, *fields):
        """An option column, by these fields of each legal action."""
        rows, found = self.rows("options"), {}
        for action in self.battle.legal_actions():
            key = tuple(getattr(action, field) for field in fields)
            found[key if len(fields) > 1 else key[0]] = rows[self.battle.encode(action)][name]
        return found

    def edit(self, **changes):
        """Change units' keys in the position, as in `a={"energy": 3}`."""
        position = self.battle.to_dict()
        for unit in position["units"]:
            unit |= changes.pop(unit["name"], {})
        assert not changes
        self.battle = Battle.from_dict(position, 0)
        return self
