"""The shipped networks, one for each game, as one agent."""

from functools import cache
from pathlib import Path

from hexwar_agents.agents.bot import Bot
from hexwar_env.battle import Battle
from hexwar_env.core.actions import Action
from hexwar_env.runtime.batch import Indices, Observations
from hexwar_env.runtime.tables import Tables

FOLDER = Path(__file__).parents[1] / "bots"


@cache
def _load(path: Path) -> Bot:
    return Bot(path)


class Veteran:
    """Plays whichever game it is put in, as a `Bot` does."""

    name = "veteran"

    def __repr__(self) -> str:
        return "Veteran()"

    def for_game(self, ruleset: str) -> Bot:
        return _load(FOLDER / f"{self.name}-{ruleset}.onnx")

    def check(self, ruleset: str) -> None:
        self.for_game(ruleset).check(ruleset)

    def fingerprint(self, ruleset: str) -> bytes:
        return self.for_game(ruleset).fingerprint(ruleset)

    def act_batch(self, observations: Observations, tables: Tables) -> Indices:
        return self.for_game(tables.ruleset.name).act_batch(observations, tables)

    def act(self, battle: Battle) -> Action:
        return self.for_game(battle.ruleset.name).act(battle)

    def scores(self, battle: Battle) -> dict[Action, float]:
        return self.for_game(battle.ruleset.name).scores(battle)

    def outlook(self, battle: Battle) -> float | None:
        return self.for_game(battle.ruleset.name).outlook(battle)
