"""A family as the numbers that compiled code draws from."""

import statistics
from typing import Annotated, Any

import numpy as np
from numpy.typing import NDArray

from hexwar_env.compiler.records import Byte, Record, Short, Table
from hexwar_env.core.limits import MAX_TERRAINS, MAX_UNITS
from hexwar_env.family.playability import march_rounds
from hexwar_env.family.settings import Maps, Missions, Settings
from hexwar_env.family.troops import PLAIN_WEIGHT, Troops, depth_needed, gap_needed, recruiting_of
from hexwar_env.scenario.battlefield import Terrain

FIELDS, ROOMS, STREETS, MAZE, CAVES, RIVER, ISLANDS, FRONT = range(len(Maps.model_fields))
CERTAIN = 10_000  # a share of 1
OPENNESS = (0, 2)  # of a cramped map and of a bare one
HARM_SCALE = 1_000_000
MISSIONS = tuple(Missions.model_fields)
EVEN_TERMS = (100, 100)
MISSION_TERMS = {"convoy": (100, 60), "last_stand": (120, 50), "breakthrough": (100, 60), "relief": (90, 60)}


class Span(Record):
    least: int
    most: int


class Choices(Record):
    """The terrains that may play one part."""

    count: int
    terrains: Annotated[Table[int], MAX_TERRAINS]


class Troop(Record):
    points: int
    unit_count: int  # itself and its missiles
    pace: int
    stride: int
    gap: int
    commander: int  # the type that it may be promoted to; itself if none
    prey: Annotated[Table[Byte], MAX_UNITS]
    harms: Annotated[Table[int], len(OPENNESS), MAX_UNITS]  # to each type, of HARM_SCALE


class Terms(Record):
    """What makes a mission fair, in percent."""

    odds: int  # the attacker's points, of the defender's
    fight: int  # the rounds that the attacker has besides its march, of `fight_rounds`


class Plan(Record):
    across: Span
    map_weights: Annotated[Table[int], len(Maps.model_fields)]
    symmetric: int  # of CERTAIN
    cover: Choices
    wall: Choices
    water: Choices
    ford: Choices
    hazard: Choices
    costs: Annotated[Table[int], MAX_TERRAINS + 1]  # 0 where a unit may not start, nor a route lead
    objectives: Span
    side_objectives: Span
    objective_points: Span
    army_points: Span
    most_units: int
    commanders: int  # of CERTAIN
    rounds: Span
    march_rounds: int
    fight_rounds: int
    shallowest: int  # hexes between the armies' edges of the map
    furthest_start: int  # hexes between the armies, however large the map
    duellist: int
    has_missions: bool
    mission_weights: Annotated[Table[int], len(MISSIONS)]
    terms: Annotated[Table[Terms], len(MISSIONS)]
    fog: int  # of CERTAIN
    sight: Span
    troops: Annotated[Table[Troop], MAX_UNITS]
    pool_size: int
    pool: Annotated[Table[Short], PLAIN_WEIGHT * MAX_UNITS]  # each type as often as its weight


def make_plan(settings: Settings, terrain: dict[str, Terrain], troops: Troops, duellist: str) -> NDArray[Any]:
    plans = Plan.zeros(1)
    plan = plans[0]
    plan.across, plan.rounds, plan.march_rounds = settings.size, settings.rounds, march_rounds(settings)
    plan.objectives, plan.objective_points = settings.objectives, settings.objective_points
    plan.side_objectives = settings.side_objectives or (0, 0)
    plan.army_points, plan.most_units = settings.army_points, settings.most_units
    plan.symmetric, plan.commanders = (
        round(settings.symmetric * CERTAIN),
        round(settings.commanders * CERTAIN),
    )
    plan.map_weights = list(settings.maps.given().values())
    for part in ("cover", "wall", "water", "ford", "hazard"):
        numbers = [list(terrain).index(name) for name in getattr(settings.ground, part)]
        plan[part].count, plan[part].terrains[: len(numbers)] = len(numbers), numbers
    plan.costs[: len(terrain)] = [kind.cost * kind.safe_to_deploy for kind in terrain.values()]
    _list_troops(plan, settings.ruleset, troops, duellist)
    if settings.missions:
        plan.has_missions, plan.mission_weights = True, list(settings.missions.given().values())
    terms = MISSION_TERMS | getattr(recruiting_of(settings.ruleset), "MISSION_TERMS", {})
    plan.terms = [terms.get(mission, EVEN_TERMS) for mission in MISSIONS]
    if settings.fog:
        plan.fog, plan.sight = round(settings.fog.share * CERTAIN), settings.fog.sight
    return plans


def _list_troops(plan: Any, ruleset: str, troops: Troops, duellist: str) -> None:
    rules, numbers = recruiting_of(ruleset), {name: number for number, name in enumerate(troops.units)}
    for troop, (name, unit) in zip(plan.troops, troops.units.items(), strict=False):
        troop.points, troop.unit_count = unit.points, 1 + len(unit.launchers)
        troop.pace, troop.stride, troop.gap = rules.pace(unit), rules.stride(unit), gap_needed(rules, unit)
        troop.commander = numbers[troops.commanders.get(name, name)]
        troop.prey[: len(numbers)] = rules.prey(unit, troops.units)
    for ground, openness in enumerate(OPENNESS):
        harms = rules.harms(troops.units, openness)
        rounded = 1 + np.rint(harms / harms.max() * HARM_SCALE)  # so that every machine has the same
        plan.troops["harms"][: len(numbers), ground, : len(numbers)] = rounded
    pool = np.repeat([numbers[name] for name in troops.weights], list(troops.weights.values()))
    plan.pool_size, plan.pool[: len(pool)], plan.duellist = len(pool), pool, numbers[duellist]
    plan.fight_rounds = rules.FIGHT_ROUNDS
    typical_march = statistics.median_low(plan.troops["pace"][pool].tolist()) * int(plan.march_rounds)
    plan.shallowest = depth_needed(rules, troops.units[duellist])
    plan.across.least = max(plan.across.least, plan.shallowest)
    plan.furthest_start = max(typical_march * 2 // 3, plan.shallowest)
