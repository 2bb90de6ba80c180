"""Refuses work that would not fit in memory, before it starts."""

from hexwar_env.errors import InputError

TRIFLE = 2**28  # bytes; not worth asking the system about


def require_memory(needed: int, what: str, lower: str) -> None:
    if needed > TRIFLE:
        from hexwar_env.allowance import free_memory  # psutil is slow to import

        free = free_memory()
        if needed > free:
            raise InputError(
                f"{what} would need about {needed / 1e9:,.1f} GB of memory, and {free / 1e9:,.1f} GB is "
                f"free; lower {lower}"
            )
