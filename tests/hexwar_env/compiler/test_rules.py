"""Rules that each type of state has its own version of, and what a user is told of code that fails."""

import inspect
import random
from typing import Annotated, Any, NamedTuple

import numba
import numpy as np
import pytest

from hexwar_env.compiler.kernels import INTERPRETED, OPTIONS, checked_kernel, kernel
from hexwar_env.compiler.lanes import LANES, span
from hexwar_env.compiler.linking import ProgramCompiler
from hexwar_env.compiler.records import Record, Table
from hexwar_env.compiler.rules import is_replaced, number_rule, playing_by
from hexwar_env.errors import CompileError

compiled_only = pytest.mark.skipif(INTERPRETED, reason="nothing is compiled")


class State(Record):
    bonus: int
    ranges: Annotated[Table[int], LANES]
    answers: Annotated[Table[int], LANES]
    single: int
    replaced: bool


class Game(NamedTuple):
    state: Any


class Shot(NamedTuple):
    hexes: Any
    moved: Any


@number_rule(-9, 20)
def modifier(game, shot):
    return game.state.bonus - shot.hexes


STANDARD = modifier.standard


def ask(states):
    game = Game(states[0])
    game.state.answers[span(0)] = modifier(game, Shot(game.state.ranges[span(0)], False))
    game.state.single = modifier(game, Shot(3, True))
    game.state.replaced = is_replaced(game, modifier)


def played(version, compiled=True):
    states = playing_by({modifier: checked_kernel(version)} if version else {}, State, "test").zeros(1)
    states["bonus"], states["ranges"] = 2, range(LANES)
    (numba.njit(pipeline_class=ProgramCompiler, **OPTIONS)(ask) if compiled else ask)(states)
    return states["answers"][0].tolist(), states["single"].item(), states["replaced"].item()


def branching(game, shot):
    if shot.moved:
        return 100
    return 7 if shot.hexes == 1 else STANDARD(game, shot)


@pytest.mark.parametrize("compiled", [True, False])
def test_a_replacement_branches_calls_the_standard_rule_and_leaves_it_to_other_states(compiled):
    standard = ([2 - hexes for hexes in range(LANES)], -1, False)
    assert played(None, compiled) == standard
    assert played(branching, compiled) == ([2, 7, *range(0, -10, -1), -9, -9, -9, -9], 20, True)
    assert played(None, compiled) == standard


def test_a_rulesets_state_is_laid_out_as_the_one_that_it_is_made_from():
    marked = playing_by({}, State, "test").dtype
    assert marked != State.dtype
    assert marked.itemsize == State.dtype.itemsize
    assert all(marked.fields[name] == field for name, field in State.dtype.fields.items())


def plain_helper(hexes):
    return hexes


@kernel
def faulty_helper(game):
    return game.state.rangers  # here


def misspelt(game, shot):
    return game.state.bonsu  # here


def misspelt_write(game, shot):
    game.state.bonsu = 1  # here
    return 0


def unknown_name(game, shot):
    return nowhere  # here  # noqa: F821


def undecorated(game, shot):
    return plain_helper(shot.hexes)  # here


def listing(game, shot):
    bonuses = [1, 2, shot.hexes]  # here
    return bonuses[1]


def text(game, shot):
    return game.state + "rear"  # here


def too_few(game, shot):
    return STANDARD(game)  # here


def swapped(game, shot):
    return STANDARD(shot, game)  # here


def importing(game, shot):
    import math  # here

    return math.floor(shot.hexes)


def unsupported(game, shot):
    return random.SystemRandom().randint(1, 6)  # here


@compiled_only
@pytest.mark.parametrize(
    ("version", "words"),
    [
        (misspelt, "there is no `bonsu` here; did you mean `bonus`?"),
        (misspelt_write, "there is no `bonsu` here; did you mean `bonus`?"),
        (unknown_name, "'nowhere' is not defined"),
        (undecorated, "cannot use `plain_helper`; make a function a `@kernel`"),
        (listing, "cannot make lists"),
        (text, "no `add` for (record, "),
        (too_few, "shot"),
        (swapped, "no `state` here"),
        (importing, "IMPORT_NAME"),
        (unsupported, "no `SystemRandom` here"),
    ],
)
def test_what_cannot_be_compiled_is_told_in_two_lines_with_its_place(version, words):
    culprit = modifier.standard.py_func if version is swapped else version
    lines, first = inspect.getsourcelines(culprit)
    line = first + next(n for n, source in enumerate(lines) if "# here" in source or ".bonus -" in source)
    with pytest.raises(CompileError) as caught:
        played(version)
    told, source = str(caught.value).splitlines()
    assert told.startswith(f"{__file__}:{line}: {culprit.__name__}: ")
    assert words in told
    assert len(told) < len(__file__) + 200
    assert source.strip() == lines[line - first].strip()


@compiled_only
def test_a_fault_in_a_helper_is_told_where_it_is():
    with pytest.raises(
        CompileError, match="faulty_helper: there is no `rangers` here; did you mean `ranges`"
    ):
        played(lambda game, shot: faulty_helper(game))


@pytest.mark.parametrize("compiled", [True, False])
@pytest.mark.parametrize(
    "version", [lambda game, shot: shot.hexes / 2, lambda game, shot: 1 if shot.moved else None]
)
def test_a_number_that_is_not_whole_is_refused(version, compiled):
    with pytest.raises(CompileError, match=r"test_rules.py:\d+: <lambda>: must return a whole number"):
        played(version, compiled)


BONUSES = np.array([3, 2, 1])


def test_an_index_outside_a_table_is_an_error_and_no_crash():
    with pytest.raises(IndexError):
        played(lambda game, shot: BONUSES[shot.hexes])
