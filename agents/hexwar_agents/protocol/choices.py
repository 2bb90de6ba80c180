"""A battle's actions and events as messages carry them, and a written action as the battle's own."""

import json
from collections.abc import Iterable, Mapping
from dataclasses import MISSING, fields

from hexwar_agents.protocol.messages import Option, RefusedError
from hexwar_agents.protocol.vocabulary import Json
from hexwar_env.battle import Battle
from hexwar_env.core.actions import Action
from hexwar_env.core.events import Event
from hexwar_env.files.suggest import LONGEST_QUOTE, advice

MOST_SHOWN = 8


def told(events: Iterable[Event]) -> list[Json]:
    return [event.to_dict() | {"words": str(event)} for event in events]


def legal_features(battle: Battle) -> dict[Action, dict[str, float]]:
    observed, names = battle.observe(), battle.ruleset.features["options"]
    rows = observed["options"][observed["action_mask"] != 0].astype(float).round(4).tolist()
    return {
        action: dict(zip(names, row, strict=True))
        for action, row in zip(battle.legal_actions(), rows, strict=False)
    }


def as_options(legal: Mapping[Action, dict[str, float]]) -> list[Option]:
    return [Option(action=action.to_dict(), words=str(action), features=row) for action, row in legal.items()]


def legal_options(battle: Battle) -> list[Option]:
    return as_options(legal_features(battle))


def legal_action(battle: Battle, written: Json, field: str = "action") -> Action:
    """The action that is meant. If none is legal, the refusal names the first key that rules them all out."""
    left = [(action, action.to_dict()) for action in battle.legal_actions()]
    example, keys = left[0]
    defaults = {key.name: key.default for key in fields(example) if key.default is not MISSING}
    for key in keys:
        given = written.get(key, defaults.get(key))
        if not (agreeing := [option for option in left if option[1][key] == given]):
            allowed = list(dict.fromkeys(json.dumps(option[1][key], ensure_ascii=False) for option in left))
            found = json.dumps(given, ensure_ascii=False)[:LONGEST_QUOTE] if key in written else "missing"
            more = ", ..." if len(allowed) > MOST_SHOWN else ""
            fault = f"is {found}, but the rules allow only {', '.join(allowed[:MOST_SHOWN])}{more} here"
            raise RefusedError("illegal", f"{field}.{key}", fault)
        left = agreeing
    for key in written.keys() - keys.keys():
        raise RefusedError("invalid", f"{field}.{key[:LONGEST_QUOTE]}", f"unknown key; {advice(key, keys)}")
    return left[0][0]
