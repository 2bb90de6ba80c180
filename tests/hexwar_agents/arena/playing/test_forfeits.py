import subprocess
import sys
import threading
from pathlib import Path

import pytest

from hexwar_agents import match
from hexwar_agents.arena.playing.forfeits import ForfeitWarning
from hexwar_env import InputError
from tests.hexwar_agents.arena import guests


def forfeiting(agent, games=2, **keywords):
    with pytest.warns(ForfeitWarning, match="forfeited"):
        return match(agent, "random", "duel", games, cores=1, **keywords)


def wait_until_noted_processes_are_gone():
    guests.wait_until_gone([int(pid) for pid in Path("pids").read_text().split()])


@pytest.mark.parametrize(
    ("agent", "count", "reason"),
    [
        (guests.Raises(), 3, "raised KeyError at guests.py:"),
        (guests.Illegal(), 6, "played an illegal action: action 'charge!' is not legal in round 1"),
        (guests.Exits(), 6, "raised SystemExit"),
    ],
)
def test_a_fault_loses_that_game_with_its_reason(agent, count, reason):
    result = forfeiting(agent, 6)
    assert [forfeit.reason.startswith(reason) for forfeit in result.forfeits] == [True] * count
    assert {forfeit.player for forfeit in result.forfeits} == {type(agent).__name__}
    assert (result.games, result.losses >= count, result.wins > 0) == (6, True, count < 6)


def test_one_bad_answer_in_a_batch_forfeits_only_its_own_game():
    class Fussy(guests.Batched):
        shunned = None

        def act_batch(self, observations, tables):
            self.shunned = observations["options"][0] if self.shunned is None else self.shunned
            if any((options == self.shunned).all() for options in observations["options"]):
                raise ValueError("not this one")
            return super().act_batch(observations, tables)

    assert 1 <= len(forfeiting(Fussy(), 40).forfeits) < 40


def test_a_hang_forfeits_at_the_time_limit_and_leaves_no_process(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    result = forfeiting(guests.spec("Hangs"), time_limit=2)
    assert [forfeit.reason for forfeit in result.forfeits] == ["passed its time limit of 2 s"]
    assert result.games == 2
    wait_until_noted_processes_are_gone()


def test_a_hanging_agent_does_not_outlive_a_killed_match(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    command = ["match", guests.spec("Hangs"), "random", "--games", "2", "--time-limit", "600"]
    with subprocess.Popen([sys.executable, "-m", "hexwar_cli.main", *command]) as process:
        try:
            guests.wait_until(Path("pids").exists)
        finally:
            process.kill()
    wait_until_noted_processes_are_gone()


def test_an_object_with_a_time_limit_plays_in_a_process_that_may_crash():
    result = forfeiting(guests.Crashes(), time_limit=60)
    assert [forfeit.reason for forfeit in result.forfeits] == ["its process ended with status 7"]


def test_an_agent_that_cannot_be_loaded_is_bad_input_and_claims_no_folder(tmp_path):
    with pytest.raises(InputError, match="did you mean 'Hangs'"):
        match(guests.spec("Hang"), "random", out=tmp_path / "out")
    assert not (tmp_path / "out").exists()


def test_an_object_that_cannot_be_copied_is_refused_a_time_limit():
    agent = guests.Illegal()
    agent.lock = threading.Lock()
    with pytest.raises(InputError, match="py:FILE"):
        match(agent, "random", time_limit=1)
