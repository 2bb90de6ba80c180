import base64
import codecs
import gzip
import itertools
import json
import shutil
import struct
import zlib

import pytest

from hexwar_env.scenario import Scenario, load_scenario
from tests.documents import EXAMPLES, TILED, edited, refusal, save

LAYOUTS = list(itertools.product("xy", ("odd", "even")))
SCENARIO = """\
name: valley
ruleset: mech
rounds: 5
map: {tiled: valley.tmx, tiles: {1: open, 2: woods, 3: rock}}
sides:
  - {name: red, units: [{type: lancer, name: anvil}]}
  - {name: blue, units: [{type: drone, count: 2}]}
"""
GROUND = [1, 2, 1, 1, 3, 1, 0, 1, 1]
ROWS = (".w.", ".R.", "-..")
TILESET = '<tileset firstgid="1" name="ground" tilecount="9"/>'


def layer(ids=GROUND, more=""):
    return layer_of(f'<data encoding="csv">{",".join(map(str, ids))}</data>', more)


def layer_of(data, more=""):
    return f'<layer width="3" height="3" {more}>{data}</layer>'


def packed(content, compression):
    text = base64.b64encode(content).decode()
    return layer_of(f'<data encoding="base64" compression="{compression}">\n  {text}\n </data>')


def tmx(*parts, tileset=TILESET, **changes):
    keys = {"orientation": "hexagonal", "width": 3, "height": 3, "tilewidth": 56, "tileheight": 64}
    keys |= {"hexsidelength": 32, "staggeraxis": "y", "staggerindex": "odd"} | changes
    heading = " ".join(f'{key}="{value}"' for key, value in keys.items())
    return f"<map {heading}>{tileset}{''.join(parts)}</map>"


def objects(*each):
    return f"<objectgroup>{''.join(each)}</objectgroup>"


def point(name, column, row, more="", inside=""):
    x, y = 56 * column + 28 + 28 * (row % 2), 48 * row + 32
    return f'<object name="{name}" x="{x}" y="{y}" {more}>{inside}<point/></object>'


def chunks(*cells):
    each = "".join(f'<chunk x="{x}" y="{y}" width="1" height="1">{gid}</chunk>' for x, y, gid in cells)
    return f'<layer><data encoding="csv">{each}</data></layer>'


def properties(**values):
    each = "".join(f'<property name="{name}" value="{value}"/>' for name, value in values.items())
    return f"<properties>{each}</properties>"


@pytest.fixture
def load(tmp_path):
    def load(text, *overrides):
        save(tmp_path, text, "valley.tmx")
        return load_scenario(save(tmp_path, SCENARIO), overrides)

    return load


def places(scenario):
    return {recruit.name: recruit.at for recruit in scenario.roster}


def tiled_centre(x, y, axis, index):
    """In pixels, of regular hexes whose sides are 30 long and whose centres are 52 apart."""
    if axis == "x":
        return complex(45 * x + 30, 52 * y + 26 + 26 * (x % 2 == (index == "odd")))
    return complex(52 * x + 26 + 26 * (y % 2 == (index == "odd")), 45 * y + 30)


@pytest.mark.parametrize(("axis", "index"), LAYOUTS)
@pytest.mark.parametrize(("width", "height"), [(4, 5), (5, 4)])
@pytest.mark.parametrize("corner", [None, (-3, -2), (2, 7)])
def test_every_layout_is_only_moved_or_turned(load, axis, index, width, height, corner):
    left, top = corner or (0, 0)
    cells = [(left + x, top + y) for y in range(height) for x in range(width)]
    centres = [tiled_centre(x, y, axis, index) for x, y in cells]
    letters = "abcdefghijklmnopqrst"
    ground = chunks(*((x, y, n + 1) for n, (x, y) in enumerate(cells)))
    if not corner:
        ground = edited(layer(range(1, 21)), 'width="3" height="3"', f'width="{width}" height="{height}"')
    # Each is just inside another corner of its hex.
    tips = [c + 28 * 1j ** (2 * n / 3 + (axis == "y")) for n, c in enumerate(centres)]
    marks = (
        f'<object name="{name}" x="{at.real}" y="{at.imag}"/>' for name, at in zip(letters, tips, strict=True)
    )
    size = dict(zip(("tilewidth", "tileheight"), (60, 52) if axis == "x" else (52, 60), strict=True))
    size |= {"width": width, "height": height, "hexsidelength": 30, "infinite": int(bool(corner))}
    scenario = load(
        tmx(ground, objects(*marks), staggeraxis=axis, staggerindex=index, **size),
        f"terrain={ {name: {'symbol': name} for name in letters} }",
        f"map.tiles={dict(enumerate(letters, 1))}",
        f"objectives={[{'name': name, 'points': 1} for name in letters]}",
    )
    found = {name: (c, r) for r, row in enumerate(scenario.grid) for c, name in enumerate(row) if name}
    assert {each.name: each.at for each in scenario.objectives} == found
    ours = [tiled_centre(*found[name], "y", "odd") for name in letters]
    turn = 1j if axis == "x" else 1  # a quarter clockwise, as y points down
    assert [here - ours[0] for here in ours] == [turn * (here - centres[0]) for here in centres]
    if not corner:  # the manual's table
        empty = (axis, index) in (("y", "even"), ("x", "odd"))
        table = [(height - 1 - y, x + empty) if axis == "x" else (x, y + empty) for x, y in cells]
        assert [found[name] for name in letters] == table


