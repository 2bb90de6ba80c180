"""House rules: what a subclass of a ruleset declares, turned into records, files' keys and kernels."""

import inspect
import re
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from typing import Annotated, Any, ClassVar, cast, get_args

from pydantic import Field, create_model

from hexwar_env.board import house
from hexwar_env.board.routes import gait_of
from hexwar_env.board.units import mark
from hexwar_env.compiler.faults import fault_in
from hexwar_env.compiler.kernels import checked_kernel, kernel
from hexwar_env.compiler.records import Long, Table, extended
from hexwar_env.compiler.rules import Rule, open_to_kernels
from hexwar_env.core.game import Game, Unit
from hexwar_env.core.limits import MAX_NUMBER
from hexwar_env.core.meanings import Derived
from hexwar_env.engine import hooks
from hexwar_env.errors import InputError
from hexwar_env.files.fields import WHOLE, between
from hexwar_env.files.suggest import advice
from hexwar_env.scenario.unit_type import RecordSheet

# What a class declares, the model that gains those keys, and the table of a `Setup` that holds their values.
KEYS = ("unit_keys", "unit_type", "designs"), ("terrain_keys", "terrain", "terrains")


@dataclass(frozen=True)
class Key:
    """A whole number, or a flag if the default is one, that files may give."""

    default: int | bool
    description: str = ""
    least: int = 0
    most: int = MAX_NUMBER

    def __post_init__(self) -> None:
        if not isinstance(self.default, int):
            raise InputError(f"a Key's default is a whole number, True or False, not {self.default!r}")
        if not -MAX_NUMBER <= self.least <= self.default <= self.most <= MAX_NUMBER:
            raise InputError(f"a Key needs −{MAX_NUMBER:,} ≤ least ≤ default ≤ most ≤ {MAX_NUMBER:,}")

    def field(self) -> Any:
        whole = Annotated[int, between(self.least, self.most), WHOLE]
        kind = bool if isinstance(self.default, bool) else whole
        return kind, Field(self.default, description=self.description)


class Extensible:
    """A game names its replaceable rules as attributes. A subclass's function of such a name replaces one.

    Either way, the attribute becomes that class's version of the rule, for a subclass's to call.
    """

    unit_keys: ClassVar[Mapping[str, Key]] = {}
    terrain_keys: ClassVar[Mapping[str, Key]] = {}
    unit_fields: ClassVar[Mapping[str, type]] = {}
    battle_fields: ClassVar[Mapping[str, type]] = {}

    rules: ClassVar[Mapping[str, Rule]] = {}
    replacements: ClassVar[Mapping[Any, Callable[..., Any]]] = {}  # by rule

    def __init_subclass__(cls) -> None:
        for name, held in list(vars(cls).items()):
            held = getattr(held, "__func__", held)  # out of a staticmethod
            if isinstance(held, Rule):
                cls.rules = {**cls.rules, name: held}
                setattr(cls, name, held.standard)
            elif cls.rules and _is_meant_as_rule(cls, name, held):
                _replace(cls, name, getattr(held, "py_func", held))
        for declared, model, table in KEYS:
            if keys := vars(cls).get(declared):
                _add_keys(cls, declared, keys, model, table)
        _add_fields(cls)
        open_to_kernels(cls)

    def versions(self, kernels: hooks.Kernels) -> dict[Any, Callable[..., Any]]:
        """By rule, all of which it has its own."""
        versions = {getattr(hooks, name): own for name, own in kernels._asdict().items() if own}
        if self.replacements:
            versions[house.has_house_rules] = _always
            versions[hooks.muster] = _with_fields_cleared(kernels.muster)
        if house.step_cost in self.replacements:
            versions[hooks.list_options] = _with_fresh_gaits(kernels.list_options)
        return {**versions, **self.replacements}

    def fill_keys(self, setup: Any, source: Any) -> None:
        """Write the values that a scenario or a family gives the added keys."""
        for (declared, _, table), written in zip(KEYS, (source.units, source.terrain), strict=True):
            for key in getattr(self, declared):
                setup[table][key][: len(written)] = [getattr(each, key) for each in written.values()]


def _is_meant_as_rule(cls: Any, name: str, held: Any) -> bool:
    if not inspect.isfunction(held := getattr(held, "py_func", held)):
        return False
    is_new = not any(hasattr(base, name) for base in cls.__bases__)
    return name in cls.rules or (is_new and list(inspect.signature(held).parameters)[:1] == ["game"])


