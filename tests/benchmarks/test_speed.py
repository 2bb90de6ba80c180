import sys
from pathlib import Path

import numpy as np
import pytest

from benchmarks import speed, speed_ours
from benchmarks.speed_rows import Entrant, Row, all_rows
from hexwar_env.scenario import load_scenario


def test_the_learner_picks_evenly_among_legal_actions():
    masks = np.zeros((6000, 150), np.int8)
    masks[:, [0, 70, 149]] = 1
    speed_ours.seed_picks()
    actions, counts = np.unique(speed_ours.pick_each(masks), return_counts=True)
    assert actions.tolist() == [0, 70, 149]
    assert counts == pytest.approx([2000] * 3, abs=150)


@pytest.mark.parametrize("width", [5, 64, 150])
def test_a_batch_is_given_the_picks_that_its_rows_would_be(width):
    masks = (np.random.default_rng(0).random((200, width)) < 0.4).astype(np.int8)
    masks[:, 0] = 1
    speed_ours.seed_picks()
    together = speed_ours.pick_each(masks).tolist()
    speed_ours.seed_picks()
    assert together == list(map(speed_ours.pick, masks))


def test_steps_that_only_reset_are_not_counted():
    workload = speed_ours.vector("duel", 1)
    assert {workload.run() for _ in range(2000)} == {0, 1}


def test_scenarios_meet_the_smax_map_nearest_in_size():
    peers = {row.key: row.other.label for row in all_rows(seed=0)}
    assert peers["vector/skirmish"] == "SMAX `3m`"
    assert peers["vector/patrol"] == "SMAX `5m_vs_6m`"
    assert peers["vector/legion"] == peers["vector/front"] == "SMAX `27m_vs_30m`"


def test_the_scaling_row_has_ten_times_the_units():
    row = next(row for row in all_rows(seed=0) if row.key == "scaling/units/skirmish")
    jobs = [next(iter(entrant.jobs.values())) for entrant in (row.ours, row.other)]
    assert [len(load_scenario(name).vary(changes).roster) for _, name, _, changes in jobs] == [60, 6]


def test_two_workers_take_turns_and_play_the_same_games():
    entrant = Entrant("duel", {"batch 2": ("vector", "duel", 2)})
    [cells] = speed.compare([Row("duel", entrant, entrant)], Path(sys.executable), turns=1, seconds=0.01)
    assert len(cells) == len(speed.COLUMNS)
    assert cells[0] == "duel, batch 2"
    assert cells[-1] == speed_ours.vector("duel", 2).signature
