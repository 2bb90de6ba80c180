"""A bot's file: an ONNX graph, and a card that says which game and columns it was made for."""

import hashlib
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Any, Literal

import onnx
from google.protobuf.message import DecodeError, Message
from pydantic import BaseModel, Field, ValidationError

from hexwar_agents.agents.memories import MAX_MEMORY
from hexwar_env.core.limits import MAX_BOT_BYTES
from hexwar_env.errors import InputError
from hexwar_env.files.suggest import advice
from hexwar_env.runtime.observer import Form

FORMAT = 1
LATEST_FORMAT = 2  # only for a bot with `observes` or `memory`, so that earlier releases still open the rest
CARD_KEY = "hexwar"
UNSEALED = "0" * 64


class Columns(BaseModel):
    battle: tuple[str, ...]
    units: tuple[str, ...]
    abilities: tuple[str, ...]
    options: tuple[str, ...]


class Observes(BaseModel):
    """For a bot that reads whole observations with more than features: the environment's keywords."""

    observation: Literal["features", "raw"]
    board: bool
    pointers: bool
    tables: dict[str, tuple[str, ...]]  # those that it reads, with their columns

    @property
    def form(self) -> Form:
        return Form(self.observation, "options" in self.tables, self.board, self.pointers)


class Card(BaseModel):
    format: int = FORMAT
    ruleset: str
    rules: int | str = 0  # the version of it that the bot learned
    features: Columns
    rows: dict[Literal["units", "abilities", "options"], int] = {}  # if it fits only tables with so many
    observes: Observes | None = None
    values_need_options: bool = False
    deploys: bool = False  # whether it was made for scenarios in which players deploy
    memory: Annotated[int, Field(ge=0, le=MAX_MEMORY)] = 0  # numbers that it carries through a battle
    sha256: str = UNSEALED  # of the whole file, with zeros in this place


def seal(model: onnx.ModelProto, card: Card) -> bytes:
    """The bytes of the bot's file."""
    onnx.helper.set_model_props(
        model, {CARD_KEY: card.model_copy(update={"sha256": UNSEALED}).model_dump_json()}
    )
    data: bytes = model.SerializeToString()
    return data.replace(_stamp(UNSEALED), _stamp(hashlib.sha256(data).hexdigest()))


def _stamp(digest: str) -> bytes:
    return f'"sha256":"{digest}"'.encode()


def read_bytes(path: Path) -> bytes:
    if not path.is_file():
        nearby = [str(bot) for bot in sorted({*path.parent.glob("*.onnx"), *Path("runs").glob("*/bot.onnx")})]
        hint = advice(str(path), nearby) if nearby else "`hexwar train` makes one"
        raise InputError(f"{path}: no such bot file; {hint}")
    if path.stat().st_size > MAX_BOT_BYTES:
        raise InputError(f"{path}: larger than the limit for a bot, {MAX_BOT_BYTES // 10**6} MB")
    return path.read_bytes()


def damaged(name: str, fault: str) -> InputError:
    return InputError(f"{name} is damaged, or is not a HexWar bot: {fault}. Copy it again, or train another")


def unseal(data: bytes, name: str) -> tuple[onnx.ModelProto, Card]:
    """The graph and the card of a file that is whole, and that needs nothing outside itself."""
    try:
        model = onnx.load_model_from_string(data)
    except DecodeError:
        raise damaged(name, "it cannot be read as ONNX") from None
    written = next((entry.value for entry in model.metadata_props if entry.key == CARD_KEY), "")
    if (found := re.search(r'"format":\s*(\d{1,9})', str(written))) and not (
        FORMAT <= int(found[1]) <= LATEST_FORMAT
    ):
        raise InputError(
            f"{name} has bot format {found[1]}, but this HexWar reads formats {FORMAT} and "
            f"{LATEST_FORMAT}; upgrade it"
        )
    try:
        card = Card.model_validate_json(written)
    except ValidationError:
        raise damaged(name, "it does not say which game and columns it is for") from None
    if hashlib.sha256(data.replace(_stamp(card.sha256), _stamp(UNSEALED))).hexdigest() != card.sha256:
        raise damaged(name, "its checksum is wrong")
    for part in parts_of(model):
        if isinstance(part, onnx.TensorProto) and (part.external_data or part.data_location):
            raise damaged(name, "it asks for weights from another file")
    return model, card


def parts_of(message: Message) -> Iterator[Any]:
    yield message
    for field, value in message.ListFields():
        if field.message_type:
            for part in [value] if isinstance(value, Message) else value:
                yield from parts_of(part)
