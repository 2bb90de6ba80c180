"""The peers' workloads. This file runs in the peers' own virtual environment."""

import os
import random
import sys
from collections.abc import Callable
from typing import Any

from benchmarks.speed_worker import Workload, aec_workload

DECISIONS_A_CALL = 2048  # over the whole batch: enough to hide the cost of calling JAX


def _jax() -> Any:
    os.environ |= {"JAX_PLATFORMS": "cpu", "JAX_COMPILATION_CACHE_DIR": f"{sys.prefix}/compiled"}
    os.environ["JAX_PERSISTENT_CACHE_MIN_COMPILE_TIME_SECS"] = "0"
    import jax

    return jax


def _pick(key: Any, masks: Any) -> Any:
    """A uniformly random legal action from each mask."""
    legal_so_far = masks.cumsum(axis=-1, dtype="int32")
    drawn = _jax().random.uniform(key, (*masks.shape[:-1], 1)) * legal_so_far[..., -1:]
    return (legal_so_far > drawn).argmax(axis=-1)


def _scanning(reset: Any, step: Any, batch: int, decisions: int) -> Callable[[], int]:
    """JAX's fastest path: `jit` over `scan` over `vmap`. A step of one game counts as `decisions`."""
    jax, steps = _jax(), max(8, DECISIONS_A_CALL // (batch * decisions))

    def scan(first: Any) -> Any:
        return jax.lax.scan(lambda now, _: (jax.vmap(step)(now), None), first, length=steps)[0]

    carried = jax.jit(jax.vmap(reset))(jax.random.split(jax.random.key(0), batch))
    advance = jax.jit(scan).lower(carried).compile()  # now, so that no turn waits for it

    def run() -> int:
        nonlocal carried
        carried = jax.block_until_ready(advance(carried))
        return steps * batch * decisions

    return run


def smax(map_name: str, batch: int, count_units: bool = True) -> Workload:
    """Against its scripted enemy. A step counts once for each allied unit, dead or alive."""
    jax = _jax()
    from jaxmarl.environments.smax import HeuristicEnemySMAX, map_name_to_scenario

    env = HeuristicEnemySMAX(scenario=map_name_to_scenario(map_name))

    def shown(observations: Any) -> Any:
        # Carried from step to step, so that XLA cannot drop them. It may drop the critic's `world_state`.
        return [observations[agent] for agent in env.agents]

    def reset(key: Any) -> Any:
        key, reset_key = jax.random.split(key)
        observations, state = env.reset(reset_key)
        return key, state, shown(observations)

    def step(carried: Any) -> Any:
        key, state, _ = carried
        key, pick_key, step_key = jax.random.split(key, 3)
        masks = env.get_avail_actions(state)
        picks = _pick(pick_key, jax.numpy.stack([masks[agent] for agent in env.agents]))
        observations, state, *_ = env.step(step_key, state, dict(zip(env.agents, picks, strict=True)))
        return key, state, shown(observations)

    run = _scanning(reset, step, batch, env.num_agents if count_units else 1)
    return Workload(run, 4 * env.obs_size, env.action_space(env.agents[0]).n)


def pgx(game: str, batch: int) -> Workload:
    """Both players move at random, and both count. The state holds the observation."""
    jax = _jax()
    from pgx import make
    from pgx.experimental import auto_reset

    env = make(game)
    play = auto_reset(env.step, env.init)

    def step(carried: Any) -> Any:
        key, state = carried
        key, pick_key, step_key = jax.random.split(key, 3)
        return key, play(state, _pick(pick_key, state.legal_action_mask), step_key)

    run = _scanning(lambda key: (key, env.init(key)), step, batch, 1)
    return Workload(run, env.init(jax.random.key(0)).observation.nbytes, env.num_actions)


def connect_four() -> Workload:
    from pettingzoo.classic import connect_four_v3

    return aec_workload(connect_four_v3.env(), lambda mask: random.choice(mask.nonzero()[0]))


def _spiel(name: str) -> Any:
    import pyspiel

    return pyspiel.load_game(name)


def spiel_actions(name: str) -> Workload:
    chance, game = random.Random(0), _spiel(name)

    def run() -> int:
        state, actions = game.new_initial_state(), 0
        while not state.is_terminal():
            state.apply_action(chance.choice(state.legal_actions()))
            actions += 1
        return actions

    return Workload(run)


def spiel_clones(name: str) -> Workload:
    """Early in a game, when there is least history to copy."""
    chance, state = random.Random(0), _spiel(name).new_initial_state()
    for _ in range(20):
        state.apply_action(chance.choice(state.legal_actions()))
    return Workload(lambda: len([state.clone() for _ in range(100)]))
