"""Buying the two armies."""

from hexwar_env.core.dice import draw
from hexwar_env.core.kernels import kernel
from hexwar_env.core.limits import MAX_MOVE
from hexwar_env.family.canvas import Army, Canvas, between, chance
from hexwar_env.family.planning import CERTAIN, Plan
from hexwar_env.family.troops import ELBOW_ROOM

HEXES_PER_UNIT = 20  # of the map, for each unit on a side
PICKS = 24  # types looked at for each place in an army
LISTS = 10  # tried for an army that is to match another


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
    if not (chance(canvas, 70) and _match(canvas, plan, army, other, 1 * led, apart)):
        other.count = army.count
        for place in range(army.count):
            other.types[place] = army.types[place]
    if led:
        army.types[0] = other.types[0] = plan.troops[army.types[0]].commander
    return _can_beat(plan, army, other) and _can_beat(plan, other, army)


@kernel
def _match(canvas: Canvas, plan: Plan, army: Army, other: Army, shared: int, apart: int) -> bool:
    """Whether a list was found for `other` of about `army`'s points. The first `shared` units are alike."""
    enough, budget = army.points - army.points // 20, min(army.points * 21 // 20, plan.army_points.most)
    for _ in range(LISTS):
        other.count, other.types[0] = shared, army.types[0]
        _buy(canvas, plan, other, enough, budget, apart)
        fair = other.points >= enough and other.count > shared
        if fair and _can_beat(plan, army, other) and _can_beat(plan, other, army):
            return True
    return False


@kernel
def _buy(canvas: Canvas, plan: Plan, army: Army, enough: int, budget: int, apart: int) -> None:
    """Adds units until they are worth `enough`, or none more can be had."""
    room = min(plan.most_units, max(canvas.columns * canvas.rows // HEXES_PER_UNIT, 3))
    army.points = 0
    for place in range(army.count):
        army.points += plan.troops[army.types[place]].points
        room -= plan.troops[army.types[place]].slots
    picks = 0
    while picks < PICKS and room > 0 and (army.points < enough or not army.count):
        again = picks == 0 and army.count > 0 and chance(canvas, 35)
        pick = army.types[army.count - 1] if again else plan.pool[draw(canvas.dice, plan.pool_size)]
        troop, left = plan.troops[pick], budget - army.points
        picks += 1
        if picks < PICKS // 2 and 2 * troop.points * room < left:
            continue  # too cheap to spend the budget on
        suited = troop.gap + ELBOW_ROOM <= apart and 6 * apart <= 5 * troop.pace * plan.march_rounds
        if suited and troop.points <= left and troop.slots <= room:
            army.types[army.count] = pick
            army.count += 1
            army.points += troop.points
            room, picks = room - troop.slots, 0


@kernel
def _can_beat(plan: Plan, army: Army, foe: Army) -> bool:
    """Whether a quarter of the army, at least, can harm each unit of the foe."""
    for target in range(foe.count):
        able = 0
        for place in range(army.count):
            able += plan.troops[army.types[place]].harms[foe.types[target]]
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
