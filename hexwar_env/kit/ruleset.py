"""A ruleset that asks its author only for what is particular to the game."""

import inspect
import types
from collections.abc import Collection, Mapping, Sequence
from typing import Annotated, Any, ClassVar

from hexwar_env.board.chart import Parts
from hexwar_env.compiler.records import Record, Table, extended, offset_of
from hexwar_env.core import game
from hexwar_env.core.actions import Movement
from hexwar_env.core.limits import MAX_UNITS
from hexwar_env.core.meanings import BY_TYPE, DERIVED
from hexwar_env.core.setups import MAX_HEADS, NOBODY
from hexwar_env.engine.position import Position
from hexwar_env.engine.position_fields import HEX, UNIT
from hexwar_env.engine.ruleset import Ruleset
from hexwar_env.engine.scales import Ceilings, Scales
from hexwar_env.kit import records, schema
from hexwar_env.kit.decisions import AIM, LAYOUTS, PICK, count_options, form_of

PER_COVER = 0.25
TAKEN_KINDS = ("activation", "allocation", "deployment", "facing", "melee", "movement", "targeting")
FIGHTING = {"acts": 0.01, "damage": 2.0, "kill_chance": 1.0, "hit_chance": 0.2}
GOING = {"objective_gain": 1.0, "goal_progress": 1.0, "enemy_progress": 0.3}


class NewGame(Ruleset):
    """A subclass gives its `name`, `example`, `actions` and `kernels`. The rest have defaults."""

    phases = ("play",)
    scorings: ClassVar[int] = 1  # how often in a round its rules call `score_objectives`
    unit_type: ClassVar[type[schema.UnitType]] = schema.UnitType
    state, unit, setup, position = records.State, records.Unit, records.Setup, Position
    battle_row: ClassVar[type[records.BattleRow]] = records.BattleRow
    unit_row: ClassVar[type[records.UnitRow]] = records.UnitRow
    option_row: ClassVar[type[records.OptionRow]] = records.OptionRow
    plain_tactics: ClassVar[Mapping[str, Mapping[str, float]]] = {"random": {}, "tactician": FIGHTING | GOING}

    def __init__(self) -> None:
        self._require_parts()
        kind, forms = type(self), [form_of(action) for action in self.actions]
        kind.heads = tuple(action.kind for action in self.actions)
        kind.layout = {head: LAYOUTS[form] for head, form in zip(self.heads, forms, strict=True)}
        if len(kind.layout) < len(forms) or not 0 < len(forms) < MAX_HEADS:
            raise TypeError(f"{kind.__name__} needs 1 to {MAX_HEADS - 1} `actions`, each of another `kind`")
        designs = _table(extended(Record, self.unit_type.figures()), MAX_UNITS, BY_TYPE)
        blanks = {"blank_state": _table(self.state, 1, DERIVED), "blank_unit": _table(self.unit, 1, DERIVED)}
        kind.setup = extended(self.setup, {"designs": designs} | blanks)
        rows = types.new_class(
            "Options", (game.Options,), {"row": self.option_row, "length": game.MAX_OPTIONS}
        )
        own = {name: getattr(self, name) for name in ("battle_row", "unit_row", "option_row")}
        kind.work = extended(records.Work, own | {"rows": rows})
        super().__init__()

    def _require_parts(self) -> None:
        title = type(self).__name__
        if missing := [name for name in ("name", "example", "actions", "kernels") if not hasattr(self, name)]:
            raise TypeError(f"{title} needs {', '.join(f'`{name}`' for name in missing)}")
        for name in "unit_type", "state", "unit", "battle_row", "unit_row", "option_row":
            if not issubclass(getattr(self, name), base := getattr(NewGame, name)):
                raise TypeError(f"the `{name}` of {title} must extend hexwar_env.kit.{base.__name__}")
            if issubclass(base, Record):
                _require_new_names(getattr(self, name), base)
        for action in self.actions:
            if action is not Movement and getattr(action, "kind", None) in TAKEN_KINDS:
                raise TypeError(f"HexWar has a meaning of its own for {action.kind!r}; choose another `kind`")
        for record, base in (self.state, records.State), (self.unit, records.Unit):
            if len(record.hints) - len(base.hints) > records.MOST_ADDED:
                raise TypeError(f"{record.__name__} may add up to {records.MOST_ADDED} fields")

    def parts(self, unit: schema.UnitType) -> Parts:
        return Parts(unit.health, ())

    def sizes(self, unit: schema.UnitType) -> dict[str, int]:
        return {"abilities": 1, "move": unit.move, "range": unit.range}

    def head_sizes(self, sizes: Mapping[str, int]) -> Sequence[int]:
        return [count_options(action, sizes) for action in type(self).actions]

    def fill(self, setup: Any, source: Any, sizes: Mapping[str, int]) -> dict[str, int]:
        setup.per_cover, setup.scorings, setup.head_count = PER_COVER, self.scorings, len(type(self).actions)
        for head, action in zip(setup.heads, type(self).actions, strict=False):
            head.form, head.option_count = form_of(action), count_options(action, sizes)
            head.by_unit = getattr(action, "by_unit", head.form != PICK)
        setup.target_heads = sum(1 << number for number, head in enumerate(setup.heads) if head.form == AIM)
        for design, unit in zip(setup.designs, source.units.values(), strict=False):
            for key in unit.figures():
                design[key] = getattr(unit, key)
        _list_blanks(setup.of_state, setup.blank_state[0], records.State, self.added_to_state)
        _list_blanks(setup.of_unit, setup.blank_unit[0], records.Unit, self.added_to_unit)
        return {"blank_state": 1, "blank_unit": 1}

    def expected_loss(self, features: Mapping[str, float], target: Any) -> float | None:
        return features["damage"] / float(target.health_worth)

    def scales(self, designs: Any, terrains: Collection[Any], worth: float) -> Scales:
        return Scales(max(terrain.cover for terrain in terrains) * PER_COVER, worth)

    def ceilings(self, scales: Scales, side: int) -> Ceilings:
        return {"acts hit_chance kill_chance": 1, "damage best_damage": scales.worth}


def _require_new_names(record: type[Record], base: type[Record]) -> None:
    """The engine would go on writing to a field of its own, and positions would leave it out."""
    for own in record.__mro__[: record.__mro__.index(base)]:
        for name in inspect.get_annotations(own).keys() & base.hints.keys():
            raise TypeError(f"kit.{base.__name__} already has a field {name!r}; give yours another name")


def _table(record: Any, length: int, note: Any) -> Any:
    return Annotated[Table[record], length, note]


def _list_blanks(blanks: Any, model: Any, base: type[Record], kept: Sequence[Any]) -> None:
    added = [name for name in model.dtype.names if name not in base.hints]
    blanks.count = len(added)
    for place, name in enumerate(added):
        blanks.starts[place], blanks.lengths[place] = offset_of(model.dtype, name), model.dtype[name].itemsize
    for field in kept:
        if field.form in (UNIT, HEX):
            model[field.name] = NOBODY
