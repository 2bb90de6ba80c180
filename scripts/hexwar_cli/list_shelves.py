"""What `hexwar list` can show, and how each thing looks."""

import math
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import yaml
from rich import box
from rich.columns import Columns
from rich.console import Group, RenderableType
from rich.table import Column, Table
from rich.text import Text

from hexwar_agents.agents.shipped import SHIPPED
from hexwar_env.family import Family, load_family
from hexwar_env.files.packages import working
from hexwar_env.files.problems import printable
from hexwar_env.files.reading import File
from hexwar_env.files.shipped import find_file, installed_files
from hexwar_env.render.aims import ways_to_win
from hexwar_env.scenario import Scenario, load_scenario
from hexwar_env.scenario.discovery import ruleset_names
from hexwar_env.scenario.library import library_units
from hexwar_env.scenario.loading import read_unit_file
from hexwar_env.scenario.unit_type import UnitType
from hexwar_env.scenario.writing import staggered
from hexwar_env.tactics.tactic_file import load_tactic_file, shipped_tactics


class Entry(NamedTuple):
    name: str
    ruleset: str
    about: str
    data: dict[str, Any]
    in_full: RenderableType

    def to_dict(self) -> dict[str, Any]:
        return {"name": self.name} | ({"ruleset": self.ruleset} if self.ruleset else {}) | self.data


def index(title: str, entries: list[Entry]) -> RenderableType:
    table = Table.grid(Column(no_wrap=True), Column(no_wrap=True), Column(overflow="fold"), padding=(0, 2))
    for entry in entries:
        table.add_row(printable(f"  {entry.name}"), entry.ruleset, entry.about)
    return Group(Text(title.capitalize(), "bold"), table if entries else "  none")


def record_sheet(name: str, ruleset: str, unit: UnitType) -> RenderableType:
    sheet = unit.record_sheet()
    columns = (Column(column, overflow="fold") for column in sheet.columns)
    table = Table(*columns, box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
    for row in sheet.rows:
        table.add_row(*row)
    heading = Text.assemble((name, "bold"), f" ({unit.kind}, {unit.points} points, {ruleset} ruleset)")
    figures = ", ".join(f"{label} {value}" for label, value in sheet.figures.items())
    return Group(heading, *filter(None, [unit.role]), figures, table)


def _conditions(scenario: Scenario) -> list[str]:
    ways = ((side.name, ways_to_win(scenario, seat)) for seat, side in enumerate(scenario.sides))
    return [f"To win as {name}: {words}." for name, words in ways if words]


def _briefing(scenario: Scenario) -> Iterator[RenderableType]:
    yield Text.assemble((scenario.name, "bold"), f" ({scenario.ruleset} ruleset, {scenario.rounds} rounds)")
    yield scenario.description
    if generate := scenario.map.generate:
        shares = "".join(f", {share:.0%} {name}" for name, share in generate.terrain.items())
        yield f"map: generated for each battle, radius {generate.radius}{shares}"
    for row in staggered(scenario.map.rows or ()):
        yield Text(row, no_wrap=True)
    for objective in scenario.objectives:
        title = f"objective {objective.name}" if objective.name else "objective"
        yield f"{title}: {objective.points} points within {objective.radius} of {list(objective.at)}"
    for way_out in scenario.exits:
        title = f"exit {way_out.name}" if way_out.name else "exit"
        yield f"{title}: for {way_out.side}, within {way_out.radius} of {list(way_out.at or ())}"
    yield from _conditions(scenario)
    for seat, side in enumerate(scenario.sides):
        army = Counter(recruit.type for recruit in scenario.roster if recruit.side == seat)
        points = sum(scenario.units[name].points * count for name, count in army.items())
        yield f"{side.name} ({points} points): {', '.join(f'{count} {name}' for name, count in army.items())}"
    for name, unit in scenario.units.items():
        yield Group("", record_sheet(name, scenario.ruleset, unit))


def scenario_entry(source: str, overrides: Sequence[str] = ()) -> Entry:
    scenario = load_scenario(source, overrides)
    briefing = Group(*_briefing(scenario))
    about = " ".join([scenario.description, *_conditions(scenario)])
    return Entry(scenario.name, scenario.ruleset, about, scenario.to_dict(), briefing)


def _scenarios() -> Iterator[Entry]:
    return iter(working(installed_files("scenarios"), scenario_entry).values())


def _prospectus(family: Family) -> Iterator[RenderableType]:
    yield Text.assemble((family.name, "bold"), f" (a family of the {family.ruleset} ruleset)")
    yield family.description
    keys = family.settings.to_dict()
    ranges = {key: value for key, value in keys.items() if key not in ("name", "ruleset", "description")}
    yield yaml.safe_dump(ranges, sort_keys=False, allow_unicode=True, default_flow_style=None, width=math.inf)
    yield Columns(Text(f"{name} ({unit.points})") for name, unit in family.units.items())


def family_entry(source: str, overrides: Sequence[str] = ()) -> Entry:
    family = load_family(source, overrides)
    return Entry(
        family.name, family.ruleset, family.description, family.to_dict(), Group(*_prospectus(family))
    )


def _families() -> Iterator[Entry]:
    return iter(working(installed_files("families"), family_entry).values())


def _unit_entries(ruleset: str, units: Mapping[str, UnitType]) -> Iterator[Entry]:
    for name, unit in units.items():
        yield Entry(name, ruleset, unit.role, unit.to_dict(), record_sheet(name, ruleset, unit))


def unit_file_entries(source: str) -> list[Entry]:
    ruleset, sections = read_unit_file(File.read(find_file("unit", source, {})), [])
    return list(_unit_entries(ruleset, sections["units"]))


def _units() -> Iterator[Entry]:
    for ruleset, units in working(ruleset_names(), library_units).items():
        yield from _unit_entries(ruleset, units)


def _tactics() -> Iterator[Entry]:
    for ruleset, names in working(ruleset_names(), shipped_tactics).items():
        for name, tactic in working(names, partial(load_tactic_file, ruleset=ruleset)).items():
            yield Entry(name, ruleset, tactic.description, tactic.to_dict(), Text(f"---\n{tactic.to_yaml()}"))


def _bots() -> Iterator[Entry]:
    for name, bot in SHIPPED.items():
        yield Entry(name, "", bot.about, {"description": bot.about}, f"{name}: {bot.about}")
    for path in sorted(Path("runs").glob("*/bot.onnx")):
        yield Entry(str(path), "", "trained here", {"path": str(path)}, printable(str(path.resolve())))


SHELVES: dict[str, Callable[[], Iterator[Entry]]] = {
    "scenarios": _scenarios,
    "families": _families,
    "units": _units,
    "tactics": _tactics,
    "bots": _bots,
}
