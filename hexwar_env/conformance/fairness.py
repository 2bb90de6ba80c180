"""B9: with the board turned half round and the sides swapped, it is the same game."""

import math
from typing import Any

import numpy as np

from hexwar_env.battle import Battle
from hexwar_env.board.hexes import FACES
from hexwar_env.conformance.playing import ConformanceError, differing_column, random_play, require
from hexwar_env.core.events import Event
from hexwar_env.core.game import DRAW
from hexwar_env.engine.position_fields import HEX, SIDE
from hexwar_env.errors import DiceNeededError
from hexwar_env.rulesets import ruleset
from hexwar_env.runtime.batch import Batch
from hexwar_env.runtime.tables import tables_for
from hexwar_env.scenario import Scenario
from hexwar_env.tactics.tactic import Tactic

Json = dict[str, Any]
# By key, in positions, scenarios and events.
SIDES = ("side", "winner", "turn", "first_side")
HEXES = ("at", "path", "guess")
FACINGS = ("facing", "face")
UNIT_LISTS = ("units", "known")
BY_SIDE = ("sides", "score", "progress")
COMPARED = ("event", "unit", "target", "path", "hit", "amount", "needed", "modifier")  # of events
TURNED = "with the board turned and the sides swapped"
SURE = 4.5  # standard errors, so that a fair game is accused about once in 100,000 tries


def turnable(battle: Battle) -> Json:
    """Its whole position, on a drawn map with an even number of rows: only that turns onto itself."""
    position = battle.to_dict()
    rows, scenario = position["map"], position["scenario"]
    rows += ["-" * len(rows[0])] * (len(rows) % 2)
    scenario["map"] = {"rows": rows}
    for written, objective in zip(scenario["objectives"], battle.scenario.objectives, strict=True):
        written["at"] = list(objective.at)  # in place of `centre`
    return position


class HalfTurn:
    def __init__(self, position: Json) -> None:
        self.last = len(position["map"][0]) - 1, len(position["map"]) - 1
        rules = ruleset(position["scenario"]["ruleset"])
        self.of_state = {field.name: field for field in rules.added_to_state}
        self.of_unit = {field.name: field for field in rules.added_to_unit}

    def position(self, position: Json) -> Json:
        scenario, lists = position["scenario"], position.keys() & UNIT_LISTS
        kept = {key: scenario[key] for key in ("units", "terrain")}
        turned = self._part(position | dict.fromkeys(["scenario", "listed", *lists]), self.of_state)
        return turned | {
            "scenario": self.plain({key: None if key in kept else scenario[key] for key in scenario}) | kept,
            **{key: [self._part(unit, self.of_unit) for unit in position[key]] for key in lists},
        }

    def _part(self, part: Json, added: dict[str, Any]) -> Json:
        turned: Json = self.plain({key: value for key, value in part.items() if key not in added})
        for key in added.keys() & part.keys():
            value = self.plain(part[key], {SIDE: SIDES[0], HEX: HEXES[0]}.get(added[key].form))
            turned[key] = value[::-1] if added is self.of_state and added[key].length == 2 else value
        return turned

    def plain(self, value: Any, key: str | None = None) -> Any:
        if isinstance(value, dict):
            parts = value.items()
            return {
                name: item[::-1] if key == "held" else item if name == "meta" else self.plain(item, name)
                for name, item in parts
            }
        if not isinstance(value, list):
            if key in FACINGS and value in FACES:
                return FACES[FACES.index(value) - 3]
            return 1 - value if key in SIDES and isinstance(value, int) else value
        if key in HEXES and value and isinstance(value[0], int):
            return [last - number for last, number in zip(self.last, value, strict=True)]
        if key in ("columns", "rows") and isinstance(value[0], int):  # of a zone
            return [max(self.last[key == "rows"] - end, 0) for end in value[::-1]]
        if key in ("map", "rows"):
            return [row[::-1] for row in value[::-1]]
        return [
            self.plain(item, key if key in (*HEXES, *SIDES) else None)
            for item in (value[::-1] if key in BY_SIDE else value)
        ]


def check_image(battle: Battle, option: int) -> Battle:
    """That the turned position is seen alike, and that the option does the same in it. Returns that image."""
    turn = HalfTurn(position := turnable(battle))
    ours, image = Battle.from_dict(position, 0), Battle.from_dict(turn.position(position), 0)
    assert ours.decision
    require(
        image.decision == ours.decision._replace(side=1 - ours.decision.side),
        battle,
        f"{TURNED}, another unit decides",
    )
    column = differing_column(ours.observe(), image, 1e-6)
    require(not column, battle, f"{TURNED}, {column}")
    for one, other in zip(*(_deeds(each.clone(0), option) for each in (ours, image)), strict=False):
        told, turned = one.to_dict(), turn.plain(other.to_dict())
        alike = all(told[key] == turned.get(key) for key in COMPARED if key in told)
        require(alike, battle, f"{TURNED}, '{one}' becomes '{other}'")
    return image


def _deeds(battle: Battle, option: int) -> list[Event]:
    """What the deciding unit does at once, with high rolls. What follows may go in the sides' order."""
    assert battle.decision
    dice, actor, phase = list[int](), battle.decision.unit, battle.phase
    while True:
        try:
            events = battle.apply(option, dice)
            break
        except DiceNeededError as roll:
            events = list(roll.events)
            if roll.unit != actor:
                break
            dice.append(roll.dice * (roll.sides * 3 // 4 + 1))
    own = [event.phase == phase and actor in vars(event).values() for event in events]
    return events[: [*own, False].index(False)] if actor else []


def check_seats(scenario: Scenario, seed: int, games: int) -> None:
    """A position cannot show a bias in how a battle starts, or in how its result is settled."""
    position, tallies = turnable(Battle(scenario, seed)), []
    for side, written in enumerate((position, HalfTurn(position).position(position))):
        batch = Batch(tables_for(Scenario.from_dict(written["scenario"])), games)
        batch.start(batch.everyone + (2 * seed + side) * games)
        opens = batch.sides == side
        batch.play_out(Tactic("random").seat_in(batch))
        tallies.append([opens, np.where(batch.winners == DRAW, 0.5, batch.winners == side)])
    for what, first, second in zip(("decides first in", "scores"), *tallies, strict=True):
        if abs(first.mean() - second.mean()) > SURE * math.sqrt(np.var([first, second]) * 2 / games):
            shares = f"{first.mean():.0%} of {games} random games, and {TURNED} {second.mean():.0%}"
            raise ConformanceError(f"the first army {what} {shares}")


def check_fairness(scenario: Scenario, seed: int, decisions: int) -> None:
    battle = Battle(scenario, seed)
    for action in random_play(battle, seed, decisions):
        check_image(battle, battle.encode(action))
