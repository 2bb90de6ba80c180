"""An attack, from its roll to what the hit does (M16, M17, M24)."""

from hexwar_env.board.weapons import list_blast, roll_damage
from hexwar_env.compiler.kernels import kernel
from hexwar_env.compiler.lane_types import Flags, Ints
from hexwar_env.compiler.rules import rule
from hexwar_env.core.dice import purpose, roll
from hexwar_env.core.events import log_blast
from hexwar_env.mech.arcs import bearing_to, bears, side_struck
from hexwar_env.mech.damage import absorb, drain, strike
from hexwar_env.mech.events import log_attack, log_critical, log_energy_drained
from hexwar_env.mech.odds import note_attack_luck
from hexwar_env.mech.shot import (
    Shot,
    attack_damage,
    attack_modifier,
    blast_damage,
    critical_roll,
    shot_at,
    total_needed,
    use_of,
)
from hexwar_env.mech.state import Ability, Game, Unit, design_of

FOR_ATTACK = purpose("attack")


@kernel
def can_reach(weapon: Ability, hexes: Ints, off: Ints) -> Flags:
    """M16: the target is no closer than `min_range`, no further than `range`, and within the `arc`."""
    return (weapon.min_range <= hexes) & (hexes <= weapon.range) & bears(weapon.arc, off)


@kernel
def attack(game: Game, shooter: Unit, slot: int, target: Unit) -> None:
    """M17: roll the weapon's dice, and add the modifiers. A hit goes on to the shields and a location."""
    weapon = design_of(game, shooter).abilities[slot]
    shot = use_of(shooter, slot, shot_at(shooter, target), 0, 0)
    modifier = attack_modifier(game, shooter, weapon, target, shot)
    needed = total_needed(game, shooter, weapon, target, shot)
    dice = roll(game, FOR_ATTACK, shooter.number, weapon.dice, weapon.sides)
    hit = dice + modifier >= needed
    log_attack(game, shooter, slot, target, dice, modifier, needed, hit, shot.side)
    damage = settle_damage(game, shooter, weapon, target, shot, dice) if hit else 0
    note_attack_luck(game, shooter, weapon, target, shot, damage)
    if hit:
        land(game, shooter, weapon, target, shot.side, damage)
        if weapon.blast > 0:
            explode(game, shooter, weapon, target, blast_damage(damage))
        if not game.state.over:
            after_hit(game, shooter, weapon, target, shot, damage)


@kernel
def settle_damage(
    game: Game, shooter: Unit, weapon: Ability, target: Unit, shot: Shot[int], dice: int
) -> int:
    """M24: the damage of a hit may be rolled, and a critical hit then multiplies it."""
    critical = dice >= critical_roll(game, shooter, weapon, target)
    damage = attack_damage(game, shooter, weapon, target, shot, roll_damage(game, shooter, weapon), critical)
    if critical:
        log_critical(game, shooter, target, damage)
    return damage


@kernel
def land(game: Game, shooter: Unit, weapon: Ability, victim: Unit, side: int, damage: int) -> None:
    """M19, M20: an energy attack meets the shields first. What is left strikes a location."""
    left = absorb(game, victim, damage) if weapon.energy_attack else damage
    if left > 0:
        strike(game, victim, side, left, shooter.number)


@kernel
def explode(game: Game, shooter: Unit, weapon: Ability, target: Unit, damage: int) -> None:
    """M24: a blast strikes each unit on the side that it turns to the target's hex."""
    if damage > 0:
        for rank in range(list_blast(game, shooter, weapon, target)):
            victim = game.units[game.work.blasted[rank]]
            if not game.state.over:
                log_blast(game, shooter, victim, damage)
                land(
                    game,
                    shooter,
                    weapon,
                    victim,
                    side_struck(victim.facing, bearing_to(victim, target)),
                    damage,
                )


@rule
def after_hit(game: Game, shooter: Unit, weapon: Ability, target: Unit, shot: Shot[int], damage: int) -> None:
    """M24: a hit also drains its target, as terrain does, even if shields took all the damage.

    The damage has been dealt, so the target may be destroyed.
    """
    if weapon.drain > 0 and target.alive and drain(game, target, weapon.drain):
        log_energy_drained(game, target, weapon.drain, shooter)
