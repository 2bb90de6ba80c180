import numpy as np
import pytest

from hexwar_agents import match, tune
from hexwar_agents.arena.playing.referee import Referee
from hexwar_agents.arena.tuning import climb
from hexwar_agents.arena.tuning import tuner as tuning
from hexwar_agents.arena.tuning.weights import Space, scrambled, weights_of, with_weights
from hexwar_env import InputError, Tactic, load_scenario
from hexwar_env.tactics.tactic_file import TacticFile, load_tactic_file

BLANK = TacticFile.from_dict(
    {
        "ruleset": "mech",
        "extend": "random",
        "decisions": {
            "allocation": {"weights": {"damage": 0, "amount": 0, "energy": 0}},
            "movement": {"weights": {"damage_potential": 0, "objective_distance": 0, "hazard": -1.234567}},
            "targeting": {"weights": {"damage": 0}},
        },
    }
)


@pytest.fixture(autouse=True)
def few_games(monkeypatch):
    monkeypatch.setattr(tuning, "FIRST_PAIRS", 6)
    monkeypatch.setattr(tuning, "LAST_PAIRS", 6)
    monkeypatch.setattr(tuning, "CHOOSING_PAIRS", 20)


def test_tuning_from_zero_learns_to_win_and_writes_what_it_scored(tmp_path):
    result = tune(BLANK, "duel", "random", generations=10, games=200)
    assert result.overall.gain.low > 0.25
    (tmp_path / "tuned.yaml").write_text(result.to_yaml())
    written = load_tactic_file(tmp_path / "tuned.yaml")
    assert written.decisions == result.tactic.decisions
    assert match(written, "random", "duel", 200).score == pytest.approx(result.overall.after.score, abs=0.15)
    assert weights_of(written).pop(("movement", ("hazard",))) == -1.234567  # a duel has none
    assert len(repr(weights_of(written)["targeting", ("damage",)]).lstrip("0.")) <= 4


def test_candidates_share_seeds_that_no_other_generation_or_the_final_score_sees(monkeypatch):
    jobs, play = [], Referee.play
    monkeypatch.setattr(Referee, "play", lambda self, job: jobs.append(job) or play(self, job))
    first = tune(BLANK, "duel", "random", generations=3, games=20, cores=1)
    seeds, whole = [frozenset(job.seeds.tolist()) for job in jobs], climb.POPULATION
    assert [seeds.count(some) for some in dict.fromkeys(seeds)] == [whole, whole, 2, whole, 2]
    assert len(frozenset().union(*seeds)) == 6 + 6 + 20 + 6 + 10
    assert tune(BLANK, "duel", "random", generations=3, games=20, cores=2) == first


def test_the_search_keeps_its_stride_where_noise_hides_the_way(monkeypatch):
    """Left to CMA-ES, the step shrank to nothing there, long before a poor tactic had become a good one."""
    points, weights, noise = [], Space.weights, np.random.default_rng(0)
    monkeypatch.setattr(Space, "weights", lambda self, point: points.append(point) or weights(self, point))
    monkeypatch.setattr(Space, "tactic_with", lambda self, _: self.tactic)
    monkeypatch.setattr(tuning._Search, "fitness", lambda self, tactics, *_, **__: noise.random(len(tactics)))
    tune("tactician", "duel", generations=100, games=2)
    last_generation = points[-1 - climb.POPULATION : -1]
    assert np.std(last_generation, axis=0).mean() == pytest.approx(climb.LAST_STEP, rel=0.3)


@pytest.mark.parametrize("own_is_best", [True, False])
def test_the_best_start_goes_on_so_that_a_poor_tactic_does_not_hold_the_search(monkeypatch, own_is_best):
    """Two peaks: one at the tactic's own weights, and one opposite, which no step from them reaches."""
    own = Tactic("sniper").file("mech")
    space = Space(own, [load_scenario("duel")], 0)

    def likeness(tactic):
        sways = np.array([weights_of(tactic)[key] for key in space.keys]) * space.spreads
        return np.sign(sways) @ np.sign(space.sways) / np.count_nonzero(space.sways)

    def fitness(self, tactics, *_, **__):
        alike = np.array([likeness(tactic) for tactic in tactics])
        return np.where(alike > 0.6, alike if own_is_best else alike - 1, -alike)

    monkeypatch.setattr(tuning._Search, "fitness", fitness)
    found = likeness(tune(own, "duel", generations=30, games=2).tactic)
    assert found > 0.6 if own_is_best else found < 0


def test_ctrl_c_keeps_the_gains_so_far():
    def interrupt(share, words):
        if words.startswith("generation 2"):
            raise KeyboardInterrupt

    result = tune("rusher", ["patrol"], ["random", "sniper"], games=4, all_features=True, progress=interrupt)
    assert (result.generations, list(result.trials)) == (2, [("patrol", "random"), ("patrol", "sniper")])
    assert len(weights_of(result.tactic)) > len(weights_of(Tactic("rusher").file("galactic")))


def test_steps_follow_a_tactics_scale_and_keep_it():
    own, duel = Tactic("tactician").file("mech"), [load_scenario("duel")]
    large = with_weights(own, {key: 128 * weight for key, weight in weights_of(own).items()})
    space, wide = Space(own, duel, 0), Space(large, duel, 0)
    point = np.random.default_rng(0).normal(size=len(space.keys))
    assert wide.weights(point) == pytest.approx(128 * space.weights(point))
    assert np.linalg.norm(space.weights(point) * space.spreads) == pytest.approx(np.linalg.norm(space.sways))


def test_scrambling_keeps_the_terms_and_loses_the_skill():
    own = Tactic("tactician").file("mech")
    mixed = scrambled(own)
    assert weights_of(mixed).keys() == weights_of(own).keys()
    assert match(mixed, own, games=100).high < 0.3


@pytest.mark.parametrize(
    ("keywords", "message"),
    [
        ({"tactic": "random"}, "no weight that changes a choice"),
        ({"scenario": ["duel", "patrol"]}, "plays one game"),
        ({"minutes": 0}, "minutes: expected"),
        ({"opponents": []}, "at least one"),
    ],
)
def test_what_cannot_be_tuned_is_refused(keywords, message):
    with pytest.raises(InputError, match=message):
        tune(**{"tactic": "rusher", "scenario": "duel"} | keywords)
