"""Abilities and their charges (M7)."""

from hexwar_env.compiler.kernels import kernel
from hexwar_env.compiler.lane_types import Ints
from hexwar_env.mech.state import JETS, LEGS, THRUSTERS, UNCOUNTED, WEAPON, Ability, Unit


@kernel
def is_lost(unit: Unit, slot: int) -> bool:
    return unit.lost >> slot & 1 == 1


@kernel
def is_automatic(ability: Ability) -> bool:
    """M7: an ability that costs no E and needs no crew gets all its charges automatically."""
    return ability.energy == 0 and ability.crew == 0


@kernel
def charge_limit(ability: Ability, ammo: int) -> int:
    """M7: an ability can take at most `charges`, and never more than it has `ammo`."""
    return ability.charges if ammo == UNCOUNTED else min(ability.charges, ammo)


@kernel
def ammo_cost(ability: Ability, charges: int) -> int:
    """M7: an ability with `ammo` spends one for each charge taken. Weapons spend theirs as they fire."""
    return 0 if ability.kind == WEAPON or ability.ammo == UNCOUNTED else charges


@kernel
def energy_cost(ability: Ability, charges: Ints) -> Ints:
    """M7: each charge costs `energy`."""
    return charges * ability.energy


@kernel
def crew_cost(ability: Ability, charges: Ints, extra_crew: Ints) -> Ints:
    """M7: `crew` must be assigned before the first charge, however many follow, and extra crew join them."""
    return ability.crew * (charges > 0) + extra_crew


@kernel
def points_given(ability: Ability, charges: Ints, extra_crew: Ints) -> Ints:
    """M7: the points of movement, shield and so on. Extra crew add 1 each to the whole, not to each charge.

    A weapon's points are its uses; its extra crew count in the attack roll instead.
    """
    return charges if ability.kind == WEAPON else charges * ability.gives + extra_crew


@kernel
def most_charges(unit: Unit, ability: Ability, slot: int) -> int:
    """The most that the ability can hold in this round, with those that it has, if E and crew allow."""
    use = unit.uses[slot]
    limit = charge_limit(ability, use.ammo + ammo_cost(ability, use.charges))
    return 0 if is_lost(unit, slot) else limit


@kernel
def take_charges(unit: Unit, ability: Ability, slot: int, charges: int, extra_crew: int) -> None:
    """Bring the ability up to so many charges, and spend the ammo for the new ones."""
    use = unit.uses[slot]
    use.ammo -= ammo_cost(ability, charges - use.charges)
    set_charges(unit, ability, slot, charges, extra_crew)


@kernel
def set_charges(unit: Unit, ability: Ability, slot: int, charges: int, extra_crew: int) -> None:
    """Charges change only here, so that the unit's totals of them stay right."""
    use, points = unit.uses[slot], points_given(ability, charges, extra_crew)
    unit.ready[ability.kind] += points - use.points
    unit.loaded += (charges - use.charges) * ability.damage
    use.charges, use.extra_crew, use.points = charges, extra_crew, points


@kernel
def longest_move(unit: Unit) -> int:
    """With the charges that its drives hold."""
    return max(unit.ready[LEGS], unit.ready[JETS], unit.ready[THRUSTERS])
