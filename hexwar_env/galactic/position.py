"""Galactic Warfare's own keys in a position."""

from collections.abc import Sequence
from typing import Any, Literal

from hexwar_env.board.pieces import distance
from hexwar_env.core.tables import NOBODY
from hexwar_env.engine import position as shared
from hexwar_env.engine.position import index_of, require, within
from hexwar_env.engine.stage import Stage
from hexwar_env.galactic.activation import moves_after_shooting
from hexwar_env.galactic.attack import can_target
from hexwar_env.galactic.charge import longest_charge
from hexwar_env.galactic.melee import may_fight
from hexwar_env.galactic.state import ACTIVATE, ACTIVATION, FIGHT, HAND_TO_HAND, MOVE, ORDERS, TARGET


class UnitPosition(shared.UnitPosition):
    wounds: int  # left
    waiting: bool = False  # it can still be activated in this turn
    withdrew: bool = False  # it left an engagement in this turn
    fight: str | None = None  # the enemy that it has declared against
    # For display.
    engaged: bool = False


class DecisionPosition(shared.DecisionPosition):
    # Of the model that is activated.
    first: Literal["move", "shoot"] = "move"
    moved: bool = False
    fired: dict[str, int] = {}  # noqa: RUF012 (pydantic copies defaults)


class Position(shared.Position):
    first_side: Literal[0, 1]
    turn: Literal[0, 1]
    decision: DecisionPosition | None
    units: Sequence[UnitPosition]


def write_position(game: Any, stage: Stage, position: dict[str, Any]) -> None:
    state, names = game.state, stage.names
    position["first_side"], position["turn"] = int(state.first_side), int(state.turn)
    fields = (game.units[name].tolist() for name in ("waiting", "withdrew", "fight", "opponents"))
    for written, waiting, withdrew, fight, opponents in zip(position["units"], *fields, strict=False):
        written |= {
            "wounds": written["health"],
            "waiting": waiting,
            "withdrew": withdrew,
            "fight": None if fight == NOBODY or state.over else names.units[fight],
            "engaged": opponents > 0,
        }
    if state.head in (MOVE, TARGET):
        position["decision"] |= {
            "first": ORDERS[int(state.shoots_first)],
            "moved": bool(state.moved),
            "fired": dict(zip(names.abilities[state.actor], state.fired.tolist(), strict=False)),
        }


def read_position(game: Any, stage: Stage, position: Position) -> None:
    state = game.state
    state.first_side, state.turn = position.first_side, position.turn
    if decision := position.decision:
        _read_decision(game, stage, decision)
    for written in position.units:
        _read_unit(game, stage, written)


def _read_decision(game: Any, stage: Stage, decision: DecisionPosition) -> None:
    state = game.state
    require(decision.side == state.turn, "decision.side", "must be the side whose `turn` it is")
    phase = HAND_TO_HAND if state.head == FIGHT else ACTIVATION
    require(state.phase == phase, "decision.kind", f"is only asked in the {stage.names.phases[phase]} phase")
    whole_side = state.head == ACTIVATE
    require(whole_side == (decision.unit is None), "decision.unit", "is null exactly at an activation")
    state.declaring, state.next_model = state.head == FIGHT, state.actor + 1
    if state.head in (MOVE, TARGET):
        _read_activation(game, stage, decision)


def _read_activation(game: Any, stage: Stage, decision: DecisionPosition) -> None:
    state = game.state
    weapons = game.setup.designs[game.units[state.actor].design].weapons
    state.shoots_first, state.moved, state.fired[:] = decision.first == "shoot", decision.moved, 0
    for name, shots in decision.fired.items():
        number = index_of(name, stage.names.abilities[state.actor], "decision.fired", "weapon")
        state.fired[number] = within(shots, 0, weapons[number].shots, f"decision.fired.{name}")
    has_had_move = state.head == TARGET and not state.shoots_first
    require(has_had_move or not decision.moved, "decision.moved", "is true, but the move is yet to come")
    if state.head == MOVE and state.fired.any():
        require(moves_after_shooting(game), "decision.fired", "has shots that no move can follow")


def _read_unit(game: Any, stage: Stage, written: UnitPosition) -> None:
    state, index, where = game.state, stage.index[written.name], f"units.{written.name}"
    unit = game.units[index]
    least, most = (1, unit.full_health) if written.alive else (0, 0)
    unit.health = within(written.wounds, least, most, f"{where}.wounds")
    unit.waiting, unit.withdrew, unit.fight = written.waiting, written.withdrew, NOBODY
    in_turn = written.alive and unit.side == state.turn
    may_wait = in_turn and state.phase == ACTIVATION and index != state.actor
    fault = "is only for a model in play that its side could activate later in this turn"
    require(may_wait or not written.waiting, f"{where}.waiting", fault)
    fault = "is only for a model that has moved in this turn"
    require(not written.withdrew or (in_turn and not written.waiting), f"{where}.withdrew", fault)
    beside = (
        [foe for foe in game.units if foe.alive and foe.side != unit.side and distance(unit, foe) == 1]
        if written.withdrew or written.fight
        else []
    )
    require(not (written.withdrew and beside), f"{where}.withdrew", "but a move cannot end next to an enemy")
    if state.head == FIGHT and index == state.actor:
        require(may_fight(game.setup, unit), "decision.unit", "cannot fight")
    if written.fight is not None:
        declared = in_turn and state.head == FIGHT and index < state.actor and may_fight(game.setup, unit)
        require(declared, f"{where}.fight", "is only for a model that can fight, and has had its declaration")
        unit.fight = index_of(written.fight, stage.names.units, f"{where}.fight", "unit")
        target, designs = game.units[unit.fight], game.setup.designs
        require(
            target.alive
            and target.side != unit.side
            and distance(unit, target) <= longest_charge(designs[unit.design]) + 1
            and can_target(designs[unit.design].melee_weapon, designs[target.design]),
            f"{where}.fight",
            f"{written.fight} is no enemy that it could reach and harm",
        )
        fault = f"{written.name} is next to an enemy, so it cannot charge"
        require(not beside or distance(unit, target) == 1, f"{where}.fight", fault)
