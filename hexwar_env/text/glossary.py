"""Numbered lists of words, in one table of bytes.

It begins with whole numbers: for each list, where its words are and how many; then each word's start and end.
"""

from collections.abc import Sequence
from itertools import accumulate, chain, pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from hexwar_env.compiler.kernels import inlined_kernel, kernel
from hexwar_env.compiler.memory import table_in
from hexwar_env.text.writer import Writer, key, write_null, write_string

NUMBER = np.dtype(np.int32)
UNKNOWN = -1


def make_glossary(lists: Sequence[Sequence[str | bytes]]) -> NDArray[np.uint8]:
    """Equal lists are kept once."""
    distinct = list(dict.fromkeys(map(tuple, lists)))
    firsts = dict(zip(distinct, accumulate(map(len, distinct), initial=len(lists)), strict=False))
    words = [word.encode() if isinstance(word, str) else word for word in chain(*distinct)]
    ends = accumulate(map(len, words), initial=2 * NUMBER.itemsize * (len(lists) + len(words)))
    pairs = [*((firsts[tuple(each)], len(each)) for each in lists), *pairwise(ends)]
    return np.frombuffer(bytearray(np.array(pairs, NUMBER).tobytes() + b"".join(words)), np.uint8)


@kernel
def number_at(glossary: Any, place: int) -> int:
    return int(table_in(glossary, 4 * place, NUMBER, 1)[0])


@kernel
def count_words(glossary: Any, which: int) -> int:
    return number_at(glossary, 2 * which + 1)


@inlined_kernel
def word(glossary: Any, which: int, index: int) -> Any:
    place = 2 * (number_at(glossary, 2 * which) + int(index))
    return glossary[number_at(glossary, place) : number_at(glossary, place + 1)]


@kernel
def same_bytes(one: Any, other: Any) -> bool:
    if len(one) != len(other):
        return False
    for place in range(len(one)):  # noqa: SIM110 (Numba has no generators without memory of their own)
        if one[place] != other[place]:
            return False
    return True


@kernel
def find_word(glossary: Any, which: int, wanted: Any) -> int:
    for index in range(count_words(glossary, which)):
        if same_bytes(word(glossary, which, index), wanted):
            return index
    return UNKNOWN


@kernel
def word_field(out: Writer, name: str, glossary: Any, which: int, index: int) -> None:
    """Null for an index below 0."""
    key(out, name)
    if index < 0:
        write_null(out)
    else:
        write_string(out, word(glossary, which, index))