BYTES = struct.pack("<9I", *GROUND)


@pytest.mark.parametrize(
    "ground",
    [
        layer(),
        layer(
            gid and gid | flags << 28 for gid, flags in zip(GROUND, (1, 2, 4, 8, 15, 3, 0, 9, 0), strict=True)
        ),
        layer_of(
            "<data>" + "".join(f'<tile gid="{gid}"/>' if gid else "<tile/>" for gid in GROUND) + "</data>"
        ),
        packed(BYTES, ""),
        packed(zlib.compress(BYTES), "zlib"),
        packed(gzip.compress(BYTES), "gzip"),
    ],
    ids=["csv", "flipped", "xml", "base64", "zlib", "gzip"],
)
def test_every_encoding_gives_the_same_rows(load, ground):
    assert load(tmx(ground)).map.rows == ROWS


@pytest.mark.parametrize("name", ["finite.tmx", "finite.tmj", "infinite.tmx", "infinite.tmj"])
def test_maps_that_tiled_saved(name):
    scenario = load_scenario(TILED / "ford.yaml", [f"map.tiled={name}"])
    assert scenario.map.rows == ("...", "..w", "Ru.", "..-")
    assert places(scenario) == {"anvil": (0, 0), "bolt": (0, 3), "blue-drone-1": None}
    assert [each.to_dict() for each in scenario.objectives] == [
        {"name": "ford", "at": [1, 1], "radius": 0, "points": 7}
    ]


def test_json_with_packed_layers_and_a_json_tileset(tmp_path):
    shutil.copytree(TILED, tmp_path, dirs_exist_ok=True)
    data = json.loads((TILED / "finite.tmj").read_text()) | {
        "tilesets": [{"firstgid": 1, "source": "ground.tsj"}]
    }
    ground = data["layers"][0]
    text = base64.b64encode(zlib.compress(struct.pack("<12I", *ground["data"]))).decode()
    ground |= {"data": text, "encoding": "base64", "compression": "zlib"}
    path = save(tmp_path, codecs.BOM_UTF8 + json.dumps(data).encode(), "Ford.JSON")
    assert load_scenario(tmp_path / "ford.yaml", ["map.tiled=Ford.JSON"]) == load_scenario(
        TILED / "ford.yaml"
    )
    assert "`map: {tiled: Ford.JSON}`" in refusal(load_scenario, path)


def test_the_scenario_needs_no_file_once_loaded(load):
    scenario = load(tmx(layer(), objects(point("anvil", 2, 0))), "map.tiles.2=Ruins")
    assert scenario.to_dict()["map"] == {"rows": [".u.", ".R.", "-.."]}
    assert Scenario.from_dict(json.loads(json.dumps(scenario.to_dict()))) == scenario
    assert places(scenario.vary({"rounds": 3}))["anvil"] == (2, 0)


def test_plain_data_cannot_name_a_map(monkeypatch):
    scenario = load_scenario("duel")
    monkeypatch.setattr("hexwar_env.scenario.ground.find_beside", None)
    named = {"map": {"tiled": str(EXAMPLES / "compound.tmx")}}
    assert "map.tiled: works only in a file" in refusal(Scenario.from_dict, scenario.to_dict() | named)
    assert "works only in a file" in refusal(scenario.vary, named)


def test_tiles_win_over_the_property_which_wins_over_the_class(load):
    tiles = f"""<tile id="0" class="Open"/><tile id="1" type="lava">{properties(Terrain=" woods")}</tile>"""
    second = '<tileset firstgid="3"><tile id="0" type="lava"/></tileset>'
    text = tmx(layer(), tileset=f'<tileset firstgid="1">{tiles}</tileset>{second}')
    assert load(text, "map.tiles={3: rock}").map.rows == ROWS


