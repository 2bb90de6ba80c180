import json
from pathlib import Path

import numpy as np
import pytest

from hexwar_agents import armies
from hexwar_agents.arena.armies.searching import dealt, equilibrium
from hexwar_agents.arena.armies.shopping import Shop
from hexwar_env import InputError
from hexwar_env.scenario.library import library_units

FACTION = Path(__file__).parents[4] / "docs/examples/files/faction.yaml"
MECHS = library_units("mech")
QUICK = {"generations": 1, "games": 40, "top": 2, "compare": []}


def test_a_unit_at_half_its_worth_is_found_among_ten():
    found = armies("skirmish", 300, FACTION, generations=2, games=80, top=2, compare=[])
    best, second = found.lists
    assert (best.army.units, found.mix, found.is_settled) == ({"militia": 6}, {best.army: 1}, True)
    assert best.against_random.low > 0.6
    assert second.reply.army == best.army
    assert found.taken("always") == ["militia"]
    assert "hailstorm" in found.taken("never")


def test_lists_that_beat_each_other_in_a_ring_are_mixed():
    found = armies(
        "assault", 300, units=["tank", "mech", "tank_hunter"], generations=2, games=200, compare=[]
    )
    assert len(found.mix) > 1
    assert sum(found.mix.values()) == pytest.approx(1)
    assert all(ranked.reply.wins for ranked in found.lists if ranked.share)


def test_it_says_when_another_bot_has_another_answer():
    few = {"units": ["lancer", "crawler"], "generations": 2, "games": 80, "top": 1}
    found = armies("skirmish", 300, compare=["rusher"], **few)
    [reply] = found.other_bots
    assert (found.changes_with_bot, reply.agent) == (True, "rusher")
    assert reply.army.units["crawler"] >= 10
    assert not armies(
        "skirmish", 300, FACTION, compare=["sniper"], **few | {"units": ["militia", "mauler"]}
    ).changes_with_bot


def test_a_seed_repeats_on_any_number_of_cores_in_a_family():
    one, two = (
        armies("any-mech", 200, units=["lancer", "mauler"], cores=n, **QUICK).to_dict() for n in (1, 2)
    )
    assert json.dumps(one, allow_nan=False) == json.dumps(two)


def test_a_budget_that_buys_one_list_has_no_reply():
    found = armies("duel", 100, units=["lancer", "cruiser"], **QUICK | {"compare": None})
    assert (found.challenger, found.lists[0].reply, found.other_bots) == (None, None, [])
    assert [usage.taken for usage in found.units] == ["always", "out of reach"]


def test_every_list_is_within_the_limits_and_has_no_room_for_more():
    types = {name: MECHS[name] for name in ("lancer", "hailstorm", "frigate", "drone", "crawler")}
    shop = Shop(types, 400, 9, seed=1)
    bought = [shop.any_army() for _ in range(100)]
    for army in [*bought, *map(shop.changed, bought), *map(shop.crossed, bought, bought[1:])]:
        points, room = 400 - army.points, 9 - sum(1 + len(types[name].launchers) for name in army.names)
        assert army.points == sum(types[name].points for name in army.names)
        assert min(points, room) >= 0
        assert not any(unit.points <= points and len(unit.launchers) < room for unit in types.values())


def test_the_mix_of_a_known_game():
    ring = 0.5 + np.array([[0, -1, 2, 3], [1, 0, -1, 3], [-2, 1, 0, 3], [-3, -3, -3, 0]]) / 10
    assert equilibrium(ring) == pytest.approx([0.25, 0.5, 0.25, 0])
    assert dealt({"a": 0.75, "b": 0.25}, 4) == ["a", "a", "a", "b"]


@pytest.mark.parametrize(
    ("written", "keys", "message"),
    [
        (None, {"points": 10}, "10 points .* buy nothing; the cheapest type, mauler, costs 85"),
        (None, {"points": 0}, "points: expected a whole number"),
        (None, {"units": ["lancr"]}, "did you mean 'lancer'"),
        (None, {"units": ["seeker"]}, "unknown unit type 'seeker'"),
        (None, {"faction": "nobody.yaml"}, "no such unit file"),
        ("units: {gift: {extend: lancer, points: 0}}", {}, "no `points` are set for gift"),
        ("units: {a: {extend: lancer, batery: 1}}", {}, r"mine.yaml:1: .*did you mean 'battery'"),
        ("ruleset: galactic\nunits: {a: {extend: tank}}", {}, "belongs to the galactic ruleset"),
        ("terrain: {bog: {symbol: b}}", {}, "found 0"),
    ],
)
def test_bad_input_is_refused_before_any_game(tmp_path, written, keys, message):
    (file := tmp_path / "mine.yaml").write_text(written or "")
    with pytest.raises(InputError, match=message):
        armies("duel", **({"faction": file} if written else keys))
