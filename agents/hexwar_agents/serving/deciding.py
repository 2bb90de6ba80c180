"""Decisions for a host that keeps the game itself."""

import secrets
import time

from hexwar_agents.protocol.messages import SEED_BITS, Choice, Decide, Decided, Plan, Planned, RefusedError
from hexwar_agents.protocol.vocabulary import Json
from hexwar_agents.serving.offer import Offer, ServedBot
from hexwar_agents.serving.reasons import reasons_for
from hexwar_env.battle import Battle
from hexwar_env.core.actions import Action
from hexwar_env.errors import DiceNeededError, NoChoiceError

ROLLS_WITHIN_A_TURN = 8  # far more than one shot takes; an action that needs more has ended the unit's turn
NO_CHOICE = "do nothing, or check that it has charges to use and a target in range"


def seed_or_fresh(seed: int | None) -> int:
    return secrets.randbits(SEED_BITS) if seed is None else seed


def at_decision(offer: Offer, position: Json, seed: int) -> Battle:
    battle = offer.battle(position, seed, play_on=False)
    if battle.over:
        raise RefusedError("invalid", "position.over", "is true, so there is nothing to decide")
    return battle


def decided(
    bot: ServedBot, battle: Battle, seed: int, explain: bool, action: Action | None = None
) -> Decided:
    """`action` is one that the bot has played already, with this seed."""
    reasons = None
    if explain:
        choice = bot.consider(battle, seed)
        if action and action != choice.action:  # a search against the clock need not repeat itself
            choice = choice._replace(action=action, slipped=False)
        action, reasons = choice.action, reasons_for(battle, choice, seed, bot.seconds)
    action = action or bot.act(battle, seed)
    return Decided(action=action.to_dict(), words=str(action), seed=seed, reasons=reasons)


def decide(offer: Offer, request: Decide) -> Decided:
    seed = seed_or_fresh(request.seed)
    try:
        battle = at_decision(offer, request.position, seed)
    except NoChoiceError as error:
        return Decided(action=None, words=f"{error}: {NO_CHOICE}", seed=seed)
    return decided(offer.bot(request.bot, battle.ruleset.name), battle, seed, request.explain)


def plan(offer: Offer, request: Plan) -> Planned:
    """Each choice is the one that `decide` would give, with the same seed, after those before it.

    A search has one limit for them all.
    """
    seed, choices, certain = seed_or_fresh(request.seed), list[Choice](), None
    try:
        battle = at_decision(offer, request.position, seed)
    except NoChoiceError:
        return Planned(choices=[], certain=0, seed=seed)
    bot, moment = offer.bot(request.bot, battle.ruleset.name), (battle.round, battle.phase)
    began = time.monotonic()
    while True:
        action = bot.act(battle, seed, time.monotonic() - began)
        choices.append(Choice(action=(written := action.to_dict()), words=str(action)))
        rolls = _apply_with_misses(battle, action)
        if rolls and certain is None:
            certain = len(choices)
        goes_on = rolls is not None and battle.decision and (battle.round, battle.phase) == moment
        if not (goes_on and battle.decision and written["unit"] and battle.decision.unit == written["unit"]):
            return Planned(choices=choices, certain=certain or len(choices), seed=seed)


def _apply_with_misses(battle: Battle, action: Action) -> int | None:
    """Every die shows 1. Returns how many rolls that took; None, with nothing played, if it is too many."""
    totals: list[int] = []
    while len(totals) <= ROLLS_WITHIN_A_TURN:
        try:
            battle.apply(action, totals)
            return len(totals)
        except DiceNeededError as roll:
            totals.append(roll.dice)
    return None
