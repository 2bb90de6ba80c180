"""What a family needs to know of the mech game's units, and how it makes variants of them."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from hexwar_env.core.limits import MAX_NUMBER
from hexwar_env.mech.schema import UNIT_KINDS, Ability, UnitType
from hexwar_env.scenario.weapon_effects import as_dice, mean_of, read_dice

FIGHT_ROUNDS = 7
MOST_MOVE, MOST_RANGE, MOST_CHARGES = 6, 12, 4  # no variant passes these, unless its type does
TYPICAL_TO_HIT, TYPICAL_RANGE = 12, 5


def _of_kind(unit: UnitType, kind: str) -> list[Ability]:
    return [a for a in unit.abilities.values() if a.kind == kind and a.crew <= unit.crew and a.ammo != 0]


def _income(unit: UnitType) -> int:
    """The E that it can spend in every round."""
    output = sum(a.charges * max(0, a.output - a.energy) for a in _of_kind(unit, "reactor"))
    return min(unit.battery, output)


def _steady_moves(unit: UnitType) -> Counter[str]:
    """By mode, the movement points that it can have in every round."""
    drives = sorted(_of_kind(unit, "drive"), key=lambda drive: drive.energy / max(drive.move, 1))
    moves, energy, crew = Counter[str](), Counter[str](), Counter[str]()
    for drive in drives:
        spare_energy, spare_crew = _income(unit) - energy[drive.mode], unit.crew - crew[drive.mode]
        charges = min(drive.charges, spare_energy // drive.energy) if drive.energy else drive.charges
        if charges and drive.crew <= spare_crew and drive.ammo is None:
            extra = min(drive.extra_crew, spare_crew - drive.crew)
            moves[drive.mode] += charges * drive.move + extra
            energy[drive.mode] += charges * drive.energy
            crew[drive.mode] += drive.crew + extra
    if not _of_kind(unit, "turn"):
        del moves["thrusters"]  # they would take it one way only
    return moves


def pace(unit: UnitType) -> int:
    return max(_steady_moves(unit).values(), default=0)


def stride(unit: UnitType) -> int:
    return MAX_NUMBER if 0 < _steady_moves(unit)["jets"] == pace(unit) else pace(unit)


def lunge(unit: UnitType) -> int:
    return _full_move(unit) + 1


def _full_move(unit: UnitType) -> int:
    moves = Counter[str]()
    for drive in _of_kind(unit, "drive"):
        moves[drive.mode] += drive.most_points
    return max(moves.values(), default=0)


def _guns(unit: UnitType, types: Mapping[str, UnitType]) -> list[tuple[Ability, Ability]]:
    """Each weapon that it can fire, with the one that then rolls: itself, or its missile's."""
    return [
        (weapon, warhead)
        for weapon in _of_kind(unit, "weapon")
        for warhead in (_of_kind(types[weapon.launches], "weapon") if weapon.launches else [weapon])
        if weapon.energy <= unit.battery and weapon.range and warhead.range and warhead.damage
    ]


def prey(unit: UnitType, types: Mapping[str, UnitType]) -> list[bool]:
    best = dict.fromkeys(UNIT_KINDS, 0)
    for weapon, gun in _guns(unit, types):
        for kind in _kinds_for(weapon, gun):
            best[kind] = max(best[kind], gun.rolls[0].most + gun.accuracy - gun.recoil)
    return [best[target.kind] > target.to_hit for target in types.values()]


def _kinds_for(weapon: Ability, gun: Ability) -> set[str]:
    return set(weapon.only_against or UNIT_KINDS) & set(gun.only_against or UNIT_KINDS)


def _hit_chance(margin: float) -> float:
    """Roughly, for 4d6 whose mean is `margin` above the roll to beat."""
    return min(0.95, max(0.05, 0.45 + 0.1 * margin))


def _worth_of_hit(weapon: Ability, gun: Ability) -> float:
    """Its damage, with a rough allowance for its effects."""
    critical = 0.2 * (gun.critical.times - 1) if gun.critical else 0
    allowance = critical + 0.1 * min(gun.blast or 0, 3) + 0.15 * bool(weapon.indirect)
    return gun.mean_damage * (1 + allowance) + 0.5 * min(gun.drain or 0, 6)


