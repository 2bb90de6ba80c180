"""A tactic as an agent."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import count
from pathlib import Path
from typing import Any, cast
from weakref import WeakValueDictionary

from numpy.typing import NDArray

from hexwar_env.agents.base import ScoringAgent
from hexwar_env.compiler.records import column_set
from hexwar_env.engine.tactics import CompiledTactic
from hexwar_env.errors import InputError
from hexwar_env.files.suggest import match
from hexwar_env.rulesets import ruleset as find_ruleset
from hexwar_env.runtime.policy import Policy
from hexwar_env.scenario.discovery import other_game, ruleset_names
from hexwar_env.tactics.tactic_file import TacticFile, Term, load_tactic_file, shipped_tactics

PREFIXED_ROWS = (("battle", "battle"), ("unit", "units"))  # in the order of `Work.context`
_POLICIES = WeakValueDictionary[tuple[str, str], Policy]()


class Tactic(ScoringAgent):
    """A shipped name plays whichever game it is put in; a file plays the game that it names."""

    def __init__(self, source: str | Path | TacticFile = "tactician") -> None:
        shipped = {name for game in ruleset_names() for name in shipped_tactics(game)}
        self._file: TacticFile | None = None
        self._policies: dict[str, Policy] = {}
        if isinstance(source, str) and (name := match(source, shipped)):
            self.name = name
        else:
            self._file = source if isinstance(source, TacticFile) else load_tactic_file(source)
            self.name = self._file.name

    def file(self, ruleset: str) -> TacticFile:
        """Its weights for one game."""
        if self._file and self._file.ruleset != ruleset:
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
            self._policies[ruleset] = _POLICIES[key] = _POLICIES.get(key) or Policy(_compile(file))
        return self._policies[ruleset]


def _taking_turns(products: dict[Term, Term]) -> list[Term]:
    """Each product's first term, then each one's second: so the engine seldom waits for the sum before."""
    turns = defaultdict[Term, Iterator[int]](count)
    return sorted(products, key=lambda term: next(turns[products[term]]))


def _compile(file: TacticFile) -> NDArray[Any]:
    rules, compiled = find_ruleset(file.ruleset), CompiledTactic.zeros(1)
    battle, unit = ([f"{prefix}.{x}" for x in rules.features[key]] for prefix, key in PREFIXED_ROWS)
    context, options = ["", *battle, *unit], rules.features["options"]
    for head, packed in zip(rules.heads, compiled[0].weights, strict=False):
        temperature, weights = file.decisions[head]
        own = {term: tuple(factor for factor in term if factor not in context) for term in weights}
        products = sorted(dict.fromkeys(own.values()), key=len)
        packed.temperature, packed.term_count, packed.product_count = temperature, len(weights), len(products)
        used = {factor for term in weights for factor in term}
        packed.battle_columns = column_set(battle, used.intersection(battle))
        packed.reads_unit = not used.isdisjoint(unit)
        for row, term in zip(packed.terms, _taking_turns(own), strict=False):
            shared = [context.index(factor) for factor in term if factor in context]
            row.weight, row.product, row.context[: len(shared)] = (
                weights[term],
                products.index(own[term]),
                shared,
            )
        for row, columns in zip(packed.products, products, strict=False):
            row.count, row.columns[: len(columns)] = len(columns), list(map(options.index, columns))
            row.column_set = column_set(options, columns)
    return compiled
