"""The mech game's own keys in a position."""

from collections.abc import Sequence
from types import SimpleNamespace
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

from hexwar_env.board.hexes import FACES
from hexwar_env.core.game import NO_DECISION
from hexwar_env.core.limits import MAX_NUMBER
from hexwar_env.core.setups import NOBODY
from hexwar_env.engine.position import (
    DecisionPosition,
    Listed,
    Part,
    Position,
    UnitPosition,
    index_of,
    refuse,
    require,
    within,
    write_columns,
)
from hexwar_env.engine.stage import Stage
from hexwar_env.mech.abilities import (
    ammo_cost,
    charge_limit,
    crew_cost,
    energy_cost,
    is_automatic,
    points_given,
)
from hexwar_env.mech.round import place_in_order
from hexwar_env.mech.shooting import uses_left
from hexwar_env.mech.state import (
    ALLOCATE,
    ALLOCATION,
    FACE,
    FIRST_SHOOTING,
    MOVE,
    MOVEMENT,
    SECOND_SHOOTING,
    SHIELD,
    SHORTEST,
    TARGET,
    UNCOUNTED,
    WEAPON,
)

HEAD_OF_PHASE = {
    ALLOCATION: ALLOCATE,
    MOVEMENT: MOVE,
    FIRST_SHOOTING: TARGET,
    SHORTEST: FACE,
    SECOND_SHOOTING: TARGET,
}
AVERAGE_ROLL = 7  # for initiative


class MechAbility(Part):
    charges: int | None = None
    """Allocated and not yet used. Default: none, or all for an ability that needs neither E nor crew."""
    extra_crew: int = 0
    fired: int = 0
    """Uses since recoil was reset."""
    ammo: int | None = None
    """Left. Default: all of it."""
    shield: int | None = None
    """Points left. Default: all that its charges give."""
    lost: bool | None = None
    """Default: true if its location has 0 AP."""


class MechUnit(UnitPosition):
    facing: str | None = None
    """E, SE, SW, W, NW or NE. Default: as at the start."""
    energy: int | None = None
    """In store. Default: a full battery, less what its charges cost."""
    energy_owed: int = 0
    """Drained beyond the store."""
    crew: int | None = None
    """Not allocated. Default: all whom its charges do not need."""
    initiative: int | None = None
    """Default: what an average roll gives."""
    order: int | None = None
    """Its place in the initiative order, worst first. Default: by `initiative`, and then as listed."""
    ap: dict[str, int] | None = None
    """Left, by location. Default: full."""
    abilities: dict[str, MechAbility] | None = None
    target: str | None = None
    """A missile's."""
    launched: int | None = None
    """The round in which a missile was. Default: the last."""
    battery: int | None = None
    """For display, like `shield`."""
    shield: int | None = None

    def survives(self, design: Any) -> bool:
        return not any(
            place.is_vital and (self.ap or {}).get(name) == 0 for name, place in design.locations.items()
        )


class MechShot(Part):
    weapon: str
    target: str


class MechDecision(DecisionPosition):
    ability: str | None = None
    """The one being allocated to. Default: the next after those that have been."""
    volley: Sequence[MechShot] = ()
    """The shots declared so far."""


class MechPosition(Position):
    last_place: int = 1
    """In this round's initiative order, even if that unit has gone since."""
    decision: MechDecision | None = None
    units: list[MechUnit] | None = None


_UNWRITTEN = MechAbility()
_USE_KEYS = "points", "charges", "extra_crew", "ammo", "fired"
_DESIGNS: WeakKeyDictionary[Stage, list[SimpleNamespace]] = WeakKeyDictionary()


def designs_of(game: Any, stage: Stage) -> list[SimpleNamespace]:
    """Each unit's design as plain numbers, which are far quicker to read than records."""

    def plain(record: Any) -> SimpleNamespace:
        return SimpleNamespace(**dict(zip(record.dtype.names, record.item(), strict=True)))

    if stage not in _DESIGNS:
        designs = []
        for record in game.setup.designs[: len(stage.scenario.units)]:
            designs.append(design := plain(record))
            design.abilities = [plain(row) for row in record.abilities[: design.ability_count]]
            design.locations = [plain(row) for row in record.locations[: design.location_count]]
        _DESIGNS[stage] = [designs[number] for number in game.setup.starts["design"][: len(stage.units)]]
    return _DESIGNS[stage]