def _replace(cls: Any, name: str, function: Any) -> None:
    if name not in cls.rules:
        raise fault_in(function, f"is no rule; {advice(name, cls.rules)}. Put a helper outside the class")
    wanted = cls.rules[name].parameters
    if len(inspect.signature(function).parameters) != len(wanted) or "self" in function.__code__.co_varnames:
        raise fault_in(function, f"must take ({', '.join(wanted)})")
    if "super" in function.__code__.co_names:
        raise fault_in(function, f"cannot use `super`; call `{cls.__base__.__name__}.{name}` instead")
    setattr(cls, name, checked_kernel(function))
    cls.replacements = {**cls.replacements, cls.rules[name]: getattr(cls, name)}


def _check_names(declared: str, names: Collection[str], taken: Collection[str]) -> None:
    for name in names:
        if not re.fullmatch("[a-z][a-z0-9_]{0,63}", name):
            raise InputError(f"{declared}: write {name!r} in small letters, digits and underscores")
        if name in taken:
            raise InputError(f"{declared}: the name {name!r} is in use already; choose another")


def _add_keys(cls: Any, declared: str, keys: Mapping[str, Key], model: str, table: str) -> None:
    if not isinstance(keys, Mapping) or not all(isinstance(key, Key) for key in keys.values()):
        raise InputError(f"{declared}: give each name a Key, as in {{'heat_sinks': Key(2)}}")
    base, (rows, *notes) = getattr(cls, model), get_args(cls.setup.hints[table])
    [record] = get_args(rows)
    _check_names(declared, keys, [*base.model_fields, *dir(base), *record.hints, "extend"])
    fields = {name: key.field() for name, key in keys.items()}
    made: Any = create_model(base.__name__, __base__=base, __module__=cls.__module__, **fields)
    made.__qualname__ = f"{cls.__qualname__}.{model}"  # where pickle finds it
    record = extended(record, {name: type(key.default) for name, key in keys.items()})
    cls.setup = extended(cls.setup, {table: Annotated[Table[record], *notes]})  # type: ignore[valid-type]
    setattr(cls, model, made)
    setattr(cls, declared, {**getattr(super(cls, cls), declared), **keys})
    if model == "unit_type":
        getattr(cls, model).record_sheet = _with_figures(base.record_sheet, keys)


def _with_figures(
    parents: Callable[[Any], RecordSheet], keys: Collection[str]
) -> Callable[[Any], RecordSheet]:
    def record_sheet(unit: Any) -> RecordSheet:
        sheet, own = parents(unit), {key.replace("_", " "): str(getattr(unit, key)).lower() for key in keys}
        return sheet._replace(figures=sheet.figures | own)

    return record_sheet


def _add_fields(cls: Any) -> None:
    for declared, record, clear, clearing in (
        ("unit_fields", "unit", house.clear_unit_fields, _clearing_unit),
        ("battle_fields", "state", house.clear_battle_fields, _clearing_battle),
    ):
        if not (fields := vars(cls).get(declared)):
            continue
        if not isinstance(fields, Mapping) or not all(kind in (int, bool) for kind in fields.values()):
            raise InputError(f"{declared}: give each name the type int or bool, as in {{'heat': int}}")
        _check_names(declared, fields, getattr(cls, record).hints)
        setattr(cls, record, extended(getattr(cls, record), fields))
        setattr(cls, declared, {**getattr(super(cls, cls), declared), **fields})
        for name in fields:
            earlier = cls.replacements.get(clear, cast(Rule, clear).standard)
            cls.replacements = {**cls.replacements, clear: clearing(earlier, name)}
    if house.step_cost in cls.replacements:
        cls.unit = extended(cls.unit, {"gait": Derived[Long]})  # with room for the unit's own costs


def _clearing_unit(earlier: Callable[..., None], name: str) -> Callable[..., None]:
    @kernel
    def clear(game: Game, unit: Any) -> None:
        earlier(game, unit)
        unit[name] = 0

    return clear


def _clearing_battle(earlier: Callable[..., None], name: str) -> Callable[..., None]:
    @kernel
    def clear(game: Any) -> None:
        earlier(game)
        game.state[name] = 0

    return clear


@kernel
def _always(game: Game) -> bool:
    return True


def _with_fields_cleared(parents: Callable[[Game], None]) -> Callable[[Game], None]:
    @kernel
    def muster(game: Game) -> None:
        house.clear_battle_fields(game)
        for index in range(game.setup.unit_count):
            house.clear_unit_fields(game, game.units[index])
        parents(game)

    return muster


def _with_fresh_gaits(parents: Callable[[Game], None]) -> Callable[[Game], None]:
    """The cost of a step may depend on anything, so any decision may find a unit's routes out of date."""

    @kernel
    def list_options(game: Game) -> None:
        for index in range(game.setup.unit_count):
            unit: Unit = game.units[index]
            if unit.alive and unit.gait not in (0, gait_of(game, unit)):
                mark(game, unit)
        parents(game)

    return list_options
