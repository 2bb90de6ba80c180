"""`train`: from a recipe to a bot and its scores."""

import contextlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from hexwar_agents.agents.bot import Bot
from hexwar_agents.arena.matches import Match, match
from hexwar_agents.training import run_folder as files
from hexwar_agents.training.own_parts import Part
from hexwar_agents.training.plan import Plan
from hexwar_env.agent import AgentSource
from hexwar_env.core.dice import derive_seed
from hexwar_env.envs.lots import Drawn
from hexwar_env.errors import InputError
from hexwar_env.files.writing import write_atomically
from hexwar_env.progress import Progress, silently
from hexwar_env.runtime.tables import ScenarioSource

if TYPE_CHECKING:
    from hexwar_agents.networks.option_network import OptionNetwork
    from hexwar_agents.training.own_network import OwnNetwork

YARDSTICKS = ("tactician", "random")


@dataclass(frozen=True)
class Trained:
    bot: Path
    steps: int
    seconds: float  # of learning
    evaluations: dict[str, Match]  # by opponent, the run's own first; empty if the run was interrupted
    kept_start: bool = False  # the bot is the one that the run began with, as what it learned played worse
    held_out: dict[str, Match] = field(default_factory=dict)  # against the first opponent, if it has any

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
            "held_out": {opponent: result.to_dict() for opponent, result in self.held_out.items()},
        }


def train(
    config: str | Path | Mapping[str, Any] | None = None,
    *,
    scenario: Drawn[ScenarioSource] | None = None,
    opponent: Drawn[AgentSource] | None = None,
    minutes: float | None = None,
    steps: int | str | None = None,
    seed: int | None = None,
    start: str | Path | None = None,
    teacher: AgentSource | None = None,
    network: Part | str | None = None,
    loss: Part | str | None = None,
    callback: Part | str | None = None,
    eval_every: int | str | None = None,
    eval_scenario: ScenarioSource | Sequence[ScenarioSource] | None = None,
    keep_every: int | str | None = None,
    games: int | None = None,
    changes: Sequence[str] = (),
    out: str | Path | None = None,
    resume: bool = False,
    device: str = "cpu",
    progress: Progress = silently,
) -> Trained:
    """Train by a recipe, whose keys the keywords replace. `changes` are `--set` options.

    `network` makes a torch module, `loss` takes a `Minibatch`, and `callback` an `Update`.
    With `resume`, the budget is the whole run's, counting what is spent. Ctrl-C saves, and returns early.
    """
    folder, saved = None if out is None else Path(out).expanduser(), None
    if resume:
        if folder is None:
            raise InputError("--resume needs the run's folder: add --out DIR")
        saved = files.read_plan(folder)
    elif folder is not None:
        files.require_unused(folder)
    flags: dict[str, Any] = {"scenario": scenario, "opponent": opponent, "minutes": minutes, "steps": steps}
    flags |= {"seed": seed, "start": start, "teacher": teacher, "games": games, "keep_every": keep_every}
    flags |= {"eval_every": eval_every, "eval_scenario": eval_scenario}
    plan = Plan.of(config, flags | {"network": network, "loss": loss, "callback": callback}, changes, saved)
    first = None if resume and folder and (folder / files.CHECKPOINT).exists() else plan.first_bot()

    progress(0, "Starting")
    import torch  # slow, so bad input is refused first

    from hexwar_agents.training.calibrating import calibrate
    from hexwar_agents.training.cloning import clone
    from hexwar_agents.training.learner import find_device
    from hexwar_agents.training.run import Run

    if plan.recipe.implementation == "sb3":
        from hexwar_agents.training.stock_ppo import learn
    else:
        from hexwar_agents.training.ppo import learn

    where, module = find_device(device), _first_network(plan, first)
    folder = folder or files.fresh_folder(plan.name)
    threads = torch.get_num_threads()
    with files.claimed(folder):
        if not resume:
            files.require_unused(folder)  # again, now that no other process can begin here
        torch.set_num_threads(1)  # the network is too small to share out
        try:
            run = Run(plan, folder, module, where, progress)
            files.write_plan(folder, plan)
            (folder / files.EVALUATION).unlink(missing_ok=True)  # it is about to be of an older bot
            if first:
                write_atomically(folder / files.START, first.data)
            finished = run.spend([clone, learn, calibrate] if run.is_cloning else [learn, calibrate])
        finally:
            torch.set_num_threads(threads)
        result = Trained(folder / files.BOT, run.state.steps, run.state.seconds, {})
        if finished:
            with contextlib.suppress(KeyboardInterrupt):
                result = replace(result, kept_start=_fall_back(folder, plan, progress))
                scored = replace(result, evaluations=_evaluate(result.bot, plan, progress))
                scored = replace(scored, held_out=_held_out(result.bot, plan))
                files.write_json(folder / files.EVALUATION, scored.to_dict())
                result = scored
    return result


def _first_network(plan: Plan, first: Bot | None) -> "OptionNetwork | OwnNetwork":
    from hexwar_agents.networks.export import network_of
    from hexwar_agents.networks.net2net import grown
    from hexwar_agents.training.own_network import OwnNetwork, new_network

    recipe = plan.recipe
    network = new_network(
        plan.own.network, plan.tables, recipe.width, derive_seed("training", recipe.seed, 0)
    )
    if first is None:
        return network
    if not isinstance(network, OwnNetwork):
        return grown(network_of(first, plan.tables), recipe.growth, recipe.seed)
    if recipe.growth > 1:
        raise InputError("the recipe's `growth` widens HexWar's own network only; leave it out")
    network.take(first.weights(), first.name)
    return network


def _play(path: Path, opponent: str, plan: Plan, seed: int, unseen: bool = False) -> Match:
    scenarios = plan.unseen_scenarios if unseen else plan.final_scenarios
    return match(Bot(path), plan.agents.get(opponent, opponent), scenarios, plan.recipe.games, seed)


def _fall_back(folder: Path, plan: Plan, progress: Progress) -> bool:
    """Put back the bot that the run began with, if that scores more, in games played for this alone."""
    start, bot = folder / files.START, folder / files.BOT
    if not start.exists():
        return False
    progress(0, "Comparing with the bot that it began with")
    seed = derive_seed("choosing", plan.recipe.seed)
    before, after = (_play(path, plan.recipe.first_opponent, plan, seed).score for path in (start, bot))
    if before > after:
        write_atomically(bot, start.read_bytes())
    return before > after


def _evaluate(path: Path, plan: Plan, progress: Progress) -> dict[str, Match]:
    """On seeds that nothing was trained on or chosen by."""
    recipe, results = plan.recipe, {}
    opponents = list(dict.fromkeys([recipe.first_opponent, *YARDSTICKS, *recipe.opponent]))
    for number, spec in enumerate(opponents):
        progress(number / len(opponents), f"Evaluating against {spec}")
        results[spec] = _play(path, spec, plan, recipe.seed)
    return results


def _held_out(path: Path, plan: Plan) -> dict[str, Match]:
    spec = plan.recipe.first_opponent
    return {spec: _play(path, spec, plan, plan.recipe.seed, unseen=True)} if plan.unseen_scenarios else {}