def write_position(game: Any, stage: Stage, position: dict[str, Any]) -> None:
    state, names, designs = game.state, stage.names, designs_of(game, stage)
    keys = "facing", "energy", "energy_owed", "crew", "initiative", "order", "lost", "target", "launched"
    columns = {key: game.units[key].tolist() for key in (*keys, "ap", "ready")}
    uses = [game.units["uses"][key][:, : stage.sizes["abilities"]].tolist() for key in _USE_KEYS]
    for written in position["units"]:
        index = stage.index[written["name"]]
        unit, info = {key: column[index] for key, column in columns.items()}, stage.units[index]
        abilities = {}
        for number, (name, ability, points, charges, extra_crew, ammo, fired) in enumerate(
            zip(info.abilities, designs[index].abilities, *(column[index] for column in uses), strict=False)
        ):
            lost = bool(unit["lost"] >> number & 1)
            abilities[name] = use = {
                "charges": charges,
                "extra_crew": extra_crew,
                "fired": fired,
                "lost": lost,
            }
            if ammo != UNCOUNTED:
                use["ammo"] = ammo
            if ability.kind == SHIELD:
                use["shield"] = points
        written |= {
            "facing": FACES[unit["facing"]],
            **{key: unit[key] for key in ("energy", "energy_owed", "crew", "initiative")},
            "order": None if unit["order"] == NOBODY else unit["order"],
            "battery": designs[index].battery,
            "shield": unit["ready"][SHIELD],
            "ap": dict(zip(info.locations, unit["ap"], strict=False)),
            "abilities": abilities,
        }
        if info.reserve:
            written["target"] = None if unit["target"] == NOBODY else names.units[unit["target"]]
            written["launched"] = unit["launched"]
    position["last_place"] = int(state.last_place)
    if state.head == ALLOCATE:
        position["decision"]["ability"] = names.abilities[state.actor][state.ability]
    elif state.head == TARGET:
        position["decision"]["volley"] = [
            {"weapon": names.abilities[state.actor][weapon], "target": names.units[target]}
            for weapon, target in state.volley[: state.shot_count].tolist()
        ]


def read_position(game: Any, stage: Stage, position: MechPosition, listed: Listed) -> None:
    state, designs = game.state, designs_of(game, stage)
    if state.phase == NOBODY:
        state.phase = next((phase for phase, head in HEAD_OF_PHASE.items() if head == state.head), ALLOCATION)
    phase, count = int(state.phase), len(stage.units)
    units, uses, aps = [], [], []
    for index, info in enumerate(stage.units):
        written = listed.get(index) or MechUnit(name=info.name, alive=False)
        aps.append(_read_ap(stage, index, designs[index], written))
        uses.append(_read_abilities(stage, index, designs[index], written, aps[index]))
        unit = _read_stores(designs[index], written, uses[index], phase)
        unit["lost"] = sum(use.lost << number for number, use in enumerate(uses[index]))
        unit["health"] = sum(aps[index]) if written.alive else 0
        unit["facing"] = _read_facing(game, index, written)
        unit["initiative"] = _read_initiative(designs[index], written)
        units.append(unit | _read_flight(stage, index, listed, written, position.round))
    state.order[:count] = _read_order(stage, units, listed, position.round)
    write_columns(game.units, units)
    _write_padded(game.units["ap"], aps)
    for key in _USE_KEYS:
        _write_padded(game.units["uses"][key], [[getattr(use, key) for use in row] for row in uses])
    game.units["uses"]["declared"] = 0
    last_place = within(position.last_place, 1, count - 1, "last_place")
    state.last_place = max(last_place, *(unit["order"] for unit in units))
    state.shot_count = state.turn = state.ability = 0
    if position.decision:
        _read_decision(game, stage, position.decision, listed, uses)
    if phase <= ALLOCATION and not position.over:
        _check_allocations(game, stage, units, uses)


def _write_padded(table: Any, rows: list[list[int]]) -> None:
    width = max(map(len, rows))
    table[: len(rows), :width] = [row + [0] * (width - len(row)) for row in rows]


class _Use(NamedTuple):
    """The fields of `_USE_KEYS`, whether the ability is lost, and what its charges cost."""

    points: int
    charges: int
    extra_crew: int
    ammo: int
    fired: int
    lost: bool
    energy: int
    crew: int

    @property
    def allocated(self) -> bool:
        return bool(self.energy or self.crew)


