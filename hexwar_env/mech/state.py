"""What a mech battle is made of: the unit types' tables, and the state that changes."""

from typing import Annotated, TypeAlias

from hexwar_env.board.weapons import Weapon
from hexwar_env.compiler.kernels import kernel
from hexwar_env.compiler.lanes import LANES
from hexwar_env.compiler.records import Byte, Index, Long, Record, Short, Table
from hexwar_env.core import game, setups
from hexwar_env.core.limits import (
    MAX_ABILITIES,
    MAX_CHARGES,
    MAX_DICE,
    MAX_DICE_KINDS,
    MAX_DIE_SIDES,
    MAX_LOCATIONS,
    MAX_TERRAINS,
    MAX_UNITS,
)
from hexwar_env.core.meanings import (
    BY_ABILITY,
    BY_LOCATION,
    BY_TERRAIN,
    BY_TYPE,
    DERIVED,
    UNIT,
    Axis,
    Derived,
    FaceNumber,
    UnitNumber,
)
from hexwar_env.mech.columns import AbilityRow, BattleRow, OptionRow, UnitRow

PHASES = (
    "initiative",
    "allocation",
    "movement",
    "first_shooting",
    "shortest",
    "second_shooting",
    "restoration",
)
INITIATIVE, ALLOCATION, MOVEMENT, FIRST_SHOOTING, SHORTEST, SECOND_SHOOTING, RESTORATION = range(7)

HEADS = ("allocation", "movement", "facing", "targeting")
ALLOCATE, MOVE, FACE, TARGET = range(4)

# A drive's kind is its mode, since each mode pools its own points (M11).
KINDS = ("legs", "jets", "thrusters", "turn", "shield", "sensors", "repair", "reactor", "weapon", "vital")
LEGS, JETS, THRUSTERS, TURN, SHIELD, SENSORS, REPAIR, REACTOR, WEAPON, VITAL = range(10)

MECH, STARSHIP, SWARM, MISSILE = range(4)  # as in `schema.UNIT_KINDS`

UNCOUNTED = -1  # ammo
NO_SHOT = 99
BY_SHOT = Axis("shot", "shots", "shot_count", lambda unit: sum(gun.charges for gun in unit.weapons.values()))
NEVER_CRITICAL = MAX_DICE * MAX_DIE_SIDES + 1


class Ability(Weapon):
    kind: int
    charges: int
    energy: int
    crew: int
    extra_crew: int
    ammo: int
    gives: int  # a charge
    location: int
    # Weapons. A launcher carries its missile's damage, dice and so on, for the odds that it shows.
    min_range: int
    arc: int
    accuracy: int
    recoil: int
    falloff: int  # 0: none
    dice: int
    sides: int
    odds: Derived[int]  # where its roll's start in `Setup.odds`
    missile: int  # which of the unit's missiles it launches; NOBODY if it is no launcher
    critical_roll: Short  # or NEVER_CRITICAL
    critical_times: Short
    from_side: Short  # its `flanking`
    from_rear: Short
    drain: Short
    energy_attack: bool


class Location(Record):
    ap: int
    vital: bool
    abilities: Derived[Long]  # a bit for each
    weights: Annotated[Table[int], 4]  # by the side struck


class Design(Record):
    """A unit type."""

    kind: int
    to_hit: int
    initiative: int
    fixed_initiative: bool
    battery: int
    crew: int
    fuel: int
    location_count: int
    ability_count: int
    weapon_count: Derived[int]
    indirect: Derived[bool]  # some weapon is
    weapons: Annotated[Table[Index], MAX_ABILITIES, DERIVED]
    abilities: Annotated[Table[Ability], MAX_ABILITIES, BY_ABILITY]
    locations: Annotated[Table[Location], MAX_LOCATIONS, BY_LOCATION]


class Effect(Record):
    damage: int
    drain: int
    charge: int


class Wear(Record):
    """What a unit lacks at the start, of what a new one has."""

    energy: int
    ap: Annotated[Table[Short], MAX_LOCATIONS]
    ammo: Annotated[Table[Short], MAX_ABILITIES]


