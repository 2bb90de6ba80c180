import json
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest
import typer

from benchmarks import speed, speed_agents, speed_envs, speed_worker
from benchmarks.speed_rows import STARTS, WORKS, Entrant, Row, all_rows
from benchmarks.speed_sides import WITHOUT_AVX512, Sides, WorkerError
from benchmarks.speed_worker import Workload, take_turn
from hexwar_agents import train


@pytest.fixture(scope="module")
def rows():
    return {row.key: row for row in all_rows(seed=0)}


def test_the_learner_picks_evenly_among_legal_actions():
    masks = np.zeros((6000, 150), np.int8)
    masks[:, [0, 70, 149]] = 1
    speed_envs.seed_picks()
    actions, counts = np.unique(speed_envs.pick_each(masks), return_counts=True)
    assert actions.tolist() == [0, 70, 149]
    assert counts == pytest.approx([2000] * 3, abs=150)


@pytest.mark.parametrize("width", [5, 64, 150])
def test_a_batch_is_given_the_picks_that_its_rows_would_be(width):
    masks = (np.random.default_rng(0).random((200, width)) < 0.4).astype(np.int8)
    masks[:, 0] = 1
    speed_envs.seed_picks()
    together = speed_envs.pick_each(masks).tolist()
    speed_envs.seed_picks()
    assert together == list(map(speed_envs.pick, masks))


def test_steps_that_only_reset_are_not_counted():
    workload = speed_envs.vector("duel", None, 1, {})
    assert {workload.run() for _ in range(2000)} == {0, 1}


@pytest.mark.parametrize(
    ("kind", "rate"), [({}, 8 / 16), ({"latency": True}, (2 / 3 + 2) / 2), ({"lead_in": True}, 6 / 13)]
)
def test_a_turn_is_whole_runs_over_the_time_that_they_took(monkeypatch, kind, rate):
    now, lengths = [0.0], iter([3, 1, 1, 11])

    def run():
        now[0] += next(lengths)
        return 2

    monkeypatch.setattr(speed_worker, "time", SimpleNamespace(perf_counter=lambda: now[0]))
    assert take_turn(Workload(run, **kind), seconds=10) == pytest.approx(rate)


def test_every_row_has_a_key_of_its_own_and_every_work_a_row(rows):
    assert len(rows) == len(all_rows(seed=0))
    assert list(dict.fromkeys(row.work for row in rows.values())) == list(WORKS)


@pytest.mark.parametrize(
    ("key", "smax"),
    [("vector/skirmish", "3m"), ("compact/patrol", "5m_vs_6m"), ("vector/front", "27m_vs_30m")],
)
def test_scenarios_meet_the_smax_map_nearest_in_size(rows, key, smax):
    assert {job[1] for job in rows[key].other.jobs.values()} == {smax}


def test_the_release_is_given_the_same_work_with_its_own_name_for_the_tactic(rows):
    row = rows["match/fresh-galactic-large"]
    (*ours, our_tactic), (*theirs, their_tactic) = row.ours.jobs[""], row.other.jobs[""]
    assert (row.other.side, ours, ours[-1]) == ("release", theirs, "veteran-galactic.onnx")
    assert (our_tactic, their_tactic) == ("tactician-v0", "tactician")


def test_rows_are_chosen_by_words_in_their_keys(rows):
    assert speed.chosen_keys([*rows, *STARTS], ["train", "compile/"], ["fresh", "mech"]) == [
        "train/skirmish",
        "train-veteran/skirmish",
        "compile/galactic",
    ]
    with pytest.raises(typer.BadParameter, match="no row has 'trian'"):
        speed.chosen_keys(list(rows), ["trian"], [])


def test_a_race_gives_medians_and_their_ratio_and_outlives_a_faulty_row():
    small, large = (("speed_envs.vector", "duel", None, batch, {}) for batch in (1, 64))
    ours, other = Entrant({"one": small, "many": large}), Entrant({"one": small})
    with Sides(Path(), Path()) as sides:
        with pytest.raises(WorkerError, match="dule"):
            speed.race(Row("vector", "", "", ours, Entrant({"": ("speed_envs.single", "dule")})), sides, 1, 0)
        result = speed.race(Row("vector", "duel", "", ours, other), sides, turns=3, seconds=0.01)
    assert result["other"]["rate"] == sorted(result["other"]["turns"])[1]
    assert result["ratio"] == pytest.approx(result["ours"]["rate"] / result["other"]["rate"], abs=0.001)
    assert result["other"]["signature"] == speed_envs.vector("duel", None, 1, {}).signature
    assert result["other"]["actions"] == 75


def test_training_counts_the_steps_that_the_trainer_reports(monkeypatch):
    reported = []

    def watched(*arguments, progress, **keywords):
        def report(share, words):
            reported.append(round(share * keywords["steps"]))
            progress(share, words)

        train(*arguments, progress=report, **keywords)

    monkeypatch.setattr("hexwar_agents.train", watched)
    workload = speed_agents.training("duel", None, "rusher")
    try:
        assert workload.run() + workload.run() == reported[-1] > 0
    finally:
        workload.close()


def test_a_run_that_cannot_train_raises_its_error():
    with pytest.raises(ValueError, match="nobody"):
        speed_agents.training("duel", None, "nobody").run()


def test_without_avx512_numba_compiles_for_narrower_registers(monkeypatch):
    for name, value in WITHOUT_AVX512.items():
        monkeypatch.setenv(name, value)
    program = """
import json, numba, numpy
double = numba.njit(lambda values: values + values)
double(numpy.ones(64, "f4"))
print(json.dumps(numba.core.registry.cpu_target.target_context.codegen().magic_tuple()[1:]))
print("zmm" in double.inspect_asm(double.signatures[0]))
"""
    target, wide = subprocess.check_output([sys.executable, "-c", program], text=True).splitlines()
    assert "avx512" not in json.loads(target)[1]
    assert wide == "False"
