"""The odds of an attack, summed over its dice from the rules in `shot.py`. No rule depends on these."""

from hexwar_env.board.weapons import chance_of_total, damage_totals
from hexwar_env.compiler.kernels import hot_kernel, kernel
from hexwar_env.compiler.lane_types import Floats, Ints
from hexwar_env.compiler.lanes import lesser
from hexwar_env.core.dice import chance_in, note_misfortune
from hexwar_env.galactic.armour import D100, can_harm
from hexwar_env.galactic.shot import (
    Shot,
    armour_modifier,
    attack_damage,
    attack_modifier,
    blast_damage,
    shot_at,
    total_needed,
)
from hexwar_env.galactic.state import Design, Game, Unit, Weapon, design_of


@kernel
def pass_chance(modifier: Ints, needed: Ints) -> Floats:
    """That 1d100 + modifier is equal to what is needed, or higher."""
    return chance_in(D100 + 1 + modifier - needed, D100)


@kernel
def hit_chance(game: Game, shooter: Unit, weapon: Weapon, target: Unit, shot: Shot[Ints]) -> Floats:
    modifier = attack_modifier(game, shooter, weapon, target, shot)
    return pass_chance(modifier, total_needed(game, shooter, weapon, target, shot))


@kernel
def through_chance(weapon: Weapon, target: Design, modifier: Ints) -> Floats:
    """That a hit is not saved, or penetrates, with this added to the roll."""
    if target.vehicle:
        return pass_chance(modifier, weapon.penetration) * can_harm(weapon, target)
    return 1 - pass_chance(modifier, target.armour)


@kernel
def wound_chance(game: Game, shooter: Unit, weapon: Weapon, target: Unit, shot: Shot[Ints]) -> Floats:
    """That a hit gets through."""
    return through_chance(
        weapon, design_of(game, target), armour_modifier(game, shooter, weapon, target, shot)
    )


@hot_kernel
def mean_wounds(game: Game, shooter: Unit, weapon: Weapon, target: Unit, shot: Shot[Ints]) -> Floats:
    """That the target loses to a hit which gets through."""
    if weapon.damage_dice == 0:
        return lesser(attack_damage(game, shooter, weapon, target, shot, weapon.damage), target.health)
    return mean_rolled_wounds(game, shooter, weapon, target, shot)


@kernel
def mean_rolled_wounds(game: Game, shooter: Unit, weapon: Weapon, target: Unit, shot: Shot[Ints]) -> Floats:
    mean: Floats = 0.0
    least, past = damage_totals(weapon)
    for total in range(least, past):
        lost = lesser(attack_damage(game, shooter, weapon, target, shot, total), target.health)
        mean += chance_of_total(game.setup.odds, weapon, total) * lost
    return mean


@kernel
def fatal_chance(game: Game, shooter: Unit, weapon: Weapon, target: Unit, shot: Shot[int]) -> float:
    """That a hit removes the target."""
    enough, (least, past) = 0.0, damage_totals(weapon)
    for total in range(least, past):
        fatal = attack_damage(game, shooter, weapon, target, shot, total) >= target.health
        enough += chance_of_total(game.setup.odds, weapon, total) * fatal
    return wound_chance(game, shooter, weapon, target, shot) * enough


@kernel
def blast_wounds(
    game: Game, shooter: Unit, weapon: Weapon, target: Unit, shot: Shot[int], victim: Unit
) -> float:
    """That a model in the blast expects to lose to a hit on the target."""
    mean, (least, past) = 0.0, damage_totals(weapon)
    for total in range(least, past):
        damage = blast_damage(attack_damage(game, shooter, weapon, target, shot, total))
        mean += chance_of_total(game.setup.odds, weapon, total) * min(damage, victim.health)
    return wound_chance(game, shooter, weapon, victim, shot_at(shooter, victim, bool(shot.moved))) * mean


@kernel
def note_attack_luck(
    game: Game, shooter: Unit, weapon: Weapon, target: Unit, shot: Shot[int], damage: int
) -> None:
    """Call it before the wounds are lost. An attack that misses, or does not get through, has no damage."""
    game.state.luck.attacks += 1
    chance = hit_chance(game, shooter, weapon, target, shot) * wound_chance(
        game, shooter, weapon, target, shot
    )
    expected = chance * mean_wounds(game, shooter, weapon, target, shot)
    note_misfortune(game.state, target, min(damage, target.health) - expected)
