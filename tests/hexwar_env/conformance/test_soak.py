"""Random and scripted battles in generated scenarios, checked at each decision. `make soak`: a million."""

from collections import Counter

import numpy as np
import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from hexwar_env import Battle, Tactic, load_scenario
from hexwar_env.core.game import COMING, LEFT
from hexwar_env.core.setups import ROUND_LIMIT, WIPED_OUT
from hexwar_env.engine.loop import RESTORE
from hexwar_env.envs.bounds import bounds_of, scales_of
from hexwar_env.runtime.batch import MAX_SEED, Batch
from hexwar_env.runtime.tables import tables_for
from hexwar_env.scenario import shipped_scenarios
from hexwar_env.tactics.tactic_file import shipped_tactics
from tests.invariants import check_position
from tests.playing import RULESETS, sample
from tests.strategies import foggy, missions, scenarios

MOST_DECISIONS = 100  # for each unit in each round
SAMPLE = 32  # of so many decisions, one gets the dearer checks


def check_board(batch, battles):
    """B4, B8 and B12, in many battles at once."""
    setup, states = batch.tables.setups[0], batch.blocks.states
    alive, hexes, health = (batch.blocks.units[key][battles] for key in ("alive", "hex", "health"))
    side, reserve, full_health = (batch.blocks.units[key][0] for key in ("side", "reserve", "full_health"))
    assert (setup.terrains["cost"][batch.blocks.hexes["terrain"][battles[:, None], hexes]] > 0)[alive].all()
    assert ((health > 0) & (health <= full_health))[alive].all()
    standing = alive & ~reserve
    taken = np.sort(np.where(standing, hexes, -1 - np.arange(len(side))))
    assert (taken[:, 1:] != taken[:, :-1]).all()
    away, by_side = batch.blocks.units["away"][battles], side[:, None] == [0, 1]
    assert ((health * (standing | (away != 0))) @ by_side == states["health"][battles]).all()
    over, winner, reason = (states[key][battles] for key in ("over", "winner", "reason"))
    left, gone = (standing | (away == COMING)) @ by_side, (away == LEFT) @ by_side
    beaten, wiped_out = ~left.all(axis=1), over & (reason == WIPED_OUT)
    assert over[beaten].all()
    assert (beaten & (winner == left.argmax(axis=1)) & ~(gone & ~left).any(axis=1))[wiped_out].all()
    if not setup.mission:
        assert (wiped_out == beaten).all()
        assert (reason[over & ~beaten] == ROUND_LIMIT).all()
    assert (states["round_number"][battles][over & (reason == ROUND_LIMIT)] == setup.rounds).all()
    assert (states["round_number"][battles] <= setup.rounds).all()


def check_totals(batch, battles):
    """All that the engine keeps up to date as it goes is what it would work out afresh."""
    kept, afresh = batch.copy(battles), batch.copy(battles)
    afresh.run(np.full(len(battles), RESTORE), afresh.everyone)
    for (key, one), other in zip(kept.observe().items(), afresh.observe().values(), strict=True):
        assert np.isfinite(one).all(), key
        assert np.array_equal(one, other), key


def check_bounds(batch, battles):
    tables = batch.tables
    bounds = bounds_of(tables, tables.features, scales_of(tables.stocks))
    observed = batch.observe(battles)
    for key, (low, high) in bounds.items():
        outside = np.argwhere((observed[key] < low) | (observed[key] > high))
        assert not len(outside), (key, tables.features[key][outside[0, -1]], observed[key][tuple(outside[0])])


def check_written(batch, battle):
    """Its position keeps the invariants, and is read back as it was."""
    played = Battle.copied_from(batch, battle)
    check_position(played.to_dict())
    position = played.to_position()
    assert Battle.from_position(position | {"scenario": played.scenario}, 0).to_position() == position


def soak(scenario, seed, count, written=1):
    """Each seat gets one of the shipped tactics, `random` most often. Returns the decisions.

    At each step, up to `written` of the sampled positions are written out and read back.
    """
    rng, batch, decisions = np.random.default_rng(seed), Batch(tables_for(scenario), count), 0
    names = [*shipped_tactics(scenario.ruleset), "random", "random"]
    players = rng.choice([Tactic(name).seat_in(batch) for name in names], (count, 2))
    batch.start(rng.integers(MAX_SEED, size=count))
    playing = batch.everyone
    for _ in range(MOST_DECISIONS * len(scenario.roster) * scenario.rounds):
        check_board(batch, playing)
        if len(sampled := playing[rng.integers(SAMPLE, size=len(playing)) == 0]):
            check_totals(batch, sampled)
            check_bounds(batch, sampled)
        for battle in sampled[:written]:
            check_written(batch, battle)
        if not len(playing := playing[~batch.blocks.states["over"][playing]]):
            return decisions
        deciding = players[playing, batch.blocks.states["side"][playing]]
        for script in np.unique(deciding):
            battles = playing[deciding == script]
            batch.step(batch.advise(batch.policies[script], battles).actions, battles)
        assert not batch.illegal.any()
        decisions += len(playing)
    pytest.fail(f"battles {playing} do not end")


@pytest.mark.parametrize("ruleset", RULESETS)
@pytest.mark.parametrize("generated", [scenarios, missions, foggy])
def test_no_battle_crashes_hangs_or_breaks_an_invariant(ruleset, generated, long):
    examples, count, done = *((250, 1000) if long else (10, 50)), Counter()

    @settings(max_examples=examples, phases=[Phase.generate], print_blob=True)
    @given(generated(ruleset), st.integers(0, MAX_SEED))
    def play(scenario, seed):
        done.update(scenarios=1, battles=count, decisions=soak(scenario, seed, count))

    try:
        play()
    finally:
        print(
            f"{ruleset} {generated.__name__}:",
            ", ".join(f"{number:,} {what}" for what, number in done.items()),
        )
    assert done["decisions"] > done["battles"] == examples * count


@pytest.mark.parametrize("name", shipped_scenarios())
def test_nor_does_a_battle_of_full_length(name, long):
    """Generated battles are small, so that there can be many kinds of them."""
    scenario = load_scenario(name)
    count = (12_000 if long else 30) // len(scenario.roster)
    if not count:
        pytest.skip("only `make soak` has time for the largest armies")
    decisions = soak(scenario, 0, count, written=count)
    print(f"{name}: {count:,} battles, {decisions:,} decisions")
    assert decisions > 5 * count * len(scenario.roster)


@pytest.mark.parametrize(
    ("check", "key"), [(check_board, "hex"), (check_board, "health"), (check_totals, "hex")]
)
def test_the_checks_notice_a_unit_that_was_tampered_with(check, key):
    batch = Battle(sample(RULESETS[0]), 0).batch
    check(batch, batch.everyone)
    units = batch.blocks.units[0]
    for name in ("hex", "q", "r") if key == "hex" else ():
        units[name][0] = units[name][-1 if check is check_totals else 1]
    units["health"][0] -= key == "health"
    with pytest.raises(AssertionError):
        check(batch, batch.everyone)
