"""Hitting, saving, penetrating and wounding (G6-G9). The odds that observations show come from here too."""

from hexwar_env.board.units import change_health, destroy, distance
from hexwar_env.compiler.kernels import kernel
from hexwar_env.compiler.lane_types import Floats, Ints
from hexwar_env.core.dice import chance_in, note_luck, purpose, roll
from hexwar_env.core.log import log, log_more
from hexwar_env.galactic.engagement import count_opponents, is_engaged
from hexwar_env.galactic.events import ATTACK, DAMAGE, PENETRATION, SAVE
from hexwar_env.galactic.state import MELEE_WEAPON, Design, Game, Unit, Weapon

D100 = 100
FOR_SHOT, FOR_BLOW = purpose("attack"), purpose("blow")
FOR_SAVE, FOR_PENETRATION = purpose("save", follows=True), purpose("penetration", follows=True)


@kernel
def pass_chance(modifier: Ints, needed: int) -> Floats:
    """That 1d100 + modifier is equal to what is needed, or higher."""
    return chance_in(D100 + 1 + modifier - needed, D100)


@kernel
def piercing(weapon: Weapon) -> int:
    """What the weapon takes off a save (G7)."""
    return D100 - weapon.penetration if weapon.penetration > 0 else 0


@kernel
def can_target(weapon: Weapon, target: Design) -> bool:
    """A vehicle is no target for a weapon that no roll would take through its armour (G8)."""
    return not target.vehicle or 0 < weapon.penetration <= D100 - target.armour


@kernel
def wound_chance(weapon: Weapon, target: Design) -> float:
    """That a hit is not saved, or goes through."""
    if target.vehicle:
        return pass_chance(-target.armour, weapon.penetration) * can_target(weapon, target)
    return 1 - pass_chance(-piercing(weapon), target.armour)


@kernel
def attack(game: Game, attacker: int, number: int, victim: int, modifier: int) -> None:
    """A shot with the weapon of that number (G6), or a blow with the MELEE_WEAPON (G11)."""
    design, blow = game.setup.designs[game.units[attacker].design], number == MELEE_WEAPON
    weapon = design.melee_weapon if blow else design.weapons[number]
    needed = design.melee_skill if blow else design.skill
    dice = roll(game, FOR_BLOW if blow else FOR_SHOT, attacker, 1, D100)
    hit = dice + modifier >= needed
    log(game, ATTACK, attacker, number, victim, dice)
    log_more(game, modifier, needed, 1 * hit, distance(game.units[attacker], game.units[victim]), 1 * blow)
    target = game.setup.designs[game.units[victim].design]
    wounded = hit and (
        penetrates(game, attacker, weapon, victim) if target.vehicle else not saves(game, victim, weapon)
    )
    chance = pass_chance(modifier, needed) * wound_chance(weapon, target)
    game.state.luck.attacks += 1
    note_luck(game.state, game.units[victim], weapon.damage, chance, wounded)
    if wounded:
        wound(game, victim, weapon.damage, attacker)


@kernel
def saves(game: Game, victim: int, weapon: Weapon) -> bool:
    """G7."""
    armour = game.setup.designs[game.units[victim].design].armour
    dice = roll(game, FOR_SAVE, victim, 1, D100)
    saved = dice - piercing(weapon) >= armour
    log(game, SAVE, victim, dice, -piercing(weapon), armour)
    log_more(game, 1 * saved, 0, 0, 0, 0)
    return saved


@kernel
def penetrates(game: Game, attacker: int, weapon: Weapon, victim: int) -> bool:
    """G8."""
    armour = game.setup.designs[game.units[victim].design].armour
    dice = roll(game, FOR_PENETRATION, attacker, 1, D100)
    through = dice - armour >= weapon.penetration
    log(game, PENETRATION, attacker, victim, dice, -armour)
    log_more(game, weapon.penetration, 1 * through, 0, 0, 0)
    return through


@kernel
def wound(game: Game, victim: int, damage: int, by: int) -> None:
    """G9."""
    unit = game.units[victim]
    lost = min(damage, unit.health)
    change_health(game, unit, -lost)
    log(game, DAMAGE, victim, lost, by, 0)
    outdate_prospects(game, unit)
    if unit.health == 0:
        if is_engaged(unit):
            count_opponents(game, unit, -1)
        destroy(game, victim, by)


@kernel
def outdate_prospects(game: Game, foe: Unit) -> None:
    """Of the models that count this foe among their nearest."""
    first = game.setup.first_unit
    for index in range(first[1 - foe.side], first[2 - foe.side]):
        unit = game.units[index]
        unit.prospect.stale |= distance(unit, foe) <= unit.prospect.farthest
