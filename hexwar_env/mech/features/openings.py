"""Features of allocation options that come from the round's outlook: real shots, now and next round."""

from hexwar_env.compiler.kernels import kernel
from hexwar_env.compiler.lane_types import Ints
from hexwar_env.compiler.lanes import LANES, ZERO, lesser, single, span
from hexwar_env.core.shared_columns import PER_HEX
from hexwar_env.mech.abilities import longest_move, most_charges, points_given
from hexwar_env.mech.columns import PER_POINT
from hexwar_env.mech.encoding import charges_and_crew
from hexwar_env.mech.features.fire import damage_of_charges
from hexwar_env.mech.state import NO_SHOT, SENSORS, SHIELD, THRUSTERS, TURN, WEAPON, Game, Opening, Unit


@kernel
def describe_openings(game: Game, move: int) -> None:
    """`move` is the longest that the unit can still get by its other drives."""
    work, rows, unit, slot = game.work, game.work.rows, game.units[game.state.actor], game.state.ability
    design, outlook = game.setup.designs[unit.design], game.state.outlook
    ability = design.abilities[slot]
    others = unit.ready[ability.kind] - unit.uses[slot].points
    if ability.energy:
        describe_spending(game, unit, unit.speed if ability.kind <= THRUSTERS else move)
    for option in range(1, work.option_count):
        charges, extra_crew = charges_and_crew(game, work.options[option])
        points, gain = points_given(ability, charges, extra_crew), 0.0
        if ability.kind == SHIELD:
            incoming = outlook.incoming_energy
            rows.shielded[option] = (min(others + points, incoming) - min(others, incoming)) * PER_POINT
        so_far = longest_move(unit)
        reach = max(others + points, so_far)
        if ability.kind <= THRUSTERS:
            rows.goal_progress[option] = (
                min(reach, outlook.goal_route) - min(so_far, outlook.goal_route)
            ) * PER_HEX
        for number in range(design.weapon_count):
            opening = outlook.openings[number]
            foe = game.units[opening.target]
            if ability.kind <= THRUSTERS:
                gain += likely_damage(game, unit, opening) * (so_far < opening.route <= reach)
            elif opening.route > move:
                continue
            elif ability.kind == WEAPON and opening.slot == slot:
                gain = damage_of_charges(game, unit, foe, slot, charges, extra_crew)
                rows.shot_route[option], rows.target_worth[option] = opening.route * PER_HEX, foe.worth
            elif ability.kind == TURN and others == 0:
                gain += likely_damage(game, unit, opening) * (opening.route_ahead > move)
            elif ability.kind == SENSORS:
                likely = likely_charges(game, unit, opening.slot)
                gain += damage_of_charges(game, unit, foe, opening.slot, likely, points)
                gain -= damage_of_charges(game, unit, foe, opening.slot, likely, 0)
        rows.shot_damage[option] = gain * PER_POINT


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
    work, design, outlook = game.work, game.setup.designs[unit.design], game.state.outlook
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


@kernel
def has_shot(game: Game, unit: Unit) -> bool:
    found = False
    for number in range(game.setup.designs[unit.design].weapon_count):
        found |= game.state.outlook.openings[number].route < NO_SHOT
    return found
