"""The peers' workloads. This file runs in the peers' own virtual environment."""

import os
import random
import sys
from typing import Any

from benchmarks.speed_turns import Workload, aec_workload, serve

SMAX_STEPS_A_CALL = 2048  # over the whole batch: enough to hide the cost of calling JAX


def _smax(map_name: str) -> tuple[Any, Any, Any]:
    """SMAX against its scripted enemy, with a reset and a step by uniformly random legal actions."""
    os.environ |= {"JAX_PLATFORMS": "cpu", "JAX_COMPILATION_CACHE_DIR": f"{sys.prefix}/compiled"}
    import jax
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
        legal_so_far = jax.numpy.stack([masks[agent] for agent in env.agents]).cumsum(axis=1, dtype="int32")
        drawn = jax.random.uniform(pick_key, (env.num_agents, 1)) * legal_so_far[:, -1:]
        picks = (legal_so_far > drawn).argmax(axis=1)
        observations, state, *_ = env.step(step_key, state, dict(zip(env.agents, picks, strict=True)))
        return key, state, shown(observations)

    return env, reset, step


def _compiled_workload(env: Any, advance: Any, carried: Any, count: int) -> Workload:
    import jax

    def run() -> int:
        nonlocal carried
        carried = jax.block_until_ready(advance(carried))
        return count

    return Workload(run, 4 * env.obs_size, env.action_space(env.agents[0]).n)


def smax(map_name: str, batch: int, count_units: bool = True) -> Workload:
    """SMAX's fastest path: `jit` over `scan` over `vmap`. Counts steps, times allied units, dead or alive."""
    env, reset, step = _smax(map_name)
    import jax

    steps = max(8, SMAX_STEPS_A_CALL // (batch * env.num_agents))

    @jax.jit  # type: ignore[untyped-decorator]
    def advance(carried: Any) -> Any:
        return jax.lax.scan(lambda now, _: (jax.vmap(step)(now), None), carried, length=steps)[0]

    first = jax.jit(jax.vmap(reset))(jax.random.split(jax.random.key(0), batch))
    return _compiled_workload(env, advance, first, steps * batch * (env.num_agents if count_units else 1))


def smax_single(map_name: str) -> Workload:
    """`step` calls on one environment, made from Python as a Gymnasium loop makes them."""
    env, reset, step = _smax(map_name)
    import jax

    return _compiled_workload(env, jax.jit(step), jax.jit(reset)(jax.random.PRNGKey(0)), 1)


def connect_four() -> Workload:
    from pettingzoo.classic import connect_four_v3

    return aec_workload(connect_four_v3.env(), lambda mask: random.choice(mask.nonzero()[0]))


def _catan() -> Any:
    from catanatron import Color, Game, RandomPlayer  # type: ignore[import-not-found]

    return Game([RandomPlayer(Color.RED), RandomPlayer(Color.BLUE)])


def catanatron_actions() -> Workload:
    def run() -> int:
        game = _catan()
        game.play()
        return len(game.state.actions)

    return Workload(run)


def catanatron_copies() -> Workload:
    game = _catan()
    for _ in range(100):
        game.play_tick()
    return Workload(lambda: len([game.copy() for _ in range(100)]))


if __name__ == "__main__":
    serve(
        {
            job.__name__: job
            for job in (smax, smax_single, connect_four, catanatron_actions, catanatron_copies)
        }
    )
