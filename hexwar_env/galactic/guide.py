"""What a player of Galactic Warfare is told."""

from collections.abc import Iterator, Sequence
from itertools import takewhile
from typing import Any

from hexwar_env.battle import Battle
from hexwar_env.core.actions import Action, Movement, Targeting
from hexwar_env.core.events import Event
from hexwar_env.galactic.actions import Activation, Melee
from hexwar_env.galactic.activation import shots_left
from hexwar_env.galactic.engagement import is_beside
from hexwar_env.galactic.events import Turn
from hexwar_env.galactic.primer import FACTS, PRIMER
from hexwar_env.guide.base import Guide, Written, own_up_to_shot, unit_named
from hexwar_env.guide.facts import Features
from hexwar_env.guide.parts import Note, Prospect, Queue, Shots

HELP = {
    "activation": "Pick a ringed model, and what it does first.",
    "movement": "Pick a lit hex. A cross marks those from which it can then shoot.",
    "targeting": "Pick a target. Each shot is rolled at once.",
    "melee": "Pick an enemy. All fights are declared, then rolled. A charge that falls short does not move.",
}
ENGAGED = "It is engaged: it cannot shoot, and if it moves away it cannot charge."


class GalacticGuide(Guide):
    primer, facts = PRIMER, FACTS

    def queue(self, position: Written) -> Queue:
        own = [unit for unit in position["units"] if unit["alive"] and unit["side"] == position["turn"]]
        spent = [unit["name"] for unit in own if not unit["waiting"] and position["phase"] == "activation"]
        done = [name for name in spent if name != position["decision"]["unit"]]
        return Queue(label="This turn", units=[unit["name"] for unit in own], done=done)

    def help(self, position: Written) -> str:
        decision = position["decision"]
        has_shot_already = decision["kind"] == Movement.kind and decision["first"] == "shoot"
        return "Pick a lit hex." if has_shot_already else HELP[decision["kind"]]

    def cautions(self, battle: Battle, position: Written) -> dict[str, list[str]]:
        decision = position["decision"]
        if decision["kind"] == Melee.kind:
            return {}
        units = [unit for unit in position["units"] if unit["waiting"] or unit["name"] == decision["unit"]]
        return {unit["name"]: list(_cautions(battle, unit, decision)) for unit in units}

    def prospect(self, battle: Battle, action: Action, features: Features) -> Prospect:
        prospect = super().prospect(battle, action, features)
        if isinstance(action, Movement) or (isinstance(action, Activation) and action.first == "shoot"):
            (after := battle.clone(0)).apply(action)
            prospect.shot = _is_asked(after, action.unit, Targeting.kind)
            own_up_to_shot(prospect, features, "some, to a further enemy")
        elif isinstance(action, Melee) and action.target:
            ends = (
                battle.batch.game(0).units[battle.stage.index[name]] for name in (action.unit, action.target)
            )
            prospect.deed = "Strike" if is_beside(*ends) else "Charge"
            prospect.chance = features["hit_chance"] * features["charge_chance"]
        return prospect

    def shots(self, battle: Battle) -> dict[str, Shots]:
        state = battle.batch.game(0).state
        weapons = _weapons(battle, battle.stage.units[state.actor].name).items()
        left = {name: int(shots_left(state, weapon, number)) for number, (name, weapon) in enumerate(weapons)}
        return {name: Shots(left=count) for name, count in left.items() if count > 0}

    def weapons(self, battle: Battle, unit: str) -> dict[str, Any]:
        return _weapons(battle, unit)

    def omissions(
        self, before: Battle, action: Action, events: Sequence[Event], after: Battle
    ) -> Iterator[Note]:
        def note(unit: str | None, words: str) -> Note:
            own = sum(event.to_dict().get("unit") == unit for event in events) if unit else 0
            return Note(round=before.round, phase=before.phase, after=own, unit=unit, words=words)

        if isinstance(action, Activation) and action.unit is None:
            position = before.to_position()
            side, unused = position["turn"], sum(unit["waiting"] for unit in position["units"])
            models = "1 model" if unused == 1 else f"{unused} models"
            yield note(None, f"{before.scenario.sides[side].name} ends its turn early, with {models} unused")
        elif isinstance(action, Activation | Movement) and not _is_asked(after, action.unit, Targeting.kind):
            position = before.to_position()
            was_due = position["decision"].get("first") == "move" or action == Activation(
                action.unit, "shoot"
            )
            if was_due and action.unit and _weapons(before, action.unit):
                engaged = unit_named(position, action.unit)["engaged"]
                yield note(action.unit, "no shot, as it was engaged" if engaged else "no target to shoot at")
        if before.kind != Melee.kind and any(isinstance(event, Turn) for event in events):
            earlier = len(
                list(takewhile(lambda e: e.phase == before.phase and not isinstance(e, Turn), events))
            )
            yield Note(
                round=before.round, phase="melee", after=earlier, unit=None, words="No enemy is in reach"
            )


def _is_asked(battle: Battle, unit: str | None, kind: str) -> bool:
    return battle.decision is not None and (battle.decision.unit, battle.decision.kind) == (unit, kind)


def _weapons(battle: Battle, unit: str) -> dict[str, Any]:
    """The engine's records of them, by name."""
    game, index = battle.batch.game(0), battle.stage.index[unit]
    records = game.setup.designs[game.units[index].design].weapons
    return dict(zip(battle.stage.names.abilities[index], records, strict=False))


def _cautions(battle: Battle, unit: Written, decision: Written) -> Iterator[str]:
    if unit["engaged"]:
        yield ENGAGED
        return
    moment = decision["kind"], decision.get("first")
    for name, weapon in _weapons(battle, unit["name"]).items():
        if not weapon.fires_after_moving and moment in ((Activation.kind, None), (Movement.kind, "move")):
            yield f"Its {name} cannot fire after a move."
        if weapon.forfeits_move and moment in ((Activation.kind, None), (Targeting.kind, "shoot")):
            yield f"It cannot move after firing its {name}."


GUIDE = GalacticGuide()
