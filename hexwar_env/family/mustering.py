"""Buying the two armies."""

from hexwar_env.compiler.kernels import kernel
from hexwar_env.core.dice import draw
from hexwar_env.core.limits import MAX_MOVE
from hexwar_env.family.canvas import Army, Canvas, between, chance
from hexwar_env.family.planning import CERTAIN, OPENNESS, Plan
from hexwar_env.family.troops import ELBOW_ROOM

HEXES_PER_UNIT = 20  # of the map, for each unit on a side
PICKS = 24  # types looked at for each place in an army
LISTS = 80  # tried for an army that is to match another
MOST_ODDS = 1.3  # of one army's staying power to the other's


@kernel
def muster(canvas: Canvas, plan: Plan, apart: int) -> bool:
    """Whether armies were found that are fit to start so many hexes apart."""
    side = draw(canvas.dice, 2)
    army, other = canvas.armies[side], canvas.armies[1 - side]
    budget = between(canvas, plan.army_points.least, plan.army_points.most)
    army.count = 0
    _buy(canvas, plan, army, budget * 7 // 8, budget, apart)
    if not army.count:
        return False
    led = draw(canvas.dice, CERTAIN) < plan.commanders and army.count > 2
    if not (chance(canvas, 75) and _match(canvas, plan, army, other, apart)):
        other.count = army.count
        for place in range(army.count):
            other.types[place] = army.types[place]
    if led:
        army.types[0] = other.types[0] = plan.troops[army.types[0]].commander
    return can_beat(plan, army, other) and can_beat(plan, other, army)


@kernel
def _match(canvas: Canvas, plan: Plan, army: Army, other: Army, apart: int) -> bool:
    """Whether a list was found for `other` that is even with `army`, and of about its points."""
    shared = army.count // 2  # alike on both sides, as the odds are only an estimate
    for place in range(shared):
        other.types[place] = army.types[place]
    enough, budget = army.points - army.points // 20, min(army.points * 21 // 20, plan.army_points.most)
    for _ in range(LISTS):
        other.count = shared
        _buy(canvas, plan, other, enough, budget, apart)
        fair = other.points >= enough and other.count > shared and _are_even(plan, army, other)
        if fair and can_beat(plan, army, other) and can_beat(plan, other, army):
            return True
    return False


@kernel
def _are_even(plan: Plan, army: Army, other: Army) -> bool:
    """Whether neither is the favourite, at close quarters or in the open."""
    for ground in range(len(OPENNESS)):
        odds = _staying_power(plan, army, other, ground) / _staying_power(plan, other, army, ground)
        if not 1 / MOST_ODDS < odds < MOST_ODDS:
            return False
    return True


@kernel
def _staying_power(plan: Plan, army: Army, foe: Army, ground: int) -> float:
    """It grows with how long the army lasts under the foe's fire.

    Lanchester's law, with the power that play shows: n units are as strong as one with n ** 1.5 times the
    fire. Only arithmetic that every machine rounds alike is used.
    """
    rounds = 0.0
    for target in range(army.count):
        harm = 0
        for place in range(foe.count):
            harm += plan.troops[foe.types[place]].harms[ground, army.types[target]]
        rounds += 1 / harm
    return rounds * rounds / army.count


@kernel
def _buy(canvas: Canvas, plan: Plan, army: Army, enough: int, budget: int, apart: int) -> None:
    """Adds units until they are worth `enough`, or none more can be had."""
    room = min(plan.most_units, max(canvas.columns * canvas.rows // HEXES_PER_UNIT, 3))
    army.points = 0
    for place in range(army.count):
        army.points += plan.troops[army.types[place]].points
        room -= plan.troops[army.types[place]].unit_count
    picks = 0
    while picks < PICKS and room > 0 and (army.points < enough or not army.count):
        again = picks == 0 and army.count > 0 and chance(canvas, 35)
        pick = army.types[army.count - 1] if again else plan.pool[draw(canvas.dice, plan.pool_size)]
        troop, left = plan.troops[pick], budget - army.points
        picks += 1
        if picks < PICKS // 2 and 2 * troop.points * room < left:
            continue  # too cheap to spend the budget on
        suited = troop.gap + ELBOW_ROOM <= apart and 6 * apart <= 5 * troop.pace * plan.march_rounds
        if suited and troop.points <= left and troop.unit_count <= room:
            army.types[army.count] = pick
            army.count += 1
            army.points += troop.points
            room, picks = room - troop.unit_count, 0


@kernel
def can_beat(plan: Plan, army: Army, foe: Army) -> bool:
    """Whether a quarter of the army, at least, can harm each unit of the foe."""
    for target in range(foe.count):
        able = 0
        for place in range(army.count):
            able += plan.troops[army.types[place]].prey[foe.types[target]]
        if 4 * able < army.count:
            return False
    return True


@kernel
def note_needs(canvas: Canvas, plan: Plan) -> None:
    """What the slowest units and those that charge furthest need of the map."""
    canvas.pace, canvas.gap, stride = MAX_MOVE, 0, MAX_MOVE
    for side in range(2):
        army = canvas.armies[side]
        for place in range(army.count):
            troop = plan.troops[army.types[place]]
            canvas.pace, canvas.gap = min(canvas.pace, troop.pace), max(canvas.gap, troop.gap)
            stride = min(stride, troop.stride)
    for terrain in range(len(plan.costs)):
        canvas.tolls[terrain] = plan.costs[terrain] if plan.costs[terrain] <= stride else 0
