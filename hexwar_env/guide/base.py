"""A ruleset's guide, which asks the engine what it tells. A shipped `guide.py` has one, named `GUIDE`."""

import inspect
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from itertools import product
from typing import Any, cast

from hexwar_env.battle import Battle
from hexwar_env.board.hexes import length
from hexwar_env.core.actions import Action, Deployment, Movement, Targeting
from hexwar_env.core.events import HOW, Destroyed, Event
from hexwar_env.engine.ruleset import Ruleset
from hexwar_env.errors import InputError
from hexwar_env.guide.facts import PERCENT, SHARED_FACTS, Fact, Features, differences, figures
from hexwar_env.guide.parts import (
    Briefing,
    Difference,
    Draft,
    Note,
    PhaseGuide,
    Primer,
    Prospect,
    Queue,
    Share,
    Shots,
    Standing,
)
from hexwar_env.rulesets import ruleset as find_ruleset
from hexwar_env.scenario import Scenario
from hexwar_env.scenario.discovery import part_of
from hexwar_env.stopping import checkpoint

Written = Mapping[str, Any]  # a position, or one of its units
Offset = tuple[int, int]  # axial

DEPLOYING = "Pick a lit hex of your zone for this unit. The sides take turns to place one."
ORDERS = {"go_to": "go to {}", "guard": "guard {}", "attack": "attack {}", "hold": "stay where it is"}


class Guide:
    """As it stands, it tells what is true of any game."""

    primer: Primer
    facts: Sequence[Fact]  # those that matter most come first

    def briefing(self, battle: Battle, position: Written, legal: Mapping[Action, Features]) -> Briefing:
        """`position` is the battle's. `legal` is empty unless a person is to decide."""
        units = _with_entries(battle.scenario, self.standings(battle.scenario, position))
        if battle.kind == Deployment.kind:
            prospects = [Prospect(figures=[]) for _ in legal]
            keys = {"help": DEPLOYING if legal else "", "cautions": {}, "prospects": prospects, "shots": {}}
            return Briefing(units=units, queue=_everyone(position), **keys)
        return Briefing(
            units=units,
            queue=self.queue(position) if position["decision"] else _everyone(position),
            help=self.help(position) if legal else _ending(battle),
            cautions=self.cautions(battle, position) if legal else {},
            prospects=[self.prospect(battle, action, features) for action, features in legal.items()],
            shots=self.shots(battle) if legal and battle.kind == Targeting.kind else {},
        )

    def standings(self, scenario: Scenario, position: Written) -> dict[str, Standing]:
        added = ((unit["name"], added_fields(scenario, unit)) for unit in position["units"])
        return {name: Standing(fields=fields) for name, fields in added if fields}

    def queue(self, position: Written) -> Queue:
        return _everyone(position)

    def help(self, position: Written) -> str:
        return "Pick a lit hex." if position["decision"]["kind"] == Movement.kind else "Pick an option."

    def cautions(self, battle: Battle, position: Written) -> dict[str, list[str]]:
        return {}

    def prospect(self, battle: Battle, action: Action, features: Features) -> Prospect:
        prospect = Prospect(figures=figures(self._facts_of(action), features))
        if action.to_dict().get("target"):
            prospect.chance, prospect.kill = features["hit_chance"], features["kill_chance"]
            blast = features.get("blast_dealt", 0) - features.get("blast_taken", 0)
            prospect.harm = features["damage"] + blast
            prospect.friendly_fire = features.get("blast_taken", 0) > 0
        return prospect

    def shots(self, battle: Battle) -> dict[str, Shots]:
        """Of the unit that is choosing targets."""
        return {}

    def draft(self, battle: Battle, wishes: Mapping[str, Share]) -> Draft:
        """The allocation nearest to `wishes` that the deciding unit can afford."""
        raise InputError("nothing is being allocated")

    def weapons(self, battle: Battle, unit: str) -> dict[str, Any]:
        """The engine's records of a unit's weapons, by name. Each has a `range`."""
        return {}

    def reaches(self, weapon: Any, facing: str | None, offset: Offset) -> bool:
        """Whether range and arc allow a target there. Sight is left aside."""
        return bool(length(*offset) <= weapon.range)

    def reach(self, battle: Battle, unit: str, facing: str | None) -> dict[str, list[Offset]]:
        """By weapon: the offsets of the other hexes that it reaches."""
        found = {}
        for name, weapon in self.weapons(battle, unit).items():
            checkpoint()
            near = product(range(-int(weapon.range), int(weapon.range) + 1), repeat=2)
            found[name] = [(q, r) for q, r in near if (q or r) and self.reaches(weapon, facing, (q, r))]
        return found

    def differences(self, battle: Battle, options: Mapping[Action, Features]) -> list[Difference]:
        """How the first of two options differs from the second."""
        (chosen, ours), (_, theirs) = options.items()
        return differences(self._facts_of(chosen), ours, theirs)

    def notes(self, before: Battle, action: Action, events: Sequence[Event], after: Battle) -> list[Note]:
        """On one action and all that it led to, in order."""
        omissions = () if isinstance(action, Deployment) else self.omissions(before, action, events, after)
        return sorted([*kill_notes(before, events), *omissions], key=lambda note: note.after)

    def omissions(
        self, before: Battle, action: Action, events: Sequence[Event], after: Battle
    ) -> Iterator[Note]:
        """What was passed over without a decision or an event."""
        return iter(())

    def _facts_of(self, action: Action) -> list[Fact]:
        return [fact for fact in self.facts if action.kind in fact.decisions.split()]


