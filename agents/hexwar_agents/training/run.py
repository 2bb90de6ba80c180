"""All of a run but its learning: the budget, the curriculum and league, the records and the checkpoints."""

import time
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from contextlib import closing, suppress
from functools import cached_property
from pathlib import Path

import numpy as np
import torch
from pydantic import BaseModel

from hexwar_agents.agents.bot import Bot
from hexwar_agents.agents.samples import sample_battles
from hexwar_agents.networks.export import Exporter, network_of
from hexwar_agents.networks.option_network import OptionNetwork
from hexwar_agents.training import run_folder as files
from hexwar_agents.training.curves import Curves, Point
from hexwar_agents.training.interrupts import one_interrupt
from hexwar_agents.training.league import PAST_SELVES, Pool
from hexwar_agents.training.learner import Learner
from hexwar_agents.training.plan import Plan
from hexwar_env.agents.base import BaseAgent
from hexwar_env.agents.network import Network
from hexwar_env.allowance import usable_cores
from hexwar_env.core.dice import derive_seed
from hexwar_env.envs.episodes import Episodes
from hexwar_env.envs.rollouts import Ending, Rollout, Rollouts
from hexwar_env.errors import InputError
from hexwar_env.files.writing import write_atomically
from hexwar_env.progress import Progress

SECONDS_BETWEEN_SAVES = 20
SECONDS_BETWEEN_MARKS = 3
LEAST_RATE = 0.02  # of the recipe's learning rates, at the end of their fall
CPU_CORES = 2  # with more, the engine would wait for the one that learns


class State(BaseModel):
    """The part of a checkpoint that is not weights."""

    steps: int = 0
    seconds: float = 0.0
    cloned: float = 0.0  # how far the cloning has come, from 0 to 1
    next_self: int = 0  # the step at which the pool gains a member
    points: list[Point] = []


