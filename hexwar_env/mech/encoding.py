"""How the mech game's choices are numbered as options, and read back as actions."""

from collections.abc import Mapping, Sequence

from hexwar_env.board.hexes import FACES, steps_within
from hexwar_env.compiler.kernels import kernel
from hexwar_env.compiler.lane_types import Ints
from hexwar_env.core.actions import Details, details
from hexwar_env.core.limits import MAX_ABILITIES
from hexwar_env.core.setups import NOBODY
from hexwar_env.engine.asking import move_details, offer, weapon_and_target
from hexwar_env.mech.state import ALLOCATE, FACE, MOVE, Game, Unit, Use, design_of

LAYOUT = {
    "allocation": "charges × (most extra crew + 1) + extra crew, for the ability being asked about; 0 gives "
    "it nothing. An ability that needs neither E nor crew is full already, so only its extra crew count",
    "movement": "a destination: 0 stays, and the rest spiral outwards, each ring clockwise from the hex that "
    "points at the enemy's edge of the map",
    "facing": "the number of faces to turn clockwise; 0 keeps the facing",
    "targeting": "1 + weapon × (rows per side) + the enemy's row among its side's, for one use; "
    "0 ends the volley, and fires it",
}


def head_sizes(sizes: Mapping[str, int]) -> Sequence[int]:
    allocations = (sizes["charges"] + 1) * (sizes["extra_crew"] + 1)
    return allocations, steps_within(sizes["move"]), len(FACES), 1 + sizes["weapons"] * sizes["side"]


@kernel
def offer_allocation(game: Game, use: Use, charges: int, extra_crew: int) -> None:
    """An option counts the charges beyond those that the ability holds already, as an automatic one does."""
    offer(game, (charges - use.charges) * game.setup.crew_levels + extra_crew)


@kernel
def charges_and_crew(game: Game, option: Ints) -> tuple[Ints, Ints]:
    """What the ability being asked about would hold after this option."""
    held, levels = game.units[game.state.actor].uses[game.state.ability].charges, game.setup.crew_levels
    added = option // levels if levels > 1 else option  # dividing is slow, and only starships have crew
    return held + added, option - added * levels


@kernel
def about_allocation(unit: Unit, slot: int) -> int:
    """For `State.about`: the ability, and the charges that it holds."""
    return slot + MAX_ABILITIES * unit.uses[slot].charges


@kernel
def action_details(game: Game, option: int) -> Details:
    state, unit = game.state, game.units[game.state.actor]
    if state.head == ALLOCATE:
        charges, extra_crew = charges_and_crew(game, option)
        return details(state.actor, state.ability, charges, extra_crew)
    if state.head == MOVE:
        return move_details(game, option)
    if state.head == FACE:
        return details(state.actor, (unit.facing + option) % len(FACES), 0, 0)
    if option == 0:
        return details(state.actor, NOBODY, NOBODY, 0)
    weapon, target = weapon_and_target(game, option)
    return details(state.actor, design_of(game, unit).weapons[weapon], target, 0)
