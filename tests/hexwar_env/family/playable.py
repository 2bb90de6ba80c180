"""What must hold of every drawn battle, worked out from the scenario alone."""

import heapq
from itertools import product

from hexwar_env.family.troops import recruiting_of
from hexwar_env.render.scene import distance


def route_costs(scenario, start, stride):
    """From `start` to each hex, over harmless ground that costs at most `stride`."""
    tolls = {
        (column, row): terrain.cost
        for row, line in enumerate(scenario.grid)
        for column, name in enumerate(line)
        if name and (terrain := scenario.terrain[name]).safe_to_deploy and terrain.cost <= stride
    }
    costs, waiting = {start: 0}, [(0, start)]
    while waiting:
        cost, (column, row) = heapq.heappop(waiting)
        slant = 1 if row % 2 else -1
        for east, south in ((1, 0), (-1, 0), (0, 1), (0, -1), (slant, 1), (slant, -1)):
            if (to := (column + east, row + south)) in tolls and to not in costs:
                costs[to] = cost + tolls[to]
                heapq.heappush(waiting, (costs[to], to))
    return costs


def armies_of(scenario):
    return [[unit for unit in scenario.roster if unit.side == side] for side in (0, 1)]


def check_playable(family, scenario):
    rules, types, armies = recruiting_of(family.ruleset), scenario.units, armies_of(scenario)
    assert len(scenario.grid) <= family.most_rows
    assert len(scenario.grid[0]) <= family.most_columns
    assert (
        family.settings.objectives[0] <= len({o.at for o in scenario.objectives}) == len(scenario.objectives)
    )
    assert len(scenario.objectives) <= family.most_objectives
    assert family.settings.rounds[0] <= scenario.rounds <= family.settings.rounds[1]
    for army, foes in (armies, armies[::-1]):
        assert sum(1 + len(types[unit.type].launchers) for unit in army) <= family.most_units
        prey = [dict(zip(types, rules.prey(types[unit.type], types), strict=True)) for unit in army]
        assert all(any(harms[foe.type] for harms in prey) for foe in foes)
        for unit, foe in product(army, foes):
            assert distance(unit.at, foe.at) > max(5, rules.lunge(types[unit.type]))
        for unit in army:
            assert scenario.terrain[scenario.grid[unit.at[1]][unit.at[0]]].safe_to_deploy
            costs = route_costs(scenario, unit.at, rules.stride(types[unit.type]))
            march = rules.pace(types[unit.type]) * scenario.rounds
            assert all(foe.at in costs for foe in foes)
            assert min(costs[foe.at] for foe in foes) < march
            assert all(costs[objective.at] <= march + 1 for objective in scenario.objectives)


def is_last_resort(scenario):
    return len(scenario.roster) == 2 and len(scenario.terrain) == 1 and all(map(all, scenario.grid))
