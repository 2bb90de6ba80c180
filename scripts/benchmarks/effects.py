"""What the tactician gains by seeing weapon effects: its score against itself blind to them. Prints a table.

Both play the real battle. The blind one decides in a copy whose weapons have no effects. But it knows
about rolled damage, and when it picks a target, it is offered the shots that are really legal.
"""

from collections.abc import Collection
from typing import Annotated, Any

import numpy as np
import typer
from numpy.typing import NDArray

from hexwar_agents.arena.reports.markdown import markdown
from hexwar_agents.arena.statistics.intervals import estimate
from hexwar_env import Scenario, Tactic
from hexwar_env.core.game import DRAW
from hexwar_env.engine.blocks import OUTSIDE
from hexwar_env.family import load_scenario_or_family
from hexwar_env.runtime.batch import Batch
from hexwar_env.runtime.tables import Tables, drawn_from
from hexwar_env.scenario.weapon_effects import EFFECTS

SOURCES = ["barrage", "trenches", "effects-mech", "effects-galactic"]
LEGALITY = ("indirect", "only_against")
AIMING = ("targeting", "melee")
PAIRS_A_DRAW = 4


def without(keys: Collection[str], data: Any) -> Any:
    if not isinstance(data, dict):
        return data
    return {key: without(keys, value) for key, value in data.items() if key not in keys}


def blind_to(keys: Collection[str], scenario: Scenario) -> Scenario:
    written = scenario.to_dict()
    return Scenario.from_dict(written | {"units": without(keys, written["units"])})


def play_pairs(scenario: Scenario, seeds: NDArray[np.int64], tactic: Tactic) -> NDArray[np.float64]:
    """The seeing player's score on each seed, over a game from either seat."""
    twins = scenario, blind_to(EFFECTS, scenario), blind_to(set(EFFECTS) - set(LEGALITY), scenario)
    real, planning, aiming = (Batch(Tables([each]), 2 * len(seeds)) for each in twins)
    seats, policy = np.tile([0, 1], len(seeds)), tactic.policy(scenario.ruleset)
    real.start(np.repeat(seeds, 2), np.where(seats[:, None] == [0, 1], real.seat(policy), OUTSIDE))
    aims = np.isin(real.tables.ruleset.heads, AIMING)
    while len(playing := np.flatnonzero(~real.over)):
        is_aiming = aims[real.heads[playing]]
        for twin, battles in ((aiming, playing[is_aiming]), (planning, playing[~is_aiming])):
            if len(battles):
                twin.load(battles, real.save(battles))
                real.step(twin.advise(policy, battles).actions, battles)
                assert not real.illegal.any()
    scores = np.where(real.winners == DRAW, 0.5, real.winners == seats)
    return np.asarray(scores.reshape(-1, 2).mean(axis=1))


def measure(name: str, seeds: NDArray[np.int64], tactic: Tactic) -> list[float]:
    """A sample for each pair of games; in a family, for each draw."""
    source = load_scenario_or_family(name)
    if isinstance(source, Scenario):
        return list(play_pairs(source, seeds, tactic))
    draws = seeds[: len(seeds) // PAIRS_A_DRAW * PAIRS_A_DRAW].reshape(-1, PAIRS_A_DRAW)
    return [play_pairs(drawn_from(source, int(some[0])), some, tactic).mean() for some in draws]


def main(
    scenario: Annotated[list[str], typer.Option(help="Or a family.")] = SOURCES,
    pairs: Annotated[int, typer.Option(min=PAIRS_A_DRAW, help="Of games, in each.")] = 1000,
    first_seed: Annotated[int, typer.Option(help="The weights were set on seeds below 10,000.")] = 1_000_000,
    tactic: str = "tactician",
) -> None:
    seeds = np.arange(first_seed, first_seed + pairs)
    rows = [[f"`{name}`", f"{estimate(measure(name, seeds, Tactic(tactic)))}"] for name in scenario]
    print(markdown(["Scenario", "Score against itself, blind (95% interval)"], rows))


if __name__ == "__main__":
    typer.run(main)
