"""What a player of the mech game is told."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import islice
from typing import Any, cast

from hexwar_env.battle import Battle
from hexwar_env.board.hexes import FACES, axial, bearing, length
from hexwar_env.core.actions import Action, Movement
from hexwar_env.core.events import Event
from hexwar_env.guide.base import Guide, Offset, Written, added_fields, own_up_to_shot, unit_named
from hexwar_env.guide.facts import Features, differences
from hexwar_env.guide.parts import Difference, Draft, Note, Prospect, Queue, Share, Shots, Standing, Vital
from hexwar_env.mech import drafting, omissions
from hexwar_env.mech.actions import Allocation, Facing
from hexwar_env.mech.arcs import off_angle
from hexwar_env.mech.attack import can_reach
from hexwar_env.mech.missiles import last_round_of_flight
from hexwar_env.mech.primer import AP, FACTS, GAINS, PRIMER
from hexwar_env.mech.round import highest_starts
from hexwar_env.mech.schema import UnitType
from hexwar_env.mech.shooting import uses_left
from hexwar_env.mech.state import PHASES, SECOND_SHOOTING
from hexwar_env.scenario import Scenario

MOST_ARCS_NAMED = 2
HELP = {
    "allocation": "A charge is one use in this round. Its energy (E) is spent now, used or not.",
    "movement": "Pick a lit hex. A cross marks a shot, at once or after a turn, if the enemy stays. "
    "It keeps its facing until Turning.",
    "facing": "Pick an arrow. This facing lasts until the next round's Turning. The rear is the weak side.",
    "targeting": "Pick a target for each shot; then they all roll.",
}


class MechGuide(Guide):
    primer, facts = PRIMER, FACTS

    def standings(self, scenario: Scenario, position: Written) -> dict[str, Standing]:
        return {unit["name"]: _standing(scenario, unit, position["round"]) for unit in position["units"]}

    def queue(self, position: Written) -> Queue:
        names = [unit["name"] for unit in omissions.in_turn_order(position, position["phase"])]
        label = f"{'Best' if highest_starts(PHASES.index(position['phase'])) else 'Worst'} initiative first"
        return Queue(label=label, units=names, done=names[: names.index(position["decision"]["unit"])])

    def help(self, position: Written) -> str:
        return HELP[position["decision"]["kind"]]

    def prospect(self, battle: Battle, action: Action, features: Features) -> Prospect:
        prospect = super().prospect(battle, action, features)
        if isinstance(action, Movement):
            prospect.shot = features["best_damage"] > 0
            own_up_to_shot(prospect, features, "some, after a turn or to a further enemy")
        elif isinstance(action, Facing):
            dealt, taken = (AP.words(AP.amount(features[column])) for column in ("damage", "core_threat"))
            prospect.summary = f"deals {dealt} · its core takes {taken}"
        return prospect

    def shots(self, battle: Battle) -> dict[str, Shots]:
        later = battle.clone(0)
        later.batch.game(0).state.phase = SECOND_SHOOTING
        now = _uses_left(battle)
        if later.phase == battle.phase:
            return {name: Shots(left=left) for name, left in now.items()}
        return {name: Shots(left=left, later=name in _uses_left(later)) for name, left in now.items()}

    def draft(self, battle: Battle, wishes: Mapping[str, Share]) -> Draft:
        return (drafting.draft if battle.kind == Allocation.kind else super().draft)(battle, wishes)

    def weapons(self, battle: Battle, unit: str) -> dict[str, Any]:
        return {name: weapon for name, _, weapon in _weapons(battle, battle.stage.index[unit])}

    def reaches(self, weapon: Any, facing: str | None, offset: Offset) -> bool:
        return can_reach(weapon, length(*offset), off_angle(FACES.index(facing or "E"), bearing(*offset)))

    def differences(self, battle: Battle, options: Mapping[Action, Features]) -> list[Difference]:
        chosen, other = options
        found = super().differences(battle, options)
        if isinstance(chosen, Movement) and isinstance(other, Movement):
            found[:0] = islice(self._arcs_between(battle, chosen, other), MOST_ARCS_NAMED)
        elif isinstance(chosen, Allocation):
            design = cast(
                UnitType, battle.scenario.units[battle.stage.units[battle.stage.index[chosen.unit]].type]
            )
            if gain := GAINS.get(design.abilities[chosen.ability].kind):
                found[:0] = differences([gain], options[chosen], options[other])
        return found

    def _arcs_between(self, battle: Battle, chosen: Movement, other: Movement) -> Iterator[Difference]:
        """The charged enemy weapons that reach just one of the two hexes."""
        position = battle.to_position()
        side = unit_named(position, chosen.unit)["side"]
        for foe in (unit for unit in position["units"] if unit["alive"] and unit["side"] != side):
            q, r = axial(*foe["at"])
            offsets = [(axial(*move.to)[0] - q, move.to[1] - r) for move in (chosen, other)]
            for name, weapon in self.weapons(battle, foe["name"]).items():
                ours, theirs = (self.reaches(weapon, foe["facing"], offset) for offset in offsets)
                if ours != theirs and foe["abilities"][name]["charges"]:
                    where = "inside the range and" if ours else "outside the range or"
                    words = f"{where} arc of {foe['name']}'s {name}"
                    yield Difference(words=words, unit=foe["name"], better=not ours)

    def omissions(
        self, before: Battle, action: Action, events: Sequence[Event], after: Battle
    ) -> Iterator[Note]:
        return omissions.omissions(before, events, after)


def _standing(scenario: Scenario, unit: Written, round_number: int) -> Standing:
    design = cast(UnitType, scenario.units[unit["type"]])
    vitals = [
        Vital(location=name, left=unit["ap"][name], full=location.ap)
        for name, location in design.locations.items()
        if location.is_vital
    ]
    fuel = last_round_of_flight(unit["launched"], design.fuel) - round_number if design.is_launched else None
    return Standing(
        vital=min(vitals, key=lambda vital: vital.left), fuel=fuel, fields=added_fields(scenario, unit)
    )


def _weapons(battle: Battle, index: int) -> list[tuple[str, int, Any]]:
    """A unit's: each one's name, its place among the abilities, and the engine's record."""
    game, names = battle.batch.game(0), battle.stage.names.abilities[index]
    design = game.setup.designs[game.units[index].design]
    return [(names[slot], slot, design.abilities[slot]) for slot in design.weapons[: design.weapon_count]]


def _uses_left(battle: Battle) -> dict[str, int]:
    """Of the deciding unit's weapons that have any."""
    game = battle.batch.game(0)
    actor = game.units[game.state.actor]
    uses = {
        name: int(uses_left(game, actor, weapon, slot))
        for name, slot, weapon in _weapons(battle, actor.number)
    }
    return {name: left for name, left in uses.items() if left > 0}


GUIDE = MechGuide()
