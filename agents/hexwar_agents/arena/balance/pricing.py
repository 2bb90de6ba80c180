"""The points at which a unit type breaks even: armies built round it then score 0.5 against others."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.special import expit

from hexwar_agents.arena.balance.balancing import one_scenario
from hexwar_agents.arena.balance.fielding import Field
from hexwar_agents.arena.playing.jobs import MAX_GAMES, Job, Played, seeds_for
from hexwar_agents.arena.playing.players import Player, enter
from hexwar_agents.arena.playing.workers import start_workers
from hexwar_agents.arena.statistics.intervals import Estimate
from hexwar_agents.arena.statistics.records import provenance, warn_of
from hexwar_env.agent import AgentSource
from hexwar_env.arguments import whole
from hexwar_env.core.dice import derive_seed
from hexwar_env.core.limits import MAX_NUMBER
from hexwar_env.errors import InputError
from hexwar_env.files.suggest import match, unknown
from hexwar_env.progress import Progress, silently
from hexwar_env.rulesets import rules_version
from hexwar_env.runtime.batch import checked_seed
from hexwar_env.runtime.tables import ScenarioSource
from hexwar_env.scenario import Scenario
from hexwar_env.scenario.library import library_units
from hexwar_env.scenario.unit_type import UnitType

GAMES = 3000
GAMES_A_MUSTER = 12  # each two armies meet this often, half in each seat
STAGES = (
    (0.25, 3.0),
    (0.75, 1.5),
)  # a share of the games, and the factor around the best guess that they try
LARGEST_ARMY = 60
DRAWS = 40  # pairs of armies, of which the one that comes nearest to a wanted price is played
RESAMPLES = 1000

Line = NDArray[np.float64]  # the intercept and slope of the score's logit on the log of the price


@dataclass(frozen=True)
class Price:
    unit: str
    listed: int
    even: Estimate | None  # None if no price tried makes it even
    against: list[str]
    prices: NDArray[np.float64]  # for each two armies, the price at which their points were equal
    scores: NDArray[np.float64]  # and the score of the one with the unit
    lines: NDArray[np.float64]  # the fit, then its bootstrap resamples
    provenance: dict[str, Any]

    @property
    def games(self) -> int:
        return len(self.prices) * GAMES_A_MUSTER

    def score_at(self, price: float) -> Estimate:
        best, *others = expit(self.lines @ [1, np.log(price)])
        return Estimate(float(best), *np.quantile(others, [0.025, 0.975]).tolist())

    def to_dict(self) -> dict[str, Any]:
        even = self.even.to_dict("points") if self.even else dict.fromkeys(("points", "low", "high"))
        tried = {
            "tried": [self.prices.min(), self.prices.max()],
            "against": self.against,
            "games": self.games,
        }
        return {"unit": self.unit, "listed": self.listed, **even, **tried, **self.provenance}


class _Muster(NamedTuple):
    price: int
    own: list[str]
    other: list[str]


def priceable(scenario: Scenario) -> dict[str, UnitType]:
    """The library's unit types and the scenario's own, missiles aside."""
    known = library_units(scenario.ruleset) | dict(scenario.units)
    return {name: unit for name, unit in known.items() if not unit.is_launched}


def peers(scenario: Scenario) -> list[str]:
    """The types of the kinds that the scenario fields: no starships on a mech's field."""
    kinds = {scenario.units[recruit.type].kind for recruit in scenario.roster}
    return [name for name, unit in priceable(scenario).items() if unit.kind in kinds and unit.points]


def find_unit(scenario: Scenario, typed: str) -> str:
    if (name := match(typed, known := priceable(scenario))) is None:
        raise unknown("unit type", typed, known)
    return name


def cost(
    unit: str,
    scenario: ScenarioSource = "skirmish",
    against: Sequence[str] | None = None,
    agent: AgentSource = "tactician",
    games: int = GAMES,
    seed: int = 0,
    *,
    time_limit: float | None = None,
    cores: int | None = None,
    ray: str | None = None,
    progress: Progress = silently,
) -> Price:
    """Random armies of equal points meet on the scenario's map; one spends about half on `unit`.

    The rest are drawn from `against`, by default its `peers`. The unit's price varies from army to army.
    """
    base, seed = one_scenario(scenario, "price units"), checked_seed(seed)
    name, musters = (
        find_unit(base, unit),
        whole("games", games, MAX_GAMES, 20 * GAMES_A_MUSTER) // GAMES_A_MUSTER,
    )
    market = _Market(base, name, [find_unit(base, other) for other in against or peers(base)], seed)
    player, played = enter(agent, [base.ruleset], time_limit), list[Played]()
    guess = float(market.types[name].points or np.mean(list(market.points.values())))
    with start_workers(cores, ray) as workers:
        for share, factor in STAGES:
            for part in workers.play(market.jobs(player, guess, factor, round(share * musters))):
                played.append(part)
                progress(len(played) / musters, f"Pricing {name}")
            prices = np.array([part.job.scenario.units[name].points for part in played], float)
            scores = np.array([np.abs(part.job.start % 2 - part.points).mean() for part in played])
            [even_at] = _break_even(_fit(prices, scores, np.ones((1, len(prices)))), prices)
            guess = float(np.clip(even_at, prices.min(), prices.max()))
    warn_of([forfeit for part in played for forfeit in part.forfeits])
    # Armies are resampled, not games: which types happened to meet is most of the noise.
    resamples = market.random.multinomial(len(prices), np.full(len(prices), 1 / len(prices)), RESAMPLES)
    lines = _fit(prices, scores, np.vstack([np.ones(len(prices)), resamples]))
    best, *others = _break_even(lines, prices)
    found = prices.min() < best < prices.max()
    even = Estimate(float(best), *np.quantile(others, [0.025, 0.975]).tolist()) if found else None
    return Price(
        name,
        market.types[name].points,
        even,
        list(market.points),
        prices,
        scores,
        lines,
        provenance([base], seed),
    )


