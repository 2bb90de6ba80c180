"""Turns a galactic scenario into the engine's tables."""

from typing import Any

from hexwar_env.board.tables import Slot, fill_board
from hexwar_env.engine.stage import Stage
from hexwar_env.galactic.attack import pass_chance, piercing
from hexwar_env.galactic.columns import PER_COVER
from hexwar_env.galactic.schema import Scenario, UnitType


def list_slots(scenario: Scenario) -> list[Slot]:
    slots = []
    for model in scenario.roster:
        unit = scenario.units[model.type]
        slots.append(Slot(model.name, model.type, model.side, unit.wounds, list(unit.weapons), at=model.at))
    return slots


def measure(scenario: Scenario) -> dict[str, int]:
    units = scenario.units.values()
    return {
        "abilities": max(1, *(len(unit.weapons) for unit in units)),
        "move": max(unit.move for unit in units),
        "range": max((weapon.range for unit in units for weapon in unit.weapons.values()), default=0),
    }


def fill_setup(setup: Any, stage: Stage, scenario: Scenario) -> None:
    fill_board(setup, scenario, stage.slots, stage.sizes["range"], stage.sizes["move"])
    setup.per_cover = PER_COVER
    setup.stakes += scenario.rounds * setup.objective_points  # objectives score twice a round (B7)
    for design, unit in zip(setup.designs, scenario.units.values(), strict=False):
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
        row.fires_after_moving = weapon.sequence in ("any", "move_first")
        row.forfeits_move = weapon.sequence in ("move_first", "stationary")
        design.reach, design.piercing = max(design.reach, weapon.range), max(design.piercing, piercing(row))
        design.mobile_reach = max(design.mobile_reach, (unit.move + weapon.range) * row.fires_after_moving)
        design.firepower += pass_chance(0, unit.skill) * weapon.shots * weapon.damage
