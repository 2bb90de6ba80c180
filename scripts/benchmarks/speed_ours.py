"""HexWar's workloads. The learner picks uniformly among its legal actions, and that is timed too."""

import random
import zlib
from collections.abc import Callable, Mapping
from typing import Any, TypeVar, cast

import gymnasium as gym
import numba
import numpy as np
from numpy.typing import NDArray

import hexwar_env
from benchmarks.speed_turns import Workload, aec_workload, serve, size_of
from hexwar_env import Battle
from hexwar_env.scenario import Scenario, load_scenario

OPPONENT = "tactician"
SIGNED_STEPS = 500

F = TypeVar("F", bound=Callable[..., Any])


def compiled(function: F) -> F:
    return cast(F, numba.njit(function))


@compiled
def seed_picks() -> None:
    np.random.seed(0)


@compiled
def pick(mask: NDArray[Any]) -> int:
    legal = np.int32(0)
    for action in range(len(mask)):
        legal = np.int32(legal + mask[action])
    left = int(np.random.random() * legal)
    for action in range(len(mask)):
        left -= mask[action]
        if left < 0:
            return action
    return 0


@compiled
def pick_each(masks: NDArray[Any]) -> NDArray[np.int64]:
    actions = np.empty(len(masks), np.int64)
    for battle in range(len(masks)):
        actions[battle] = pick(masks[battle])
    return actions


def _varied(scenario: str, changes: Mapping[str, Any] | None) -> Scenario:
    return load_scenario(scenario).vary(changes) if changes else load_scenario(scenario)


def _signed(run: Callable[[], int], shown: Callable[[], Any], batch: int) -> Workload:
    """A workload whose signature sums up the masks of its first steps."""
    seed_picks()
    signature = 0
    for _ in range(SIGNED_STEPS):
        run()
        signature = zlib.crc32(shown()["action_mask"].tobytes(), signature)
    return Workload(run, size_of(shown()) // batch, shown()["action_mask"].shape[-1], f"{signature:08x}")


def vector(scenario: str, batch: int, changes: Mapping[str, Any] | None = None, threads: int = 1) -> Workload:
    chosen = _varied(scenario, changes)
    envs = gym.make_vec("HexWar-v0", num_envs=batch, scenario=chosen, opponent=OPPONENT, threads=threads)
    observation, _ = envs.reset(seed=0)

    def run() -> int:
        nonlocal observation
        observation, _, terminated, _, _ = envs.step(pick_each(observation["action_mask"]))
        return batch - int(np.count_nonzero(terminated))  # each ending is followed by a step that only resets

    return _signed(run, lambda: observation, batch)


def writing(scenario: str, batch: int) -> Workload:
    """The limit of `vector`: filling new arrays the size of its observations, and nothing else."""
    observation, _ = gym.make_vec("HexWar-v0", num_envs=batch, scenario=scenario).reset(seed=0)

    def run() -> int:
        for array in observation.values():
            np.empty_like(array).fill(0)
        return batch

    return Workload(run, size_of(observation) // batch)


def stable_baselines(scenario: str, batch: int) -> Workload:
    from hexwar_agents import make_vec_env

    envs = make_vec_env(num_envs=batch, scenario=scenario, opponent=OPPONENT)
    envs.seed(0)
    observation: Any = envs.reset()

    def run() -> int:
        nonlocal observation
        observation = envs.step(pick_each(observation["action_mask"]))[0]
        return batch

    return _signed(run, lambda: observation, batch)


def single(scenario: str) -> Workload:
    env = gym.make("HexWar-v0", scenario=scenario, opponent=OPPONENT)
    observation, _ = env.reset(seed=0)

    def run() -> int:
        nonlocal observation
        for _ in range(50):
            observation, _, terminated, _, _ = env.step(pick(observation["action_mask"]))
            if terminated:
                observation, _ = env.reset()
        return 50

    return _signed(run, lambda: observation, 1)


def aec(scenario: str) -> Workload:
    return aec_workload(hexwar_env.aec_env(scenario=scenario), pick)


def battle_actions(scenario: str) -> Workload:
    chance = random.Random(0)

    def run() -> int:
        battle, actions = Battle(scenario, seed=chance.getrandbits(32)), 0
        while not battle.over:
            battle.apply(chance.choice(battle.legal_actions()))
            actions += 1
        return actions

    return Workload(run)


def battle_clones(scenario: str) -> Workload:
    chance, battle = random.Random(0), Battle(scenario, seed=0)
    for _ in range(100):
        if not battle.over:
            battle.apply(chance.choice(battle.legal_actions()))
    return Workload(lambda: len([battle.clone() for _ in range(100)]))


if __name__ == "__main__":
    jobs = (vector, writing, stable_baselines, single, aec, battle_actions, battle_clones)
    serve({job.__name__: job for job in jobs})
