"""Shooting, one shot at a time (G6)."""

from hexwar_env.board.foes import list_foes_within
from hexwar_env.board.house import after_shot
from hexwar_env.board.sight import in_sight, line_to, look_at_foes
from hexwar_env.board.spotting import has_sight, spot_targets, was_spotted
from hexwar_env.compiler.kernels import kernel
from hexwar_env.engine.asking import ask, offer_target_if
from hexwar_env.galactic.activation import shots_left
from hexwar_env.galactic.armour import can_target
from hexwar_env.galactic.attack import attack
from hexwar_env.galactic.engagement import is_engaged, may_shoot
from hexwar_env.galactic.shot import shot_at
from hexwar_env.galactic.state import TARGET, Game, Unit, Weapon, design_of


@kernel
def may_target(game: Game, shooter: Unit, weapon: Weapon, foe: Unit) -> bool:
    """G6: shots are for enemies that the model sees within `range`. The foe is one that `spot_foes` found."""
    line = line_to(shooter, foe)
    seen = has_sight(weapon, in_sight(game, line), was_spotted(game, foe))
    return (line.distance <= weapon.range) & seen & can_target(weapon, design_of(game, foe))


@kernel
def list_targets(game: Game, shooter: Unit) -> None:
    """Each weapon that has a shot left, with each enemy that it may target."""
    if not may_shoot(shooter):
        return
    design, foe_count = design_of(game, shooter), spot_foes(game, shooter)
    for number in range(design.weapon_count):
        weapon = design.weapons[number]
        if shots_left(game.state, weapon, number) > 0:
            for rank in range(foe_count):
                foe = game.units[game.work.foes[rank]]
                offer_target_if(game, number, foe, may_target(game, shooter, weapon, foe))


@kernel
def spot_foes(game: Game, shooter: Unit) -> int:
    """G13: nobody may shoot at an engaged model.

    Puts the other enemies in reach in `work.foes`, traces sight to them, and counts them.
    """
    foes, reach, count = game.work.foes, longest_range_left(game, shooter), 0
    if reach > 0:
        for rank in range(list_foes_within(game, shooter, reach)):
            count = keep_foe_if(game, rank, count, not is_engaged(game.units[foes[rank]]))
    if count > 0:
        spot_targets(game, shooter, 0)
        look_at_foes(game, shooter, count)
    return count


@kernel
def keep_foe_if(game: Game, rank: int, kept: int, wanted: bool) -> int:
    """Filters `work.foes` with no branch for the processor to guess wrong. Returns the new count."""
    game.work.foes[kept] = game.work.foes[rank]
    return kept + wanted


@kernel
def longest_range_left(game: Game, shooter: Unit) -> int:
    """Of the weapons that have a shot left; 0 if none has."""
    design, reach = design_of(game, shooter), 0
    for number in range(design.weapon_count):
        if shots_left(game.state, design.weapons[number], number) > 0:
            reach = max(reach, design.weapons[number].range)
    return reach


@kernel
def shoot(game: Game, shooter: Unit, number: int, target: Unit) -> None:
    """G6: the player sees the result of one shot before aiming the next."""
    game.state.fired[number] += 1
    attack(game, shooter, number, target, shot_at(shooter, target, game.state.moved))
    if shooter.alive and not game.state.over:  # its own blast may have removed it
        after_shot(game, shooter, design_of(game, shooter).weapons[number])
    if shooter.alive and not game.state.over:  # and so may a house rule
        ask(game, TARGET, shooter.side, shooter.number)
