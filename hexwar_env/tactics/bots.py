"""The bots that a tactic may extend: the shipped ones, and networks' files. None runs a user's code."""

import hashlib
import re
from collections.abc import Callable
from functools import cache, lru_cache
from importlib.metadata import entry_points
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

from hexwar_env.core.limits import MAX_BOT_BYTES
from hexwar_env.errors import InputError
from hexwar_env.files.bundle import read_start
from hexwar_env.files.shipped import find_beside
from hexwar_env.files.suggest import match, quote

if TYPE_CHECKING:
    from hexwar_env.agents.base import BaseAgent

# With the tactic that scores the options for each, unless a network does.
SHIPPED_BOTS = {
    "easy": "tactician",
    "normal": "tactician",
    "veteran": None,
    "hard": "tactician",
    "champion": None,
}
_READ: dict[str, "BotFile"] = {}


class BotFile(str):
    """A network's file, by a name that its content gives. Plain data can name it once it has been read."""

    path: Path
    data: bytes

    def __new__(cls, path: Path, data: bytes) -> Self:
        self = super().__new__(cls, f"onnx#{hashlib.sha256(data).hexdigest()[:16]}")
        self.path, self.data = path, data
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        return _remembered, (self.path, self.data)


def _remembered(path: Path, data: bytes) -> BotFile:
    bot = BotFile(path, data)
    _READ[bot] = bot
    return bot


@cache
def agent_loader() -> Callable[[str | Path], Any]:
    """The package of the bots imports this one, so it offers its `load_agent` as an entry point."""
    [point, *_] = entry_points(group="hexwar_env", name="load_agent")
    loader: Callable[[str | Path], Any] = point.load()
    return loader


def find_bot(source: str, ruleset: str, beside: Path | None) -> str | None:
    """None if `source` names no bot. Only a file, which lies `beside`, may name another."""
    if source.lower().startswith(("py:", "cmd:")):
        raise InputError(
            f"{quote(source)} would run code, which a file may not ask for; name a tactic or a bot"
        )
    if re.fullmatch("onnx#[0-9a-f]{16}", source):
        if source not in _READ:
            raise InputError("stands for a bot's file that is not at hand; load the file that names it first")
        bot = _READ[source]
    elif source.lower().endswith(".onnx") and beside:
        path = find_beside(beside, "bot", source, {}, "*.onnx")
        bot = BotFile(path, read_start(path, MAX_BOT_BYTES + 1))
        if len(bot.data) > MAX_BOT_BYTES:
            raise InputError(f"{path}: larger than the limit for a bot, {MAX_BOT_BYTES // 10**6} MB")
    else:
        return match(source, SHIPPED_BOTS)
    load_bot(bot).check(ruleset)
    return _remembered(bot.path.resolve(), bot.data)


@lru_cache(maxsize=32)
def load_bot(bot: str) -> "BaseAgent":
    """One that `find_bot` gave."""
    agent: BaseAgent = agent_loader()(bot)
    return agent
