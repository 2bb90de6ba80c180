"""What each legal action points at. An action's class says which of its fields are units, hexes and so on."""

from collections.abc import Sequence
from dataclasses import fields
from typing import Annotated, Any, get_args

from numpy.typing import NDArray

from hexwar_env.compiler.kernels import kernel
from hexwar_env.compiler.records import Record, Table
from hexwar_env.core.actions import Action, AnyAbilityName
from hexwar_env.core.events import AbilityName, AnyUnitName, HexCoordinates, UnitName
from hexwar_env.core.game import Game
from hexwar_env.core.meanings import FACE
from hexwar_env.core.setups import NOBODY
from hexwar_env.engine.deploying import action_details
from hexwar_env.observing.frames import Frame, cell_of, face_of, row_of_unit

POINTERS = {
    "target": "the row in `units` of the unit that it is aimed at, or activates",
    "ability": "the place of its ability or weapon among those of the acting unit",
    "q": "with `r`, the hex that it goes to, or else the target's, as `[r, q]` of `map` and `board`",
    "r": "see `q`",
    "detail_0": "its first other number: the charges, the face turned to, or 1 to shoot before moving",
    "detail_1": "its second: the extra crew",
}
TARGET, ABILITY, Q, R, DETAIL = range(5)


class Pointing(Record):
    """For one head: the places of these among an action's fields, or NOBODY."""

    target: int
    ability: int
    hex: int
    face: int
    details: Annotated[Table[int], 2]


def pointings_of(actions: Sequence[type[Action]]) -> NDArray[Any]:
    pointings = Pointing.zeros(len(actions))
    for pointing, action in zip(pointings, actions, strict=True):
        kinds = dict(enumerate(field.type for field in fields(action)))
        pointing.face = next((place for place, kind in kinds.items() if FACE in get_args(kind)), NOBODY)
        for name, wanted in (
            ("target", (UnitName, AnyUnitName)),
            ("ability", (AbilityName, AnyAbilityName)),
            ("hex", (HexCoordinates,)),
        ):
            places = [place for place, kind in kinds.items() if kind in wanted]
            pointing[name] = max(places, default=NOBODY)
            kinds = {place: kind for place, kind in kinds.items() if place not in places}
        pointing.details[:] = [*kinds, NOBODY, NOBODY][:2]
    return pointings


@kernel
def point(game: Game, frame: Frame, pointing: Pointing, option: int, row: Any) -> None:
    numbers, where = action_details(game, option), NOBODY
    target = NOBODY if pointing.target == NOBODY else numbers[pointing.target]
    # The first field names the unit that acts, unless the whole side decides.
    if target != NOBODY and (pointing.target > 0 or target != game.state.actor):
        row[TARGET], where = row_of_unit(game, frame, target), game.units[target].hex
    if pointing.ability != NOBODY:
        row[ABILITY] = numbers[pointing.ability]
    row[Q], row[R] = cell_of(game, frame, where if pointing.hex == NOBODY else numbers[pointing.hex])
    for detail in range(2):
        place = pointing.details[detail]
        if place != NOBODY:
            row[DETAIL + detail] = (
                face_of(frame, numbers[place]) if place == pointing.face else numbers[place]
            )


@kernel
def point_options(game: Game, frame: Frame, pointings: Table[Pointing], mask: Table[int], rows: Any) -> None:
    """Over rows that hold NOBODY."""
    if not game.state.over:
        head = game.state.head
        first = game.setup.head_start[head]
        past = game.setup.head_start[head + 1] if head + 1 < len(pointings) else len(mask)
        for action in range(first, past):
            if mask[action]:
                point(game, frame, pointings[head], action - first, rows[action])
