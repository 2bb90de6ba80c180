"""What a hit does: shields (M19), hit locations (M20) and destruction (M6)."""

from hexwar_env.board.units import change_health, destroy
from hexwar_env.compiler.kernels import kernel
from hexwar_env.core.dice import note_luck, purpose, roll
from hexwar_env.core.log import log
from hexwar_env.mech.abilities import check_ap, total_armour
from hexwar_env.mech.events import ABSORBED, DAMAGE
from hexwar_env.mech.missiles import forget
from hexwar_env.mech.state import SHIELD, Design, Game, Unit

FOR_LOCATION = purpose("location", follows=True)
CORE = 0


@kernel
def absorb(game: Game, victim: int, damage: int) -> int:
    """Shields take an energy attack in the order listed. Returns the damage that goes on."""
    unit = game.units[victim]
    design = game.setup.designs[unit.design]
    for slot in range(design.ability_count if unit.ready[SHIELD] else 0):
        absorbed = min(damage, unit.uses[slot].points)
        if design.abilities[slot].kind == SHIELD and absorbed > 0:
            unit.uses[slot].points -= absorbed
            unit.ready[SHIELD] -= absorbed
            damage -= absorbed
            log(game, ABSORBED, victim, slot, absorbed, 0)
    return damage


@kernel
def split_damage(unit: Unit, location: int, damage: int) -> tuple[int, int]:
    """The AP that the location loses, and the AP that the core loses to what is left over."""
    on_location = min(damage, unit.ap[location])
    return on_location, 0 if location == CORE else min(damage - on_location, unit.ap[CORE])


@kernel
def is_fatal(unit: Unit, design: Design, location: int, damage: int) -> bool:
    on_location, on_core = split_damage(unit, location, damage)
    return (design.locations[location].vital and on_location == unit.ap[location]) or on_core == unit.ap[CORE]


@kernel
def strike(game: Game, victim: int, side: int, damage: int, by: int) -> None:
    """A hit on one side of the unit, past any shields."""
    unit = game.units[victim]
    design = game.setup.designs[unit.design]
    location, lot = 0, roll(game, FOR_LOCATION, victim, 1, design.total_weights[side])
    while lot > design.locations[location].weights[side]:
        lot -= design.locations[location].weights[side]
        location += 1
    soft = design.locations[location].vital or unit.ap[location] == 0
    note_luck(game.state, unit, damage, unit.soft[side], soft)
    fatal = is_fatal(unit, design, location, damage)
    on_location, on_core = split_damage(unit, location, damage)
    lose_ap(game, victim, location, on_location, by)
    lose_ap(game, victim, CORE, on_core, by)
    total_armour(unit, design)
    if fatal:
        forget(game, victim)
        destroy(game, victim, by)
    elif game.setup.immediate_damage:
        check_ap(game, victim)


@kernel
def lose_ap(game: Game, victim: int, location: int, amount: int, by: int) -> None:
    if amount > 0:
        game.units[victim].ap[location] -= amount
        change_health(game, game.units[victim], -amount)
        log(game, DAMAGE, victim, location, amount, by)