class Run:
    def __init__(
        self, plan: Plan, folder: Path, start: OptionNetwork | None, device: torch.device, progress: Progress
    ) -> None:
        """Takes up the folder's checkpoint, if it has one."""
        self.plan, self.recipe, self.folder, self._progress = plan, plan.recipe, folder, progress
        tables, saved, self.state = plan.tables, files.read_checkpoint(folder), State()
        if saved:
            with files.reading(folder / files.CHECKPOINT):
                self.state = State.model_validate_json(saved["state"].tobytes())
                bot = Bot(saved["bot"].tobytes(), name="its bot")
                start = network_of(bot, tables)
        self.seed = derive_seed("training", self.recipe.seed, self.state.steps)
        self.dice, league_dice = np.random.default_rng(self.seed).spawn(2)  # for a thread each
        self.cores = min(usable_cores(), CPU_CORES) if device.type == "cpu" else usable_cores()
        self.learner = Learner(start or self._new_network(), self.recipe, device)
        self.pool = self.recipe.league and Pool(self.recipe.league, tables.ruleset.name, league_dice)
        if saved:
            with files.reading(folder / files.CHECKPOINT):
                self.learner.restore(saved, bot.features["battle"], tables.features["battle"])
                if self.pool:
                    self.pool.restore(saved, bot.features, tables)
        self.actor = Network(self.learner.network.arrays(), tables.ruleset.name, temperature=1)
        self.losses: dict[str, float] = {}  # of the last update
        self._exporter, self._positions = Exporter(self.learner.network, tables), sample_battles(tables)
        self._names = {id(agent): spec for spec, agent in plan.agents.items()}

    def _new_network(self) -> OptionNetwork:
        with torch.random.fork_rng(devices=[]):
            torch.default_generator.manual_seed(self.seed)
            columns = {key: len(names) for key, names in self.plan.tables.features.items()}
            return OptionNetwork(columns, self.recipe.width)

    @property
    def done(self) -> float:
        """The share of the budget that is spent."""
        if self.recipe.steps:
            return self.state.steps / self.recipe.steps
        return self.state.seconds / 60 / (self.recipe.minutes or 1)

    @property
    def learning_rate(self) -> float:
        """PPO's, by now."""
        return self.plan.learning_rate * max(1 - self.done, LEAST_RATE)

    def spend(self, stages: Sequence[Callable[["Run"], None]]) -> bool:
        """Spend the budget on these; False if Ctrl-C came first. Either way, the last bot is saved."""
        state = self.state
        self._curves = Curves(self.folder / files.TENSORBOARD, state.points, state.steps)
        self._began, self._saved, self._marked = (
            time.monotonic() - state.seconds,
            state.seconds,
            state.seconds,
        )
        with one_interrupt() as ctrl_c, closing(self._curves):
            with suppress(KeyboardInterrupt):
                for stage in stages:
                    if self.done < 1:
                        stage(self)
                ctrl_c.raises = False
            if self.done >= 1 and not state.steps:
                raise InputError(
                    "the time ran out before the first rollout ended, so nothing was learned; give more "
                    "minutes, or fewer `battles` in the recipe"
                )
            self._mark()
            self._save()
            write_atomically(self.folder / files.CURVES, self._curves.png())
        return self.done >= 1 and not ctrl_c.pressed

    def follow(self, episodes: Episodes) -> None:
        """From now on, these are the episodes whose scenarios and opponents it sets."""
        self._episodes = episodes
        self._follow_curriculum()
        if self.pool and self.pool.members:
            episodes.set_opponents(self.pool.draw(self.plan.opponents))

    @cached_property
    def _rollouts(self) -> Rollouts:
        episodes = Episodes(self.plan.rollout.battles, self.plan.environment, threads=self.cores)
        episodes.seed(self.seed >> 1)
        self.follow(episodes)
        rollouts = Rollouts(episodes, self.plan.rollout.steps)
        rollouts.begin(self.actor, self.goes_on)
        return rollouts

    def play(self, teacher: BaseAgent | None = None, beside: Future[None] | None = None) -> Rollout | None:
        """The actor's next rollout; None if the budget is spent. It leaves a core to the work `beside` it."""
        if self.done >= 1:
            return None
        batch = self._rollouts.batch

        def watch(endings: Sequence[Ending]) -> bool:
            batch.threads = max(1, self.cores - (beside is not None and not beside.done()))
            return self.goes_on(endings)

        return self._rollouts.collect(self.actor, watch, teacher) if watch(()) else None

    def catch_up(self) -> None:
        """Call it between updates. The actor takes the learner's weights, and whatever is due is done."""
        self.learner.require_finite()
        state, weights = self.state, self.learner.network.arrays()
        self.actor.update(weights)
        self._follow_curriculum()
        if self.pool and not self.is_cloning and state.steps >= state.next_self:
            state.next_self = state.steps + self.pool.rules.every
            self.pool.add(weights)
            self._episodes.set_opponents(self.pool.draw(self.plan.opponents))
        if state.seconds - self._marked >= SECONDS_BETWEEN_MARKS:
            self._mark()
        if state.steps and state.seconds - self._saved >= SECONDS_BETWEEN_SAVES:
            self._save()

    @property
    def is_cloning(self) -> bool:
        return self.recipe.cloning is not None and self.state.cloned < 1

    def _follow_curriculum(self) -> None:
        self._episodes.set_scenarios([self.plan.scenarios[s] for s in self.recipe.scenarios_at(self.done)])

    def goes_on(self, endings: Sequence[Ending]) -> bool:
        """Call it after each step, with the episodes that ended in it."""
        for ending in endings:
            self._curves.count(self._names.get(id(ending.opponent), PAST_SELVES), ending)
            if self.pool:
                self.pool.rate(ending.opponent, ending.points)
        before, self.state.seconds = self.state.seconds, time.monotonic() - self._began
        if int(4 * before) != int(4 * self.state.seconds):
            self._progress(min(self.done, 1), self._words())
        return self.done < 1

    def _words(self) -> str:
        recipe = self.recipe
        doing = f"Copying {recipe.cloning.teacher}" if recipe.cloning and self.is_cloning else "Learning"
        score = self._curves.latest(recipe.opponent[0])
        against = "" if score is None else f", scoring {score:.2f} against {recipe.opponent[0]}"
        return f"{doing}: {self.state.steps:,} steps{against}"

    def _mark(self) -> None:
        state, self._marked = self.state, self.state.seconds
        statistics = {f"train/{name}": value for name, value in self.losses.items()}
        statistics["time/steps_a_second"] = state.steps / max(state.seconds, 1e-9)
        self._curves.mark(state.steps, state.seconds, statistics)

    def _save(self) -> None:
        self.learner.require_finite()
        bot, self._saved = self._exporter.bot(self._positions), self.state.seconds
        texts = {"bot": bot.data, "state": self.state.model_dump_json().encode()}
        arrays = {key: np.frombuffer(text, np.uint8) for key, text in texts.items()}
        # First, since it holds the bot too: a run that is killed in between can go on.
        files.write_checkpoint(
            self.folder, arrays | self.learner.training_arrays() | (self.pool.arrays() if self.pool else {})
        )
        write_atomically(self.folder / files.BOT, bot.data)
