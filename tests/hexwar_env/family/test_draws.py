import hashlib
import json
import os
import random
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from functools import cache

import numpy as np
import pytest

from hexwar_cli.checking import check_file
from hexwar_env import Battle, InputError, load_family
from hexwar_env.core.setups import OFF_MAP
from hexwar_env.family import Family, Sketch
from hexwar_env.family.settings import MAX_SEED, Maps
from hexwar_env.family.troops import recruiting_of
from hexwar_env.render.scene import FACES, distance
from hexwar_env.replay import record
from tests.hexwar_env.family.playable import armies_of, check_playable, is_last_resort, route_costs

PLAIN = ["any-galactic", "any-mech"]
each_family = pytest.mark.parametrize("name", PLAIN)
# Suites are made of draws, so these never change: the family's digest, and that of its first 500 draws.
GOLDEN = {
    "any-galactic": ("e811bbd4033285f0", "83c038f0592ecb1f"),
    "any-mech": ("594573efd8445425", "7658ee692feb2325"),
}


@cache
def draws(name):
    return [load_family(name).draw(seed) for seed in range(500)]


def share(name, holds):
    return np.mean([bool(holds(scenario)) for scenario in draws(name)])


def points_of(scenario):
    return [[scenario.units[unit.type].points for unit in army] for army in armies_of(scenario)]


def has_commander(scenario):
    return any(name.endswith("_commander") for name in scenario.units)


@each_family
def test_a_seed_draws_what_it_always_did(name):
    drawn = hashlib.sha256("".join(scenario.digest for scenario in draws(name)).encode()).hexdigest()[:16]
    assert (load_family(name).digest, drawn) == GOLDEN[name]


def test_plain_python_draws_the_same():
    code = "import hexwar_env; print(*(hexwar_env.load_family('any-mech').draw(n).digest for n in range(12)))"
    plain = os.environ | {"NUMBA_DISABLE_JIT": "1"}
    printed = subprocess.run([sys.executable, "-c", code], env=plain, capture_output=True, check=True).stdout
    assert printed.decode().split() == [scenario.digest for scenario in draws("any-mech")[:12]]


@each_family
def test_every_draw_is_playable(name):
    for scenario in draws(name)[:150]:
        check_playable(load_family(name), scenario)
    assert share(name, is_last_resort) == 0


@each_family
def test_draws_play_to_the_end(name):
    for scenario in draws(name)[:4]:
        assert record(Battle(scenario, seed=0), ["tactician", "random"]).highlight()


@each_family
def test_draws_are_of_every_sort(name):
    across = [max(len(s.grid), len(s.grid[0])) for s in draws(name)]
    assert (min(across), max(across) > 50, 20 < np.median(across) < 30) == (10, True, True)
    assert {len(s.objectives) for s in draws(name)} == set(range(7))
    assert 0.2 < share(name, lambda s: not s.objectives) < 0.3
    assert share(name, lambda s: len({o.points for o in s.objectives}) > 1) > 0.3
    assert {o.radius for s in draws(name) for o in s.objectives} == {0, 1, 2, 3}
    assert 0.3 < share(name, lambda s: "--" in "".join(s.map.rows)) < 0.6
    assert 0.1 < share(name, lambda s: any(t.cost >= 3 for t in s.terrain.values())) < 0.6
    assert 0.2 < share(name, lambda s: np.array_equal(*points_of(s))) < 0.4
    assert 0.03 < share(name, has_commander) < 0.15
    assert share(name, lambda s: any(unit.endswith("_big_gun") for unit in s.units)) > 0.15


@each_family
def test_walls_often_force_a_detour(name):
    def winds(scenario):
        first, second = (army[0].at for army in armies_of(scenario))
        return route_costs(scenario, first, 20)[second] >= distance(first, second) + 4

    assert share(name, winds) > 0.15


def test_armies_start_on_every_side():
    assert {scenario.roster[0].facing for scenario in draws("any-mech")} == set(FACES)


@each_family
def test_armies_are_worth_about_the_same_and_keep_to_the_budget(name):
    for scenario in draws(name):
        least, most = sorted(map(sum, points_of(scenario)))
        assert least >= 0.95 * most
        assert has_commander(scenario) or most <= load_family(name).settings.army_points[1]


def test_a_type_that_is_far_too_cheap_gives_neither_side_the_advantage():
    sheet = load_family("any-galactic").units["urban_grunt"].to_dict()
    family = Family.from_dict(
        {"name": "bargain", "ruleset": "galactic", "army_points": 80}
        | {"units": {"grunt": sheet, "hero": sheet | {"wounds": 4, "skill": 10}}}
    )
    for seed in range(50):
        first, second = (sorted(unit.type for unit in army) for army in armies_of(family.draw(seed)))
        assert first == second


def test_a_symmetric_map_is_the_same_after_a_half_turn():
    family = load_family("any-mech", ["symmetric=100%"])
    for rows in (family.draw(seed).map.rows for seed in range(100)):
        if len(rows) % 2:
            rows = [row[:-1] if number % 2 else row for number, row in enumerate(rows)]
        assert "".join(rows) == "".join(rows)[::-1]


