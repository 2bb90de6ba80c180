"""Hypothesis strategies for small, valid scenarios whose unit types between them use every key."""

from typing import get_args

from hypothesis import reject
from hypothesis import strategies as st

from hexwar_env import InputError
from hexwar_env.galactic import schema as galactic
from hexwar_env.mech import schema as mech
from hexwar_env.scenario import Scenario
from hexwar_env.scenario.armies import Face
from hexwar_env.scenario.battlefield import Generate

integers = st.integers
DAMAGE_DICE = st.sampled_from(["1d3", "2d2", "1d6", "2d6"])


def keyword(literal):
    return st.sampled_from(get_args(literal))


def record(required, **optional):
    return st.fixed_dictionaries(required, optional=optional)


def abilities(unit_kind):
    """Any ability but a vital one, for a mech, starship, swarm unit or missile."""
    powered = unit_kind in ("mech", "starship")
    costs = {"charges": integers(1, 3), "ammo": integers(0, 4)}
    if powered:
        costs["energy"] = integers(0, 2)
    if unit_kind == "starship":
        costs |= {"crew": integers(0, 2), "extra_crew": integers(0, 2)}

    def ability(kind, required, **optional):
        optional = {key: values for key, values in (costs | optional).items() if key not in required}
        return record({"kind": st.just(kind), **required}, **optional)

    aim = {"range": integers(2, 7)} | ({"energy": integers(1, 2)} if powered else {})
    reach = {"min_range": integers(0, 2), "arc": keyword(mech.Arc), "indirect": st.booleans()}
    reach["only_against"] = st.lists(keyword(mech.UnitKind), min_size=1, unique=True)
    gun = ability(
        "weapon",
        aim | {"damage": integers(0, 9) | DAMAGE_DICE},
        **reach,
        accuracy=integers(-2, 6),
        recoil=integers(0, 3),
        falloff=integers(1, 4),
        energy_attack=st.booleans(),
        dice=st.sampled_from(["4d6", "5d6", "2d10", "1d20", "9d2"]),
        critical=record({"roll": integers(10, 18)}, times=integers(2, 3)),
        flanking=record({}, side=integers(-2, 3), rear=integers(0, 5)),
        drain=integers(0, 6),
        blast=integers(0, 3),
    )
    choices = {
        "weapon": gun,
        "drive": ability("drive", {"move": integers(0, 2), "mode": keyword(mech.Mode)}),
        "turn": ability("turn", {"faces": integers(1, 4)}),
        "shield": ability("shield", {"absorbs": integers(1, 4)}),
        "sensors": ability("sensors", {"bonus": integers(1, 2)}),
        "repair": ability("repair", {"restores": integers(1, 3)}),
    }
    if powered:
        choices["reactor"] = ability("reactor", {"output": integers(1, 8)})
    if unit_kind != "missile":
        choices["launcher"] = ability("weapon", aim | {"launches": st.just("missile")}, **reach)
    return choices


@st.composite
def mech_unit_types(draw, kind):
    if kind in ("swarm", "missile"):
        places = list(mech.SWARM_LOCATIONS)
    else:
        places = [f"part_{n}" for n in range(8 if kind == "mech" else draw(integers(1, 5)))]
    choices = abilities(kind)
    others = st.one_of(*choices.values(), st.just({"kind": "vital"}))

    # Every unit can move and shoot, so that random battles see some action.
    held = [draw(choices[role]) for role in ("reactor", "drive", "weapon") if role in choices]
    held += draw(st.lists(others, min_size=max(0, len(places) - 1 - len(held)), max_size=len(places) + 1))
    held = [ability for n, ability in enumerate(held) if ability["kind"] != "drive" or drives(held[:n]) < 2]
    held = [{"kind": "vital"}, *held]
    held += [{"kind": "turn", "faces": 1}] * (len(places) - len(held))

    locations = {}
    for index, place in enumerate(places):
        weights = st.lists(integers(0 if index else 1, 4), min_size=4, max_size=4)
        locations[place] = draw(record({"ap": integers(1, 12)}, weights=weights))
        locations[place]["abilities"] = {
            f"ability_{n}": held[n] for n in range(index, len(held), len(places))
        }

    stores = {
        "mech": {"battery": integers(0, 12)},
        "starship": {"battery": integers(0, 12), "crew": integers(0, 6)},
        "missile": {"points": st.just(0), "fuel": integers(1, 3)},
    }
    figures = {"points": integers(0, 150), "to_hit": integers(4, 16)} | stores.get(kind, {})
    unit = draw(record(figures, initiative=integers(-3, 3), fixed_initiative=integers(0, 20)))
    return unit | {"kind": kind, "locations": locations}


