"""Checks a data file, and lays its image out in memory."""

from typing import Any

from hexwar_env.compiler.kernels import kernel
from hexwar_env.compiler.memory import copy_bytes, table_at, table_in
from hexwar_env.embedded.contents import CHECKED_FROM, DATA_FORMAT, LARGEST_IMAGE, MAGIC, Heading
from hexwar_env.embedded.handles import Memory, give_back
from hexwar_env.embedded.interface import BAD_DATA
from hexwar_env.embedded.workspace import LONGS, Workspace, reject, require_room
from hexwar_env.text.writer import BYTES

HEADING, HEADING_SIZE = Heading.dtype, Heading.dtype.itemsize
POLYNOMIAL, ALL_ONES = 0xEDB88320, 0xFFFFFFFF


@kernel
def crc32(space: Workspace, data: Any) -> int:
    for byte in range(256):
        rest = byte
        for _ in range(8):
            rest = rest >> 1 ^ POLYNOMIAL * (rest & 1)
        space.crc_table[byte] = rest
    rest = ALL_ONES
    for place in range(len(data)):
        rest = space.crc_table[(rest ^ data[place]) & 255] ^ rest >> 8
    return rest ^ ALL_ONES


@kernel
def require_whole(space: Workspace, holds: bool) -> None:
    if not holds:
        reject(space, BAD_DATA, "data", "is damaged, or is no hexwar.data; copy it again, as a binary file")


@kernel
def lay_out_image(space: Workspace, address: int, size: int, engine: int, memory: Memory) -> None:
    require_whole(space, address != 0 and HEADING_SIZE <= size <= 2 * LARGEST_IMAGE)
    data = table_at(address, BYTES, size)
    heading: Heading = table_in(data, 0, HEADING, 1)[0]
    require_whole(space, heading.magic == MAGIC and heading.checksum == crc32(space, data[CHECKED_FROM:]))
    if heading.format != DATA_FORMAT or heading.engine != engine:
        fault = (
            "was exported for another game or by another HexWar than this library; ship both from one export"
        )
        reject(space, BAD_DATA, "data", fault)
    give_back(memory)  # so that the image starts as zeros
    require_room(space, memory, heading.image_size)
    image = table_at(memory.address, BYTES, heading.image_size)
    addresses = table_in(data, HEADING_SIZE, LONGS, heading.address_count)
    runs = table_in(data, HEADING_SIZE + 8 * len(addresses), LONGS, 2 * heading.run_count)
    place = HEADING_SIZE + 8 * (len(addresses) + len(runs))
    for run in range(heading.run_count):
        copy_bytes(image[runs[2 * run] :], data[place:], runs[2 * run + 1])
        place += runs[2 * run + 1]
    for index in range(len(addresses)):
        table_in(image, addresses[index], LONGS, 1)[0] += memory.address
