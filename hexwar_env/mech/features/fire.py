"""The fire that one unit could give another, in lanes of places or facings."""

from hexwar_env.board.units import distance
from hexwar_env.compiler.kernels import kernel
from hexwar_env.compiler.lane_types import Floats, Ints
from hexwar_env.compiler.lanes import ZERO, either, lesser, single
from hexwar_env.mech.arcs import AT_60, bears, could_bear
from hexwar_env.mech.attack import attack_modifier, can_reach, total_needed
from hexwar_env.mech.columns import PER_POINT
from hexwar_env.mech.missiles import is_launcher, may_launch
from hexwar_env.mech.odds import expected_damage, hit_chance
from hexwar_env.mech.shooting import uses_left
from hexwar_env.mech.state import TURN, Game, Unit, design_of


@kernel
def loaded_reach(one: Unit, other: Unit) -> int:
    """Beyond this, neither can fire at the other this round."""
    return max(one.reach if one.loaded else -1, other.reach if other.loaded else -1)


@kernel
def expected_fire(
    game: Game, shooter: Unit, needed: Ints, hexes: Ints, off: Ints, nearest: int
) -> tuple[Floats, Floats, Floats]:
    """Of its loaded weapons: as it faces, with this round's turn, and if arcs were no limit.

    No lane is nearer than `nearest`.
    """
    design, fire, turning, any_arc = game.setup.designs[shooter.design], ZERO, ZERO, ZERO
    for number in range(design.weapon_count):
        slot = design.weapons[number]
        weapon = design.abilities[slot]
        uses = uses_left(game, shooter, weapon, slot)
        if (uses > 0) & (nearest <= weapon.range):
            modifier = attack_modifier(shooter, weapon, shooter.uses[slot], hexes)
            damage = expected_damage(game.setup, weapon, needed - modifier, uses) * PER_POINT
            in_range = can_reach(weapon, hexes, AT_60)
            fire = either(in_range & bears(weapon.arc, off), single(fire + damage), fire)
            may_bear = could_bear(weapon.arc, off, shooter.ready[TURN])
            turning = either(in_range & may_bear, single(turning + damage), turning)
            any_arc = either(in_range, single(any_arc + damage), any_arc)
    return fire, turning, any_arc


@kernel
def loaded_within(game: Game, shooter: Unit, hexes: Ints) -> Floats:
    """The damage of the charges whose range is so many hexes or more."""
    design, loaded = game.setup.designs[shooter.design], ZERO
    for number in range(design.weapon_count):
        slot = design.weapons[number]
        weapon = design.abilities[slot]
        damage = single(uses_left(game, shooter, weapon, slot) * weapon.damage * PER_POINT)
        loaded += damage * (hexes <= weapon.range)
    return loaded


@kernel
def softness(unit: Unit, side: Ints) -> Floats:
    """`unit.soft[side]`: in lanes, choosing is quicker than looking up."""
    soft = unit.soft
    return either(side < 2, either(side == 0, soft[0], soft[1]), either(side == 2, soft[2], soft[3]))


@kernel
def damage_of_charges(game: Game, unit: Unit, foe: Unit, slot: int, charges: Ints, bonus: Ints) -> Floats:
    """What a weapon's charges would do to the foe once in range, split between the two shooting phases."""
    setup, weapon = game.setup, design_of(game, unit).abilities[slot]
    modifier = attack_modifier(unit, weapon, unit.uses[slot], min(distance(unit, foe), weapon.range))
    needed = total_needed(setup, foe, foe.cover) - modifier - bonus * (not is_launcher(weapon))
    usable = lesser(charges, int(may_launch(game, unit, weapon)) if is_launcher(weapon) else weapon.charges)
    first: Floats = 0.0
    second: Floats = 0.0
    for earlier in range((weapon.charges + 1) // 2):
        chance = hit_chance(setup, weapon, needed + earlier * weapon.recoil)
        first, second = first + chance * (2 * earlier < usable), second + chance * (2 * earlier + 1 < usable)
    return first * weapon.damage + second * weapon.damage


@kernel
def worth_of(damage: Floats, target: Unit) -> Floats:
    """A column of damage, in average units: that share of what the target has left."""
    return lesser(damage * single(1 / PER_POINT / target.health), single(1)) * target.worth
