"""The odds of a shot, summed over its dice from the rules in `shot.py`. No rule depends on these."""

from typing import NamedTuple

from hexwar_env.board.weapons import chance_of_total, damage_totals
from hexwar_env.compiler.kernels import hot_kernel, kernel
from hexwar_env.compiler.lane_types import Floats, Ints
from hexwar_env.compiler.lanes import greater, lesser
from hexwar_env.core.dice import note_misfortune
from hexwar_env.mech.locations import fatal_chance
from hexwar_env.mech.shot import (
    Shot,
    attack_damage,
    attack_modifier,
    blast_damage,
    critical_roll,
    total_needed,
)
from hexwar_env.mech.state import SHIELD, Ability, Game, Unit


class Forecast(NamedTuple):
    """What to expect of one shot."""

    hit: float  # a chance
    kill: float  # likewise
    damage: float
    absorbed: float  # the part of that which shields take
    loss: float  # the rest, but never more than the target's AP
    blast: float  # damage to each other unit that is caught


@kernel
def chance_of(game: Game, weapon: Ability, least: Ints) -> Floats:
    """That the weapon's dice show so much or more."""
    return game.setup.odds[weapon.odds + lesser(greater(least, 0), weapon.dice * weapon.sides + 1)]


@hot_kernel
def hit_chances(
    game: Game, shooter: Unit, weapon: Ability, target: Unit, shot: Shot[Ints]
) -> tuple[Floats, Floats]:
    """Of any hit, and of a critical one."""
    needed = total_needed(game, shooter, weapon, target, shot)
    needed -= attack_modifier(game, shooter, weapon, target, shot)
    hit = chance_of(game, weapon, needed)
    return hit, lesser(hit, chance_of(game, weapon, critical_roll(game, shooter, weapon, target)))


@kernel
def may_vary(game: Game, shooter: Unit, weapon: Ability, target: Unit) -> bool:
    """Whether the dice decide how much damage a hit deals."""
    return (weapon.damage_dice > 0) | (
        critical_roll(game, shooter, weapon, target) <= weapon.dice * weapon.sides
    )


@hot_kernel
def expected_damage(game: Game, shooter: Unit, weapon: Ability, target: Unit, shot: Shot[Ints]) -> Floats:
    """A `Forecast`'s `damage`, for lanes of shots."""
    if may_vary(game, shooter, weapon, target):
        return expected_by_the_dice(game, shooter, weapon, target, shot)
    hit = hit_chances(game, shooter, weapon, target, shot)[0]
    return hit * attack_damage(game, shooter, weapon, target, shot, weapon.damage, False)


@kernel
def expected_by_the_dice(
    game: Game, shooter: Unit, weapon: Ability, target: Unit, shot: Shot[Ints]
) -> Floats:
    hit, critical = hit_chances(game, shooter, weapon, target, shot)
    usual = mean_damage(game, shooter, weapon, target, shot, False)
    return (hit - critical) * usual + critical * mean_damage(game, shooter, weapon, target, shot, True)


@kernel
def mean_damage(
    game: Game, shooter: Unit, weapon: Ability, target: Unit, shot: Shot[Ints], critical: bool
) -> Floats:
    mean: Floats = 0.0
    least, past = damage_totals(weapon)
    for total in range(least, past):
        damage = attack_damage(game, shooter, weapon, target, shot, total, critical)
        mean += chance_of_total(game.setup.odds, weapon, total) * damage
    return mean


@kernel
def shielded(weapon: Ability, target: Unit, damage: int) -> int:
    """The part of a hit's damage that the target's shields would take."""
    return min(damage, target.ready[SHIELD]) * weapon.energy_attack


@hot_kernel
def forecast(game: Game, shooter: Unit, weapon: Ability, target: Unit, shot: Shot[int]) -> Forecast:
    hit, critical_hit = hit_chances(game, shooter, weapon, target, shot)
    kill = dealt = absorbed = loss = blast = 0.0
    least, past = damage_totals(weapon)
    for critical in range(1 + (critical_hit > 0)):
        for total in range(least, past):
            chance = chance_of_total(game.setup.odds, weapon, total)
            chance *= critical_hit if critical else hit - critical_hit
            damage = attack_damage(game, shooter, weapon, target, shot, total, critical == 1)
            stopped = shielded(weapon, target, damage)
            kill += chance * fatal_chance(game, target, shot.side, damage - stopped)
            dealt, absorbed = dealt + chance * damage, absorbed + chance * stopped
            loss += chance * min(damage - stopped, target.health)
            blast += chance * blast_damage(damage)
    return Forecast(hit, kill, dealt, absorbed, loss, blast)


@kernel
def note_attack_luck(
    game: Game, shooter: Unit, weapon: Ability, target: Unit, shot: Shot[int], damage: int
) -> None:
    """Call it before the damage is applied. A miss has none."""
    game.state.luck.attacks += 1
    loss = min(damage - shielded(weapon, target, damage), target.health)
    note_misfortune(game.state, target, loss - forecast(game, shooter, weapon, target, shot).loss)
