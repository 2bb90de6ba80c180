"""The Movement Phase (M11, M12)."""

from hexwar_env.board.hexes import steps_within
from hexwar_env.board.paths import ANY_WAY, can_end_on, flood_by, hex_after, list_ends
from hexwar_env.board.travel import follow_path, paths_matter, tell_path
from hexwar_env.board.units import move, take_exit
from hexwar_env.compiler.kernels import kernel
from hexwar_env.mech.missiles import leave_play
from hexwar_env.mech.state import JETS, LEGS, THRUSTERS, Game, Unit


@kernel
def find_paths(game: Game, mode: int, points: int) -> None:
    """M11: jets fly over everything; thrusters step only through the face ahead, or one to either side."""
    unit = game.units[game.state.actor]
    flood_by(game, unit.number, points, mode == JETS, unit.facing if mode == THRUSTERS else ANY_WAY)


@kernel
def list_moves(game: Game, unit: Unit) -> None:
    """M11: drives that share a `mode` add up their points. A unit can go wherever one mode takes it."""
    steps_listed = 0
    for mode in range(LEGS, THRUSTERS + 1):
        points = unit.ready[mode]
        if points > 0:
            find_paths(game, mode, points)
            list_ends(game, unit.number, points, steps_listed)
            steps_listed = max(steps_listed, steps_within(points))


@kernel
def make_move(game: Game, unit: Unit, step: int) -> None:
    """M12: a unit ends its move facing the way it faced before, so only its hex changes."""
    where = follow_step(game, unit, step)
    tell_path(game, unit)
    if where != unit.hex:
        unit.moved = True
        move(game, unit, where)
        if take_exit(game, unit):
            leave_play(game, unit)


@kernel
def follow_step(game: Game, unit: Unit, step: int) -> int:
    """By the path of the first mode that gets there. Returns the hex where the unit stops."""
    where = hex_after(game, unit, step)
    if paths_matter(game):
        for mode in range(LEGS, THRUSTERS + 1):
            if step < steps_within(unit.ready[mode]):
                find_paths(game, mode, unit.ready[mode])
                if can_end_on(game, unit, step, unit.ready[mode]):
                    return follow_path(game, unit, where, mode == JETS, 0, 0)
    return where
