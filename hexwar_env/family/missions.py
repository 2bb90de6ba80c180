"""Turning an even battle into a mission: who attacks, the exit or the objective, the clock, and who wins.

A site is placed once the armies are, and before the rounds are set. The rest is written into the sketch last.
"""

from hexwar_env.board.hexes import steps_within
from hexwar_env.compiler.kernels import kernel
from hexwar_env.core.dice import draw
from hexwar_env.core.setups import DESTROY, EXIT, HOLD, NOBODY, SURVIVE
from hexwar_env.family.canvas import Army, Canvas, any_hex, column_of, distance, hex_at, inside
from hexwar_env.family.deploying import STEPS
from hexwar_env.family.mustering import can_beat
from hexwar_env.family.objectives import hemmed_in, next_free
from hexwar_env.family.planning import Plan
from hexwar_env.family.settings import (
    ASSASSINATION,
    BREAKTHROUGH,
    CONVOY,
    DEPLOYMENT,
    LAST_STAND,
    NO_MISSION,
    RELIEF,
    WIDEST_ZONE,
)
from hexwar_env.family.sketch import Sketch
from hexwar_env.family.ways import FAR, toll

SITES = 40  # looked at for an exit, or for where the relief enters
LEEWAY = 10  # percent, by which an army may miss the share of its points that it should keep
ROUNDS_TO_HOLD, ROUNDS_ON_THE_HILL = 2, 3
CLEAR_OF_EXIT = 5  # hexes between it and the nearest unit that is to leave there


@kernel
def has_attacker(mission: int) -> bool:
    """Then the other side wins if time runs out, and the mission's site is its last objective."""
    return mission in (CONVOY, LAST_STAND, BREAKTHROUGH, RELIEF)


@kernel
def site_of(sketch: Sketch) -> int:
    """The last, since a scenario lists its exits after its objectives."""
    return sketch.objective_count - 1


