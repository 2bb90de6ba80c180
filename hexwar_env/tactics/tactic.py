"""A tactic as an agent."""

from pathlib import Path
from typing import Any, cast
from weakref import WeakValueDictionary

from numpy.typing import NDArray

from hexwar_env.agents.base import ScoringAgent
from hexwar_env.compiler.records import column_set
from hexwar_env.engine.tactics import CompiledTactic
from hexwar_env.errors import InputError
from hexwar_env.rulesets import ruleset as find_ruleset
from hexwar_env.runtime.policy import Policy
from hexwar_env.scenario.discovery import lineage, other_game
from hexwar_env.tactics.tactic_file import TacticFile, games_with_tactic, load_tactic_file

PREFIXED_ROWS = (("battle", "battle"), ("unit", "units"))  # in the order of `Work.context`
_POLICIES = WeakValueDictionary[tuple[str, str], Policy]()


class Tactic(ScoringAgent):
    """A shipped name plays whichever game it is put in; a file plays the game that it names."""

    def __init__(self, source: str | Path | TacticFile = "tactician") -> None:
        self._file: TacticFile | None = None
        self._policies: dict[str, Policy] = {}
        if games := games_with_tactic(source):
            self.name = next(iter(games.values()))
        else:
            self._file = source if isinstance(source, TacticFile) else load_tactic_file(source)
            self.name = self._file.name

    def file(self, ruleset: str) -> TacticFile:
        """Its weights for one game."""
        if self._file and self._file.ruleset not in lineage(ruleset):
            raise InputError(other_game(f"the tactic {self.name!r}", self._file.ruleset, ruleset))
        return self._file or load_tactic_file(self.name, ruleset)

    def check(self, ruleset: str) -> None:
        self.file(ruleset)

    def about(self, ruleset: str) -> str:
        return self.file(ruleset).description

    def written(self, ruleset: str) -> dict[str, Any]:
        return self.file(ruleset).to_dict()

    def fingerprint(self, ruleset: str) -> bytes:
        return repr(self.written(ruleset)["decisions"]).encode()

    def compiled(self, ruleset: str) -> NDArray[Any]:
        return cast(NDArray[Any], self.policy(ruleset).scorer)

    def policy(self, ruleset: str) -> Policy:
        """Tactics with the same weights share one, and so a seat."""
        if ruleset not in self._policies:
            file = self.file(ruleset)
            key = ruleset, repr(file.decisions)
            self._policies[ruleset] = _POLICIES[key] = _POLICIES.get(key) or Policy(_compile(file, ruleset))
        return self._policies[ruleset]


def _compile(file: TacticFile, ruleset: str) -> NDArray[Any]:
    rules, compiled = find_ruleset(ruleset), CompiledTactic.zeros(1)
    battle, unit = ([f"{prefix}.{x}" for x in rules.features[key]] for prefix, key in PREFIXED_ROWS)
    context = ["", *battle, *unit]
    for head, packed in zip(rules.heads, compiled[0].weights, strict=False):
        temperature, weights = file.decisions[head]
        own = {term: tuple(factor for factor in term if factor not in context) for term in weights}
        products = sorted(dict.fromkeys(own.values()), key=len)
        packed.temperature, packed.product_count = temperature, len(products)
        used = {factor for term in weights for factor in term}
        packed.battle_columns = column_set(battle, used.intersection(battle))
        packed.reads_unit = not used.isdisjoint(unit)
        terms = sorted(weights, key=lambda term: products.index(own[term]))
        for rank, (row, term) in enumerate(zip(packed.terms, terms, strict=False)):
            shared = [context.index(factor) for factor in term if factor in context]
            row.weight, row.context[: len(shared)] = weights[term], shared
            product = packed.products[products.index(own[term])]
            product.past_term, product.count = rank + 1, len(own[term])
            product.columns[: len(own[term])] = list(map(rules.features["options"].index, own[term]))
            product.column_set = column_set(rules.features["options"], own[term])
    return compiled
