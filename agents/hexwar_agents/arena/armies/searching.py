"""The search: a double oracle, whose best replies are found by evolution and successive halving."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from itertools import combinations
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import linprog

from hexwar_agents.arena.armies.bouts import Bouts, Contest
from hexwar_agents.arena.armies.shopping import Army, Shop
from hexwar_agents.arena.playing.players import Player

Mix: TypeAlias = dict[Army, float]  # lists, and how often each is taken; the most often first
Heats: TypeAlias = Sequence[tuple[int, int]]  # how many lists enter each, and the bouts that they play

HEATS = ((54, 1), (20, 3), (6, 12))
SHORT_HEATS = ((20, 1), (8, 3), (3, 10))
FROM_SCRATCH, CROSSED = 0.15, 0.15  # shares of new lists; the rest are changes to one
ADMITTED = 2  # to the league, in each generation
LEAGUE_SIZE, LEAGUE_BOUTS, LEADER_BOUTS = 12, 6, 18
LEAST_SHARE = 0.03  # a smaller one is more likely noise than need


def equilibrium(scores: NDArray[np.float64]) -> NDArray[np.float64]:
    """The shares of the rows that score at least 0.5 against every column, by a linear program."""
    count = len(scores)
    solved = linprog(np.zeros(count), 0.5 - scores.T, np.zeros(count), np.ones((1, count)), [1])
    shares = np.where(solved.x < LEAST_SHARE, 0, solved.x)
    return np.asarray(shares / shares.sum())


def dealt(mix: Mix, bouts: int) -> list[Army]:
    """An opponent for each bout, as nearly in the mix's shares as whole bouts allow."""
    armies, ends = list(mix), np.cumsum(list(mix.values()))
    return [armies[index] for index in np.searchsorted(ends, ends[-1] * (np.arange(bouts) + 0.5) / bouts)]


class Search:
    """Keeps a league of lists that have all played each other. `step` is called after each race."""

    def __init__(self, shop: Shop, bouts: Bouts, player: Player, step: Callable[[], None]) -> None:
        self.shop, self.bouts, self.player, self.step = shop, bouts, player, step
        self.league: list[Army] = []
        self._results: dict[tuple[Army, Army], list[float]] = {}  # a score for each bout

    def run(self, generations: int) -> None:
        """Each generation admits the best new replies to the league's mix. The first meets random lists."""
        crowd = dict.fromkeys((self.shop.any_army() for _ in range(HEATS[-1][1])), 1.0)
        self._admit(self._race(self.player, crowd, self._offspring([]), HEATS))
        for _ in range(generations - 1):
            self._admit(self._race(self.player, self.mix(), self._offspring(self.league), HEATS)[:ADMITTED])

    def best_reply(
        self, player: Player, mix: Mix, schedule: Sequence[Heats], allowed: Callable[[Army], bool] = bool
    ) -> Army | None:
        """The `allowed` list that does best against `mix` when `player` plays; None if there is no other."""
        barred = list(mix) if len(mix) == 1 else []
        best = [army for army in self.league if allowed(army) and army not in barred]
        for heats in schedule:
            entrants = list(filter(allowed, self._offspring(list(dict.fromkeys([*best, *self.league])))))
            best = self._race(player, mix, entrants, heats, byes=best[: heats[-1][0]])
        return best[0] if best else None

    def play_off(self, count: int, bouts: int, newcomers: Sequence[Army] = ()) -> None:
        """Keeps the mix and the best lists, at least `count` in all, and plays them for longer."""
        self._keep(count)
        self.league = list(dict.fromkeys([*self.league, *newcomers]))
        self._play([pair for pair in combinations(self.league, 2) if self._played(pair) < bouts], bouts)
        self._keep(count)

    def mix(self) -> Mix:
        shares = equilibrium(self._scores())
        return {self.league[n]: float(shares[n]) for n in np.argsort(-shares, kind="stable") if shares[n]}

    def _scores(self) -> NDArray[np.float64]:
        rows = [[np.mean(self._results.get((a, b), 0.5)) for b in self.league] for a in self.league]
        return np.array(rows)

    def _played(self, pair: tuple[Army, Army]) -> int:
        return len(self._results.get(pair, ()))

    def _admit(self, armies: Sequence[Army]) -> None:
        """The mix plays everyone again, or a list would stay in it on one lucky result."""
        leaders = self.mix() if self.league else {}
        self.league += armies
        pairs = combinations(self.league, 2)
        wanted = {pair: LEADER_BOUTS if leaders.keys() & pair else 1 for pair in pairs}
        self._play([pair for pair, bouts in wanted.items() if self._played(pair) < bouts], LEAGUE_BOUTS)
        self._keep(LEAGUE_SIZE)

    def _keep(self, count: int) -> None:
        """Puts the league in order: the mix by its shares, then the rest by their scores against it."""
        scores = self._scores()
        shares = equilibrium(scores)
        order = np.lexsort((-scores @ shares, -shares))
        self.league = [self.league[n] for n in order[: max(count, np.count_nonzero(shares))]]

    def _play(self, pairs: Iterable[tuple[Army, Army]], bouts: int) -> None:
        contests = [Contest(one, [other] * bouts) for one, other in pairs]
        for (one, [other, *_]), scores in zip(
            contests, self.bouts.scores(self.player, contests), strict=True
        ):
            self._results.setdefault((one, other), []).extend(scores.mean(axis=1))
            self._results.setdefault((other, one), []).extend(1 - scores.mean(axis=1))

    def _offspring(self, parents: Sequence[Army]) -> list[Army]:
        """New lists, with one built on each type first."""
        plain = [self.shop.built_on(name) for name in self.shop.on_offer]
        bred = [self._breed(parents) for _ in range(3 * HEATS[0][0])]  # many turn out alike
        return [army for army in dict.fromkeys(plain + bred) if army not in parents]

    def _race(
        self, player: Player, mix: Mix, entrants: list[Army], heats: Heats, byes: Sequence[Army] = ()
    ) -> list[Army]:
        """Successive halving. `byes` join the last heat, whose lists are returned with the best first."""
        racing, results = entrants, defaultdict[Army, list[float]](list)
        for heat, (size, bouts) in enumerate(heats):
            racing = racing[: size if heat else size + len(self.shop.on_offer)]
            racing += byes if heat == len(heats) - 1 else []
            opponents = dealt(mix, bouts) if bouts >= len(mix) else self._sample(mix, bouts)
            scores = self.bouts.scores(player, [Contest(army, opponents) for army in racing])
            for army, own in zip(racing, scores, strict=True):
                # The first heat is left out of later ones: those who pass it were mostly lucky.
                results[army] = [*(results[army] if heat > 1 else ()), *own.ravel()]
            racing.sort(key=lambda army: -np.mean(results[army]))
        self.step()
        return racing

    def _sample(self, mix: Mix, count: int) -> list[Army]:
        shares = np.array(list(mix.values()))
        return [list(mix)[n] for n in self.shop.random.choice(len(mix), count, False, shares / shares.sum())]

    def _breed(self, parents: Sequence[Army]) -> Army:
        """Parents are in order of merit, and the earlier are picked more often."""
        lot, *picks = self.shop.random.random(3)
        if not parents or lot < FROM_SCRATCH:
            return self.shop.any_army()
        one, other = (parents[int(pick**2 * len(parents))] for pick in picks)
        return self.shop.crossed(one, other) if lot > 1 - CROSSED else self.shop.changed(one)
