"""The compiled functions that make a ruleset. Each is a rule of which every ruleset has its own version."""

from collections.abc import Callable
from typing import Any, NamedTuple

from hexwar_env.compiler.rules import rule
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
    # For fog, as below. A ruleset with no `recall` refuses scenarios that have fog.
    recall: Callable[[Any, Any, Any, bool], None] | None = None
    veil: Callable[[Any], None] | None = None
    guess: Callable[[Any, Any], None] | None = None


def _hook() -> Any:
    return rule(lambda game: None)


muster: Callable[[Any], None] = _hook()
restore: Callable[[Any], None] = _hook()
proceed: Callable[[Any], None] = _hook()
list_options: Callable[[Any], None] = _hook()
apply: Callable[[Any, int, int], None] = _hook()
describe_options: Callable[[Any], None] = _hook()
describe_battle: Callable[[Any, Any], None] = _hook()
describe_unit: Callable[[Any, int, Any], None] = _hook()
describe_ability: Callable[[Any, int, Any], bool] = _hook()
action_details: Callable[[Any, int], Details] = _hook()
read_position: Callable[[Any, Any, Any], None] = _hook()
write_position: Callable[[Any, Any, Any], None] = _hook()


@rule
def recall(game: Any, known: Any, unit: Any, outdated: bool) -> None:
    """Copy to an unseen unit's memory what both sides know. If it is `outdated`, fit it to this round too."""


@rule
def veil(game: Any) -> None:
    """Clear from a view whatever is left of the other side's decisions."""


@rule
def guess(game: Any, unit: Any) -> None:
    """For search: fill in what an unseen enemy has likely done. It stands on the hex drawn for it."""
