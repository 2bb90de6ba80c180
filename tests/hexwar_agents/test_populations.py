"""Weights, temperatures, circles, and agents that are told which battle is which."""

import gc
import json
from collections import Counter
from types import SimpleNamespace

import gymnasium as gym
import numpy as np
import pytest

from hexwar_agents import Sampling, load_agent, make_vec_env, match, record, tournament
from hexwar_agents.arena.statistics.circles import circles_in, shortest_circles
from hexwar_agents.arena.statistics.records import Record
from hexwar_env import Battle, InputError
from hexwar_env.envs.lots import lots_for
from hexwar_env.runtime.batch import Batch
from hexwar_env.runtime.tables import tables_for


def test_opponents_and_scenarios_are_drawn_by_their_weights():
    weights = {
        "scenario": {"duel": 3, "skirmish": 1, "hazard": 0},
        "opponent": {"random": 0.1, "rusher": 0.35},
    }
    envs = gym.make_vec("HexWar-v0", 1000, **weights)
    info = envs.reset(seed=0)[1]
    assert Counter(info["scenario"]) == pytest.approx({"duel": 750, "skirmish": 250}, abs=45)
    assert Counter(info["opponent"]) == pytest.approx({"random": 222, "rusher": 778}, abs=45)
    envs.set_opponents({"random": 0, "sniper": 1e-3})
    assert set(envs.reset(seed=0)[1]["opponent"]) == {"sniper"}


@pytest.mark.parametrize("weights", [[1e-9, 1, 0], [1e300, 1e308], [0.5] * 1023 + [900], [1, 2, 2000]])
def test_the_lots_fit_and_every_weight_above_0_has_one(weights):
    lots = lots_for(weights)
    assert len(lots) <= 1024
    assert set(lots) == set(np.flatnonzero(weights))


@pytest.mark.parametrize("weight", [-1, 0, float("nan"), float("inf"), "2", True])
def test_a_bad_weight_is_refused(weight):
    with pytest.raises(InputError, match=r"opponent: .*weight"):
        gym.make("HexWar-v0", opponent={"random": weight})


@pytest.mark.parametrize(("spec", "temperature"), [("rusher", 3), ("veteran", 2.5)])
def test_at_a_temperature_choices_follow_the_softmax_of_the_scores(spec, temperature):
    battle, base = Battle("duel", 0), load_agent(spec)
    while len(battle.legal_actions()) < 10:
        battle.apply(base.act(battle))
    scores = np.array(list(base.scores(battle).values()))
    odds = np.exp((scores - scores.max()) / temperature)
    copies = battle.batch.copy(np.zeros(2000, np.int64))
    copies.reseed(np.arange(2000))
    drawn = Counter(load_agent(f"sample@{temperature}:{spec}").choose(copies, copies.everyone).tolist())
    shares = [drawn[battle.encode(action)] / 2000 for action in battle.legal_actions()]
    assert shares == pytest.approx(odds / odds.sum(), abs=0.035)
    assert max(shares) < 0.9


@pytest.mark.parametrize("spec", ["search@8", "search@8:veteran"])
def test_a_bot_that_searches_takes_a_temperature_too(spec):
    cold, hot = (Sampling(spec, temperature) for temperature in (1e-6, 1000))
    assert match(hot, cold, "skirmish", 12).score < 0.3


@pytest.mark.parametrize(
    "spec", ["sample@x:sniper", "sample@0:sniper", "sample@nan:sniper", "sample:py:a.py:A"]
)
def test_a_bad_temperature_is_refused(spec):
    with pytest.raises(InputError, match=r"temperature|builds on"):
        load_agent(spec)


def test_the_shortest_circle_through_each_player_is_found():
    assert shortest_circles([[1, 2], [2], []]) == []
    assert shortest_circles([[1, 3], [2], [0], [4], [5], [0], [0]]) == [[0, 1, 2], [3, 4, 5, 0]]


