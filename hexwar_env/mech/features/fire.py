"""The fire that one unit could give another, in lanes of places or facings."""

from hexwar_env.board.spotting import has_sight
from hexwar_env.board.weapons import may_aim_at
from hexwar_env.compiler.kernels import kernel
from hexwar_env.compiler.lane_types import Flags, Floats, Ints
from hexwar_env.compiler.lanes import ZERO, either, lesser, single
from hexwar_env.mech.arcs import AT_60, bears, could_bear
from hexwar_env.mech.attack import can_reach
from hexwar_env.mech.columns import PER_POINT
from hexwar_env.mech.missiles import is_launcher, may_launch
from hexwar_env.mech.odds import expected_damage
from hexwar_env.mech.shooting import uses_left
from hexwar_env.mech.shot import Shot, shot_at, shot_from, use_of
from hexwar_env.mech.state import TURN, Game, Unit, design_of


@kernel
def loaded_reach(one: Unit, other: Unit) -> int:
    """Beyond this, neither can fire at the other this round."""
    return max(one.reach if one.loaded else -1, other.reach if other.loaded else -1)


@kernel
def could_fire(shooter: Unit, hexes: int) -> bool:
    """This round, at a target so far away."""
    return (shooter.loaded > 0) & (hexes <= shooter.reach)


@kernel
def expected_fire(
    game: Game,
    shooter: Unit,
    target: Unit,
    shot: Shot[Ints],
    off: Ints,
    seen: Flags,
    spotted: Flags,
    nearest: int,
) -> tuple[Floats, Floats, Floats]:
    """Of its loaded weapons: as it faces, with this round's turn, and if arcs were no limit.

    No lane is nearer than `nearest`.
    """
    design, fire, turning, any_arc = game.setup.designs[shooter.design], ZERO, ZERO, ZERO
    for number in range(design.weapon_count):
        slot = design.weapons[number]
        weapon = design.abilities[slot]
        uses = uses_left(game, shooter, weapon, slot)
        if (uses > 0) & (nearest <= weapon.range) & may_aim_at(weapon, design_of(game, target).kind):
            dealt: Floats = 0.0
            for earlier in range(uses):
                dealt += expected_damage(
                    game, shooter, weapon, target, use_of(shooter, slot, shot, earlier, 0)
                )
            damage = dealt * PER_POINT
            in_range = can_reach(weapon, shot.hexes, AT_60) & has_sight(weapon, seen, spotted)
            fire = either(in_range & bears(weapon.arc, off), single(fire + damage), fire)
            may_bear = could_bear(weapon.arc, off, shooter.ready[TURN])
            turning = either(in_range & may_bear, single(turning + damage), turning)
            any_arc = either(in_range, single(any_arc + damage), any_arc)
    return fire, turning, any_arc


@kernel
def loaded_within(game: Game, shooter: Unit, target: Unit, hexes: Ints) -> Floats:
    """The damage of the charges whose range is so many hexes or more."""
    design, loaded = game.setup.designs[shooter.design], ZERO
    for number in range(design.weapon_count):
        slot = design.weapons[number]
        weapon = design.abilities[slot]
        uses = uses_left(game, shooter, weapon, slot) * may_aim_at(weapon, design_of(game, target).kind)
        loaded += single(uses * weapon.damage * PER_POINT) * (hexes <= weapon.range)
    return loaded


@kernel
def softness(unit: Unit, side: Ints) -> Floats:
    """`unit.soft[side]`: in lanes, choosing is quicker than looking up."""
    soft = unit.soft
    return either(side < 2, either(side == 0, soft[0], soft[1]), either(side == 2, soft[2], soft[3]))


@kernel
def damage_of_charges(game: Game, unit: Unit, foe: Unit, slot: int, charges: Ints, bonus: Ints) -> Floats:
    """What a weapon's charges would do to the foe once in range, split between the two shooting phases."""
    weapon, now = design_of(game, unit).abilities[slot], shot_at(unit, foe)
    shot = shot_from(min(now.hexes, weapon.range), now.side, now.cover, now.hexes > weapon.range, foe.moved)
    most = int(may_launch(game, unit, weapon)) if is_launcher(weapon) else weapon.charges
    usable = lesser(charges, most * may_aim_at(weapon, design_of(game, foe).kind))
    dealt: Floats = 0.0
    for earlier in range((weapon.charges + 1) // 2):
        damage = expected_damage(game, unit, weapon, foe, use_of(unit, slot, shot, earlier, bonus))
        dealt += either(2 * earlier < usable, damage, 0.0) + either(2 * earlier + 1 < usable, damage, 0.0)
    return dealt


@kernel
def worth_of(damage: Floats, target: Unit) -> Floats:
    """A column of damage, in average units: that share of what the target has left."""
    return lesser(damage * single(1 / PER_POINT / target.health), single(1)) * target.worth