def test_the_topmost_terrain_wins_hidden_or_not(load):
    hidden = layer([2, 0, 4, 0, 0, 0, 4, 0, 0], 'visible="0"')
    for_show = f'<group name="Decoration">{layer([3] * 9)}</group>' + layer([5] * 9, 'class="decoration"')
    text = tmx(layer(), f"<group><group>{hidden}</group></group>", for_show)
    assert load(text, "map.tiles.4=decoration").map.rows == ("ww.", ".R.", "-..")


def test_a_terrain_is_not_mistaken_for_another_with_its_symbol(tmp_path):
    path = save(tmp_path, SCENARIO + "terrain: {thicket: {extend: woods, cost: 3}}")
    save(tmp_path, tmx(layer()), "valley.tmx")
    assert load_scenario(path).grid[0][1] == "woods"
    assert "share the symbol 'w'" in refusal(load_scenario, path, ["map.tiles.3=thicket"])


@pytest.mark.parametrize(
    ("drawn", "alignment"),
    [
        ('x="120" y="100" width="40" height="56"/>', ""),
        ('x="60" y="48" width="160" height="160"><ellipse/></object>', ""),
        ('x="220" y="48" width="160" height="160" rotation="90"/>', ""),
        ('x="0" y="0"><polygon points="130,120 150,120 140,144"/></object>', ""),
        ('gid="2147483649" x="112" y="160" width="56" height="64"/>', ""),
        ('gid="1" x="112" y="160"/>', "unspecified"),
        ('gid="1" x="140" y="128" width="168" height="192"/>', "center"),
        ('gid="1" x="224" y="32" width="168" height="192"/>', "topright"),
        ('template="mech.tx" x="140" y="224"/>', ""),
    ],
)
def test_an_object_stands_on_the_hex_under_its_middle(load, tmp_path, drawn, alignment):
    save(tmp_path, '<tileset objectalignment="bottom"/>', "mechs.tsx")
    template = '<tileset firstgid="1" source="mechs.tsx"/><object gid="1" width="168" height="192"/>'
    save(tmp_path, f"<template>{template}</template>", "mech.tx")
    tileset = edited(TILESET, "/>", f' objectalignment="{alignment}"/>') if alignment else TILESET
    assert places(load(tmx(layer(), objects(f'<object name="Anvil" {drawn}'), tileset=tileset)))["anvil"] == (
        2,
        2,
    )


def test_objects_place_some_of_a_squad_and_names_stay(load):
    army = "sides.blue.units=[{type: drone, count: 2}, {type: drone, count: 2, name: wing}, drone]"
    text = tmx(layer(), objects(point("blue-drone-2", 2, 1), point("wing-1", 2, 2), point("old mill", 9, 9)))
    unplaced = dict.fromkeys(places(load(tmx(layer()), army)))
    assert places(load(text, army)) == unplaced | {"blue-drone-2": (2, 1), "wing-1": (2, 2)}


def test_objects_alone_define_objectives(load):
    hill = point("hill", 1, 1, 'class="Objective"', properties(points=5, radius=1))
    flag = '<object id="7" gid="9" x="0" y="64"/>'
    tileset = f'<tileset firstgid="1"><tile id="8" type="objective">{properties(points=2)}</tile></tileset>'
    text = tmx(layer(), objects(hill, flag), tileset=tileset)

    def objectives(*overrides):
        return [tuple(each.given().values()) for each in load(text, *overrides).objectives]

    assert objectives() == [("hill", (1, 1), 1, 5), ("objective-7", (0, 0), 0, 2)]
    assert objectives("objectives=[{name: Hill, points: 9}]") == [("Hill", (1, 1), 1, 9), objectives()[1]]
    assert objectives("objectives=[]") == []


@pytest.mark.parametrize(
    ("drawn", "override", "expected"),
    [
        (point("anvil", -1, 0), "", "'anvil' at cell (-1, 0) is off the map"),
        (point("anvil", 0, 2), "", "is off the map"),
        (point("anvil", 1, 1), "", "is on rock, which is impassable"),
        (point("anvil", 0, 0) + point("Anvil", 2, 0), "", "the same name as the one at cell (2, 0)"),
        (point("anvil", 0, 0), "sides.red.units.0.at=[2, 0]", "and so does `at`"),
        (point("anvl", 0, 0), "", "did you mean 'anvil'?"),
        (point("blue-drone", 0, 0), "", "did you mean 'blue-drone-"),
        (point("anvil", 0, 0), "objectives=[{name: anvil, points: 1}]", "could be the objective 'anvil'"),
        (point("hil", 0, 0), "objectives=[{name: hill, points: 1}]", "did you mean 'hill'?"),
        (point("hill", 1, 1), "objectives=[{name: hill, points: 1}]", "impassable"),
        (point("hill", 0, 0), "objectives=[{name: hill, points: 1, at: centre}]", "and so does `at`"),
        (
            point("hill", 0, 0, 'type="objective"'),
            "",
            "'hill' at cell (0, 0): objectives.0.points: is required",
        ),
        (point("hill", 0, 0, 'type="objective"', properties(points="x")), "", "expected a whole number"),
    ],
)
def test_a_misplaced_object_is_named(load, drawn, override, expected):
    message = refusal(load, tmx(layer(), objects(drawn)), *filter(None, [override]))
    assert "valley.tmx" in message
    assert expected in message


