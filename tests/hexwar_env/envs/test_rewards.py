import pytest

from tests.episodes import episode, make
from tests.tabletop import blue, gun, red, scenario_of, ship, turn


def rewards_of(steps):
    return [reward for _, reward, *_ in steps[1:]]


def test_outcome_pays_only_at_the_end(scenario):
    env = make(scenario, reward="outcome", opponent="random")
    for seed in range(6):
        steps = episode(env, seed)
        assert rewards_of(steps) == [0] * (len(steps) - 2) + [steps[-1][4]["outcome"]]


@pytest.mark.parametrize("gamma", [1.0, 0.9])
def test_shaping_is_a_difference_of_potentials_so_the_return_cannot_be_farmed(scenario, gamma):
    weights = {"outcome": 2, "score": 3, "damage_dealt": 5, "damage_taken": -7}
    env = make(scenario, reward=weights, gamma=gamma, opponent="random")

    def potential(observed):
        row = dict(zip(env.features["battle"], observed["battle"].tolist(), strict=True))
        return 3 * row["score_lead"] + 5 * (1 - row["enemy_health"]) - 7 * (1 - row["own_health"])

    for seed in range(6):
        steps = episode(env, seed)
        rewards, outcome = rewards_of(steps), steps[-1][4]["outcome"]
        phi = [potential(observed) for observed, *_ in steps[:-1]]
        expected = [gamma * after - now for now, after in zip(phi, [*phi[1:], 0], strict=True)]
        expected[-1] += 2 * outcome
        assert rewards == pytest.approx(expected, abs=1e-5)
        discounted = sum(reward * gamma**step for step, reward in enumerate(rewards))
        assert discounted == pytest.approx(2 * outcome * gamma ** (len(rewards) - 1) - phi[0], abs=1e-5)


@pytest.mark.parametrize("side", [0, 1])
def test_the_shaped_reward_pays_for_a_hit_at_once_and_adds_up_to_the_outcome(side):
    own, enemy = (red, blue)[side], (blue, red)[side]
    units = {"a": own(ship({"gun": gun(accuracy=30)}), (0, 2)), "b": enemy(ship({"helm": turn(0)}), (4, 2))}
    env = make(scenario_of(rounds=2, **units), side=side, gamma=1.0)
    steps = episode(env, 0, lambda mask: mask.nonzero()[0][1])
    allocating, shooting, *_ = rewards = rewards_of(steps)
    assert allocating == 0 < shooting
    assert sum(rewards) == pytest.approx(1)


@pytest.mark.parametrize("discount", [0.9, 0.99, 1.0])
@pytest.mark.parametrize("told", [False, True])
def test_by_default_a_learner_gains_only_by_the_outcome_whatever_its_discount(discount, told):
    env = make("duel", opponent="random", side=0, **({"gamma": discount} if told else {}))
    for seed in range(3):
        (first, _), *steps = episode(env, seed)
        rewards = [step[1] for step in steps]
        battle = dict(zip(env.features["battle"], first["battle"], strict=True))
        assert (battle["own_health"], battle["enemy_health"], any(rewards[:-1])) == (1, 1, told)
        discounted = sum(reward * discount**step for step, reward in enumerate(rewards))
        assert discounted == pytest.approx(steps[-1][4]["outcome"] * discount ** (len(rewards) - 1), abs=1e-6)
