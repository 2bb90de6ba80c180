"""Saving a refereed battle as the request that takes it up again, even between two rolls."""

import secrets
from typing import Any

from hexwar_agents.protocol.messages import SEED_BITS, Create, RefusedError
from hexwar_agents.serving.refereeing import RefereedBattle
from hexwar_env.battle import Battle
from hexwar_env.errors import DiceNeededError, InputError

SEEDS_TRIED = 200


def terms_of(held: RefereedBattle) -> dict[str, Any]:
    players = [bot.name if bot else None for bot in held.players]
    return {"players": players, "dice": "external" if held.external else "internal"}


def saved(held: RefereedBattle) -> Create:
    if held.pending is None:
        return Create(position=held.battle.to_dict(), **terms_of(held))
    step, _ = held.pending
    if step.action is None:  # there is no position until the opening rolls are in
        start = {"position": held.start} if held.start else {"scenario": held.battle.scenario.to_dict()}
        return Create(**start, seed=held.seed, rolls=step.totals or [], **terms_of(held))
    position, action = held.battle.to_dict(), step.action.to_dict()
    seed = _seed_with_the_same_ties(held, position) if step.totals else None
    return Create(position=position, action=action, rolls=step.totals or [], seed=seed, **terms_of(held))


def _seed_with_the_same_ties(held: RefereedBattle, position: dict[str, Any]) -> int:
    """HexWar's own dice still settle ties, such as where a charge ends, and a position does not hold them."""
    assert held.pending is not None
    (step, needed), battle = held.pending, Battle.from_dict(position, 0)
    assert step.action is not None
    alike = {}
    for seed in (secrets.randbits(SEED_BITS) for _ in range(SEEDS_TRIED)):
        try:
            battle.clone(seed).apply(step.action, step.totals)
        except DiceNeededError as again:
            if again.events == needed.events:
                return seed
            alike[seed] = sum(map(lambda one, other: one == other, again.events, needed.events))
        except InputError:
            pass
    return max(alike, key=alike.__getitem__, default=seed)


def take_up(held: RefereedBattle, request: Create) -> None:
    """Play the action and the rolls that were under way."""
    if request.rolls and not held.external:
        raise RefusedError("invalid", "rolls", 'go with "dice": "external"')
    if request.action is not None:
        held.take_up(request.action)
    for number, total in enumerate(request.rolls):
        held.roll(total, f"rolls.{number}")
