"""How even the shipped missions are, and how well the tactician plays drawn ones. Prints Markdown tables."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from typing import Annotated

import numpy as np
import typer
from numpy.typing import ArrayLike, NDArray

from hexwar_agents.arena.reports.markdown import markdown
from hexwar_agents.arena.statistics.intervals import estimate
from hexwar_env import Scenario, load_family
from hexwar_env.core.game import DRAW
from hexwar_env.core.setups import REASONS
from hexwar_env.core.shared_columns import MISSION_COLUMNS
from hexwar_env.engine.blocks import OUTSIDE
from hexwar_env.engine.loop import RESTORE
from hexwar_env.runtime.batch import Batch
from hexwar_env.runtime.tables import ScenarioSource, tables_for
from hexwar_env.tactics.tactic import Tactic
from hexwar_env.tactics.tactic_file import Decision

SHIPPED = ("assassination", "breakthrough", "last-stand", "bridgehead", "convoy", "relief")
FAMILIES = ("missions-mech", "missions-galactic")
TACTICIAN = Tactic("tactician")


def unweighted(ruleset: str) -> Tactic:
    """The tactician with no weight on a mission's own columns."""
    file, decisions = TACTICIAN.file(ruleset), {}
    for kind, (temperature, weights) in file.decisions.items():
        kept = {term: weight for term, weight in weights.items() if MISSION_COLUMNS.isdisjoint(term)}
        decisions[kind] = Decision(temperature, kept)
    return Tactic(replace(file, decisions=decisions))


def without_mission(scenario: Scenario) -> Scenario:
    """Nothing is to be won by its conditions or its exits, so no column tells of them."""
    exits = {f"exits.{number}.points": 0 for number in range(len(scenario.exits))}
    return scenario.vary({"sides.0.victory": None, "sides.1.victory": None} | exits)


def played(source: ScenarioSource, first: Tactic, second: Tactic, seeds: range) -> Batch:
    batch = Batch(tables_for(source), len(seeds))
    batch.start(seeds, [first.seat_in(batch), second.seat_in(batch)])
    return batch


def scores(batch: Batch, side: ArrayLike) -> NDArray[np.float64]:
    return np.where(batch.winners == DRAW, 0.5, batch.winners == side)


def against_blind(scenario: Scenario, shown: Scenario, seed: int) -> NDArray[np.float64]:
    """The tactician's score from each seat. Its enemy sees each position in the scenario `shown`."""
    batch, twin = Batch(tables_for(scenario), 2), Batch(tables_for(shown), 2)
    seat, enemy = TACTICIAN.seat_in(batch), unweighted(scenario.ruleset)
    batch.start([seed, seed], [[seat, OUTSIDE], [OUTSIDE, seat]])
    while len(playing := np.flatnonzero(~batch.over)):
        twin.load(playing, batch.save(playing))
        twin.run(np.full(len(playing), RESTORE), playing)
        batch.step(enemy.choose(twin, playing), playing)
    return scores(batch, batch.everyone)


def shipped_row(name: str, seeds: range) -> list[str]:
    batch = played(name, TACTICIAN, TACTICIAN, seeds)
    counts = Counter(batch.reasons.tolist()).most_common()
    endings = ", ".join(f"`{REASONS[reason]}` {count / len(seeds):.0%}" for reason, count in counts)
    return [f"`{name}`", endings, f"{estimate(scores(batch, 0)):.2f}"]


def drawn_rows(name: str, seeds: range) -> Iterator[list[str]]:
    family = load_family(name)
    by_seat = {
        title: [
            scores(played(family, TACTICIAN, enemy, seeds), 0),
            scores(played(family, enemy, TACTICIAN, seeds), 1),
        ]
        for title, enemy in {"`random`": Tactic("random"), "unweighted": unweighted(family.ruleset)}.items()
    }
    draws = zip(map(family.draw, seeds), seeds, strict=True)
    by_seat["blind"] = list(
        np.transpose([against_blind(each, without_mission(each), n) for each, n in draws])
    )
    for title, samples in by_seat.items():
        yield [f"`{name}`", title, *(f"{estimate(each):.2f}" for each in samples)]


def main(
    games: Annotated[int, typer.Option(min=2, help="For each figure.")] = 1000,
    first_seed: Annotated[int, typer.Option(help="The weights were fitted on lower seeds.")] = 1_000_000,
) -> None:
    seeds = range(first_seed, first_seed + games)
    rows = [shipped_row(name, seeds) for name in SHIPPED]
    print(markdown(["Mission", "Endings", "First side's score"], rows, 2), end="\n\n")
    rows = [row for name in FAMILIES for row in drawn_rows(name, seeds)]
    print(markdown(["Family", "Against", "From the first seat", "From the second"], rows, 2))


if __name__ == "__main__":
    typer.run(main)