def _read_ap(stage: Stage, index: int, design: Any, written: MechUnit) -> list[int]:
    info, where = stage.units[index], f"units.{written.name}"
    left = [location.ap for location in design.locations]
    if written.ap is None and written.alive and written.health not in (None, info.health):
        refuse(f"{where}.health", "is only for display; give `ap`, by location")
    for name, ap in (written.ap or {}).items():
        number = index_of(name, info.locations, f"{where}.ap", "location")
        least = int(bool(written.alive) and design.locations[number].vital)
        left[number] = within(ap, least, design.locations[number].ap, f"{where}.ap.", name)
    return left


def _read_abilities(stage: Stage, index: int, design: Any, written: MechUnit, ap: list[int]) -> list[_Use]:
    names, given, where = stage.units[index].abilities, written.abilities or {}, f"units.{written.name}"
    if written.shield and not given:
        refuse(f"{where}.shield", "is only for display; give the shield's `charges` under `abilities`")
    for name in given.keys() - names:
        index_of(name, names, f"{where}.abilities", "ability")
    return [
        _read_ability(ability, given.get(name, _UNWRITTEN), ap[ability.location], f"{where}.abilities.{name}")
        for name, ability in zip(names, design.abilities, strict=True)
    ]


def _read_ability(ability: Any, written: MechAbility, ap: int, where: str) -> _Use:
    ammo, charges, lost = ability.ammo, written.charges, ap == 0 if written.lost is None else written.lost
    if written.ammo is not None:
        require(ammo != UNCOUNTED, f"{where}.ammo", "the ability counts none")
        ammo = within(written.ammo, 0, ammo, where, ".ammo")
    fired = within(written.fired, 0, ability.charges, where, ".fired")
    if charges is None:
        full = is_automatic(ability) and not lost
        charges = min(charge_limit(ability, ammo), ability.charges - fired) if full else 0
    elif charges and lost:
        refuse(f"{where}.charges", "must be 0, as the ability is lost; say `lost: false` if it still works")
    else:
        ammo_before = ammo + ammo_cost(ability, ability.charges)  # as `ammo` is what charging left
        within(charges, 0, charge_limit(ability, ammo_before), where, ".charges")
    extra_crew = within(written.extra_crew, 0, ability.extra_crew, where, ".extra_crew")
    points = points_given(ability, charges, extra_crew)
    if written.shield is not None:
        require(ability.kind == SHIELD, f"{where}.shield", "the ability is no shield")
        points = within(written.shield, 0, points, where, ".shield")
    energy, crew = energy_cost(ability, charges), crew_cost(ability, charges, extra_crew)
    return _Use(points, charges, extra_crew, ammo, fired, lost, energy, crew)


def _read_stores(design: Any, written: MechUnit, uses: list[_Use], phase: int) -> dict[str, Any]:
    where = f"units.{written.name}"
    spent, busy = sum(use.energy for use in uses), sum(use.crew for use in uses)
    if spent > design.battery:
        refuse(f"{where}.abilities", f"their charges cost {spent} E, but the battery holds {design.battery}")
    if busy > design.crew:
        refuse(f"{where}.abilities", f"they need {busy} crew, but there are {design.crew}")
    energy, crew = design.battery - spent, design.crew - busy
    if written.energy is not None:
        within(written.energy, 0, design.battery, where, ".energy")
        # From the Shortest Phase on, terrain may have charged it, and a wreck stays as it fell.
        if written.energy > energy and phase < SHORTEST and written.alive:
            refuse(f"{where}.energy", f"is what is left after the {spent} E allocated, so {energy} at most")
        energy = written.energy
    return {
        "energy": energy,
        "energy_owed": within(written.energy_owed, 0, MAX_NUMBER, where, ".energy_owed"),
        "crew": crew if written.crew is None else within(written.crew, 0, crew, where, ".crew"),
    }


def _read_facing(game: Any, index: int, written: MechUnit) -> int:
    if written.facing is None:
        return int(game.setup.starts[index].facing)
    return index_of(written.facing.strip().upper(), FACES, f"units.{written.name}.facing", "face")


def _read_initiative(design: Any, written: MechUnit) -> int:
    if written.initiative is None:
        return int(design.initiative + (0 if design.fixed_initiative else AVERAGE_ROLL))
    return within(written.initiative, -2 * MAX_NUMBER, 2 * MAX_NUMBER, f"units.{written.name}.initiative")


