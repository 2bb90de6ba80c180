"""Features of shots: their exact odds, and what the target could do in return."""

from hexwar_env.board.outlook import objective_steps
from hexwar_env.board.pieces import cover_of, distance
from hexwar_env.core.kernels import kernel
from hexwar_env.core.rows import PER_HEX
from hexwar_env.engine.asking import weapon_and_target
from hexwar_env.galactic.activation import moves_after_shooting
from hexwar_env.galactic.attack import pass_chance, wound_chance
from hexwar_env.galactic.features.harm import fight_chance, harm_of_fire, harm_of_hit
from hexwar_env.galactic.state import Game


@kernel
def describe_shots(game: Game) -> None:
    setup, work, unit = game.setup, game.work, game.units[game.state.actor]
    design, yet_to_move = setup.designs[unit.design], moves_after_shooting(game)
    for option in range(1, work.option_count):
        number, victim = weapon_and_target(game, work.options[option])
        row, weapon, target = work.rows[option], design.weapons[number], game.units[victim]
        enemy, hexes = setup.designs[target.design], distance(unit, target)
        hits = pass_chance(-cover_of(game, target), design.skill)
        row.acts, row.forfeits_move = 1, yet_to_move and weapon.forfeits_move
        row.hit_chance, row.damage = hits, hits * harm_of_hit(setup, weapon, target)
        row.kill_chance = hits * wound_chance(weapon, enemy) * (weapon.damage >= target.health)
        row.damage_potential = hits * harm_of_fire(setup, design, target, hexes)[0]
        row.distance, row.cover = hexes * PER_HEX, cover_of(game, target) * setup.per_cover
        row.objective_distance = objective_steps(game, target.hex) * PER_HEX

        hits_back = pass_chance(-cover_of(game, unit), enemy.skill)
        standing, closing = harm_of_fire(setup, enemy, unit, hexes)
        row.threat, row.exposure = hits_back * standing, hits_back * closing
        row.melee_threat = fight_chance(enemy, hexes, enemy.move) * harm_of_hit(
            setup, enemy.melee_weapon, unit
        )
