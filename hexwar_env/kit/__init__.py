"""All that a new game needs of HexWar. See docs/rulesets.md."""

from hexwar_env.board.units import distance
from hexwar_env.board.victory import end_round, score_objectives
from hexwar_env.compiler.kernels import checked_kernel as kernel
from hexwar_env.compiler.records import Table
from hexwar_env.core.actions import Movement
from hexwar_env.core.dice import purpose, roll
from hexwar_env.core.events import AnyUnitName, Event, Flag, HexCoordinates, SideName, UnitName
from hexwar_env.core.log import log
from hexwar_env.core.meanings import HexNumber, SideNumber, UnitNumber
from hexwar_env.core.setups import NOBODY
from hexwar_env.engine.asking import ask, offer
from hexwar_env.kit.attacks import attack, chance, describe_attack, hurt, odds, score
from hexwar_env.kit.decisions import (
    Aim,
    Choice,
    Pick,
    destination,
    offer_moves,
    offer_target,
    offer_unit,
    picked,
    target_of,
)
from hexwar_env.kit.engine_hooks import kernels
from hexwar_env.kit.ground import beyond, hexes_apart, is_open, neighbour, place, sees, unit_at, walk
from hexwar_env.kit.records import BattleRow, OptionRow, State, Unit, UnitRow, design_of
from hexwar_env.kit.ruleset import NewGame
from hexwar_env.kit.schema import UnitType, whole

__all__ = [
    "NOBODY", "Aim", "AnyUnitName", "BattleRow", "Choice", "Event", "Flag", "HexCoordinates", "HexNumber",
    "Movement", "NewGame", "OptionRow", "Pick", "SideName", "SideNumber", "State", "Table", "Unit",
    "UnitName", "UnitNumber", "UnitRow", "UnitType", "ask", "attack", "beyond", "chance", "describe_attack",
    "design_of", "destination", "distance", "end_round", "hexes_apart", "hurt", "is_open", "kernel",
    "kernels", "log", "neighbour", "odds", "offer", "offer_moves", "offer_target", "offer_unit", "picked",
    "place", "purpose", "roll", "score", "score_objectives", "sees", "target_of", "unit_at", "walk", "whole",
]  # fmt: skip
