"""The least and the most that each column of an observation can hold.

Learners refuse an environment whose bounds are not those that they were made for. So no bound depends on the
map, and those that depend on the units are the same for all but outsized ones.
"""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from hexwar_env.board.routes import NO_ROUTE
from hexwar_env.core.limits import MAX_MAP_SIDE, MAX_MOVE, MAX_ROUNDS
from hexwar_env.errors import InputError
from hexwar_env.stock import Stock

FOES = 4  # the nearest, whose fire a threat adds up
UNKNOWN = 1e9  # for the columns of a ruleset that is not described here


class Scales(NamedTuple):
    """The most of each, in a column's own terms. The defaults are the least that a space allows for."""

    amount: float = 16  # anything that one unit has or does, or that terrain gives
    worth: float = 16  # a unit's points, in average units
    harm: float = 64  # a model's fire in one turn, in average models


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


def _needed(stock: Stock) -> Scales:
    designs, terrains, points = stock.designs, stock.source.terrain.values(), stock.profiles["points"]
    worth = min(2 * stock.sizes["side"], points.max() / max(1, points.min()))
    amounts, shots = [(terrain.cost or 0) / 4 for terrain in terrains], 0
    cover = max(terrain.cover for terrain in terrains)
    if stock.ruleset.name == "mech":
        abilities = designs["abilities"]
        each = np.maximum(abilities["gives"], abilities["energy"]) * np.maximum(abilities["charges"], 1.0)
        totals = (each + abilities["crew"] + abilities["extra_crew"]).sum(axis=1)
        numbers = [totals, designs["battery"], designs["crew"], designs["locations"]["ap"]]
        numbers += [np.array(list(t.effect.to_dict().values())) for t in terrains if t.effect]
        amounts += [number.max(initial=0) / 10 for number in numbers]
        amounts += [cover / 4, designs["to_hit"].max() / 4]
    elif stock.ruleset.name == "galactic":
        weapons = designs["weapons"]
        amounts += [cover / 25, designs["firepower"].max() / 4, weapons["damage"].max() / 4]
        shots = max(1, weapons["shots"].sum(axis=1).max())
    return Scales(max(amounts), worth, shots * max(1, worth))


def _ceilings(ruleset: str, scales: Scales, side: int) -> dict[str, float]:
    """By `column`, or `table.column` where tables differ. One that begins with ± goes as far below 0."""
    amount, worth, harm = scales
    shared = {
        "progress own_health enemy_health ±objective_lead ±winning goal_worth goal_covered goal_contested "
        "present enemy acting damage_taken objective_pull movement targeting hit_chance kill_chance "
        "on_map blocks_sight effect objective own": 1,
        "objective_gain": 2,
        "±score_lead ±final_lead objective_distance": 4,
        "rounds_left": MAX_ROUNDS / 10,
        "±goal_progress ±enemy_progress": MAX_MOVE / 4,
        "reach range": 8,
        "±x ±y distance": 1.5 * MAX_MAP_SIDE / 10,
        "objective_route shot_route goal_moves": (NO_ROUTE + 2 * MAX_MOVE) / 10,
        "cover cost": amount,
        "points target_worth": worth,
    }
    own = {
        "mech": {
            "allocation facing second_shooting foes_to_move for_weapon for_drive for_turn for_shield "
            "for_sensors for_repair for_reactor shot_in_reach ±facing_x ±facing_y order angle averted "
            "starship missile stored_fire thrusters working asked kind target_damage": 1,
            "speed move charges": 2,
            "aimed lethality": 4,
            "target_danger": 10,
            "core ±to_hit energy ±options.energy crew shield loaded firepower turn gives ap ±damage "
            "±damage_potential ±core_damage recoil_saved absorbed hazard amount energy_short energy_wasted "
            "crew_short sure_damage ±shot_damage ±damage_forgone ±next_damage shielded": amount,
            "threat core_threat exposure sure_threat looming": FOES * amount,
            "incoming": side * amount,
            "best_damage": worth,
        },
        "galactic": {
            "activation melee shoots_next moves_next goes_first last_turn vehicle armour piercing engaged "
            "waiting fires_after_moving forfeits_move acts shoots_first charge_chance": 1,
            "shots": 4,
            "firepower abilities.damage": amount,
            "melee_damage": worth,
            "melee_threat": FOES * worth,
            "damage damage_potential best_damage": harm,
            "threat exposure": FOES * harm,
        },
    }
    groups = [*shared.items(), *own[ruleset].items()] if ruleset in own else []
    return {name: most for names, most in groups for name in names.split()}


def bounds_of(
    ruleset: str, features: Mapping[str, Sequence[str]], scales: Scales, side: int
) -> dict[str, NDArray[Any]]:
    """For each table, its columns' lows and their highs."""
    spans = {
        name.lstrip("±"): (-most if name.startswith("±") else 0, most)
        for name, most in _ceilings(ruleset, scales, side).items()
    }
    return {
        table: np.array(
            [spans.get(f"{table}.{name}") or spans.get(name, (-UNKNOWN, UNKNOWN)) for name in columns],
            np.float32,
        ).T
        for table, columns in features.items()
    }
