"""What a battle of Galactic Warfare is made of: the unit types' tables, and the state that changes."""

from typing import Annotated, TypeAlias

from hexwar_env.board import weapons
from hexwar_env.compiler.kernels import kernel
from hexwar_env.compiler.lanes import LANES
from hexwar_env.compiler.records import Byte, Index, Record, Short, Table
from hexwar_env.core import game, setups
from hexwar_env.core.limits import MAX_ABILITIES, MAX_DAMAGE_ROLL, MAX_DICE_KINDS, MAX_UNITS
from hexwar_env.core.meanings import BY_ABILITY, BY_TYPE, DERIVED, Derived, SideNumber, UnitNumber
from hexwar_env.core.setups import MAX_STEPS
from hexwar_env.galactic.columns import AbilityRow, BattleRow, OptionRow, UnitRow

PHASES = ("activation", "melee")
ACTIVATION, HAND_TO_HAND = range(2)

HEADS = ("activation", "movement", "targeting", "melee")
ACTIVATE, MOVE, TARGET, FIGHT = range(4)

ORDERS = ("move", "shoot")  # which of the two an activated model does first

UNIT_KINDS = ("infantry", "vehicle")  # by `Design.vehicle`

MELEE_WEAPON = -1  # stands for a weapon's number, in a blow


class Weapon(weapons.Weapon):
    fires_after_moving: bool
    forfeits_move: bool
    penetration: Short
    shots: int


class Design(Record):
    """A unit type."""

    vehicle: bool
    fights: bool  # it has a melee skill
    indirect: Derived[bool]  # some weapon is
    move: int
    skill: int
    armour: int
    melee_skill: int
    weapon_count: int
    # Totals for the observation.
    reach: Derived[int]
    mobile_reach: Derived[int]  # its move and its longest range after moving; 0 if it has none
    piercing: Derived[int]
    firepower: Derived[float]
    melee_weapon: Weapon
    weapons: Annotated[Table[Weapon], MAX_ABILITIES, BY_ABILITY]


class Setup(setups.Setup):
    designs: Annotated[Table[Design], MAX_UNITS, BY_TYPE]
    odds: Annotated[Table[float], MAX_DICE_KINDS * (MAX_DAMAGE_ROLL + 2), DERIVED]  # of the rolls for damage


class Prospect(Record):
    """What a waiting model could do from where it stands. Enemies keep still, so it seldom changes."""

    stale: bool
    nearest: int  # hexes to the nearest of the foes considered
    farthest: int
    standing: float  # expected damage dealt
    forfeiting: float  # the share of that by weapons that cost it its move
    mobile: float  # by the weapons that can fire after a move
    best_standing: float  # these two on any enemy, if the nearest give no shot
    best_mobile: float
    potential: float
    threat: float


class Unit(game.Unit):
    waiting: bool  # it can still be activated in this turn
    withdrew: bool  # it left an engagement in this turn (G13)
    fight: UnitNumber  # the enemy that it has declared against, or NOBODY
    opponents: Derived[int]  # enemy infantry that it is engaged with
    prospect: Derived[Prospect]


class State(game.State):
    round_begun: bool
    first_side: SideNumber
    turn: SideNumber  # whose it is
    # The model that is activated.
    shoots_first: bool
    moved: bool
    fired: Annotated[Table[Byte], MAX_ABILITIES, BY_ABILITY]  # shots, by weapon
    # Hand to hand goes through the side's models twice: to declare, then to resolve.
    declaring: bool
    next_model: Derived[int]


class Options(game.Options, row=OptionRow, length=game.MAX_OPTIONS):
    pass


class Work(game.Work):
    battle_row: BattleRow
    unit_row: UnitRow
    ability_row: AbilityRow
    rows: Options
    contacts: Annotated[Table[Index], 6]  # the cheapest hexes next to a charge's target
    charge_costs: Annotated[Table[int], MAX_UNITS + 1]  # by option
    charge_ends: Annotated[Table[Index], MAX_UNITS + 1]  # by option: a hex at which it may make contact
    # By destination, about one foe.
    hexes: game.Numbers
    sighted: game.Numbers  # the same where it is in sight, and beyond any range elsewhere
    standing: Annotated[Table[float], MAX_STEPS + LANES]  # expected damage of all the model's weapons
    mobile: Annotated[Table[float], MAX_STEPS + LANES]  # and of those that fire after the move there


Game: TypeAlias = game.GameOf[State, Unit, Setup, Work]


@kernel
def design_of(game: Game, unit: Unit) -> Design:
    return game.setup.designs[unit.design]
