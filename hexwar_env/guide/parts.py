"""What a guide says. These travel in the protocol as they are."""

from typing import Any

from pydantic import Field, field_validator

from hexwar_env.core.actions import Deployment
from hexwar_env.engine.position import Part


class PhaseGuide(Part):
    title: str
    about: str


DEPLOYMENT = PhaseGuide(
    title="Deployment",
    about="Only in some scenarios: reinforcements arrive, or the players take turns to place their units.",
)


class Tip(Part):
    phase: str
    words: str


class Lesson(Part):
    """A first battle, in which the player has the first side."""

    scenario: dict[str, Any]
    tips: list[Tip]
    """Each time that the player reaches a phase, show the next of its tips."""


class Primer(Part):
    """A game in brief, for someone who has not played it."""

    title: str
    about: str
    winning: str = (
        "Destroy all the enemy's units, or have the higher score after the last round. A kill scores the "
        "unit's points. An objective scores for the side that has more points of units on its gold hexes. "
        "Level scores go to the less damaged side."
    )
    missions: str = (
        "A side also wins at once when any one of its conditions holds. A crown marks a unit that a "
        "condition names. A unit that ends a move in one of its side's exits leaves the table, and is safe. "
        "An objective with a coloured star scores only for that side, though the other can deny it."
    )
    fog: str = (
        "You see an enemy only while one of your units has it in sight, and only then can it be a target. "
        "Dark hexes are out of sight. A dashed token shows an enemy as it was last seen. A unit that attacks "
        "is seen until it next moves. A move that runs into a hidden enemy stops short, and no move can be "
        "undone."
    )
    health: str
    """What a unit's `health` counts."""
    scored_every: str
    """When objectives score, such as `round`."""
    phases: dict[str, PhaseGuide]
    glossary: dict[str, str]
    lesson: Lesson | None = None

    @field_validator("phases")
    @classmethod
    def _with_deployment(cls, phases: dict[str, PhaseGuide]) -> dict[str, PhaseGuide]:
        """Every ruleset has it, after its own."""
        return phases | {Deployment.kind: DEPLOYMENT}


class Vital(Part):
    location: str
    left: int
    full: int


class Standing(Part):
    """What a unit's keys in a position mean for it."""

    vital: Vital | None = None
    """The location nearest to destroying it."""
    fuel: int | None = None
    """The rounds that a missile flies after this one."""
    arrives: int | None = Field(None, exclude_if=lambda value: value is None)
    """The round in which a reinforcement comes."""
    orders: str | None = Field(None, exclude_if=lambda value: value is None)
    """What a bot must do with it, in words."""
    fields: dict[str, int | bool] | None = Field(None, exclude_if=lambda value: value is None)
    """Those that house rules add to a unit's state."""


class Queue(Part):
    label: str
    units: list[str]
    """In the order in which they act in this phase."""
    done: list[str] = []  # noqa: RUF012


class Figure(Part):
    name: str
    words: str


class Prospect(Part):
    """What a legal action offers."""

    figures: list[Figure]
    summary: str | None = None
    """The figures that matter most, in a line."""
    shot: bool | None = None
    """Whether the unit then has a target. Null where that is not the question."""
    chance: float | None = None
    """Of an attack: that it hits."""
    kill: float | None = None
    """And that it destroys its target."""
    harm: float | None = None
    """For ranking attacks: higher is more harmful."""
    friendly_fire: bool | None = None
    """Of an attack: whether its blast could harm its own side."""
    deed: str | None = None
    """Of an attack without a named weapon, such as `Charge`."""


class Shots(Part):
    left: int
    later: bool | None = None
    """Whether it could fire in a later phase of the round. Null if no weapon could."""


class Briefing(Part):
    """All that is worth showing beside a position."""

    units: dict[str, Standing]
    queue: Queue
    help: str
    """How to make the decision; or how the battle was decided."""
    cautions: dict[str, list[str]]
    """By unit: what limits it at this decision."""
    prospects: list[Prospect]
    """One for each legal action, in their order."""
    shots: dict[str, Shots]
    """At a targeting decision, by weapon."""


class Note(Part):
    """Something that no event tells, such as a unit that had no target."""

    round: int
    phase: str
    after: int
    """How many of the step's events come before it."""
    unit: str | None
    words: str
    """Without the unit's name."""


class Share(Part):
    charges: int = 0
    extra_crew: int = 0


class DraftRow(Part):
    ability: str
    given: Share
    charges: list[bool]
    """For 0 charges, 1 and so on: whether the rest leaves enough for it. Empty if there is no choice."""
    extra_crew: list[bool]


class Draft(Part):
    """An allocation that has been tried, and not played."""

    rows: list[DraftRow]
    actions: list[dict[str, Any]]
    """Send them together with `act` to play it."""
    energy: int
    """Left afterwards, like `crew`."""
    crew: int
    next_energy: int | None
    """At the start of the next round, if it stays where it is and is not hit. Null if there is none."""
    cautions: list[str]


class Difference(Part):
    words: str
    unit: str | None = None
    """One that the words name."""
    figures: str = ""
    """The choice's, and then the other option's."""
    better: bool | None
    """Whether a player would welcome it. Null if that depends."""
