"""What a data file holds: an image of memory, without its long runs of zeros.

After the heading come the places in the image that hold addresses, then each run's place and length, and
then the runs' bytes.
"""

from typing import Annotated

from hexwar_env.compiler.records import Byte, Long, Record, Table
from hexwar_env.core.game import LOG_DETAILS
from hexwar_env.engine.blocks import Layout
from hexwar_env.text.reading import UNITS

MAGIC, DATA_FORMAT = int.from_bytes(b"HexWar\r\n", "little"), 1
CHECKED_FROM = 16  # the checksum is of all the bytes from here on
LARGEST_IMAGE = 1 << 30
# The lists of the library's own glossary.
SCENARIO_NAMES, SCENARIO_TEXTS, BOT_NAMES, PURPOSE_NAMES, SUMMARY = range(UNITS + 1, UNITS + 6)
PLAIN = -1  # in place of a list: the field is a number


class Heading(Record):
    magic: Long
    checksum: Long  # CRC-32
    format: Long
    engine: Long  # a hash of the engine's sources, which the library must share
    image_size: Long
    address_count: Long
    run_count: Long


class Shape(Record):
    """How to write one kind of event or action. Each number here is a list of the scenario's glossary."""

    code: int
    words: int  # such as "event", then what that holds, and then the keys of its fields
    defaults: int  # as JSON, by field
    tables: Annotated[Table[int], LOG_DETAILS]  # by field: the JSON of each number from −1 up, or PLAIN
    by_unit: Annotated[Table[Byte], LOG_DETAILS]  # the field has such a list for each unit, in order


class Stocked(Record):
    """One scenario."""

    setup: Long
    glossary: Long
    glossary_size: int
    shapes: Long  # the actions', by head, and then the events'
    shape_count: int
    hexes: int  # the list of the JSON of each hex, from −1 up
    block_size: int
    copy_count: int  # for search
    searching: bool  # the tactic of one of its units does
    layout: Layout


class Contents(Record):
    """It begins the image."""

    glossary: Long
    glossary_size: int
    scenarios: Long
    bots: Long  # a `Player` for each
    purposes: Long  # the code of each kind of roll
    lineup: Long
