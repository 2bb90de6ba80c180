"""The Restoration Phase (M23)."""

from hexwar_env.board.units import change_health
from hexwar_env.compiler.kernels import kernel
from hexwar_env.core.log import log
from hexwar_env.mech.abilities import check_ap, set_charges, total_abilities, total_armour
from hexwar_env.mech.events import REPAIRED, REPLENISHED
from hexwar_env.mech.missiles import remove_missile
from hexwar_env.mech.shortest import reset_recoil
from hexwar_env.mech.state import REACTOR, REPAIR, Game


@kernel
def repair(game: Game, index: int, slot: int) -> None:
    """Restore AP to the location that is missing most, the first listed on a tie."""
    unit = game.units[index]
    design = game.setup.designs[unit.design]
    worst, most_missing = 0, 0
    for location in range(design.location_count):
        missing = design.locations[location].ap - unit.ap[location]
        if missing > most_missing:
            worst, most_missing = location, missing
    restored = min(unit.uses[slot].points, most_missing)
    if restored > 0:
        unit.ap[worst] += restored
        change_health(game, unit, restored)
        total_armour(unit, design)
        log(game, REPAIRED, index, slot, worst, restored)


@kernel
def restore_unit(game: Game, index: int) -> None:
    unit = game.units[index]
    design = game.setup.designs[unit.design]
    check_ap(game, index)
    for slot in range(design.ability_count if unit.ready[REPAIR] else 0):
        if design.abilities[slot].kind == REPAIR:
            repair(game, index, slot)
    gained = min(max(unit.ready[REACTOR] - unit.energy_owed, 0), design.battery - unit.energy)
    if gained > 0:
        unit.energy += gained
        log(game, REPLENISHED, index, gained, unit.energy, 0)
    unit.energy_owed, unit.crew = 0, design.crew
    reset_recoil(unit, design)
    for slot in range(design.ability_count):
        set_charges(unit, design.abilities[slot], slot, 0, 0)
    total_abilities(game, unit)
    if unit.reserve and game.state.round_number >= unit.launched + design.fuel:
        remove_missile(game, index, True)
