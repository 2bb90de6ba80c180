"""A run's folder. Each file is replaced in one step, and none holds a pickle."""

import io
import json
import re
import zipfile
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.metadata import version
from itertools import count
from pathlib import Path
from typing import Any

import numpy as np
from filelock import FileLock, Timeout
from pydantic import BaseModel, model_validator

from hexwar_agents.agents.legal_rows import Arrays
from hexwar_agents.training.plan import Plan, Saved
from hexwar_agents.training.recipe import read_recipe
from hexwar_env.errors import InputError
from hexwar_env.files.json_data import parse_json
from hexwar_env.files.problems import Problems
from hexwar_env.files.suggest import unknown
from hexwar_env.files.writing import write_atomically
from hexwar_env.rulesets import rules_version
from hexwar_env.runtime.tables import scenario_or_family_from

FORMAT = 1
RUN, BOT, CHECKPOINT, START = "run.json", "bot.onnx", "checkpoint.npz", "start.onnx"
CURVES, EVALUATION, TENSORBOARD = "curves.png", "evaluation.json", "tensorboard"
METRICS, KEPT = "metrics.csv", "checkpoints"
RUN_KEYS = ("format", "rules", "versions", "recipe", "scenarios", "own")
LIBRARIES = ("hexwar-env", "numpy", "numba", "torch", "stable-baselines3", "sb3-contrib", "onnx")


Row = dict[str, int | float]  # of metrics.csv


class State(BaseModel):
    """The part of a checkpoint that is not weights."""

    steps: int = 0
    seconds: float = 0.0
    cloned: float = 0.0  # how far the cloning has come, from 0 to 1
    next_self: int = 0  # the step at which the pool gains a member
    evaluated: int = -1  # the step of the last evaluation
    kept: int = 0  # and of the last bot that `keep_every` kept
    opponent: str = "the first opponent"  # of the evaluations
    held_out: list[str] = []  # which of their scenarios are
    rows: list[Row] = []

    @model_validator(mode="before")
    @classmethod
    def _from_points(cls, written: Any) -> Any:
        """Release 0.1 kept the scores alone."""
        rows = defaultdict[int, Row](dict)
        for opponent, steps, seconds, score in written.get("points", ()):
            rows[steps] |= {"steps": steps, "seconds": seconds, f"score/{opponent}": score}
        return {"rows": list(rows.values())} | written


def seed_folder(folder: Path, seed: int) -> Path:
    return folder / f"seed-{seed}"


def seeds_in(folder: Path) -> list[Path]:
    """The runs of one command with several seeds."""
    return sorted(path.parent for path in folder.glob(f"seed-*/{RUN}"))


def kept_bot(folder: Path, steps: int) -> Path:
    return folder / KEPT / f"{steps:010}.onnx"


def fresh_folder(name: str) -> Path:
    """The first of runs/NAME-1, runs/NAME-2, ... that nobody has made."""
    stem = re.sub(r"\W+", "-", name).strip("-") or "run"
    Path("runs").mkdir(exist_ok=True)
    for number in count(1):
        try:
            (folder := Path("runs", f"{stem}-{number}")).mkdir()
        except FileExistsError:
            continue
        break
    return folder


def require_unused(folder: Path) -> None:
    if folder.exists() and not folder.is_dir():
        raise InputError(f"{folder} is a file; --out names a folder")
    names = RUN, BOT, CHECKPOINT, CURVES, EVALUATION, TENSORBOARD, METRICS, KEPT
    if seeds_in(folder) or any((folder / name).exists() for name in names):
        raise InputError(
            f"{folder} already holds a run; add --resume to go on with it, or choose another --out"
        )


@contextmanager
def claimed(folder: Path) -> Iterator[None]:
    """The system lets go of the lock however the process ends."""
    folder.mkdir(parents=True, exist_ok=True)
    try:
        lock = FileLock(folder / ".lock").acquire(timeout=0)
    except Timeout:
        raise InputError(
            f"{folder} is being trained by another process; wait, or choose another --out"
        ) from None
    with lock:
        yield


def write_json(path: Path, data: dict[str, Any]) -> None:
    write_atomically(path, json.dumps({"format": FORMAT} | data, indent=1) + "\n")


def write_plan(folder: Path, plan: Plan) -> None:
    versions = {library: version(library) for library in LIBRARIES}
    write_json(
        folder / RUN,
        {"rules": rules_version(plan.tables.ruleset.name), "versions": versions} | plan.to_dict(),
    )


@contextmanager
def reading(path: Path) -> Iterator[None]:
    """Whatever is amiss in a file that we wrote, the advice is the same."""
    try:
        yield
    except (
        ValueError,
        LookupError,
        TypeError,
        AttributeError,
        EOFError,
        RuntimeError,
        zipfile.BadZipFile,
    ) as error:
        raise InputError(
            f"{path} cannot be resumed from ({error}); begin a new run with --from {path.with_name(BOT)}"
        ) from None


def read_plan(folder: Path) -> Saved:
    path = folder / RUN
    if not path.is_file() and (seeds := [run.name.removeprefix("seed-") for run in seeds_in(folder)]):
        raise InputError(f"{folder} holds a run for each of several seeds; add --seeds {','.join(seeds)}")
    if not path.is_file():
        raise InputError(f"{folder} holds no run to resume; leave out --resume to begin one")
    if (folder / BOT).exists() and not (folder / CHECKPOINT).exists():
        raise InputError(
            f"{folder} has no {CHECKPOINT} to resume from; put it back, or begin a new run with "
            f"--from {folder / BOT}"
        )
    with reading(path):
        data = parse_json(path.read_bytes())
        if data["format"] != FORMAT:
            raise ValueError("another version of HexWar wrote it")
        if strange := data.keys() - set(RUN_KEYS):
            raise unknown("key", min(strange), RUN_KEYS)
        recipe = read_recipe(data["recipe"], Problems())
        sources = [*recipe.all_scenarios, *(recipe.eval_scenario or ())]
        scenarios = {source: scenario_or_family_from(data["scenarios"][source]) for source in sources}
        if data["rules"] != (now := rules_version(next(iter(scenarios.values())).ruleset)):
            raise ValueError(f"it began under rules version {data['rules']}, and these are {now}")
        return Saved(path, recipe, scenarios, dict(data.get("own", {})))


def write_checkpoint(folder: Path, arrays: Arrays) -> None:
    file = io.BytesIO()
    np.savez(file, allow_pickle=False, **arrays)
    write_atomically(folder / CHECKPOINT, file.getvalue())


def read_state(folder: Path) -> State:
    with reading(folder / CHECKPOINT):
        return State.model_validate_json(read_checkpoint(folder)["state"].tobytes())


def read_checkpoint(folder: Path) -> Arrays:
    """Empty if the run was stopped before its first."""
    path = folder / CHECKPOINT
    if not path.exists():
        return {}
    with reading(path), np.load(io.BytesIO(path.read_bytes()), allow_pickle=False) as arrays:
        return dict(arrays)
