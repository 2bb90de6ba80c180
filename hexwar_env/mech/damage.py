"""What a hit does: shields (M19), lost AP (M20), destruction (M6) and drained E (M21)."""

from hexwar_env.board.units import change_health, destroy
from hexwar_env.compiler.kernels import kernel
from hexwar_env.compiler.lanes import single
from hexwar_env.core.dice import note_luck
from hexwar_env.core.limits import MAX_NUMBER
from hexwar_env.mech.condition import check_ap
from hexwar_env.mech.events import log_absorbed, log_damage
from hexwar_env.mech.locations import CORE, is_fatal, is_soft, pick_location, split_damage, weigh_locations
from hexwar_env.mech.missiles import leave_play
from hexwar_env.mech.state import SHIELD, Game, Unit, design_of
from hexwar_env.mech.totals import total_losses, total_softness


@kernel
def absorb(game: Game, unit: Unit, damage: int) -> int:
    """M19: each shield point cancels a point of an energy attack, in the order listed. Returns the rest."""
    if unit.ready[SHIELD] == 0:
        return damage
    design = design_of(game, unit)
    for slot in range(design.ability_count):
        absorbed = min(damage, unit.uses[slot].points)
        if design.abilities[slot].kind == SHIELD and absorbed > 0:
            unit.uses[slot].points -= absorbed
            unit.ready[SHIELD] -= absorbed
            damage -= absorbed
            log_absorbed(game, unit, slot, absorbed)
    return damage


@kernel
def strike(game: Game, unit: Unit, side: int, damage: int, by: int) -> None:
    """M14, M20: a hit that is past the shields comes off one location. With `immediate`, a check follows."""
    total_weight, soft_weight = weigh_locations(game, unit, side)
    design, location = design_of(game, unit), pick_location(game, unit, side, total_weight)
    note_luck(game.state, unit, damage, single(soft_weight / total_weight), is_soft(unit, design, location))
    fatal = is_fatal(unit, design, location, damage)
    on_location, on_core = split_damage(unit, location, damage)
    lose_ap(game, unit, location, on_location, by)
    lose_ap(game, unit, CORE, on_core, by)
    total_losses(game, unit)
    if unit.ap[location] == 0:
        total_softness(game, unit)
    if fatal:
        leave_play(game, unit)
        destroy(game, unit, by)
    elif game.setup.immediate_damage:
        check_ap(game, unit)


@kernel
def lose_ap(game: Game, unit: Unit, location: int, amount: int, by: int) -> None:
    if amount > 0:
        unit.ap[location] -= amount
        change_health(game, unit, -amount)
        log_damage(game, unit, location, amount, by)


@kernel
def drain(game: Game, unit: Unit, amount: int) -> bool:
    """M21: the unit loses stored E, and any shortfall comes off this round's. False if it has no battery."""
    if design_of(game, unit).battery == 0:
        return False
    paid = min(amount, unit.energy)
    unit.energy -= paid
    unit.energy_owed = min(unit.energy_owed + amount - paid, MAX_NUMBER)
    return True
