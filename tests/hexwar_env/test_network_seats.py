"""Networks that play inside the engine, many battles at a time."""

import math
import pickle

import numpy as np
import pytest

from hexwar_env import Battle, InputError, Tactic
from hexwar_env.agents.network import Network
from hexwar_env.core.dice import logarithm
from hexwar_env.engine.network import tanh
from hexwar_env.rulesets import ruleset as find_ruleset
from hexwar_env.runtime.batch import Batch
from hexwar_env.runtime.network import shapes_of
from hexwar_env.runtime.tables import tables_for
from tests.playing import RULESETS, sample


def weights_for(ruleset, seed, width=24):
    random, shapes = np.random.default_rng(seed), shapes_of(find_ruleset(ruleset).features, width)
    return {name: random.normal(0, 0.2, shape).astype(np.float32) for name, shape in shapes.items()}


def endings(batch):
    return batch.decisions.tolist(), batch.scores.tolist(), batch.random_draws.tolist()


@pytest.mark.parametrize("ruleset", RULESETS)
@pytest.mark.parametrize("threads", [1, 2])
def test_networks_that_share_a_batch_play_each_battle_as_they_would_alone(ruleset, threads):
    networks = [Network(weights_for(ruleset, n, 24 + 20 * n), ruleset, temperature=n / 2) for n in range(3)]
    agents, pairs = [*networks, Tactic()], np.random.default_rng(0).integers(4, size=(300, 2))
    batch = Batch(tables_for(sample(ruleset)), len(pairs), threads=threads)
    batch.start(batch.everyone, np.array([agent.seat_in(batch) for agent in agents])[pairs])
    assert batch.over.all()
    for seed in range(0, len(pairs), 30):
        battle = Battle(sample(ruleset), seed)
        while not battle.over:
            battle.apply(agents[pairs[seed, battle.decision.side]].act(battle))
        assert endings(battle.batch) == endings(batch.copy([seed]))


def test_a_network_with_a_temperature_draws_from_its_softmax():
    network = Network(
        weights_for("galactic", 0) | {"sharpness": np.float32([3])}, "galactic", temperature=0.5
    )
    copies = Battle("patrol", 0).batch.copy(np.zeros(4000, np.int64))
    copies.reseed(copies.everyone)
    advice = copies.advise(network.policy("galactic"))
    first = advice.legal.owners == 0
    chances = np.exp(advice.legal.scores[first] / 0.5)
    shares = (advice.actions[:, None] == advice.legal.actions[first]).mean(axis=0)
    assert chances.max() > 2 * chances.min()
    assert shares == pytest.approx(chances / chances.sum(), abs=0.025)


def test_new_weights_reach_the_seats_that_a_network_has_and_survive_a_pickle():
    network, other = (Network(weights_for("mech", seed), "mech") for seed in range(2))
    updated, expected = (Batch(tables_for("duel"), 20) for _ in range(2))
    seat = network.seat_in(updated)
    updated.start(updated.everyone, seat)
    before = endings(updated)
    network.update(weights_for("mech", 1))
    updated = pickle.loads(pickle.dumps(updated))
    del network
    updated.start(updated.everyone, seat)
    expected.start(expected.everyone, other.seat_in(expected))
    assert before != endings(updated) == endings(expected)


def test_weights_of_another_shape_are_refused():
    with pytest.raises(InputError, match="not the weights of an OptionNetwork"):
        Network(weights_for("mech", 0), "galactic")


def test_scores_that_are_not_numbers_still_give_legal_play():
    broken = {name: np.full_like(tensor, np.nan) for name, tensor in weights_for("mech", 0).items()}
    batch = Batch(tables_for("duel"), 4)
    batch.start(batch.everyone, [Network(broken, "mech").seat_in(batch), Tactic().seat_in(batch)])
    assert batch.winners.tolist() == [1] * 4


def test_the_engines_own_functions_match_the_systems():
    for number in np.geomspace(1e-10, 30, 500).tolist():
        assert logarithm(number) == pytest.approx(math.log(number), rel=1e-14, abs=1e-15)
        assert tanh(np.float32(-number)) == pytest.approx(-math.tanh(number), abs=5e-7)