class _Market:
    """Draws armies."""

    def __init__(self, base: Scenario, unit: str, others: Sequence[str], seed: int) -> None:
        self.base, self.unit, self.seed, self.types = base, unit, seed, priceable(base)
        self.points = {
            name: self.types[name].points for name in others if name != unit and self.types[name].points
        }
        if not self.points:
            raise InputError(f"there is no other unit type with points to price {unit} against; name some")
        self.field = Field(base, library_units(base.ruleset) | dict(base.units), LARGEST_ARMY)
        self.budget = sum(self.field.points) / 2
        self.random, self.drawn = np.random.default_rng(derive_seed("armies", seed, unit)), 0

    def jobs(self, player: Player, guess: float, factor: float, count: int) -> Iterator[Job]:
        for wanted in guess * factor ** self.random.uniform(-1, 1, count):
            drawn = (self.muster(guess, wanted) for _ in range(DRAWS))
            muster = min(drawn, key=lambda muster: abs(np.log(muster.price / wanted)))
            seeds = seeds_for(f"cost {self.drawn}", self.seed, self.base, GAMES_A_MUSTER)
            # `start` counts the musters here; the unit's army takes the second side in every other one.
            scenario = self.scenario(muster, self.drawn % 2)
            yield Job(
                scenario, (player, player), seeds, 0 * seeds, rules_version(scenario.ruleset), self.drawn
            )
            self.drawn += 1

    def muster(self, guess: float, wanted: float) -> _Muster:
        """The price is the one at which the two armies' points come out equal, so none are left unspent."""
        budget = max(self.budget, 2 * guess, 2 * min(self.points.values())) * self.random.uniform(0.8, 1.3)
        count = int(np.clip(np.floor(budget / 2 / wanted + self.random.random()), 1, LARGEST_ARMY // 2))
        other = self.army(budget) or [min(self.points, key=self.points.__getitem__)]
        rest = self.army(self.worth(other) - count * wanted)
        price = round((self.worth(other) - self.worth(rest)) / count)
        return _Muster(min(max(price, 1), MAX_NUMBER), [self.unit] * count + rest, other)

    def army(self, budget: float) -> list[str]:
        names = list(self.points)
        picks = [names[pick] for pick in self.random.integers(len(names), size=LARGEST_ARMY // 2)]
        spent = np.cumsum([0, *(self.points[name] for name in picks)])
        return picks[: np.abs(spent - budget).argmin()]

    def worth(self, army: Sequence[str]) -> int:
        return sum(self.points[name] for name in army)

    def scenario(self, muster: _Muster, side: int) -> Scenario:
        armies = (muster.other, muster.own) if side else (muster.own, muster.other)
        priced = self.types[self.unit].model_copy(update={"points": muster.price})
        return self.field.with_armies(*armies, types={self.unit: priced})


def _fit(prices: NDArray[np.float64], scores: NDArray[np.float64], weights: NDArray[Any]) -> Line:
    """A logistic line for each row of weights, by Newton's method. A slight ridge keeps them finite."""
    centre, ridge = np.log(prices).mean(), 1e-2
    design = np.column_stack([np.ones(len(prices)), np.log(prices) - centre])
    lines = np.zeros((len(weights), 2))
    for _ in range(15):
        expected = expit(lines @ design.T)
        slope = (weights * (scores - expected)) @ design - ridge * lines
        curve = np.einsum("rn,ni,nj->rij", weights * expected * (1 - expected), design, design, optimize=True)
        lines += np.linalg.solve(curve + ridge * np.eye(2), slope[..., None])[..., 0]
    lines[:, 0] -= centre * lines[:, 1]
    return lines


def _break_even(lines: Line, prices: NDArray[np.float64]) -> NDArray[np.float64]:
    """Where each line falls through 0.5. One that never does gives 0, or the most points there can be."""
    centre = np.log(prices).mean()
    offsets = (lines @ [1, centre]) / np.maximum(-lines[:, 1], 1e-9)
    return np.asarray(np.exp(centre + np.clip(offsets, -20, 20)).clip(0, MAX_NUMBER))
