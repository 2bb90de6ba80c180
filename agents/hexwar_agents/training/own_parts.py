"""A user's network, loss and callback, and what is said when one of them fails."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from hexwar_agents.agents.specs import find_in_python
from hexwar_agents.arena.playing.forfeits import reason_for
from hexwar_env.errors import InputError
from hexwar_env.files.suggest import quote

if TYPE_CHECKING:
    from torch import nn

Part = Callable[..., Any]


class Update(NamedTuple):
    """What a callback is given after each update."""

    steps: int
    seconds: float  # of learning
    done: float  # the share of the budget that is spent
    network: "nn.Module"
    metrics: dict[str, float]  # the update's losses. What the callback adds is logged with them
    folder: Path


class OwnParts(NamedTuple):
    network: Part | None = None
    loss: Part | None = None
    callback: Part | None = None

    @property
    def names(self) -> dict[str, str]:
        """Of the parts that a resumed run must have again."""
        parts = {key: part for key, part in self._asdict().items() if part is not None and key != "callback"}
        return {key: getattr(part, "__name__", type(part).__name__) for key, part in parts.items()}


def own_part(key: str, given: Any) -> Part | None:
    """From the thing itself, or from words such as py:FILE.py:NAME."""
    if isinstance(given, str):
        if not given.strip().lower().startswith("py:"):
            raise InputError(f"--{key}: expected py:FILE.py:NAME or py:MODULE:NAME; found {quote(given)}")
        with blaming(key):
            given = find_in_python(given.strip())
    if given is None or callable(given):
        return given  # type: ignore[no-any-return]
    raise InputError(f"{key}: expected a class or a function; found {quote(given)}")


@contextmanager
def blaming(part: str) -> Iterator[None]:
    """The error stays as the cause, with its traceback."""
    try:
        yield
    except InputError:
        raise
    except Exception as error:
        raise InputError(f"the {part} {reason_for(error)}") from error
