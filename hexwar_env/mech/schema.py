"""Units, terrain and scenarios of the mech game, as they are written (M1-M7, M16-M22)."""

import math
from collections import Counter
from collections.abc import Iterator, Mapping
from functools import cached_property
from itertools import product
from typing import Annotated, Any, ClassVar, Literal, get_args

from pydantic import BeforeValidator, Field

from hexwar_env.core import limits
from hexwar_env.files.document import KeyPath, lookup
from hexwar_env.files.fields import (
    WHOLE,
    Amount,
    FrozenDict,
    Modifier,
    Name,
    Named,
    Positive,
    at_most,
    between,
    one_of,
)
from hexwar_env.files.model import Model
from hexwar_env.files.problems import Problem
from hexwar_env.files.suggest import fold, quote
from hexwar_env.mech.wear import check_amounts, missing
from hexwar_env.scenario import battlefield, model, unit_type
from hexwar_env.scenario.armies import Squad
from hexwar_env.scenario.unit_type import Launcher, Mobility, RecordSheet
from hexwar_env.scenario.weapon_effects import (
    BLAST,
    EFFECTS,
    INDIRECT,
    ONLY_AGAINST,
    Blast,
    Dice,
    Harmful,
    in_words,
    kinds_among,
    or_dice,
    read_dice,
)

AbilityKind = Literal["weapon", "drive", "turn", "shield", "sensors", "repair", "reactor", "vital"]
UnitKind = Literal["mech", "starship", "swarm", "missile"]
UNIT_KINDS = get_args(UnitKind)
Mode = Literal["legs", "jets", "thrusters"]
Arc = Literal["front", "wide", "broadside", "turret"]
Timing = Literal["checks", "immediate"]

STRUCK_SIDES = ("front", "left", "right", "rear")
MECH_LOCATIONS = 8
SWARM_LOCATIONS = ("existence", "movement", "attacks")
MISSILE_INITIATIVE = 20
COSTS = "charges energy ammo crew extra_crew"
ON_A_HIT = ("critical", "flanking", "drain", "blast")
MOST_TIMES = 10
GIVES = {
    "weapon": "mean_damage",
    "drive": "move",
    "turn": "faces",
    "shield": "absorbs",
    "sensors": "bonus",
    "repair": "restores",
    "reactor": "output",
}


def _dice(value: Any) -> str:
    return str(read_dice(value, advice=" (a bonus goes in `accuracy`)"))


def _four_weights(value: Any) -> Any:
    if not isinstance(value, list | tuple) or len(value) != len(STRUCK_SIDES):
        raise ValueError(f"write four numbers: [{', '.join(STRUCK_SIDES)}]")
    return value


Range = Annotated[int, between(0, limits.MAX_RANGE), WHOLE]


class Critical(Model):
    """M24: a hit whose dice alone reach `roll` multiplies its damage."""

    roll: Positive = Field(description="The least total of the attack's dice, without modifiers.")
    times: Annotated[int, between(2, MOST_TIMES), WHOLE] = Field(2, description="Multiplies the damage.")

    def __str__(self) -> str:
        return f"× {self.times} on {self.roll} or more"


class Flanking(Model):
    """M24: added to the attack roll, by the side struck."""

    side: Modifier = Field(0, description="Against the target's left or right.")
    rear: Modifier = Field(0, description="Against its rear.")

    def __str__(self) -> str:
        return f"{self.side:+} on a side and {self.rear:+} on the rear"


