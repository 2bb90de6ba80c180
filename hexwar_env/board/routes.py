"""The cheapest ways across the whole map."""

GAITS_KEPT = 4
HEADING = 32


def route_entries(objectives: int, hex_count: int) -> int:
    """The length of a battle's `routes`. Filled with 0s, they hold nothing yet."""
    return HEADING + GAITS_KEPT * (1 + objectives) * (hex_count + -hex_count % 32)
