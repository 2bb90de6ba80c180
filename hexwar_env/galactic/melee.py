"""Hand to hand: every fight is declared, and then each is resolved (G11, G12)."""

from hexwar_env.board.foes import list_foes_within
from hexwar_env.board.paths import flood
from hexwar_env.board.units import distance
from hexwar_env.compiler.kernels import kernel
from hexwar_env.core.setups import NOBODY
from hexwar_env.engine.asking import ask
from hexwar_env.galactic.armour import can_target
from hexwar_env.galactic.attack import attack
from hexwar_env.galactic.charge import (
    charge,
    charge_reach,
    contact_cost,
    list_contacts,
    longest_charge,
)
from hexwar_env.galactic.encoding import offer_fight
from hexwar_env.galactic.engagement import is_beside
from hexwar_env.galactic.events import log_fight_lapsed
from hexwar_env.galactic.shot import blow_at
from hexwar_env.galactic.state import FIGHT, MELEE_WEAPON, Game, Unit, design_of


@kernel
def may_fight(game: Game, unit: Unit) -> bool:
    """G11, G13: only a model with a `melee_skill` can strike or charge, and not after walking away."""
    return unit.alive and design_of(game, unit).fights and not unit.withdrew


@kernel
def may_declare(game: Game, unit: Unit, foe: Unit, in_contact: bool) -> bool:
    """G12: if there is an enemy beside the model, its fight can be a blow; if there is none, a charge.

    Whether terrain leaves a way for the charge is for `contact_cost` to say.
    """
    design = design_of(game, unit)
    in_reach = is_beside(unit, foe) if in_contact else distance(unit, foe) <= charge_reach(design)
    return in_reach and can_target(design.melee_weapon, design_of(game, foe))


@kernel
def ask_next_declaration(game: Game) -> None:
    """G12: the side's models declare in the order of its list, and nothing is rolled until all have."""
    state, first = game.state, game.setup.first_unit
    for index in range(state.next_model, first[state.turn + 1]):
        if may_fight(game, game.units[index]):
            state.next_model = index + 1
            ask(game, FIGHT, state.turn, index)
            return
    state.declaring, state.next_model = False, first[state.turn]


@kernel
def list_fights(game: Game, unit: Unit) -> None:
    foe_count, in_contact = list_foes_within(game, unit, charge_reach(design_of(game, unit))), False
    for rank in range(foe_count):
        in_contact |= is_beside(unit, game.units[game.work.foes[rank]])
    if in_contact:
        list_blows(game, unit, foe_count)
    else:
        list_charges(game, unit, foe_count)


@kernel
def list_blows(game: Game, unit: Unit, foe_count: int) -> None:
    """At the first so many of `work.foes`."""
    for rank in range(foe_count):
        foe = game.units[game.work.foes[rank]]
        if may_declare(game, unit, foe, True):
            offer_fight(game, foe, 0, unit.hex)


@kernel
def list_charges(game: Game, unit: Unit, foe_count: int) -> None:
    """G10: a player cannot declare a charge that even a 4 would not complete."""
    longest, has_paths = longest_charge(design_of(game, unit)), False
    for rank in range(foe_count):
        foe = game.units[game.work.foes[rank]]
        if may_declare(game, unit, foe, False):
            if not has_paths:  # the search is slow, and many models have nobody to charge
                flood(game, unit.number, longest)
                has_paths = True
            cost = contact_cost(game, foe)
            if cost <= longest:
                list_contacts(game, foe, cost)
                offer_fight(game, foe, cost, game.work.contacts[0])


@kernel
def resolve_next_fight(game: Game) -> bool:
    """In the order declared. False if none is left."""
    state = game.state
    for index in range(state.next_model, game.setup.first_unit[state.turn + 1]):
        if game.units[index].fight != NOBODY:
            state.next_model = index + 1
            resolve_fight(game, game.units[index])
            return True
    return False


@kernel
def resolve_fight(game: Game, unit: Unit) -> None:
    """G11, G12: a model strikes an enemy beside it, or else charges. The fight lapses if that is gone."""
    target = game.units[unit.fight]
    unit.fight = NOBODY
    if not target.alive:
        log_fight_lapsed(game, unit, target)
    elif is_beside(unit, target):
        attack(game, unit, MELEE_WEAPON, target, blow_at(target.cover, False))
    elif charge(game, unit, target):
        attack(game, unit, MELEE_WEAPON, target, blow_at(target.cover, True))
