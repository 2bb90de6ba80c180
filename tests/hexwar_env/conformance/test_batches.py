import os

import numpy as np
import pytest

from hexwar_env import Battle, Tactic
from hexwar_env.core.events import read_events
from hexwar_env.core.game import LOG_SIZE
from hexwar_env.engine.loop import RESTORE
from hexwar_env.runtime.batch import Batch
from hexwar_env.runtime.tables import tables_for
from tests.playing import RULESETS, legal, same, sample

pytestmark = pytest.mark.parametrize("ruleset", RULESETS)


def scripted(ruleset, seeds, names=("tactician", "random"), **keywords):
    """A batch that two scripts have played to the end."""
    batch = Batch(tables_for(sample(ruleset)), len(seeds), **keywords)
    batch.start(seeds, [Tactic(name).seat_in(batch) for name in names])
    return batch


def positions(batch):
    return [Battle.of_batch(batch.copy(slice(n, n + 1))).to_dict() for n in range(batch.size)]


@pytest.mark.parametrize("threads", [1, 3])
def test_a_batch_equals_its_members_run_alone(ruleset, threads):
    seeds, rng = [3, 1, 4, 2**40, 2**63 - 1], np.random.default_rng(0)
    batch = Batch(tables_for(sample(ruleset)), len(seeds), threads=threads)
    batch.start(seeds)
    alone = [Battle(sample(ruleset), seed) for seed in seeds]
    while playing := [n for n, battle in enumerate(alone) if not battle.over]:
        observed = batch.observe(playing)
        actions = legal(rng, observed["action_mask"])
        for row, n in enumerate(playing):
            assert same({key: rows[row] for key, rows in observed.items()}, alone[n].observe())
            alone[n].apply(actions[row])
        batch.step(actions, playing)
    assert positions(batch) == [battle.to_dict() for battle in alone]


def test_threads_change_nothing(ruleset):
    assert positions(scripted(ruleset, range(64), threads=4)) == positions(scripted(ruleset, range(64)))


def test_a_battle_keeps_nothing_of_the_one_before_it(ruleset):
    used = scripted(ruleset, range(100, 132))
    used.start(range(32))
    fresh = Batch(used.tables, 32)
    fresh.start(range(32))
    assert same(used.observe(), fresh.observe())
    assert positions(used) == positions(fresh)


@pytest.mark.parametrize("names", [("tactician", "random"), ("sniper", "rusher"), ("random", "defender")])
def test_a_tactic_asked_about_a_battle_plays_as_its_compiled_script(ruleset, names):
    tactics, battles = list(map(Tactic, names)), [Battle(sample(ruleset), seed) for seed in range(3)]
    for battle in battles:
        while not battle.over:
            battle.apply(tactics[battle.decision.side].act(battle))
    assert positions(scripted(ruleset, range(3), names)) == [battle.to_dict() for battle in battles]


def test_a_log_longer_than_the_engines_buffer_is_whole_and_changes_nothing(ruleset):
    seeds = range(1500)
    batch = scripted(ruleset, seeds, recording=True)
    log = batch.take_log()
    assert len(log) > 2 * LOG_SIZE
    assert same(batch.observe(), scripted(ruleset, seeds).observe())
    short = [scripted(ruleset, seeds[n : n + 50], recording=True).take_log() for n in seeds[::50]]
    names = batch.stage(0).names
    assert read_events(log.tolist(), names) == read_events(np.concatenate(short).tolist(), names)


@pytest.mark.skipif(os.environ.get("NUMBA_BOUNDSCHECK") != "1", reason="for the run with NUMBA_BOUNDSCHECK=1")
def test_bounds_checks_are_in_force(ruleset):
    batch = Batch(tables_for(sample(ruleset)), 2)
    batch.start([0, 1])
    batch.blocks.units["hex"][0] = len(batch.tables.setups[0].places)  # if unchecked, it reads the next field
    with pytest.raises(IndexError):
        batch.run(np.full(1, RESTORE), batch.everyone[:1])
