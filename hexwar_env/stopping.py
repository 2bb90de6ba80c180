"""Giving up long work part-way: when its time is up, or nobody wants the result any more."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

Condition = Callable[[], bool]

_CONDITIONS = ContextVar[tuple[Condition, ...]]("conditions", default=())


class _Stopped(BaseException):
    """Like KeyboardInterrupt, it is no failure of the agent that it passes through."""


@contextmanager
def until(condition: Condition) -> Iterator[None]:
    """The block is left, with no error, at this thread's first `checkpoint` at which `condition` holds."""
    token = _CONDITIONS.set((*_CONDITIONS.get(), condition))
    try:
        yield
    except _Stopped as stopped:
        if stopped.args[0] is not condition:
            raise
    finally:
        _CONDITIONS.reset(token)


def checkpoint() -> None:
    """Call it between pieces of long work, where no battle that anyone keeps is half changed."""
    for condition in _CONDITIONS.get():
        if condition():
            raise _Stopped(condition)
