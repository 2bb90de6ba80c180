"""Every way that an action's dice can fall, with its exact chance, found by playing them all."""

from fractions import Fraction

from icepool import d

from hexwar_env import DiceNeededError


def _attempt(battle, action, dice):
    """The events so far, and the roll that is still needed."""
    trial = battle.clone(0)
    try:
        return trial.apply(action, dice=dice), None, trial
    except DiceNeededError as roll:
        return roll.events, roll, None


def outcomes(battle, action, dice=(), chance=Fraction(1)):
    """Each (chance, events, battle after). Rolls of 1d100 that lead to the same events count as one."""
    events, roll, after = _attempt(battle, action, list(dice))
    if roll is None:
        yield chance, events, after
        return
    die, ways = roll.dice @ d(roll.sides), {}
    for total in die:
        key = total
        if roll.sides == 100:
            key = str(
                [event.to_dict() | {"roll": 0} for event in _attempt(battle, action, [*dice, total])[0]]
            )
        first, share = ways.get(key, (total, 0))
        ways[key] = first, share + die.probability(total)
    for total, share in ways.values():
        yield from outcomes(battle, action, (*dice, total), chance * share)


def expected(ways, measure):
    return float(sum(chance * measure(events) for chance, events, _ in ways))


def total(event, key="amount", **keys):
    """A measure: the sum of a key over the events that match; or their number, if the key is None."""

    def measure(events):
        chosen = [e for e in events if e.event == event and all(getattr(e, k) == v for k, v in keys.items())]
        return sum(getattr(e, key) for e in chosen) if key else len(chosen)

    return measure


def expected_luck(ways):
    return sum(float(chance) * float(after.batch.luck()[0]) for chance, _, after in ways)
