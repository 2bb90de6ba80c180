"""The two Shooting Phases: declaring a volley, then firing it (M15, M22)."""

from hexwar_env.board.foes import list_foes_within
from hexwar_env.board.sight import in_sight, line_from, look_at_foes
from hexwar_env.board.units import distance
from hexwar_env.compiler.kernels import kernel
from hexwar_env.core.log import log
from hexwar_env.core.setups import NOBODY
from hexwar_env.engine.asking import ask, offer_if, target_option, weapon_and_target
from hexwar_env.mech.abilities import set_charges, total_abilities
from hexwar_env.mech.arcs import off_angle
from hexwar_env.mech.attack import attack, can_reach
from hexwar_env.mech.events import SHOT_WASTED
from hexwar_env.mech.missiles import launch, missile_of, remove_missile
from hexwar_env.mech.state import FIRST_SHOOTING, TARGET, UNCOUNTED, WEAPON, Ability, Game


@kernel
def may_launch(game: Game, shooter: int, launcher: Ability) -> bool:
    """In the first shooting phase only, and one missile at a time."""
    return game.state.phase <= FIRST_SHOOTING and not game.units[missile_of(game, shooter, launcher)].alive


@kernel
def uses_left(game: Game, shooter: int, weapon: Ability, slot: int) -> int:
    """How many more times the weapon could be declared this round."""
    use = game.units[shooter].uses[slot]
    if weapon.missile == NOBODY:
        return use.charges - use.declared
    return min(use.charges, 1) - use.declared if may_launch(game, shooter, weapon) else 0


@kernel
def list_targets(game: Game) -> None:
    setup, work, actor = game.setup, game.work, game.state.actor
    unit, looked = game.units[actor], False
    if game.state.shot_count == unit.ready[WEAPON]:
        return
    if unit.target == NOBODY:
        near = list_foes_within(game, unit, unit.reach)
    else:  # a missile keeps to its own
        work.foes[0], near = unit.target, 1 * (distance(unit, game.units[unit.target]) <= unit.reach)
    design = setup.designs[unit.design]
    for number in range(design.weapon_count if near else 0):
        slot = design.weapons[number]
        weapon = design.abilities[slot]
        for rank in range(near if uses_left(game, actor, weapon, slot) > 0 else 0):
            foe = game.units[work.foes[rank]]
            line = setup.lines[line_from(game, unit, foe.q, foe.r)]
            if can_reach(weapon, line.distance, off_angle(unit.facing, line.bearing)):
                if not looked:
                    look_at_foes(game, unit, near)
                    looked = True
                offer_if(game, target_option(game, number, work.foes[rank]), in_sight(game, line))


@kernel
def declare(game: Game, option: int) -> None:
    """Add a shot to the volley; option 0 ends the declaration, and fires."""
    state, unit = game.state, game.units[game.state.actor]
    if option == 0:
        fire_volley(game)
        return
    number, target = weapon_and_target(game, option)
    shot = state.volley[state.shot_count]
    shot.weapon, shot.target = game.setup.designs[unit.design].weapons[number], target
    state.shot_count += 1
    unit.uses[shot.weapon].declared += 1
    ask(game, TARGET, unit.side, state.actor)


@kernel
def fire_volley(game: Game) -> None:
    state, actor = game.state, game.state.actor
    unit, shots = game.units[actor], state.shot_count
    state.shot_count = 0
    for rank in range(shots):
        unit.uses[state.volley[rank].weapon].declared = 0
    for rank in range(shots):
        slot, target = state.volley[rank].weapon, state.volley[rank].target
        weapon, use = game.setup.designs[unit.design].abilities[slot], unit.uses[slot]
        if not game.units[target].alive:
            log(game, SHOT_WASTED, actor, slot, target, 0)
        elif weapon.missile != NOBODY:
            launch(game, actor, slot, target)
        else:
            attack(game, actor, slot, target)
        set_charges(unit, weapon, slot, use.charges - 1, use.extra_crew)
        use.fired += 1
        if use.ammo != UNCOUNTED:
            use.ammo -= 1
            total_abilities(game, unit)
        if state.over:
            break
    if unit.reserve and shots > 0:
        remove_missile(game, actor, False)
