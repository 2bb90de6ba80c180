"""The agent that looks ahead. The search itself is in the engine: see `hexwar_env.engine.search`."""

import copy
from dataclasses import replace
from typing import Any, Self

from hexwar_agents.agents.derived import Derived
from hexwar_env.agent import AgentSource
from hexwar_env.arguments import positive, whole
from hexwar_env.core.limits import MAX_ROUNDS, MAX_UNITS
from hexwar_env.core.setups import NOBODY
from hexwar_env.engine.search.race import FEWEST, MOST_MILLISECONDS, MOST_SIMULATIONS
from hexwar_env.errors import InputError
from hexwar_env.rulesets import ruleset as find_ruleset
from hexwar_env.runtime.policy import LookAhead, Policy
from hexwar_env.tactics.tactic import Tactic

SIMULATIONS = 64
ENEMY = Tactic("tactician")
STORED_FIRE = "stored_fire"  # a unit's column, in a game where fire can be saved up


class Search(Derived):
    """Tries the options that `base` likes best, and leaves its choice for one that does clearly better."""

    def __init__(
        self,
        base: AgentSource = "tactician",
        simulations: int | None = None,
        milliseconds: float | None = None,
        rounds: int | None = None,
        name: str = "search",
        crowd: int = MAX_UNITS,
    ) -> None:
        """A decision takes at most `simulations`, and about `milliseconds` at most. Only the first repeats.

        A simulation runs up to the side's first decision `rounds` rounds later: by default 2 for a
        tactic, and 1 for a network, which is slower and can judge a position. Its cost grows about as
        the square of the units, so in a scenario with more than `crowd` of them the number falls that fast.
        """
        super().__init__(base, name)
        if isinstance(self.base, Derived):
            raise InputError(
                f"{name} builds on a tactic, a bot or a model, and {self.base.name} already overrules one; "
                "for a search that slips, put the level first, as in easy:search"
            )
        if self.base.remembers:
            raise InputError(
                f"{name}: {self.base.name} has a memory, which search cannot take into its copies"
            )
        if simulations is None and milliseconds is None:
            simulations = SIMULATIONS
        if simulations is not None:
            simulations = whole("simulations", simulations, MOST_SIMULATIONS, FEWEST)
        if milliseconds is not None:
            milliseconds = positive("milliseconds", milliseconds, MOST_MILLISECONDS)
        self.simulations, self.milliseconds = simulations, milliseconds
        self.rounds = None if rounds is None else whole("rounds", rounds, MAX_ROUNDS)
        self.crowd = whole("crowd", crowd, MAX_UNITS)

    @property
    def settings(self) -> dict[str, Any]:
        return {key: vars(self)[key] for key in ("simulations", "milliseconds", "rounds", "crowd")}

    def overrule(self, policy: Policy, ruleset: str) -> Policy:
        columns, rounds = (
            find_ruleset(ruleset).features["units"],
            self.rounds or (2 if policy.is_tactic else 1),
        )
        stored = columns.index(STORED_FIRE) if STORED_FIRE in columns else NOBODY
        # The best player at hand: a tactic may have one idea only.
        good = ENEMY.policy(ruleset) if policy.is_tactic else policy
        enemy = Policy(good.scorer, values=True, deployer=good.deployer)
        ahead = LookAhead(self.simulations, self.milliseconds, rounds, self.crowd, enemy, stored)
        return replace(policy, temperature=0, values=True, search=ahead)

    def within(self, milliseconds: float) -> Self:
        """It settles for what it has found once so much time has passed."""
        hurried, limit = copy.copy(self), positive("milliseconds", milliseconds, MOST_MILLISECONDS)
        hurried.milliseconds = min(limit, self.milliseconds or limit)
        return hurried
