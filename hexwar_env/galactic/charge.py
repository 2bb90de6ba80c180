"""Charging (G10)."""

from hexwar_env.board.paths import TOO_FAR, cost_to_end, flood, neighbour
from hexwar_env.board.travel import follow_path, tell_path
from hexwar_env.board.units import move
from hexwar_env.compiler.kernels import kernel
from hexwar_env.compiler.lane_types import Floats, Ints
from hexwar_env.core.dice import chance_in, draw, purpose, roll
from hexwar_env.galactic.engagement import engage
from hexwar_env.galactic.events import log_charge
from hexwar_env.galactic.movement import BERTH
from hexwar_env.galactic.state import Design, Game, Unit, design_of

D4 = 4
FOR_CHARGE = purpose("charge")


@kernel
def longest_charge(design: Design) -> int:
    return design.move + D4


@kernel
def charge_reach(design: Design) -> int:
    """The distance to the furthest enemy that a charge over open ground could end beside."""
    return longest_charge(design) + 1


@kernel
def arrival_chance(design: Design, cost: Ints) -> Floats:
    """That 1d4 + move pays for the path."""
    return chance_in(longest_charge(design) + 1 - cost, D4)


@kernel
def contact_cost(game: Game, target: Unit) -> int:
    """G10: the cost of the empty hex beside the target that is cheapest to reach, in the last `flood`."""
    least = TOO_FAR
    for face in range(6):
        least = min(least, cost_to_end(game, neighbour(game, target.hex, target.side, face)))
    return least


@kernel
def list_contacts(game: Game, target: Unit, cost: int) -> int:
    """Put the empty hexes beside the target that cost so much in `work.contacts`, and count them."""
    count = 0
    for face in range(6):
        game.work.contacts[count] = where = neighbour(game, target.hex, target.side, face)
        count += cost_to_end(game, where) == cost  # kept or overwritten, with no branch to guess wrong
    return count


@kernel
def charge(game: Game, unit: Unit, target: Unit) -> bool:
    """G10: the model can cover its `move` plus 1d4. True if it makes contact; if not, it stays put."""
    design = design_of(game, unit)
    dice = roll(game, FOR_CHARGE, unit.number, 1, D4)
    flood(game, unit.number, longest_charge(design))
    cost = contact_cost(game, target)
    arrived = dice + design.move >= cost
    log_charge(game, unit, target, dice, cost, cost <= longest_charge(design), arrived)
    if not arrived:
        return False
    contact = int(game.work.contacts[draw(game.state.dice, list_contacts(game, target, cost))])
    where = follow_path(game, unit, contact, False, BERTH, 0)
    tell_path(game, unit)
    if where != unit.hex:
        move(game, unit, where)
        engage(game, unit)
    return where == contact
