"""The baseline that anyone can check: sb3-contrib's `MaskablePPO.learn`, as it comes, on the same network."""

from typing import Any

from sb3_contrib import MaskablePPO
from stable_baselines3.common.callbacks import BaseCallback
from stable_baselines3.common.logger import Logger

from hexwar_agents.sb3.buffer import LegalRowsBuffer
from hexwar_agents.sb3.policy import OptionPolicy
from hexwar_agents.sb3.vec_env import make_vec_env
from hexwar_agents.training.recipe import MOST_STEPS
from hexwar_agents.training.run import Run
from hexwar_env.envs.rollouts import Ending


def learn(run: Run) -> None:
    rollout, learner = run.plan.rollout, run.learner
    env = make_vec_env(rollout.battles, threads=run.cores, **run.plan.environment)
    keywords: dict[str, Any] = run.recipe.ppo.to_dict() | {
        "n_steps": rollout.steps,
        "batch_size": rollout.batch_size,
        "learning_rate": lambda _: run.learning_rate,  # SB3's own measure of progress knows no minutes
        "rollout_buffer_class": LegalRowsBuffer,
        "seed": run.seed % 2**31,
    }
    model = MaskablePPO(OptionPolicy, env, device=learner.device, **keywords)
    # The run's own, which it saves and takes up again.
    policy = model.policy
    policy.network, policy.shaping, policy.optimizer = learner.network, learner.shaping, learner.optimiser
    model.set_logger(Logger(None, []))
    env.seed(run.seed >> 1)  # all of its bits, with room to count the battles
    run.follow(env.episodes)
    model.learn(2 * MOST_STEPS, _Reporter(run), log_interval=MOST_STEPS)


class _Reporter(BaseCallback):
    """Keeps the run up to date, and stops the learning when its budget is spent."""

    def __init__(self, run: Run) -> None:
        super().__init__()
        self.run = run

    def _on_rollout_start(self) -> None:
        self.run.losses = {key.removeprefix("train/"): x for key, x in self.logger.name_to_value.items()}
        self.run.catch_up()

    def _on_step(self) -> bool:
        ended = [self.locals["infos"][battle] for battle in self.locals["dones"].nonzero()[0]]
        endings = [
            Ending(i["opponent_agent"], i["outcome"], i["episode"]["r"], i["episode"]["l"]) for i in ended
        ]
        return self.run.goes_on(endings)

    def _on_rollout_end(self) -> None:
        self.run.state.steps += self.run.plan.rollout.battles * self.run.plan.rollout.steps
