"""Which charges and facings go against a unit's orders. The engine marks its moves and shots."""

from hexwar_env.board.routes import pace
from hexwar_env.compiler.kernels import kernel
from hexwar_env.compiler.lanes import highest, numbers, span
from hexwar_env.core.setups import HOLD_STILL, NO_ORDER, NOBODY
from hexwar_env.engine.orders import order_of, quarry_of, way_to_go
from hexwar_env.mech.abilities import crew_cost, energy_cost, is_automatic, most_charges, points_given
from hexwar_env.mech.arcs import ASTERN, bearing_to, bears, off_angle, turned
from hexwar_env.mech.encoding import charges_and_crew
from hexwar_env.mech.features.facing import progress_ahead
from hexwar_env.mech.state import ALLOCATE, FACE, JETS, THRUSTERS, TURN, Ability, Game, Unit, design_of

AS_GOOD = 0.05  # of `goal_progress`: half a step


@kernel
def mark_disobedience(game: Game) -> None:
    unit = game.units[game.state.actor]
    if order_of(game, unit) == NO_ORDER:
        return
    if game.state.head == ALLOCATE:
        mark_allocations(game, unit)
    elif game.state.head == FACE and steers(game, unit):
        mark_courses(game, unit)
    elif game.state.head == FACE and is_closing_in(game, unit):
        mark_facings(game, unit)


@kernel
def steers(game: Game, unit: Unit) -> bool:
    """With thrusters it must face where it is to go (M11)."""
    return unit.drive == THRUSTERS and way_to_go(game, unit) > 0


@kernel
def is_closing_in(game: Game, unit: Unit) -> bool:
    """Turning takes rounds, so it begins a move before the shot."""
    return quarry_of(game, unit) != NOBODY and way_to_go(game, unit) <= pace(unit)


@kernel
def charges_needed(game: Game, unit: Unit, ability: Ability, slot: int) -> int:
    """The fewest with which the unit can follow its order in this round."""
    most = 0 if is_automatic(ability) else most_charges(unit, ability, slot)
    if ability.kind == TURN:
        must_turn = is_closing_in(game, unit) and off_target(game, unit, unit.facing) > 0
        return most * (must_turn or steers(game, unit))
    if ability.kind > THRUSTERS or (ability.kind != JETS and unit.jump >= unit.walk):
        return 0  # the routes of a unit that jumps as far as it walks are for jets alone
    charges = 0
    while charges < most and unit.ready[ability.kind] + points_given(ability, charges, 0) < way_to_go(
        game, unit
    ):
        charges += 1
    return charges


@kernel
def mark_allocations(game: Game, unit: Unit) -> None:
    """An ability gets what the order needs of it, and leaves enough for the later ones that it needs."""
    work, design, asked = game.work, design_of(game, unit), int(game.state.ability)
    ability, energy, crew = design.abilities[asked], int(unit.energy), int(unit.crew)
    for slot in range(asked + 1, design.ability_count):
        later = charges_needed(game, unit, design.abilities[slot], slot)
        energy -= energy_cost(design.abilities[slot], later)
        crew -= crew_cost(design.abilities[slot], later, 0)
    most = charges_and_crew(game, work.options[work.option_count - 1])[0]
    needed = min(charges_needed(game, unit, ability, asked), most)
    energy, crew = max(energy, energy_cost(ability, needed)), max(crew, crew_cost(ability, needed, 0))
    is_useless = ability.kind <= THRUSTERS and order_of(game, unit) == HOLD_STILL
    for place in range(work.option_count):
        charges, extra_crew = charges_and_crew(game, work.options[place])
        too_dear = energy_cost(ability, charges) > energy or crew_cost(ability, charges, extra_crew) > crew
        work.rows.disobeys[place] = charges < needed or too_dear or (is_useless and place > 0)


@kernel
def mark_courses(game: Game, unit: Unit) -> None:
    """All the options fit in one span, and those past the last repeat option 0."""
    work, these = game.work, span(0)
    gains = progress_ahead(game, unit, turned(unit.facing, work.options[these]), work.goal.page)
    work.rows.disobeys[these] = (gains < highest(gains) - AS_GOOD) & (numbers(these) < work.option_count)


@kernel
def mark_facings(game: Game, unit: Unit) -> None:
    work, least = game.work, ASTERN
    for place in range(work.option_count):
        least = min(least, off_target(game, unit, turned(unit.facing, work.options[place])))
    for place in range(work.option_count):
        work.rows.disobeys[place] = off_target(game, unit, turned(unit.facing, work.options[place])) > least


@kernel
def off_target(game: Game, unit: Unit, facing: int) -> int:
    """The angle to the quarry; 0 if a weapon with the unit's longest range bears on it."""
    design, off = (
        design_of(game, unit),
        off_angle(facing, bearing_to(unit, game.units[quarry_of(game, unit)])),
    )
    for number in range(design.weapon_count):
        weapon = design.abilities[design.weapons[number]]
        if weapon.range == unit.reach and bears(weapon.arc, off):
            return 0
    return max(off, 1)
