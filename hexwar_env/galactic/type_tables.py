"""Turns galactic unit types into the engine's tables."""

from collections.abc import Mapping
from typing import Any

from hexwar_env.board.weapons import fill_odds, fill_weapon
from hexwar_env.core.limits import MAX_RANGE
from hexwar_env.galactic.armour import piercing
from hexwar_env.galactic.columns import PER_COVER
from hexwar_env.galactic.odds import pass_chance
from hexwar_env.galactic.schema import UnitType
from hexwar_env.galactic.state import UNIT_KINDS
from hexwar_env.scenario.weapon_effects import Dice


def measure(unit: UnitType) -> dict[str, int]:
    ranges = (MAX_RANGE if gun.indirect else gun.range for gun in unit.weapons.values())  # spotters see far
    return {"abilities": max(1, len(unit.weapons)), "move": unit.move, "range": max(ranges, default=0)}


def fill_setup(setup: Any, units: Mapping[str, UnitType]) -> dict[str, int]:
    setup.per_cover, setup.scorings = PER_COVER, 2
    setup.weapon_effects = any(unit.has_effects for unit in units.values())
    starts, count = fill_odds(setup.odds, (dice for unit in units.values() for dice in unit.rolls))
    for design, unit in zip(setup.designs, units.values(), strict=False):
        _fill_design(design, unit, starts)
    return {"odds": count}


def _fill_design(design: Any, unit: UnitType, odds: Mapping[Dice, int]) -> None:
    design.vehicle, design.move, design.armour = unit.kind == "vehicle", unit.move, unit.armour
    design.skill, design.weapon_count = unit.skill, len(unit.weapons)
    design.fights, design.melee_skill = unit.melee_skill is not None, unit.melee_skill or 0
    fill_weapon(design.melee_weapon, unit.melee_weapon, UNIT_KINDS, odds)
    design.melee_weapon.penetration = unit.melee_weapon.penetration
    for row, weapon in zip(design.weapons, unit.weapons.values(), strict=False):
        fill_weapon(row, weapon, UNIT_KINDS, odds)
        row.penetration, row.range, row.shots = weapon.penetration, weapon.range, weapon.shots
        row.fires_after_moving, row.forfeits_move = weapon.fires_after_moving, weapon.forfeits_move
        design.reach, design.piercing = max(design.reach, weapon.range), max(design.piercing, piercing(row))
        design.mobile_reach = max(design.mobile_reach, (unit.move + weapon.range) * row.fires_after_moving)
        design.firepower += pass_chance(0, unit.skill) * weapon.shots * weapon.mean_damage
        design.indirect |= row.indirect
