"""Long work ends when its time is up, or when nobody waits for it. No test here reads the real clock."""

import itertools
import json
import threading
import time
from contextlib import closing
from types import SimpleNamespace

import numpy as np
import pytest

from hexwar_agents import Search
from hexwar_agents.arena.playing import workers
from hexwar_agents.arena.playing.jobs import in_pairs
from hexwar_agents.arena.playing.players import enter
from hexwar_agents.serving import deciding, outlook
from hexwar_agents.serving.web import THREADS_A_QUEUE
from hexwar_env import Battle, Tactic
from hexwar_env.engine.loop import PLAY_ON
from hexwar_env.runtime import batch, running
from hexwar_env.runtime.tables import tables_for
from hexwar_env.stopping import checkpoint, until
from tests.hexwar_agents.serving.hosting import Client, conforming, hosted
from tests.hexwar_env.test_position import RED, duel
from tests.largest import largest


def ticking():
    """A clock that moves on by a tenth of a second whenever it is read."""
    read = (tick / 10 for tick in itertools.count()).__next__
    return SimpleNamespace(perf_counter=read, monotonic=read)


def test_only_the_block_whose_condition_holds_is_left():
    reached = []
    with until(lambda: "inner" in reached):
        with until(lambda: True):
            checkpoint()
            reached.append("past the first")
        reached.append("inner")
        with until(lambda: False):
            checkpoint()
        reached.append("past the second")
    checkpoint()
    assert reached == ["inner"]


def test_scripted_battles_can_be_stopped_part_way_and_no_pause_changes_them():
    whole, parts = (batch.Batch(tables_for("skirmish"), 200) for _ in range(2))
    whole.start(whole.everyone, Tactic().seat_in(whole))
    with until(lambda: True):
        parts.start(parts.everyone, Tactic().seat_in(parts))
    [paused] = np.flatnonzero(~parts.over)
    assert not parts.masks[paused].any()
    parts.run(np.array([PLAY_ON]), np.array([paused]))
    assert parts.scores[paused].tolist() == whole.scores[paused].tolist()
    assert parts.decisions[paused] == whole.decisions[paused]


@pytest.mark.parametrize("base", ["tactician", "veteran"])
def test_a_search_with_no_time_plays_its_bases_choice(base):
    battle, search = Battle(largest("galactic"), 0), Search(base, 64, milliseconds=1e-6)
    assert battle.batch.advise(search.policy("galactic")).simulations == 0
    assert search.act(battle) == search.base.act(battle)


def test_a_long_search_can_be_stopped_and_leaves_no_trace_on_the_next():
    battle, short = Battle("patrol", 0), Search("veteran", 64)
    expected, finished = short.scores(battle), []
    with until(lambda: True):
        finished.append(Search("veteran", 100_000, rounds=9).act(battle))
    assert not finished
    assert short.scores(battle) == expected


def test_the_arena_calls_off_the_games_in_play(monkeypatch):
    playing, player = threading.Event(), enter("random", ["galactic"])
    monkeypatch.setattr(running, "checkpoint", lambda: (playing.set(), checkpoint()))
    with workers.start_workers(1) as started:
        result = started.submit(next(in_pairs(largest("galactic"), (player, player), np.arange(1))))
        assert playing.wait(60)
    with pytest.raises(InterruptedError):
        result()


def test_reasons_come_without_an_outlook_if_no_battle_can_be_played_out_in_time(monkeypatch):
    monkeypatch.setattr(outlook, "time", ticking())
    with hosted() as client:
        reply = client.post("/decide", position=Battle(largest("galactic"), 0).to_dict(), explain=True)
    assert conforming("decide", reply)["reasons"]["outlook"] is None
    assert reply["reasons"]["influences"]


def test_a_search_has_one_limit_for_a_decision_with_its_reasons_and_for_a_plan(monkeypatch):
    def advise(battles, policy, *chosen):
        limits.extend([policy.search.milliseconds] if policy.search else [])
        return original(battles, policy, *chosen)

    limits, original = [], batch.Batch.advise
    monkeypatch.setattr(batch.Batch, "advise", advise)
    monkeypatch.setattr(deciding, "time", ticking())
    request = {"position": duel(decision={"unit": RED}), "seed": 1}
    with hosted(["hard"]) as client:
        explained = client.post("/decide", **request, explain=True)
        client.post("/plan", **request)
        assert limits[:4] == pytest.approx([5000, 4900, 4800, 4700])
        assert explained["action"] == client.post("/decide", **request)["action"]


class Ponderer:
    """Thinks until it is stopped, or told to answer."""

    def __init__(self, heeds=True):
        self.heeds = heeds
        self.asked, self.thinking, self.answer = 0, threading.Event(), False

    def act(self, battle):
        self.asked += 1
        self.thinking.set()
        while not self.answer:
            if self.heeds:
                checkpoint()
            time.sleep(0.01)
        return battle.legal_actions()[0]


def asking(address):
    client = Client(address)
    client.connection.request("POST", "/v1/decide", json.dumps({"position": duel()}))
    return client


def test_a_request_whose_client_has_gone_is_given_up_or_never_begun():
    with hosted({"slow": (slow := Ponderer())}) as client:
        first = asking(client.address)
        assert slow.thinking.wait(60)
        for _ in range(5 * THREADS_A_QUEUE):
            asking(client.address).close()
        client.get("")  # by its reply, the server has seen them go
        slow.thinking.clear()
        first.close()
        with closing(asking(client.address)) as last:
            assert slow.thinking.wait(60)
            slow.answer = True
            assert last.connection.getresponse().status == 200
    assert slow.asked == 2


@pytest.mark.parametrize("heeds", [True, False])
def test_a_server_that_is_stopped_gives_up_what_it_has_in_hand(heeds):
    with hosted({"slow": (slow := Ponderer(heeds))}) as client:
        waiting = asking(client.address)
        assert slow.thinking.wait(60)
    slow.answer = True
    with closing(waiting):
        assert waiting.connection.getresponse().status == 503
