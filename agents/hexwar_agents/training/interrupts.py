"""Ctrl-C that stops the learning, and cannot stop the saving."""

import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass


@dataclass
class CtrlC:
    raises: bool = True  # until the first press; later ones are only noted
    pressed: bool = False

    def press(self, *_: object) -> None:
        raises, self.raises, self.pressed = self.raises, False, True
        if raises:
            raise KeyboardInterrupt


@contextmanager
def one_interrupt() -> Iterator[CtrlC]:
    """A program's own handler is left in place."""
    ctrl_c, usual = CtrlC(), signal.default_int_handler
    if threading.current_thread() is not threading.main_thread() or signal.getsignal(signal.SIGINT) != usual:
        yield ctrl_c
        return
    signal.signal(signal.SIGINT, ctrl_c.press)
    try:
        yield ctrl_c
    finally:
        signal.signal(signal.SIGINT, usual)