class Ability(Model, Harmful):
    """Something a unit can do while the location that holds it lasts (M7)."""

    KIND_KEYS: ClassVar[Mapping[str, str]] = {
        "weapon": f"{COSTS} damage range! min_range arc accuracy recoil falloff energy_attack dice launches "
        + " ".join(EFFECTS),
        "drive": f"{COSTS} move! mode!",
        "turn": f"{COSTS} faces!",
        "shield": f"{COSTS} absorbs!",
        "sensors": f"{COSTS} bonus!",
        "repair": f"{COSTS} restores!",
        "reactor": f"{COSTS} output!",
        "vital": "",
    }

    kind: Annotated[AbilityKind, one_of(*get_args(AbilityKind))]
    charges: Annotated[int, between(1, limits.MAX_CHARGES), WHOLE] = Field(1, description="Most in a round.")
    energy: Amount = Field(0, description="E for each charge.")
    ammo: Amount | None = Field(None, description="Charges in the whole battle. Default: uncounted.")
    crew: Amount = Field(0, description="Crew needed to take any charge (starships).")
    extra_crew: Annotated[int, between(0, limits.MAX_EXTRA_CREW), WHOLE] = Field(
        0, description="Further crew it can take, each adding 1 (starships)."
    )
    damage: Annotated[int | str, or_dice(Amount)] = Field(0, description="AP taken by a hit, or dice.")
    range: Range = Field(0, description="Furthest target, in hexes.")
    min_range: Range = Field(0, description="Nearest target, in hexes.")
    arc: Annotated[Arc, one_of(*get_args(Arc))] = Field("front", description="Where it can fire.")
    accuracy: Modifier = Field(0, description="Added to the attack roll.")
    recoil: Amount = Field(0, description="The k-th use in a phase takes k times this off the roll.")
    falloff: Positive | None = Field(None, description="1 off the roll for every so many hexes.")
    energy_attack: bool = Field(False, description="Shields absorb its damage.")
    dice: Annotated[str, BeforeValidator(_dice)] = Field("4d6", description="The attack roll.")
    launches: Name | None = Field(None, description="The missile type that it fires instead of rolling.")
    critical: Critical | None = Field(None, description="A high roll multiplies the damage.")
    flanking: Flanking | None = Field(None, description="Added to the attack roll, by the side struck.")
    drain: Amount | None = Field(None, description="E that a hit also takes from the target.")
    blast: Blast | None = BLAST
    indirect: bool | None = INDIRECT
    only_against: Annotated[tuple[str, ...], kinds_among(UnitKind)] | None = ONLY_AGAINST
    mode: Annotated[Mode, one_of(*get_args(Mode))] = Field("legs", description="How the drive moves.")
    move: Annotated[int, between(0, limits.MAX_MOVE), WHOLE] = Field(
        0, description="Movement points a charge."
    )
    faces: Amount = Field(0, description="Faces of turning a charge.")
    absorbs: Amount = Field(0, description="Shield points a charge.")
    bonus: Amount = Field(0, description="Added to all the unit's attack rolls, a charge.")
    restores: Amount = Field(0, description="AP repaired a charge.")
    output: Amount = Field(0, description="E replenished a charge.")

    @property
    def gives(self) -> int:
        """What one charge is worth."""
        return math.ceil(getattr(self, GIVES[self.kind])) if self.kind in GIVES else 0

    @property
    def most_points(self) -> int:
        """With all its charges and extra crew."""
        return self.charges * self.gives + self.extra_crew

    @property
    def rolls(self) -> list[Dice]:
        """A weapon's attack roll, and then its damage if that is rolled."""
        return [dice for dice in (read_dice(self.dice), self.damage_dice) if dice]

    def check(self) -> Iterator[Problem]:
        if self.kind == "weapon" and not self.launches and "damage" not in self.model_fields_set:
            yield Problem(("damage",), "is required, unless the weapon `launches` a missile")
        if self.launches and self.damage:
            yield Problem(("damage",), "a launcher deals none; set the damage on the missile's own weapon")
        for key in ON_A_HIT:
            if self.launches and getattr(self, key):
                yield Problem((key,), "a launcher does not hit; set this on the missile's own weapon")
        if self.critical and self.critical.roll > (most := self.rolls[0].most):
            yield Problem(
                ("critical", "roll"), f"is {self.critical.roll}, but {self.dice} rolls {most} at most"
            )
        if self.min_range > self.range:
            yield Problem(("min_range",), f"is {self.min_range}, which is beyond the range of {self.range}")

    def describe(self) -> str:
        """What it does, leaving out whatever has its default value."""
        shown = [key for key in self.keys_of(self.kind) if key != "kind" and key not in COSTS.split()]
        values = {key: getattr(self, key) for key in shown}
        return ", ".join(
            in_words(key, value)
            for key, value in values.items()
            if (value and value != type(self).model_fields[key].default) or key in ("arc", "mode")
        )

    def describe_cost(self) -> str:
        parts = [
            f"{self.charges} × {self.energy} E" if self.energy else self.charges > 1 and f"{self.charges} ×",
            self.ammo is not None and f"ammo {self.ammo}",
            self.crew and f"crew {self.crew}",
            self.extra_crew and f"+{self.extra_crew} extra crew",
        ]
        return ", ".join(part for part in parts if isinstance(part, str))


