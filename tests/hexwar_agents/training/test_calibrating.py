import numpy as np
import pytest

from hexwar_agents import Bot, train
from hexwar_env import Battle, InputError

pytestmark = pytest.mark.usefixtures("quick_and_tidy")
# Against `random` the critic comes to expect a win, in an even duel too.
RECIPE = {"scenario": "duel", "opponent": "random", "width": 16, "games": 2, "steps": 200_000, "battles": 64}
RECIPE |= {"calibration": "50%", "cloning": {"steps": 50_000}, "ppo": {"n_steps": 16, "batch_size": 512}}


def first_chance(path):
    return float(np.mean(Bot(path).value_positions(Battle("duel", seed=0).batch)) + 1) / 2


def test_the_critic_learns_an_even_game_and_the_policy_stays_as_it_is():
    result = train(RECIPE, keep_every=100_000)
    before = min((result.bot.parent / "checkpoints").iterdir())  # as PPO left it, or nearly
    assert first_chance(before) > 0.7
    assert first_chance(result.bot) == pytest.approx(0.5, abs=0.15)
    early, late = Bot(before).weights(), Bot(result.bot).weights()
    changed = {name.split(".")[0] for name in late if not np.array_equal(early[name], late[name])}
    assert changed == {"critic", "value"}


def test_calibration_is_refused_where_it_would_change_the_policy():
    with pytest.raises(InputError, match="calibration=0"):
        train(RECIPE | {"implementation": "sb3"})