@kernel
def set_odds(canvas: Canvas, plan: Plan, mission: int, fewest: int) -> bool:
    """One army gives up some units. Whether both can then play the mission, with `fewest` units or more."""
    attacker, defender = canvas.armies[canvas.attacker], canvas.armies[1 - canvas.attacker]
    odds = plan.terms[mission].odds
    if min(attacker.count, defender.count) < fewest:
        return False
    if odds != 100 and not _cut(plan, defender if odds > 100 else attacker, min(odds, 100 * 100 // odds)):
        return False
    can_be_relieved = mission != RELIEF or defender.count > 1
    return can_be_relieved and can_beat(plan, attacker, defender) and can_beat(plan, defender, attacker)


@kernel
def _cut(plan: Plan, army: Army, percent: int) -> bool:
    """Whether its first few units come to about that share of its points."""
    whole = kept = 0
    for place in range(army.count):
        whole += plan.troops[army.types[place]].points
    count, least_miss = army.count, FAR
    for place in range(army.count):
        kept += plan.troops[army.types[place]].points
        share = 100 * kept // whole if whole else 100 * (place + 1) // army.count
        if abs(share - percent) < least_miss:
            count, least_miss = place + 1, abs(share - percent)
    army.count = count
    return least_miss <= LEEWAY


@kernel
def place_site(canvas: Canvas, plan: Plan, sketch: Sketch, mission: int) -> bool:
    """The attacker's exit or objective, and where any relief enters. Whether there was room."""
    attacker, defender = canvas.armies[canvas.attacker], canvas.armies[1 - canvas.attacker]
    route, hex = attacker.costs[defender.home], defender.home
    if mission == CONVOY:
        hex = _hex_between(canvas, attacker, defender, route, route // 2, CLEAR_OF_EXIT)
    elif mission == RELIEF:
        entry = _hex_between(canvas, attacker, defender, route, max(route // 2, 5), canvas.gap)
        if entry == NOBODY:
            return False
        for place in range(_garrison(defender), defender.count):
            defender.hexes[place] = entry
    if hex == NOBODY:
        return False
    site = sketch.objectives[site_of(sketch)]
    site.column, site.row, site.points = (
        column_of(canvas, hex),
        canvas.row_of[hex],
        plan.objective_points.most,
    )
    site.radius = 2 if mission == BREAKTHROUGH else 1
    return True


@kernel
def _hex_between(canvas: Canvas, attacker: Army, defender: Army, march: int, aside: int, clear: int) -> int:
    """A free hex about `march` from the attacker's home and `aside` from the defender's, on foot."""
    best, least_fault = NOBODY, FAR
    for _ in range(SITES):
        hex = next_free(canvas, any_hex(canvas))
        if hex == NOBODY:
            break
        fault = abs(attacker.costs[hex] - march) + abs(defender.costs[hex] - aside) + hemmed_in(canvas, hex)
        for place in range(attacker.count):
            fault += FAR * (distance(canvas, hex, attacker.hexes[place]) < clear)
        if fault < least_fault:
            best, least_fault = hex, fault
    return best


@kernel
def set_clock(canvas: Canvas, plan: Plan, sketch: Sketch, mission: int) -> bool:
    """Whether the family's rounds let the attacker reach the site, and fight for as long as is fair."""
    wanted = _march(canvas, plan, sketch) + max(plan.fight_rounds * plan.terms[mission].fight // 100, 2)
    sketch.rounds = max(plan.rounds.least, wanted)
    return wanted <= plan.rounds.most


@kernel
def _march(canvas: Canvas, plan: Plan, sketch: Sketch) -> int:
    """The rounds in which every attacker can walk to the site."""
    army, site, rounds = canvas.armies[canvas.attacker], sketch.objectives[site_of(sketch)], 0
    for place in range(army.count):
        cost = army.costs[army.hexes[place]] + army.costs[hex_at(canvas, site.column, site.row)]
        rounds = max(rounds, -(-cost // plan.troops[army.types[place]].pace))
    return rounds


@kernel
def _garrison(army: Army) -> int:
    """How many of its units wait for the others."""
    return (army.count + 1) // 2


@kernel
def zone_radius(canvas: Canvas) -> int:
    """The widest that keeps the armies apart, wherever their players put them; 0 if it is too small."""
    apart = distance(canvas, canvas.armies[0].home, canvas.armies[1].home)
    radius = max(0, min(WIDEST_ZONE, (apart - canvas.gap) // 2))
    for side in range(2):
        army, room = canvas.armies[side], 0
        column, row = column_of(canvas, army.home), canvas.row_of[army.home]
        for step in range(steps_within(radius)):
            to_row = row + STEPS[step, 1]
            to_column = column + STEPS[step, 0] + (to_row >> 1) - (row >> 1)
            room += inside(canvas, to_column, to_row) and toll(canvas, hex_at(canvas, to_column, to_row)) > 0
        if room < 2 * army.count:
            return 0
    return radius


@kernel
def _add_way(sketch: Sketch, side: int, kind: int, amount: int) -> None:
    sketched = sketch.sides[side]
    way = sketched.victory[sketched.condition_count]
    way.kind, way.amount, way.objective = kind, amount, site_of(sketch) if kind == HOLD else NOBODY
    sketched.condition_count += 1


@kernel
def _hunt(sketch: Sketch, hunter: int, count: int) -> None:
    """It wins by destroying the other side's first units."""
    first, side = (1 - hunter) * sketch.unit_counts[0], sketch.sides[hunter]
    for rank in range(first, first + count):
        sketch.units[rank].hunted = 1 << side.condition_count
    _add_way(sketch, hunter, DESTROY, count)


@kernel
def _send_off(sketch: Sketch, side: int, count: int, needed: int) -> None:
    """The side's first units may leave at the site, and it wins when enough have."""
    first = side * sketch.unit_counts[0]
    for rank in range(first, first + count):
        sketch.units[rank].exits = 1 << site_of(sketch)
    sketch.objectives[site_of(sketch)].is_exit = True
    _add_way(sketch, side, EXIT, needed)


@kernel
def _leave_to_player(canvas: Canvas, sketch: Sketch, side: int) -> None:
    zone, home, first = sketch.sides[side], canvas.armies[side].home, side * sketch.unit_counts[0]
    zone.zoned = zone.by_player = True
    zone.column, zone.row, zone.radius = column_of(canvas, home), canvas.row_of[home], zone_radius(canvas)
    zone.columns[0], zone.columns[1], zone.rows[0], zone.rows[1] = 0, canvas.columns, 0, canvas.rows
    for rank in range(first, first + sketch.unit_counts[side]):
        sketch.units[rank].column = sketch.units[rank].row = NOBODY


@kernel
def _clear(sketch: Sketch) -> None:
    for side in range(2):
        sketch.sides[side].zoned = sketch.sides[side].by_player = False
        sketch.sides[side].condition_count = 0
    for number in range(sketch.objective_count):
        sketch.objectives[number].owner, sketch.objectives[number].is_exit = 0, False
    for rank in range(sketch.unit_counts[0] + sketch.unit_counts[1]):
        sketch.units[rank].hunted = sketch.units[rank].arrives = sketch.units[rank].exits = 0


@kernel
def write_mission(canvas: Canvas, plan: Plan, sketch: Sketch, mission: int) -> None:
    """Into a sketch that has its armies and sites, and may hold what is left of another mission."""
    _clear(sketch)
    sketch.mission = mission
    if mission == NO_MISSION:
        return
    attacker, defender = canvas.attacker, 1 - canvas.attacker
    count = canvas.armies[attacker].count
    if mission == ASSASSINATION:
        for side in range(2):
            _hunt(sketch, side, 1)
    elif mission == DEPLOYMENT:
        for side in range(2):
            _leave_to_player(canvas, sketch, side)
            _add_way(sketch, side, HOLD, min(ROUNDS_ON_THE_HILL, sketch.rounds))
    elif mission == CONVOY:
        carriers = 1 + draw(canvas.dice, min(count // 2, 2))
        _send_off(sketch, attacker, carriers, 1)
        _hunt(sketch, defender, carriers)
    elif mission == BREAKTHROUGH:
        _send_off(sketch, attacker, count, (count + 1) // 2)
    else:
        _add_way(sketch, attacker, HOLD, ROUNDS_TO_HOLD)
    if mission == RELIEF:
        army, first = canvas.armies[defender], defender * sketch.unit_counts[0]
        _hunt(sketch, attacker, _garrison(army))
        for rank in range(first + _garrison(army), first + army.count):
            sketch.units[rank].arrives = max(2, _march(canvas, plan, sketch) * 2 // 3)
    if has_attacker(mission):
        sketch.objectives[site_of(sketch)].owner = 1 + attacker
        _add_way(sketch, defender, SURVIVE, 1)
