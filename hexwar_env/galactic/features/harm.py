"""The damage that one model expects to do to another, in average models."""

from hexwar_env.compiler.kernels import kernel
from hexwar_env.compiler.lane_types import Flags, Floats, Ints
from hexwar_env.galactic.charge import CHARGE_BONUS, arrival_chance
from hexwar_env.galactic.odds import pass_chance, wound_chance
from hexwar_env.galactic.state import Design, Setup, Unit, Weapon


@kernel
def harm_of_hit(setup: Setup, weapon: Weapon, target: Unit) -> float:
    design = setup.designs[target.design]
    return wound_chance(weapon, design) * min(weapon.damage, target.health) * target.health_worth


@kernel
def harm_of_fire(setup: Setup, shooter: Design, target: Unit, hexes: int) -> tuple[float, float]:
    """If every shot hit: from where the shooter stands, and after it has moved as close as it can."""
    standing, closing = 0.0, 0.0
    if hexes > max(shooter.reach, shooter.mobile_reach):
        return standing, closing
    for number in range(shooter.weapon_count):
        weapon = shooter.weapons[number]
        harm = weapon.shots * harm_of_hit(setup, weapon, target)
        standing += harm * (hexes <= weapon.range)
        closing += harm * (weapon.fires_after_moving & (hexes <= weapon.range + shooter.move))
    return standing, closing


@kernel
def blow_chance(attacker: Design, charging: Flags) -> Floats:
    return pass_chance(CHARGE_BONUS * charging, attacker.melee_skill) * attacker.fights


@kernel
def fight_chance(attacker: Design, hexes: Ints, run_up: int) -> Floats:
    """That it lands a blow on a model so far away over open ground, after a move of `run_up` hexes."""
    return arrival_chance(attacker, hexes - 1 - run_up) * blow_chance(attacker, hexes > 1)
