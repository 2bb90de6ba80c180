import numpy as np
import pytest

from hexwar_agents import balance, cost, sweep
from hexwar_agents.arena.balance.pricing import _break_even, _fit
from hexwar_agents.arena.balance.variants import Change, parse_sweep
from hexwar_env import InputError, load_scenario
from tests.playing import varied


def duel_with(first, second, **units):
    data = load_scenario("duel").to_dict()
    sides = [{"name": "red", "units": first}, {"name": "blue", "units": second}]
    return varied(load_scenario("duel"), sides=sides, units=data["units"] | units)


def test_balance_finds_an_uneven_scenario_and_accounts_for_the_damage():
    result = balance(duel_with(["lancer"] * 3, ["lancer"]), games=200)
    three, one = result.units
    assert result.low > 0.8
    assert (three.side, three.fielded, one.side, one.fielded) == ("red", 3, "blue", 1)
    assert 3 * three.dealt.value == pytest.approx(one.taken.value)
    assert 3 * three.kills.value == pytest.approx(1 - one.survived.value)
    assert three.dealt.low < three.dealt.value < three.dealt.high


def test_a_sweep_for_one_side_follows_that_side_on_the_same_seeds():
    usual = load_scenario("duel").units["lancer"].to_hit
    result = sweep("duel", "units.lancer.to_hit", np.array([usual - 6, usual, usual + 6]), "blue", games=200)
    worse, same, better = result.steps
    assert (result.side, same.score, same.gain.value) == ("blue", result.baseline.score, 0)
    assert worse.gain.high < 0 < better.gain.low
    assert result.changed_unit(better).side == "blue"


def test_a_sweep_for_both_sides_changes_the_battle_and_keeps_it_even():
    [step] = sweep("duel", "units.lancer.to_hit", [40], "both", games=200).steps
    assert step.score.low < 0.5 < step.score.high
    assert [unit.dealt.value for unit in step.balance.units] == [0, 0]


def test_a_missile_varies_for_one_side_through_its_launchers():
    fleet = load_scenario("fleet")
    changed = Change.of(fleet, "units.torpedo.to_hit", None).apply(fleet, 1)
    for side, to_hit in enumerate((1, fleet.units["torpedo"].to_hit)):
        kinds = [changed.units[recruit.type] for recruit in changed.roster if recruit.side == side]
        launched = {each.launches for kind in kinds for each in kind.launchers.values()}
        assert {changed.units[name].to_hit for name in launched if "torpedo" in name} == {to_hit}


@pytest.mark.parametrize(
    ("text", "side", "message"),
    [
        ("units.lancer.battery", None, "write KEY=VALUE,VALUE"),
        ("units.lancr.battery=1", None, "did you mean 'lancer'"),
        ("units.lancer.batery=1", None, "did you mean 'battery'"),
        ("units.lancer.battery=8,-1", None, "battery"),
        ("units.lancer.battery=8", "green", "unknown side 'green'"),
        ("units.lancer.battery=8", "swarm", "swarm has no lancer"),
        ("rounds=3", "mechs", "only a units.TYPE.KEY"),
    ],
)
def test_a_bad_sweep_is_refused(text, side, message):
    with pytest.raises(InputError, match=message):
        sweep("swarm", *parse_sweep(text), side)


def test_a_mispriced_twin_breaks_even_at_the_originals_points():
    points = load_scenario("duel").units["lancer"].points
    scenario = duel_with(["lancer"] * 3, ["twin"] * 2, twin={"extend": "lancer", "points": points * 3 // 2})
    price = cost("Twin", scenario, against=["lancer"], games=720)
    assert 0.85 * points < price.even.low < price.even.high < 1.15 * points
    assert price.score_at(points / 2).low > 0.7


def test_the_fit_recovers_a_known_curve_and_owns_up_when_none_crosses():
    prices, once = np.geomspace(30, 300, 400), np.ones((1, 400))
    assert _break_even(_fit(prices, 1 / (1 + (prices / 80) ** 3), once), prices) == pytest.approx(80, abs=0.2)
    assert _break_even(_fit(prices, np.ones(400), once), prices) > 300
    assert _break_even(_fit(prices, np.zeros(400), once), prices) < 30
