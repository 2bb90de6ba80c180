"""Galactic Warfare's own keys in a position."""

from typing import Any, Literal

from hexwar_env.core.game import NO_DECISION
from hexwar_env.core.setups import NOBODY
from hexwar_env.engine.position import (
    DecisionPosition,
    Listed,
    Position,
    UnitPosition,
    index_of,
    require,
    within,
    write_columns,
)
from hexwar_env.engine.stage import Stage
from hexwar_env.galactic.activation import moves_after_shooting
from hexwar_env.galactic.engagement import is_beside
from hexwar_env.galactic.melee import may_declare, may_fight
from hexwar_env.galactic.state import ACTIVATE, ACTIVATION, FIGHT, HAND_TO_HAND, MOVE, ORDERS, TARGET


class GalacticUnit(UnitPosition):
    wounds: int | None = None
    """Left. Default: `health`, or else all."""
    waiting: bool | None = None
    """It can still be activated in this turn. Default: true, where that is possible."""
    withdrew: bool = False
    """It left an engagement in this turn."""
    fight: str | None = None
    """The enemy that it has declared against."""
    engaged: bool = False
    """For display."""

    @property
    def left(self) -> int | None:
        return self.health if self.wounds is None else self.wounds

    def survives(self, design: Any) -> bool:
        return self.left != 0


class GalacticDecision(DecisionPosition):
    first: Literal["move", "shoot"] = "move"
    """Which the activated model does first."""
    moved: bool = False
    """It has changed hex in this activation."""
    fired: dict[str, int] | None = None
    """Its shots so far, by weapon."""


class GalacticPosition(Position):
    first_side: Literal[0, 1] = 0
    """Who has the first turn of each round."""
    turn: Literal[0, 1] | None = None
    """Whose it is. Default: the deciding side's, or else `first_side`."""
    decision: GalacticDecision | None = None
    units: list[GalacticUnit] | None = None


def write_position(game: Any, stage: Stage, position: dict[str, Any]) -> None:
    state, names = game.state, stage.names
    position["first_side"], position["turn"] = int(state.first_side), int(state.turn)
    fields = (game.units[name].tolist() for name in ("waiting", "withdrew", "fight", "opponents"))
    for written, waiting, withdrew, fight, opponents in zip(position["units"], *fields, strict=False):
        written |= {
            "wounds": written["health"],
            "waiting": waiting,
            "withdrew": withdrew,
            "fight": None if fight == NOBODY or position["over"] else names.units[fight],
            "engaged": opponents > 0,
        }
    if state.head in (MOVE, TARGET):
        position["decision"] |= {
            "first": ORDERS[int(state.shoots_first)],
            "moved": bool(state.moved),
            "fired": dict(zip(names.abilities[state.actor], state.fired.tolist(), strict=False)),
        }


def read_position(game: Any, stage: Stage, position: GalacticPosition, listed: Listed) -> None:
    state, decision = game.state, position.decision or GalacticDecision()
    turn = next(side for side in (position.turn, decision.side, position.first_side) if side is not None)
    require(decision.side in (None, turn), "decision.side", "must be the side whose `turn` it is")
    state.first_side, state.turn = position.first_side, turn
    if state.phase == NOBODY:
        state.phase = HAND_TO_HAND if state.head == FIGHT else ACTIVATION
    if not position.over:
        _read_decision(game, stage, decision)
    moment = turn, int(state.phase), int(state.actor)
    units = [
        _read_unit(stage, index, listed.get(index) or GalacticUnit(name=info.name, alive=False), *moment)
        for index, info in enumerate(stage.units)
    ]
    write_columns(game.units, units)
    if state.head == FIGHT:
        require(may_fight(game, game.units[state.actor]), "decision.unit", "cannot fight")
    for index, written in listed.items():
        if written.withdrew or written.fight is not None:
            _read_contact(game, stage, index, written)


