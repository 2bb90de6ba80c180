"""The two Shooting Phases: choosing targets (M16), declaring a volley, and firing it (M15)."""

from hexwar_env.board.foes import list_foes_within
from hexwar_env.board.house import after_shot
from hexwar_env.board.memories import give_away
from hexwar_env.board.sight import in_sight, line_to, look_at_foes
from hexwar_env.board.spotting import has_sight, spot_targets, was_spotted
from hexwar_env.board.weapons import may_aim_at
from hexwar_env.compiler.kernels import kernel
from hexwar_env.engine.asking import ask, offer_target_if
from hexwar_env.mech.abilities import set_charges
from hexwar_env.mech.arcs import off_angle
from hexwar_env.mech.attack import attack, can_reach
from hexwar_env.mech.events import log_shot_wasted
from hexwar_env.mech.missiles import is_launcher, is_missile, launch, may_attack, may_launch, remove_missile
from hexwar_env.mech.state import TARGET, UNCOUNTED, WEAPON, Ability, Game, Unit, design_of
from hexwar_env.mech.totals import total_abilities


@kernel
def has_charges_to_declare(game: Game, shooter: Unit) -> bool:
    return shooter.ready[WEAPON] > game.state.shot_count


@kernel
def uses_left(game: Game, shooter: Unit, weapon: Ability, slot: int) -> int:
    """M15, M22: a weapon can be declared once for each charge, and a launcher for one missile at a time."""
    use = shooter.uses[slot]
    if not is_launcher(weapon):
        return use.charges - use.declared
    return min(use.charges, 1) - use.declared if may_launch(game, shooter, weapon) else 0


@kernel
def may_target(game: Game, shooter: Unit, weapon: Ability, foe: Unit) -> bool:
    """M16: a weapon can be aimed at an enemy that the shooter sees, within its ranges and its arc.

    `spot_targets` and `look_at_foes` must have traced sight to the foe.
    """
    line = line_to(shooter, foe)
    return (
        can_reach(weapon, line.distance, off_angle(shooter.facing, line.bearing))
        and may_attack(shooter, foe)
        and may_aim_at(weapon, design_of(game, foe).kind)
        and has_sight(weapon, in_sight(game, line), was_spotted(game, foe))
    )


@kernel
def list_targets(game: Game, shooter: Unit) -> None:
    """Each weapon that has a use left, with each enemy that it may target."""
    if not has_charges_to_declare(game, shooter):
        return
    design, foe_count = design_of(game, shooter), list_foes_within(game, shooter, shooter.reach)
    if foe_count == 0:
        return
    spot_targets(game, shooter, 0)
    look_at_foes(game, shooter, foe_count)
    for number in range(design.weapon_count):
        slot = design.weapons[number]
        weapon = design.abilities[slot]
        if uses_left(game, shooter, weapon, slot) > 0:
            for rank in range(foe_count):
                foe = game.units[game.work.foes[rank]]
                offer_target_if(game, number, foe, may_target(game, shooter, weapon, foe))


@kernel
def declare_shot(game: Game, shooter: Unit, slot: int, target: Unit) -> None:
    """M15: the player announces each use and its target. No dice are rolled until the volley is complete."""
    state = game.state
    shot = state.volley[state.shot_count]
    shot.weapon, shot.target = slot, target.number
    state.shot_count += 1
    shooter.uses[slot].declared += 1
    ask(game, TARGET, shooter.side, shooter.number)


@kernel
def close_volley(game: Game, shooter: Unit) -> None:
    """The player announces no more. The round then proceeds with `fire_next_shot`."""
    for rank in range(game.state.shot_count):
        shooter.uses[game.state.volley[rank].weapon].declared = 0


@kernel
def fire_next_shot(game: Game, shooter: Unit) -> None:
    """M15, M22, M24: the shots are taken in the order announced. A missile is then used up.

    A shooter's own blast may cost it the weapon, or its life, and so the shots still to come.
    """
    state = game.state
    shot = state.volley[state.shots_taken]
    state.shots_taken += 1
    give_away(game, shooter)
    if shooter.uses[shot.weapon].charges > 0:
        take_shot(game, shooter, shot.weapon, game.units[shot.target])
    if state.shots_taken == state.shot_count or state.over or not shooter.alive:
        state.shot_count = state.shots_taken = 0
        if is_missile(shooter) and shooter.alive:
            remove_missile(game, shooter, False)


@kernel
def take_shot(game: Game, shooter: Unit, slot: int, target: Unit) -> None:
    """M15: a shot whose target has been destroyed is wasted: it is paid for, with no roll or launch."""
    weapon = design_of(game, shooter).abilities[slot]
    if not target.alive:
        log_shot_wasted(game, shooter, slot, target)
    elif is_launcher(weapon):
        launch(game, shooter, slot, target)
    else:
        attack(game, shooter, slot, target)
    pay_for_use(game, shooter, weapon, slot)
    if shooter.alive and not game.state.over:
        after_shot(game, shooter, weapon)


@kernel
def pay_for_use(game: Game, shooter: Unit, weapon: Ability, slot: int) -> None:
    """M15, M18: a use costs a charge, and a round of `ammo` if that is counted. It adds to recoil."""
    use = shooter.uses[slot]
    set_charges(shooter, weapon, slot, max(use.charges - 1, 0), use.extra_crew)
    use.fired += 1
    if use.ammo != UNCOUNTED:
        use.ammo -= 1
        total_abilities(game, shooter)