class PlainGuide(Guide):
    """For a game that has none. Its class's docstring says what it is about."""

    def __init__(self, ruleset: Ruleset) -> None:
        phases = {name: PhaseGuide(title=_title(name), about="") for name in type(ruleset).phases}
        about = " ".join((inspect.getdoc(ruleset) or "").split()) if vars(type(ruleset))["__doc__"] else ""
        self.primer = Primer(
            title=_title(ruleset.name),
            about=about,
            health="health",
            scored_every="round",
            phases=phases,
            glossary={},
        )
        kinds = " ".join(ruleset.heads)
        odds = (
            Fact("kill_chance", kinds, PERCENT, "a better/worse chance of a kill", True, "Chance to destroy"),
            Fact("hit_chance", kinds, PERCENT, "a better/worse chance to hit", True, "Chance to hit"),
        )
        self.facts = [fact for fact in (*odds, *SHARED_FACTS) if fact.column in ruleset.features["options"]]


def _title(name: str) -> str:
    return name.replace("_", " ").capitalize()


@cache
def guide_to(ruleset: str) -> Guide:
    guide = part_of(ruleset, "guide") or PlainGuide(find_ruleset(ruleset))
    return cast(Guide, getattr(guide, "GUIDE", guide))


def added_fields(scenario: Scenario, unit: Written) -> dict[str, int | bool] | None:
    return {name: unit[name] for name in find_ruleset(scenario.ruleset).unit_fields if name in unit} or None


def unit_named(position: Written, name: str | None) -> Written:
    units: Sequence[Written] = position["units"]
    return next(unit for unit in units if unit["name"] == name)


def own_up_to_shot(prospect: Prospect, features: Features, words: str) -> None:
    """A place's first figure, its `damage`, counts only the nearest enemies. A 0 must not deny a shot."""
    if prospect.shot and not features["damage"]:
        prospect.figures[0].words = words


def kill_notes(battle: Battle, events: Sequence[Event]) -> Iterator[Note]:
    scenario = battle.scenario
    for count, event in enumerate(events, 1):
        if isinstance(event, Destroyed):
            unit = battle.stage.units[battle.stage.index[event.unit]]
            if points := scenario.units[unit.type].points:
                words = f"{scenario.sides[1 - unit.side].name} scores {points} for the kill"
                yield Note(round=event.round, phase=event.phase, after=count, unit=None, words=words)


def _with_entries(scenario: Scenario, standings: dict[str, Standing]) -> dict[str, Standing]:
    """With what the army lists say of each unit."""
    for recruit in scenario.roster:
        if (orders := recruit.entry.orders) or recruit.is_reinforcement:
            standing = standings.setdefault(recruit.name, Standing())
            standing.arrives = recruit.entry.arrives if recruit.is_reinforcement else None
            for key, target in orders.given().items() if orders else ():
                standing.orders = ORDERS[key].format(target)
    return standings


def _everyone(position: Written) -> Queue:
    return Queue(label="Units", units=[unit["name"] for unit in position["units"] if unit["alive"]])


def _ending(battle: Battle) -> str:
    """Which condition of B13 settled it, or else which test of B8."""
    if not battle.over:
        return ""
    if battle.winner is None:
        return "Nothing tells the sides apart."
    if battle.reason in HOW:
        return f"It won in round {battle.round}{HOW[battle.reason]}."
    if battle.reason == "wiped_out":
        beaten = battle.scenario.sides[1 - battle.winner].name
        return f"The last unit of {beaten} fell in round {battle.round}."
    if battle.score[0] == battle.score[1]:
        return "The scores are level, and it is the less damaged."
    when = "now that one side has left the table" if battle.reason == "left_table" else "after the last round"
    return f"It has the higher score {when}."
