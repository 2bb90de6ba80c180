"""A unit's condition: as new (M6), and which of its abilities still work (M1, M14)."""

from hexwar_env.compiler.kernels import kernel
from hexwar_env.core.setups import NOBODY
from hexwar_env.mech.abilities import is_lost, set_charges
from hexwar_env.mech.events import log_ability_lost
from hexwar_env.mech.state import Design, Game, Unit, design_of
from hexwar_env.mech.totals import total_abilities, total_armour


@kernel
def make_new(unit: Unit, design: Design) -> None:
    """M6: a unit begins with a full battery. It has all its AP and ammo too, and nothing allocated."""
    unit.energy, unit.energy_owed, unit.crew, unit.lost = design.battery, 0, design.crew, 0
    unit.initiative, unit.order, unit.target, unit.launched = 0, NOBODY, NOBODY, 0
    unit.health, unit.moved = unit.full_health, False
    for location in range(design.location_count):
        unit.ap[location] = design.locations[location].ap
    for slot in range(design.ability_count):
        use = unit.uses[slot]
        use.points = use.charges = use.extra_crew = use.fired = use.declared = 0
        use.ammo = design.abilities[slot].ammo


@kernel
def wear_down(game: Game, unit: Unit) -> None:
    """From new to the state that its army entry gives. A location at 0 AP has lost its abilities."""
    design, wear = design_of(game, unit), game.setup.wear[unit.number]
    unit.energy, unit.health = unit.energy - wear.energy, game.setup.starts[unit.number].health
    for location in range(design.location_count):
        unit.ap[location] -= wear.ap[location]
    for slot in range(design.ability_count):
        unit.uses[slot].ammo -= wear.ammo[slot]
    total_armour(game, unit)
    unit.lost = unit.wrecked


@kernel
def check_ap(game: Game, unit: Unit) -> None:
    """M1, M14: a location found at 0 AP loses its abilities, with the charges and shield points they held."""
    if unit.alive and has_abilities_to_lose(unit):
        design = design_of(game, unit)
        for slot in range(design.ability_count):
            ability = design.abilities[slot]
            if unit.ap[ability.location] == 0 and not is_lost(unit, slot):
                unit.lost |= 1 << slot
                set_charges(unit, ability, slot, 0, 0)
                log_ability_lost(game, unit, slot)
        total_abilities(game, unit)


@kernel
def has_abilities_to_lose(unit: Unit) -> bool:
    return unit.wrecked & ~unit.lost != 0


@kernel
def make_first_check(game: Game, unit: Unit) -> None:
    """M14, M23: at a round's first check, the abilities of repaired locations come back."""
    if unit.lost != unit.wrecked:
        unit.lost = unit.wrecked
        total_abilities(game, unit)