def test_two_objects_on_one_hex_are_refused(load):
    text = tmx(layer(), objects(point("anvil", 0, 0), point("blue-drone-1", 0, 0)))
    assert "anvil already stands on [0, 0]" in refusal(load, text)


LAUGHS = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(9))
BAD_FILES = {
    "'orthogonal', not hexagonal": tmx(layer(), orientation="orthogonal"),
    "is not a Tiled map": TILESET,
    "is 129 × 3; the limit is 128 × 128": tmx(layer(), width=129),
    "is 1 × 129": tmx(chunks((0, 0, 1), (0, 127, 1)), infinite=1, staggerindex="even"),
    "from cell (0, 0) to (900000000, 0)": tmx(chunks((0, 0, 1), (900_000_000, 0, 1)), infinite=1),
    "cells; the limit": tmx(edited(layer(), 'width="3"', 'width="900000000"')),
    "more tiles than its size": tmx(packed(zlib.compress(bytes(50 << 20)), "zlib")),
    "fewer tiles than its size": tmx(layer([1] * 8)),
    "limit of 4 MB": tmx(layer(), " " * (4 << 20)),
    "limit of 50,000 elements": tmx(layer(), "<group/>" * 50_000),
    "objects; the limit": tmx(layer(), objects("<object/>" * 5000)),
    "'zstd' compression is not supported": tmx(packed(BYTES, "zstd")),
    "cut short": tmx(packed(zlib.compress(BYTES)[:-4], "zlib")),
    "damaged": tmx(layer([-1] * 9)),
    "its tileset is missing": tmx(layer(), tileset='<tileset firstgid="1" source="gone.tsx"/>'),
    "its template is missing": tmx(layer(), objects('<object template="gone.tx"/>')),
    "no terrain: 4 (ID 3 in 'ground'), 77 (in no tileset)": tmx(layer(), layer([4, 77] + [0] * 7)),
    "did you mean 'woods'?": tmx(layer([4] * 9), tileset='<tileset><tile id="3" type="wods"/></tileset>'),
    "the map is empty": tmx(layer([0] * 9)),
    "tilewidth: expected a whole number": tmx(layer(), tilewidth="wide"),
    "line 1": tmx(layer())[:-9],
    "defines entities": f'<!DOCTYPE map [<!ENTITY e0 "ha">{LAUGHS}]>' + tmx(layer(), "&e9;"),
    "nested too deeply": tmx("<group>" * 5000, "</group>" * 5000),
}


@pytest.mark.parametrize("cause", BAD_FILES)
def test_a_bad_file_is_named_with_the_cause(load, cause):
    message = refusal(load, BAD_FILES[cause])
    assert "valley.tmx" in message
    assert cause in message


@pytest.mark.parametrize(
    ("override", "expected"),
    [
        ("map.tiled=valey.tmx", "did you mean 'valley.tmx'?"),
        ("map.tiles.2=wods", "map.tiles.2: unknown terrain 'wods'; did you mean 'woods'?"),
        ("map.tiles.0=open", "a whole number from 1"),
        ("map.rows=['..']", "only one of them"),
        ("map={rows: ['...'], tiles: {1: open}}", "goes with `tiled`"),
        ("objectives=[{name: hill, points: 1}]", "objectives.0.at: is required"),
        ("objectives=[{name: a, at: [0, 0], points: 1}, {name: a, at: [2, 0], points: 1}]", "has this name"),
    ],
)
def test_faults_in_the_scenario(load, override, expected):
    assert expected in refusal(load, tmx(layer()), override)


def test_an_old_doctype_and_windows_line_endings_are_read(load):
    heading = '\ufeff<?xml version="1.0" encoding="UTF-8"?>\r\n<!DOCTYPE map SYSTEM "map.dtd">\r\n'
    assert load(heading + tmx(layer()).replace(",", ",\r\n")).map.rows == ROWS


def test_the_example_is_even():
    scenario = load_scenario(EXAMPLES / "compound.yaml")
    assert scenario.map.rows == tuple(row[::-1] for row in reversed(scenario.map.rows))
    red, blue = scenario.roster[:3], scenario.roster[3:]
    assert [(unit.type, (19 - unit.at[0], 13 - unit.at[1])) for unit in red] == [(u.type, u.at) for u in blue]
