import numpy as np
import pytest

from hexwar_env.batch import Batch
from hexwar_env.tables import tables_for
from tests.documents import refusal
from tests.playing import same, sample


@pytest.fixture
def batch():
    batch = Batch(tables_for(sample("mech")), 3)
    batch.start([1, 2, 3])
    return batch


@pytest.mark.parametrize("actions", [[0, 0], [0, 0, -1], [0, 0, 10**6], [0.0] * 3, [[0]] * 3, [True] * 3])
def test_bad_actions_are_refused_before_any_is_played(batch, actions):
    before = batch.observe()
    assert "actions" in refusal(batch.step, actions)
    assert same(batch.observe(), before)


def test_an_illegal_action_plays_option_0_and_is_flagged(batch):
    twin, last = batch.copy(slice(None)), batch.tables.action_count - 1
    firsts = batch.masks.argmax(axis=1)
    batch.step([firsts[0], last, last])
    twin.step(firsts)
    assert batch.seats["illegal"].tolist() == [False, True, True]
    assert same(batch.observe(), twin.observe())


def test_only_the_battles_named_are_played(batch):
    before, decisions = batch.observe([0, 2]), batch.states["decisions"].tolist()
    batch.step([0], [1])
    assert same(batch.observe([0, 2]), before)
    assert (batch.states["decisions"] - decisions).tolist() == [0, 1, 0]


def test_numbers_that_compiled_code_would_trust_are_checked(batch):
    assert "players" in refusal(batch.start, [1, 2, 3], [0, 0])
    assert "seed" in refusal(batch.start, [1, 2, -3])
    with pytest.raises(IndexError):
        batch.observe([3])
    with pytest.raises(IndexError):
        batch.advise(0)


def test_a_batch_that_has_not_started_plays_nothing():
    batch = Batch(tables_for(sample("mech")), 2)
    batch.step([1, 1])
    assert not batch.states["decisions"].any()
    assert np.isfinite(batch.observe()["battle"]).all()


@pytest.mark.parametrize("count", [0, -1, 1.5, "2"])
def test_a_bad_size_or_thread_count_is_refused(batch, count):
    assert "num_envs" in refusal(Batch, batch.tables, count)
    assert "threads" in refusal(Batch, batch.tables, 1, threads=count)
