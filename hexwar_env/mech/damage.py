"""What a hit does: shields (M19), hit locations (M20) and destruction (M6)."""

from hexwar_env.board.units import change_health, destroy
from hexwar_env.compiler.kernels import kernel
from hexwar_env.core.dice import purpose, roll
from hexwar_env.mech.condition import check_ap
from hexwar_env.mech.events import log_absorbed, log_damage
from hexwar_env.mech.missiles import leave_play
from hexwar_env.mech.odds import note_location_luck
from hexwar_env.mech.state import SHIELD, Design, Game, Unit, design_of
from hexwar_env.mech.totals import total_armour

FOR_LOCATION = purpose("location", follows=True)
CORE = 0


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
def pick_location(game: Game, unit: Unit, side: int) -> int:
    """M20: a location is picked at random, in proportion to its weight for the side struck."""
    design = design_of(game, unit)
    location, lot = 0, roll(game, FOR_LOCATION, unit.number, 1, design.total_weights[side])
    while lot > design.locations[location].weights[side]:
        lot -= design.locations[location].weights[side]
        location += 1
    return location


@kernel
def split_damage(unit: Unit, location: int, damage: int) -> tuple[int, int]:
    """M20: what a location cannot take passes to the core. Returns the AP that each of the two loses."""
    on_location = min(damage, unit.ap[location])
    return on_location, 0 if location == CORE else min(damage - on_location, unit.ap[CORE])


@kernel
def is_fatal(unit: Unit, design: Design, location: int, damage: int) -> bool:
    """M6: a unit is destroyed as soon as its core, or any other vital location, has no AP."""
    on_location, on_core = split_damage(unit, location, damage)
    return (design.locations[location].vital and on_location == unit.ap[location]) or on_core == unit.ap[CORE]


@kernel
def strike(game: Game, unit: Unit, side: int, damage: int, by: int) -> None:
    """M14, M20: a hit that is past the shields comes off one location. With `immediate`, a check follows."""
    design, location = design_of(game, unit), pick_location(game, unit, side)
    note_location_luck(game, unit, side, location, damage)
    fatal = is_fatal(unit, design, location, damage)
    on_location, on_core = split_damage(unit, location, damage)
    lose_ap(game, unit, location, on_location, by)
    lose_ap(game, unit, CORE, on_core, by)
    total_armour(unit, design)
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
