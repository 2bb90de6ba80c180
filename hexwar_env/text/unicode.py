"""Characters in UTF-8."""

from typing import Any

from hexwar_env.compiler.kernels import kernel


@kernel
def is_character(code: int) -> bool:
    """Half a surrogate pair is none."""
    return code <= 0x10FFFF and not 0xD800 <= code <= 0xDFFF


@kernel
def following_bytes(code: int) -> int:
    """How many come after the character's first."""
    return int(code >= 0x80) + int(code >= 0x800) + int(code >= 0x10000)


@kernel
def character_length(text: Any, at: int) -> int:
    """In bytes; 0 if no whole character begins there."""
    first = int(text[at])
    if first < 0x80:
        return 1
    following = int(first >= 0xC0) + int(first >= 0xE0) + int(first >= 0xF0)
    if following == 0 or first >= 0xF8 or at + following >= len(text):
        return 0
    code = first & 0x3F >> following
    for place in range(at + 1, at + 1 + following):
        if text[place] >> 6 != 2:
            return 0
        code = code << 6 | int(text[place]) & 0x3F
    return 1 + following if is_character(code) and following_bytes(code) == following else 0