class Location(Model):
    ap: Positive = Field(description="Armour points.")
    weights: Annotated[tuple[Amount, Amount, Amount, Amount], BeforeValidator(_four_weights)] = Field(
        (1, 1, 1, 1), description="How likely a hit lands here, from the [front, left, right, rear]."
    )
    abilities: Named[Ability]

    @property
    def is_vital(self) -> bool:
        return any(ability.kind == "vital" for ability in self.abilities.values())

    def check(self) -> Iterator[Problem]:
        """M1: a location has armour points, and carries at least one ability."""
        if not self.abilities:
            yield Problem(("abilities",), "a location holds at least one ability")


def _few_enough_abilities(locations: Any) -> Any:
    """Counted before they are read, so that a huge unit is refused quickly."""
    count = 0
    for location in locations.values() if isinstance(locations, dict) else ():
        held = location.abilities if isinstance(location, Location) else lookup(location, "abilities")
        count += len(held) if isinstance(held, dict) else 0
    if count > limits.MAX_ABILITIES:
        raise ValueError(f"hold {count} abilities; the limit is {limits.MAX_ABILITIES}")
    return locations


class UnitType(unit_type.UnitType):
    HAS_FACING: ClassVar[bool] = True
    STATE_KEYS: ClassVar[tuple[str, ...]] = ("ap", "energy", "ammo")
    KIND_KEYS: ClassVar[Mapping[str, str]] = {
        "mech": "points! battery!",
        "starship": "points! battery! crew!",
        "swarm": "points!",
        "missile": "points fuel!",
    }

    kind: Annotated[UnitKind, one_of(*get_args(UnitKind))]
    to_hit: Amount = Field(description="An attack must beat this.")
    initiative: Modifier = Field(0, description="Added to 2d6 each round.")
    fixed_initiative: Modifier | None = Field(None, description="Used instead of a roll. A missile's is 20.")
    battery: Amount = Field(0, description="Most E in store.")
    crew: Amount = Field(0, description="Crew to allocate each round.")
    fuel: Amount = Field(0, description="Rounds that a missile flies after the round of its launch.")
    locations: Annotated[
        Named[Location], BeforeValidator(_few_enough_abilities), at_most(limits.MAX_LOCATIONS, "locations")
    ] = Field(description="Hit locations. The first is the core, and holds a vital ability.")

    @cached_property
    def abilities(self) -> dict[str, Ability]:
        """All of them, in the order listed."""
        return FrozenDict((str(path[-1]), ability) for path, ability in self._placed_abilities())

    @property
    def weapons(self) -> dict[str, Ability]:
        return {name: ability for name, ability in self.abilities.items() if ability.kind == "weapon"}

    @property
    def rolls(self) -> list[Dice]:
        return [dice for weapon in self.weapons.values() for dice in weapon.rolls]

    @property
    def has_effects(self) -> bool:
        return any(weapon.has_effects for weapon in self.weapons.values())

    @property
    def pools(self) -> Counter[str]:
        """By mode, the movement points of its drives at their fullest, if E and crew were no limit."""
        pools: Counter[str] = Counter()
        for ability in self.abilities.values():
            if ability.kind == "drive":
                pools[ability.mode] += ability.most_points
        return pools

    @cached_property
    def launchers(self) -> dict[str, Launcher]:
        placed = self._placed_abilities()
        return FrozenDict(
            (path[-1], Launcher(a.launches, (*path, "launches"))) for path, a in placed if a.launches
        )

    @property
    def is_launched(self) -> bool:
        return self.kind == "missile"

    @property
    def mobility(self) -> Mobility:
        return Mobility(
            max(self._most_points("legs"), self._most_points("thrusters")), self._most_points("jets")
        )

    def _most_points(self, mode: Mode) -> int:
        """Of one mode, with a full battery and the whole crew (M7, M11)."""
        spare = {(0, self.crew): self.battery}  # by points and crew left: the most E left
        for drive in self.abilities.values():
            if drive.kind == "drive" and drive.mode == mode and drive.move + drive.extra_crew:
                most = drive.charges if drive.ammo is None else min(drive.charges, drive.ammo)
                uses = product(list(spare.items()), range(1, most + 1), range(drive.extra_crew + 1))
                for ((points, crew), energy), charges, extra in uses:
                    after = points + charges * drive.move + extra, crew - drive.crew - extra
                    if after[1] >= 0 and (left := energy - charges * drive.energy) > spare.get(after, -1):
                        spare[after] = left
        return max(spare)[0]

    def _placed_abilities(self) -> Iterator[tuple[KeyPath, Ability]]:
        for place, location in self.locations.items():
            for name, ability in location.abilities.items():
                yield ("locations", place, "abilities", name), ability

    @classmethod
    def shorthand(cls, written: Any) -> Any:
        """M5: a missile does not roll for initiative, but has a set value that few other units could roll."""
        if fold(lookup(written, "kind")) == "missile" and lookup(written, "fixed_initiative") is None:
            return {**written, "fixed_initiative": MISSILE_INITIATIVE}
        return written

    @classmethod
    def check_written(cls, keys: dict[str, Any]) -> Iterator[Problem]:
        """M2, M3, M4, M5: a mech has eight locations, a starship any number, the other kinds three."""
        kind, locations = fold(keys.get("kind")), keys.get("locations")
        if not isinstance(locations, dict):
            return
        names = [fold(name) for name in locations]
        if kind == "mech" and len(names) != MECH_LOCATIONS:
            rule = f"a mech has exactly {MECH_LOCATIONS} (use kind: starship for any number)"
            yield Problem((), f"has {len(names)} locations; {rule}")
        elif kind in ("swarm", "missile") and (names[:1], sorted(names)) != (
            ["existence"],
            sorted(SWARM_LOCATIONS),
        ):
            rule = f"a {kind} unit has exactly 3: {', '.join(SWARM_LOCATIONS)}, the first of them first"
            yield Problem(("locations",), f"has {len(names)} locations ({quote(', '.join(names))}); {rule}")
        elif not names:
            yield Problem(("locations",), "a unit needs at least one location")

    def check(self) -> Iterator[Problem]:
        """M6, M20: the first location is the core, and is vital. Every side has some weight."""
        core = next(iter(self.locations))
        if not self.locations[core].is_vital:
            yield Problem(
                ("locations", core), "the first location is the core, and must hold a vital ability"
            )
        for index, side in enumerate(STRUCK_SIDES):
            if not any(location.weights[index] for location in self.locations.values()):
                yield Problem(
                    ("locations",), f"every weight for the {side} is 0, so a hit there lands nowhere"
                )
        if self.is_launched and self.points:
            yield Problem(("points",), "a missile is worth no points; remove them")
        if self.is_launched and not self.fuel:
            yield Problem(("fuel",), "must be at least 1, or the missile never acts")
        yield from self._check_abilities()

    def _check_abilities(self) -> Iterator[Problem]:
        homes: dict[str | int, str | int] = {}
        for path, ability in self._placed_abilities():
            if homes.setdefault(path[-1], path[1]) != path[1]:
                yield Problem(path, f"{homes[path[-1]]} has an ability of the same name; rename one")
            for key, fault in self._misfits(ability):
                yield Problem((*path, key), fault)
        for mode, points in self.pools.items():
            if points > limits.MAX_MOVE:
                yield Problem((), f"its {mode} pool {points} movement points; the limit is {limits.MAX_MOVE}")

    def _misfits(self, ability: Ability) -> Iterator[tuple[str, str]]:
        """M2, M3, M4, M7: mechs and starships run on E, which their weapons need. Starships have crew."""
        powered = self.kind in ("mech", "starship")
        if powered and ability.kind == "weapon" and not ability.energy:
            yield "energy", f"a {self.kind}'s weapon costs at least 1 energy"
        if not powered and ability.energy:
            yield "energy", f"a {self.kind} unit has no energy; remove it"
        if not powered and ability.kind == "reactor":
            yield "kind", f"a {self.kind} unit has no energy, so it cannot have a reactor"
        for key in ("crew", "extra_crew"):
            if self.kind != "starship" and getattr(ability, key):
                yield key, "only a starship has crew; remove it"
        if self.is_launched and ability.launches:
            yield "launches", "a missile cannot launch missiles"

    @property
    def full_ap(self) -> dict[str, int]:
        return {name: location.ap for name, location in self.locations.items()}

    @property
    def full_ammo(self) -> dict[str, int]:
        """Of the abilities that count it."""
        return {name: ability.ammo for name, ability in self.abilities.items() if ability.ammo is not None}

    def check_state(self, entry: Squad) -> Iterator[Problem]:
        yield from check_amounts("ap", entry.ap, self.full_ap)
        yield from check_amounts("ammo", entry.ammo, self.full_ammo)
        if (entry.energy or 0) > self.battery:
            yield Problem(("energy",), f"is {entry.energy}, but its battery holds {self.battery}")
        for name, lost in missing(entry.ap, self.full_ap).items():
            if self.locations[name].is_vital and lost == self.locations[name].ap:
                yield Problem(("ap", name), "is vital, so at 0 the unit is destroyed; leave the unit out")

    def health_lost(self, entry: Squad) -> int:
        return sum(missing(entry.ap, self.full_ap).values())

    def record_sheet(self) -> RecordSheet:
        fixed = self.fixed_initiative
        figures = {
            "to hit": str(self.to_hit),
            "initiative": f"2d6{self.initiative:+}" if fixed is None else str(fixed),
            "AP": str(sum(location.ap for location in self.locations.values())),
        } | {key: str(getattr(self, key)) for key in ("battery", "crew", "fuel") if getattr(self, key)}
        rows: list[tuple[str, ...]] = []
        for place, location in self.locations.items():
            heading = (place, str(location.ap), "/".join(map(str, location.weights)))
            for name, ability in location.abilities.items():
                effect = ": ".join(filter(None, (ability.kind, ability.describe())))
                rows.append((*heading, name, ability.describe_cost(), effect))
                heading = ("", "", "")
        return RecordSheet(figures, ("location", "AP", "F/L/R/rear", "ability", "cost", "effect"), rows)


class Effect(Model):
    """What terrain does to the unit in it, in the Shortest Phase (M21)."""

    damage: Amount = Field(0, description="A hit from the front that ignores shields.")
    drain: Amount = Field(0, description="E taken from the store.")
    charge: Amount = Field(0, description="E added to the store.")


class Terrain(battlefield.Terrain):
    effect: Effect | None = None

    @property
    def safe_to_deploy(self) -> bool:
        return not self.impassable and not (self.effect and any(self.effect.to_dict().values()))


class Scenario(model.Scenario):
    terrain: Named[Terrain] = model.Scenario.model_fields["terrain"]  # type: ignore[assignment]
    units: Named[UnitType] = model.Scenario.model_fields["units"]  # type: ignore[assignment]
    damage_timing: Annotated[Timing, one_of(*get_args(Timing))] = Field(
        "checks",
        description="When a wrecked location's abilities are lost: at the next AP check, or at once.",
    )