@pytest.mark.parametrize(("games", "circles"), [(10, []), (400, [["a", "b", "c"]])])
def test_a_circle_counts_only_if_each_of_its_wins_is_beyond_chance(games, circles):
    def record_of(a, b):
        return Record.of(np.array([1, 1, 1, 0, 0] * (games // 5), float) == ((b - a) % 3 == 1))

    assert circles_in(SimpleNamespace(names=list("abc"), record=record_of)) == circles


def test_a_tournament_says_when_its_ratings_mislead(tmp_path, monkeypatch):
    agents = {"<rock>": "tactician", "paper": "rusher", "scissors": "random"}
    monkeypatch.setattr("hexwar_agents.arena.statistics.ratings.RESAMPLES", 5)
    monkeypatch.setattr("hexwar_agents.arena.reports.html_report.BATTLES", 0)
    assert tournament(agents, "duel", 40, out=tmp_path / "fair").circles == []
    assert "misleads" not in (tmp_path / "fair/report.html").read_text("utf-8")

    def rigged(played):
        first, second = (list(agents).index(player.name) for player in played.job.players)
        return np.full(len(played.outcomes), float((first - second) % 3 == 1))

    monkeypatch.setattr("hexwar_agents.arena.playing.jobs.Played.points", property(rigged))
    assert tournament(agents, "duel", 40, out=tmp_path).circles == [["<rock>", "scissors", "paper"]]
    assert json.loads((tmp_path / "results.json").read_bytes())["circles"] == [
        ["<rock>", "scissors", "paper"]
    ]
    page = (tmp_path / "report.html").read_text("utf-8")
    assert "&lt;rock&gt; beats scissors, which beats paper, which beats &lt;rock&gt;" in page


class Diarist:
    """It fails if a battle's number ever shows it time running backwards, or comes unannounced."""

    def __init__(self):
        self.progress, self.beginnings = {}, 0

    def act_batch(self, observations, tables, battles, begun):
        assert len(set(battles)) == len(battles)
        now = observations["battle"][:, tables.features["battle"].index("progress")]
        for battle, is_new, progress in zip(battles.tolist(), begun, now, strict=True):
            assert is_new or self.progress[battle] <= progress
            self.progress[battle] = progress
        self.beginnings += begun.sum()
        return observations["action_mask"].argmax(1)


def test_a_batch_agent_is_told_of_each_battle_once_on_each_side_that_it_plays():
    agent = Diarist()
    assert match(agent, agent, "duel", 200).forfeits == []
    assert agent.beginnings == 400
    record("rusher", scenario="duel", games=6, teacher=agent)
    assert agent.beginnings == 406
    assert match(Diarist(), "random", "duel", 4, time_limit=60).forfeits == []


def test_an_opponent_is_told_of_each_episode_in_each_environment():
    agent, episodes = Diarist(), 8
    both = [make_vec_env(4, scenario="duel", opponent=agent) for _ in range(2)]
    for envs in both:
        envs.seed(0)
        envs.reset()
    for _ in range(150):
        for envs in both:
            episodes += envs.step(envs.ask("rusher"))[2].sum()
    assert 8 < episodes - 8 <= agent.beginnings <= episodes
    assert len(agent.progress) <= 2 * 4 * 2


def test_a_repeated_question_is_marked_and_a_reset_with_the_same_seed_is_a_beginning():
    env, agent = gym.make("HexWar-v0", scenario="duel", side=0).unwrapped, object()
    for moves in (0, 2):
        seen = env.reset(seed=1)[0]
        for _ in range(moves):
            seen = env.step(seen["action_mask"].argmax())[0]
        first, second = (env.battle.batch.identify(agent) for _ in range(2))
        assert [*first.begun, *first.again, *second.begun, *second.again] == [True, False, True, True]


def test_the_numbers_of_finished_batches_are_used_again():
    def numbers():
        batch = Batch(tables_for("duel"), 3)
        batch.start([1, 2, 3])
        return batch.identify(None).battles.tolist()

    gc.collect()
    assert numbers() == numbers()
