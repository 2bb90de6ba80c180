"""Turns mech unit types and terrain into the engine's tables."""

from collections.abc import Mapping, Sequence
from typing import Any

from hexwar_env.board.chart import UnitInfo
from hexwar_env.board.weapons import fill_odds, fill_weapon
from hexwar_env.core.limits import MAX_RANGE
from hexwar_env.core.setups import NOBODY
from hexwar_env.mech.arcs import ARCS
from hexwar_env.mech.columns import PER_COVER
from hexwar_env.mech.schema import UNIT_KINDS, Ability, Scenario, UnitType
from hexwar_env.mech.state import KINDS, NEVER_CRITICAL, UNCOUNTED
from hexwar_env.mech.wear import missing
from hexwar_env.scenario.weapon_effects import Dice


def measure(unit: UnitType) -> dict[str, int]:
    abilities = unit.abilities.values()
    return {
        "abilities": len(abilities),
        "weapons": len(unit.weapons),
        "charges": max((a.charges for a in abilities if a.energy or a.crew), default=0),
        "extra_crew": max((ability.extra_crew for ability in abilities), default=0),
        "move": max(unit.pools.values(), default=0),
        "range": max(
            (MAX_RANGE if a.indirect else a.range for a in abilities), default=0
        ),  # spotters see far
    }


def fill_setup(setup: Any, source: Any, sizes: Mapping[str, int]) -> dict[str, int]:
    setup.per_cover, setup.scorings, setup.crew_levels = PER_COVER, 1, sizes["extra_crew"] + 1
    setup.immediate_damage = isinstance(source, Scenario) and source.damage_timing == "immediate"
    for index, terrain in enumerate(source.terrain.values()):
        if effect := terrain.effect:
            setup.live_terrain, setup.effects[index] = True, (effect.damage, effect.drain, effect.charge)
    setup.weapon_effects = any(unit.has_effects for unit in source.units.values())
    starts, count = fill_odds(setup.odds, (dice for unit in source.units.values() for dice in unit.rolls))
    for design, unit in zip(setup.designs, source.units.values(), strict=False):
        _fill_design(design, unit, source.units, starts)
    return {"odds": count}


def fill_wear(setup: Any, scenario: Scenario, units: Sequence[UnitInfo]) -> int:
    """Returns how many units it covers."""
    entries = {recruit.name: recruit.entry for recruit in scenario.roster}
    for wear, info in zip(setup.wear, units, strict=False):
        entry, unit = entries.get(info.name), scenario.units[info.type]
        if entry and (entry.ap or entry.ammo or entry.energy is not None):
            setup.worn, spent = True, missing(entry.ammo, unit.full_ammo)
            wear.energy = 0 if entry.energy is None else unit.battery - entry.energy
            wear.ap[: len(unit.locations)] = list(missing(entry.ap, unit.full_ap).values())
            wear.ammo[: len(unit.abilities)] = [spent.get(name, 0) for name in unit.abilities]
    return len(units) * bool(setup.worn)


def _fill_design(
    design: Any, unit: UnitType, types: Mapping[str, UnitType], odds: Mapping[Dice, int]
) -> None:
    design.kind, design.to_hit = UNIT_KINDS.index(unit.kind), unit.to_hit
    design.fixed_initiative = unit.fixed_initiative is not None
    design.initiative = unit.initiative if unit.fixed_initiative is None else unit.fixed_initiative
    design.battery, design.crew, design.fuel = unit.battery, unit.crew, unit.fuel
    design.location_count, design.ability_count = len(unit.locations), len(unit.abilities)
    names = list(unit.abilities)
    for index, location in enumerate(unit.locations.values()):
        row = design.locations[index]
        row.ap, row.weights = location.ap, location.weights
        row.vital = location.is_vital
        for name, ability in location.abilities.items():
            slot = names.index(name)
            row.abilities |= 1 << slot
            _fill_ability(design.abilities[slot], ability, index)
    for number, (name, weapon) in enumerate(unit.weapons.items()):
        design.weapons[number], design.weapon_count = names.index(name), number + 1
        row = design.abilities[names.index(name)]
        _fill_attack(row, weapon, odds)
        if weapon.launches:
            row.missile = list(unit.launchers).index(name)
            _fill_attack(row, next(iter(types[weapon.launches].weapons.values()), weapon), odds)
        row.min_range, row.range, row.arc = weapon.min_range, weapon.range, ARCS.index(weapon.arc)
        row.indirect = bool(weapon.indirect)
        design.indirect |= row.indirect


def _fill_attack(row: Any, weapon: Ability, odds: Mapping[Dice, int]) -> None:
    fill_weapon(row, weapon, UNIT_KINDS, odds)
    row.accuracy, row.recoil, row.falloff = weapon.accuracy, weapon.recoil, weapon.falloff or 0
    row.dice, row.sides, row.odds = *weapon.rolls[0], odds[weapon.rolls[0]]
    row.gives, row.energy_attack, row.drain = row.damage, weapon.energy_attack, weapon.drain or 0
    critical, flanking = weapon.critical, weapon.flanking
    row.critical_roll, row.critical_times = (
        (critical.roll, critical.times) if critical else (NEVER_CRITICAL, 1)
    )
    row.from_side, row.from_rear = (flanking.side, flanking.rear) if flanking else (0, 0)


def _fill_ability(row: Any, ability: Ability, location: int) -> None:
    row.kind = KINDS.index(ability.mode if ability.kind == "drive" else ability.kind)
    row.charges, row.energy, row.gives = ability.charges, ability.energy, ability.gives
    row.crew, row.extra_crew = ability.crew, ability.extra_crew
    row.ammo = UNCOUNTED if ability.ammo is None else ability.ammo
    row.location, row.missile = location, NOBODY
