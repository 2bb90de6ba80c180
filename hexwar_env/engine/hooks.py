"""The compiled functions that make a ruleset. The loop calls these; the type of the state picks whose."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numba
from numba.extending import overload

from hexwar_env.compiler.kernels import INTERPRETED, OPTIONS
from hexwar_env.compiler.linking import PartCompiler
from hexwar_env.core.actions import Details


class Kernels(NamedTuple):
    muster: Callable[[Any], None]  # start a battle: units stand on their hexes, with the shared fields set
    restore: Callable[[Any], None]  # work out the fields that a saved position leaves out
    proceed: Callable[[Any], None]  # play on a little while nobody has to decide; may `ask`
    list_options: Callable[[Any], None]  # fill `work.options` for the decision asked
    apply: Callable[[Any, int, int], None]  # (game, head, option); may `ask` again
    describe_options: Callable[[Any], None]  # fill `work.rows`, which start at 0
    describe_battle: Callable[[Any, Any], None]  # (game, row): set the ruleset's own columns
    describe_unit: Callable[[Any, int, Any], None]  # (game, unit in play, row): set every one of them
    describe_ability: Callable[[Any, int, Any], bool]  # (game, slot, row): False past the actor's last
    action_details: Callable[[Any, int], Details]  # (game, option): the numbers of its action's fields
    read_position: Callable[[Any, Any, Any], None]  # (game, reading, listed): check it and take it up
    write_position: Callable[[Any, Any, Any], None]  # (game, glossary, writer)


_BY_DTYPE: dict[Any, Kernels] = {}


def register(state: Any, kernels: Kernels) -> None:
    _BY_DTYPE[state] = kernels


def _hook(name: str) -> Any:
    def call(game: Any, *args: Any) -> Any:
        return getattr(_BY_DTYPE[game.state.dtype], name)(game, *args)

    def pick(game: Any, *args: Any) -> Any:
        [kernels] = [kernels for dtype, kernels in _BY_DTYPE.items() if numba.from_dtype(dtype) == game[0]]
        return getattr(kernels, name).py_func

    if not INTERPRETED:
        overload(call, jit_options=OPTIONS | {"pipeline_class": PartCompiler}, strict=False)(pick)
    return call


muster: Callable[[Any], None] = _hook("muster")
restore: Callable[[Any], None] = _hook("restore")
proceed: Callable[[Any], None] = _hook("proceed")
list_options: Callable[[Any], None] = _hook("list_options")
apply: Callable[[Any, int, int], None] = _hook("apply")
describe_options: Callable[[Any], None] = _hook("describe_options")
describe_battle: Callable[[Any, Any], None] = _hook("describe_battle")
describe_unit: Callable[[Any, int, Any], None] = _hook("describe_unit")
describe_ability: Callable[[Any, int, Any], bool] = _hook("describe_ability")
action_details: Callable[[Any, int], Details] = _hook("action_details")
read_position: Callable[[Any, Any, Any], None] = _hook("read_position")
write_position: Callable[[Any, Any, Any], None] = _hook("write_position")
