"""HexWar's own network, as `OptionNetwork` defines it in torch, for many waiting decisions at once."""

import math
from typing import Annotated, Any

import numpy as np

from hexwar_env.compiler.kernels import inlined_kernel, kernel
from hexwar_env.compiler.lane_types import Floats
from hexwar_env.compiler.lanes import LANES, ZERO, either, greater, lesser, numbers, single, span, wipe
from hexwar_env.compiler.matrices import multiply_tile, tile_rows, total
from hexwar_env.compiler.memory import table_at
from hexwar_env.compiler.records import Long, Record, Table
from hexwar_env.core.shared_columns import UnitRow
from hexwar_env.engine.waiting import MAX_COLUMNS, Queue, Waiting

# Every ruleset's rows begin with the shared columns.
ENEMY, ACTING, DISTANCE = map(list(UnitRow.columns).index, ("enemy", "acting", "distance"))
OPTION_GAIN = 4.0  # options often differ by a tenth or less
OPTION_KNEE = 3.0  # features beyond this count for less and less
SITUATION_GAIN = 0.3
UNIT_GAIN = 2.0
ABILITY_SHARE = 0.25
CLOSE_UP = 16.0  # the battle's row is read again at this gain: near the end, a lead of one point decides
NEAREST = 0.1  # added to an enemy's distance, before its nearness is worked out
TINY, NORM_TINY = 1e-6, 1e-5

MAX_WIDTH = 1024
AT_ONCE = 48  # rows of a product
STRIDE = 2 * MAX_WIDTH + 3 * MAX_COLUMNS + LANES  # between rows; an odd number of cache lines
RELU, LINEAR = 0.0, -math.inf  # the least that an output may be


class Layer(Record):
    """Its weights are in the order that `multiply_tile` reads them."""

    start: int
    inputs: int
    outputs: int  # rounded up to whole lanes


class Reader(Record):
    unit: Layer
    ability: Layer
    whole: Layer


class Network(Record):
    """Gains, and the sharpness of the logits, are already part of its weights."""

    weights: Long  # their address
    weight_count: int
    width: int
    battle_columns: int
    unit_columns: int
    ability_columns: int
    option_columns: int
    reader: Reader
    heads: Layer  # from the situation: the bias of each hidden neuron, then a weight for each column
    option: Layer
    blend: Layer
    logit: int  # where its weights start
    critic: Reader
    value_hidden: Layer
    value: Layer


Rows = Annotated[Table[float], AT_ONCE * STRIDE]


class Activations(Record):
    count: int  # of the decisions in hand
    decisions: Annotated[Table[int], AT_ONCE]
    shares: Annotated[Table[float], AT_ONCE, 2]  # by decision: of each unit in its army, and of nearness
    owners: Annotated[Table[int], AT_ONCE]  # by row: its decision
    places: Annotated[Table[int], AT_ONCE]  # by row: where it starts
    starts: Annotated[Table[int], AT_ONCE]  # the same, in a table of activations
    summaries: Rows
    situations: Rows
    heads: Rows
    hidden: Rows


NETWORK, FLOATS = Network.dtype, np.dtype(np.float32)


@inlined_kernel
def weights_of(network: Network) -> Any:
    return table_at(network.weights, FLOATS, network.weight_count)


@kernel
def whole_lanes(count: int) -> int:
    return count + -count % LANES


@kernel
def multiply(
    network: Network, layer: Layer, inputs: Any, places: Any, count: int, outputs: Any, least: float
) -> None:
    weights, size = weights_of(network), (1 + layer.inputs) * LANES
    for column in range(0, layer.outputs, LANES):
        start = layer.start + column // LANES * size
        for row in range(0, count, tile_rows()):
            sums, rows = outputs[row * STRIDE + column :], places[row : row + min(count - row, tile_rows())]
            multiply_tile(weights[start : start + size], inputs, rows, sums, STRIDE, least)


@kernel
def pass_on(
    network: Network, layer: Layer, held: Activations, inputs: Any, count: int, outputs: Any, least: float
) -> None:
    """From one table of activations to another."""
    for row in range(count):
        held.starts[row] = row * STRIDE
    multiply(network, layer, inputs[:], held.starts[:], count, outputs[:], least)


@kernel
def tanh(number: Floats) -> Floats:
    """Of half the number by Lambert's continued fraction, and then doubled: right to seven digits."""
    half = lesser(greater(number * single(0.5), single(-5)), single(5))
    square = half * half
    above = single(135135) + square * (single(17325) + square * (single(378) + square))
    below = single(135135) + square * (single(62370) + square * (single(3150) + square * single(28)))
    of_half = half * above / below
    return single(2) * of_half / (single(1) + of_half * of_half)


