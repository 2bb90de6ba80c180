"""Checks and takes up one unit of a mech position: its armour, abilities and stores."""

from hexwar_env.board.victory import is_destroyed
from hexwar_env.compiler.kernels import kernel
from hexwar_env.core.limits import MAX_NUMBER
from hexwar_env.core.setups import NOBODY
from hexwar_env.engine.position import keys_of
from hexwar_env.engine.position_words import FACINGS, abilities_of, locations_of
from hexwar_env.mech.abilities import (
    ammo_cost,
    charge_limit,
    crew_cost,
    energy_cost,
    is_automatic,
    is_lost,
    points_given,
)
from hexwar_env.mech.position import MechAbility
from hexwar_env.mech.state import SHIELD, SHORTEST, UNCOUNTED, Game, Unit, design_of
from hexwar_env.text.document import ABSENT, STRING, member, text_of
from hexwar_env.text.glossary import word
from hexwar_env.text.parsing import LARGEST, LOWER_A, LOWER_CASE, skip_space
from hexwar_env.text.reading import (
    UNITS,
    Reading,
    count_of,
    flag,
    given,
    given_as,
    has,
    index_of,
    number,
    refuse,
    require,
    require_keys,
    require_names,
    within,
)
from hexwar_env.text.writer import SPACE

ABILITY_KEYS = keys_of(MechAbility)
AVERAGE_ROLL = 7  # for initiative


@kernel
def ap_given(reading: Reading, node: int, unit: Unit, location: int) -> int:
    name = word(reading.glossary, locations_of(unit.number), location)
    return member(reading.document, given(reading, node, "ap"), name)


@kernel
def ability_given(reading: Reading, node: int, unit: Unit, slot: int) -> int:
    name = word(reading.glossary, abilities_of(unit.number), slot)
    return member(reading.document, given(reading, node, "abilities"), name)


@kernel
def survives(game: Game, reading: Reading, node: int, unit: Unit) -> bool:
    """With the damage that is written."""
    design = design_of(game, unit)
    require_names(reading, given(reading, node, "ap"), locations_of(unit.number), "location")
    for location in range(design.location_count):
        ap = ap_given(reading, node, unit, location)
        if design.locations[location].vital and ap != ABSENT and within(reading, ap, -LARGEST, LARGEST) == 0:
            return False
    return True


@kernel
def read_ap(game: Game, reading: Reading, node: int, unit: Unit) -> None:
    design, unit.health, exists = design_of(game, unit), 0, not is_destroyed(unit)
    if exists and not has(reading, node, "ap"):
        at_start = game.setup.starts[unit.number].health
        whole = number(reading, node, "health", at_start, 0, LARGEST) == at_start
        require(reading, whole, node, "health", "is only for display; give `ap`, by location")
    for index in range(design.location_count):
        location, ap = design.locations[index], ap_given(reading, node, unit, index)
        least, usual = int(exists and location.vital), location.ap - game.setup.wear[unit.number].ap[index]
        unit.ap[index] = usual if ap == ABSENT else within(reading, ap, least, location.ap)
        unit.health += unit.ap[index] * exists


@kernel
def read_ability(game: Game, reading: Reading, node: int, unit: Unit, slot: int) -> None:
    require_keys(reading, node, ABILITY_KEYS)
    use, ability = unit.uses[slot], design_of(game, unit).abilities[slot]
    unit.lost |= int(flag(reading, node, "lost", unit.ap[ability.location] == 0)) << slot
    counted = ability.ammo != UNCOUNTED
    require(reading, counted or not has(reading, node, "ammo"), node, "ammo", "the ability counts none")
    use.ammo = number(
        reading, node, "ammo", ability.ammo - game.setup.wear[unit.number].ammo[slot], 0, ability.ammo
    )
    use.fired, use.declared = number(reading, node, "fired", 0, 0, ability.charges), 0
    if is_lost(unit, slot):
        fault = "must be 0, as the ability is lost; say `lost: false` if it still works"
        require(reading, number(reading, node, "charges", 0, -LARGEST, LARGEST) == 0, node, "charges", fault)
    full = is_automatic(ability) and not (is_lost(unit, slot) or unit.away or game.state.deploying)
    by_itself = min(charge_limit(ability, use.ammo), ability.charges - use.fired) if full else 0
    ammo_before = use.ammo + ammo_cost(ability, ability.charges)  # as `ammo` is what charging left
    use.charges = number(reading, node, "charges", by_itself, 0, charge_limit(ability, ammo_before))
    use.extra_crew = number(reading, node, "extra_crew", 0, 0, ability.extra_crew)
    is_shield, points = ability.kind == SHIELD, points_given(ability, use.charges, use.extra_crew)
    require(
        reading, is_shield or not has(reading, node, "shield"), node, "shield", "the ability is no shield"
    )
    use.points = number(reading, node, "shield", points, 0, points)


