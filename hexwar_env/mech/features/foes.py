"""Which enemies the features look at."""

from hexwar_env.board.foes import add_further_foes, list_foes
from hexwar_env.board.pursuit import add_quarry, list_quarries
from hexwar_env.board.units import distance
from hexwar_env.board.weapons import may_aim_at
from hexwar_env.compiler.kernels import kernel
from hexwar_env.core.setups import NOBODY
from hexwar_env.mech.state import Game, Unit, design_of


@kernel
def list_opponents(game: Game, unit: Unit) -> int:
    """The nearest enemies but for missiles, nearest first; for a missile, its target."""
    if unit.target == NOBODY:
        return list_foes(game, unit)
    game.work.foes[0], game.work.foe_distances[0] = unit.target, distance(unit, game.units[unit.target])
    return 1


@kernel
def add_further_opponents(game: Game, unit: Unit, nearest: int, reach: int) -> int:
    """After the `nearest` that `list_opponents` found, add the other targets within reach, and count all."""
    return add_further_foes(game, unit, nearest, reach) if unit.target == NOBODY else nearest


@kernel
def choose_quarries(game: Game, unit: Unit) -> None:
    """Put in `work.quarries` the enemies that it might go after. A missile has only its target."""
    if unit.target == NOBODY:
        list_quarries(game, unit, unit.least_range)
        if game.setup.weapon_effects:
            keep_prey(game, unit)
    else:
        game.work.quarry_count = 0
        add_quarry(game, unit.target, unit.least_range, unit.reach)


@kernel
def keep_prey(game: Game, unit: Unit) -> None:
    """Drop the quarries that none of its weapons can be aimed at, unless that would leave none."""
    work, design = game.work, design_of(game, unit)
    listed, work.quarry_count = int(work.quarry_count), 0
    for rank in range(listed):
        foe, has_weapon = work.quarries[rank].unit, False
        for number in range(design.weapon_count):
            weapon = design.abilities[design.weapons[number]]
            has_weapon |= may_aim_at(weapon, design_of(game, game.units[foe]).kind)
        if has_weapon:
            add_quarry(game, foe, unit.least_range, unit.reach)
    if work.quarry_count == 0:
        work.quarry_count = listed
