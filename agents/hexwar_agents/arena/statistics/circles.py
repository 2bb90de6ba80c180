"""Players who beat each other in a circle, as rock, paper and scissors do. No one rating can order them."""

from collections import deque

from hexwar_agents.arena.statistics.standings import Standings

MOST_SHOWN = 5


def circles_in(standings: Standings) -> list[list[str]]:
    """In each, a player beats the next and the last beats the first, by intervals that leave out 0.5."""
    players = range(len(standings.names))
    beaten = [[b for b in players if b != a and standings.record(a, b).low > 0.5] for a in players]
    return [[standings.names[player] for player in circle] for circle in shortest_circles(beaten)]


def shortest_circles(beaten: list[list[int]]) -> list[list[int]]:
    """The shortest through each player that is in one. `beaten[a]` are those whom a beats."""
    circles: dict[frozenset[int], list[int]] = {}
    for first in range(len(beaten)):
        paths, reached = deque([[first]]), {first}
        while paths and first not in beaten[paths[0][-1]]:
            path = paths.popleft()
            paths += [[*path, player] for player in beaten[path[-1]] if player not in reached]
            reached.update(beaten[path[-1]])
        if paths:
            circles.setdefault(frozenset(paths[0]), paths[0])
    return sorted(circles.values(), key=len)


def circles_in_words(circles: list[list[str]]) -> list[str]:
    lines = [
        f"{first} beats {', which beats '.join([*rest, first])}" for first, *rest in circles[:MOST_SHOWN]
    ]
    return lines + [f"and {len(circles) - MOST_SHOWN} more"] * (len(circles) > MOST_SHOWN)
