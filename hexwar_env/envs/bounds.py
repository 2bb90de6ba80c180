"""The least and the most that each column of an observation can hold.

Learners refuse an environment whose bounds are not those that they were made for. So no bound depends on the
map, and those that depend on the units are the same for all but outsized ones.
"""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from hexwar_env.board.floods import NO_ROUTE
from hexwar_env.board.stakes import STAKE_WORTH
from hexwar_env.core.limits import MAX_MAP_SIDE, MAX_MOVE, MAX_NUMBER, MAX_ROUNDS, MAX_TERRAINS
from hexwar_env.core.setups import NOBODY
from hexwar_env.engine.scales import Ceilings, Scales
from hexwar_env.errors import InputError
from hexwar_env.observing.fields import Field, raw_tables
from hexwar_env.runtime.observer import FURTHER, Form
from hexwar_env.runtime.stock import Stock
from hexwar_env.runtime.tables import ScenarioOrFamily, Tables
from hexwar_env.scenario import Scenario

UNKNOWN = 1e9  # for a column that its ruleset gives no ceiling


def scales_of(stocks: Iterable[Stock]) -> Scales:
    scales = list(Scales())
    for stock in stocks:
        for place, needed in enumerate(_needed(stock)):
            while scales[place] < needed:
                scales[place] *= 4
    return Scales(*scales)


def require_within(scales: Scales, stocks: Iterable[Stock]) -> None:
    for stock in stocks:
        if any(needed > most for needed, most in zip(_needed(stock), scales, strict=True)):
            raise InputError(
                f"{stock.source.name} does not fit these spaces (its numbers pass their bounds); "
                "put it in the list of scenarios when you make the environment"
            )


def _has_stakes(source: ScenarioOrFamily) -> bool:
    """Whether a mission may make units worth more than their points."""
    if isinstance(source, Scenario):
        return bool(source.exits) or any(side.victory for side in source.sides)
    return source.settings.missions is not None


def _needed(stock: Stock) -> Scales:
    terrains, points = stock.source.terrain.values(), stock.profiles["points"]
    worth = np.clip(points.max() / max(1, points.min()), 1, 2 * stock.sizes["side"])
    worth += STAKE_WORTH * _has_stakes(stock.source)
    needed = stock.ruleset.scales(stock.designs, terrains, worth)
    return needed._replace(amount=max(needed.amount, *((terrain.cost or 0) / 4 for terrain in terrains)))


def _shared_ceilings(scales: Scales) -> Ceilings:
    return {
        "progress own_health enemy_health ±objective_lead ±winning goal_worth goal_covered goal_contested "
        "present enemy acting damage_taken goal_open on_map blocks_sight effect objective own": 1,
        "enemy_unseen no_contact unseen reveals hidden": 1,
        "deployment victory_near defeat_near must_survive must_attack goal_exit goal_hold goal_hunt "
        "goal_escort goal_urgency stake at_goal leaves disobeys": 1,
        "objective_gain": 2,
        "±score_lead ±final_lead objective_distance": 4,
        "rounds_left stale": MAX_ROUNDS / 10,
        "±goal_progress ±enemy_progress": MAX_MOVE / 4,
        "±x ±y distance": 1.5 * MAX_MAP_SIDE / 10,
        "objective_route shot_route goal_moves": (NO_ROUTE + 2 * MAX_MOVE) / 10,
        "cover cost": scales.amount,
        "points target_worth": scales.worth,
    }


def _raw_bounds(field: Field) -> tuple[float, float]:
    """The same in every scenario, since learners refuse an environment whose bounds are new."""
    return (0, 1) if field.is_flag else (-UNKNOWN, UNKNOWN)


def bounds_for_form(tables: Tables, form: Form, scales: Scales) -> dict[str, NDArray[Any]]:
    """As `bounds_of`, for every table that the form has."""
    bounds = bounds_of(tables, form._replace(observation="features").columns(tables), scales)
    if form.is_raw:
        for table, columns in raw_tables(tables.ruleset).items():
            bounds[table] = np.array(list(map(_raw_bounds, columns.values())), np.float32).T
    whole = {"map": (NOBODY, MAX_TERRAINS - 1), "zones": (0, 1), "pointers": (NOBODY, MAX_NUMBER)}
    return bounds | {key: np.array(span, FURTHER[key][0]) for key, span in whole.items()}


def bounds_of(
    tables: Tables, features: Mapping[str, Sequence[str]], scales: Scales
) -> dict[str, NDArray[Any]]:
    """For each table, its columns' lows and their highs."""
    ruleset, ceilings = tables.ruleset, _shared_ceilings(scales)
    if ruleset.rules.get("attack_damage") not in ruleset.replacements:  # or a hit could do any damage
        ceilings |= ruleset.ceilings(scales, tables.sizes["side"])
    spans = {
        name.lstrip("±"): (-most if name.startswith("±") else 0, most)
        for names, most in ceilings.items()
        for name in names.split()
    }
    return {
        table: np.array(
            [spans.get(f"{table}.{name}") or spans.get(name, (-UNKNOWN, UNKNOWN)) for name in columns],
            np.float32,
        ).T
        for table, columns in features.items()
    }
