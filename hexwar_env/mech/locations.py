"""Where a hit lands, and what that location can take (M6, M20)."""

from hexwar_env.compiler.kernels import hot_kernel, kernel
from hexwar_env.compiler.rules import number_rule
from hexwar_env.core.dice import purpose, roll
from hexwar_env.core.limits import MAX_NUMBER
from hexwar_env.mech.state import Design, Game, Unit, design_of

FOR_LOCATION = purpose("location", follows=True)
CORE = 0


@number_rule(0, MAX_NUMBER)
def location_weight(game: Game, target: Unit, side: int, location: int) -> int:
    """M20: a location is hit in proportion to its weight for the side struck."""
    return design_of(game, target).locations[location].weights[side]


@kernel
def is_soft(unit: Unit, design: Design, location: int) -> bool:
    """Whether a hit there takes AP from a vital location."""
    return design.locations[location].vital | (unit.ap[location] == 0)


@kernel
def weigh_locations(game: Game, unit: Unit, side: int) -> tuple[int, int]:
    """The weights of them all, and of the soft ones. If none has any, the core takes every hit."""
    design, total, soft = design_of(game, unit), 0, 0
    for location in range(design.location_count):
        weight = location_weight(game, unit, side, location)
        total, soft = total + weight, soft + weight * is_soft(unit, design, location)
    return (total, soft) if total else (1, 1)


@kernel
def pick_location(game: Game, unit: Unit, side: int, total_weight: int) -> int:
    """M20: a location is picked at random, by the weights."""
    lot = roll(game, FOR_LOCATION, unit.number, 1, total_weight)
    for location in range(design_of(game, unit).location_count):
        lot -= location_weight(game, unit, side, location)
        if lot <= 0:
            return location
    return CORE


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


@hot_kernel
def fatal_chance(game: Game, unit: Unit, side: int, damage: int) -> float:
    """That a hit which is past the shields destroys the unit."""
    if damage < unit.core_left:
        return 0.0
    design, total, fatal = design_of(game, unit), 0, 0
    for location in range(design.location_count):
        weight = location_weight(game, unit, side, location)
        total, fatal = total + weight, fatal + weight * is_fatal(unit, design, location, damage)
    return fatal / total if total else 1.0 * is_fatal(unit, design, CORE, damage)
