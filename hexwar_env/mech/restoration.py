"""The Restoration Phase (M23)."""

from hexwar_env.board.units import change_health
from hexwar_env.compiler.kernels import kernel
from hexwar_env.mech.abilities import set_charges
from hexwar_env.mech.condition import check_ap
from hexwar_env.mech.events import log_repaired, log_replenished
from hexwar_env.mech.missiles import is_missile, last_round_of_flight, remove_missile
from hexwar_env.mech.shortest import clear_recoil
from hexwar_env.mech.state import REACTOR, REPAIR, Game, Unit, design_of
from hexwar_env.mech.totals import total_abilities, total_armour


@kernel
def restore_unit(game: Game, unit: Unit) -> None:
    """M23: check AP, repair, replenish E, free the crew and clear recoil. Charges are not carried over."""
    design = design_of(game, unit)
    check_ap(game, unit)
    if unit.ready[REPAIR] > 0:
        for slot in range(design.ability_count):
            if design.abilities[slot].kind == REPAIR:
                repair(game, unit, slot)
    replenish(game, unit)
    unit.crew, unit.moved = design.crew, False
    clear_recoil(game, unit)
    for slot in range(design.ability_count):
        set_charges(unit, design.abilities[slot], slot, 0, 0)
    total_abilities(game, unit)
    if is_missile(unit) and game.state.round_number >= last_round_of_flight(unit.launched, design.fuel):
        remove_missile(game, unit, True)


@kernel
def repair(game: Game, unit: Unit, slot: int) -> None:
    """M23: mend the location that has lost most AP, the earlier on a tie, up to its original AP."""
    design = design_of(game, unit)
    worst, most_missing = 0, 0
    for location in range(design.location_count):
        missing = design.locations[location].ap - unit.ap[location]
        if missing > most_missing:
            worst, most_missing = location, missing
    restored = min(unit.uses[slot].points, most_missing)
    if restored > 0:
        unit.ap[worst] += restored
        change_health(game, unit, restored)
        total_armour(game, unit)
        log_repaired(game, unit, slot, worst, restored)


@kernel
def replenish(game: Game, unit: Unit) -> None:
    """M23: the unit gains its reactors' `output`, less what it owes, as far as the battery has room."""
    output = max(unit.ready[REACTOR] - unit.energy_owed, 0)
    gained = min(output, design_of(game, unit).battery - unit.energy)
    unit.energy_owed = 0
    if gained > 0:
        unit.energy += gained
        log_replenished(game, unit, gained)