@kernel
def read_abilities(game: Game, reading: Reading, node: int, unit: Unit) -> None:
    design, abilities, unit.lost = design_of(game, unit), given(reading, node, "abilities"), 0
    require_names(reading, abilities, abilities_of(unit.number), "ability")
    if count_of(reading, abilities) == 0:
        fault = "is only for display; give the shield's `charges` under `abilities`"
        require(reading, number(reading, node, "shield", 0, -LARGEST, LARGEST) == 0, node, "shield", fault)
    for slot in range(design.ability_count):
        read_ability(game, reading, ability_given(reading, node, unit, slot), unit, slot)


@kernel
def is_allocated(game: Game, unit: Unit, slot: int) -> bool:
    """Whether its charges have cost anything."""
    ability, use = design_of(game, unit).abilities[slot], unit.uses[slot]
    return energy_cost(ability, use.charges) + crew_cost(ability, use.charges, use.extra_crew) > 0


@kernel
def read_stores(game: Game, reading: Reading, node: int, unit: Unit) -> None:
    design, spent, busy = design_of(game, unit), 0, 0
    for slot in range(design.ability_count):
        use = unit.uses[slot]
        spent += energy_cost(design.abilities[slot], use.charges)
        busy += crew_cost(design.abilities[slot], use.charges, use.extra_crew)
    if spent > design.battery:
        fault = "their charges cost {number} E, but the battery holds {number}"
        refuse(reading, node, "abilities", fault, spent, design.battery)
    if busy > design.crew:
        refuse(
            reading, node, "abilities", "they need {number} crew, but there are {number}", busy, design.crew
        )
    left = design.battery - spent
    usual = max(left - game.setup.wear[unit.number].energy, 0)
    unit.energy = number(reading, node, "energy", usual, 0, design.battery)
    # From the Shortest Phase on, terrain may have charged it, and a wreck stays as it fell.
    if unit.energy > left and game.state.phase < SHORTEST and unit.alive:
        fault = "is what is left after the {number} E allocated, so {number} at most"
        refuse(reading, node, "energy", fault, spent, left)
    unit.energy_owed = number(reading, node, "energy_owed", 0, 0, MAX_NUMBER)
    unit.crew = number(reading, node, "crew", design.crew - busy, 0, design.crew - busy)


@kernel
def read_facing(game: Game, reading: Reading, node: int, unit: Unit) -> None:
    """In either case, and with any spaces round it."""
    facing, unit.facing = given_as(reading, node, "facing", STRING), game.setup.starts[unit.number].facing
    if facing == ABSENT:
        return
    text = text_of(reading.document, facing)
    first = past = skip_space(text, 0)
    for at in range(first, len(text)):
        past = at + 1 if text[at] > SPACE else past
        if LOWER_A <= text[at] < LOWER_A + 26:
            text[at] -= LOWER_CASE
    unit.facing = index_of(reading, text[first:past], FACINGS, facing, "face")


@kernel
def enemy_named(game: Game, reading: Reading, name: int, side: int, node: int) -> int:
    """If the name is wrong, the fault is the node's."""
    index = index_of(reading, text_of(reading.document, name), UNITS, node, "unit")
    if not game.units[index].alive or game.units[index].side == side:
        refuse(reading, node, "", "{unit} is no enemy in play", index, 0)
    return index


@kernel
def read_flight(game: Game, reading: Reading, node: int, unit: Unit) -> None:
    """A missile's keys."""
    now, target = game.state.round_number, given_as(reading, node, "target", STRING)
    unit.launched, unit.target = (
        number(reading, node, "launched", now - 1 if unit.reserve else 0, 0, now),
        NOBODY,
    )
    if target != ABSENT:
        require(reading, unit.reserve, target, "", "only a missile has one")
        unit.target = enemy_named(game, reading, target, unit.side, target)


@kernel
def read_unit(game: Game, reading: Reading, node: int, unit: Unit) -> None:
    design = design_of(game, unit)
    read_ap(game, reading, node, unit)
    read_abilities(game, reading, node, unit)
    read_stores(game, reading, node, unit)
    read_facing(game, reading, node, unit)
    unit.moved = flag(reading, node, "moved", False)
    usual = design.initiative + (0 if design.fixed_initiative else AVERAGE_ROLL)
    unit.initiative = number(reading, node, "initiative", usual, -2 * MAX_NUMBER, 2 * MAX_NUMBER)
    read_flight(game, reading, node, unit)
