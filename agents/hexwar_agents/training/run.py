"""The training loop, and what it saves so that it can be taken up again."""

import time
from pathlib import Path

import numpy as np
import torch
from pydantic import BaseModel

from hexwar_agents.agents.bot import Bot
from hexwar_agents.networks.export import Exporter, network_of
from hexwar_agents.networks.option_network import OptionNetwork
from hexwar_agents.sb3.vec_env import make_vec_env
from hexwar_agents.training import run_folder as files
from hexwar_agents.training.curves import Curves, Point
from hexwar_agents.training.halves import Infos
from hexwar_agents.training.interrupts import CtrlC, one_interrupt
from hexwar_agents.training.league import PastSelf, Pool
from hexwar_agents.training.learner import Learner
from hexwar_agents.training.plan import Plan
from hexwar_env.allowance import usable_cores
from hexwar_env.core.dice import derive_seed
from hexwar_env.errors import InputError
from hexwar_env.files.writing import write_atomically
from hexwar_env.progress import Progress

SECONDS_BETWEEN_SAVES = 20
SECONDS_BETWEEN_MARKS = 3
MOST_CLONING = 0.5  # of the budget
LEAST_RATE = 0.02  # of the recipe's learning rates, at the end of their fall


class State(BaseModel):
    """The part of a checkpoint that is not weights."""

    steps: int = 0
    seconds: float = 0.0
    cloned: float = 0.0  # how far the cloning has come, from 0 to 1
    next_self: int = 0  # the step at which the pool gains a member
    points: list[Point] = []