def drives(held):
    return sum(ability["kind"] == "drive" for ability in held)


def galactic_unit_types(kind):
    harm = {"penetration": st.sampled_from([0, 1, 30, 60, 90, 100]), "damage": integers(1, 3) | DAMAGE_DICE}
    harm["only_against"] = st.lists(keyword(galactic.UnitKind), min_size=1, unique=True)
    weapon = record(
        {"range": integers(1, 9)},
        shots=integers(1, 3),
        sequence=keyword(galactic.Sequence),
        blast=integers(0, 3),
        indirect=st.booleans(),
        **harm,
    )
    return record(
        {
            "kind": st.just(kind),
            "points": integers(0, 80),
            "move": integers(0, 7),
            "skill": integers(1, 100),
            "armour": integers(0, 100),
            "weapons": st.lists(weapon, max_size=3).map(
                lambda all_: {f"gun_{n}": w for n, w in enumerate(all_)}
            ),
        },
        wounds=integers(1, 4),
        melee_skill=integers(1, 100),
        melee_weapon=record({}, **harm),
    )


@st.composite
def maps(draw, symbols):
    """A map, and the hexes on it that are sure to be open."""
    if draw(st.booleans()):
        radius = draw(integers(3, 5))
        shares = draw(record({}, **dict.fromkeys(symbols, st.sampled_from([0, 0.05, 0.1]))))
        grid = Generate(radius=radius).hexagon()
        written = {"generate": {"radius": radius, "terrain": shares}}
    else:
        width, height = draw(integers(5, 9)), draw(integers(4, 7))
        hexes = [(column, row) for row in range(height) for column in range(width)]
        marks = st.sampled_from([*symbols.values(), "-"])
        marked = draw(st.dictionaries(st.sampled_from(hexes), marks, max_size=len(hexes) * 2 // 5))
        rows = ["".join(marked.get((column, row), ".") for column in range(width)) for row in range(height)]
        grid = [[symbol == "." for symbol in row] for row in rows]
        written = {"rows": rows}
    return written, [
        [column, row] for row, line in enumerate(grid) for column, free in enumerate(line) if free
    ]


@st.composite
def _scenarios(draw, ruleset, types, terrain_keys, squad_keys, spare_types, settings):
    terrain = {
        f"ground_{symbol}": draw(
            record(
                {"symbol": st.just(symbol)}, cost=integers(1, 3), blocks_sight=st.booleans(), **terrain_keys
            )
        )
        for symbol in "abc"
    }
    terrain["ground_x"] = {"symbol": "x", "impassable": True, "blocks_sight": draw(st.booleans())}
    written_map, open_hexes = draw(maps({name: kind["symbol"] for name, kind in terrain.items()}))
    units = {f"type_{n}": unit for n, unit in enumerate(draw(st.lists(types, min_size=1, max_size=3)))}

    hexes = st.sampled_from(open_hexes)
    free = draw(st.lists(hexes, min_size=4, max_size=4, unique_by=tuple))
    squad = record({"type": st.sampled_from(list(units))}, count=integers(1, 2), **squad_keys)
    sides = []
    for name in ("red", "blue"):
        squads = draw(st.lists(squad, min_size=1, max_size=2))
        for entry in squads:
            if "count" not in entry and draw(st.booleans()):
                entry |= {"name": f"hero-{len(free)}", "at": free.pop()}
        sides.append({"name": name, "units": squads})

    objective = record({"at": hexes, "radius": integers(0, 2), "points": integers(0, 20)})
    return Scenario(
        name="generated",
        ruleset=ruleset,
        rounds=draw(integers(1, 6)),
        terrain=terrain,
        map=written_map,
        objectives=draw(st.lists(objective, max_size=2)),
        units=units | draw(record(spare_types)),
        sides=sides,
        **draw(record(settings)),
    )


def mech_scenarios():
    effect = record({}, damage=integers(0, 4), drain=integers(0, 6), charge=integers(0, 4))
    return _scenarios(
        "mech",
        types=st.one_of(*map(mech_unit_types, ("mech", "starship", "swarm"))),
        terrain_keys={"cover": integers(0, 3), "effect": effect},
        squad_keys={"facing": keyword(Face)},
        spare_types={"missile": mech_unit_types("missile")},
        settings={"damage_timing": keyword(mech.Timing)},
    )


def galactic_scenarios():
    types = st.one_of(*map(galactic_unit_types, ("infantry", "vehicle")))
    return _scenarios(
        "galactic", types, {"cover": integers(0, 40)}, squad_keys={}, spare_types={}, settings={}
    )


def scenarios(ruleset=None):
    """Scenarios of one ruleset, or of either."""
    by_ruleset = {"mech": mech_scenarios(), "galactic": galactic_scenarios()}
    return by_ruleset[ruleset] if ruleset else st.one_of(*by_ruleset.values())


def _worn(unit):
    if isinstance(unit, galactic.UnitType):
        return {"wounds": integers(1, unit.wounds)}
    ap = {name: integers(int(place.is_vital), place.ap) for name, place in unit.locations.items()}
    ammo = {name: integers(0, full) for name, full in unit.full_ammo.items()}
    return {"ap": record({}, **ap), "ammo": record({}, **ammo), "energy": integers(0, unit.battery)}


@st.composite
def missions(draw, ruleset=None):
    """Those scenarios, with any of the keys of B11 to B15, orders, worn units and `meta`."""
    scenario = draw(scenarios(ruleset))
    written, often = scenario.to_dict(), st.sampled_from([True, True, False])
    grid, rounds = scenario.grid, integers(1, scenario.rounds)
    hexes = st.sampled_from(
        [[c, r] for r, row in enumerate(grid) for c, name in enumerate(row) if name == "open"]
    )
    for number, objective in enumerate(written["objectives"]):
        objective |= {"name": f"site-{number}", "side": draw(st.sampled_from([None, "red", "blue"]))}
    survivor, written["exits"] = draw(st.sampled_from(["red", "blue"])), []
    for index, side in enumerate(written["sides"]):
        own, enemies = ([u for u in scenario.roster if u.side == each] for each in (index, 1 - index))
        enemy, sites = st.sampled_from([u.name for u in enemies]), written["objectives"]
        ways = [
            record({"destroy": st.lists(enemy, min_size=1, max_size=2)}),
            record({"score": integers(1, 150)}),
        ]
        ways += [st.just({"survive": True})] * (side["name"] == survivor)
        ways += [
            record({"hold": st.just(s["name"]), "rounds": rounds})
            for s in sites
            if s["side"] in (None, side["name"])
        ]
        orders = [st.just("hold"), record({"attack": enemy})]
        orders += [st.sampled_from([{"go_to": site["name"]}, {"guard": site["name"]}]) for site in sites]
        if draw(often) and (movers := [u.name for u in own if any(scenario.units[u.type].mobility)]):
            way_out = {"at": hexes, "radius": integers(1, 2), "points": integers(0, 50)}
            who = st.lists(st.sampled_from(movers), min_size=1, max_size=2)
            written["exits"].append(
                draw(record(way_out, units=who)) | {"name": f"way-{index}", "side": side["name"]}
            )
            ways.append(st.just({"exit": 1}))
            orders.append(st.just({"go_to": f"way-{index}"}))
        for number, entry in enumerate(side["units"]):
            told = st.one_of(*orders, *[st.just({"guard": own[0].name})] * (number > 0))
            meta = st.just({"sprite": 'a"b.png', "size": [1, 2.5, None]})
            entry |= draw(
                record({}, arrives=rounds, orders=told, meta=meta, **_worn(scenario.units[entry["type"]]))
            )
        zones = record({"at": hexes, "radius": integers(2, 3)}) | st.sampled_from(
            [{"columns": [1, 4]}, {"rows": [0, 2]}]
        )
        side |= draw(record({}, victory=st.lists(st.one_of(ways), min_size=1, max_size=3), zone=zones))
        if any("at" not in entry for entry in side["units"]) and draw(st.booleans()):
            side["deploy"] = "player"
    try:
        return Scenario.from_dict(written)
    except InputError as error:
        assert "can reach" in str(error) or "units to place" in str(error)  # noqa: PT017
        reject()


@st.composite
def foggy(draw, ruleset=None):
    """Either kind, with the keys of B16."""
    written = draw(scenarios(ruleset) | missions(ruleset)).to_dict()
    for unit in written["units"].values():
        unit |= draw(record({}, sight=integers(1, 5)))
    for terrain in written["terrain"].values():
        terrain["conceals"] = draw(st.sampled_from([False, False, True]))
    return Scenario.from_dict(written | {"fog": {"sight": draw(integers(1, 3))}})
