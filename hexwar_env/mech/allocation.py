"""The Resource Allocation Phase (M7, M10)."""

from hexwar_env.compiler.kernels import kernel
from hexwar_env.compiler.lane_types import Ints
from hexwar_env.core.limits import MAX_ABILITIES
from hexwar_env.core.log import log, log_more
from hexwar_env.engine.asking import ask, offer
from hexwar_env.mech.abilities import most_charges, take_charges, total_abilities
from hexwar_env.mech.events import ALLOCATED
from hexwar_env.mech.state import ALLOCATE, Ability, Game, Unit


@kernel
def is_automatic(ability: Ability) -> bool:
    return (ability.energy == 0) & (ability.crew == 0)


@kernel
def begin_allocation(game: Game, unit: Unit) -> None:
    """The round's first AP check, at which repaired abilities come back; then automatic ones fill up."""
    design = game.setup.designs[unit.design]
    if unit.lost != unit.wrecked:
        unit.lost = unit.wrecked
        total_abilities(game, unit)
    for slot in range(design.ability_count):
        ability = design.abilities[slot]
        if is_automatic(ability):
            take_charges(unit, ability, slot, most_charges(unit, ability, slot), 0)


@kernel
def affordable_charges(unit: Unit, ability: Ability, slot: int) -> int:
    charges = most_charges(unit, ability, slot) if unit.crew >= ability.crew else 0
    while charges * ability.energy > unit.energy:
        charges -= 1
    return charges


@kernel
def spare_crew(unit: Unit, ability: Ability) -> int:
    return min(ability.extra_crew, unit.crew - ability.crew)


@kernel
def ask_next_ability(game: Game, actor: int, start: int) -> None:
    """Ask about the unit's next ability that leaves it a choice, if there is one."""
    unit = game.units[actor]
    design = game.setup.designs[unit.design]
    for slot in range(start, design.ability_count):
        ability = design.abilities[slot]
        if is_automatic(ability):
            has_choice = unit.uses[slot].charges > 0 and spare_crew(unit, ability) > 0
        else:
            has_choice = affordable_charges(unit, ability, slot) > 0
        if has_choice:
            game.state.ability = slot
            ask(game, ALLOCATE, unit.side, actor)
            return


@kernel
def list_allocations(game: Game) -> None:
    unit, slot = game.units[game.state.actor], game.state.ability
    ability = game.setup.designs[unit.design].abilities[slot]
    game.state.about = slot + MAX_ABILITIES * unit.uses[slot].charges
    if is_automatic(ability):
        for extra_crew in range(1, spare_crew(unit, ability) + 1 if unit.uses[slot].charges else 0):
            offer(game, extra_crew)
    else:
        for charges in range(1, affordable_charges(unit, ability, slot) + 1):
            for extra_crew in range(spare_crew(unit, ability) + 1):
                offer(game, charges * game.setup.crew_levels + extra_crew)


@kernel
def charges_and_crew(game: Game, option: Ints) -> tuple[Ints, Ints]:
    """An automatic ability is already full, so its options count only extra crew."""
    held = game.units[game.state.actor].uses[game.state.ability].charges
    charges = option // game.setup.crew_levels if game.setup.crew_levels > 1 else option  # dividing is slow
    return charges + held, option - charges * game.setup.crew_levels


@kernel
def allocate(game: Game, option: int) -> None:
    actor, slot = game.state.actor, game.state.ability
    unit = game.units[actor]
    if option > 0:
        ability = game.setup.designs[unit.design].abilities[slot]
        charges, extra_crew = charges_and_crew(game, option)
        unit.energy -= charges * ability.energy
        unit.crew -= ability.crew + extra_crew
        take_charges(unit, ability, slot, charges, extra_crew)
        log(game, ALLOCATED, actor, slot, charges, extra_crew)
        log_more(game, charges * ability.energy, 0, 0, 0, 0)
    ask_next_ability(game, actor, slot + 1)
