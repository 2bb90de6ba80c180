"""What the engine's loop calls: a new game's kernels, with all that every such game does around them."""

from collections.abc import Callable
from typing import Any

from hexwar_env.compiler.kernels import kernel
from hexwar_env.compiler.memory import address_of, copy_bytes, table_at
from hexwar_env.core.game import NO_DECISION
from hexwar_env.core.setups import NOBODY
from hexwar_env.engine.hooks import Kernels
from hexwar_env.kit.decisions import action_details
from hexwar_env.kit.features import describe_board, describe_standing, describe_ways
from hexwar_env.kit.position import read_position, write_position
from hexwar_env.kit.records import Blanks, Game, design_of
from hexwar_env.text.writer import BYTES

LONGEST_IDLE = 1_000_000  # more steps than the largest battle has, even if no player ever has a choice


@kernel
def blank(record: Any, model: Any, added: Blanks) -> None:
    for field in range(added.count):
        start, length = added.starts[field], added.lengths[field]
        goal = table_at(address_of(record) + int(start), BYTES, length)
        copy_bytes(goal, table_at(address_of(model) + int(start), BYTES, length), length)


@kernel
def settle_question(game: Game) -> None:
    """After a rule. What it asked lapses if the battle has ended, its unit is gone, or others come on."""
    state, setup = game.state, game.setup
    if state.head == NO_DECISION or state.over or state.deploying:
        state.head = NO_DECISION
        return
    if not (0 <= state.head < setup.head_count and 0 <= state.side <= 1):
        raise ValueError("`ask` takes a place in the game's `actions`, and then a side, 0 or 1")
    if setup.heads[state.head].by_unit:
        first = setup.first_unit
        if not first[state.side] <= state.actor < first[state.side + 1]:
            raise ValueError("`ask` needs the number of a unit of the side that it asks")
        if not game.units[state.actor].alive:
            state.head = NO_DECISION
    elif state.actor != NOBODY:
        raise ValueError("a whole side's decision is asked of NOBODY, not of a unit")


@kernel
def sort_options(game: Game) -> None:
    """They may be offered in any order, and more than once."""
    options, kept = game.work.options, 1
    for place in range(1, game.work.option_count):
        option, at = int(options[place]), kept
        if not 0 <= option < game.setup.heads[game.state.head].option_count:
            raise ValueError("`list_options` offered an option that this kind of decision does not have")
        while options[at - 1] > option:
            at -= 1
        if options[at - 1] < option:
            for later in range(kept, at, -1):
                options[later] = options[later - 1]
            options[at], kept = option, kept + 1
    game.work.option_count = kept


@kernel
def count_step(game: Game) -> None:
    game.work.idle += 1
    if game.work.idle > LONGEST_IDLE:
        raise ValueError("the rules go round for ever: `proceed` must come to a choice, or end the round")


@kernel
def nothing(game: Game) -> None:
    pass


@kernel
def no_battle_columns(game: Game, row: Any) -> None:
    pass


@kernel
def no_columns(game: Game, subject: Any, row: Any) -> None:
    pass


@kernel
def no_ability(game: Game, slot: int, row: Any) -> bool:
    return False


def kernels(
    *,
    proceed: Callable[[Any], None],
    list_options: Callable[[Any], None],
    apply: Callable[[Any, int, int], None],
    muster: Callable[[Any], None] = nothing,
    restore: Callable[[Any], None] = nothing,
    describe_option: Callable[[Any, int, Any], None] = no_columns,
    describe_unit: Callable[[Any, Any, Any], None] = no_columns,
    describe_battle: Callable[[Any, Any], None] = no_battle_columns,
) -> Kernels:
    """For `NewGame.kernels`."""
    for name, given in locals().items():
        if not hasattr(getattr(given, "py_func", given), "is_kernel"):
            raise TypeError(f"`{name}` must be a function with the @kernel decorator")

    def mustering(game: Game) -> None:
        blank(game.state, game.setup.blank_state[0], game.setup.of_state)
        for index in range(game.setup.unit_count):
            blank(game.units[index], game.setup.blank_unit[0], game.setup.of_unit)
        muster(game)
        settle_question(game)

    def restoring(game: Game) -> None:
        game.work.idle = 0
        for index in range(game.setup.unit_count):
            unit = game.units[index]
            unit.walk, unit.jump, unit.reach = design_of(game, unit).move, 0, design_of(game, unit).range
        restore(game)

    def proceeding(game: Game) -> None:
        count_step(game)
        proceed(game)
        settle_question(game)

    def listing(game: Game) -> None:
        list_options(game)
        sort_options(game)
        if game.work.option_count > 1:
            game.work.idle = 0

    def applying(game: Game, head: int, option: int) -> None:
        count_step(game)
        apply(game, head, option)
        settle_question(game)

    def describing_options(game: Game) -> None:
        work, row = game.work, game.work.option_row
        describe_board(game)
        for place in range(work.option_count):
            for column in range(len(row.values)):
                row.values[column] = work.rows.values[column][place]
            describe_option(game, work.options[place], row)
            for column in range(len(row.values)):
                work.rows.values[column][place] = row.values[column]
        describe_ways(game)

    def describing_battle(game: Game, row: Any) -> None:
        describe_standing(game, row)
        describe_battle(game, row)

    def describing_unit(game: Game, index: int, row: Any) -> None:
        describe_unit(game, game.units[index], row)

    playing = mustering, restoring, proceeding, listing, applying
    wrapped: Any = map(kernel, (*playing, describing_options, describing_battle, describing_unit))
    return Kernels(*wrapped, no_ability, action_details, read_position, write_position)  # type: ignore[call-arg]
