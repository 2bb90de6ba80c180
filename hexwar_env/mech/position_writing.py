"""Writes a position of the mech game."""

from typing import Any

from hexwar_env.board.house import has_house_rules
from hexwar_env.compiler.kernels import kernel
from hexwar_env.engine.position_words import FACINGS, abilities_of, locations_of
from hexwar_env.engine.position_writing import begin_position, begin_unit, begin_units, count_lists
from hexwar_env.mech.abilities import is_lost
from hexwar_env.mech.state import ALLOCATE, SHIELD, TARGET, UNCOUNTED, Game, Unit, design_of
from hexwar_env.text.glossary import word, word_field
from hexwar_env.text.reading import UNITS
from hexwar_env.text.writer import (
    BEGIN_OBJECT,
    END_LIST,
    END_OBJECT,
    Writer,
    begin,
    begin_list,
    begin_object,
    end,
    flag_field,
    number_field,
    optional_field,
    write_key,
    write_number,
)


@kernel
def write_abilities(game: Game, glossary: Any, out: Writer, unit: Unit) -> None:
    design = design_of(game, unit)
    begin_object(out, "abilities")
    for slot in range(design.ability_count):
        use = unit.uses[slot]
        write_key(out, word(glossary, abilities_of(unit.number), slot))
        begin(out, BEGIN_OBJECT)
        number_field(out, "charges", use.charges)
        number_field(out, "extra_crew", use.extra_crew)
        number_field(out, "fired", use.fired)
        flag_field(out, "lost", is_lost(unit, slot))
        if use.ammo != UNCOUNTED:
            number_field(out, "ammo", use.ammo)
        if design.abilities[slot].kind == SHIELD:
            number_field(out, "shield", use.points)
        end(out, END_OBJECT)
    end(out, END_OBJECT)


@kernel
def write_unit(game: Game, glossary: Any, out: Writer, unit: Unit) -> None:
    design = design_of(game, unit)
    word_field(out, "facing", glossary, FACINGS, unit.facing)
    number_field(out, "energy", unit.energy)
    number_field(out, "energy_owed", unit.energy_owed)
    if has_house_rules(game):
        flag_field(out, "moved", unit.moved)
    number_field(out, "crew", unit.crew)
    number_field(out, "initiative", unit.initiative)
    optional_field(out, "order", unit.order)
    number_field(out, "battery", design.battery)
    number_field(out, "shield", unit.ready[SHIELD])
    begin_object(out, "ap")
    for location in range(design.location_count):
        write_key(out, word(glossary, locations_of(unit.number), location))
        write_number(out, unit.ap[location])
    end(out, END_OBJECT)
    write_abilities(game, glossary, out, unit)
    if unit.reserve:
        word_field(out, "target", glossary, UNITS, unit.target)
        number_field(out, "launched", unit.launched)


@kernel
def write_decision(game: Game, glossary: Any, out: Writer) -> None:
    state, abilities = game.state, abilities_of(game.state.actor)
    if state.head == ALLOCATE:
        word_field(out, "ability", glossary, abilities, state.ability)
    elif state.head == TARGET:
        begin_list(out, "volley")
        for shot in range(state.shot_count):
            begin(out, BEGIN_OBJECT)
            word_field(out, "weapon", glossary, abilities, state.volley[shot].weapon)
            word_field(out, "target", glossary, UNITS, state.volley[shot].target)
            end(out, END_OBJECT)
        end(out, END_LIST)


@kernel
def write_position(game: Game, glossary: Any, out: Writer) -> None:
    if begin_position(game, glossary, out):
        write_decision(game, glossary, out)
        end(out, END_OBJECT)
    for which in range(count_lists(game)):
        begin_units(out, which)
        for index in range(which * game.setup.unit_count, (which + 1) * game.setup.unit_count):
            if begin_unit(game, glossary, out, game.units[index]):
                write_unit(game, glossary, out, game.units[index])
                end(out, END_OBJECT)
        end(out, END_LIST)
    number_field(out, "last_place", game.state.last_place)
    end(out, END_OBJECT)
