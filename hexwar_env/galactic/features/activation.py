"""Features of activations: the fire that each waiting model could give and would take where it stands."""

from hexwar_env.board.foes import add_further_foes, list_foes
from hexwar_env.board.house import has_house_rules
from hexwar_env.board.sight import in_sight, line_to, look_at_foes
from hexwar_env.board.spotting import has_sight, spot_both_ways, was_spotted
from hexwar_env.board.units import distance
from hexwar_env.compiler.kernels import kernel
from hexwar_env.core.shared_columns import PER_HEX
from hexwar_env.galactic.encoding import model_and_order
from hexwar_env.galactic.engagement import is_engaged
from hexwar_env.galactic.features.harm import closing_fire, harm_of_shots, standing_fire
from hexwar_env.galactic.shot import shot_from
from hexwar_env.galactic.state import Game, Unit


@kernel
def refresh_prospects(game: Game) -> None:
    first, side = game.setup.first_unit, game.state.turn
    for index in range(first[side], first[side + 1]):
        if game.units[index].waiting and game.units[index].prospect.stale:
            weigh_prospect(game, game.units[index])


@kernel
def weigh_prospect(game: Game, unit: Unit) -> None:
    setup, work, prospect = game.setup, game.work, unit.prospect
    design, count, looked = setup.designs[unit.design], list_foes(game, unit), False
    # With spotters, blasts or house rules, anything that happens may change it.
    prospect.stale, prospect.nearest = setup.weapon_effects | has_house_rules(game), work.foe_distances[0]
    prospect.farthest = work.foe_distances[max(count - 1, 0)]
    prospect.standing = prospect.forfeiting = prospect.mobile = prospect.potential = prospect.threat = 0
    prospect.best_standing = prospect.best_mobile = 0
    if is_engaged(unit):
        return
    if setup.weapon_effects:
        spot_both_ways(game, unit)
    for rank in range(count):
        foe, hexes = game.units[work.foes[rank]], work.foe_distances[rank]
        if is_engaged(foe):
            continue
        prospect.potential = max(prospect.potential, closing_fire(game, unit, foe, hexes, foe.cover))
        if hexes > max(design.reach, setup.designs[foe.design].reach):
            continue
        if not looked:
            look_at_foes(game, unit, count)
            looked = True
        seen = in_sight(game, line_to(unit, foe))
        if (seen | unit.indirect | foe.indirect) and not foe.unseen:
            standing, forfeiting, mobile = weigh_target(game, unit, foe, hexes, seen)
            if standing > prospect.standing:
                prospect.standing, prospect.forfeiting = standing, forfeiting / standing
            prospect.mobile = max(prospect.mobile, mobile)
            prospect.threat += standing_fire(game, foe, unit, shot_from(hexes, unit.cover, False), seen)
    prospect.best_standing, prospect.best_mobile = prospect.standing, prospect.mobile
    if prospect.mobile == 0 and prospect.farthest <= design.reach:
        weigh_further_foes(game, unit, count, add_further_foes(game, unit, count, design.reach))
        prospect.farthest = design.reach


@kernel
def weigh_further_foes(game: Game, unit: Unit, nearest: int, count: int) -> None:
    prospect = unit.prospect
    if count > nearest:
        look_at_foes(game, unit, count)
    for rank in range(nearest, count):
        foe = game.units[game.work.foes[rank]]
        seen = in_sight(game, line_to(unit, foe))
        if (seen | unit.indirect) and not is_engaged(foe):
            standing, _, mobile = weigh_target(game, unit, foe, distance(unit, foe), seen)
            prospect.best_standing = max(prospect.best_standing, standing)
            prospect.best_mobile = max(prospect.best_mobile, mobile)


@kernel
def weigh_target(game: Game, unit: Unit, foe: Unit, hexes: int, seen: bool) -> tuple[float, float, float]:
    """Expected damage: of all its weapons, those that cost it its move, and those that can fire after one."""
    design, standing, forfeiting, mobile = game.setup.designs[unit.design], 0.0, 0.0, 0.0
    for number in range(design.weapon_count):
        weapon = design.weapons[number]
        if (hexes <= weapon.range) & has_sight(weapon, seen, was_spotted(game, foe)):
            harm = harm_of_shots(game, unit, weapon, foe, shot_from(hexes, foe.cover, False))
            after_move = harm_of_shots(game, unit, weapon, foe, shot_from(hexes, foe.cover, True))
            standing += harm
            forfeiting += harm * weapon.forfeits_move
            mobile += after_move * weapon.fires_after_moving
    return standing, forfeiting, mobile


@kernel
def describe_activations(game: Game) -> None:
    work, rows = game.work, game.work.rows
    for pair in range(work.option_count >> 1):
        moving, shooting = 2 * pair + 1, 2 * pair + 2
        unit = game.units[model_and_order(game, work.options[moving])[0]]
        prospect = unit.prospect
        rows.acts[moving] = rows.acts[shooting] = rows.shoots_first[shooting] = 1
        rows.cover[moving] = rows.cover[shooting] = unit.cover * game.setup.per_cover
        rows.objective_distance[moving] = rows.objective_distance[shooting] = unit.objective_steps * PER_HEX
        rows.distance[moving] = rows.distance[shooting] = prospect.nearest * PER_HEX
        rows.threat[moving] = rows.threat[shooting] = prospect.threat
        rows.damage_potential[moving] = rows.damage_potential[shooting] = prospect.potential
        rows.damage[moving], rows.damage[shooting] = prospect.mobile, prospect.standing
        rows.best_damage[moving], rows.best_damage[shooting] = prospect.best_mobile, prospect.best_standing
        rows.forfeits_move[shooting] = prospect.forfeiting
