"""The columns that every new game gets: of the ground, the objectives and the way to the enemy."""

from hexwar_env.board.foes import nearest_foe
from hexwar_env.board.goals import describe_goal_progress
from hexwar_env.board.outlook import GOAL_COLUMNS, describe_destinations, describe_stakes
from hexwar_env.board.pursuit import describe_pursuit, list_quarries, pursue
from hexwar_env.board.units import distance
from hexwar_env.compiler.kernels import kernel
from hexwar_env.core.shared_columns import PER_HEX
from hexwar_env.engine.observe import wants
from hexwar_env.kit.decisions import AIM, MOVE, PICK, picked, target_of
from hexwar_env.kit.records import BattleRow, Game, OptionRow, Unit

GOAL, PURSUIT = OptionRow.set_of("goal_progress"), OptionRow.set_of("enemy_progress", "shot_route")
GOAL_OF_BATTLE = BattleRow.set_of(*GOAL_COLUMNS)


@kernel
def form_asked(game: Game) -> int:
    state = game.state
    return -1 if state.over or state.deploying else int(game.setup.heads[state.head].form)


@kernel
def describe_standing(game: Game, row: BattleRow) -> None:
    describe_stakes(game, row, game.setup.scorings, form_asked(game) == MOVE and wants(game, GOAL_OF_BATTLE))


@kernel
def describe_subject(game: Game, place: int, unit: Unit, other: Unit) -> None:
    """An option that is about a unit, with its distance from another."""
    rows = game.work.rows
    rows.cover[place], rows.distance[place] = (
        unit.cover * game.setup.per_cover,
        distance(unit, other) * PER_HEX,
    )
    rows.objective_distance[place] = unit.objective_steps * PER_HEX


@kernel
def describe_board(game: Game) -> None:
    """Before the game's own columns."""
    work, form = game.work, form_asked(game)
    if form == MOVE:
        unit = game.units[game.state.actor]
        describe_destinations(game, unit, game.units[nearest_foe(game, unit)])
        if wants(game, GOAL):
            describe_goal_progress(game, unit)
    for place in range(1, work.option_count):
        work.rows.acts[place] = 1
        if form == AIM:
            target = target_of(game, work.options[place])
            describe_subject(game, place, target, game.units[game.state.actor])
            work.rows.target_worth[place] = target.worth
        elif form == PICK:
            unit = picked(game, work.options[place])
            describe_subject(game, place, unit, game.units[nearest_foe(game, unit)])


@kernel
def describe_ways(game: Game) -> None:
    """After them, since the way to a shot depends on where there is one."""
    if form_asked(game) == MOVE and wants(game, PURSUIT):
        unit = game.units[game.state.actor]
        list_quarries(game, unit, 1)
        if game.work.quarry_count:
            pursue(game, unit, unit.walk)
            gap = distance(unit, game.units[nearest_foe(game, unit)])
            describe_pursuit(game, unit, unit.walk, gap, game.work.flood.routes, 0)
