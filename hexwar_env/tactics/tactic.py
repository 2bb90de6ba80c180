"""A tactic as an agent."""

import copy
from dataclasses import replace
from pathlib import Path
from typing import Any, Self
from weakref import WeakValueDictionary

import numpy as np
from numpy.typing import NDArray

from hexwar_env.agents.base import ScoringAgent
from hexwar_env.compiler.records import column_set
from hexwar_env.core.actions import Deployment
from hexwar_env.core.limits import MAX_TERMS
from hexwar_env.engine.tactics import CompiledTactic
from hexwar_env.errors import InputError
from hexwar_env.rulesets import ruleset as find_ruleset
from hexwar_env.runtime.policy import Policy
from hexwar_env.scenario.discovery import lineage, other_game
from hexwar_env.tactics.bots import SHIPPED_BOTS, BotFile, load_bot
from hexwar_env.tactics.tactic_file import (
    USUAL_DEPLOYMENT,
    Decision,
    TacticFile,
    games_with_tactic,
    load_tactic_file,
)

PREFIXED_ROWS = (("battle", "battle"), ("unit", "units"))  # in the order of `Work.context`
_POLICIES = WeakValueDictionary[tuple[Any, ...], Policy]()


class Tactic(ScoringAgent):
    """A shipped name plays whichever game it is put in; a file plays the game that it names."""

    def __init__(self, source: str | Path | TacticFile = "tactician") -> None:
        self._file: TacticFile | None = None
        self._policies: dict[str, Policy] = {}
        self._milliseconds: float | None = None  # for a bot that searches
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
        if self.file(ruleset).bot:
            self.policy(ruleset)

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_policies": {}}

    def about(self, ruleset: str) -> str:
        return self.file(ruleset).description

    def written(self, ruleset: str) -> dict[str, Any] | None:
        file = self.file(ruleset)
        return None if isinstance(file.bot, BotFile) else file.to_dict()

    def fingerprint(self, ruleset: str) -> bytes:
        file = self.file(ruleset)
        slips = "" if file.slips is None else f"slips {file.slips}"
        bot = load_bot(file.bot).fingerprint(ruleset) if file.bot else None
        decisions = file.to_dict()["decisions"]
        if file.decisions[Deployment.kind] in (USUAL_DEPLOYMENT, Decision()):
            del decisions[Deployment.kind]  # suites and saved results pin a hash without it
        return (repr(decisions) + slips).encode() + (bot or b"")

    def within(self, milliseconds: float) -> Self:
        if not (self._file and self._file.bot):
            return self
        hurried = copy.copy(self)
        hurried._milliseconds = min(milliseconds, self._milliseconds or milliseconds)
        return hurried

    def policy(self, ruleset: str) -> Policy:
        """Tactics with the same weights share one, and so a seat."""
        if ruleset not in self._policies:
            file = self.file(ruleset)
            key = ruleset, repr(file.decisions), file.slips, file.bot
            self._policies[ruleset] = _POLICIES[key] = _POLICIES.get(key) or _policy_of(file, ruleset)
        policy = self._policies[ruleset]
        if policy.search and self._milliseconds:
            return replace(policy, search=policy.search._replace(milliseconds=self._milliseconds))
        return policy


def deployer(ruleset: str) -> Policy:
    """For a network that never learnt to deploy."""
    return Tactic(_usual(ruleset)).policy(ruleset)


def _usual(ruleset: str) -> TacticFile:
    return TacticFile.from_dict({"ruleset": ruleset})


def _policy_of(file: TacticFile, ruleset: str) -> Policy:
    if file.bot is None:
        return Policy(_compile(file, ruleset), slips=file.slips or 0)
    policy = load_bot(file.bot).policy(ruleset)
    assert policy is not None
    policy = policy if file.slips is None else replace(policy, slips=file.slips)
    if tactic := SHIPPED_BOTS.get(file.bot):
        return replace(policy, scorer=_compile(_added(load_tactic_file(tactic, ruleset), file), ruleset))
    if policy.deployer:
        policy = replace(policy, deployer=Policy(_compile(_added(_usual(ruleset), file), ruleset)))
    return replace(policy, overlay=_compile(file, ruleset))


def _added(base: TacticFile, file: TacticFile) -> TacticFile:
    """The tactic whose scores are the sums of theirs."""
    decisions = {}
    for kind, (temperature, weights) in base.decisions.items():
        own = file.decisions[kind]
        sums = {term: weights.get(term, 0) + own.weights.get(term, 0) for term in weights | own.weights}
        if len(sums) > MAX_TERMS:
            raise InputError(
                f"{file.name} has {len(sums)} terms for {kind} with its bot's; the limit is {MAX_TERMS}"
            )
        decisions[kind] = Decision(own.temperature or temperature, sums)
    return replace(base, decisions=decisions)


def _compile(file: TacticFile, ruleset: str) -> NDArray[Any]:
    compiled = CompiledTactic.zeros(1)
    for mission, fog in np.ndindex(2, 2):
        _pack(file.trimmed(bool(mission), bool(fog)), ruleset, compiled[0].weights[mission, fog])
    return compiled


def _pack(file: TacticFile, ruleset: str, heads: NDArray[Any]) -> None:
    rules = find_ruleset(ruleset)
    battle, unit = ([f"{prefix}.{x}" for x in rules.features[key]] for prefix, key in PREFIXED_ROWS)
    context = ["", *battle, *unit]
    for head, packed in zip(rules.heads, heads, strict=False):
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
