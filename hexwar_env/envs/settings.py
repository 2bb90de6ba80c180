"""The keywords that every environment takes."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields
from numbers import Real
from typing import Any, Literal, Self

from hexwar_env.agent import AgentSource
from hexwar_env.arguments import check_choice
from hexwar_env.engine.episodes import Rewards
from hexwar_env.envs.beginnings import BEGINNINGS
from hexwar_env.envs.frameworks import KeywordError
from hexwar_env.envs.lots import Drawn
from hexwar_env.errors import InputError
from hexwar_env.files.suggest import unknown
from hexwar_env.runtime.observer import Form
from hexwar_env.runtime.outputs import OptionsForm
from hexwar_env.runtime.tables import ScenarioSource

RENDER_MODES = ["ansi", "rgb_array", "human"]
REWARDS = {
    "shaped": {"outcome": 1.0, "score": 1.0, "damage_dealt": 0.5, "damage_taken": -0.5},
    "outcome": {"outcome": 1.0},
}
CHOICES: dict[str, tuple[Any, ...]] = {
    "side": ("random", 0, 1),
    "actions": ("flat", "structured", "multi"),
    "illegal": ("pass", "raise"),
    "render_mode": (None, *RENDER_MODES),
}


def check_reset_options(options: Mapping[str, Any] | None, known: Sequence[str] = ()) -> None:
    for key in options or ():
        if key not in (*BEGINNINGS, *known):
            raise InputError(
                f"reset() has no option {key!r}, but takes a position or a scenario; settings are keywords "
                "of the environment, and set_scenarios and set_opponents change what it plays"
            )


@dataclass(frozen=True)
class Settings:
    scenario: Drawn[ScenarioSource] = "skirmish"
    opponent: Drawn[AgentSource] = "tactician"
    side: str | int = "random"
    actions: str = "flat"
    reward: str | Mapping[str, float] | None = None
    gamma: float | None = None
    illegal: str = "pass"
    observation: Literal["features", "raw"] = "features"
    options: OptionsForm = True
    board: bool = False
    pointers: bool = False
    render_mode: str | None = None

    @classmethod
    def of(cls, keywords: Mapping[str, Any]) -> Self:
        known = [field.name for field in fields(cls)]
        if "frameskip" in keywords:
            raise KeywordError("unexpected keyword argument 'frameskip': every step is a decision")
        for keyword in keywords:
            if keyword not in known:
                raise unknown("keyword", keyword, known)
        return cls(**keywords)

    def __post_init__(self) -> None:
        for keyword, choices in CHOICES.items():
            check_choice(keyword, getattr(self, keyword), choices)
        self.observation_form.checked()
        if not (isinstance(self.discount, Real) and 0 <= self.discount <= 1):
            raise InputError(f"gamma={self.gamma!r} is no discount; give a number from 0 to 1")
        for term, weight in self.reward_weights.items():
            if term not in Rewards.hints:
                raise unknown("reward term", term, Rewards.hints)
            if not (isinstance(weight, Real) and math.isfinite(weight)):
                raise InputError(f"reward: the weight of {term} is {weight!r}; give a finite number")

    @property
    def observation_form(self) -> Form:
        return Form(self.observation, self.options, self.board, self.pointers)

    @property
    def discount(self) -> float:
        return 1.0 if self.gamma is None else self.gamma

    @property
    def reward_weights(self) -> Mapping[str, float]:
        if self.reward is None:  # shaping for another discount than the learner's can be farmed
            return REWARDS["outcome" if self.gamma is None else "shaped"]
        if isinstance(self.reward, Mapping):
            return self.reward
        if str(self.reward) not in REWARDS:
            raise unknown("reward", self.reward, REWARDS)
        return REWARDS[self.reward]
