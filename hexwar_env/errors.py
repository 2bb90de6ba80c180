"""The errors that HexWar raises on purpose."""


class InputError(ValueError):
    """A name, file or argument is wrong. The message says where, what, and what to do."""


class IllegalActionError(InputError):
    """The rules do not allow the action now. The battle is as it was."""
