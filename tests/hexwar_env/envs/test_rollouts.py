import copy
from itertools import pairwise

import numpy as np
import pytest

from hexwar_env import Tactic
from hexwar_env.agent import as_agent
from hexwar_env.agents.network import Network
from hexwar_env.envs.episodes import Episodes
from hexwar_env.envs.rollouts import Rollouts
from hexwar_env.runtime.network import shapes_of
from hexwar_env.runtime.tables import tables_for
from tests.playing import same

BATTLES = 8


class Last:
    def act(self, battle):
        return battle.legal_actions()[-1]


def network_for(scenario, seed=0, temperature=1):
    tables, dice = tables_for(scenario), np.random.default_rng(seed)
    weights = {name: dice.normal(0, 0.2, shape) for name, shape in shapes_of(tables.features, 16).items()}
    weights = {
        name: array.astype(np.float32) for name, array in (weights | {"sharpness": np.ones(1)}).items()
    }
    return Network(weights, tables.ruleset.name, temperature=temperature)


def begun(scenario, steps, threads=1, **keywords):
    episodes = Episodes(BATTLES, {"scenario": scenario} | keywords, threads=threads)
    episodes.seed(3)
    rollouts = Rollouts(episodes, steps)
    rollouts.begin(network_for(scenario), lambda _: True)
    return rollouts


def rows_at(rollout, step):
    counted = zip(rollout.first_options[step], rollout.option_counts[step], strict=True)
    return np.concatenate([np.arange(first, first + count) for first, count in counted])


@pytest.mark.parametrize(
    ("scenario", "opponent"),
    [
        ("duel", "tactician"),
        ("duel", "network"),
        ("duel", Last()),
        ("patrol", "sniper"),
        ("any-mech", "rusher"),
    ],
)
def test_a_rollout_holds_what_the_environment_shows_and_pays_for_the_same_actions(scenario, opponent):
    opponent = network_for(scenario, seed=1, temperature=0) if opponent == "network" else opponent
    rollouts, twin = (begun(scenario, 48, opponent=opponent, reward="shaped") for _ in range(2))
    episodes, everyone, endings = twin.episodes, twin.batch.everyone, []
    observed, outcomes = episodes.batch.observe(), []
    for _ in range(3):
        rollout = rollouts.collect(network_for(scenario), lambda ended: not endings.extend(ended))
        for step in range(48):
            mask, rows = observed["action_mask"], rows_at(rollout, step)
            assert all(
                np.array_equal(table[step], observed[key]) for key, table in rollout.situations.items()
            )
            assert np.array_equal(rollout.legal.actions[rows], mask.nonzero()[1])
            assert np.array_equal(rollout.legal.features[rows], observed["options"][mask != 0])
            assert mask[everyone, rollout.actions[step]].all()
            luck = episodes.batch.luck()
            observed = episodes.advance(rollout.actions[step], everyone)
            assert np.allclose(
                rollout.luck[step] * episodes.batch.stakes, episodes.batch.luck() - luck, atol=1e-4
            )
            assert np.array_equal(rollout.rewards[step], episodes.rewards().astype(np.float32))
            over = episodes.batch.over
            assert np.array_equal(rollout.ended[step], over)
            outcomes += episodes.outcomes()[over].tolist()
            episodes.restart(observed, np.flatnonzero(over))
        assert all(np.array_equal(table[-1], observed[key]) for key, table in rollout.situations.items())
    assert rollout.luck.any()
    assert [ending.outcome for ending in endings] == outcomes != []


def test_an_ending_tells_of_its_whole_episode_and_names_the_opponent_as_it_was_given():
    opponents, endings = [Tactic("random"), Last()], []
    rollout = begun("duel", 500, opponent=opponents).collect(
        network_for("duel"), lambda e: not endings.extend(e)
    )
    assert {id(ending.opponent) for ending in endings} == set(map(id, opponents))
    places = np.argwhere(rollout.ended)
    own = [(ending, step) for ending, (step, battle) in zip(endings, places, strict=True) if battle == 0]
    assert len(own) > 2
    for (_, before), (ending, step) in pairwise(own):
        assert ending.length == step - before
        assert ending.total_reward == pytest.approx(rollout.rewards[before + 1 : step + 1, 0].sum(), abs=1e-5)


def test_threads_change_nothing():
    one, two = (
        begun("skirmish", 40, threads).collect(network_for("skirmish"), lambda _: True) for threads in (1, 2)
    )
    for name in ("actions", "log_probs", "values", "rewards"):
        assert np.array_equal(getattr(one, name), getattr(two, name))
    assert np.array_equal(one.legal.features[rows_at(one, 39)], two.legal.features[rows_at(two, 39)])


def test_actions_are_drawn_as_often_as_their_probability():
    rollout = begun("skirmish", 1000).collect(network_for("skirmish"), lambda _: True)
    # Drawn by its probability p, an action's 1 / p averages the number of options.
    pairs = rollout.option_counts == 2
    assert pairs.sum() > 500
    assert np.exp(rollout.log_probs[pairs]).std() > 0.05
    assert np.exp(-rollout.log_probs[pairs]).mean() == pytest.approx(2, rel=0.1)


def test_labels_are_the_teachers_actions():
    rollout = begun("duel", 60).collect(network_for("duel"), lambda _: True, as_agent(Last()))
    last_rows = rollout.first_options + rollout.option_counts - 1
    assert np.array_equal(rollout.labels, rollout.legal.actions[last_rows])
    assert (rollout.labels != rollout.actions).any()


def test_a_rollout_lasts_while_the_next_is_played_and_a_watcher_can_cut_one_short():
    rollouts, actor = begun("duel", 20), network_for("duel")
    first = rollouts.collect(actor, lambda _: True)
    kept = copy.deepcopy(first.situations | {"options": first.legal.features})
    assert rollouts.collect(actor, lambda _: False) is None
    assert same(kept, first.situations | {"options": first.legal.features})


def test_battles_begin_at_different_stages():
    assert len(set(begun("skirmish", 8).batch.rounds.tolist())) > 3
