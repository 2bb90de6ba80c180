"""The Resource Allocation Phase (M10)."""

from hexwar_env.compiler.kernels import kernel
from hexwar_env.engine.asking import ask
from hexwar_env.mech.abilities import crew_cost, energy_cost, is_automatic, most_charges, take_charges
from hexwar_env.mech.encoding import offer_allocation
from hexwar_env.mech.events import log_allocated
from hexwar_env.mech.state import ALLOCATE, Ability, Game, Unit, design_of


@kernel
def charge_automatic_abilities(game: Game, unit: Unit) -> None:
    design = design_of(game, unit)
    for slot in range(design.ability_count):
        ability = design.abilities[slot]
        if is_automatic(ability):
            take_charges(unit, ability, slot, most_charges(unit, ability, slot), 0)


@kernel
def affordable_charges(unit: Unit, ability: Ability, slot: int) -> int:
    """The most that the ability can take, and the unit has the E and the crew for."""
    if crew_cost(ability, 1, 0) > unit.crew:
        return 0
    charges = most_charges(unit, ability, slot)
    while energy_cost(ability, charges) > unit.energy:
        charges -= 1
    return charges


@kernel
def most_extra_crew(unit: Unit, ability: Ability, charges: int) -> int:
    """M7: up to `extra_crew` more may join an ability's crew. An ability without charges takes no crew."""
    return min(ability.extra_crew, unit.crew - crew_cost(ability, charges, 0)) if charges > 0 else 0


@kernel
def has_choice(unit: Unit, ability: Ability, slot: int) -> bool:
    """M7: the player is asked about an automatic ability only if it can have extra crew."""
    if is_automatic(ability):
        return most_extra_crew(unit, ability, unit.uses[slot].charges) > 0
    return affordable_charges(unit, ability, slot) > 0


@kernel
def ask_next_ability(game: Game, unit: Unit, first_slot: int) -> None:
    """M10: the unit goes down its list of working abilities, and settles each before the next."""
    design = design_of(game, unit)
    for slot in range(first_slot, design.ability_count):
        if has_choice(unit, design.abilities[slot], slot):
            game.state.ability = slot
            ask(game, ALLOCATE, unit.side, unit.number)
            return


@kernel
def list_allocations(game: Game, unit: Unit, slot: int) -> None:
    """The choices that give the ability something."""
    ability, use = design_of(game, unit).abilities[slot], unit.uses[slot]
    if is_automatic(ability):
        for extra_crew in range(1, most_extra_crew(unit, ability, use.charges) + 1):
            offer_allocation(game, use, use.charges, extra_crew)
    else:
        for charges in range(1, affordable_charges(unit, ability, slot) + 1):
            for extra_crew in range(most_extra_crew(unit, ability, charges) + 1):
                offer_allocation(game, use, charges, extra_crew)


@kernel
def allocate(game: Game, unit: Unit, slot: int, charges: int, extra_crew: int) -> None:
    """M10: E is spent at the moment of allocation, and is not refunded if the charge goes unused."""
    ability = design_of(game, unit).abilities[slot]
    energy = energy_cost(ability, charges)
    unit.energy -= energy
    unit.crew -= crew_cost(ability, charges, extra_crew)
    take_charges(unit, ability, slot, charges, extra_crew)
    log_allocated(game, unit, slot, charges, extra_crew, energy)
