"""Moves and charges on random ground, against a plain search (B4, G4, G10)."""

import heapq
import random

import pytest

from hexwar_env.galactic.actions import Melee
from tests.hexwar_env.galactic.drills import (
    activate,
    destinations,
    drill,
    features,
    hand_to_hand,
    named,
    targets,
    trooper,
)

COSTS = {".": 1, "r": 2}


def neighbours(column, row):
    shift = row % 2
    return {(column - 1, row), (column + 1, row)} | {
        (column + shift - back, row + down) for back in (0, 1) for down in (-1, 1)
    }


def cheapest(ground, start, enemies):
    costs, queue = {}, [(0, start)]
    while queue:
        cost, here = heapq.heappop(queue)
        if here not in costs:
            costs[here] = cost
            for there in neighbours(*here) & ground.keys() - enemies:
                heapq.heappush(queue, (cost + ground[there], there))
    return costs


@pytest.mark.parametrize("seed", range(60))
def test_g4_g10_moves_and_charges_agree_with_a_plain_search(seed):
    rng = random.Random(seed)
    columns, rows = rng.choice([(1, 30), (2, 12), (3, 9), (7, 7), (9, 9), (30, 1), (24, 12), (128, 3)])
    symbols = {(column, row): rng.choice(".......rrW") for row in range(rows) for column in range(columns)}
    start, friend, *enemies = places = rng.sample(sorted(symbols), 5)
    symbols |= dict.fromkeys(places, ".")
    ground, move = (
        {at: COSTS[symbol] for at, symbol in symbols.items() if symbol in COSTS},
        rng.choice([1, 3, 4, 7, 20]),
    )
    red = {"ann": trooper(*start, move=move), "amy": trooper(*friend, melee_skill=None)}
    blue = {f"foe{number}": trooper(*at) for number, at in enumerate(enemies)}
    drawn = "\n".join("".join(symbols[column, row] for column in range(columns)) for row in range(rows))
    battle, costs = drill(red, blue, drawn), cheapest(ground, start, set(enemies))
    free = {at: cost for at, cost in costs.items() if at not in places}
    beside = set().union(*(neighbours(*at) for at in enemies))

    moving = battle.clone()
    activate(moving, "ann", "move")
    ends = {at for at, cost in free.items() if cost <= move} - beside
    assert (destinations(moving) - {start} if moving.decision.kind == "movement" else set()) == ends
    if ends:
        path = named(moving.apply(moving.legal_actions()[-1]), "moved")[0].path
        assert sum(ground[at] for at in path[1:]) == costs[path[-1]]

    if start not in beside:
        hand_to_hand(battle)
        needed = {name: min(free.get(at, 99) for at in neighbours(*unit[0])) for name, unit in blue.items()}
        chances = {name: min(move + 5 - cost, 4) / 4 for name, cost in needed.items() if cost <= move + 4}
        offered = targets(battle) if battle.decision.kind == "melee" else ()
        assert {name: features(battle, Melee("ann", name))["charge_chance"] for name in offered} == chances
