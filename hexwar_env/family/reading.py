"""From a family as written to one whose names are all known, or to a list of all that is wrong."""

from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from hexwar_env.core.limits import MAX_TERRAINS
from hexwar_env.family.settings import Parts, Settings
from hexwar_env.files.document import KeyPath, lookup
from hexwar_env.files.model import check_format, read_keys, validated
from hexwar_env.files.packages import SHIPPED_RULESETS
from hexwar_env.files.problems import Problems
from hexwar_env.scenario.battlefield import Terrain
from hexwar_env.scenario.discovery import part_of, schema_of
from hexwar_env.scenario.forces import with_missiles
from hexwar_env.scenario.library import Catalogue, shipped
from hexwar_env.scenario.unit_type import UnitType

KEYS = Settings.keys_of(None) | dict.fromkeys(("format", "include", "terrain", "units"), False)
SUITS: dict[str, Callable[[Terrain], bool]] = {
    "cover": lambda terrain: terrain.safe_to_deploy and terrain.cover > 0,
    "wall": lambda terrain: terrain.impassable and terrain.blocks_sight,
    "water": lambda terrain: terrain.impassable and not terrain.blocks_sight,
    "ford": lambda terrain: False,
    "hazard": lambda terrain: not terrain.impassable and not terrain.safe_to_deploy,
}
NEEDS = {"wall": ("rooms", "streets", "maze", "caves"), "water": ("river", "islands")}


class Contents(NamedTuple):
    """A family with every default filled in, and just the definitions that it uses."""

    settings: Settings
    terrain: dict[str, Terrain]  # the open ground first
    units: dict[str, UnitType]


def read_contents(ruleset: str, written: dict[str, Any], own_units: object, problems: Problems) -> Contents:
    """`own_units` is the file's `units` before overrides, which add the library types that they change."""
    if ruleset not in SHIPPED_RULESETS and part_of(ruleset, "recruiting") is None:
        problems.add(("ruleset",), f"{ruleset} has no `recruiting`, so it has no families; write scenarios")
        problems.raise_any()
    keys, found = read_keys(written, KEYS)
    problems.extend(found)
    check_format(keys, problems)
    if keys.pop("include", None):
        problems.add(("include",), "works only in a file; put the definitions under `units` and `terrain`")
    schema = schema_of(ruleset)
    terrain = Catalogue(schema.Terrain, "terrain", ruleset, keys.pop("terrain", None), problems)
    units = Catalogue(schema.UnitType, "units", ruleset, keys.pop("units", None), problems)
    complete = all(key in keys for key, required in KEYS.items() if required)
    keys["ruleset"] = ruleset
    settings = validated(Settings.model_validate, keys, (), problems) if complete else None
    if settings is None:
        problems.raise_any()
    assert settings is not None
    parts = _cast_parts(settings, terrain, problems)
    used = {name: kind for names in parts.values() for name in names if (kind := terrain.get(name))}
    _check_symbols(used, problems)
    fielded = _fielded(settings, units, own_units, problems)
    types: dict[str, UnitType] = {}
    for name in fielded:
        types |= with_missiles(name, units, problems)
    problems.extend(schema.UnitType.check_together(types), under=("units",))
    problems.raise_any()
    ground = Parts.model_validate(parts | {"open": parts["open"][0]})
    return Contents(settings.model_copy(update={"ground": ground, "unit_types": fielded}), used, types)


def _known(typed: Iterable[str], catalogue: Catalogue[Any], path: KeyPath, problems: Problems) -> list[str]:
    names: list[str] = []
    for index, word in enumerate(typed):
        if (name := catalogue.find(word, (*path, index))) in names:
            problems.add((*path, index), f"repeats {name!r}; keep one")
        elif name:
            names.append(name)
    return names


def _cast_parts(
    settings: Settings, catalogue: Catalogue[Terrain], problems: Problems
) -> dict[str, list[str]]:
    name = catalogue.find(settings.ground.open, ("ground", "open"))
    if name and (plain := catalogue.get(name)) and (plain.cost > 1 or not plain.safe_to_deploy):
        problems.add(("ground", "open"), f"{name} must be passable, cost 1 and have no effect")
    parts = {"open": [name] if name else []}
    for part, suits in SUITS.items():
        if (typed := getattr(settings.ground, part)) is None:
            typed = [
                name for name in sorted(catalogue.names) if (kind := catalogue.get(name)) and suits(kind)
            ]
        parts[part] = _known(typed, catalogue, ("ground", part), problems)
        needing = [kind for kind in NEEDS.get(part, ()) if getattr(settings.maps, kind)]
        if needing and not typed:
            problems.add(("ground", part), f"names no terrain, but these maps need one: {', '.join(needing)}")
    return parts


def _check_symbols(used: dict[str, Terrain], problems: Problems) -> None:
    if len(used) > MAX_TERRAINS:
        problems.add(("ground",), f"uses {len(used)} terrains; the limit is {MAX_TERRAINS}")
    owners: dict[str, str] = {}
    for name, terrain in used.items():
        if (owner := owners.setdefault(terrain.symbol, name)) != name:
            problems.add(
                ("ground",), f"{owner} and {name} both have the symbol {terrain.symbol!r}; change one"
            )


def _fielded(
    settings: Settings, catalogue: Catalogue[UnitType], own: object, problems: Problems
) -> list[str]:
    """The types that armies are made of."""

    def deployable(names: Iterable[str]) -> list[str]:
        return [name for name in names if not ((unit := catalogue.get(name)) and unit.is_launched)]

    def is_usual(name: str) -> bool:
        """A family fields the library's weapon effects only if it asks for effects."""
        unit = catalogue.get(name, from_library=True)
        return bool(settings.effects) or not (unit and unit.has_effects)

    if settings.unit_types is None:
        defined = [name for name in catalogue.own if lookup(own, name) is not None]
        return deployable(defined) or deployable(filter(is_usual, shipped("units", settings.ruleset)))
    if not settings.unit_types:
        problems.add(("unit_types",), "names no unit type; list some, or remove the key")
    names = _known(settings.unit_types, catalogue, ("unit_types",), problems)
    for name in sorted(set(names) - set(deployable(names))):
        problems.add(("unit_types",), f"only `launches` brings {name} into play; remove it")
    return names
