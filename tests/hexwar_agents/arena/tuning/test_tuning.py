import numpy as np
import pytest

from hexwar_agents import match, tune
from hexwar_agents.arena.playing.players import enter
from hexwar_agents.arena.playing.workers import start_workers
from hexwar_agents.arena.tuning.evolution import evolve
from hexwar_agents.arena.tuning.sparring import Sparring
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


def test_tuning_from_zero_learns_to_win_and_writes_what_it_scored(tmp_path):
    result = tune(BLANK, "duel", "random", generations=5, games=200)
    assert result.overall.gain.low > 0.25
    (tmp_path / "tuned.yaml").write_text(result.to_yaml())
    written = load_tactic_file(tmp_path / "tuned.yaml")
    assert written.decisions == result.tactic.decisions
    assert match(written, "random", "duel", 200).score == pytest.approx(result.overall.after.score, abs=0.15)
    assert weights_of(written).pop(("movement", ("hazard",))) == -1.234567  # a duel has none
    assert len(repr(weights_of(written)["targeting", ("damage",)]).lstrip("0.")) <= 4


def test_a_seed_gives_one_tactic_on_any_number_of_cores():
    one, two = (tune(BLANK, "duel", "random", generations=2, games=20, cores=cores) for cores in (1, 2))
    assert one == two
    assert one.tactic != tune(BLANK, "duel", "random", seed=1, generations=2, games=20).tactic


def test_equal_candidates_tie_within_a_generation_and_meet_other_luck_in_the_next():
    twins = [Tactic("sniper").file("mech")] * 2
    with start_workers() as workers:
        sparring = Sparring([load_scenario("duel")], [enter("rusher", ["mech"])], 0, workers)
        first, second = (sparring.fitness(twins, 20, f"tuning {generation}") for generation in (0, 1))
    assert first[0] == first[1] != second[0] == second[1]
    assert sparring.games == 2 * 2 * 40


def sways_in(space, tactic):
    return np.array([weights_of(tactic)[key] for key in space.keys]) * space.spreads


def test_the_search_keeps_its_stride_where_noise_hides_the_way():
    """Left to CMA-ES, the step shrinks to nothing there, long before a poor tactic has become a good one."""
    space, noise, judged = Space(BLANK, [load_scenario("duel")], 0), np.random.default_rng(0), {}

    def fitness(tactics, pairs, purpose):
        assert purpose not in judged  # so no seed is played twice
        judged[purpose] = pairs, np.std([sways_in(space, tactic) for tactic in tactics], axis=0).mean()
        return noise.random(len(tactics))

    assert evolve(space, fitness, lambda generation: generation / 100, seed=0)[1] == 100
    (first_pairs, first_stride), *_, (last_pairs, last_stride) = judged.values()
    assert 0.1 < last_stride / first_stride < 0.4
    assert (first_pairs, last_pairs) == pytest.approx((16, 160), rel=0.05)


@pytest.mark.parametrize("own_is_best", [True, False])
def test_the_best_start_goes_on_so_that_a_poor_tactic_does_not_hold_the_search(own_is_best):
    """Two peaks: one at the tactic's own weights, and one opposite, which no step from them reaches."""
    space = Space(Tactic("sniper").file("mech"), [load_scenario("duel")], 0)

    def likeness(tactic):
        return np.sign(sways_in(space, tactic)) @ np.sign(space.sways) / np.count_nonzero(space.sways)

    def fitness(tactics, *_):
        alike = np.array([likeness(tactic) for tactic in tactics])
        return np.where(alike > 0.6, alike if own_is_best else alike - 1, -alike)

    found = likeness(evolve(space, fitness, lambda generation: generation / 30, seed=0)[0])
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
