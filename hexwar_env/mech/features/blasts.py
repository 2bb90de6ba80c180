"""Features of blasts: whom a shot would catch, and where a unit could be caught."""

from hexwar_env.board.weapons import could_catch, list_blast, mark_blast, may_aim_at
from hexwar_env.compiler.kernels import kernel
from hexwar_env.mech.columns import PER_POINT
from hexwar_env.mech.missiles import is_launcher
from hexwar_env.mech.odds import forecast
from hexwar_env.mech.shooting import uses_left
from hexwar_env.mech.shot import shot_at, use_of
from hexwar_env.mech.state import Ability, Game, Unit, design_of


@kernel
def describe_blast(
    game: Game, option: int, shooter: Unit, weapon: Ability, target: Unit, each: float
) -> None:
    """Of a shot that expects to deal so much damage to `each` unit around its target."""
    caught, friends = list_blast(game, shooter, weapon, target), 0
    for rank in range(caught):
        friends += game.units[game.work.blasted[rank]].side == shooter.side
    game.work.rows.blast_dealt[option] = (caught - friends) * each * PER_POINT
    game.work.rows.blast_taken[option] = friends * each * PER_POINT


@kernel
def describe_blast_risks(game: Game, unit: Unit, move: int) -> None:
    """At each destination: from the loaded weapons of either side, aimed at some other unit."""
    for index in range(game.setup.unit_count):
        shooter = game.units[index]
        if shooter.alive and shooter.loaded:
            design = design_of(game, shooter)
            for number in range(design.weapon_count):
                if design.abilities[design.weapons[number]].blast > 0:
                    mark_risks(game, unit, move, shooter, design.weapons[number])


@kernel
def mark_risks(game: Game, unit: Unit, move: int, shooter: Unit, slot: int) -> None:
    weapon, first = design_of(game, shooter).abilities[slot], game.setup.first_unit
    uses = uses_left(game, shooter, weapon, slot)
    if uses == 0 or is_launcher(weapon) or (unit.reserve and shooter.number == unit.number):
        return
    for index in range(first[1 - shooter.side], first[2 - shooter.side]):
        target = game.units[index]
        in_reach = could_catch(unit, move, shooter, weapon, target)
        if in_reach and may_aim_at(weapon, design_of(game, target).kind):
            shot = use_of(shooter, slot, shot_at(shooter, target), 0, 0)
            harm = uses * forecast(game, shooter, weapon, target, shot).blast * PER_POINT
            mark_blast(game, game.work.rows.blast_taken, unit, weapon, target, harm)
