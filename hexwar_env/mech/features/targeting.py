"""Features of shots: their exact odds, and what the target is worth."""

from hexwar_env.compiler.kernels import kernel
from hexwar_env.core.shared_columns import PER_HEX
from hexwar_env.engine.asking import weapon_and_target
from hexwar_env.mech.columns import PER_POINT
from hexwar_env.mech.features.blasts import describe_blast
from hexwar_env.mech.features.fire import worth_of
from hexwar_env.mech.missiles import is_launcher
from hexwar_env.mech.odds import expected_damage, forecast
from hexwar_env.mech.shot import shot_at, use_of
from hexwar_env.mech.state import FIRST_SHOOTING, Game, design_of


@kernel
def describe_shots(game: Game) -> None:
    setup, state, work, unit = game.setup, game.state, game.work, game.units[game.state.actor]
    design = setup.designs[unit.design]
    for index in range(setup.unit_count):
        work.aimed[index] = 0
    for rank in range(state.shot_count):
        work.aimed[state.volley[rank].target] += design.abilities[state.volley[rank].weapon].damage
    for option in range(1, work.option_count):
        number, victim = weapon_and_target(game, work.options[option])
        rows, slot, target = work.rows, design.weapons[number], game.units[victim]
        weapon, use, aim = design.abilities[slot], unit.uses[slot], shot_at(unit, target)
        odds = forecast(game, unit, weapon, target, use_of(unit, slot, aim, 0, 0))
        rows.hit_chance[option], rows.kill_chance[option] = odds.hit, odds.kill
        rows.damage[option], rows.absorbed[option] = odds.damage * PER_POINT, odds.absorbed * PER_POINT
        rows.core_damage[option] = (rows.damage[option] - rows.absorbed[option]) * target.soft[aim.side]
        rows.distance[option] = aim.hexes * PER_HEX
        rows.best_damage[option], rows.target_worth[option] = (
            worth_of(rows.damage[option], target),
            target.worth,
        )
        rows.aimed[option] = min(work.aimed[victim] / target.health, 4.0)
        rows.target_danger[option] = min(target.firepower / target.core_left, 10.0)
        rows.target_damage[option] = 1 - target.health / target.full_health
        if state.phase == FIRST_SHOOTING and not is_launcher(weapon) and not unit.reserve:
            # Kept, it would be the last of the remaining charges to be fired after recoil resets.
            uses_saved = (use.declared + 1) - (use.charges - use.declared)
            later = expected_damage(game, unit, weapon, target, use_of(unit, slot, aim, -uses_saved, 0))
            rows.recoil_saved[option] = max(later - odds.damage, 0.0) * PER_POINT
        if setup.weapon_effects:
            drains = weapon.drain * (design_of(game, target).battery > 0)
            rows.amount[option] = max(odds.hit - odds.kill, 0.0) * drains * PER_POINT
            if weapon.blast > 0:
                describe_blast(game, option, unit, weapon, target, odds.blast)