class Run:
    def __init__(self, plan: Plan, folder: Path, start: OptionNetwork | None, device: torch.device) -> None:
        """Takes up the folder's checkpoint, if it has one."""
        self.plan, self.folder, recipe = plan, folder, plan.recipe
        self.state, saved = State(), files.read_checkpoint(folder)
        if saved:
            with files.reading(folder / files.CHECKPOINT):
                self.state = State.model_validate_json(saved["state"].tobytes())
                bot = Bot(saved["bot"].tobytes(), name="its bot")
                start = network_of(bot, plan.tables)
        seed = derive_seed("training", recipe.seed, self.state.steps)
        self.env = make_vec_env(
            plan.rollout.battles,
            threads=1 if device.type == "cpu" else max(1, usable_cores() - 1),  # the student keeps one
            scenario=list(plan.scenarios.values()),
            opponent=plan.opponents,
            reward=recipe.reward,
            gamma=recipe.ppo.gamma,
        )
        self._follow_curriculum()
        self.learner = Learner(plan, self.env, seed, start, device)
        self.learner.steps = self.state.steps
        self.pool = Pool(recipe.league, seed) if recipe.league else None
        if saved:
            with files.reading(folder / files.CHECKPOINT):
                self.learner.restore(saved, bot.features["battle"])
                if self.pool:
                    self.pool.restore(saved)
        if self.pool and self.pool.members:
            self.env.set_opponents(self.pool.draw(plan.opponents))
        self.exporter = Exporter(self.learner.network, plan.tables)
        self._names = {id(agent): spec for spec, agent in plan.agents.items()}

    @property
    def done(self) -> float:
        """The share of the budget that is spent."""
        recipe = self.plan.recipe
        return (
            self.state.steps / recipe.steps
            if recipe.steps
            else self.state.seconds / 60 / (recipe.minutes or 1)
        )

    def learn(self, progress: Progress) -> bool:
        """Until the budget is spent; False if Ctrl-C came first. Either way, the last bot is saved."""
        with one_interrupt() as ctrl_c:
            self._learn(progress, ctrl_c)
        return self.done >= 1 and not ctrl_c.pressed

    def _learn(self, progress: Progress, ctrl_c: CtrlC) -> None:
        state, self._progress = self.state, progress
        self.curves = Curves(self.folder / files.TENSORBOARD, state.points, state.steps)
        self._began = time.monotonic() - state.seconds
        saved = marked = state.seconds
        try:
            if self.done < 1:
                self.learner.player.stagger(self.env.episodes, lambda: self._on_step([]))
            while self.done < 1:
                self._advance()
                if state.seconds - marked >= SECONDS_BETWEEN_MARKS:
                    marked = state.seconds
                    self._mark()
                if state.seconds - saved >= SECONDS_BETWEEN_SAVES:
                    saved = state.seconds
                    self.save()
            ctrl_c.raises = False
        except KeyboardInterrupt:
            pass
        finally:
            self.learner.close()
        if self.done >= 1 and not state.steps:
            self.curves.close()
            raise InputError(
                "the time ran out before the first rollout ended, so nothing was learned; give more "
                "minutes, or fewer `battles` in the recipe"
            )
        self.save()
        self._mark()
        self.curves.close()
        write_atomically(self.folder / files.CURVES, self.curves.png())

    def _advance(self) -> None:
        state, cloning = self.state, self.plan.recipe.cloning
        self._follow_curriculum()
        if cloning and state.cloned < 1:
            teacher = self.plan.agents[cloning.teacher]
            self.learner.advance(max(1 - state.cloned, LEAST_RATE), teacher, self._on_step)
            state.cloned = max(state.cloned, self.learner.steps / cloning.steps, self.done / MOST_CLONING)
            if state.cloned >= 1 and self.done < 1:
                self.learner.soften(cloning.entropy)
        else:
            self._follow_league()
            self.learner.advance(max(1 - self.done, LEAST_RATE), None, self._on_step)
        state.steps = self.learner.steps

    def _follow_curriculum(self) -> None:
        self.env.set_scenarios([self.plan.scenarios[s] for s in self.plan.recipe.scenarios_at(self.done)])

    def _follow_league(self) -> None:
        if self.pool and self.state.steps >= self.state.next_self:
            self.state.next_self = self.state.steps + self.pool.rules.every
            self.pool.add(self.bot())
            self.env.set_opponents(self.pool.draw(self.plan.opponents))

    def _on_step(self, ended: Infos) -> bool:
        for info in ended:
            opponent, points = info["opponent_agent"], (info["outcome"] + 1) / 2
            if isinstance(opponent, PastSelf):
                opponent.rate(points)
            self.curves.count(self._names.get(id(opponent), "past selves"), points)
        before, self.state.seconds = self.state.seconds, time.monotonic() - self._began
        if int(4 * before) != int(4 * self.state.seconds):
            self._progress(min(self.done, 1), self._words())
        return self.done < 1

    def _words(self) -> str:
        recipe = self.plan.recipe
        doing = (
            f"Copying {recipe.cloning.teacher}" if recipe.cloning and self.state.cloned < 1 else "Learning"
        )
        score = self.curves.latest(recipe.opponent[0])
        against = "" if score is None else f", scoring {score:.2f} against {recipe.opponent[0]}"
        return f"{doing}: {self.state.steps:,} steps{against}"

    def _mark(self) -> None:
        state, statistics = self.state, dict(self.learner.statistics)
        statistics["time/steps_a_second"] = state.steps / max(state.seconds, 1e-9)
        if episodes := self.learner.player.ep_info_buffer:
            statistics["rollout/ep_rew_mean"] = float(np.mean([episode["r"] for episode in episodes]))
            statistics["rollout/ep_len_mean"] = float(np.mean([episode["l"] for episode in episodes]))
        self.curves.mark(state.steps, state.seconds, statistics)

    def bot(self) -> Bot:
        self.learner.wait()
        return self.exporter.bot(self.env.episodes.batch)

    def save(self) -> None:
        bot = self.bot()
        texts = {"bot": bot.data, "state": self.state.model_dump_json().encode()}
        arrays = {key: np.frombuffer(text, np.uint8) for key, text in texts.items()}
        # First, since it holds the bot too: a run that is killed in between can go on.
        files.write_checkpoint(
            self.folder, arrays | self.learner.training_arrays() | (self.pool.arrays() if self.pool else {})
        )
        write_atomically(self.folder / files.BOT, bot.data)
