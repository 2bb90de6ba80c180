"""The shipped networks, one for each game, as one agent."""

from functools import cache
from pathlib import Path

from hexwar_agents.agents.bot import Bot
from hexwar_env.agents.base import ScoringAgent
from hexwar_env.errors import InputError
from hexwar_env.runtime.policy import Policy
from hexwar_env.scenario.discovery import lineage

FOLDER = Path(__file__).parents[1] / "bots"


@cache
def _load(path: Path) -> Bot:
    return Bot(path, in_engine=True)


class Veteran(ScoringAgent):
    """Plays whichever game it is put in, as a `Bot` does."""

    name = "veteran"

    def __repr__(self) -> str:
        return "Veteran()"

    def for_game(self, ruleset: str) -> Bot:
        if not (path := FOLDER / f"{self.name}-{lineage(ruleset)[-1]}.onnx").is_file():
            raise InputError(f"there is no veteran of the {ruleset} game; make a bot with `hexwar train`")
        return _load(path)

    def check(self, ruleset: str) -> None:
        self.for_game(ruleset).check(ruleset)

    def policy(self, ruleset: str) -> Policy:
        return self.for_game(ruleset).policy(ruleset)

    def fingerprint(self, ruleset: str) -> bytes:
        return self.for_game(ruleset).fingerprint(ruleset)
