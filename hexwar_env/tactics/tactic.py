"""A scripted tactic, ready to play: inside the compiled loop, or asked like any other agent."""

from pathlib import Path
from typing import Any

from numpy.typing import NDArray

from hexwar_env.battle import Battle
from hexwar_env.core.actions import Action
from hexwar_env.engine.tactics import CompiledTactic
from hexwar_env.errors import InputError
from hexwar_env.files.suggest import match
from hexwar_env.rulesets import ruleset as find_ruleset
from hexwar_env.runtime.batch import Batch
from hexwar_env.scenario.discovery import other_game, ruleset_names
from hexwar_env.tactics.tactic_file import TacticFile, load_tactic_file, shipped_tactics

PREFIXED_ROWS = (("battle", "battle"), ("unit", "units"))  # in the order of `Work.context`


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
    rules, script = find_ruleset(file.ruleset), CompiledTactic.zeros(1)
    battle, unit = ([f"{prefix}.{x}" for x in rules.features[key]] for prefix, key in PREFIXED_ROWS)
    context = ["", *battle, *unit]
    for head, taste in zip(rules.heads, script[0].weights, strict=False):
        temperature, weights = file.decisions[head]
        own = {term: tuple(factor for factor in term if factor not in context) for term in weights}
        products = sorted(dict.fromkeys(own.values()), key=len)
        taste.temperature, taste.product_count = temperature, len(products)
        used = {factor for term in weights for factor in term}
        taste.reads_battle, taste.reads_unit = not used.isdisjoint(battle), not used.isdisjoint(unit)
        terms = sorted(weights, key=lambda term: products.index(own[term]))
        for rank, (row, term) in enumerate(zip(taste.terms, terms, strict=False)):
            shared = [context.index(factor) for factor in term if factor in context]
            row.weight, row.context[: len(shared)] = weights[term], shared
            product = taste.products[products.index(own[term])]
            product.past_term, product.count = rank + 1, len(own[term])
            product.columns[: len(own[term])] = list(map(rules.features["options"].index, own[term]))
    return script
