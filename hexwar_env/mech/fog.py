"""What a side knows of the enemy's machines under fog, and what search guesses (B16)."""

from hexwar_env.board.arrivals import starts_off_table
from hexwar_env.board.foes import nearest_foe
from hexwar_env.compiler.kernels import kernel
from hexwar_env.compiler.lanes import wipe
from hexwar_env.mech.abilities import energy_cost, is_automatic, most_charges, set_charges
from hexwar_env.mech.allocation import affordable_charges, allocate
from hexwar_env.mech.arcs import bearing_to, turned
from hexwar_env.mech.state import ALLOCATE, ALLOCATION, TURN, WEAPON, Game, Unit, design_of
from hexwar_env.mech.totals import total_abilities, total_armour


@kernel
def recall(game: Game, known: Unit, unit: Unit, outdated: bool) -> None:
    """B16: both sides know the order of initiative. Every launch is seen, and so each missile's target is."""
    known.initiative, known.order, known.target = unit.initiative, unit.order, unit.target
    if outdated:
        total_armour(game, known)
        is_new_round = game.state.deploying or game.state.phase <= ALLOCATION
        if known.seen_round < game.state.round_number or is_new_round or not known.alive:
            forget_allocation(game, known)
        if known.seen_round == 0 and not starts_off_table(game, known):
            known.facing = 3 * known.side
        total_abilities(game, known)


@kernel
def forget_allocation(game: Game, known: Unit) -> None:
    """One that was seen in an earlier round has since been through a Restoration Phase."""
    design = design_of(game, known)
    known.crew, known.energy_owed, known.lost, known.moved = design.crew, 0, known.wrecked, False
    if known.seen_round:
        known.energy = design.battery
    for slot in range(design.ability_count):
        ability, known.uses[slot].fired = design.abilities[slot], 0
        set_charges(known, ability, slot, 0, 0)
        if known.alive and is_automatic(ability):
            set_charges(known, ability, slot, most_charges(known, ability, slot), 0)


@kernel
def veil(view: Game) -> None:
    state = view.state
    if state.head != ALLOCATE:
        state.ability = 0
    if state.over:
        wipe(state.volley)
        for index in range(view.setup.unit_count):
            for slot in range(design_of(view, view.units[index]).ability_count):
                view.units[index].uses[slot].declared = 0
        state.turn = state.shot_count = 0


@kernel
def guess(game: Game, unit: Unit) -> None:
    """It faces its nearest enemy. If it has allocated, up to half its E went on moving, and then on fire."""
    state, design = game.state, design_of(game, unit)
    if unit.seen_round == state.round_number:
        return
    nearest = game.units[nearest_foe(game, unit)]
    unit.facing = turned(bearing_to(unit, nearest) // 2, 0)
    is_earlier = state.head == ALLOCATE and unit.order < game.units[state.actor].order
    if is_earlier or (state.phase > ALLOCATION and not state.deploying):
        for_weapons = unit.energy // 2
        for weapons in range(2):
            for slot in range(design.ability_count):
                ability = design.abilities[slot]
                if not is_automatic(ability) and (
                    ability.kind == WEAPON if weapons else ability.kind <= TURN
                ):
                    charges = affordable_charges(unit, ability, slot)
                    while (
                        charges and not weapons and unit.energy - energy_cost(ability, charges) < for_weapons
                    ):
                        charges -= 1
                    allocate(game, unit, slot, charges, 0)
