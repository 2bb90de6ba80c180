"""A scripted tactic, ready to play: inside the compiled loop, or asked like any other agent."""

from pathlib import Path
from typing import Any

from numpy.typing import NDArray

from hexwar_env.batch import Batch
from hexwar_env.battle import Battle
from hexwar_env.core.actions import Action
from hexwar_env.engine.scripts import Script
from hexwar_env.errors import InputError
from hexwar_env.files.suggest import match
from hexwar_env.rulesets import ruleset as find_ruleset
from hexwar_env.scenario.discovery import other_game, ruleset_names
from hexwar_env.tactic_file import TacticFile, load_tactic_file, shipped_tactics


class Tactic:
    """A shipped name plays whichever game it is put in; a file plays the game that it names."""

    def __init__(self, source: str | Path | TacticFile = "tactician") -> None:
        shipped = {name for game in ruleset_names() for name in shipped_tactics(game)}
        self._file: TacticFile | None = None
        self._scripts: dict[str, tuple[bytes, NDArray[Any]]] = {}
        if isinstance(source, str) and (name := match(source, shipped)):
            self.name = name
        else:
            self._file = source if isinstance(source, TacticFile) else load_tactic_file(source)
            self.name = self._file.name

    def __repr__(self) -> str:
        return f"Tactic({self.name!r})"

    def file(self, ruleset: str) -> TacticFile:
        """Its weights for one game."""
        if self._file and self._file.ruleset != ruleset:
            raise InputError(other_game(f"the tactic {self.name!r}", self._file.ruleset, ruleset))
        return self._file or load_tactic_file(self.name, ruleset)

    def check(self, ruleset: str) -> None:
        self.file(ruleset)

    def number_in(self, batch: Batch) -> int:
        """The number by which the batch's seats can name this tactic."""
        ruleset = batch.tables.ruleset.name
        if ruleset not in self._scripts:
            file = self.file(ruleset)
            self._scripts[ruleset] = repr(file.decisions).encode(), _compile(file)
        return batch.add_script(*self._scripts[ruleset])

    def act(self, battle: Battle) -> Action:
        """Any randomness comes from the battle's own stream for that side, never from its dice."""
        advice, _ = battle.batch.advise(self.number_in(battle.batch))
        return battle.decode(int(advice[0]))

    def scores(self, battle: Battle) -> dict[Action, float]:
        """What it makes of each legal action. All are 0 where it picks at random."""
        batch = battle.clone(0).batch
        _, scores = batch.advise(self.number_in(batch))
        return {action: float(scores[0, battle.encode(action)]) for action in battle.legal_actions()}


def _compile(file: TacticFile) -> NDArray[Any]:
    rules, script = find_ruleset(file.ruleset), Script.zeros(1)
    for head, taste in zip(rules.heads, script[0].tastes, strict=False):
        temperature, weights = file.decisions[head]
        taste.temperature, taste.term_count = temperature, len(weights)
        ordered = sorted(weights, key=lambda factors: sum("." not in factor for factor in factors))
        for term, factors in zip(taste.terms, ordered, strict=False):
            term.weight = weights[factors]
            for factor in factors:
                prefix, _, column = factor.rpartition(".")
                source = prefix or "option"
                names = rules.features[{"option": "options", "unit": "units", "battle": "battle"}[source]]
                term[f"{source}_columns"][term[f"{source}_count"]] = names.index(column)
                term[f"{source}_count"] += 1
        taste.simple_count = (taste.terms["option_count"] == 1).sum()
        taste.reads_unit, taste.reads_battle = (
            taste.terms["unit_count"].any(),
            taste.terms["battle_count"].any(),
        )
    return script
