"""Hypothesis strategies for small, valid scenarios whose unit types between them use every key."""

from typing import get_args

from hypothesis import strategies as st

from hexwar_env.galactic import schema as galactic
from hexwar_env.mech import schema as mech
from hexwar_env.scenario import Scenario
from hexwar_env.scenario.armies import Face
from hexwar_env.scenario.battlefield import Generate

integers = st.integers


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
    reach = {"min_range": integers(0, 2), "arc": keyword(mech.Arc)}
    gun = ability(
        "weapon",
        aim | {"damage": integers(0, 9)},
        **reach,
        accuracy=integers(-2, 6),
        recoil=integers(0, 3),
        falloff=integers(1, 4),
        energy_attack=st.booleans(),
        dice=st.sampled_from(["4d6", "5d6", "2d10", "1d20", "9d2"]),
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
    harm = {"penetration": st.sampled_from([0, 1, 30, 60, 90, 100]), "damage": integers(1, 3)}
    weapon = record(
        {"range": integers(1, 9)}, shots=integers(1, 3), sequence=keyword(galactic.Sequence), **harm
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
