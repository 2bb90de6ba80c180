"""All of a run but its learning: the budget, the curriculum and league, the records and the checkpoints."""

import math
import time
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import Future
from contextlib import closing, suppress
from functools import cached_property
from pathlib import Path

import numpy as np
import torch

from hexwar_agents.agents.bot import Bot
from hexwar_agents.agents.legal_rows import Arrays
from hexwar_agents.agents.samples import sample_battles
from hexwar_agents.agents.specs import name_and_spec
from hexwar_agents.arena.matches import match
from hexwar_agents.networks.export import Exporter, network_of
from hexwar_agents.networks.option_network import OptionNetwork
from hexwar_agents.training import run_folder as files
from hexwar_agents.training.curves import Curves
from hexwar_agents.training.interrupts import one_interrupt
from hexwar_agents.training.league import PAST_SELVES, Pool
from hexwar_agents.training.learner import Learner
from hexwar_agents.training.own_network import OwnAgent, OwnNetwork, exporter_for
from hexwar_agents.training.own_parts import Update, blaming
from hexwar_agents.training.plan import CPU_CORES, Plan
from hexwar_agents.training.plots import picture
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


class _CalledOffError(Exception):
    """The callback has returned False."""


class Run:
    def __init__(
        self,
        plan: Plan,
        folder: Path,
        network: OptionNetwork | OwnNetwork,
        device: torch.device,
        progress: Progress,
    ) -> None:
        """Takes up the folder's checkpoint, if it has one."""
        self.plan, self.recipe, self.folder, self._progress = plan, plan.recipe, folder, progress
        tables, saved, self.state = plan.tables, files.read_checkpoint(folder), files.State()
        is_ours = isinstance(network, OptionNetwork)
        if saved:
            self.state = files.read_state(folder)
            with files.reading(folder / files.CHECKPOINT):
                bot = Bot(saved["bot"].tobytes(), name="its bot")
                network = network_of(bot, tables) if is_ours else network
        self.seed = derive_seed("training", self.recipe.seed, self.state.steps)
        self.dice, league_dice = np.random.default_rng(self.seed).spawn(2)  # for a thread each
        self.cores = min(usable_cores(), CPU_CORES) if device.type == "cpu" else usable_cores()
        if not is_ours:  # to play on, since torch's results depend on how the battles are shared out
            self.cores = 1
        self.learner = Learner(network, self.recipe, device)
        self.pool = self.recipe.league and Pool(self.recipe.league, self._agent_of, league_dice)
        if saved:
            with files.reading(folder / files.CHECKPOINT):
                self.learner.restore(saved, bot.features["battle"], tables.features["battle"])
                if self.pool:
                    self.pool.restore(saved, bot.features, tables)
        self.actor = self._agent_of(network.arrays(), "the learner", temperature=1)
        self.losses: dict[str, float] = {}  # of the last update
        self._positions = sample_battles(tables)
        self._exporter = (
            exporter_for(network, self._positions)
            if isinstance(network, OwnNetwork)
            else Exporter(network, tables)
        )
        self._names = {id(agent): spec for spec, agent in plan.agents.items()}
        self._saved_steps = self._called_at = self.state.steps

    def _agent_of(self, weights: Arrays, name: str, temperature: float = 0) -> Network | OwnAgent:
        if isinstance(self.learner.network, OwnNetwork):
            return OwnAgent(self.learner.network, weights, name, temperature)
        return Network(weights, self.plan.tables.ruleset.name, name, temperature)

    @property
    def done(self) -> float:
        """The share of the budget that is spent."""
        if self.recipe.steps:
            return self.state.steps / self.recipe.steps
        return self.state.seconds / 60 / (self.recipe.minutes or 1)

    @property
    def learning_rate(self) -> float:
        """PPO's, by now."""
        return self.plan.learning_rate * max(1 - self.done / (1 - self.recipe.calibration), LEAST_RATE)

    def spend(self, stages: Sequence[Callable[["Run"], None]]) -> bool:
        """Spend the budget on these; False if Ctrl-C came first. Either way, the last bot is saved."""
        state = self.state
        self._curves = Curves(self.folder / files.TENSORBOARD, state.rows, state.steps)
        self._began, self._marked = time.monotonic() - state.seconds, state.seconds
        # A user's code may fail at any time, so its first update is saved.
        self._saved = -math.inf if any(self.plan.own) else state.seconds
        with one_interrupt() as ctrl_c, closing(self._curves), torch.random.fork_rng(devices=[]):
            torch.default_generator.manual_seed(self.seed)
            finished = False
            with suppress(KeyboardInterrupt):
                try:
                    self._learn(stages)
                except InputError as error:
                    raise InputError(f"{error}\n{self._what_is_left()}") from error.__cause__
                finished, ctrl_c.raises = True, False
            self._mark()
            self._save()
            write_atomically(self.folder / files.CURVES, picture({"": [state]}))
        return finished and not ctrl_c.pressed

    def _learn(self, stages: Sequence[Callable[["Run"], None]]) -> None:
        with suppress(_CalledOffError):
            self._evaluate(if_due=True)
            for stage in stages:
                if self.done < 1:
                    stage(self)
            self._call_back()
        if not self.state.steps:
            raise InputError(
                "the time ran out before the first rollout ended, so nothing was learned; give more "
                "minutes, or fewer `battles` in the recipe"
            )
        self._evaluate(if_due=False)

    def _what_is_left(self) -> str:
        if not self._saved_steps:
            return f"The run stopped before its first checkpoint. To try again: --resume --out {self.folder}"
        return (
            f"The run stopped. Its last good checkpoint and bot, of step {self._saved_steps:,}, are kept. "
            f"To go on: --resume --out {self.folder}"
        )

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

        if not watch(()):
            return None
        actor = self.actor
        memory = actor.memories.recall(batch)[1] if isinstance(actor, OwnAgent) and actor.remembers else None
        rollout = self._rollouts.collect(actor, watch, teacher)
        if rollout and memory is not None:
            rollout.memory = memory
        return rollout

    def play_itself(self) -> None:
        """From now on, the actor takes its best options, and is its own opponent."""
        self.actor = self._agent_of(self.learner.network.arrays(), "the learner")
        self._rollouts.episodes.set_opponents([self.actor])

    def catch_up(self) -> None:
        """Call it between updates. The actor takes the learner's weights, and whatever is due is done."""
        self._call_back()
        self.learner.require_finite()
        state, weights = self.state, self.learner.network.arrays()
        self.actor.update(weights)
        self._follow_curriculum()
        has_league = bool(self.pool) and not (self.is_cloning or self.is_calibrating)
        joins = has_league and state.steps >= state.next_self
        if self.pool and joins:
            state.next_self = state.steps + self.pool.rules.every
            self.pool.add(weights)
            self._episodes.set_opponents(self.pool.draw(self.plan.opponents))
        self._evaluate(if_due=True)
        if state.seconds - self._marked >= SECONDS_BETWEEN_MARKS:
            self._mark()
        is_due = joins or self._is_due(self.recipe.keep_every, state.kept)
        if state.steps and (is_due or state.seconds - self._saved >= SECONDS_BETWEEN_SAVES):
            self._save(keep=joins)

    def _is_due(self, every: int | None, last: int) -> bool:
        return every is not None and self.state.steps // every > last // every

    def _call_back(self) -> None:
        state, callback = self.state, self.plan.own.callback
        if callback is None or state.steps == self._called_at:
            return
        self._called_at = state.steps
        update = Update(
            state.steps, state.seconds, min(self.done, 1), self.learner.module, self.losses, self.folder
        )
        try:
            with blaming("callback"):
                goes_on = callback(update)
                self.losses = {name: float(value) for name, value in self.losses.items()}
        except InputError:
            self._save()
            raise
        if goes_on is False:
            raise _CalledOffError

    def _evaluate(self, if_due: bool) -> None:
        """On seeds of its own, and off the clock, so that the run learns what it would have without."""
        recipe, state, plan = self.recipe, self.state, self.plan
        if not self._is_due(recipe.eval_every and (recipe.eval_every if if_due else 1), state.evaluated):
            return
        began, seed = time.monotonic(), derive_seed("curves", recipe.seed)
        self._progress(min(self.done, 1), f"Evaluating at {state.steps:,} steps")
        scenarios = [*plan.final_scenarios, *plan.unseen_scenarios]
        bot, opponent = self._exporter.bot(self._positions), plan.agents[recipe.first_opponent]
        records = match(bot, opponent, scenarios, recipe.eval_games, seed).by_scenario
        self._mark(
            {
                f"{column}/{name}": value
                for name, record in records.items()
                for column, value in zip(("eval", "eval_low", "eval_high"), record.interval, strict=True)
            }
        )
        state.evaluated, state.opponent = state.steps, name_and_spec(recipe.first_opponent)[0]
        state.held_out = [scenario.name for scenario in plan.unseen_scenarios]
        self._began += time.monotonic() - began

    @property
    def is_cloning(self) -> bool:
        return self.recipe.cloning is not None and self.state.cloned < 1

    @property
    def is_calibrating(self) -> bool:
        return 0 < 1 - self.done <= self.recipe.calibration

    def _follow_curriculum(self) -> None:
        self._episodes.set_scenarios(self.plan.scenarios_at(self.done))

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
        if self.is_calibrating:
            return f"Calibrating the critic: {self.state.steps:,} steps"
        doing = f"Copying {recipe.cloning.teacher}" if recipe.cloning and self.is_cloning else "Learning"
        score = self._curves.latest(f"score/{recipe.first_opponent}")
        against = "" if score is None else f", scoring {score:.2f} against {recipe.first_opponent}"
        return f"{doing}: {self.state.steps:,} steps{against}"

    def _mark(self, scores: Mapping[str, float] = {}) -> None:
        state, self._marked = self.state, self.state.seconds
        statistics = {f"train/{name}": value for name, value in self.losses.items()}
        statistics["time/steps_a_second"] = state.steps / max(state.seconds, 1e-9)
        self._curves.mark(state.steps, state.seconds, {**scores, **statistics})

    def _save(self, keep: bool = False) -> None:
        """To `keep` the bot is to leave a copy that later saves do not replace."""
        self.learner.require_finite()
        if self._is_due(self.recipe.keep_every, self.state.kept):
            keep, self.state.kept = True, self.state.steps
        bot, self._saved = self._exporter.bot(self._positions), self.state.seconds
        texts = {"bot": bot.data, "state": self.state.model_dump_json().encode()}
        arrays = {key: np.frombuffer(text, np.uint8) for key, text in texts.items()}
        # First, since it holds the bot too: a run that is killed in between can go on.
        files.write_checkpoint(
            self.folder, arrays | self.learner.training_arrays() | (self.pool.arrays() if self.pool else {})
        )
        self._saved_steps = self.state.steps
        write_atomically(self.folder / files.BOT, bot.data)
        if keep:
            write_atomically(files.kept_bot(self.folder, self.state.steps), bot.data)
        write_atomically(self.folder / files.METRICS, self._curves.csv(self.recipe.seed))