def _read_flight(
    stage: Stage, index: int, listed: Listed, written: MechUnit, round_number: int
) -> dict[str, int]:
    """A missile's keys."""
    info, where = stage.units[index], f"units.{written.name}"
    launched, target = written.launched, NOBODY
    if launched is None:
        launched = round_number - 1 if info.reserve else 0
    if written.target is not None:
        require(info.reserve, f"{where}.target", "only a missile has one")
        target = _enemy(stage, listed, written.target, info.side, f"{where}.target")
    return {"launched": within(launched, 0, round_number, where, ".launched"), "target": target}


def _read_order(stage: Stage, units: list[dict[str, Any]], listed: Listed, round_number: int) -> list[int]:
    """Give each unit its `order`, and return `State.order`. A missile joins in the round after its launch."""
    due = [
        index
        for index, written in listed.items()
        if written.alive and not (stage.units[index].reserve and units[index]["launched"] == round_number)
    ]
    places = {index: written.order for index, written in listed.items() if written.order is not None}
    if not places:
        places = {
            index: place for place, index in enumerate(sorted(due, key=lambda i: units[i]["initiative"]))
        }
    for index in [index for index in due if index not in places]:
        refuse(f"units.{listed[index].name}.order", "is missing; give it for every unit in play, or for none")
    order = [NOBODY] * len(units)
    for index, place in places.items():
        where = f"units.{listed[index].name}.order"
        within(place, 0, len(units) - 1, where)
        free = listed[index].alive and order[place] == NOBODY
        require(free, where, "is another unit's too, or this one is destroyed")
        order[place] = index
    for index, unit in enumerate(units):
        unit["order"] = places.get(index, NOBODY)
    return order


def _enemy(stage: Stage, listed: Listed, name: str, side: int, where: str) -> int:
    index = index_of(name, stage.names.units, where, "unit")
    in_play = index in listed and listed[index].alive
    require(in_play and stage.units[index].side != side, where, f"{name} is no enemy in play")
    return index


def _read_decision(
    game: Any, stage: Stage, decision: MechDecision, listed: Listed, uses: list[list[_Use]]
) -> None:
    state, head = game.state, HEAD_OF_PHASE.get(game.state.phase)
    require(head is not None, "decision", "nobody decides anything in this phase")
    require(state.head in (head, NO_DECISION), "decision.kind", "is not asked in this phase")
    require(decision.unit is not None, "decision.unit", "is required; or leave out the whole decision")
    index = int(state.actor)
    actor, abilities = game.units[index], stage.names.abilities[index]
    require(actor.order != NOBODY, "decision.unit", "has no place in this round's initiative order")
    state.head, state.turn = head, place_in_order(game, actor.order) + 1
    require(head == ALLOCATE or not decision.ability, "decision.ability", "only an allocation has one")
    require(head == TARGET or not decision.volley, "decision.volley", "only a targeting decision has one")
    if decision.ability:
        state.ability = index_of(decision.ability, abilities, "decision.ability", "ability")
    elif head == ALLOCATE:
        state.ability = max(
            (number + 1 for number, use in enumerate(uses[index]) if use.allocated), default=0
        )
        if state.ability == len(abilities):
            state.head = NO_DECISION
    for shot in decision.volley:
        number = index_of(shot.weapon, abilities, "decision.volley", "weapon")
        weapon = designs_of(game, stage)[index].abilities[number]
        usable = weapon.kind == WEAPON and uses_left(game, actor, weapon, number) > 0
        require(usable, "decision.volley", f"{shot.weapon} cannot be used that often")
        actor.uses[number].declared += 1
        target = _enemy(stage, listed, shot.target, actor.side, "decision.volley")
        state.volley[state.shot_count] = number, target
        state.shot_count += 1


def _check_allocations(game: Any, stage: Stage, units: list[dict[str, Any]], uses: list[list[_Use]]) -> None:
    """An ability that is yet to be asked about would be paid for twice."""
    actor, asked = int(game.state.actor), int(game.state.ability)
    now = 0 if actor == NOBODY else units[actor]["order"]
    for index, (info, unit) in enumerate(zip(stage.units, units, strict=True)):
        for number, use in enumerate(uses[index] if unit["order"] >= now else ()):
            if use.allocated and (index != actor or number >= asked):
                fault = "has charges before its turn; the worst `initiative` allocates first"
                refuse(f"units.{info.name}.abilities.{info.abilities[number]}", fault)