class Setup(setups.Setup):
    immediate_damage: bool
    live_terrain: Derived[bool]
    worn: Derived[bool]  # some unit does not start as new
    crew_levels: Derived[int]  # an allocation option is charges × this + extra crew
    effects: Annotated[Table[Effect], MAX_TERRAINS + 1, BY_TERRAIN]
    designs: Annotated[Table[Design], MAX_UNITS, BY_TYPE]
    wear: Annotated[Table[Wear], MAX_UNITS, DERIVED]  # by unit
    # For one kind of roll after another, the chance of each total or more.
    odds: Annotated[Table[float], MAX_DICE_KINDS * (MAX_DICE * MAX_DIE_SIDES + 2), DERIVED]


class Use(Record):
    """What one unit has given an ability in this round, and used of it. Its index is the ability's slot."""

    points: int  # of movement, turning, shield and so on; a weapon's are its charges
    charges: Short
    extra_crew: Short
    ammo: Short
    fired: Short  # since recoil was reset
    declared: Derived[Short]  # in the volley being declared


class Unit(game.Unit):
    moved: bool  # in this round
    facing: FaceNumber
    energy: int
    energy_owed: int  # drained beyond the store (M21)
    crew: int  # not allocated
    initiative: int
    order: int  # its place in `State.order`; NOBODY if it has none
    target: UnitNumber  # a missile's
    launched: int  # in which round
    lost: Annotated[Long, BY_ABILITY]  # a bit for each ability that is out (M14)
    wrecked: Derived[Long]  # and for each whose location is at 0 AP
    # The totals of `totals.py`.
    loaded: Derived[int]  # damage of the charges in its weapons
    firepower: Derived[int]  # damage of its working weapons at full charges
    energy_firepower: Derived[int]
    speed: Derived[int]
    drive: Derived[int]  # the mode of that move
    turning: Derived[int]  # faces, at full charges
    least_range: Derived[int]
    damage_for_energy: Derived[float]  # the best of the weapons that need E saved up
    output: Derived[int]
    core_left: Derived[int]  # AP of its weakest vital location
    soft: Annotated[Table[float], 4, DERIVED]  # by side struck: the chance of a vital or wrecked location
    ready: Annotated[Table[int], len(KINDS), DERIVED]  # the `points` of its abilities, by kind
    uses: Annotated[Table[Use], MAX_ABILITIES, BY_ABILITY]
    ap: Annotated[Table[Short], MAX_LOCATIONS, BY_LOCATION]


class DeclaredShot(Record):
    weapon: Index
    target: Annotated[Index, UNIT]


class Opening(Record):
    """What one weapon could do this round, if the enemies stayed where they are."""

    slot: Short
    route: Short  # movement points to the nearest hex from which it has a shot, with a turn; or NO_SHOT
    route_ahead: Short  # the same without a turn
    charges: Short  # the most that it could take
    energy: Short  # for each
    soon: bool  # it may have a shot next round
    target: int  # of that shot, or else the nearest enemy
    damage: float  # expected of each charge, on average


class Outlook(Record):
    """What the round offers the unit that is allocating. Nothing that it allocates changes this."""

    goal_route: int
    incoming: int
    incoming_energy: int
    openings: Annotated[Table[Opening], MAX_ABILITIES]  # by weapon
    order: Annotated[Table[Byte], MAX_ABILITIES]  # of the weapons: most damage for an E first


class State(game.State):
    per_ap: Annotated[Table[float], 2, DERIVED]  # by side: 1 ÷ the AP of its average unit
    turn: int  # places of the initiative order that have had their turn in this phase
    last_place: int  # in this round's initiative order
    ability: int  # the one being asked about
    shot_count: int  # declared so far in `volley`
    shots_taken: Derived[int]  # of those
    order: Annotated[Table[Short], MAX_UNITS, DERIVED]  # units by initiative, worst first; NOBODY in a gap
    volley: Annotated[Table[DeclaredShot], MAX_ABILITIES * MAX_CHARGES, BY_SHOT]


class Options(game.Options, row=OptionRow, length=game.MAX_OPTIONS):
    pass


class Work(game.Work):
    battle_row: BattleRow
    unit_row: UnitRow
    ability_row: AbilityRow
    rows: Options
    reach_count: int
    reach: game.Numbers  # the steps that a unit's longest move could end on
    route_costs: game.Numbers  # of each
    face_gains: Annotated[Table[float], 6 + LANES]
    pools: Annotated[Table[int], len(KINDS)]
    aimed: Annotated[Table[int], MAX_UNITS]


Game: TypeAlias = game.GameOf[State, Unit, Setup, Work]


@kernel
def design_of(game: Game, unit: Unit) -> Design:
    return game.setup.designs[unit.design]
