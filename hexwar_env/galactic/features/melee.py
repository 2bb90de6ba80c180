"""Features of fights: their exact odds, and where they would leave the model."""

from hexwar_env.board.foes import list_foes
from hexwar_env.board.hexes import length, locate
from hexwar_env.board.units import distance
from hexwar_env.compiler.kernels import kernel
from hexwar_env.core.shared_columns import PER_HEX
from hexwar_env.engine.asking import weapon_and_target
from hexwar_env.galactic.charge import arrival_chance
from hexwar_env.galactic.engagement import is_engaged
from hexwar_env.galactic.features.harm import blow_chance, closing_fire, harm_of_blow, standing_fire
from hexwar_env.galactic.odds import fatal_chance
from hexwar_env.galactic.shot import blow_at, shot_from
from hexwar_env.galactic.state import Game, Unit


@kernel
def describe_fights(game: Game) -> None:
    setup, work, unit = game.setup, game.work, game.units[game.state.actor]
    design, rows = setup.designs[unit.design], work.rows
    foe_count = list_foes(game, unit)
    rows.cover[0] = unit.cover * setup.per_cover
    rows.objective_distance[0] = unit.objective_steps * PER_HEX
    rows.exposure[0] = 0.0 if is_engaged(unit) else exposure_at(game, unit, unit.hex, foe_count)
    for option in range(1, work.option_count):
        target = game.units[weapon_and_target(game, work.options[option])[1]]
        enemy, hexes, end = setup.designs[target.design], distance(unit, target), work.charge_ends[option]
        blow, answer = blow_at(target.cover, hexes > 1), blow_at(unit.cover, False)
        arrives, lands = (
            arrival_chance(design, work.charge_costs[option]),
            blow_chance(game, unit, target, blow),
        )
        kills = lands * fatal_chance(game, unit, design.melee_weapon, target, blow)
        rows.acts[option], rows.distance[option] = 1, hexes * PER_HEX
        rows.charge_chance[option], rows.hit_chance[option], rows.kill_chance[option] = (
            arrives,
            lands,
            arrives * kills,
        )
        rows.damage[option] = arrives * lands * harm_of_blow(game, unit, target, blow)
        rows.best_damage[option], rows.target_worth[option] = rows.damage[option], target.worth
        reply = blow_chance(game, target, unit, answer) * harm_of_blow(game, target, unit, answer)
        rows.melee_threat[option] = arrives * (1 - kills) * reply
        rows.threat[option] = standing_fire(game, target, unit, shot_from(hexes, unit.cover, False), True)

        # Where it ends up, weighed by the chance of getting there. Nobody may shoot into an engagement.
        open_to_fire = 1.0 if design.vehicle or enemy.vehicle else kills
        cover = setup.terrains[game.hexes[end].terrain].cover * setup.per_cover
        rows.cover[option] = blend(rows.cover[0], cover, arrives)
        rows.objective_distance[option] = blend(
            rows.objective_distance[0], game.hexes[end].objective_steps * PER_HEX, arrives
        )
        rows.exposure[option] = blend(
            rows.exposure[0], open_to_fire * exposure_at(game, unit, end, foe_count), arrives
        )


@kernel
def blend(here: float, there: float, chance: float) -> float:
    return here + chance * (there - here)


@kernel
def exposure_at(game: Game, unit: Unit, where: int, foe_count: int) -> float:
    setup, (q, r), exposure = game.setup, locate(game.setup, where), 0.0
    cover = setup.terrains[game.hexes[where].terrain].cover
    for rank in range(foe_count):
        foe = game.units[game.work.foes[rank]]
        if not is_engaged(foe):
            exposure += closing_fire(game, foe, unit, length(foe.q - q, foe.r - r), cover)
    return exposure
