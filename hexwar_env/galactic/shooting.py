"""Shooting, one shot at a time (G6)."""

from hexwar_env.board.foes import list_foes_within
from hexwar_env.board.sight import in_sight, line_from, look_at_foes
from hexwar_env.compiler.kernels import kernel
from hexwar_env.engine.asking import ask, offer_if, target_option, weapon_and_target
from hexwar_env.galactic.activation import may_shoot, moves_after_shooting, shots_left
from hexwar_env.galactic.attack import attack, can_target
from hexwar_env.galactic.engagement import is_engaged
from hexwar_env.galactic.state import MOVE, TARGET, Game, Unit


@kernel
def list_in_range(game: Game, unit: Unit) -> int:
    """Put in `work.foes` the enemies that are not engaged, within the range of the shots that are left."""
    design, reach, count = game.setup.designs[unit.design], 0, 0
    for number in range(design.weapon_count):
        if shots_left(game.state, design.weapons[number], number) > 0:
            reach = max(reach, design.weapons[number].range)
    if reach == 0:
        return 0
    for rank in range(list_foes_within(game, unit, reach)):
        game.work.foes[count] = index = game.work.foes[rank]
        count += not is_engaged(game.units[index])
    if count > 0:
        look_at_foes(game, unit, count)
    return count


@kernel
def list_targets(game: Game) -> None:
    setup, work, unit = game.setup, game.work, game.units[game.state.actor]
    design, count = setup.designs[unit.design], list_in_range(game, unit) if may_shoot(unit) else 0
    for number in range(design.weapon_count):
        weapon = design.weapons[number]
        for rank in range(count if shots_left(game.state, weapon, number) > 0 else 0):
            foe = game.units[work.foes[rank]]
            line = setup.lines[line_from(game, unit, foe.q, foe.r)]
            in_view = (line.distance <= weapon.range) & in_sight(game, line)
            legal = in_view & can_target(weapon, setup.designs[foe.design])
            offer_if(game, target_option(game, number, work.foes[rank]), legal)


@kernel
def shoot(game: Game, option: int) -> None:
    """Fire one shot and ask for the next; option 0 ends the model's shooting."""
    state = game.state
    if option == 0:
        if moves_after_shooting(game):
            ask(game, MOVE, state.turn, state.actor)
        return
    number, victim = weapon_and_target(game, option)
    state.fired[number] += 1
    attack(game, state.actor, number, victim, -game.units[victim].cover)
    if not state.over:
        ask(game, TARGET, state.turn, state.actor)
