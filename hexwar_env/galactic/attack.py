"""A shot or a blow: the roll to hit (G6, G11), and the wounds that it deals (G9)."""

from hexwar_env.board.units import change_health, destroy
from hexwar_env.compiler.kernels import kernel
from hexwar_env.core.dice import purpose, roll
from hexwar_env.galactic.armour import D100, gets_through
from hexwar_env.galactic.engagement import disengage, is_engaged
from hexwar_env.galactic.events import log_attack, log_damage
from hexwar_env.galactic.odds import note_attack_luck
from hexwar_env.galactic.prospects import outdate_prospects_near
from hexwar_env.galactic.state import MELEE_WEAPON, Game, Unit, design_of

FOR_SHOT, FOR_BLOW = purpose("attack"), purpose("blow")


@kernel
def attack(game: Game, attacker: Unit, number: int, target: Unit, modifier: int, needed: int) -> None:
    """G6, G11: the weapon of that number, or the MELEE_WEAPON, hits on a roll of at least what is needed."""
    design, blow = design_of(game, attacker), number == MELEE_WEAPON
    weapon = design.melee_weapon if blow else design.weapons[number]
    dice = roll(game, FOR_BLOW if blow else FOR_SHOT, attacker.number, 1, D100)
    hit = dice + modifier >= needed
    log_attack(game, attacker, number, target, dice, modifier, needed, hit)
    wounded = hit and gets_through(game, attacker, weapon, target)
    note_attack_luck(game, weapon, target, modifier, needed, wounded)
    if wounded:
        wound(game, target, weapon.damage, attacker)


@kernel
def wound(game: Game, unit: Unit, damage: int, by: Unit) -> None:
    """G9: the model loses `wounds` equal to the weapon's `damage`. Without wounds, it leaves the table."""
    lost = min(damage, unit.health)
    change_health(game, unit, -lost)
    log_damage(game, unit, lost, by)
    outdate_prospects_near(game, unit)
    if unit.health == 0:
        if is_engaged(unit):
            disengage(game, unit)
        destroy(game, unit, by.number)
