"""The mech game's own keys in a position."""

from collections.abc import Sequence
from typing import Any

from hexwar_env.board.hexes import FACES
from hexwar_env.core.limits import MAX_NUMBER
from hexwar_env.core.tables import NOBODY
from hexwar_env.engine import position as shared
from hexwar_env.engine.position import Part, index_of, require, within
from hexwar_env.engine.stage import Stage
from hexwar_env.mech.abilities import make_new, points_given
from hexwar_env.mech.allocation import is_automatic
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


class AbilityPosition(Part):
    charges: int = 0
    extra_crew: int = 0
    fired: int = 0  # uses since recoil was reset
    ammo: int | None = None  # left; null is all of it
    shield: int | None = None  # points left; null is all of them
    lost: bool = False


class UnitPosition(shared.UnitPosition):
    facing: str
    energy: int = 0
    energy_owed: int = 0
    crew: int = 0
    initiative: int = 0
    order: int | None = None  # its place in the initiative order, worst first
    ap: dict[str, int]
    abilities: dict[str, AbilityPosition]
    target: str | None = None
    launched: int = 0
    # For display.
    battery: int = 0
    shield: int = 0


class ShotPosition(Part):
    weapon: str
    target: str


class DecisionPosition(shared.DecisionPosition):
    ability: str | None = None
    volley: Sequence[ShotPosition] = ()


class Position(shared.Position):
    last_place: int = 1  # in this round's initiative order, even if that unit has gone since
    decision: DecisionPosition | None
    units: Sequence[UnitPosition]


def write_position(game: Any, stage: Stage, position: dict[str, Any]) -> None:
    state, names = game.state, stage.names
    for written in position["units"]:
        written |= _write_unit(game, stage, stage.index[written["name"]])
    position["last_place"] = int(state.last_place)
    if state.head == ALLOCATE:
        position["decision"]["ability"] = names.abilities[state.actor][state.ability]
    elif state.head == TARGET:
        position["decision"]["volley"] = [
            {"weapon": names.abilities[state.actor][weapon], "target": names.units[target]}
            for weapon, target in state.volley[: state.shot_count].tolist()
        ]


def _write_unit(game: Any, stage: Stage, index: int) -> dict[str, Any]:
    unit, slot = game.units[index], stage.slots[index]
    design = game.setup.designs[unit.design]
    kinds, lost = design.abilities["kind"].tolist(), int(unit.lost)
    abilities = {}
    for number, (points, charges, extra_crew, ammo, fired, _) in enumerate(
        unit.uses[: len(slot.abilities)].tolist()
    ):
        ability = {
            "charges": charges,
            "extra_crew": extra_crew,
            "fired": fired,
            "lost": bool(lost >> number & 1),
        }
        ability |= {} if ammo == UNCOUNTED else {"ammo": ammo}
        abilities[slot.abilities[number]] = ability | ({"shield": points} if kinds[number] == SHIELD else {})
    written = {
        "facing": FACES[unit.facing],
        **{key: int(unit[key]) for key in ("energy", "energy_owed", "crew", "initiative")},
        "order": None if unit.order == NOBODY else int(unit.order),
        "battery": int(design.battery),
        "shield": int(unit.ready[SHIELD]),
        "ap": dict(zip(slot.locations, unit.ap.tolist(), strict=False)),
        "abilities": abilities,
    }
    if slot.reserve:
        written["target"] = None if unit.target == NOBODY else stage.slots[unit.target].name
        written["launched"] = int(unit.launched)
    return written


def read_position(game: Any, stage: Stage, position: Position) -> None:
    game.state.shot_count = 0
    for unit in game.units[: len(stage.slots)]:
        make_new(unit, game.setup.designs[unit.design])
        unit.ranked = NOBODY
    for written in position.units:
        _read_unit(game, stage, written)
    last_place = within(position.last_place, 1, len(stage.slots) - 1, "last_place")
    game.state.last_place = max(last_place, *(written.order or 0 for written in position.units))
    if position.decision:
        _read_decision(game, stage, position.decision)


