"""Feature columns as figures that a player can check."""

import re
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from hexwar_env.core.shared_columns import PER_HEX
from hexwar_env.guide.parts import Difference, Figure

Features = Mapping[str, float]


class Measure(NamedTuple):
    per: float  # a column's value for 1 of it
    decimals: int
    one: str = ""
    many: str = ""

    def amount(self, value: float) -> float:
        return round(value / self.per, self.decimals) + 0.0  # never −0

    def words(self, amount: float) -> str:
        return f"{amount:.{self.decimals}f}{self.one if amount == 1 else self.many or self.one}"


NUMBER, PERCENT, HEXES = Measure(1, 0), Measure(0.01, 0, "%"), Measure(PER_HEX, 0, " hex", " hexes")
STEPS = Measure(PER_HEX, 0, " step", " steps")


class Fact(NamedTuple):
    column: str
    decisions: str  # the kinds at which it has this meaning, with spaces between
    measure: Measure
    phrase: str  # how one option differs from another: `more/less` are alternatives, and {} is by how much
    good: bool | None  # whether more is welcome
    name: str = ""  # beside an option's own figure, if that is shown
    always: bool = False  # shown even at 0


OF_ATTACKS = ("hit_chance", "charge_chance", "target_worth")  # nothing to compare with an option of no attack

SHARED_FACTS = (
    Fact("objective_gain", "movement", NUMBER, "it does more/less to hold an objective", True),
    Fact("goal_progress", "movement", STEPS, "{} nearer_to/further_from its objective", True),
    Fact("enemy_progress", "movement", STEPS, "{} nearer_to/further_from the enemy", None),
    Fact("target_worth", "targeting", PERCENT, "the target is worth more/fewer points", True),
    Fact("shot_route", "movement", STEPS, "{} further_from/nearer_to a hex with a shot", False),
)


def figures(facts: Iterable[Fact], features: Features) -> list[Figure]:
    return [
        Figure(name=fact.name, words=_figure(fact.measure, features[fact.column]))
        for fact in facts
        if fact.name and (fact.always or features[fact.column] > 0)
    ]


def _figure(measure: Measure, value: float) -> str:
    """A chance is never rounded to a certainty."""
    amount = measure.amount(value)
    if measure is PERCENT and 0 < value < 1 and amount in (0, 100):
        return ">99%" if amount else "<1%"
    return measure.words(amount)


def differences(facts: Iterable[Fact], chosen: Features, other: Features) -> list[Difference]:
    """Only those large enough to show in the figures."""
    found = []
    for fact in facts:
        ours, theirs = (fact.measure.amount(features[fact.column]) for features in (chosen, other))
        if ours != theirs and (fact.column not in OF_ATTACKS or min(ours, theirs) > 0):
            phrase = re.sub(r"(\w+)/(\w+)", r"\1" if ours > theirs else r"\2", fact.phrase)
            words = phrase.replace("_", " ").format(fact.measure.words(abs(ours - theirs)))
            both = f"{fact.measure.words(ours)} against {fact.measure.words(theirs)}" if fact.name else ""
            better = None if fact.good is None else fact.good == (ours > theirs)
            found.append(Difference(words=words, figures=both, better=better))
    return found
