"""Features of allocation options that come from the round's outlook: real shots, now and next round."""

from hexwar_env.compiler.kernels import kernel
from hexwar_env.compiler.lane_types import Floats, Ints, Span
from hexwar_env.compiler.lanes import LANES, ZERO, either, greater, lesser, numbers, single, span
from hexwar_env.core.shared_columns import PER_HEX
from hexwar_env.mech.abilities import longest_move, most_charges, points_given
from hexwar_env.mech.columns import PER_POINT
from hexwar_env.mech.encoding import charges_and_crew
from hexwar_env.mech.features.fire import damage_of_charges
from hexwar_env.mech.features.outlook import outlook_of
from hexwar_env.mech.state import (
    SENSORS,
    SHIELD,
    THRUSTERS,
    TURN,
    Ability,
    Game,
    Opening,
    Unit,
    design_of,
)


@kernel
def describe_openings(game: Game, unit: Unit, move: int, these: Span) -> None:
    """`move` is the longest that the unit can still get by its other drives. Option 0 adds nothing."""
    rows, design, slot, outlook = game.work.rows, design_of(game, unit), game.state.ability, outlook_of(game)
    ability, adds = design.abilities[slot], numbers(these) > 0
    charges, extra_crew = charges_and_crew(game, game.work.options[these])
    points, others = points_given(ability, charges, extra_crew), points_of_others(unit, ability, slot)
    so_far = longest_move(unit)
    reach = greater(others + points, so_far)
    if ability.kind == SHIELD:
        rows.shielded[these] = newly_absorbed(others, points, outlook.incoming_energy) * adds
    elif ability.kind <= THRUSTERS:
        gained = lesser(reach, outlook.goal_route) - min(so_far, outlook.goal_route)
        rows.goal_progress[these] = gained * adds * PER_HEX
    gain: Floats = 0.0
    for number in range(design.weapon_count):
        opening = outlook.openings[number]
        foe = game.units[opening.target]
        if ability.kind <= THRUSTERS:
            gain += likely_damage(game, unit, opening) * ((so_far < opening.route) & (opening.route <= reach))
        elif opening.route > move:
            continue
        elif opening.slot == slot:
            gain = damage_of_charges(game, unit, foe, slot, charges, extra_crew)
            rows.shot_route[these], rows.target_worth[these] = (
                opening.route * adds * PER_HEX,
                foe.worth * adds,
            )
        elif ability.kind == TURN and others == 0:
            gain += likely_damage(game, unit, opening) * (opening.route_ahead > move)
        elif ability.kind == SENSORS:
            likely = likely_charges(game, unit, opening.slot)
            gain += damage_of_charges(game, unit, foe, opening.slot, likely, points)
            gain -= damage_of_charges(game, unit, foe, opening.slot, likely, 0)
    rows.shot_damage[these] = either(adds, gain * PER_POINT, 0)


@kernel
def points_of_others(unit: Unit, ability: Ability, slot: int) -> int:
    """Those that its other abilities of this kind give."""
    return unit.ready[ability.kind] - unit.uses[slot].points


@kernel
def newly_absorbed(others: int, points: Ints, incoming: int) -> Floats:
    """The column for a shield's points: the incoming damage that they take and the other shields do not."""
    return (lesser(others + points, incoming) - min(others, incoming)) * PER_POINT


@kernel
def likely_charges(game: Game, unit: Unit, slot: int) -> int:
    """What a weapon was given, or all it could take if its turn is still to come."""
    if slot < game.state.ability:
        return unit.uses[slot].charges
    return most_charges(unit, game.setup.designs[unit.design].abilities[slot], slot)


@kernel
def likely_damage(game: Game, unit: Unit, opening: Opening) -> float:
    return opening.damage * likely_charges(game, unit, opening.slot)


@kernel
def describe_spending(game: Game, unit: Unit, move: int) -> None:
    """What each option costs the later weapons with a shot within `move`, and the weapons of next round."""
    work, design, outlook = game.work, game.setup.designs[unit.design], outlook_of(game)
    price, most_now, most_soon = design.abilities[game.state.ability].energy, single(0), single(0)
    for first in range(0, work.option_count, LANES):
        these, now, soon = span(first), ZERO, ZERO
        store = unit.energy - charges_and_crew(game, work.options[these])[0] * price
        next_store = lesser(store + unit.output, design.battery)
        for place in range(design.weapon_count):
            opening = outlook.openings[outlook.order[place]]
            later = (opening.slot > game.state.ability) & (opening.route <= move)
            charges = charges_bought(opening, store) * later
            now, store = now + single(charges) * opening.damage, store - charges * opening.energy
            charges = charges_bought(opening, next_store) * opening.soon
            soon, next_store = soon + single(charges) * opening.damage, next_store - charges * opening.energy
        if first == 0:  # option 0 spends nothing
            work.rows.damage_forgone[these], work.rows.next_damage[these] = now, soon
            most_now, most_soon = work.rows.damage_forgone[0], work.rows.next_damage[0]
        work.rows.damage_forgone[these] = (most_now - now) * single(PER_POINT)
        work.rows.next_damage[these] = (soon - most_soon) * single(PER_POINT)


@kernel
def charges_bought(opening: Opening, energy: Ints) -> Ints:
    return lesser(energy // max(opening.energy, 1), opening.charges * (opening.energy > 0))