def _read_unit(game: Any, stage: Stage, written: UnitPosition) -> None:
    index, where = stage.index[written.name], f"units.{written.name}"
    unit, slot = game.units[index], stage.slots[index]
    design = game.setup.designs[unit.design]
    unit.facing = index_of(written.facing.strip().upper(), FACES, f"{where}.facing", "face")
    unit.energy = within(written.energy, 0, design.battery, f"{where}.energy")
    unit.energy_owed = within(written.energy_owed, 0, MAX_NUMBER, f"{where}.energy_owed")
    unit.crew = within(written.crew, 0, design.crew, f"{where}.crew")
    unit.initiative = within(written.initiative, -2 * MAX_NUMBER, 2 * MAX_NUMBER, f"{where}.initiative")
    unit.launched = within(written.launched, 0, game.state.round_number, f"{where}.launched")
    for name, ap in written.ap.items():
        location = index_of(name, slot.locations, f"{where}.ap", "location")
        least = int(written.alive and design.locations[location].vital)
        unit.ap[location] = within(ap, least, design.locations[location].ap, f"{where}.ap.{name}")
    unit.health = unit.ap[: design.location_count].sum() * written.alive
    for name, ability in written.abilities.items():
        number = index_of(name, slot.abilities, f"{where}.abilities", "ability")
        _read_ability(unit, design.abilities[number], number, ability, f"{where}.abilities.{name}")
    if written.order is not None:
        unit.order = within(written.order, 0, len(stage.slots) - 1, f"{where}.order")
        free = written.alive and game.units[unit.order].ranked == NOBODY
        require(free, f"{where}.order", "is another unit's too, or this one is destroyed")
        game.units[unit.order].ranked = index
    if written.target is not None:
        require(slot.reserve, f"{where}.target", "only a missile has one")
        unit.target = _enemy(game, stage, written.target, slot.side, f"{where}.target")


def _read_ability(unit: Any, ability: Any, number: int, written: AbilityPosition, where: str) -> None:
    use = unit.uses[number]
    unit.lost |= written.lost << number
    if written.ammo is not None:
        require(ability.ammo != UNCOUNTED, f"{where}.ammo", "the ability counts none")
        use.ammo = within(written.ammo, 0, ability.ammo, f"{where}.ammo")
    counted = ability.kind == WEAPON and ability.ammo != UNCOUNTED
    most = 0 if written.lost else min(ability.charges, use.ammo) if counted else ability.charges
    use.charges = within(written.charges, 0, most, f"{where}.charges")
    use.extra_crew = within(written.extra_crew, 0, ability.extra_crew, f"{where}.extra_crew")
    use.fired = within(written.fired, 0, ability.charges, f"{where}.fired")
    use.points = points_given(ability, written.charges, written.extra_crew)
    if written.shield is not None:
        require(ability.kind == SHIELD, f"{where}.shield", "the ability is no shield")
        use.points = within(written.shield, 0, use.points, f"{where}.shield")


def _enemy(game: Any, stage: Stage, name: str, side: int, where: str) -> int:
    index = index_of(name, stage.names.units, where, "unit")
    require(game.units[index].alive and game.units[index].side != side, where, f"{name} is no enemy in play")
    return index


def _read_decision(game: Any, stage: Stage, decision: DecisionPosition) -> None:
    state, units = game.state, game.units
    require(HEAD_OF_PHASE.get(state.phase) == state.head, "decision.kind", "is not asked in this phase")
    require(
        decision.unit is not None and units[state.actor].order != NOBODY, "decision.unit", "needs an `order`"
    )
    actor, abilities = units[state.actor], stage.names.abilities[state.actor]
    state.turn = len(stage.slots) - actor.order if state.head == TARGET else actor.order + 1
    if state.head == ALLOCATE:
        state.ability = index_of(decision.ability, abilities, "decision.ability", "ability")
        for slot, unit in zip(stage.slots, units, strict=False):
            first = state.ability if unit.order == actor.order else 0
            for number in range(first, len(slot.abilities) if unit.order >= actor.order else 0):
                early = unit.uses[number].charges and not is_automatic(
                    game.setup.designs[unit.design].abilities[number]
                )
                require(
                    not early,
                    f"units.{slot.name}.abilities.{slot.abilities[number]}",
                    "has charges before its turn",
                )
    require(
        state.head == TARGET or not decision.volley, "decision.volley", "only a targeting decision has one"
    )
    for shot in decision.volley:
        number = index_of(shot.weapon, abilities, "decision.volley", "weapon")
        weapon, use = game.setup.designs[actor.design].abilities[number], actor.uses[number]
        most = (
            0 if weapon.kind != WEAPON else use.charges if weapon.missile == NOBODY else min(use.charges, 1)
        )
        require(use.declared < most, "decision.volley", f"{shot.weapon} cannot be used that often")
        use.declared += 1
        state.volley[state.shot_count] = (
            number,
            _enemy(game, stage, shot.target, actor.side, "decision.volley"),
        )
        state.shot_count += 1
