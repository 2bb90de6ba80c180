import subprocess
import sys

import pytest

from hexwar_agents.agents.child_process import ChildEndedError, ChildProcess
from tests.hexwar_agents.arena.guests import wait_until_gone

WITH_A_CHILD = """
import os, subprocess, sys, time
child = subprocess.Popen(
    [sys.executable, "-c", "import time; time.sleep(600)"], stdout=subprocess.DEVNULL, start_new_session={}
)
input()
print(os.getpid(), child.pid, flush=True)
"""


def started(program, **keywords):
    return ChildProcess([sys.executable, "-S", "-c", program], None, lambda pipe: pipe.readline(), **keywords)


def with_a_child(then, in_its_group=True):
    process = started(WITH_A_CHILD.format(not in_its_group) + then)
    return process, [int(pid) for pid in process.ask(b"\n", 60).split()]


@pytest.mark.parametrize("in_its_group", [True, False])
def test_a_child_that_reads_nothing_is_ended_at_the_time_limit_with_its_own_child(in_its_group):
    process, pids = with_a_child("time.sleep(600)", in_its_group)
    with pytest.raises(TimeoutError):
        process.ask(b"more than a pipe holds" * 100_000, 0.1)
    assert not process.is_usable
    wait_until_gone(pids)


@pytest.mark.skipif(sys.platform == "win32", reason="process groups are POSIX's")
def test_a_crash_is_reported_to_every_question_and_leaves_no_orphan():
    process, pids = with_a_child("os._exit(7)")
    for _ in range(2):
        with pytest.raises(ChildEndedError, match="ended with status 7"):
            process.ask(b"\n", None)
    wait_until_gone(pids)


def test_a_child_ends_when_it_is_dropped():
    process, pids = with_a_child("time.sleep(600)")
    assert process.is_usable
    del process
    wait_until_gone(pids)


def test_a_child_has_time_to_part_and_shares_our_standard_error(capfd):
    started("import sys; sys.stdin.read(); sys.exit('goodbye')", parting_seconds=60).end()
    assert capfd.readouterr().err.strip() == "goodbye"


def test_on_windows_a_child_gets_a_group_of_its_own(monkeypatch):
    def refuse(_, creationflags, **keywords):
        raise OSError(hex(creationflags))

    monkeypatch.setattr(sys, "platform", "win32")
    monkeypatch.setattr(subprocess, "Popen", refuse)
    with pytest.raises(OSError, match="0x200"):
        started("")
