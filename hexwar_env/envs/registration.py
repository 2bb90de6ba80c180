"""Gymnasium's ids: `HexWar-v0`, one for each shipped scenario, and `HexWarSelfPlay-v0`."""

from pathlib import Path

import gymnasium as gym

import hexwar_configs


def register() -> None:
    shipped = sorted(path.stem for path in Path(hexwar_configs.__file__).parent.glob("scenarios/*.yaml"))
    for name, keywords in [("HexWar", {}), *((f"HexWar/{name}", {"scenario": name}) for name in shipped)]:
        gym.register(
            f"{name}-v0",
            entry_point="hexwar_env.envs.single:HexWarEnv",
            vector_entry_point="hexwar_env.envs.vector:HexWarVectorEnv",
            kwargs=keywords,
            # The environment makes these checks itself, for less than a wrapper's call costs.
            order_enforce=False,
            disable_env_checker=True,
        )
    gym.register("HexWarSelfPlay-v0", vector_entry_point="hexwar_env.envs.self_play:HexWarSelfPlayEnv")
