"""What a mission makes units and places worth: how much of the outcome turns on each."""

from hexwar_env.compiler.kernels import kernel
from hexwar_env.core.game import Game, Unit
from hexwar_env.core.setups import (
    DESTROY,
    EXIT,
    GO_TO,
    GUARD_SITE,
    HOLD,
    HOLD_STILL,
    SURVIVE,
    Setup,
    UnitStart,
)

STAKE_WORTH = 5  # average units: what a unit is worth beyond its points, if its loss would decide the battle
DECISIVE = 10  # times all that a side could score: what a goal is worth if it decides the battle


@kernel
def weigh_stakes(setup: Setup) -> None:
    """Sum up the conditions of victory, once for a scenario."""
    for index in range(setup.unit_count):
        setup.starts[index].stake = 0
    for side in range(2):
        setup.must_exit[side], setup.must_survive[side], setup.must_hold[side] = 0, 0, 0
        for number in range(setup.condition_count[side]):
            condition = setup.victory[side, number]
            if condition.kind == SURVIVE:
                setup.must_survive[side] = True
            elif condition.kind == HOLD:
                setup.must_hold[side] |= 1 << int(condition.objective)
            elif condition.kind == DESTROY:
                stake_on_hunted(setup, 1 - side, number, condition.amount)
            elif condition.kind == EXIT:
                setup.must_exit[side] = True
                stake_on_runners(setup, side, condition.amount)
    for side in range(2):
        name_wards(setup, side)


@kernel
def stake_on_hunted(setup: Setup, side: int, number: int, named: int) -> None:
    for index in range(setup.first_unit[side], setup.first_unit[side + 1]):
        start = setup.starts[index]
        if int(start.hunted) >> number & 1:
            start.stake = max(float(start.stake), 1 / named)


@kernel
def stake_on_runners(setup: Setup, side: int, needed: int) -> None:
    """The fewer losses it takes to stop the side, the more turns on each."""
    spare = -needed
    for index in range(setup.first_unit[side], setup.first_unit[side + 1]):
        spare += setup.starts[index].exits != 0
    for index in range(setup.first_unit[side], setup.first_unit[side + 1]):
        start = setup.starts[index]
        if start.exits:
            start.stake = max(float(start.stake), 1 / (max(spare, 0) + 1))


@kernel
def name_wards(setup: Setup, side: int) -> None:
    """A ward matters more than some friend, which can then escort it."""
    least = 1.0
    for index in range(setup.first_unit[side], setup.first_unit[side + 1]):
        if not setup.starts[index].reserve:
            least = min(least, float(setup.starts[index].stake))
    for index in range(setup.first_unit[side], setup.first_unit[side + 1]):
        setup.starts[index].ward = setup.starts[index].stake > least


@kernel
def extra_worth(setup: Setup, start: UnitStart) -> float:
    """In average units, beyond its points."""
    return min(STAKE_WORTH * start.stake + start.exit_points / setup.mean_points, float(STAKE_WORTH))


@kernel
def bounty(setup: Setup, start: UnitStart) -> float:
    """What it is worth to stop the unit, or to keep it alive, on the scale of `prize`."""
    return (DECISIVE * start.stake * setup.stakes + start.exit_points) / setup.scorings


@kernel
def prize(game: Game, unit: Unit, index: int, rounds: int) -> float:
    """What an objective or exit offers the unit in so many rounds, in points at one scoring a round."""
    setup, start, objective = game.setup, game.setup.starts[unit.number], game.setup.objectives[index]
    decisive = DECISIVE * setup.stakes / setup.scorings
    if start.order in (GO_TO, GUARD_SITE, HOLD_STILL):
        return decisive * (start.order != HOLD_STILL and index == start.order_target)
    if rounds <= 0:
        return 0.0
    if objective.is_exit:
        share = 1.0 if setup.must_exit[unit.side] else float(start.stake)
        return (decisive * share + objective.exit_points / setup.scorings) * (start.exits >> index & 1)
    return objective.points * rounds + decisive * ((setup.must_hold[0] | setup.must_hold[1]) >> index & 1)