def _fire(unit: UnitType, types: Mapping[str, UnitType], openness: float, kind: str) -> float:
    """The damage of a round to such a unit, from the shots that make the most of its E, by their reach."""
    shots = []
    for weapon, gun in _guns(unit, types):
        margin = gun.rolls[0].mean + gun.accuracy - TYPICAL_TO_HIT
        margin += (gun.flanking.side + gun.flanking.rear) / 6 if gun.flanking else 0
        for use in range(weapon.charges if kind in _kinds_for(weapon, gun) else 0):
            chance = _hit_chance(margin - gun.recoil * (1 + use // 2))  # spread over both shooting phases
            reach = ((weapon.range - weapon.min_range + 1) / TYPICAL_RANGE) ** (0.2 + 0.9 * openness)
            shots.append(
                (_worth_of_hit(weapon, gun) * chance * reach * (0.6 if weapon.launches else 1), weapon.energy)
            )
    energy, fire = max(1.0, _income(unit) - 3 + unit.battery / 5), 0.2
    for harm, cost in sorted(shots, key=lambda shot: shot[1] / shot[0]):
        share = min(1, energy / cost) if cost else 1
        fire, energy = fire + share * harm, energy - share * cost
    return fire


def _toughness(unit: UnitType) -> float:
    armour = [location.ap for location in unit.locations.values()]
    evasion = 1.22 ** min(unit.to_hit - TYPICAL_TO_HIT, 12) * 1.08 ** min(max(unit.initiative, -10), 10)
    handiness = 0.8 if unit.kind == "starship" else 1
    return float((armour[0] + sum(armour)) * evasion * handiness * max(pace(unit), 1) ** 0.3)


def harms(types: Mapping[str, UnitType], openness: float) -> NDArray[np.float64]:
    fire = np.array([[_fire(unit, types, openness, kind) for kind in UNIT_KINDS] for unit in types.values()])
    kinds = [UNIT_KINDS.index(unit.kind) for unit in types.values()]
    return np.ascontiguousarray(fire[:, kinds] / [_toughness(unit) for unit in types.values()])


def _abilities(sheet: dict[str, Any], kind: str) -> list[dict[str, Any]]:
    held = (ability for location in sheet["locations"].values() for ability in location["abilities"].values())
    return [ability for ability in held if ability["kind"] == kind]


def varied(unit: UnitType, stray: Callable[..., int]) -> dict[str, Any]:
    sheet = unit.to_dict()
    sheet["to_hit"] = min(MAX_NUMBER, max(0, unit.to_hit + stray(3) - 3))
    armour = stray(100)
    for location in sheet["locations"].values():
        location["ap"] = min(MAX_NUMBER, max(1, (location["ap"] * armour + 50) // 100))
    for weapon in _abilities(sheet, "weapon"):
        weapon["range"] = stray(weapon["range"], weapon["min_range"] + 1, MOST_RANGE)
        weapon["charges"] = stray(weapon["charges"], 1, MOST_CHARGES)
        if isinstance(weapon["damage"], int):
            weapon["damage"] = stray(weapon["damage"])
        weapon["energy"] = stray(weapon["energy"], 1, unit.battery)
    for reactor in _abilities(sheet, "reactor"):
        reactor["output"] = stray(reactor["output"])
    if unit.battery:
        costliest = max((weapon["energy"] for weapon in _abilities(sheet, "weapon")), default=0)
        sheet["battery"] = stray(unit.battery, costliest + 2)
    drive = _abilities(sheet, "drive")[-1]
    change = stray(_full_move(unit), 2, MOST_MOVE) - _full_move(unit)
    drive["move"] = max(min(drive["move"], 1), drive["move"] + int(change / drive["charges"]))
    return sheet


def with_big_gun(unit: UnitType) -> dict[str, Any] | None:
    """Its heaviest weapon costs more than a round's E."""
    sheet = unit.to_dict()
    guns = [weapon for weapon in _abilities(sheet, "weapon") if weapon["damage"]]
    if not guns or not 0 < (income := _income(unit)) < MAX_NUMBER // 5:
        return None
    gun = max(guns, key=lambda weapon: mean_of(weapon["damage"]))
    energy = income + income // 2 + 1
    gun |= {"charges": 1, "energy": energy, "damage": 3 * energy, "recoil": 0, "accuracy": 3}
    gun["range"] = max(gun["range"], min(gun["range"] + 2, MOST_RANGE))
    return sheet | {"battery": max(unit.battery, energy + 3)}


def add_effect(sheet: dict[str, Any], pick: Callable[[Sequence[Any]], Any]) -> bool:
    guns = [weapon for weapon in _abilities(sheet, "weapon") if weapon["damage"]]
    if not guns:
        return False
    gun = pick(guns)
    dice, damage = read_dice(gun["dice"]), mean_of(gun["damage"])
    effects: list[dict[str, Any]] = [
        {"damage": as_dice(gun["damage"])},
        {"critical": {"roll": round(dice.mean + 0.4 * (dice.most - dice.mean)), "times": 2}},
        {"flanking": {"side": 2, "rear": 4}},
        {"drain": 3},
        {"blast": pick((1, 1, 2))},
        {"indirect": True},
    ]
    if len(guns) > 1 and not any("only_against" in each for each in guns):  # it stays a danger to all
        kinds = pick((["mech", "starship"], ["swarm", "missile"]))
        effects.append({"only_against": kinds, "damage": min(round(1.5 * damage), MAX_NUMBER)})
    gun |= pick(effects)
    return True
