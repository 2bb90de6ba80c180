"""`train`: from a recipe to a bot and its scores."""

import contextlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from hexwar_agents.agents.bot import Bot
from hexwar_agents.arena.matches import Match, match
from hexwar_agents.arena.playing.round_robin import Scenarios
from hexwar_agents.training import run_folder as files
from hexwar_agents.training.plan import Plan
from hexwar_env.agent import AgentSource
from hexwar_env.core.dice import derive_seed
from hexwar_env.errors import InputError
from hexwar_env.files.writing import write_atomically
from hexwar_env.progress import Progress, silently

YARDSTICKS = ("tactician", "random")


@dataclass(frozen=True)
class Trained:
    bot: Path
    steps: int
    seconds: float  # of learning
    evaluations: dict[str, Match]  # by opponent, the run's own first; empty if the run was interrupted
    kept_start: bool = False  # the bot is the one that the run began with, as what it learned played worse

    @property
    def interrupted(self) -> bool:
        return not self.evaluations

    @property
    def score(self) -> float | None:
        """Against the run's first opponent."""
        return next((result.score for result in self.evaluations.values()), None)

    def to_dict(self) -> dict[str, Any]:
        evaluations = {opponent: result.to_dict() for opponent, result in self.evaluations.items()}
        first = next(iter(evaluations.values()), {})
        return {
            "bot": str(self.bot),
            "steps": self.steps,
            "seconds": round(self.seconds, 2),
            "interrupted": self.interrupted,
            "kept_start": self.kept_start,
            "opponent": next(iter(evaluations), None),
            **{key: first.get(key) for key in ("score", "low", "high")},
            "evaluations": evaluations,
        }


def train(
    config: str | Path | Mapping[str, Any] | None = None,
    *,
    scenario: Scenarios | None = None,
    opponent: AgentSource | Sequence[AgentSource] | None = None,
    minutes: float | None = None,
    steps: int | None = None,
    seed: int | None = None,
    start: str | Path | None = None,
    teacher: AgentSource | None = None,
    games: int | None = None,
    changes: Sequence[str] = (),
    out: str | Path | None = None,
    resume: bool = False,
    device: str = "cpu",
    progress: Progress = silently,
) -> Trained:
    """Train by a recipe, whose keys the keywords replace. `changes` are `--set` options for the scenarios.

    With `resume`, the budget is the whole run's, counting what is spent. Ctrl-C saves, and returns early.
    """
    folder, saved = None if out is None else Path(out).expanduser(), None
    if resume:
        if folder is None:
            raise InputError("--resume needs the run's folder: add --out DIR")
        saved = files.read_plan(folder)
    elif folder is not None:
        files.require_unused(folder)
    flags = {"scenario": scenario, "opponent": opponent, "minutes": minutes, "steps": steps, "seed": seed}
    plan = Plan.of(config, flags | {"start": start, "teacher": teacher, "games": games}, changes, saved)
    first = None if resume and folder and (folder / files.CHECKPOINT).exists() else plan.first_bot()

    progress(0, "Starting")
    import torch  # slow, so bad input is refused first

    from hexwar_agents.networks.export import network_of
    from hexwar_agents.networks.net2net import grown
    from hexwar_agents.training.cloning import clone
    from hexwar_agents.training.learner import find_device
    from hexwar_agents.training.run import Run

    if plan.recipe.implementation == "sb3":
        from hexwar_agents.training.stock_ppo import learn
    else:
        from hexwar_agents.training.ppo import learn

    network = grown(network_of(first, plan.tables), plan.recipe.growth, plan.recipe.seed) if first else None
    where = find_device(device)
    folder = folder or files.fresh_folder(plan.scenarios[plan.recipe.scenario[0]].name)
    threads = torch.get_num_threads()
    with files.claimed(folder):
        if not resume:
            files.require_unused(folder)  # again, now that no other process can begin here
        files.write_plan(folder, plan)
        torch.set_num_threads(1)  # the network is too small to share out
        try:
            run = Run(plan, folder, network, where, progress)
            (folder / files.EVALUATION).unlink(missing_ok=True)  # it is about to be of an older bot
            if first:
                write_atomically(folder / files.START, first.data)
            finished = run.spend([clone, learn] if run.is_cloning else [learn])
        finally:
            torch.set_num_threads(threads)
        result = Trained(folder / files.BOT, run.state.steps, run.state.seconds, {})
        if finished:
            with contextlib.suppress(KeyboardInterrupt):
                result = replace(result, kept_start=_fall_back(folder, plan, progress))
                scored = replace(result, evaluations=_evaluate(result.bot, plan, progress))
                files.write_json(folder / files.EVALUATION, scored.to_dict())
                result = scored
    return result


def _play(path: Path, opponent: str, plan: Plan, seed: int) -> Match:
    scenarios = list(dict.fromkeys(plan.scenarios[source] for source in plan.recipe.scenario))
    return match(Bot(path), plan.agents.get(opponent, opponent), scenarios, plan.recipe.games, seed)


def _fall_back(folder: Path, plan: Plan, progress: Progress) -> bool:
    """Put back the bot that the run began with, if that scores more, in games played for this alone."""
    start, bot = folder / files.START, folder / files.BOT
    if not start.exists():
        return False
    progress(0, "Comparing with the bot that it began with")
    seed = derive_seed("choosing", plan.recipe.seed)
    before, after = (_play(path, plan.recipe.opponent[0], plan, seed).score for path in (start, bot))
    if before > after:
        write_atomically(bot, start.read_bytes())
    return before > after


def _evaluate(path: Path, plan: Plan, progress: Progress) -> dict[str, Match]:
    """On seeds that nothing was trained on or chosen by."""
    recipe, results = plan.recipe, {}
    opponents = list(dict.fromkeys([recipe.opponent[0], *YARDSTICKS, *recipe.opponent]))
    for number, spec in enumerate(opponents):
        progress(number / len(opponents), f"Evaluating against {spec}")
        results[spec] = _play(path, spec, plan, recipe.seed)
    return results
