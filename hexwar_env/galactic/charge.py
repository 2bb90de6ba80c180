"""Charging (G10)."""

from hexwar_env.board.hexes import steps_within
from hexwar_env.board.paths import can_end_on, step_to
from hexwar_env.core.dice import draw, purpose, roll
from hexwar_env.core.kernels import kernel
from hexwar_env.core.log import log, log_more
from hexwar_env.core.tables import NOBODY
from hexwar_env.galactic.engagement import count_opponents
from hexwar_env.galactic.events import CHARGE
from hexwar_env.galactic.movement import find_paths, walk
from hexwar_env.galactic.state import Design, Game, Unit

D4 = 4
CHARGE_BONUS = 5
FOR_CHARGE = purpose("charge")


@kernel
def longest_charge(design: Design) -> int:
    return design.move + D4


@kernel
def arrival_chance(design: Design, cost: int) -> float:
    """That 1d4 + move pays for the path."""
    return min(max(longest_charge(design) + 1 - cost, 0), D4) * (1 / D4)


@kernel
def list_contacts(game: Game, charger: int, target: Unit, points: int) -> int:
    """After `find_paths`, put the cheapest free steps next to the target in `work.contacts`; count them."""
    work, least, count = game.work, points, 0
    around = game.setup.steps[step_to(game, game.units[charger], target.q, target.r)].neighbours
    for face in range(6):
        step = around[face]
        if step < steps_within(points) and work.spent[step] <= least and can_end_on(game, charger, step):
            if work.spent[step] < least:
                least, count = work.spent[step], 0
            work.contacts[count] = step
            count += 1
    return count


@kernel
def charge(game: Game, charger: int, victim: int) -> bool:
    """Whether it makes contact. If it falls short, the model stays where it is."""
    work, unit = game.work, game.units[charger]
    design = game.setup.designs[unit.design]
    dice, points = roll(game, FOR_CHARGE, charger, 1, D4), longest_charge(design)
    find_paths(game, charger, points)
    count = list_contacts(game, charger, game.units[victim], points)
    cost = work.spent[work.contacts[0]] if count > 0 else NOBODY
    arrived = count > 0 and dice + design.move >= cost
    log(game, CHARGE, charger, victim, dice, design.move)
    log_more(game, cost, 1 * arrived, 0, 0, 0)
    if arrived:
        walk(game, charger, work.contacts[draw(game.state.dice, count)], points)
        count_opponents(game, unit, 1)
    return arrived