def _read_decision(game: Any, stage: Stage, decision: GalacticDecision) -> None:
    state, whole_side = game.state, decision.unit is None
    state.side, state.declaring = state.turn, state.phase == HAND_TO_HAND
    state.next_model = stage.first_unit[state.turn] if whole_side else state.actor + 1
    if state.head == NO_DECISION:
        activated = TARGET if decision.first == "shoot" or decision.moved or decision.fired else MOVE
        state.head = FIGHT if state.declaring else ACTIVATE if whole_side else activated
    phase = HAND_TO_HAND if state.head == FIGHT else ACTIVATION
    require(state.phase == phase, "decision.kind", f"is only asked in the {stage.names.phases[phase]} phase")
    if state.head == FIGHT and whole_side:
        state.head = NO_DECISION  # the first model that can fight is asked
        return
    require(whole_side == (state.head == ACTIVATE), "decision.unit", "is null exactly at an activation")
    if state.head in (MOVE, TARGET):
        _read_activation(game, stage, decision)


def _read_activation(game: Any, stage: Stage, decision: GalacticDecision) -> None:
    state = game.state
    weapons = game.setup.designs[game.units[state.actor].design].weapons
    state.shoots_first, state.moved, state.fired[:] = decision.first == "shoot", decision.moved, 0
    for name, shots in (decision.fired or {}).items():
        number = index_of(name, stage.names.abilities[state.actor], "decision.fired", "weapon")
        state.fired[number] = within(shots, 0, weapons[number].shots, f"decision.fired.{name}")
    has_had_move = state.head == TARGET and not state.shoots_first
    require(has_had_move or not decision.moved, "decision.moved", "is true, but the move is yet to come")
    if state.head == MOVE and state.fired.any():
        require(moves_after_shooting(game), "decision.fired", "has shots that no move can follow")


def _read_unit(
    stage: Stage, index: int, written: GalacticUnit, turn: int, phase: int, actor: int
) -> dict[str, Any]:
    info, where = stage.units[index], f"units.{written.name}"
    least, most = (1, info.health) if written.alive else (0, 0)
    wounds = within(most if written.left is None else written.left, least, most, where, ".wounds")
    in_turn = bool(written.alive) and info.side == turn
    may_wait = in_turn and phase == ACTIVATION and index != actor
    waiting = may_wait and not written.withdrew if written.waiting is None else written.waiting
    fault = "is only for a model in play that its side could activate later in this turn"
    require(may_wait or not waiting, f"{where}.waiting", fault)
    fault = "is only for a model that has moved in this turn"
    require(not written.withdrew or (in_turn and not waiting), f"{where}.withdrew", fault)
    return {"health": wounds, "waiting": waiting, "withdrew": written.withdrew, "fight": NOBODY}


def _read_contact(game: Any, stage: Stage, index: int, written: GalacticUnit) -> None:
    """For a model that has left a fight, or declared one."""
    state, unit, where = game.state, game.units[index], f"units.{written.name}"
    beside = any(foe.alive and foe.side != unit.side and is_beside(unit, foe) for foe in game.units)
    require(not (written.withdrew and beside), f"{where}.withdrew", "but a move cannot end next to an enemy")
    if written.fight is None:
        return
    declared = unit.side == state.turn and state.head == FIGHT and index < state.actor
    fault = "is only for a model that can fight, and has had its declaration"
    require(declared and may_fight(game, unit), f"{where}.fight", fault)
    unit.fight = index_of(written.fight, stage.names.units, f"{where}.fight", "unit")
    target = game.units[unit.fight]
    in_reach = target.alive and target.side != unit.side and may_declare(game, unit, target, False)
    require(in_reach, f"{where}.fight", f"{written.fight} is no enemy that it could reach and harm")
    fault = f"{written.name} is next to an enemy, so it cannot charge"
    require(may_declare(game, unit, target, beside), f"{where}.fight", fault)
