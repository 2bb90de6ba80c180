"""The events of a battle under fog, as each side was told of them."""

from collections.abc import Sequence
from typing import NamedTuple

from hexwar_env.core.events import HIDDEN_FROM, Event, Names, read_told

Versions = Sequence[Event | None]  # of each event; None where the side was not told


class Told(NamedTuple):
    """Some events, and those before them, which clones share."""

    earlier: "Told | None"
    first: int  # its place among all the battle's events
    by_side: tuple[Versions, Versions]

    @staticmethod
    def after(earlier: "Told | None", events: list[Event], entries: list[list[int]], names: Names) -> "Told":
        """The log's `entries` are those of the `events`."""
        first, second = (
            read_told(entries, names, side)
            if any(entry[HIDDEN_FROM] >> side & 1 for entry in entries)
            else tuple(events)
            for side in range(2)
        )
        return Told(earlier, earlier.first + len(earlier.by_side[0]) if earlier else 0, (first, second))

    @staticmethod
    def alike(events: Sequence[Event]) -> "Told":
        return Told(None, 0, (tuple(events), tuple(events)))

    def versions(self, side: int, since: int) -> Versions:
        parts: list[Versions] = []
        told: Told | None = self
        while told:
            parts.append(told.by_side[side][max(since - told.first, 0) :])
            told = told.earlier if since < told.first else None
        return [event for part in reversed(parts) for event in part]

    def to(self, side: int, since: int) -> list[Event]:
        return [event for event in self.versions(side, since) if event]

    def flattened(self) -> "Told":
        """A long chain is too deep for pickle."""
        return Told(None, 0, (self.versions(0, 0), self.versions(1, 0)))
