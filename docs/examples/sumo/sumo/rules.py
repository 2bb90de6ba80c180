"""The rules."""

from hexwar_env import kit
from sumo.pieces import ACTIVATE, BRACED, MOVE, SHOVE

FIRST_TURN = kit.purpose("first turn")


@kit.kernel
def muster(game):
    game.state.turn = kit.roll(game, FIRST_TURN, kit.NOBODY, 1, 2) - 1


@kit.kernel
def can_act(unit, side):
    return unit.alive and unit.side == side and not unit.acted


@kit.kernel
def proceed(game):
    """The sides take turns while both have a wrestler to pick. When neither has, the round ends."""
    for other in range(2):
        side = game.state.turn ^ other
        for number in range(game.setup.unit_count):
            if can_act(game.units[number], side):
                kit.ask(game, ACTIVATE, side, kit.NOBODY)
                return
    for number in range(game.setup.unit_count):
        game.units[number].acted = False
    kit.score_objectives(game)
    kit.end_round(game)


@kit.kernel
def list_options(game):
    state = game.state
    if state.head == MOVE:
        mover = game.units[state.actor]
        kit.offer_moves(game, mover, kit.design_of(game, mover).move)
    for number in range(game.setup.unit_count):
        unit = game.units[number]
        if state.head == ACTIVATE and can_act(unit, state.side):
            kit.offer_unit(game, unit)
        elif state.head == SHOVE and kit.distance(unit, game.units[state.actor]) == 1:
            kit.offer_target(game, unit)


@kit.kernel
def apply(game, head, option):
    """Option 0 passes for the rest of the round, stays, or braces."""
    state = game.state
    if head == ACTIVATE:
        state.turn = 1 - state.side
        if option == 0:
            for number in range(game.setup.unit_count):
                game.units[number].acted |= game.units[number].side == state.side
        else:
            unit = kit.picked(game, option)
            unit.acted, unit.braced = True, False
            kit.ask(game, MOVE, unit.side, unit.number)
        return
    unit = game.units[state.actor]
    if head == MOVE:
        kit.walk(game, unit, kit.destination(game, option))
        kit.ask(game, SHOVE, unit.side, unit.number)
    elif option == 0:
        unit.braced = True
        kit.log(game, BRACED, unit.number)
    else:
        shove(game, unit, kit.target_of(game, option))


@kit.kernel
def shove_odds(game, unit, start, target, at):
    """Of a shove from the hex `start` at a target on the hex `at`. The dice and the bots both go by this."""
    needed = 6 + kit.design_of(game, target).weight + 2 * target.braced - kit.design_of(game, unit).strength
    behind = kit.beyond(start, at)
    other = kit.unit_at(game, behind)
    if not kit.is_open(game, behind):
        return kit.odds(2, 6, needed, target.health)
    return kit.odds(2, 6, needed, other != kit.NOBODY and other != unit.number and other != target.number)


@kit.kernel
def shove(game, unit, target):
    odds = shove_odds(game, unit, unit.hex, target, target.hex)
    if kit.attack(game, unit, target, odds) and odds.damage == 0:
        target.braced = False
        kit.place(game, target, kit.beyond(unit.hex, target.hex))
