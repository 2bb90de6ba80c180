"""Turns galactic unit types into the engine's tables."""

from collections.abc import Mapping
from typing import Any

from hexwar_env.galactic.armour import piercing
from hexwar_env.galactic.columns import PER_COVER
from hexwar_env.galactic.odds import pass_chance
from hexwar_env.galactic.schema import UnitType


def measure(unit: UnitType) -> dict[str, int]:
    longest = max((weapon.range for weapon in unit.weapons.values()), default=0)
    return {"abilities": max(1, len(unit.weapons)), "move": unit.move, "range": longest}


def fill_setup(setup: Any, units: Mapping[str, UnitType]) -> None:
    setup.per_cover, setup.scorings = PER_COVER, 2
    for design, unit in zip(setup.designs, units.values(), strict=False):
        _fill_design(design, unit)


def _fill_design(design: Any, unit: UnitType) -> None:
    design.vehicle, design.move, design.armour = unit.kind == "vehicle", unit.move, unit.armour
    design.skill, design.weapon_count = unit.skill, len(unit.weapons)
    design.fights, design.melee_skill = unit.melee_skill is not None, unit.melee_skill or 0
    design.melee_weapon.penetration = unit.melee_weapon.penetration
    design.melee_weapon.damage = unit.melee_weapon.damage
    for row, weapon in zip(design.weapons, unit.weapons.values(), strict=False):
        row.penetration, row.damage = weapon.penetration, weapon.damage
        row.range, row.shots = weapon.range, weapon.shots
        row.fires_after_moving, row.forfeits_move = weapon.fires_after_moving, weapon.forfeits_move
        design.reach, design.piercing = max(design.reach, weapon.range), max(design.piercing, piercing(row))
        design.mobile_reach = max(design.mobile_reach, (unit.move + weapon.range) * row.fires_after_moving)
        design.firepower += pass_chance(0, unit.skill) * weapon.shots * weapon.damage
