"""The environments' workloads. The learner picks uniformly among its legal actions, and that is timed too."""

import itertools
import zlib
from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any, TypeVar, cast

import gymnasium as gym
import numba
import numpy as np
from numpy.typing import NDArray

import hexwar_env
from benchmarks.speed_worker import Workload, aec_workload, size_of
from hexwar_env.compiler.lanes import BYTE_LANES, bits, byte_span, count_bits, numbers
from hexwar_env.family import load_scenario_or_family
from hexwar_env.runtime.tables import ScenarioOrFamily

OPPONENT = "tactician"
SIGNED_STEPS, SIGNED_GAMES = 500, 5

F = TypeVar("F", bound=Callable[..., Any])


def compiled(function: F) -> F:
    return cast(F, numba.njit(function, cache=True))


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
def nth_bit(word: int, rank: int) -> int:
    place = 0
    for half in (32, 16, 8, 4, 2, 1):
        lower = count_bits(word >> place & (1 << half) - 1)
        place, rank = place + half * (rank >= lower), rank - lower * (rank >= lower)
    return place


@compiled
def pick_each(masks: NDArray[Any]) -> NDArray[np.int64]:
    """The same picks as `pick` makes, from a bit for each action."""
    flat: Any = masks.ravel()
    width = masks.shape[1]
    actions, words = np.empty(len(masks), np.int64), np.empty(-(-width // BYTE_LANES), np.int64)
    for battle in range(len(masks)):
        if (battle + 1) * width + BYTE_LANES > len(flat):  # its last span would overrun
            actions[battle] = pick(masks[battle])
            continue
        legal = 0
        for index in range(len(words)):
            own = numbers(byte_span(0)) < min(width - index * BYTE_LANES, BYTE_LANES)
            words[index] = bits(own & (flat[byte_span(battle * width + index * BYTE_LANES)] != 0))
            legal += count_bits(words[index])
        left, index = int(np.random.random() * legal), 0
        for _ in range(len(words) - 1):
            here = count_bits(words[index])
            left, index = left - here * (left >= here), index + (left >= here)
        actions[battle] = index * BYTE_LANES + nth_bit(words[index], left)
    return actions


def _varied(scenario: str, changes: Mapping[str, Any] | None) -> ScenarioOrFamily:
    source = load_scenario_or_family(scenario)
    return source.vary(changes) if changes else source


def _signature(run: Callable[[], int], outcome: Callable[[], bytes], runs: int) -> str:
    """Sums up the outcomes of a workload's first runs."""
    seed_picks()
    signature = 0
    for _ in range(runs):
        run()
        signature = zlib.crc32(outcome(), signature)
    return f"{signature:08x}"


def _signed(run: Callable[[], int], shown: Callable[[], Any], batch: int) -> Workload:
    """A workload whose signature sums up its masks, and the last of each step's observations in full."""

    def outcome() -> bytes:
        last = (rows if batch == 1 else rows[-1] for _, rows in sorted(shown().items()))
        return b"".join(rows.tobytes() for rows in (shown()["action_mask"], *last))

    signature = _signature(run, outcome, SIGNED_STEPS)
    return Workload(run, size_of(shown()) // batch, shown()["action_mask"].shape[-1], signature)


def vector(
    scenario: str, changes: Mapping[str, Any] | None, batch: int, keywords: Mapping[str, Any]
) -> Workload:
    chosen = _varied(scenario, changes)
    return stepping(gym.make_vec("HexWar-v0", batch, scenario=chosen, opponent=OPPONENT, **keywords))


def stepping(envs: Any) -> Workload:
    batch: int = envs.num_envs
    observation, _ = envs.reset(seed=0)

    def run() -> int:
        nonlocal observation
        observation, _, terminated, _, _ = envs.step(pick_each(observation["action_mask"]))
        return batch - int(np.count_nonzero(terminated))  # each ending is followed by a step that only resets

    return _signed(run, lambda: observation, batch)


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
    env = hexwar_env.aec_env(scenario=scenario)
    workload = aec_workload(env, pick)
    signature = _signature(workload.run, lambda: repr(env.battle.events).encode(), SIGNED_GAMES)
    return replace(workload, signature=signature)


def battles_copies(scenario: str, batch: int) -> Workload:
    """Of one position, as the peer's are. Each gets dice of its own."""
    battle = hexwar_env.Battle(scenario, seed=0)
    for _ in range(20):
        battle.apply(battle.legal_actions()[-1])
    return Workload(lambda: len(hexwar_env.Battles.repeat(battle, batch)))


def battles_steps(scenario: str, batch: int) -> Workload:
    """Copies of a first position, played to their ends. Both sides count, and a finished battle does not."""
    seeds, winners = itertools.count(), b""

    def run() -> int:
        nonlocal winners
        seed, actions = next(seeds), 0
        battles = hexwar_env.Battles.repeat(hexwar_env.Battle(scenario, seed), batch, seed)
        while playing := batch - int(np.count_nonzero(battles.over)):
            battles.step(pick_each(battles.masks))
            actions += playing
        winners = battles.winner.tobytes()
        return actions

    return Workload(run, signature=_signature(run, lambda: winners, 1))
