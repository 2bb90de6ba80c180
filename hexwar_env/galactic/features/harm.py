"""The damage that one model expects to do to another, in average models."""

from hexwar_env.board.spotting import has_sight, was_spotted
from hexwar_env.board.weapons import may_aim_at
from hexwar_env.compiler.kernels import hot_kernel, kernel
from hexwar_env.compiler.lane_types import Floats, Ints
from hexwar_env.galactic.charge import arrival_chance
from hexwar_env.galactic.odds import hit_chance, mean_wounds, wound_chance
from hexwar_env.galactic.shot import Shot, blow_at, shot_from
from hexwar_env.galactic.state import Game, Unit, Weapon, design_of


@hot_kernel
def harm_of_hit(game: Game, shooter: Unit, weapon: Weapon, target: Unit, shot: Shot[Ints]) -> Floats:
    """0 if the weapon cannot be aimed at the target."""
    wounds = wound_chance(game, shooter, weapon, target, shot) * mean_wounds(
        game, shooter, weapon, target, shot
    )
    return wounds * target.health_worth * may_aim_at(weapon, design_of(game, target).vehicle)


@hot_kernel
def harm_of_shots(game: Game, shooter: Unit, weapon: Weapon, target: Unit, shot: Shot[Ints]) -> Floats:
    """Of all that the weapon has in a turn, if they are in range and sight."""
    hits = hit_chance(game, shooter, weapon, target, shot) * weapon.shots
    return hits * harm_of_hit(game, shooter, weapon, target, shot)


@kernel
def standing_fire(game: Game, shooter: Unit, target: Unit, shot: Shot[int], seen: bool) -> float:
    """Of all its weapons, from where it stands. If the target is not `seen`, `work.spotted` must be known."""
    design, harm = design_of(game, shooter), 0.0
    for number in range(design.weapon_count):
        weapon = design.weapons[number]
        if (shot.hexes <= weapon.range) & has_sight(weapon, seen, was_spotted(game, target)):
            harm += harm_of_shots(game, shooter, weapon, target, shot)
    return harm


@kernel
def closing_fire(game: Game, shooter: Unit, target: Unit, hexes: int, cover: int) -> float:
    """Of the weapons that a move could bring in range, and that can fire after one."""
    design, harm = design_of(game, shooter), 0.0
    if hexes > design.mobile_reach:
        return harm
    for number in range(design.weapon_count):
        weapon = design.weapons[number]
        if weapon.fires_after_moving & (hexes <= weapon.range + design.move):
            harm += harm_of_shots(
                game, shooter, weapon, target, shot_from(min(hexes, weapon.range), cover, True)
            )
    return harm


@kernel
def blow_chance(game: Game, attacker: Unit, target: Unit, blow: Shot[Ints]) -> Floats:
    design = design_of(game, attacker)
    return hit_chance(game, attacker, design.melee_weapon, target, blow) * design.fights


@kernel
def harm_of_blow(game: Game, attacker: Unit, target: Unit, blow: Shot[Ints]) -> Floats:
    """If it lands."""
    return harm_of_hit(game, attacker, design_of(game, attacker).melee_weapon, target, blow)


@kernel
def fight_chance(game: Game, attacker: Unit, target: Unit, hexes: Ints, cover: Ints, run_up: int) -> Floats:
    """That it lands a blow on a model so far away over open ground, after a move of `run_up` hexes."""
    arrives = arrival_chance(design_of(game, attacker), hexes - 1 - run_up)
    return arrives * blow_chance(game, attacker, target, blow_at(cover, hexes > 1))
