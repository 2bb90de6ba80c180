"""How fair the families' missions are, with the tactician on both sides. Prints a Markdown table."""

from typing import Annotated

import numpy as np
import typer

from hexwar_agents.arena.reports.markdown import markdown
from hexwar_env import load_family
from hexwar_env.core.game import DRAW
from hexwar_env.core.setups import CONDITIONS
from hexwar_env.family import Family
from hexwar_env.family.planning import MISSIONS
from hexwar_env.runtime.batch import Batch
from hexwar_env.runtime.tables import tables_for
from hexwar_env.tactics.tactic import Tactic

GAMES = 24  # on each draw
LOPSIDED = 0.9


def measure(family: Family, seeds: range) -> list[str]:
    """The attacker's score, the share of lopsided draws, and of games that end by a victory condition."""
    scores, by_condition = [], []
    for scenario in map(family.draw, seeds):
        batch = Batch(tables_for(scenario), GAMES)
        batch.start(batch.everyone, Tactic("tactician").seat_in(batch))
        attacker = int(any(way.survive for way in scenario.sides[0].victory or ()))
        scores.append(np.where(batch.winners == DRAW, 0.5, batch.winners == attacker).mean())
        by_condition.append((batch.reasons < len(CONDITIONS)).mean())
    error = 1.96 * np.std(scores, ddof=1) / np.sqrt(len(scores))
    lopsided = np.mean(np.abs(np.array(scores) - 0.5) > LOPSIDED - 0.5)
    return [f"{np.mean(scores):.2f} ± {error:.2f}", f"{lopsided:.0%}", f"{np.mean(by_condition):.0%}"]


def main(
    draws: Annotated[int, typer.Option(help="Of each mission.")] = 200,
    first_seed: Annotated[int, typer.Option(help="The terms were fitted on seeds below 1,000.")] = 1_000_000,
) -> None:
    seeds, rows = range(first_seed, first_seed + draws), []
    for name in ("missions-mech", "missions-galactic"):
        for mission in MISSIONS[1:]:
            family = load_family(name).vary({"missions": {mission: 1}})
            rows.append([f"`{name}`", f"`{mission}`", *measure(family, seeds)])
    print(
        markdown(["Family", "Mission", "Attacker's score", "Lopsided draws", "Ended by a condition"], rows, 2)
    )


if __name__ == "__main__":
    typer.run(main)
