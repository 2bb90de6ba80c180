from collections import Counter
from functools import cache
from itertools import product

import numpy as np
import pytest

from hexwar_env import InputError, load_family
from hexwar_env.family import Sketch
from hexwar_env.family.troops import recruiting_of
from hexwar_env.render.scene import distance
from hexwar_env.runtime.batch import Batch
from hexwar_env.runtime.tables import tables_for
from hexwar_env.scenario.cut_off import cut_off
from hexwar_env.tactics.tactic import Tactic
from tests.hexwar_env.family.playable import armies_of, route_costs

each_game = pytest.mark.parametrize("game", ["mech", "galactic"])
WAYS_TO_WIN = {  # the attacker's, then the defender's
    "Convoy": [["exit"], ["destroy", "survive"]],
    "Assassination": [["destroy"], ["destroy"]],
    "Last stand": [["hold"], ["survive"]],
    "Breakthrough": [["exit"], ["survive"]],
    "Relief": [["hold", "destroy"], ["survive"]],
    "Deployment": [["hold"], ["hold"]],
}


@cache
def draws(game):
    return [load_family(f"missions-{game}").draw(seed) for seed in range(120)]


def kind_of(scenario):
    return scenario.description.partition(":")[0]


@each_game
def test_every_kind_is_drawn_for_either_side(game):
    seen = Counter()
    for scenario in draws(game):
        ways = [[way.kind for way in side.victory] for side in scenario.sides]
        assert WAYS_TO_WIN[kind_of(scenario)] in (ways, ways[::-1])
        assert any(unit.is_reinforcement for unit in scenario.roster) == (kind_of(scenario) == "Relief")
        assert all(side.deploy == "player" for side in scenario.sides) == (kind_of(scenario) == "Deployment")
        seen[kind_of(scenario), "survive" in ways[0]] += 1
    assert len(seen) == 10


@each_game
def test_every_mission_can_be_won_in_time_and_the_armies_start_apart(game):
    rules = recruiting_of(game)
    for scenario in draws(game)[:60]:
        assert cut_off(scenario) == []
        zones, types = [side.zone for side in scenario.sides], scenario.units
        gap = max(5, *(rules.lunge(types[unit.type]) for unit in scenario.roster))
        if zones[0]:
            assert distance(zones[0].at, zones[1].at) - zones[0].radius - zones[1].radius > gap
            continue
        assert all(distance(one.at, other.at) > gap for one, other in product(*armies_of(scenario)))
        for site, unit in product((*scenario.objectives, *scenario.exits), scenario.roster):
            if site.side == scenario.sides[unit.side].name:
                cost = route_costs(scenario, unit.at, rules.stride(types[unit.type]))[site.at]
                assert site.radius < distance(unit.at, site.at)
                assert cost <= rules.pace(types[unit.type]) * (scenario.rounds - 1)


@each_game
@pytest.mark.parametrize("side_objectives", [0, 2])
def test_a_mission_plays_the_same_in_its_family_and_written_out(game, side_objectives):
    def ending(source, seeds):
        batch = Batch(tables_for(source), len(seeds))
        batch.start(seeds, Tactic("tactician").seat_in(batch))
        return np.column_stack([batch.winners, batch.reasons, batch.rounds, batch.scores, batch.decisions])

    family = load_family(f"missions-{game}").vary({"side_objectives": side_objectives})
    alone = [ending(family.draw(seed), [seed])[0] for seed in range(40)]
    assert np.array_equal(ending(family, range(40)), alone)


@pytest.mark.parametrize("kind", ["convoy", "breakthrough", "last_stand", "relief"])
def test_side_objectives_lie_apart_from_the_site_and_belong_to_nobody(kind):
    keys = {"missions": {kind: 1}, "objectives": 0, "side_objectives": [0, 2]}
    family, counts = load_family("missions-galactic").vary(keys), set()
    for seed in range(30):
        scenario = family.draw(seed)
        *others, site = sites = (*scenario.objectives, *scenario.exits)
        assert site.name
        assert site.side
        assert not any(other.name or other.side for other in others)
        assert len({each.at for each in sites}) == len(sites)
        counts.add(len(others))
    assert counts == {0, 1, 2}


def test_a_mission_leaves_nothing_in_a_sketch_that_is_used_again():
    out = load_family("missions-mech").sketch(range(30), Sketch.zeros(30))
    for sketch in load_family("any-mech").sketch(range(30), out):
        units, sites = sketch.units[: sketch.unit_counts.sum()], sketch.objectives[: sketch.objective_count]
        assert not any(units[key].any() for key in ("hunted", "arrives", "exits"))
        assert not any(sketch.sides[key].any() for key in ("condition_count", "zoned"))
        assert not sites["owner"].any()


def test_fog_falls_on_its_share_of_the_same_battles():
    clear = load_family("any-galactic")
    foggy = clear.vary({"fog": {"sight": [3, 5], "share": "50%"}})
    drawn = [foggy.draw(seed) for seed in range(60)]
    assert {scenario.fog.sight for scenario in drawn if scenario.fog} == {3, 4, 5}
    assert 20 < sum(bool(scenario.fog) for scenario in drawn) < 40
    assert all(scenario.vary({"fog": None}) == clear.draw(seed) for seed, scenario in enumerate(drawn))
    assert (foggy.foggy, clear.foggy) == (True, False)


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"missions": {"convoi": 1}}, "did you mean 'convoy'"),
        ({"missions": {"convoy": 0}}, "give a weight above 0"),
        ({"fog": {"share": 1}}, "fog.sight: is required"),
        ({"missions": {"relief": 1}, "most_units": 1}, "too small for the missions"),
    ],
)
def test_a_family_that_cannot_draw_its_missions_is_refused(changes, message):
    with pytest.raises(InputError, match=message):
        load_family("any-galactic").vary(changes).draw(0)
