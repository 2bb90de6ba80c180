"""Features of shots: their exact odds, and what the target could do in return."""

from hexwar_env.board.units import distance
from hexwar_env.compiler.kernels import kernel
from hexwar_env.core.shared_columns import PER_HEX
from hexwar_env.engine.asking import weapon_and_target
from hexwar_env.galactic.activation import moves_after_shooting
from hexwar_env.galactic.features.harm import fight_chance, harm_of_fire, harm_of_hit
from hexwar_env.galactic.odds import pass_chance, wound_chance
from hexwar_env.galactic.state import Game


@kernel
def describe_shots(game: Game) -> None:
    setup, work, unit = game.setup, game.work, game.units[game.state.actor]
    design, yet_to_move = setup.designs[unit.design], moves_after_shooting(game)
    for option in range(1, work.option_count):
        number, victim = weapon_and_target(game, work.options[option])
        rows, weapon, target = work.rows, design.weapons[number], game.units[victim]
        enemy, hexes = setup.designs[target.design], distance(unit, target)
        hits = pass_chance(-target.cover, design.skill)
        rows.acts[option], rows.forfeits_move[option] = 1, yet_to_move and weapon.forfeits_move
        rows.hit_chance[option], rows.damage[option] = hits, hits * harm_of_hit(setup, weapon, target)
        rows.best_damage[option], rows.target_worth[option] = rows.damage[option], target.worth
        rows.kill_chance[option] = hits * wound_chance(weapon, enemy) * (weapon.damage >= target.health)
        rows.damage_potential[option] = hits * harm_of_fire(setup, design, target, hexes)[0]
        rows.distance[option], rows.cover[option] = hexes * PER_HEX, target.cover * setup.per_cover
        rows.objective_distance[option] = target.objective_steps * PER_HEX

        hits_back = pass_chance(-unit.cover, enemy.skill)
        standing, closing = harm_of_fire(setup, enemy, unit, hexes)
        rows.threat[option], rows.exposure[option] = hits_back * standing, hits_back * closing
        rows.melee_threat[option] = fight_chance(enemy, hexes, enemy.move) * harm_of_hit(
            setup, enemy.melee_weapon, unit
        )
