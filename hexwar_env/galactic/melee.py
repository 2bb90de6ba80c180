"""Hand to hand: every fight is declared, and then each is resolved (G11, G12)."""

from hexwar_env.board.foes import list_foes_within
from hexwar_env.board.paths import flood
from hexwar_env.board.units import distance
from hexwar_env.compiler.kernels import kernel
from hexwar_env.core.log import log
from hexwar_env.core.setups import NOBODY
from hexwar_env.engine.asking import offer, target_option, weapon_and_target
from hexwar_env.galactic.attack import attack, can_target
from hexwar_env.galactic.charge import CHARGE_BONUS, charge, contact_cost, list_contacts, longest_charge
from hexwar_env.galactic.events import FIGHT_LAPSED
from hexwar_env.galactic.state import MELEE_WEAPON, Game, Setup, Unit


@kernel
def may_fight(setup: Setup, unit: Unit) -> bool:
    """A model that withdrew has no enemy next to it, and may not charge (G13)."""
    return unit.alive and setup.designs[unit.design].fights and not unit.withdrew


@kernel
def list_fights(game: Game) -> None:
    """Blows at the enemies next to the model or, if there are none, charges that a 4 would complete."""
    setup, work, actor = game.setup, game.work, game.state.actor
    unit = game.units[actor]
    design = setup.designs[unit.design]
    points, count, in_contact = longest_charge(design), 0, False
    for rank in range(list_foes_within(game, unit, points + 1)):
        work.foes[count] = index = work.foes[rank]
        in_contact |= distance(unit, game.units[index]) == 1
        count += can_target(design.melee_weapon, setup.designs[game.units[index].design])
    if count > 0 and not in_contact:
        flood(game, actor, points)
    for rank in range(count):
        foe = game.units[work.foes[rank]]
        if in_contact:
            if distance(unit, foe) == 1:
                offer_fight(game, work.foes[rank], 0, unit.hex)
        elif contact_cost(game, foe) <= points:
            offer_charge(game, work.foes[rank])


@kernel
def offer_charge(game: Game, victim: int) -> None:
    cost = contact_cost(game, game.units[victim])
    list_contacts(game, game.units[victim], cost)
    offer_fight(game, victim, cost, game.work.contacts[0])


@kernel
def offer_fight(game: Game, victim: int, cost: int, end: int) -> None:
    work = game.work
    work.charge_costs[work.option_count], work.charge_ends[work.option_count] = cost, end
    offer(game, target_option(game, 0, victim))


@kernel
def declare_fight(game: Game, option: int) -> None:
    if option > 0:
        game.units[game.state.actor].fight = weapon_and_target(game, option)[1]


@kernel
def resolve_fight(game: Game, attacker: int) -> None:
    unit = game.units[attacker]
    victim, unit.fight = unit.fight, NOBODY
    if not game.units[victim].alive:
        log(game, FIGHT_LAPSED, attacker, victim, 0, 0)
    elif distance(unit, game.units[victim]) == 1:
        attack(game, attacker, MELEE_WEAPON, victim, 0)
    elif charge(game, attacker, victim):
        attack(game, attacker, MELEE_WEAPON, victim, CHARGE_BONUS)
