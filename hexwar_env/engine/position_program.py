"""The compiled entry by which Python reads and writes positions. It is compiled when first needed."""

from typing import Any

from hexwar_env.compiler.memory import address_of
from hexwar_env.engine import hooks
from hexwar_env.engine.blocks import game_in, header_in
from hexwar_env.text.document import clear
from hexwar_env.text.parsing import parse
from hexwar_env.text.reading import Reading
from hexwar_env.text.writer import start_writing


def convert(
    reads: bool,
    text: Any,
    glossary: Any,
    documents: Any,
    lists: Any,
    blocks: Any,
    layouts: Any,
    drawn_setups: Any,
    setups: Any,
    state_kind: Any,
    unit_kind: Any,
    works: Any,
) -> int:
    """Read the first battle's position from `text`, or else write it there and return its length."""
    origin, document, listed = header_in(blocks[0]).origin, documents[0], lists[0]
    setup = drawn_setups[origin.draw_number] if origin.drawn else setups[origin.scenario]
    game = game_in(blocks[0], layouts[0], state_kind, unit_kind, setup, works[0])
    clear(document)
    if reads:
        listed.root = parse(document, text, "position")
        hooks.read_position(game, Reading(document, glossary), listed)
        return 0
    start_writing(document.strings, address_of(text), len(text))
    hooks.write_position(game, glossary, document.strings)
    return int(document.strings.length)
