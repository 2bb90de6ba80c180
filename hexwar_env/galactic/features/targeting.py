"""Features of shots: their exact odds, and what the target could do in return."""

from hexwar_env.compiler.kernels import kernel
from hexwar_env.core.shared_columns import PER_HEX
from hexwar_env.engine.asking import weapon_and_target
from hexwar_env.galactic.activation import moves_after_shooting
from hexwar_env.galactic.features.blasts import describe_blast
from hexwar_env.galactic.features.harm import (
    closing_fire,
    fight_chance,
    harm_of_blow,
    harm_of_hit,
    standing_fire,
)
from hexwar_env.galactic.odds import fatal_chance, hit_chance
from hexwar_env.galactic.shot import blow_at, shot_at, shot_from
from hexwar_env.galactic.state import Game


@kernel
def describe_shots(game: Game) -> None:
    setup, work, unit = game.setup, game.work, game.units[game.state.actor]
    design, yet_to_move = setup.designs[unit.design], moves_after_shooting(game)
    for option in range(1, work.option_count):
        number, victim = weapon_and_target(game, work.options[option])
        rows, weapon, target = work.rows, design.weapons[number], game.units[victim]
        shot = shot_at(unit, target, game.state.moved)
        hits, hexes = hit_chance(game, unit, weapon, target, shot), shot.hexes
        rows.acts[option], rows.forfeits_move[option] = 1, yet_to_move and weapon.forfeits_move
        rows.hit_chance[option], rows.damage[option] = (
            hits,
            hits * harm_of_hit(game, unit, weapon, target, shot),
        )
        rows.best_damage[option], rows.target_worth[option] = rows.damage[option], target.worth
        rows.kill_chance[option] = hits * fatal_chance(game, unit, weapon, target, shot)
        rows.damage_potential[option] = standing_fire(game, unit, target, shot, True)
        rows.distance[option], rows.cover[option] = hexes * PER_HEX, target.cover * setup.per_cover
        rows.objective_distance[option] = target.objective_steps * PER_HEX
        if weapon.blast > 0:
            describe_blast(game, option, unit, weapon, target, shot)

        rows.threat[option] = standing_fire(game, target, unit, shot_from(hexes, unit.cover, False), True)
        rows.exposure[option] = closing_fire(game, target, unit, hexes, unit.cover)
        lands = fight_chance(game, target, unit, hexes, unit.cover, setup.designs[target.design].move)
        rows.melee_threat[option] = lands * harm_of_blow(game, target, unit, blow_at(unit.cover, hexes > 1))
