"""A side's view of a battle under fog: a battle in which each unseen enemy stands as the side remembers it.

Whatever decides is given the view, and so needs no code for fog. A view lies in `Work`, and shares the
battle's map and routes: those to enemies are only ever worked out in a view.
"""

from hexwar_env.board.atlas import forget_pursuits
from hexwar_env.board.guesses import draw_hex, moves_since_seen, rule_out_hexes, take_hex
from hexwar_env.board.memories import OUTDATED, memory_of, remember
from hexwar_env.board.units import UNSEEN, count_holder, mark, move
from hexwar_env.compiler.kernels import inlined_kernel, kernel
from hexwar_env.compiler.lanes import wipe
from hexwar_env.compiler.memory import copy_record, table_in, wipe_record
from hexwar_env.core.dice import GUESS_STREAM, seed_stream
from hexwar_env.core.game import NO_DECISION, ROOM_FOR_STATE, Game, GameOf, Unit
from hexwar_env.core.setups import NOBODY
from hexwar_env.engine import hooks

SPREAD = 2.0  # hexes. Search expects enemies to have made for the objectives, or for its own side


@inlined_kernel
def last_view(game: Game) -> Game:
    """The one that `make_view` made."""
    state = table_in(game.work.last_view, 0, game.state, 1)[0]
    units = table_in(game.work.last_view, ROOM_FOR_STATE, game.units, game.setup.unit_count)
    return GameOf(state, units, game.hexes, game.routes, game.setup, game.work)


@inlined_kernel
def as_known(game: Game) -> Game:
    """The battle as the side that decides knows it. It holds from `play_on` until another view is made."""
    return last_view(game) if game.setup.fog and not game.state.over else game


@kernel
def update_memories(game: Game) -> None:
    """With what both sides know. The slow part is done once a round, and when a memory has changed."""
    state = game.state
    for index in range(game.setup.unit_count):
        unit = game.units[index]
        if unit.unseen:
            known, true_mark = memory_of(game, unit), state.marks[index]
            outdated = known.recalled == OUTDATED or (known.alive and known.recalled != state.round_number)
            hooks.recall(game, known, unit, outdated)
            if outdated:
                known.health *= unit.health > 0
                wipe(known.objective_routes)
                mark(game, known)
                known.marked, known.recalled = state.marks[index], state.round_number
                state.marks[index] = true_mark
    state.stirred = False


@kernel
def make_view(game: Game, side: int) -> None:
    """B16: a side knows its own units, the enemies that it sees, and its memories of the rest."""
    update_memories(game)
    view = last_view(game)
    state = view.state
    copy_record(state, game.state, game.setup.spare_in_state)
    for index in range(game.setup.unit_count):
        unit, shown = game.units[index], view.units[index]
        if unit.side != side and unit.unseen:
            stand_in(view, shown, memory_of(game, unit), unit)
        else:
            copy_record(shown, unit, game.setup.spare_in_unit)
            shown.unseen, shown.seen_round, shown.seen_at, shown.lookout = False, 0, unit.hex, 0
            shown.found &= unit.side != side
            state.marks[index] &= ~UNSEEN
    wipe_record(state.dice)
    wipe_record(state.luck)
    wipe_record(state.agent_streams[1 - side])
    state.known_to, state.decisions, state.choices[1 - side] = 1 + side, state.choices[side], 0
    if state.side != side or state.over:  # what the other side is deciding would give it away
        state.over, state.head, state.side, state.actor, state.about = True, NO_DECISION, side, NOBODY, 0
    hooks.veil(view)


@kernel
def stand_in(view: Game, shown: Unit, known: Unit, unit: Unit) -> None:
    """Show the memory in place of the unit, in the side's totals too."""
    copy_record(shown, known, view.setup.spare_in_unit)
    shown.is_memory, view.state.marks[unit.number] = False, known.marked
    if not unit.reserve:
        view.state.health[unit.side] += known.health - unit.health
        if unit.alive:
            count_holder(view, unit, -1)
            count_holder(view, known, 1)


@kernel
def become_view(game: Game, side: int) -> None:
    """Overwrite the battle with a side's view. If it is played on, the enemy starts by seeing that side."""
    make_view(game, side)
    view = last_view(game)
    copy_record(game.state, view.state, game.setup.spare_in_state)
    for index in range(game.setup.unit_count):
        copy_record(game.units[index], view.units[index], game.setup.spare_in_unit)
        remember(game, view.units[index])
    for each in range(2):
        forget_pursuits(game, each)


@kernel
def draw_enemies(game: Game, seed: int) -> bool:
    """In a battle that has become a view, put each unseen enemy where it could be. False if none is."""
    first, side, any_drawn = game.setup.first_unit, game.state.side, False
    sum_q = sum_r = count = 0
    for index in range(first[side], first[side + 1]):
        if game.units[index].alive:
            sum_q, sum_r, count = sum_q + game.units[index].q, sum_r + game.units[index].r, count + 1
    for index in range(first[1 - side], first[2 - side]):
        foe = game.units[index]
        if foe.alive and foe.unseen:
            if not any_drawn:
                seed_stream(game.work.guesses, seed, GUESS_STREAM)
                rule_out_hexes(game, side)
                any_drawn = True
            lure_q, lure_r = 2 * sum_q // max(count, 1), 2 * sum_r // max(count, 1)
            move(game, foe, draw_hex(game, foe, moves_since_seen(game, foe), lure_q, lure_r, SPREAD))
            take_hex(game, foe)
            hooks.guess(game, foe)
    return any_drawn
