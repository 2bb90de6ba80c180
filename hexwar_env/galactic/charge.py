"""Charging (G10)."""

from hexwar_env.board.paths import TOO_FAR, cost_to_end, flood, neighbour
from hexwar_env.compiler.kernels import kernel
from hexwar_env.compiler.lane_types import Floats, Ints
from hexwar_env.core.dice import chance_in, draw, purpose, roll
from hexwar_env.core.log import log, log_more
from hexwar_env.core.setups import NOBODY
from hexwar_env.galactic.engagement import count_opponents
from hexwar_env.galactic.events import CHARGE
from hexwar_env.galactic.movement import walk
from hexwar_env.galactic.state import Design, Game, Unit

D4 = 4
CHARGE_BONUS = 5
FOR_CHARGE = purpose("charge")


@kernel
def longest_charge(design: Design) -> int:
    return design.move + D4


@kernel
def arrival_chance(design: Design, cost: Ints) -> Floats:
    """That 1d4 + move pays for the path."""
    return chance_in(longest_charge(design) + 1 - cost, D4)


@kernel
def contact_cost(game: Game, target: Unit) -> int:
    """Of the cheapest path of the last `flood` to a free hex next to the target."""
    least = TOO_FAR
    for face in range(6):
        least = min(least, cost_to_end(game, neighbour(game, target.hex, target.side, face)))
    return least


@kernel
def list_contacts(game: Game, target: Unit, cost: int) -> int:
    """Put the free hexes next to the target that cost so much in `work.contacts`, and count them."""
    count = 0
    for face in range(6):
        game.work.contacts[count] = where = neighbour(game, target.hex, target.side, face)
        count += cost_to_end(game, where) == cost
    return count


@kernel
def charge(game: Game, charger: int, victim: int) -> bool:
    """Whether it makes contact. If it falls short, the model stays where it is."""
    unit, target = game.units[charger], game.units[victim]
    design = game.setup.designs[unit.design]
    dice = roll(game, FOR_CHARGE, charger, 1, D4)
    flood(game, charger, longest_charge(design))
    cost = contact_cost(game, target)
    arrived = dice + design.move >= cost
    log(game, CHARGE, charger, victim, dice, design.move)
    log_more(game, cost if cost <= longest_charge(design) else NOBODY, 1 * arrived, 0, 0, 0)
    if arrived:
        walk(game, charger, game.work.contacts[draw(game.state.dice, list_contacts(game, target, cost))])
        count_opponents(game, unit, 1)
    return arrived
