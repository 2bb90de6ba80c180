"""Random play and small scenarios, for tests that hold in every ruleset."""

import os
import subprocess
import sys
from functools import cache
from pathlib import Path

import numpy as np

import hexwar_configs
from hexwar_env import Scenario, load_scenario
from hexwar_env.conformance.playing import pick as pick
from hexwar_env.conformance.playing import random_play
from hexwar_env.files.packages import SHIPPED_RULESETS

ROOT = Path(__file__).parents[1]
PLAYTHROUGHS = ROOT / "tests/hexwar_env/conformance/playthroughs"
RULESETS = SHIPPED_RULESETS
SHIPPED = sorted(path.stem for path in Path(hexwar_configs.__file__).parent.glob("scenarios/*.yaml"))


@cache
def sample(ruleset):
    """A short battle that uses most of a ruleset's rules, and nothing from the shipped library."""
    return load_scenario(PLAYTHROUGHS / f"{ruleset}.yaml")


def varied(scenario, **keys):
    return Scenario.from_dict(scenario.to_dict() | keys)


def played(battle, seed=0, most=10**6):
    for _ in random_play(battle, seed, most):
        pass
    return battle


def snapshot(battle):
    """All of a battle, its dice included."""
    return battle.batch.blocks.states.tobytes(), battle.to_dict(), battle.events, battle.legal_actions()


def legal(rng, masks):
    """A random legal flat action for a mask, or for each row of masks."""
    return np.argmax(rng.random(masks.shape) * masks, axis=-1)


def same(one, other):
    """Whether two observations, infos or results of steps are equal all the way down."""
    if isinstance(one, dict):
        return one.keys() == other.keys() and all(same(one[key], other[key]) for key in one)
    if isinstance(one, tuple | list):
        return len(one) == len(other) and all(map(same, one, other))
    return np.array_equal(one, other)


def python(code, **environment):
    """Run code in a new process, and return it finished."""
    environment = os.environ | {name: str(value) for name, value in environment.items()}
    done = subprocess.run(
        [sys.executable, "-c", code], cwd=ROOT, env=environment, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr
    return done