@kernel
def add_share(sums: Any, first: int, share: float, row: Any, place: int, count: int) -> None:
    for column in range(0, count, LANES):
        sums[span(first + column)] += single(share) * row[span(place + column)]


@kernel
def nearness(features: Table[float], unit: int) -> float:
    distance = features[unit + DISTANCE] + NEAREST
    return features[unit + ENEMY] / (distance * distance * distance)


@kernel
def armies_start(network: Network) -> int:
    """A summary has the battle twice, the acting unit, friends, enemies, near enemies and abilities."""
    return 2 * network.battle_columns + network.unit_columns


@kernel
def begin_summary(network: Network, reader: Reader, queue: Queue, held: Activations, owner: int) -> None:
    waiting, features = queue.decisions[held.decisions[owner]], queue.features
    summary = held.summaries[owner * STRIDE :]
    for column in range(0, network.battle_columns, LANES):
        summary[span(column)] = features[span(waiting.battle + column)]
    for column in range(0, network.battle_columns, LANES):
        close_up = tanh(single(CLOSE_UP) * features[span(waiting.battle + column)])
        summary[span(network.battle_columns + column)] = close_up
    wipe(summary[2 * network.battle_columns : reader.whole.inputs])
    present, near = 0, 0.0
    for unit in range(waiting.units, waiting.abilities, network.unit_columns):
        present += 1
        near += nearness(features, unit)
        if features[unit + ACTING]:
            for column in range(network.unit_columns):
                summary[2 * network.battle_columns + column] = features[unit + column]
    held.shares[owner, 0], held.shares[owner, 1] = 2 / (present + TINY), 1 / (near + TINY)


UNITS, ABILITIES, OPTIONS = range(3)


@kernel
def pool_units(network: Network, layer: Layer, queue: Queue, held: Activations, count: int) -> None:
    multiply(network, layer, queue.features[:], held.places[:], count, held.hidden[:], RELU)
    for row in range(count):
        owner, unit, size = held.owners[row], held.places[row], layer.outputs
        friends, is_enemy = owner * STRIDE + armies_start(network), queue.features[unit + ENEMY] > 0
        add_share(
            held.summaries, friends + is_enemy * size, held.shares[owner, 0], held.hidden, row * STRIDE, size
        )
        if is_enemy:
            share = nearness(queue.features, unit) * held.shares[owner, 1]
            add_share(held.summaries, friends + 2 * size, share, held.hidden, row * STRIDE, size)


@kernel
def pool_abilities(network: Network, reader: Reader, queue: Queue, held: Activations, count: int) -> None:
    multiply(network, reader.ability, queue.features[:], held.places[:], count, held.hidden[:], RELU)
    for row in range(count):
        kit = held.owners[row] * STRIDE + armies_start(network) + 3 * reader.unit.outputs
        add_share(held.summaries, kit, ABILITY_SHARE, held.hidden, row * STRIDE, reader.ability.outputs)


