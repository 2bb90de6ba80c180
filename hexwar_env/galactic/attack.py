"""A shot or a blow: the roll to hit (G6, G11), and the wounds that it deals (G9, G14)."""

from hexwar_env.board.memories import give_away
from hexwar_env.board.units import change_health, destroy
from hexwar_env.board.weapons import list_blast, roll_damage
from hexwar_env.compiler.kernels import kernel
from hexwar_env.compiler.rules import rule
from hexwar_env.core.dice import purpose, roll
from hexwar_env.core.events import log_blast
from hexwar_env.core.log import keep_from
from hexwar_env.core.setups import NOBODY
from hexwar_env.galactic.armour import D100, can_harm, gets_through
from hexwar_env.galactic.engagement import disengage, is_engaged
from hexwar_env.galactic.events import log_attack, log_damage
from hexwar_env.galactic.odds import note_attack_luck
from hexwar_env.galactic.prospects import outdate_prospects_near
from hexwar_env.galactic.shot import (
    Shot,
    armour_modifier,
    attack_damage,
    attack_modifier,
    blast_damage,
    shot_at,
    total_needed,
)
from hexwar_env.galactic.state import Game, Unit, Weapon, design_of

FOR_SHOT, FOR_BLOW = purpose("attack"), purpose("blow")


@kernel
def attack(game: Game, attacker: Unit, number: int, target: Unit, shot: Shot[int]) -> None:
    """G6, G11: the weapon of that number, or the MELEE_WEAPON, hits on a roll of at least what is needed."""
    give_away(game, attacker)
    design = design_of(game, attacker)
    weapon = design.melee_weapon if shot.blow else design.weapons[number]
    modifier = attack_modifier(game, attacker, weapon, target, shot)
    needed = total_needed(game, attacker, weapon, target, shot)
    dice = roll(game, FOR_BLOW if shot.blow else FOR_SHOT, attacker.number, 1, D100)
    hit = dice + modifier >= needed
    log_attack(game, attacker, number, target, dice, modifier, needed, hit)
    through, damage = hit and tests_armour(game, attacker, weapon, target, shot), 0
    caught = list_blast(game, attacker, weapon, target) if hit and weapon.blast > 0 else 0
    if through or caught > 0:
        damage = attack_damage(game, attacker, weapon, target, shot, roll_damage(game, attacker, weapon))
        if game.setup.fog and not through and weapon.damage_dice and are_unseen(game, attacker, caught):
            keep_from(game, attacker.side)  # the roll would tell that someone is there
    note_attack_luck(game, attacker, weapon, target, shot, damage * through)
    if through and damage > 0:
        wound(game, target, damage, attacker)
    for rank in range(caught):
        catch(game, attacker, weapon, game.units[game.work.blasted[rank]], shot, blast_damage(damage))
    if hit and not game.state.over:
        after_hit(game, attacker, weapon, target, shot, damage * through)


@kernel
def are_unseen(game: Game, attacker: Unit, caught: int) -> bool:
    """Whether all those in a blast are enemies that the attacker's side does not see."""
    for rank in range(caught):
        victim = game.units[game.work.blasted[rank]]
        if victim.side == attacker.side or not victim.unseen:
            return False
    return True


@kernel
def tests_armour(game: Game, attacker: Unit, weapon: Weapon, target: Unit, shot: Shot[int]) -> bool:
    """Whether the hit gets through."""
    return gets_through(game, attacker, weapon, target, armour_modifier(game, attacker, weapon, target, shot))


@kernel
def catch(game: Game, attacker: Unit, weapon: Weapon, victim: Unit, shot: Shot[int], damage: int) -> None:
    """G14: each model in a blast takes its own save or penetration test, if the weapon can harm it."""
    if damage > 0 and not game.state.over and can_harm(weapon, design_of(game, victim)):
        log_blast(game, attacker, victim, damage)
        if tests_armour(game, attacker, weapon, victim, shot_at(attacker, victim, bool(shot.moved))):
            wound(game, victim, damage, attacker)


@rule
def after_hit(game: Game, shooter: Unit, weapon: Weapon, target: Unit, shot: Shot[int], damage: int) -> None:
    """By the book, nothing more follows a hit. The `damage` has been dealt; it is 0 if none got through."""


@kernel
def wound(game: Game, unit: Unit, damage: int, by: Unit) -> None:
    """G9: the model loses so many `wounds`. Without wounds, it leaves the table."""
    lost = min(damage, unit.health)
    change_health(game, unit, -lost)
    log_damage(game, unit, lost, by)
    outdate_prospects_near(game, unit)
    if unit.health == 0:
        if is_engaged(unit):
            disengage(game, unit)
        unit.waiting, unit.withdrew, unit.fight = False, False, NOBODY  # a blast can strike in its own turn
        destroy(game, unit, by.number)
