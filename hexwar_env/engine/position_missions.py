"""Checks and takes up what a position says of a mission (B12 to B15)."""

from hexwar_env.board.arrivals import is_placed_by_player, starts_off_table
from hexwar_env.compiler.kernels import kernel
from hexwar_env.core.game import COMING, LEFT, NO_DECISION, Game, Unit
from hexwar_env.core.setups import NOBODY, ROUND_LIMIT, WIPED_OUT
from hexwar_env.engine.position_words import ABSENCES, OBJECTIVES, REASONS
from hexwar_env.text.document import ABSENT, member
from hexwar_env.text.glossary import UNKNOWN, count_words, word
from hexwar_env.text.reading import Reading, flag, given, has, named, pair, require, require_names


@kernel
def read_absence(game: Game, reading: Reading, node: int, unit: Unit) -> None:
    """The round and the phase are known. A unit that is `away` is not `alive`."""
    start, state = game.setup.starts[unit.number], game.state
    unit.away = 1 + named(reading, node, "away", ABSENCES, "absence")
    if unit.away == 0 and not has(reading, node, "alive") and starts_off_table(game, unit):
        is_next = state.deploying and unit.number != state.actor and not has(reading, node, "at")
        unit.away = COMING * (max(start.arrives, 1) + is_next > state.round_number)
    may_come = unit.away != COMING or starts_off_table(game, unit)
    require(reading, may_come, node, "away", "is `coming`, but the unit starts on the table")
    require(reading, unit.away != LEFT or start.exits != 0, node, "away", "is `left`, but it has no exit")
    if unit.away:
        require(reading, not flag(reading, node, "alive", False), node, "alive", "must be false while `away`")
        unit.alive = False


@kernel
def read_deploying(game: Game, reading: Reading, root: int) -> None:
    """The decision's kind and unit are known."""
    setup, state = game.setup, game.state
    if state.phase == NOBODY and state.head == setup.deploy_head:
        state.phase = setup.deploy_phase
    state.deploying = state.phase == setup.deploy_phase
    is_asked = state.head == NO_DECISION or state.deploying == (state.head == setup.deploy_head)
    require(reading, is_asked, root, "decision.kind", "is not asked in this phase")
    if not state.deploying:
        return
    require(reading, setup.mission, root, "phase", "is `deployment`, but no unit of the scenario comes on")
    state.head = NO_DECISION if state.actor == NOBODY else setup.deploy_head
    is_players = state.actor == NOBODY or is_placed_by_player(game, game.units[state.actor])
    require(reading, is_players, root, "decision.unit", "is not one that its player places")


@kernel
def read_streaks(game: Game, reading: Reading, root: int) -> None:
    held, most = given(reading, root, "held"), game.setup.scorings * game.state.round_number
    require_names(reading, held, OBJECTIVES, "objective")
    for index in range(game.setup.objective_count):
        game.state.streaks[index] = 0
    for index in range(count_words(reading.glossary, OBJECTIVES)):
        node = member(reading.document, held, word(reading.glossary, OBJECTIVES, index))
        if node != ABSENT:
            first, second = pair(reading, node, 0, most)
            require(reading, first == 0 or second == 0, node, "", "only one side can have earned it last")
            game.state.streaks[index] = first - second


@kernel
def read_reason(game: Game, reading: Reading, root: int, wiped_out: bool) -> None:
    reason = named(reading, root, "reason", REASONS, "reason")
    fault = "must be null until the battle is over"
    require(reading, game.state.over or reason == UNKNOWN, root, "reason", fault)
    game.state.reason = reason if reason != UNKNOWN else WIPED_OUT if wiped_out else ROUND_LIMIT
