"""What a family needs to know of Galactic Warfare's models, and how it makes variants of them."""

from collections.abc import Callable, Mapping, Sequence
from functools import cache
from types import SimpleNamespace
from typing import Any, cast

import numpy as np
from numpy.typing import NDArray

from hexwar_env.galactic.armour import usual_armour_modifier
from hexwar_env.galactic.charge import charge_reach
from hexwar_env.galactic.odds import pass_chance, through_chance
from hexwar_env.galactic.schema import MeleeWeapon, UnitType
from hexwar_env.galactic.state import Design
from hexwar_env.scenario.weapon_effects import as_dice, mean_of

FIGHT_ROUNDS = 4
MISSION_TERMS = {"breakthrough": (130, 60)}  # its runners fall faster than mechs do
MOST_MOVE, MOST_RANGE, MOST_SHOTS = 7, 12, 4  # no variant passes these, unless its type does
FAIR_CHANCE = 0.1  # of a hit getting through
TYPICAL_RANGE = 7
READINESS = {"stationary": 0.5, "shoot_first": 0.55}  # how often such a weapon fires, against any other


def pace(unit: UnitType) -> int:
    return unit.move


stride = pace


def lunge(unit: UnitType) -> int:
    """A move, and then a charge (G10)."""
    return 0 if unit.melee_skill is None else unit.move + charge_reach(cast(Design, unit))


@cache
def _passes(needed: int) -> float:
    return round(float(pass_chance(0, needed)), 2)  # exact, where the engine's odds have only 32 bits


@cache
def _gets_through(penetration: int, kind: str, armour: int) -> float:
    weapon: Any = SimpleNamespace(penetration=penetration)
    target: Any = SimpleNamespace(vehicle=kind == "vehicle", armour=armour)
    return round(float(through_chance(weapon, target, usual_armour_modifier(weapon, target))), 2)


def _attacks(unit: UnitType, openness: float = 1) -> list[tuple[MeleeWeapon, float]]:
    """Each weapon that can hit, with its hits in a turn, weighted by how often it has a target."""
    attacks: list[tuple[MeleeWeapon, float]] = []
    for gun in unit.weapons.values():
        use = (gun.range / TYPICAL_RANGE) ** (0.75 * openness) * READINESS.get(gun.sequence, 1)
        use *= 1 + 0.3 * min(gun.blast or 0, 3) + 0.3 * bool(gun.indirect)  # a rough allowance
        attacks.append((gun, gun.shots**0.75 * _passes(unit.skill) * use))
    if unit.melee_skill is not None:
        attacks.append((unit.melee_weapon, 0.8 * _passes(unit.melee_skill)))
    return [(weapon, hits) for weapon, hits in attacks if hits]


def prey(unit: UnitType, types: Mapping[str, UnitType]) -> list[bool]:
    weapons = [weapon for weapon, _ in _attacks(unit)]
    return [any(_wounds(weapon, target) >= FAIR_CHANCE for weapon in weapons) for target in types.values()]


def _wounds(weapon: MeleeWeapon, target: UnitType) -> float:
    """The chance that a hit does, if there can be one."""
    is_for_it = weapon.only_against is None or target.kind in weapon.only_against
    return _gets_through(weapon.penetration, target.kind, target.armour) * is_for_it


def _harm(attacks: list[tuple[MeleeWeapon, float]], target: UnitType) -> float:
    harm = 0.001
    for weapon, hits in attacks:
        # Even a unit that cannot harm the target takes ground and draws fire.
        through = _wounds(weapon, target) + 0.05
        harm += hits * through / -(-target.wounds // weapon.mean_damage)
    return float(harm * (1.9 if target.kind == "vehicle" else 1) / max(target.move, 1) ** 0.25)


def harms(types: Mapping[str, UnitType], openness: float) -> NDArray[np.float64]:
    rows = []
    for unit in types.values():
        attacks, weight = _attacks(unit, openness), 2.85 if unit.kind == "vehicle" else 1
        rows.append([weight * _harm(attacks, target) for target in types.values()])
    return np.array(rows)


def varied(unit: UnitType, stray: Callable[..., int]) -> dict[str, Any]:
    sheet = unit.to_dict()
    sheet["move"] = stray(unit.move, 3, MOST_MOVE)
    sheet["skill"] = stray(unit.skill, 20, 75)
    sheet["armour"] = stray(unit.armour, 30, 85) if unit.kind == "infantry" else stray(unit.armour, 0, 40)
    sheet["wounds"] = stray(unit.wounds)
    if unit.melee_skill is not None:
        sheet["melee_skill"] = stray(unit.melee_skill, 10, 80)
    for weapon in sheet["weapons"].values():
        weapon["range"] = stray(weapon["range"], 1, MOST_RANGE)
        weapon["shots"] = stray(weapon["shots"], 1, MOST_SHOTS)
        if isinstance(weapon["damage"], int):
            weapon["damage"] = stray(weapon["damage"])
        weapon["penetration"] = stray(weapon["penetration"], 1, 95)
    return sheet


def with_big_gun(unit: UnitType) -> dict[str, Any] | None:
    """Its longest weapon pierces anything, but only while it stands still."""
    sheet = unit.to_dict()
    if not unit.weapons:
        return None
    gun = max(sheet["weapons"].values(), key=lambda weapon: weapon["range"])
    damage = max(gun["damage"], 3, key=mean_of)
    gun |= {"shots": 1, "penetration": 20, "damage": damage, "sequence": "stationary"}
    gun["range"] = max(gun["range"], min(gun["range"] + 2, MOST_RANGE))
    return sheet


def add_effect(sheet: dict[str, Any], pick: Callable[[Sequence[Any]], Any]) -> bool:
    guns = list(sheet["weapons"].values())
    if not guns:
        return False
    gun = pick(guns)
    effects: list[dict[str, Any]] = [
        {"damage": as_dice(gun["damage"])},
        {"blast": pick((1, 1, 2))},
        {"indirect": True},
    ]
    if len(guns) > 1 and not any("only_against" in each for each in guns):  # another gun is for infantry
        effects.append({"only_against": ["vehicle"], "penetration": 30})
    gun |= pick(effects)
    return True
