"""Compiled lanes give what NumPy gives."""

from typing import Annotated

import numba
import numpy as np
import pytest

from hexwar_env.compiler.kernels import INTERPRETED, OPTIONS
from hexwar_env.compiler.lanes import (
    LANES,
    across,
    append,
    bits,
    bits_from,
    byte_span,
    copy_into_rows,
    count_bits,
    either,
    first_bit,
    flags_from,
    greater,
    highest,
    lesser,
    numbers,
    set_flags,
    short_span,
    single,
    span,
    wipe,
)
from hexwar_env.compiler.linking import ProgramCompiler
from hexwar_env.compiler.records import Byte, Columns, Index, Record, Row

pytestmark = pytest.mark.skipif(INTERPRETED, reason="nothing is compiled")


class Packed(Record):
    small: Byte
    unsigned: Index
    whole: int


Wide = type("Wide", (Row,), {"__annotations__": {f"c{n}": Annotated[float, ""] for n in range(21)}})


class WideColumns(Columns, row=Wide, length=2 * LANES):
    pass


def compiled(function, **options):
    return numba.njit(pipeline_class=ProgramCompiler, **OPTIONS, **options)(function)


def arithmetic(whole, real, octets, records, out):
    a, b, x = whole[span(0)], whole[span(3)], real[span(1)]
    near, far = across(records, span(2)), across(records, abs(a) & 15)
    total = 0.0
    for _ in range(2):
        total += x * 0.5
    out[0][span(0)] = (a * b - 3 >> 1 | 4) + -b // 7 + (a << 2) + whole[abs(b) & 15]
    out[1][span(0)] = either((a < b) & (x >= 0) | (a == 0), total, single(a) * (b != 1))
    out[2][span(0)] = lesser(a, 2) * greater(x, b) + numbers(span(5))
    out[3][span(0)] = near.unsigned + far.whole + near.small + far.small
    octets[byte_span(64)] = lesser(octets[byte_span(1)] + 3, octets[byte_span(0)])
    return (
        highest(x),
        bits(a > b),
        first_bit(bits(a > 0)),
        count_bits(bits(octets[byte_span(0)] < 0)),
    )


def test_operators_loads_and_reductions_agree_with_numpy():
    results = []
    for function in arithmetic, compiled(arithmetic):
        rng, records, out = np.random.default_rng(0), Packed.zeros(20), np.zeros((4, LANES))
        for name, ends in {"small": (-128, 128), "unsigned": (0, 65536), "whole": (-(10**6), 10**6)}.items():
            records[name] = rng.integers(*ends, 20)
        whole, octets = rng.integers(-50, 50, 20, np.int32), rng.integers(-100, 100, 128, np.int8)
        answers = function(whole, rng.normal(size=20).astype(np.float32), octets, records, out)
        results.append((answers, out.tolist(), octets.tolist()))
    assert results[0] == results[1]


def sets(words, whole, out):
    out[0][short_span(0)] = bits_from(words, 21) ^ bits_from(words, 32)
    out[1][short_span(0)] = either(flags_from(words, 48), 1, 0)
    set_flags(out[2], 16, words[short_span(1)] < 0)
    count = append(out[3], 3, whole[span(0)], whole[span(1)] > 0)
    out[3][span(count)] = words[abs(whole[span(0)])]
    return count


def test_sets_of_bits_and_lists_of_lanes_agree_with_numpy():
    results = []
    for function in sets, compiled(sets):
        rng, out = np.random.default_rng(0), np.zeros((4, 40), np.int16)
        words, whole = rng.integers(-(2**15), 2**15, 40, np.int16), rng.integers(-30, 30, 20, np.int32)
        results.append((function(words, whole, out), out.tolist()))
    assert results[0] == results[1]
    as_number = int.from_bytes(words.tobytes(), "little")
    assert int.from_bytes(out[0, :32].tobytes(), "little") == (as_number >> 21 ^ as_number >> 32) % 2**512


def test_lanes_divide_exactly_up_to_the_stated_limit():
    def divide(table, divisor):
        table[span(0)] = table[span(0)] // divisor

    dividing = compiled(divide)
    for divisor in 3, 7, 4095, 10_000:
        table = (2**24 // divisor * divisor - np.arange(LANES)).astype(np.int32)
        expected = table // divisor
        dividing(table, divisor)
        assert np.array_equal(table, expected)


def test_columns_become_rows_and_the_first_entry_with_a_place_has_it():
    def copy(rows, places, columns):
        wipe(rows)
        copy_into_rows(rows, places, columns[0].values, 4)

    columns, places = WideColumns.zeros(1), np.int32([1, 1, 1, 1, 7, 19, 3, 7])
    columns["values"] = values = np.arange(21 * 2 * LANES).reshape(21, -1)
    expected = np.zeros((20, 21))
    expected[[7, 19, 3]] = values.T[4:7]
    for function in copy, compiled(copy):
        rows = Wide.zeros(20)
        rows["values"] = 9
        function(rows, places, columns)
        assert np.array_equal(rows["values"], expected)


def test_bounds_checks_cover_every_lane():
    def read(table, first):
        return bits(table[table[span(first)]] > 0)

    checked, table = compiled(read, boundscheck=True), np.zeros(20, np.int32)
    assert checked(table, 4) == 0
    for first, last_entry in (5, 0), (-1, 0), (4, 20), (4, -1):
        table[-1] = last_entry
        with pytest.raises(IndexError):
            checked(table, first)