@kernel
def score_rows(network: Network, queue: Queue, held: Activations, count: int) -> None:
    """As in a tactic, an option's features have weights: here the situation sets them. Layers add to that."""
    weights, width = weights_of(network), network.option.outputs
    hidden, blended = held.hidden, held.summaries
    multiply(network, network.option, queue.features[:], held.places[:], count, hidden[:], LINEAR)
    for row in range(count):
        for column in range(0, width, LANES):
            these, bias = span(row * STRIDE + column), held.heads[span(held.owners[row] * STRIDE + column)]
            hidden[these] = greater(hidden[these] + bias, single(0))
    pass_on(network, network.blend, held, hidden, count, blended, RELU)
    for row in range(count):
        owner, place, sums = held.owners[row], held.places[row], ZERO
        for column in range(0, network.blend.outputs, LANES):
            sums += blended[span(row * STRIDE + column)] * weights[span(network.logit + column)]
        for column in range(0, network.option_columns, LANES):
            sums += queue.features[span(place + column)] * held.heads[span(owner * STRIDE + width + column)]
        waiting = queue.decisions[held.decisions[owner]]
        queue.scores[waiting.first_option + (place - waiting.options) // network.option_columns] = total(sums)


@kernel
def rows_of(network: Network, waiting: Waiting, table: int) -> tuple[int, int, int]:
    """Where they start and end among the queue's features, and the length of one."""
    if table == UNITS:
        return waiting.units, waiting.abilities, network.unit_columns
    if table == ABILITIES:
        return waiting.abilities, waiting.options, network.ability_columns
    past = waiting.options + waiting.option_count * network.option_columns
    return waiting.options, past, network.option_columns


@kernel
def read_rows(network: Network, reader: Reader, queue: Queue, held: Activations, table: int) -> None:
    """Take the rows of one table of all the decisions in hand, AT_ONCE at a time."""
    owner, place, past, step = -1, 0, 0, 0
    while owner < held.count:
        count = 0
        while count < AT_ONCE and owner < held.count:
            if place < past:
                held.owners[count], held.places[count] = owner, place
                count, place = count + 1, place + step
                continue
            owner += 1
            if owner < held.count:
                place, past, step = rows_of(network, queue.decisions[held.decisions[owner]], table)
        if table == UNITS:
            pool_units(network, reader.unit, queue, held, count)
        elif table == ABILITIES:
            pool_abilities(network, reader, queue, held, count)
        else:
            score_rows(network, queue, held, count)


@kernel
def read_situations(network: Network, reader: Reader, queue: Queue, held: Activations) -> None:
    for owner in range(held.count):
        begin_summary(network, reader, queue, held, owner)
    for table in range(OPTIONS):
        read_rows(network, reader, queue, held, table)
    pass_on(network, reader.whole, held, held.summaries, held.count, held.situations, RELU)


@kernel
def normalise(row: Any, width: int) -> None:
    """To mean 0 and variance 1. The lanes past `width` hold 0, and no weight reads them."""
    sums = squares = ZERO
    for column in range(0, width, LANES):
        sums += row[span(column)]
    mean = single(total(sums) / width)
    for column in range(0, width, LANES):
        apart = either(numbers(span(column)) < width, row[span(column)] - mean, single(0))
        squares += apart * apart
    scale = single(1 / math.sqrt(total(squares) / width + NORM_TINY))
    for column in range(0, width, LANES):
        row[span(column)] = (row[span(column)] - mean) * scale


@kernel
def soften(features: Any, first: int, past: int) -> None:
    for place in range(first, past, LANES):
        raw = features[span(place)]
        soft = single(OPTION_GAIN) * raw / (single(1) + greater(raw, single(0) - raw) / single(OPTION_KNEE))
        features[span(place)] = either(numbers(span(place)) < past, soft, raw)


@kernel
def find_scores(network: Network, queue: Queue, held: Activations) -> None:
    read_situations(network, network.reader, queue, held)
    for owner in range(held.count):
        normalise(held.situations[owner * STRIDE :], network.width)
        first, past, _ = rows_of(network, queue.decisions[held.decisions[owner]], OPTIONS)
        soften(queue.features, first, past)
    pass_on(network, network.heads, held, held.situations, held.count, held.heads, LINEAR)
    read_rows(network, network.reader, queue, held, OPTIONS)


@kernel
def find_values(network: Network, queue: Queue, held: Activations) -> None:
    read_situations(network, network.critic, queue, held)
    pass_on(network, network.value_hidden, held, held.situations, held.count, held.hidden, RELU)
    pass_on(network, network.value, held, held.hidden, held.count, held.heads, LINEAR)
    for owner in range(held.count):
        queue.decisions[held.decisions[owner]].value = tanh(held.heads[owner * STRIDE])


@kernel
def take_in_hand(queue: Queue, held: Activations, first: int, address: int, values: bool) -> int:
    """The next decisions that want a network's values, or else its scores. Returns where to go on from."""
    held.count = 0
    for number in range(first, queue.count):
        waiting = queue.decisions[number]
        if held.count == AT_ONCE:
            return number
        if waiting.network == address and (waiting.wants_value if values else waiting.option_count > 0):
            held.decisions[held.count] = number
            held.count += 1
    return queue.count


@kernel
def answer(queue: Queue, held: Activations) -> bool:
    """Have each network answer all that wait for it. False if others still wait for Python."""
    for first in range(queue.count):
        address = queue.decisions[first].network
        if address == 0:
            continue
        network: Network = table_at(address, NETWORK, 1)[0]
        for values in (False, True):
            number = first
            while number < queue.count:
                number = take_in_hand(queue, held, number, address, values)
                if values:
                    find_values(network, queue, held)
                else:
                    find_scores(network, queue, held)
        for number in range(first, queue.count):
            if queue.decisions[number].network == address:
                queue.decisions[number].network = 0
    return not queue.for_python
