"""The position of a batch's first battle, as JSON. The engine reads, checks and writes it."""

import threading
from collections.abc import Callable, Mapping
from typing import Any
from weakref import WeakKeyDictionary

import numpy as np
from numpy.typing import NDArray
from pydantic_core import from_json, to_json

from hexwar_env.compiler.cache import compile_entry
from hexwar_env.compiler.strings import KernelRefusedError
from hexwar_env.engine import loop
from hexwar_env.engine.position import listed_order, refuse, require, validate
from hexwar_env.engine.position_program import convert
from hexwar_env.engine.position_reading import Listed
from hexwar_env.engine.position_words import position_words
from hexwar_env.engine.ruleset import Ruleset
from hexwar_env.engine.stage import Stage
from hexwar_env.errors import FieldError
from hexwar_env.files.problems import printable
from hexwar_env.files.suggest import unknown
from hexwar_env.runtime.batch import Batch, Indices
from hexwar_env.runtime.scratch import scratch_for
from hexwar_env.text.document import Document
from hexwar_env.text.glossary import make_glossary


class _Scratch(threading.local):
    def __init__(self) -> None:
        self.documents, self.lists = Document.sparse_zeros(1), Listed.zeros(1)
        self.text = np.empty(1 << 16, np.uint8)


_SCRATCH = _Scratch()
_GLOSSARIES = WeakKeyDictionary[Stage, NDArray[np.uint8]]()
_COMPILED: dict[Ruleset, Callable[..., int]] = {}
_COMPILING = threading.Lock()


def _convert(batch: Batch, stage: Stage, reads: bool, text: NDArray[np.uint8]) -> int:
    tables, ruleset = batch.tables, batch.tables.ruleset
    if stage not in _GLOSSARIES:
        _GLOSSARIES[stage] = make_glossary(position_words(stage, ruleset))
    battle = batch.blocks.data, tables.layout.records, batch.draws.setups, tables.setups
    kinds, (works, _) = (ruleset.state.dtype, ruleset.unit.dtype), scratch_for(ruleset).arrays
    arguments = reads, text, _GLOSSARIES[stage], _SCRATCH.documents, _SCRATCH.lists, *battle, *kinds, works
    if ruleset not in _COMPILED:
        with _COMPILING:
            if ruleset not in _COMPILED:
                _COMPILED[ruleset] = compile_entry(convert, ruleset, arguments, "positions")
    return _COMPILED[ruleset](*arguments)


def position_text(batch: Batch, stage: Stage) -> bytes:
    while (length := _convert(batch, stage, False, _SCRATCH.text)) > len(_SCRATCH.text):
        _SCRATCH.text = np.empty(2 * length, np.uint8)
    return _SCRATCH.text[:length].tobytes()


def write_position(batch: Batch, stage: Stage) -> dict[str, Any]:
    position: dict[str, Any] = from_json(position_text(batch, stage))
    return position


def _plain(value: Any) -> Any:
    """For what JSON has no form of. NumPy's numbers and arrays have plain ones."""
    return dict(value) if isinstance(value, Mapping) else value.tolist()


def read_position(batch: Batch, stage: Stage, position: Mapping[str, Any]) -> None:
    """Over a battle that has just begun. It must then be given the order RESTORE."""
    model = batch.tables.ruleset.position
    if position.get("listed"):
        _check_order(stage, validate(model, {"scenario": "", "listed": position["listed"]}).listed or {})
    try:
        text = to_json({**position, "scenario": "", "listed": None}, fallback=_plain)
        _convert(batch, stage, True, np.frombuffer(bytearray(text), np.uint8))
    except (KernelRefusedError, AttributeError, ValueError) as error:
        validate(model, position)  # which has better words for a wrong type or an unknown key
        if isinstance(error, KernelRefusedError):
            raise _fault_in(_SCRATCH.documents[0]) from None
        refuse("", "holds something that JSON cannot, such as half of a surrogate pair")


def lay_position(batch: Batch, battles: Indices, position: Mapping[str, Any]) -> None:
    """The same over some battles of a batch, which name its scenario. They keep their seeds and seats."""
    one, parts = batch.copy(battles[:1]), batch.tables.layout.parts
    one.recording = False
    one.run_one(loop.START)
    read_position(one, one.stage(0), position)
    written = slice(parts["mask"].start, parts["routes"].start)
    batch.blocks.data[battles, written] = one.blocks.data[:, written]


def _check_order(stage: Stage, listed: Mapping[str, list[str]]) -> None:
    for design, parts in listed_order(stage).items():
        written = listed.get(design, parts)
        fault = "its keys have been reordered, which changes the unit; use a JSON tool that keeps their order"
        require(written == parts or sorted(written) != sorted(parts), f"scenario.units.{design}", fault)


def _fault_in(document: Any) -> FieldError:
    where, fault, what = (
        document[f"{part}_letters"][: document[part].length].tobytes().decode(errors="replace")
        for part in ("where", "fault", "what")
    )
    if what:
        known, _, name = what.partition("\0")
        kind, *choices = known.split("\n")
        fault = str(unknown(kind, name, choices))
    return FieldError(printable(where), printable(fault))