def test_the_shipped_catalogues_keep_observations_small():
    for unit in load_family("any-mech").units.values():
        abilities = unit.abilities.values()
        assert recruiting_of("mech").lunge(unit) - 1 <= 6
        assert sum(ability.kind == "weapon" for ability in abilities) <= 3
        assert all(a.range <= 12 and a.charges <= 4 and a.extra_crew <= 2 for a in abilities)
    for unit in load_family("any-galactic").units.values():
        assert (unit.move <= 7, len(unit.weapons) <= 3) == (True, True)
        assert all(weapon.range <= 12 and weapon.shots <= 4 for weapon in unit.weapons.values())


def test_a_big_gun_must_be_saved_for_and_costs_more():
    units = load_family("any-mech").units
    big = units["longbow_big_gun"]
    assert big.abilities["reactor"].output < big.abilities["railgun"].energy < big.battery
    assert big.points > units["longbow"].points


def test_what_units_can_do_is_read_from_their_sheets():
    mech, units = recruiting_of("mech"), load_family("any-mech").units
    assert [mech.pace(units[name]) for name in ("lancer", "kestrel", "corvette", "cruiser")] == [4, 5, 5, 3]
    assert (mech.stride(units["bastion"]), mech.stride(units["drone"]) > 20) == (3, True)
    galactic, units = recruiting_of("galactic"), load_family("any-galactic").units
    assert [galactic.lunge(units[name]) for name in ("urban_spec_ops", "marksman")] == [19, 0]
    targets = {name: units[name] for name in ("urban_grunt", "tank")}
    assert galactic.prey(units["heavy_gunner"], targets) == [True, False]
    assert galactic.prey(units["tank_hunter"], targets) == [True, True]


def odd_family(seed):
    luck = random.Random(seed)
    family = load_family(luck.choice(PLAIN))
    types = family.settings.unit_types
    choices = {
        "size": [10, [10, 14], [20, 30], 70, [10, 128]],
        "maps": [{kind: 1} for kind in Maps.model_fields],
        "objectives": [0, 1, [0, 32], 32],
        "army_points": [100, [180, 400], 10_000],
        "most_units": [1, 3, 12, 40],
        "unit_types": [luck.sample(types, count) for count in (1, 2, 5)],
        "variation": [0, 1],
        "commanders": [0, 1],
        "rounds": [6, 12, [1, 500]],
        "ground.cover": [[]],
        "ground.ford": [[], "water"],
    }
    return family.vary({key: luck.choice(values) for key, values in choices.items() if luck.random() < 0.6})


def test_an_odd_family_is_refused_or_draws_playable_battles():
    drawn = []
    for seed in range(60):
        try:
            family = odd_family(seed)
            drawn.append(family.draw(seed))
        except InputError:
            continue
        check_playable(family, drawn[-1])
    assert len(drawn) > 40
    assert sum(map(is_last_resort, drawn)) == 0


def harmless_family():
    """The budget goes on cars, which nothing here can harm."""
    changes = {"unit_types": ["scout_car", "marksman"], "army_points": 10_000, "variation": 0}
    return load_family("any-galactic").vary(changes | {"objectives": 32, "size": 20})


def test_a_family_whose_draws_often_fail_is_refused(tmp_path):
    refusal = (
        r"family 'any-galactic': 4 of its first \d+ seeds gave no playable battle.*cannot harm each other"
    )
    with pytest.raises(InputError, match=refusal):
        harmless_family().draw(0)
    (path := tmp_path / "cars.yaml").write_text(json.dumps(harmless_family().to_dict()))
    with pytest.raises(InputError, match=refusal):
        check_file(str(path), ())


def test_the_last_resort_is_a_playable_duel(monkeypatch):
    monkeypatch.setattr("hexwar_env.family.drawing.SAMPLED_SEEDS", 0)
    family = harmless_family()
    check_playable(family, next(filter(is_last_resort, map(family.draw, range(20)))))


@each_family
def test_a_sketch_holds_what_its_scenario_does(name):
    family = load_family(name)
    for sketch, scenario in zip(family.sketch(range(20)), draws(name), strict=False):
        terrain = dict(enumerate(family.terrain)) | {OFF_MAP: None}
        grid = sketch.terrain[: sketch.rows * sketch.columns].reshape(sketch.rows, -1)
        assert tuple(tuple(map(terrain.get, row)) for row in grid.tolist()) == scenario.grid
        units = sketch.units[: sketch.unit_counts.sum()]
        assert [(list(family.units)[u.type], (u.column, u.row)) for u in units] == [
            (unit.type, unit.at) for unit in scenario.roster
        ]


def test_a_sketch_depends_on_its_seed_alone_in_any_thread():
    family = load_family("any-galactic")

    def sketched(seed):
        return family.sketch(np.roll(np.arange(40), seed))[seed].tobytes()

    with ThreadPoolExecutor(4) as pool:
        assert set(pool.map(sketched, range(40))) == {family.sketch([0])[0].tobytes()}


def test_sketches_go_in_the_array_given():
    family, out = load_family("any-mech"), Sketch.zeros(3)
    assert np.shares_memory(family.sketch([MAX_SEED, 0], out), out)
    assert len(family.sketch([])) == 0
    for unfit in (Sketch.zeros(1), Sketch.zeros(4)[::2], np.zeros(9)):
        with pytest.raises(InputError, match=r"Sketch\.zeros"):
            family.sketch([1, 2], unfit)


@pytest.mark.parametrize("seed", [-1, MAX_SEED + 1, 10**30, 1.5, "7", None, True])
def test_a_bad_seed_is_refused(seed):
    with pytest.raises(InputError, match="seeds are whole numbers"):
        load_family("any-mech").draw(seed)
