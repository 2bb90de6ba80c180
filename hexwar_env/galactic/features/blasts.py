"""Features of blasts: whom a shot would catch, and where a model could be caught."""

from hexwar_env.board.weapons import could_catch, list_blast, mark_blast
from hexwar_env.compiler.kernels import kernel
from hexwar_env.galactic.armour import can_target
from hexwar_env.galactic.engagement import is_engaged
from hexwar_env.galactic.odds import blast_wounds, hit_chance
from hexwar_env.galactic.shot import Shot, shot_at
from hexwar_env.galactic.state import Game, Unit, Weapon, design_of


@kernel
def harm_of_blast(
    game: Game, shooter: Unit, weapon: Weapon, target: Unit, shot: Shot[int], victim: Unit
) -> float:
    """Expected of one shot at the target."""
    wounds = blast_wounds(game, shooter, weapon, target, shot, victim)
    return hit_chance(game, shooter, weapon, target, shot) * wounds * victim.health_worth


@kernel
def describe_blast(
    game: Game, option: int, shooter: Unit, weapon: Weapon, target: Unit, shot: Shot[int]
) -> None:
    for rank in range(list_blast(game, shooter, weapon, target)):
        victim = game.units[game.work.blasted[rank]]
        harm = harm_of_blast(game, shooter, weapon, target, shot, victim)
        if victim.side == shooter.side:
            game.work.rows.blast_taken[option] += harm
        else:
            game.work.rows.blast_dealt[option] += harm


@kernel
def describe_blast_risks(game: Game, unit: Unit) -> None:
    """At each destination: from the enemy in its next turn, and from the models yet to shoot in this one."""
    for index in range(game.setup.unit_count):
        shooter = game.units[index]
        yet_to_shoot = not game.state.shoots_first if index == unit.number else shooter.waiting
        if shooter.alive and (shooter.side != unit.side or yet_to_shoot):
            design = design_of(game, shooter)
            for number in range(design.weapon_count):
                if design.weapons[number].blast > 0:
                    mark_risks(game, unit, shooter, design.weapons[number])


@kernel
def mark_risks(game: Game, unit: Unit, shooter: Unit, weapon: Weapon) -> None:
    first, move = game.setup.first_unit, design_of(game, unit).move
    for index in range(first[1 - shooter.side], first[2 - shooter.side]):
        target = game.units[index]
        in_reach = could_catch(unit, move, shooter, weapon, target)
        if in_reach and not is_engaged(target) and can_target(weapon, design_of(game, target)):
            harm = harm_of_blast(game, shooter, weapon, target, shot_at(shooter, target, False), unit)
            mark_blast(game, game.work.rows.blast_taken, unit, weapon, target, weapon.shots * harm)
