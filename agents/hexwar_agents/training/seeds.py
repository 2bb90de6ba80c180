"""One recipe with several seeds: one after another here, or at once on a Ray cluster."""

import inspect
from collections.abc import Iterator, Mapping, Sequence
from contextlib import chdir, suppress
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any

from hexwar_agents.arena.playing.workers import require_ray
from hexwar_agents.arena.statistics.intervals import Estimate, estimate_across
from hexwar_agents.training import run_folder as files
from hexwar_agents.training.plan import CPU_CORES, Plan
from hexwar_agents.training.trainer import Trained, train
from hexwar_env.allowance import usable_cores
from hexwar_env.errors import InputError
from hexwar_env.progress import Progress, silently
from hexwar_env.runtime.batch import checked_seed

MOST_SEEDS = 256


@dataclass(frozen=True)
class Seeds:
    folder: Path
    runs: dict[int, Trained]  # those that finished
    interrupted: bool

    @property
    def scores(self) -> dict[str, Estimate]:
        """By opponent: the mean of the seeds' scores, with its interval across seeds."""
        runs = [run.evaluations for run in self.runs.values()]
        return {name: estimate_across([run[name].score for run in runs]) for name in runs[0]} if runs else {}

    def to_dict(self) -> dict[str, Any]:
        scores = {opponent: score.to_dict() for opponent, score in self.scores.items()}
        return {
            "folder": str(self.folder),
            "interrupted": self.interrupted,
            "opponent": next(iter(scores), None),
            **next(iter(scores.values()), dict.fromkeys(("score", "low", "high"))),
            "scores": scores,
            "runs": {str(seed): run.to_dict() for seed, run in self.runs.items()},
        }


def train_seeds(
    seeds: Sequence[int],
    config: str | Path | Mapping[str, Any] | None = None,
    *,
    out: str | Path | None = None,
    resume: bool = False,
    ray: str | None = None,
    progress: Progress = silently,
    **keywords: Any,
) -> Seeds:
    """As `train`, whose keywords it takes, with a run for each seed in a folder of its own inside `out`."""
    inspect.signature(train).bind(**keywords)
    if not 1 <= len(set(seeds)) == len(seeds) <= MOST_SEEDS or keywords.pop("seed", None) is not None:
        raise InputError(f"--seeds: give from 1 to {MOST_SEEDS} different seeds, as in 0,1,2, and no --seed")
    seeds = list(map(checked_seed, seeds))
    if ray is not None:
        require_ray()
    folder = _lay_out(seeds, config, None if out is None else Path(out).expanduser(), resume, keywords)
    jobs = [
        partial(train, config, seed=seed, out=files.seed_folder(folder, seed), resume=True, **keywords)
        for seed in seeds
    ]
    runs: dict[int, Trained] = {}
    with suppress(KeyboardInterrupt):
        results = _here(jobs, progress) if ray is None else _on_ray(jobs, ray.strip(), progress)
        for seed, run in zip(seeds, results, strict=True):
            if run.interrupted:
                break
            runs[seed] = run
    result = Seeds(folder, runs, len(runs) < len(seeds))
    if not result.interrupted:
        from hexwar_agents.training.plots import plot_curves  # slow to import

        plot_curves(folder, folder / files.CURVES)
        files.write_json(folder / files.EVALUATION, result.to_dict())
    return result


def _lay_out(
    seeds: list[int], config: Any, folder: Path | None, resume: bool, keywords: dict[str, Any]
) -> Path:
    """Every seed's plan is written first, so that those that have not begun can be resumed too."""
    saved = None
    if resume:
        if not (begun := files.seeds_in(folder) if folder else []):
            raise InputError("--resume with --seeds needs an --out folder that holds such a run")
        saved = files.read_plan(begun[0])
    elif folder is not None:
        files.require_unused(folder)
    flags = {key: value for key, value in keywords.items() if key not in ("changes", "device")}
    plan = Plan.of(config, flags | {"seed": saved and saved.recipe.seed}, keywords.get("changes", ()), saved)
    if not resume:
        plan.first_bot()
    folder = folder or files.fresh_folder(plan.name)
    for seed in seeds:
        if not ((own := files.seed_folder(folder, seed)) / files.RUN).exists():
            files.write_plan(own, replace(plan, recipe=plan.recipe.model_copy(update={"seed": seed})))
    return folder


def _here(jobs: list[partial[Trained]], progress: Progress) -> Iterator[Trained]:
    def tell(number: int, share: float, words: str) -> None:
        progress((number + share) / len(jobs), f"Seed {jobs[number].keywords['seed']}: {words}")

    for number, job in enumerate(jobs):
        yield job(progress=partial(tell, number))


def _on_ray(jobs: list[partial[Trained]], address: str, progress: Progress) -> list[Trained]:
    from hexwar_agents.arena.playing.ray_cluster import map_on_cluster

    tasks = [partial(_in_folder, Path.cwd(), job) for job in jobs]
    return map_on_cluster(tasks, address, usable_cores(), CPU_CORES, progress)


def _in_folder(folder: Path, job: partial[Trained]) -> Trained:
    """On a worker."""
    if not folder.is_dir() or not (folder / job.keywords["out"] / files.RUN).exists():
        raise InputError(
            f"--ray: a worker cannot see {folder}; run the command in a folder that all nodes share"
        )
    with chdir(folder):
        return job()
